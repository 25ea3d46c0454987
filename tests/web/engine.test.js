// The binding of emend.h and the engine's own host. tests/py/test_web_engine.py runs this.

import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {EngineFailure, loadEngine, Refusal} from "../../out/web/engine.js";

const read = (name) => readFileSync(new URL(`../../out/web/${name}`, import.meta.url));
const load = (more) => loadEngine({wasm: read("engine.wasm"), data: read("engine.data"), ...more});
const text = (result) => new TextDecoder().decode(result.bytes);
const MEGABYTE = 1 << 20;

const DICE = {
  "rules.md": "1.1 Roll two dice.\n\n1.2 A barge drifts one hex.\n",
  "errata.txt": '1.1: Change "two" to "three".\n1.2: Change "sails" to "rows".\n',
};
const SHEET = [["sheet", "errata.txt"]];

function sessionWith(engine, files) {
  const messages = [];
  const session = engine.session((message) => messages.push(message));
  for (const [path, content] of Object.entries(files)) session.provide(path, content);
  return {session, messages, errors: () => messages.filter(({severity}) => severity === "error")};
}

function scripted(engine, body) {
  const made = sessionWith(engine, {
    ...DICE,
    "book.yaml": "format: 1\nbase: rules.md\nprocedures: [own.lua]\n",
    "own.lua": `emend.procedure{name = "p", run = function() ${body} end}`,
  });
  return {...made, edition: made.session.open("book.yaml").amend()};
}

function styled(engine, template) {
  const made = sessionWith(engine, {
    ...DICE,
    "look/book.xsl": `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:template match="/" name="again"><xsl:param name="words" select="'words'"/>${template}</xsl:template>
      </xsl:stylesheet>`,
  });
  return {...made, write: () => made.session.open("rules.md").amend().write("html", [["templates", "look"]])};
}

test("a book is amended, and an edit that fails is reported", async () => {
  const {session, messages} = sessionWith(await load(), DICE);
  const edition = session.open("rules.md", SHEET).amend();
  const result = edition.write("text");
  assert.equal(result.status, 1);
  assert.match(text(result), /^1\.1 Roll three dice\./);
  edition.report();
  assert.ok(messages.some(({file, line, severity}) => file === "errata.txt" && line === 2 && severity === "error"));
  assert.equal(messages.at(-1).severity, "summary");
});

