// Puts the script, the styles and the WebAssembly into one file, which opens with no server.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";

import { build } from "esbuild";

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".wasm": "binary", ".csv": "text", ".svg": "dataurl" },
    write: false,
  });
  return outputFiles[0].text;
}

const [script, style] = await Promise.all([bundle("src/main.ts"), bundle("src/style.css")]);
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
// The browser itself then refuses any request, and any other script.
const policy = `default-src 'none'; img-src data:; style-src ${hash(style)}; script-src ${hash(script)} 'wasm-unsafe-eval'`;
const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${style}</style>`;

const page = (await readFile("src/index.html", "utf8"))
  .replace("<!-- style -->", () => head)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);
await mkdir("dist", { recursive: true });
await writeFile("dist/index.html", page);
