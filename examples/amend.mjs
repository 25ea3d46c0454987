// amend.c again, with the browser's engine under Node: node amend.mjs /usr/share/emend/web rules.md errata.txt

import {readFileSync} from "node:fs";
import {pathToFileURL} from "node:url";

const [folder, rulebook, ...sheets] = process.argv.slice(2);
const {loadEngine} = await import(pathToFileURL(`${folder}/engine.js`));
const wasm = readFileSync(`${folder}/engine.wasm`);
const engine = await loadEngine({wasm, data: readFileSync(`${folder}/engine.data`)});

const session = engine.session(({severity, text}) => severity === "error" && console.error(text));
for (const path of [rulebook, ...sheets]) session.provide(path, readFileSync(path));
const result = session.open(rulebook, sheets.map((sheet) => ["sheet", sheet]))?.amend()?.write("text");
process.stdout.write(result?.bytes ?? "");
process.exitCode = result?.status ?? 2;
session.free();
