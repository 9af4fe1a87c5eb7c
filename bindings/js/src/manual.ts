import load from "#native";

/** Loads `playfit/playfit.wasm` from its URL or its bytes. Await this before any other use. */
export async function init(wasm: string | URL | Uint8Array | ArrayBuffer): Promise<void> {
  await load({ module_or_path: wasm });
}

export * from "./index.js";
