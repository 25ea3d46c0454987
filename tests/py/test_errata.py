"""Seeded revisions of generated books: the sheet that `diff` writes turns the old text into exactly the new."""

import copy
import os
import random
import textwrap
import time

from support import SANITIZED, InFolder, emend, emend_json, write

SEEDS = range(int(os.environ.get("SEEDS", 25)))
WORDS = """a the of to in or and if unit hex die may must not enemy friendly cavalry infantry guns leader wagon ford
    bridge woods marsh road ridge charge rally retreat fire move halt limber ambush supply morale column line flank
    rear turn phase adjacent routed steady 1 2 3 10 +1 1.5 (once) "fresh" defender's re-roll""".split()


class Author:
    """Writes and revises a book: a list of sections, each a title and rules, each rule a list of blocks."""

    def __init__(self, seed, tables=True):
        self.rng, self.tables = random.Random(seed), tables

    def sentence(self):
        words = self.rng.choices(WORDS, k=self.rng.randint(5, 12))
        words[self.rng.randrange(len(words))] += self.rng.choice(["", "", ",", ";"])
        return " ".join([self.rng.choice(["Any", "No", "Each", "Every", "One"]), "stack", *words, "here."])

    def paragraph(self):
        return " ".join(self.sentence() for _ in range(self.rng.randint(1, 3)))

    def trailer(self):
        roll = self.rng.random()
        if roll < 0.15 and self.tables:
            return [["Roll", "Near", "Far"], *([str(n), *self.rng.choices("ABCD", k=2)] for n in range(1, 4))]
        return "- " + self.sentence() if roll < 0.4 else "Example: " + self.sentence() if roll < 0.6 else self.paragraph()

    def rule(self):
        return [self.paragraph(), *(self.trailer() for _ in range(self.rng.choice([0, 0, 0, 1, 2])))]

    def book(self):
        return [[title, [self.rule() for _ in range(self.rng.randint(3, 6))]] for title in ("Movement", "Combat", "Morale")]

    def reword(self, block):
        if isinstance(block, list):
            self.rng.choice(block[1:])[self.rng.randint(1, 2)] = self.rng.choice("EFG")
            return block
        words = block.split()
        at = self.rng.randint(3, len(words) - 2)
        words[at:at + self.rng.randint(0, 1)] = self.rng.choices(WORDS, k=self.rng.randint(0, 3))
        return " ".join(words + [self.sentence()] * (self.rng.random() < 0.2))

    def revise(self, book):
        book = copy.deepcopy(book)
        for _ in range(self.rng.randint(1, 8)):
            section = self.rng.choice(book)
            rules = section[1]
            at = self.rng.randrange(len(rules))
            rule, action = rules[at], self.rng.choice("words words words add remove move trail untrail title".split())
            if action == "words":
                block = self.rng.randrange(len(rule))
                rule[block] = self.reword(rule[block])
            elif action == "add":
                rules.insert(at + self.rng.randint(0, 1), self.rule())
            elif action in ("remove", "move") and len(rules) > 1:
                rules.pop(at)
                self.rng.choice(book)[1].extend([rule] * (action == "move"))
            elif action == "trail":
                rule.insert(self.rng.randint(1, len(rule)), self.trailer())
            elif action == "untrail" and len(rule) > 1:
                rule.pop(self.rng.randrange(1, len(rule)))
            elif action == "title":
                section[0] += " Rules"
        book[0][1][0][0] += " This is new."
        return book


def markdown(book, numbered=True, paged=False):
    blocks = []
    for s, (title, rules) in enumerate(book, 1):
        blocks += [f"<!-- page {s} -->"] * paged + [f"## {s}.0 {title}" if numbered else f"## {title}"]
        for r, rule in enumerate(rules, 1):
            for b, block in enumerate(rule):
                if isinstance(block, list):
                    blocks.append("\n".join("| " + " | ".join(row) + " |" for row in [block[0], ["---"] * 3, *block[1:]]))
                else:
                    text = f"{s}.{r} {block}" if numbered and b == 0 else block
                    blocks.append(textwrap.fill(text, 60, break_on_hyphens=False) if paged else text)
    return "\n\n".join(blocks) + "\n"


class RoundTrip(InFolder):
    def round_trip(self, *options, numbered=True, paged=False):
        sheets = ""
        for seed in SEEDS:
            with self.subTest(seed=seed):
                author = Author(seed, tables=not paged)
                book = author.book()
                old, new = write("old.md", markdown(book, numbered, paged)), write("new.md", markdown(author.revise(book), numbered))
                sheet = emend("diff", old, new, "--to", "errata", *options, exits=(1,))
                self.assertEqual(sheet.err, "", sheet.out)
                self.assertEqual(emend("apply", old, write("errata.txt", sheet.out)).out, emend("apply", new).out, sheet.out)
                sheets += sheet.out
        return sheets

    def test_by_rule(self):
        self.assertIn("Renumber rule", self.round_trip())

    def test_by_heading(self):
        self.assertIn('Under "Combat"', self.round_trip(numbered=False))

    def test_by_page_paragraph_and_line(self):
        self.assertRegex(self.round_trip("--notation", "wrg", numbered=False, paged=True), r"P\.2\. Para \d+\. Line \d+\. Delete \[")


class Scale(InFolder):
    def seconds(self, old, new):
        start = time.process_time() + os.times().children_user
        report = emend_json("diff", write("old.md", old), write("new.md", new), exits=(1,))
        self.assertLess(time.process_time() + os.times().children_user - start, 40 if SANITIZED else 5)
        return report

    def test_large_books_that_share_nothing_but_words(self):
        old, new = ("".join(f"1.{n} {author.paragraph()}\n\n" for n in range(1, 4000)) for author in (Author(1), Author(2)))
        self.seconds(old, new)

    def test_one_long_rule(self):
        author = Author(3)
        sentences = [author.sentence() for _ in range(8000)]
        changed = [author.reword(sentence) if n % 10 == 0 else sentence for n, sentence in enumerate(sentences)]
        report = self.seconds("1.1 " + " ".join(sentences), "1.1 " + " ".join(changed))
        self.assertEqual([change["kind"] for change in report["changes"]], ["reworded"])

    def test_a_book_of_one_rule_repeated(self):
        old, new = ("".join(f"1.{n} Roll {dice} dice for each unit.\n\n" for n in range(1, 10000)) for dice in ("two", "six"))
        self.assertTrue(all(change["old"] == change["new"] for change in self.seconds(old, new)["changes"]))