test("a fix is added to the text that is given, and a branch applies it", async () => {
  const {session} = sessionWith(await load(), DICE);
  const mine = "emend fixes 1\n\n# Mine, für später\n";
  const fixed = session.open("rules.md", SHEET).amend().fix(1, [["skip"]], mine);
  assert.equal(fixed.status, 0);
  assert.match(fixed.text, /# Mine, für später\n[^]*sails/);
  const branch = session.branch();
  branch.provide("my.fixes", fixed.text);
  const edition = branch.open("rules.md", [...SHEET, ["fixes", "my.fixes"]]).amend();
  assert.equal(edition.write("text").status, 0);
  assert.equal(JSON.parse(text(edition.worksheet())).edits.filter(({skipped}) => skipped).length, 1);
});

test("each other call gives its result", async () => {
  const {session} = sessionWith(await load(), DICE);
  const book = session.open("rules.md", SHEET);
  const ancients = session.open("ancients").amend();
  assert.match(text(session.open("rules.md").amend().diff(book.amend(), "errata")), /"two" to "three"/);
  assert.match(text(book.show("text", [["address", "1.2"]])), /barge/);
  assert.ok(JSON.parse(text(book.check("json"))));
  assert.match(text(session.explain("text", SHEET)), /three/);
  assert.match(text(session.draft("rules.md", SHEET)), /^base:/m);
  const {files} = JSON.parse(text(session.sort([["file", "errata.txt"], ["file", "rules.md"]])));
  assert.equal(files.find(({role}) => role === "sheet").path, "errata.txt");
  assert.match(text(ancients.lookup("text", [["name", "casualty"], ["row", "1"], ["col", "8"]])), /12/);
  assert.match(text(ancients.qrs("html")), /<table/);
});

test("there are no files but those provided and shipped", async () => {
  const engine = await load();
  const {session, errors} = sessionWith(engine, {});
  assert.equal(session.open("rules.md"), null);
  assert.match(errors()[0].text, /No such file/);
  assert.ok(session.open(`${engine.data}/sources/../sources/ancients/rules.md`));
  assert.deepEqual(engine.shipped("sources/ancients/rules.md"),
    new Uint8Array(read("../../sources/ancients/rules.md")));
});

test("what is freed is used again, and cannot be called", async () => {
  const engine = await load();
  const job = () => {
    const session = engine.session();
    const edition = session.branch().open("ancients").amend();
    assert.equal(edition.write("html").status, 0);
    session.free();
    return edition;
  };
  assert.throws(() => job().write("text"), /freed/);
  const size = engine.size;
  for (let i = 0; i < 40; i++) job();
  assert.equal(engine.size, size);
});

test("a host's refusal is a message, and the engine goes on", async () => {
  const serve = {
    random() {
      throw new Refusal("the dice are lost");
    },
  };
  const {edition, errors} = scripted(await load({serve}), "return {total = emend.roll('2d6')}");
  assert.equal(edition.run("text", [["name", "p"]]).status, 2);
  assert.match(errors()[0].text, /the dice are lost/);
  assert.equal(edition.run("text", [["name", "p"], ["seed", "1"]]).status, 0);
});

test("any other exception ends that engine, and only that one", async () => {
  const cause = new Error("a broken host");
  const identify = () => {
    throw cause;
  };
  const {session} = sessionWith(await load({serve: {identify}}), DICE);
  const isFault = (error) => error instanceof EngineFailure && error.kind === "fault" && error.cause === cause;
  assert.throws(() => session.open("rules.md").amend(), isFault);
  assert.throws(() => session.provide("more.md", ""), isFault);
  assert.ok(sessionWith(await load(), DICE).session.open("rules.md"));
});

test("a script is guarded, has exact odds, and takes little memory", async () => {
  const guarded = [];
  const engine = await load({guard: (seconds) => guarded.push(seconds > 0)});
  const size = engine.size;
  const {edition} = scripted(engine, `
    while true do
      for i = 1, 700 do end
      local face = emend.roll("1d6")
      if face > 1 then return {high = face > 4} end
    end`);
  assert.match(text(edition.run("json", [["name", "p"], ["odds"]])), /"2\/5"/);
  assert.deepEqual(guarded.slice(-2), [true, false]);
  assert.equal(engine.size, size);
});

test("a script that eats memory or stack, or never ends, costs a message", async () => {
  const engine = await load();
  for (const [body, said] of [
    ["local all = {} while true do all[#all + 1] = ('x'):rep(100000) .. #all end", /128 MB of memory/],
    ["local function f() string.gsub('a', 'a', f) end f()", /stack overflow/],
    ["while true do end", /limit of \d+ seconds/],
  ]) {
    const {edition, errors, session} = scripted(engine, body);
    assert.equal(edition.run("text", [["name", "p"]]).status, 2);
    assert.match(errors()[0].text, said);
    session.free();
  }
});

test("a stylesheet that calls itself without end costs a message", async () => {
  const {write, errors} = styled(await load(), '<xsl:call-template name="again"/>');
  assert.equal(write().status, 2);
  assert.match(errors()[0].text, /recursion/);
});

test("a stylesheet cannot take all a phone's memory", async () => {
  const engine = await load();
  const {write, errors} = styled(engine, `<xsl:call-template name="again">
    <xsl:with-param name="words" select="concat($words, $words)"/></xsl:call-template>`);
  assert.equal(write().status, 2);
  assert.match(errors()[0].text, /memory in MB.*512/);
  assert.ok(engine.size < 700 * MEGABYTE);
});

test("a stack that overflows is a failure of its own kind", async () => {
  const {session} = sessionWith(await load(), {"deep.html": `${"<div>".repeat(1900)}1.1 Roll two dice.`});
  // The engine is called with ever less stack to spare.
  const descend = (depth) => depth ? descend(depth - 1) + 1 : session.open("deep.html").amend().write("text").status;
  assert.throws(() => {
    for (let depth = 0; ; depth += 500) descend(depth);
  }, {name: "EngineFailure", kind: "depth"});
});

test("memory that runs out is a failure of its own kind", async () => {
  const {session} = sessionWith(await load(), {});
  const bytes = new Uint8Array(1100 * MEGABYTE);
  assert.throws(() => session.provide("huge.pdf", bytes), {name: "EngineFailure", kind: "memory"});
});
