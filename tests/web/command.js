// The command, on the browser's engine and host. EMEND_WITHOUT_PDF=1 saves the time of loading PDFium.

import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {fileURLToPath} from "node:url";
import createModule from "../../out/web/test/command.js";
import {Instance} from "../../web/engine/instance.js";

const within = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const read = (path) => readFileSync(within(path));

async function pdfServers() {
  const {loadPdf} = await import("../../web/pdf/pdf.js");
  return loadPdf(read("web/node_modules/@embedpdf/pdfium/dist/pdfium.wasm"));
}

// Node lays out no pages, so WeasyPrint stands in for the browser, and PDFium has something to read.
function typeset(request) {
  const limits = ["most-pages", "least-size", "most-size"].map((name) => request.text(name));
  const reply = execFileSync("/usr/bin/python3", [within("templates/typeset.py"), ...limits],
    {input: request.bytes("html"), maxBuffer: Infinity, stdio: "pipe"});
  const [pages, overflow] = reply.toString("latin1").split("\n", 2);
  request.answer("pages", pages);
  request.answer("overflow", overflow);
  request.answer("pdf", reply.subarray(pages.length + overflow.length + 2));
}

const serve = {
  ...process.env.EMEND_WITHOUT_PDF ? {} : await pdfServers(),
  typeset,
  // Other tests are running, so the time on the wall would cut scripts short.
  clock(request) {
    const {user, system} = process.cpuUsage();
    request.answer("milliseconds", ((user + system) / 1000).toFixed(0));
  },
};

const preRun = [(module) => Object.assign(module.ENV, process.env)];
const quit = (status, thrown) => {
  if (thrown.name !== "ExitStatus") throw thrown;
  process.exit(status);
};
const instance = await Instance.start((settings) => createModule({...settings, preRun, quit, printErr: console.error}),
  {wasm: read("out/web/test/command.wasm"), data: read("out/web/engine.data"), serve});
instance.call((module) => module.callMain(process.argv.slice(2)));
