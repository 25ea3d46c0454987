"""Tables in Word and PDF, bars on a terminal, and exact odds against an independent count."""

import itertools
import json
import os
import pty
import subprocess
import zipfile
from collections import Counter
from fractions import Fraction

from support import EMEND, ROOT, InFolder, emend, emend_json, write

ROWS = [["2d6", "1-2", "1-1", "2-1"], ["2-5", "AE", "AR", "EX"], ["6-8", "AR", "EX", "DR"], ["9-12", "EX", "DR", "DE"]]
ODDS = [{"cell": "EX", "p": "5/18"}, {"cell": "DR", "p": "4/9"}, {"cell": "DE", "p": "5/18"}]


def script(body):
    write("rules.md", "1.1 Roll.\n")
    write("p.lua", f'emend.procedure {{ name = "p", run = function() {body} end }}')
    return write("book.yaml", "format: 1\nbase: rules.md\nprocedures: p.lua\n")


class Play(InFolder):
    def test_a_word_table(self):
        def paragraph(text):
            return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

        rows = "".join("<w:tr>" + "".join(f"<w:tc>{paragraph(c)}</w:tc>" for c in row) + "</w:tr>" for row in ROWS)
        with zipfile.ZipFile("rules.docx", "w") as archive:
            archive.writestr("word/document.xml",
                             '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
                             f"<w:body>{paragraph('Combat Table')}<w:tbl>{rows}</w:tbl></w:body></w:document>")
        self.assertEqual(emend_json("table", "rules.docx", "combat", "--col", "5:2", "--odds")["outcomes"], ODDS)

    def test_the_fire_tables_run_from_their_own_pdf(self):
        book = ROOT / "sources/gbacw/rules.md"
        emend("apply", book, "-o", "rules.pdf")
        for query, key in [("9.16 --scale small-arms --col 8 --odds", "outcomes"),
                           ("9.16 --scale grapeshot --col 63 --row 5", "cell"), ("9.25 --row PA --col 20", "cell")]:
            printed, typed = (emend_json("table", source, *query.split()) for source in ("rules.pdf", book))
            self.assertEqual(printed[key], typed[key], query)

    def test_bars_are_drawn_only_on_a_terminal(self):
        command = ["run", script('return { high = emend.roll("d6") > 2 }'), "p", "--odds"]
        self.assertNotIn("█", emend(*command).out)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([EMEND, *command], stdout=theirs, check=True)
        os.close(theirs)
        self.assertEqual([line.count("█") for line in os.read(ours, 4096).decode().splitlines()], [10, 20])

    def test_five_dice_agree_with_counting_every_throw(self):
        book = script("local d = {} for i = 1, 5 do d[i] = emend.roll('d6') end table.sort(d) "
                      "return { best = d[3] + d[4] + d[5], pair = d[4] == d[5] }")
        counted = Counter((sum(d[2:]), d[3] == d[4]) for d in map(sorted, itertools.product(range(1, 7), repeat=5)))
        odds = emend_json("run", book, "p", "--odds")
        self.assertNotIn("unresolved", odds)
        self.assertEqual({(o["result"]["best"], o["result"]["pair"]): o["p"] for o in odds["outcomes"]},
                         {result: str(Fraction(ways, 6**5)) for result, ways in counted.items()})

    def test_too_many_sequences_still_add_up_to_one(self):
        book = script("local t = {} repeat t[#t + 1] = emend.roll('d100') until t[#t] == 1 return { ended = true }")
        done = emend("run", book, "p", "--odds", "--to", "json")
        self.assertIn("is unresolved", done.err)
        odds = json.loads(done.out)
        self.assertEqual(Fraction(odds["outcomes"][0]["p"]) + Fraction(odds["unresolved"]), 1)
