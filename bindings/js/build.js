// Builds the package: two WebAssembly modules, and a bundle for each entry point.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";
import { compress } from "lzma1";

const TARGET = "wasm32-unknown-unknown";
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];

function run(command, env = {}) {
  const [program, ...words] = command.split(" ");
  execFileSync(program, words, {
    stdio: "inherit",
    env: { ...process.env, ...env },
    shell: process.platform === "win32",
  });
}

/** Compiles the Rust half into `folder`, and gives the module's bytes. */
function compile(folder, { profile, flags = "", env, passes }) {
  run(
    `cargo build --quiet --locked --profile ${profile} --target ${TARGET} --target-dir ../target ${flags}`.trim(),
    env,
  );
  run(
    `wasm-bindgen --target web --omit-default-module-path --out-dir ${folder} --out-name playfit ../target/${TARGET}/${profile}/playfit_js.wasm`,
  );
  const file = `${folder}/playfit_bg.wasm`;
  run(
    `wasm-opt ${passes} ${FEATURES.map((name) => `--enable-${name}`).join(" ")} ${file} -o ${file}`,
  );
  return readFileSync(file);
}

function bundle(entry, folder, packed = []) {
  const contents = `export default "${Buffer.from(packed).toString("base64")}"`;
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^#native$/ }, () =>
      bundler.resolve(`./${folder}/playfit.js`, {
        kind: "import-statement",
        resolveDir: process.cwd(),
      }),
    );
    bundler.onResolve({ filter: /^#packed$/ }, ({ path }) => ({ path, namespace: "packed" }));
    bundler.onLoad({ filter: /./, namespace: "packed" }, () => ({ contents }));
  };
  return build({
    entryPoints: [`src/${entry}.ts`],
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2022",
    minifyWhitespace: true,
    plugins: [{ name: "wasm", setup }],
  });
}

const whole = compile("wasm", { profile: "wasm", passes: "-Oz" });
const coach = compile("wasm/coach", {
  profile: "wasm-coach",
  // A standard library that is built for size, with no panic messages, takes an eighth off the download.
  flags: "--no-default-features -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size",
  env: { RUSTC_BOOTSTRAP: "1", RUSTFLAGS: "-Zunstable-options -Cpanic=immediate-abort" },
  // With like functions side by side it compresses better than after -Oz.
  passes: "--reorder-functions-by-name --remove-unused-module-elements --strip-debug",
});
rmSync("dist", { recursive: true, force: true });
run("json2ts --additionalProperties=false ../schema.json src/protocol.ts");
run("tsc");
await bundle("browser", "wasm", deflateRawSync(whole, { level: 9 }));
await bundle("light", "wasm/coach", compress(coach, 9));
await bundle("manual", "wasm");
