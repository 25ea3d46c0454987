"""Seeded books and sheets as Word files: accepting gives the new text, rejecting the old, and reading back the same book."""

import json
import os
import random
import re
from pathlib import Path

from support import InFolder, emend, emend_json, write
from wordfile import WordFile, pandoc, save, words

SEEDS = range(int(os.environ.get("SEEDS", 25)))
PROPERTIES = "docProps/custom.xml"  # which say whose the tracked changes are
WORDS = """the of to or and if boat raft oar sail tide reef may must not drift anchor crew captain gale ford 2 10 +1 1.5 (once)
    pilot's re-roll R&D <5 ½ café “calm” **strong** *light* `code` x<sup>2</sup>""".split()
PLAIN = [word for word in WORDS if word.isalpha()]
# Each of these could be taken for what it is not.
ODD = ["2.5 inches is a move.", "**A Line All In Bold**", "> 4.1 A quoted rule is no rule.", "```\nkept   as\n\n  it is\n```", "---",
       "Oars break.  \nSails tear.", "Example: A raft drifts.", "Note: Tides turn.", "**Shoals.** They ground a boat.",
       "### Lesser Matters", "![A chart](missing.png)", "> ## In a Box\n>\n> - Boxed too."]


class Author:
    def __init__(self, seed):
        self.rng, self.count = random.Random(seed), 0

    def token(self):
        """A word that stands nowhere else, for a sheet to quote."""
        self.count += 1
        return "k" + "".join("aeioubdfgm"[int(digit)] for digit in str(self.count)) + "z"

    def sentence(self, vocabulary=WORDS):
        middle = self.rng.choices(vocabulary, k=self.rng.randint(2, 7))
        return " ".join([self.rng.choice(["Any", "No", "Each"]), "hull", *middle, self.token(), "here."])

    def table(self):
        rows = [["Roll", "Near", "Far"], *([str(n), self.token(), self.rng.choice("AB ")] for n in range(1, self.rng.randint(3, 5)))]
        return [row[:self.count % 2 + 2] for row in rows]

    def items(self):
        form, marks = self.rng.choice([("-", "    "), ("{}.", "1234"), ("({})", "abcd"), ("{})", ["i", "ii", "iii", "iv"])])
        lines = [f"{form.format(mark)} {self.sentence()}" for mark in marks[:self.rng.randint(2, 4)]]
        return "\n\n".join(lines + [f"    - {self.sentence()}"] * (form == "-" and self.rng.random() < 0.4))

    def trailer(self):
        cited = f"See rule {self.rng.randint(1, 3)}.{self.rng.randint(1, 3)}."
        noted = f"{self.sentence()}[^{self.token()}]"
        return self.rng.choice([self.table(), self.items(), self.sentence(), *self.rng.sample(ODD, 2), cited, noted])

    def rule(self):
        opening = " ".join(self.sentence() for _ in range(self.rng.randint(1, 3)))
        return [opening, *(self.trailer() for _ in range(self.rng.choice([0, 0, 1, 2])))]

    def book(self):
        return [[self.rule() for _ in range(self.rng.randint(3, 5))] for _ in range(3)]

    def entry(self, text):
        """One that most likely applies to the text as it now reads."""
        rules = re.findall(r"^(\d\.\d+) (.*?)(?=^\d\.\d+ |\Z)", text, re.M | re.S)
        (number, body), (other, _) = self.rng.sample(rules, 2)
        old = self.rng.choice(re.findall(r"\bk[a-z]+z\b", body) or ["hull"])
        new, fresh = self.sentence(PLAIN), f"{number[0]}.{self.rng.randint(6, 30)}"
        return self.rng.choice([
            f'{number}: Change "{old}" to "{self.token()} or so".', f'{number}: Delete "{old}".',
            f'{number}: Insert "{self.token()}" after "{old}".', f'{number}: Add at the end: "{new}"',
            f"{number}: Delete this rule.", f'Add new rule {fresh}: "{new} See rule {other}."', f"Renumber rule {number} as {fresh}.",
            f"Move rule {number} to after rule {other}.", f"{number}: Delete the last sentence.",
            f'{number}: Add a new paragraph after the first: "{new}"', f"{number} (Clarification) {new}",
            f'{number}: Delete row 2.', f'{number}: Add a row after row "1": "9 | {self.token()} | B"',
            f"{number}: Delete item {self.rng.choice(['2', 'b'])}.", f'{number}: Add the following bullet point: "{new}"',
            f'9.9: Change "{old}" to "none".'])

    def revise(self, book):
        for _ in range(self.rng.randint(1, 8)):
            rules = self.rng.choice(book)
            rule = self.rng.choice(rules)
            at = self.rng.randrange(len(rule))
            action = self.rng.choice("words words words add remove move trail untrail".split())
            if action == "words":
                rule[at] = self.retable(rule[at]) if isinstance(rule[at], list) else self.reword(rule[at])
            elif action == "add":
                rules.insert(self.rng.randint(0, len(rules)), self.rule())
            elif action in ("remove", "move") and len(rules) > 1:
                rules.remove(rule)
                self.rng.choice(book).extend([rule] * (action == "move"))
            elif action == "trail":
                rule.insert(at + 1, self.trailer())
            elif action == "untrail" and at:
                rule.pop(at)
        return book

    def reword(self, text):
        old, new = self.rng.choice([(" hull ", f" {self.rng.choice(WORDS)} "), (" here.", "."), ("“calm”", '"calm"'), ("# ", "## "), ("Example:", ">"),
                                    ("Note: ", ""), ("- ", ""), (" here.", f" here. {self.sentence()}"), (" hull ", " hull, ")])
        return text.replace(old, new, 1) if text not in ODD or old in text else self.rng.choice(["> ", "#### "]) + text

    def retable(self, rows):
        action = self.rng.choice("cell row unrow column uncolumn".split())
        if action == "cell":
            self.rng.choice(rows)[-1] = self.token()
        elif action == "row":
            rows.insert(self.rng.randint(1, len(rows)), [self.token() for _ in rows[0]])
        elif action == "unrow" and len(rows) > 2:
            rows.pop(self.rng.randrange(1, len(rows)))
        elif action == "column" or len(rows[0]) < 3:
            return [[row[0], self.token(), *row[1:]] for row in rows]
        else:
            return [[row[0], *row[2:]] for row in rows]
        return rows


