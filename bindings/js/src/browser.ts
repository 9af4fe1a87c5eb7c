import load from "../wasm/playfit.js";

await load();

export * from "./index.js";
