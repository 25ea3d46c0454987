"""Seeded revisions of generated books: the sheet that `diff` writes, in any form, turns the old text into exactly the new."""

import copy
import os
import random
import re
import textwrap
import time
from dataclasses import dataclass, field
from pathlib import Path

from support import SANITIZED, InFolder, emend, emend_json, write

FIRST_SEED = int(os.environ.get("FIRST_SEED", 0))
WORDS = """a the of to in or and if unit hex die may must not enemy friendly cavalry infantry guns leader wagon ford
    bridge woods marsh road ridge charge rally retreat fire move halt limber ambush supply morale column line flank
    rear turn phase adjacent routed steady 1 2 3 10 +1 1.5 (once) "fresh" defender's re-roll""".split()
# As Markdown has them.
AWKWARD = r"""6" “bold” ‘light’ players’ — – - ... … a\|b \*\* \_x\_ \<b> R&D &amp;amp; \\ \`x\` #3 [12] ½ 1/2 −1 ×2 50% e.g. naïve
    Ωμέγα **never** *seldom* and/or 2-1 one- hit-and-run § 5.2 Delete Page http://example.org/a-long/path?to=the&far=side""".split()
TITLES = """Movement, Combat, Morale, Supply, Weather, Sieges, Map, Cards, Proposed Rules, Night Actions, Leaders, Victory,
    Scenario 3 Only, Rivers & Fords, The Winter of 1812, Module 2, Corrections, Who Goes First?""".replace("\n   ", "").split(", ")
SUBTITLES = ["Procedure", "Limits", "Effects", "Special Cases", "At Night"]


def seeds(usual):
    return range(FIRST_SEED, FIRST_SEED + int(os.environ.get("SEEDS", usual)))


@dataclass
class Section:
    title: str
    rules: list  # each a list of blocks; a table is a list of rows
    parts: list = field(default_factory=list)


class Author:
    """Writes and revises a book, which is a list of sections."""

    def __init__(self, seed, tables=True):
        self.rng, self.tables = random.Random(seed), tables
        self.words = WORDS + AWKWARD * (seed % 3 == 2)
        self.titles = self.rng.sample(TITLES, len(TITLES))

    def sentence(self):
        words = self.rng.choices(self.words, k=self.rng.randint(5, 12))
        words[self.rng.randrange(len(words))] += self.rng.choice(["", "", ",", ";"])
        return " ".join([self.rng.choice(["Any", "No", "Each", "Every", "One"]), "stack", *words, "here."])

    def paragraph(self):
        return " ".join(self.sentence() for _ in range(self.rng.choice([1, 1, 2, 2, 3, 3, 9])))

    def cell(self):
        return self.rng.choice([*"ABCD", "", "-", "−1", self.sentence()])

    def trailer(self):
        roll = self.rng.random()
        if roll < 0.15 and self.tables:
            return [["Roll", "Near", "Far"], *([str(n), self.cell(), self.cell()] for n in range(1, self.rng.randint(3, 7)))]
        if roll < 0.25:
            return "\n".join(f"{mark}{self.sentence()}" for mark in self.rng.choice([["- ", "    - ", "    - ", "- "], ["a) ", "b) "]]))
        return "- " + self.sentence() if roll < 0.45 else "Example: " + self.sentence() if roll < 0.65 else self.paragraph()

    def rule(self):
        return [self.paragraph(), *(self.trailer() for _ in range(self.rng.choice([0, 0, 0, 1, 2])))]

    def rules(self, least=2, most=5):
        return [self.rule() for _ in range(self.rng.randint(least, most))]

    def part(self):
        return Section(self.rng.choice(SUBTITLES), self.rules(1, 3))

    def section(self):
        return Section(self.titles.pop(), self.rules(), [self.part() for _ in range(self.rng.choice([0, 0, 1, 2]))])

    def book(self):
        return [self.section() for _ in range(self.rng.randint(4, 5))]

    def reword(self, block):
        if isinstance(block, list):
            self.rng.choice(block[1:])[self.rng.randint(1, 2)] = self.rng.choice("EFG")
            return block
        *above, line = block.split("\n")
        words = line.split(" ")
        at = self.rng.randint(words.index("stack") + 1, len(words) - 2)
        words[at:at + self.rng.randint(0, 1)] = self.rng.choices(self.words, k=self.rng.randint(0, 3))
        return "\n".join([*above, " ".join(words + [self.sentence()] * (self.rng.random() < 0.2))])

    def revise_rule(self, book, rules):
        at = self.rng.randrange(len(rules))
        rule, action = rules[at], self.rng.choice("words words words add remove move trail untrail".split())
        if action == "words":
            for block in self.rng.choices(range(len(rule)), k=self.rng.randint(1, 3)):
                rule[block] = self.reword(rule[block])
        elif action == "add":
            rules.insert(at + self.rng.randint(0, 1), self.rule())
        elif action in ("remove", "move") and len(rules) > 1:
            rules.pop(at)
            self.rng.choice(book).rules.extend([rule] * (action == "move"))
        elif action == "trail":
            rule.insert(self.rng.randint(1, len(rule)), self.trailer())
        elif action == "untrail" and len(rule) > 1:
            rule.pop(self.rng.randrange(1, len(rule)))

    def revise_section(self, book):
        at = self.rng.randrange(1, len(book))
        section, action = book[at], self.rng.choice("title add remove move rewrite part unpart divide join".split())
        if action == "title":
            section.title += " Rules"
        elif action == "add":
            book.insert(self.rng.randint(0, len(book)), self.section())
        elif action in ("remove", "move") and len(book) > 3:
            book.pop(at)
            book[self.rng.randint(0, len(book)):0] = [section] * (action == "move")
        elif action == "rewrite":
            section.rules, section.parts = self.rules(), [self.part() for _ in section.parts]
        elif action == "part":
            section.parts.insert(self.rng.randint(0, len(section.parts)), self.part())
        elif action == "unpart" and section.parts:
            section.parts.pop(self.rng.randrange(len(section.parts)))
        elif action == "divide" and len(section.rules) > 1:
            section.parts.insert(0, Section(self.rng.choice(SUBTITLES), [section.rules.pop()]))
        elif action == "join" and section.parts:
            section.rules += section.parts.pop(0).rules

    def revise(self, book):
        book = copy.deepcopy(book)
        for _ in range(self.rng.randint(1, 8)):
            section = self.rng.choice(book)
            self.revise_rule(book, self.rng.choice([section, *section.parts]).rules)
        for _ in range(self.rng.choice([0, 1, 1, 2, 3])):
            self.revise_section(book)
        book[0].rules[0][0] += " This is new."
        return book