def markdown(book):
    blocks = ["# Boats"]
    for s, (title, rules) in enumerate(zip(("Rowing", "Sailing", "Wrecks"), book), 1):
        blocks.append(f"## {s}.0 {title}")
        for r, (opening, *rest) in enumerate(rules, 1):
            blocks.append(f"{s}.{r} {opening}")
            for block in rest:
                is_table = isinstance(block, list)
                blocks.append("\n".join(f"| {' | '.join(row)} |" for row in [block[0], ["---"] * len(block[0]), *block[1:]])
                              if is_table else block)
    text = "\n\n".join(blocks)
    return text + "".join(f"\n\n[^{note}]: A note on {note.upper()}." for note in re.findall(r"\[\^(\w+)\]", text)) + "\n"


def text_of(*args):
    return emend("apply", *args, exits=(0, 1)).out


def outline(*args):
    blocks = emend_json("apply", *args, "--view", "clean", exits=(0, 1))["blocks"]
    return [(block["kind"], block.get("number"), block.get("level"), block.get("role")) for block in blocks]


def body_words(text):
    """Without the footnotes and pictures, which pandoc sets in its own way."""
    return words(re.sub(r".*A note on.*|\[\d+\]|[¹²³⁰⁴-⁹]|\[A chart\]", "", text))


def amended(seed):
    """Writes a book and its sheets, and gives their names."""
    author = Author(seed)
    files = [write("rules.md", markdown(author.book()))]
    for month in ("May", "June", "July")[:author.rng.randint(1, 3)]:
        text = text_of(*files)
        entries = "\n\n".join(author.entry(text) for _ in range(author.rng.randint(2, 7)))
        files.append(write(f"{month}.txt", f"Errata, {month} 2021\n\n{entries}\n"))
    return files


def revised(seed):
    author = Author(seed)
    book = author.book()
    return write("old.md", markdown(book)), write("new.md", markdown(author.revise(book)))


class Properties(InFolder):
    maxDiff = None

    def check(self, path, old, new):
        """`old` and `new` are what `apply` takes to give each text."""
        self.assertEqual(WordFile(path).faults(), [])
        for tracked, source in (("accept", new), ("reject", old)):
            text = text_of(*source)
            self.assertEqual(text_of(path, "--tracked", tracked), text)
            self.assertEqual(outline(path, "--tracked", tracked), outline(*source))
            self.assertEqual(body_words(pandoc(path, tracked)), body_words(text))

    def test_sheets(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                files = amended(seed)
                view = ("marked", "redline")[seed % 2]
                since = ["2021-05"] * (seed % 3 == 0)
                emend("apply", *files, "--view", view, *["--since"][:len(since)], *since, "-o", "book.docx", exits=(0, 1))
                self.check("book.docx", files[:1 + len(since)], files)
                edits = [edit for sheet in sheet_reports(files) for edit in sheet["edits"]]
                unapplied = [comment for comment, _ in WordFile("book.docx").comments() if comment.startswith("NOT APPLIED")]
                self.assertEqual(len(unapplied), sum(edit["status"] in ("manual", "failed") for edit in edits))

    def test_clean_copies(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                files = amended(seed)
                emend("apply", *files, "--view", "clean", "-o", "book.docx", exits=(0, 1))
                emend("apply", *files, "-o", "book.xml", exits=(0, 1))
                self.assertEqual(WordFile("book.docx").faults(), [])
                self.assertEqual(text_of("book.docx", "--tracked", "reject"), text_of(*files))
                self.assertEqual(outline("book.docx"), outline(*files))
                self.assertEqual(emend_json("diff", "book.xml", "book.docx", exits=(0, 1))["changes"], [])

    def test_comparisons(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                old, new = revised(seed)
                emend("diff", old, new, "-o", "changes.docx", exits=(0, 1))
                self.check("changes.docx", [old], [new])

    def test_an_editors_changes(self):
        """The last sheet stands for an editor, who started from the book with the others applied."""
        for seed in SEEDS:
            with self.subTest(seed=seed):
                *earlier, last = amended(seed)
                emend("apply", *earlier, "--view", "clean", "-o", "draft.docx", exits=(0, 1))
                emend("apply", *earlier, last, "-o", "wanted.xml", exits=(0, 1))
                if not emend("diff", "draft.docx", "wanted.xml", "-o", "tracked.docx", exits=(0, 1)).returncode:
                    continue
                parts = WordFile("tracked.docx").bytes | {PROPERTIES: WordFile("draft.docx").bytes[PROPERTIES]}
                sheet = emend("diff", save("edited.docx", parts), "--to", "errata", "--date", "2022", "-o", "new.txt", exits=(1,))
                if "under another rule" in sheet.err:
                    self.assertGreater(len(earlier), 1)
                    continue
                self.assertNotIn("warning", sheet.err)
                # A sheet does not carry the spacing of preformatted text.
                self.assertEqual(text_of(*earlier, "new.txt").split(), text_of("wanted.xml").split(), Path("new.txt").read_text())


def sheet_reports(files):
    emend("apply", *files, "--report", "report.json", exits=(0, 1))
    return json.loads(Path("report.json").read_text())["sheets"]
