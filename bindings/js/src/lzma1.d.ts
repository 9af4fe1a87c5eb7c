// The package lzma1 gives its source as its types, which does not compile with our options.
export function decompress(packed: Uint8Array): Uint8Array;
