import { readFileSync } from "node:fs";

import { initSync } from "../wasm/playfit.js";

initSync({ module: readFileSync(new URL("../wasm/playfit_bg.wasm", import.meta.url)) });

export * from "./index.js";
