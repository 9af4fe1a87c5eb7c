// Usage: node run.mjs playfit_wasm.wasm
import { readFile } from "node:fs/promises";

// The module imports nothing: playfit reads no clock and draws no randomness of its own.
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));

for (const name of ["tile_game", "toy", "ratings", "coach", "evolution", "preferences"]) {
  /** @type {bigint} */
  const digest = BigInt.asUintN(64, instance.exports[name]());
  console.log("digest", name.replace("_", "-"), digest.toString(16).padStart(16, "0"));
}
