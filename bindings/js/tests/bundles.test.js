// The installed package, as bundlers take it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";
import * as vite from "vite";

const run = promisify(execFile);

/** A new folder with a page and its program, which says "answers: 1". */
function newApp(entry) {
  const folder = resolve(mkdtempSync("app-"));
  const program = `import { Coach } from "${entry}";
    const mia = new Coach(["a", "b"]).learner("mia");
    mia.record(mia.next(), true);
    const said = "answers: " + mia.report().answers;
    if (globalThis.document) document.title = said; else console.log(said);`;
  writeFileSync(`${folder}/main.js`, program);
  writeFileSync(`${folder}/index.html`, '<script type="module" src="main.js"></script>');
  return folder;
}

/** Opens a built page, and gives the gzipped size of all that it fetched. */
async function open(folder) {
  let fetched = 0;
  const server = createServer(({ url }, response) => {
    if (url === "/favicon.ico") return response.end();
    const file = readFileSync(folder + url);
    fetched += gzipSync(file).length;
    response
      .setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html")
      .end(file);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const page = `http://127.0.0.1:${server.address().port}/index.html`;
  const flags = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    `--user-data-dir=${mkdtempSync("profile-")}`,
  ];
  const { stdout } = await run("chromium", [...flags, "--dump-dom", page]).finally(() =>
    server.close(),
  );
  assert.match(stdout, /<title>answers: 1</);
  return fetched;
}

const BUNDLERS = {
  esbuild: {
    async page(folder) {
      await esbuild.build({
        entryPoints: [`${folder}/main.js`, `${folder}/index.html`],
        loader: { ".html": "copy" },
        bundle: true,
        outdir: `${folder}/dist`,
      });
    },
    async node(folder) {
      await esbuild.build({
        entryPoints: [`${folder}/main.js`],
        bundle: true,
        platform: "node",
        outfile: `${folder}/dist/main.cjs`,
      });
    },
  },
  Vite: {
    page: (root) => vite.build({ root, logLevel: "error" }),
    node: (root) =>
      vite.build({ root, logLevel: "error", build: { ssr: "main.js" }, ssr: { noExternal: true } }),
  },
};

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  for (const entry of ["playfit", "playfit/coach"]) {
    test(`${entry} runs in a page that ${name} bundled`, async (context) => {
      const folder = newApp(entry);
      await bundler.page(folder);
      const fetched = await open(`${folder}/dist`);
      context.diagnostic(`It fetched ${fetched} bytes, gzipped.`);
      assert.ok(entry === "playfit" || fetched <= 300_000);
    });

    test(`${entry} runs in Node when ${name} bundled it`, async () => {
      const folder = newApp(entry);
      await bundler.node(folder);
      const [bundle] = readdirSync(`${folder}/dist`);
      assert.equal(
        (await run(process.execPath, [`${folder}/dist/${bundle}`])).stdout,
        "answers: 1\n",
      );
    });
  }
}
