// The entry "playfit". The WebAssembly is inside it, so it needs no fetch, no await and no help from a bundler.
import { initSync } from "#native";
import packed from "#packed";
import { inflateSync } from "fflate/browser";

import { fromBase64 } from "./base64.js";

initSync({ module: inflateSync(fromBase64(packed)) });

export * from "./index.js";
