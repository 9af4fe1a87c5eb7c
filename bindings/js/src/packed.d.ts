/** The WebAssembly, compressed and in Base64. `build.js` supplies it. */
declare module "#packed" {
  const packed: string;
  export default packed;
}
