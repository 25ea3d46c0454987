// Bundles what `make web` has compiled. It is run from the project's root.
//
//     node web/build.js engine             the engine by itself: engine.js and engine.data
//     node web/build.js page PACKAGE...    emend.html; the Debian packages are those of the libraries within PDFium

import {build} from "esbuild";
import {zipSync} from "fflate";
import {createHash} from "node:crypto";
import {readdirSync, readFileSync, statSync, writeFileSync} from "node:fs";
import {gzipSync} from "node:zlib";
import {licences} from "./engine/build/licences.js";

const OUT = "out/web";
const SHIPPED = ["templates", "sources", "amendments"];
const PDFIUM = "web/node_modules/@embedpdf/pdfium/dist/pdfium.wasm";
const MOST_BYTES = 8e6;

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, options = {}) {
  const {outputFiles, metafile} = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["es2022", "safari16.4"],
    legalComments: "none",
    loader: {".svg": "dataurl", ".png": "dataurl", ".woff2": "dataurl"},
    // PDFium's loader asks where it is, which matters only to a download.
    logOverride: {"empty-import-meta": "silent"},
    ...options,
    write: false,
    metafile: true,
  });
  return {text: outputFiles[0].text, inputs: Object.keys(metafile.inputs)};
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  return statSync(path).isDirectory() ? readdirSync(path).sort().flatMap((name) => filesIn(`${path}/${name}`)) : [path];
}

async function buildEngine() {
  const files = Object.fromEntries(SHIPPED.flatMap(filesIn).map((path) => [path, readFileSync(path)]));
  writeFileSync(`${OUT}/engine.data`, zipSync(files, {level: 0, mtime: "2000-01-01"}));
  const {text, inputs} = await bundle("web/engine/engine.js", {format: "esm"});
  writeFileSync(`${OUT}/engine.js`, text);
  const notices = licences(inputs).map((each) => `# ${each.name} ${each.version}: ${each.licence}\n\n${each.text}`);
  writeFileSync(`${OUT}/engine-licences.txt`, notices.join("\n\n"));
  // Node takes a .js file for a module only if this says so.
  writeFileSync(`${OUT}/package.json`, '{"type": "module"}\n');
}

/** @param {string} script the only one that may run */
function policy(script) {
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "img-src data: blob:",
    "font-src data:",
    "style-src 'unsafe-inline'",
    "base-uri about:",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">`;
}

/** @param {[string, string | Uint8Array]} part */
function packed([name, content]) {
  const base64 = gzipSync(content, {level: 9}).toString("base64");
  return `<script type="application/gzip" data-part="${name}">${base64}</script>`;
}

async function buildPage() {
  const [page, styles, worker] =
    await Promise.all(["web/page/main.js", "web/page/page.css", "web/worker/main.js"].map((entry) => bundle(entry)));
  // esbuild keeps "</script" out, but after "<!--" the parser may pass over the true end tag.
  const script = page.text.replaceAll("<!--", "\\x3C!--");
  const parts = {
    worker: worker.text,
    engine: readFileSync(`${OUT}/engine.wasm`),
    pdfium: readFileSync(PDFIUM),
    data: readFileSync(`${OUT}/engine.data`),
    licences: JSON.stringify(licences([...page.inputs, ...worker.inputs], process.argv.slice(3))),
  };
  const fillings = new Map([
    ["policy", policy(script)],
    ["styles", `<style>${styles.text}</style>`],
    ["parts", Object.entries(parts).map(packed).join("\n")],
    ["script", `<script>${script}</script>`],
  ]);
  const html = readFileSync("web/page/page.html", "utf8").replace(/<!-- (\w+) -->/g, (comment, name) => {
    const filling = fillings.get(name) ?? comment;
    fillings.delete(name);
    return filling;
  });
  if (fillings.size) throw new Error(`web/page/page.html has no place for: ${[...fillings.keys()].join(", ")}`);
  const size = Buffer.byteLength(html);
  if (size > MOST_BYTES) throw new Error(`the page would have ${size} bytes, and may have ${MOST_BYTES}`);
  writeFileSync(`${OUT}/emend.html`, html);
}

const job = new Map([["engine", buildEngine], ["page", buildPage]]).get(process.argv[2]);
if (!job) throw new Error("usage: node web/build.js engine | page PACKAGE...");
await job();
