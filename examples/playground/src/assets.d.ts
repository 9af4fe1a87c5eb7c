// What build.js makes of these files.

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "playfit/playfit.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