# The heading of a section, that of a part, and what starts a rule in each, by their places s, p and r; `a` is r as a letter.
STYLES = {
    "dotted": ("## {s}.0 {title}", "### {s}.{p} {title}", "{s}.{r} ", "{s}.{p}.{r} "),
    "bracketed": ("## [{s}.0] {title}", "### [{s}.{p}] {title}", "**[{s}.{r}]** ", "**[{s}.{p}{r}]** "),
    "hundreds": ("## {s}00. {title}", "### {s}00.{p}. {title}", "{s}00.{r}. ", "{s}00.{p}{a} "),
    "articles": ("## Article {S}: {title}", "- {S}{p}) {title}.", "- {S}{r}) ", "    - {S}{p}{a}) "),
    "unnumbered": ("## {title}", "### {title}", "", ""),
}


def rule_blocks(rule, lead, paged):
    for block in rule:
        if isinstance(block, list):
            yield "\n".join("| " + " | ".join(row) + " |" for row in [block[0], ["---"] * 3, *block[1:]])
        else:
            wraps = paged and "\n" not in block and not re.search(r"[^\w\s.,;]\s|\s[^\w\s]", block.replace(" +1", ""))
            yield textwrap.fill(lead + block, 60, break_on_hyphens=False) if wraps else lead + block
        lead = ""


def markdown(book, style, paged=False):
    heading, subheading, rule, subrule = STYLES[style]
    blocks = ["# The Long March"]
    for s, section in enumerate(book, 1):
        places = {"s": s, "S": "ABEFGHJKM"[s - 1]}
        blocks += [f"<!-- page {s} -->"] * paged + [heading.format(title=section.title, **places)]
        for r, own in enumerate(section.rules, 1):
            blocks += rule_blocks(own, rule.format(r=r, **places), paged)
        for p, part in enumerate(section.parts, len(section.rules) + 1):
            blocks.append(subheading.format(title=part.title, p=p, **places))
            for r, own in enumerate(part.rules, 1):
                blocks += rule_blocks(own, subrule.format(p=p, r=r, a=chr(ord("a") + r - 1), **places), paged)
    return "\n\n".join(blocks) + "\n"


def headings(*files):
    return re.findall(r"(?m)^#+ .*", emend("apply", *files, "--to", "md").out)


class RoundTrip(InFolder):
    def round_trip(self, form, chosen, *options, styles=tuple(STYLES), paged=False):
        for seed in chosen:
            with self.subTest(seed=seed):
                author, style = Author(seed, tables=not paged), styles[seed % len(styles)]
                book = author.book()
                old, new = write("old.md", markdown(book, style, paged)), write("new.md", markdown(author.revise(book), style))
                sheet = f"errata-{seed}.{form}"
                self.assertEqual(emend("diff", old, new, "--to", "errata", "--all", "-o", sheet, *options, exits=(1,)).err, "")
                self.assertEqual(emend("apply", old, sheet).out, emend("apply", new).out)
                self.assertEqual(headings(old, sheet), headings(new))
                if not paged:
                    self.assertEqual(emend("apply", new, sheet, exits=(0, 1)).out, emend("apply", new).out, "it changed the new text")

    def test_as_text(self):
        self.round_trip("txt", seeds(30))

    def test_as_markdown(self):
        self.round_trip("md", seeds(15))

    def test_as_html(self):
        self.round_trip("html", seeds(15))

    def test_as_word(self):
        self.round_trip("docx", seeds(15))

    def test_as_pdf(self):
        self.round_trip("pdf", seeds(5))

    def test_rules_that_become_lettered_parts_are_no_new_style_of_number(self):
        self.round_trip("txt", [642, 812, 917, 977])

    def test_a_new_section_takes_no_number_that_is_in_use(self):
        self.round_trip("txt", [440, 855])

    def test_by_page_paragraph_and_line(self):
        self.round_trip("txt", seeds(20), "--notation", "wrg", styles=["unnumbered"], paged=True)
        sheets = "".join(sheet.read_text() for sheet in Path().glob("errata-*.txt"))
        self.assertRegex(sheets, r"P\.2\. Para \d+\. Line \d+\. Delete \[")


class Scale(InFolder):
    def seconds(self, old, new):
        start = time.process_time() + os.times().children_user
        report = emend_json("diff", write("old.md", old), write("new.md", new), exits=(1,))
        self.assertLess(time.process_time() + os.times().children_user - start, 40 if SANITIZED else 5)
        return report

    def test_large_books_that_share_nothing_but_words(self):
        old, new = ("".join(f"1.{n} {author.paragraph()}\n\n" for n in range(1, 4000)) for author in (Author(0), Author(1)))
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
