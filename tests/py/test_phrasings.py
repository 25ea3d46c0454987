"""The tables of docs/phrasings.md, and what must hold however their entries are put together."""

import json
import random
import re
import textwrap
import unittest

from support import ROOT, emend

ROWS = [
    (entry.replace("⏎", "\n"), reading)
    for entry, reading in re.findall(r"^\| `(.+)` \| (.+) \|$", (ROOT / "docs" / "phrasings.md").read_text(), re.M)
]
# These start with their own page or rule, so they mean the same after any other entry.
PLACED = [row for row in ROWS if re.match(r"\[?[A-Z]?\d|[Pp]age |p\. ", row[0]) and "repeat" not in row[1]]


def readings(sheet):
    out = emend("explain", "-", stdin=(sheet + "\n").encode(), exits=(0, 1)).out
    return "; ".join(re.findall(r"^ {7}[=!] (.*)", out, re.M))


def edits(sheet):
    out = emend("explain", "-", "--to", "json", stdin=(sheet + "\n").encode(), exits=(0, 1)).out
    return [edit for one in json.loads(out)["sheets"] for edit in one["edits"]]


class Phrasings(unittest.TestCase):
    maxDiff = None

    def test_each_row(self):
        self.assertGreater(len(ROWS), 100)
        for entry, reading in ROWS:
            with self.subTest(entry):
                self.assertEqual(readings(entry), reading)

    def test_neighbours_change_nothing(self):
        for seed, gap in enumerate(["\n", "\n\n"] * 3):
            rows = random.Random(seed).sample(PLACED, len(PLACED))
            with self.subTest(seed):
                sheet = gap.join(entry for entry, _ in rows)
                self.assertEqual(readings(sheet).split("; "), "; ".join(reading for _, reading in rows).split("; "))

    def test_wrapping_changes_nothing(self):
        rows = [row for row in PLACED if "\n" not in row[0]]
        for width in (31, 40, 52):
            with self.subTest(width):
                sheet = "\n\n".join(textwrap.fill(entry, width, break_on_hyphens=False) for entry, _ in rows)
                self.assertEqual(readings(sheet).split("; "), "; ".join(reading for _, reading in rows).split("; "))

    def test_a_reading_reads_as_itself(self):
        """Review saves these words as fixes."""
        keys = "op", "address", "target", "old", "new", "anchor", "context", "side", "nth", "times", "all", "to_end", "number"
        for entry, reading in ROWS:
            if re.search("; |for a person|as a note|repeat", reading):
                continue
            with self.subTest(entry):
                (first,), (again,) = edits(entry), edits(reading)
                for edit in first, again:
                    for step in edit.get("address", []):
                        step.pop("optional", None)
                self.assertEqual([again.get(key) for key in keys], [first.get(key) for key in keys])
