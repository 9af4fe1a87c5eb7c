// The entry "playfit/coach". LZMA is slower to unpack than the whole package's deflate, and a fifth smaller.
import { initSync } from "#native";
import packed from "#packed";
import { decompress } from "lzma1";

import { fromBase64 } from "./base64.js";

initSync({ module: decompress(fromBase64(packed)) });

export type * from "./index.js";
export { Coach } from "./coach.js";
