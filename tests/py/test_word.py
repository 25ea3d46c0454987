"""Word files that emend writes, and the sheet for the changes that an editor has tracked."""

import os
import pty
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

from support import EMEND, InFolder, emend, emend_json, link_samples, write
from test_word_random import outline, text_of
from wordfile import W, WordFile, pandoc, save

BOOK = """# Boats

## 1.0 Rowing

1.1 A boat moves **four** hexes. It may turn once.

1.2 A raft drifts one hex, as rule 1.1 says.

1.3 Each turn has these steps:

1. Roll for the wind.
2. Move the boats.
3. Check the crews.

1.4 Rowing Table

| d6 | Hexes |
| --- | --- |
| 1-3 | 2 |
| 4-6 | 3 |

## 2.0 Wrecks

2.1 A boat that hits a reef sinks.

2.2 A raft never sinks.
"""
MAY = """Errata, 12 May 2021

1.1: Change "four" to "five or six".

1.2: Delete this rule.

1.4: Delete the row for 1-3.

Add new rule 2.3: "Barges are towed, as in rule 1.1."

2.1: Change "shoal" to "bank".

Page 77: Change "oar" to "paddle".
"""
JUNE = """Errata, June 2021

1.1: Delete "or six".

Move rule 2.2 to after rule 1.1.

Renumber rule 2.1 as 2.5.
"""


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b"")


def written(command, *args):
    emend(command, *args, "-o", "out.docx", exits=(0, 1))
    file = WordFile("out.docx")
    assert not file.faults(), file.faults()
    return file


def amended(*options):
    return written("apply", write("rules.md", BOOK), write("may.txt", MAY), write("june.txt", JUNE), *options)


class Amendments(InFolder):
    def test_each_change_has_its_sheet_and_date(self):
        file = amended()
        self.assertIn(("four", "2021-05-12 (may.txt)", "2021-05-12T12:00:00Z"), file.changes("del"))
        self.assertIn(("2.5", "2021-06 (june.txt)", "2021-06-01T12:00:00Z"), [(w.strip(), *rest) for w, *rest in file.changes("ins")])

    def test_a_later_sheet_deletes_within_an_insertion(self):
        nested = [(WordFile.text(inner).strip(), outer.get(W + "author")[:7], inner.get(W + "author")[:7])
                  for outer in amended().all("ins") for inner in outer.findall(W + "del")]
        self.assertEqual(nested, [("or six", "2021-05", "2021-06")])

    def test_paragraphs_rows_and_moves_are_tracked_whole(self):
        file = amended()
        marked = {(WordFile.text(p)[:3], mark.tag[len(W):]) for p in file.all("p") for mark in p.findall(f"{W}pPr/{W}rPr/*")}
        self.assertLessEqual({("1.2", "del"), ("2.3", "ins"), ("2.2", "moveFrom"), ("2.2", "moveTo")}, marked)
        self.assertEqual([WordFile.text(row) for row in file.all("tr") if row.find(f"{W}trPr/{W}del") is not None], ["1-32"])
        self.assertEqual(file.values("moveFromRangeStart", "name"), file.values("moveToRangeStart", "name"))

    def test_unapplied_edits_are_comments_even_without_a_place(self):
        (lost, first), (missed, place) = amended("--view", "redline").comments()
        self.assertRegex(lost, r'NOT APPLIED.*may.txt:13\nPage 77: Change "oar"')
        self.assertRegex(missed, r'NOT APPLIED.*may.txt:11\n2.1: Change "shoal" to "bank".\n.*shoal')
        self.assertEqual(first, "Boats")
        self.assertIn("hits a reef", place)

    def test_the_marked_view_quotes_each_entry(self):
        comments = dict(amended().comments())
        self.assertIn("A boat moves", comments['2021-05-12, may.txt:3\n1.1: Change "four" to "five or six".'])
        self.assertEqual(len(comments), 9)

    def test_the_clean_view_has_no_changes_but_tracks_an_editors(self):
        file = amended("--view", "clean")
        self.assertEqual(file.all("ins") + file.all("del") + file.all("moveTo") + file.comments(), [])
        self.assertTrue(file.all("trackRevisions", "settings"))

    def test_since(self):
        self.assertEqual({author for _, author, _ in amended("--since", "2021-05-12").changes("del")}, {"2021-06 (june.txt)"})
        self.assertEqual(text_of("out.docx", "--tracked", "reject"), text_of("rules.md", "may.txt"))

    def test_a_proposal_is_unconfirmed(self):
        file = written("apply", write("rules.md", BOOK), write("e.txt", '2.1: Change "hits a reaf" to "runs aground".'), "--propose")
        self.assertEqual([change[:2] for change in file.changes("ins")], [("runs aground", "UNCONFIRMED")])

    def test_modules_notes_and_commentary(self):
        link_samples(self.folder)
        for choice in (["sources/gbacw", "--with", "gbacw4", "--with", "facing"], ["sources/gbacw-los", "--with", "commentary"]):
            file = written("apply", *choice)
            self.assertEqual(text_of("out.docx"), text_of(*choice))
            self.assertEqual(text_of("out.docx", "--tracked", "reject"), text_of(choice[0]))
        self.assertTrue(any("An unofficial" in comment for comment, _ in file.comments()))
        self.assertNotIn("An unofficial commentary", WordFile.text(file.body))

    def test_the_same_input_gives_the_same_bytes(self):
        amended()
        again = emend("apply", "rules.md", "may.txt", "june.txt", "--to", "docx", exits=(1,), env=dict(os.environ, TZ="Asia/Tokyo"))
        self.assertEqual(again.stdout, Path("out.docx").read_bytes())
        self.assertEqual({part.date_time[:3] for part in zipfile.ZipFile("out.docx").infolist()}, {(1980, 1, 1)})

    def test_it_is_not_for_a_terminal(self):
        screen, terminal = pty.openpty()
        done = subprocess.run([EMEND, "apply", write("rules.md", BOOK), "--to", "docx"], stdout=terminal, stderr=subprocess.PIPE, text=True)
        os.close(screen), os.close(terminal)
        self.assertEqual((done.returncode, "cannot be shown on a terminal" in done.stderr), (2, True))


class Structure(InFolder):
    def same_book(self, name, text, *options):
        file = written("apply", write(name, text), *options)
        self.assertEqual(text_of("out.docx"), text_of(name))
        self.assertEqual(outline("out.docx"), outline(name))
        emend("diff", name, "out.docx")
        return file

    def test_headings_lists_tables_and_links_are_words_own(self):
        file = self.same_book("rules.md", BOOK + "\n- Or so [they say](https://example.org/a%20b?c=d&e=é).\n", "--paper", "letter")
        seen = pandoc("out.docx", "accept", "gfm")
        for part in ("# Boats\n", "## 1.0 Rowing\n", "**four**", "[1.1](#Rule_1_1)", "2.  Move the boats.", "| d6  | Hexes |\n|--",
                     "-   Or so [they say](https://example.org/a%20b?c=d&e=%C3%A9)"):
            self.assertIn(part, seen)
        self.assertIn(b"<dc:title>Boats</dc:title>", file.bytes["docProps/core.xml"])
        self.assertEqual(file.values("pgSz", "w"), ["12240"])

    def test_merged_cells(self):
        rows = '<tr><th>Boat<th colspan=2>Speed<tr><td rowspan=2>Skiff<td>1<td>2<tr><td>3<td>4'
        file = self.same_book("rules.html", f"<html><p>1.1 Speeds are these.<table>{rows}</table>")
        self.assertEqual((file.values("gridSpan"), file.values("vMerge"), len(file.all("tblHeader"))), (["2"], ["restart", None], 1))
        self.assertIn('colspan="2"', emend("apply", "out.docx", "--to", "html").out)

    def test_tables_of_odd_shapes(self):
        def table(columns):
            return "".join("| " + " | ".join(cell.format(n) for n in range(columns)) + " |\n" for cell in ("h{}", "---", "c{}"))

        self.same_book("rules.md", "\n".join([table(70), table(2), table(2), "| alone |\n| --- |\n"]))

    def test_lists_past_those_that_word_can_hold_are_typed(self):
        file = self.same_book("rules.md", "".join(f"1.{n} Do this:\n\n1. Row.\n2. Rest.\n\n" for n in range(1, 2101)))
        self.assertEqual(len(file.all("abstractNum", "numbering")), 2001)

    def test_pictures(self):
        write("map.png", png(2000, 500))
        write("mark.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        file = self.same_book("rules.md", "1.1 Boats row.\n\n![The lake](map.png)\n\n![Again](map.png)\n\n![A buoy](mark.svg)\n")
        self.assertEqual([data for part, data in file.bytes.items() if "media" in part], [png(2000, 500)])
        sizes = [(int(node.get("cx")) // 635, int(node.get("cy")) // 635) for node in file.body.iter() if node.tag.endswith("}extent")]
        self.assertEqual(sizes, [(9298, 2324)] * 2)  # the text's width, in twips
        self.assertIn("[A buoy]", WordFile.text(file.body))

    def test_footnotes_go_to_the_foot_and_come_back_to_their_place(self):
        file = self.same_book("rules.md", "1.1 Boats[^1] row.[^2]\n\n1.2 Rafts drift.[^x]\n\n[^1]: Or skiffs.\n\n[^2]: *Slowly.*\n\n[^x]: Far.\n")
        self.assertEqual([WordFile.text(note) for note in file.all("footnote", "footnotes")][2:], [" Or skiffs.", " Slowly."])
        self.assertIn("Far.", WordFile.text(file.body))

    def test_text_stays_text(self):
        file = self.same_book("rules.md", "# A \\<b\\> & \"c\"\n\n1.1 \\</w:t\\> ]]\\> [x](javascript:y) [z](<http://a b>)\n\n\\- 3 is no bullet.\n")
        self.assertEqual(file.all("hyperlink"), [])


class Comparisons(InFolder):
    def compared(self, old, new):
        file = written("diff", write("old.md", old), write("new.md", new))
        for tracked, name in (("reject", "old.md"), ("accept", "new.md")):
            self.assertEqual(text_of("out.docx", "--tracked", tracked), text_of(name))
            self.assertEqual(outline("out.docx", "--tracked", tracked), outline(name))
        return file

    def test_only_the_changed_cell_is_tracked(self):
        file = self.compared(BOOK, BOOK.replace("| 4-6 | 3 |", "| 4-6 | 5 |"))
        self.assertEqual((file.changes("del"), file.changes("ins")), ([("3", "new.md", None)], [("5", "new.md", None)]))

    def test_a_new_column_is_tracked_cells(self):
        wider = BOOK.replace("| d6 |", "| d6 | Oars |").replace("| --- |\n", "| --- | --- |\n").replace("-3 |", "-3 | 8 |").replace("-6 |", "-6 | 9 |")
        file = self.compared(BOOK, wider)
        self.assertEqual((len(file.all("cellIns")), [words for words, *_ in file.changes("ins")]), (3, ["Oars", "8", "9"]))

    def test_typography_has_an_author_of_its_own(self):
        file = self.compared(BOOK.replace("the wind", "the boat's wind"), BOOK.replace("the wind", "the boat’s wind").replace("never", "seldom"))
        self.assertEqual([change[:2] for change in file.changes("ins")], [("boat’s", "Typography only"), ("seldom", "new.md")])

    def test_a_rewritten_phrase_is_one_change(self):
        file = self.compared(BOOK, BOOK.replace("that hits a reef sinks", "which scrapes a sandbank stops"))
        self.assertEqual([words for words, *_ in file.changes("del")], ["that hits a reef sinks"])

    def test_a_heading_changes_its_level(self):
        self.assertEqual(len(self.compared(BOOK, BOOK.replace("## 2.0", "### 2.0")).all("pPrChange")), 1)


def run(text, element="t"):
    return f'<w:r w:rsidR="00A1B2C3"><w:{element} xml:space="preserve">{text}</w:{element}></w:r>'


def signed(element, content=""):
    return f'<w:{element} w:id="900" w:author="Ann" w:date="2022-01-02T03:04:00Z">{content}</w:{element}>'


def rewritten(path, old, new):
    """Changes the file as Word would, in the main part."""
    parts = WordFile(path).bytes
    assert old.encode() in parts["word/document.xml"], old
    parts["word/document.xml"] = parts["word/document.xml"].replace(old.encode(), new.encode(), 1)
    save(path, parts)


class Editing(InFolder):
    def sheet_gives(self, edited, *original):
        made = emend("diff", edited, "--to", "errata", "--date", "2022", exits=(1,))
        self.assertEqual(made.err, "")
        text = text_of(*original, write("new.txt", made.out))
        self.assertEqual(text, text_of(edited))
        return text

    def test_as_word_splits_and_restyles_a_paragraph(self):
        written("apply", write("rules.md", BOOK))
        rule = '<w:pStyle w:val="Rule"/>'
        rewritten("out.docx", rule + '</w:pPr><w:r><w:rPr><w:rStyle w:val="RuleNumber"/></w:rPr><w:t xml:space="preserve">2.2',
                  f'{rule}<w:rPr>{signed("ins")}</w:rPr></w:pPr><w:r><w:rPr><w:rStyle w:val="RuleNumber"/></w:rPr><w:t xml:space="preserve">2.2')
        heading = f'<w:pPr><w:pStyle w:val="Heading2"/>{signed("pPrChange", f"<w:pPr>{rule}</w:pPr>")}</w:pPr>'
        rewritten("out.docx", "never sinks.</w:t></w:r>", f'never sinks.</w:t></w:r></w:p><w:p>{heading}{signed("ins", run("Salvage"))}')
        self.assertTrue(self.sheet_gives("out.docx", "rules.md").endswith("2.2 A raft never sinks.\n\nSalvage\n"))
        self.assertEqual(outline("rules.md", "new.txt")[-1], ("heading", None, 2, None))

    def test_a_rule_typed_in_the_style_of_its_number(self):
        written("apply", write("rules.md", BOOK))
        number = '<w:r><w:rPr><w:rStyle w:val="RuleNumber"/></w:rPr><w:t xml:space="preserve">'
        typed = signed("ins", number + "2.15 Canoes never sink.</w:t></w:r>")
        opening = '<w:pStyle w:val="Rule"/></w:pPr>' + number + "2.2"
        rewritten("out.docx", opening, f'<w:pStyle w:val="Rule"/><w:rPr>{signed("ins")}</w:rPr></w:pPr>{typed}</w:p><w:p><w:pPr>{opening}')
        self.assertEqual(emend_json("diff", "out.docx", exits=(1,))["changes"][0]["new"], "2.15")

    def test_emends_own_changes_are_not_the_editors(self):
        amended()
        self.assertIn("no tracked changes but those that emend wrote", emend("diff", "out.docx", exits=(2,)).err)
        self.assertIn("2.3", emend("diff", "out.docx", "--tracked", "reject", exits=(1,)).out)
        rewritten("out.docx", "Check the crews.</w:t></w:r>", f'Check the crews.</w:t></w:r>{signed("ins", run(" Feed them."))}')
        self.assertIn("3. Check the crews. Feed them.", self.sheet_gives("out.docx", "rules.md", "may.txt", "june.txt"))
        self.assertNotRegex(Path("new.txt").read_text(), "five|Barges|shoal")

    def test_a_file_that_pandoc_made(self):
        def tracked(kind, text):
            return f'[{text}]{{.{kind} author="Ann" date="2022-01-02T03:04:00Z"}}'

        edited = BOOK.replace("never", tracked("deletion", "never") + tracked("insertion", "seldom"))
        edited = edited.replace("3. Check", f"3. {tracked('insertion', 'Bail out.')}\n4. Check")
        edited += "\n" + tracked("insertion", "2.3 Barges are towed.") + "\n"
        subprocess.run(["pandoc", write("edited.md", edited), "-o", "edited.docx"], check=True)
        text = self.sheet_gives("edited.docx", write("rules.md", BOOK))
        self.assertIn("3. Bail out.\n\n4. Check the crews.", text)
        self.assertIn("A raft seldom sinks.\n\n2.3 Barges are towed.", text)

    def test_what_has_no_tracked_changes_is_refused(self):
        written("apply", write("rules.md", BOOK))
        self.assertIn("has no tracked changes;", emend("diff", "out.docx", "--to", "errata", exits=(2,)).err)
        self.assertIn("no Word file", emend("diff", "rules.md", exits=(2,)).err)
        rewritten("out.docx", "crews.</w:t></w:r>", f'crews.</w:t></w:r>{signed("ins", run(" Now."))}')
        self.assertIn("they are by Ann", emend("diff", "out.docx", "--author", "Anne", exits=(2,)).err)

    def test_the_sheet_counts_nothing_that_an_earlier_one_has_shifted(self):
        boats = "".join(f"{boat} may turn once in calm water and then may stop.\n\n" for boat in ("Skiffs", "Rafts", "Barges", "Canoes"))
        files = write("rules.md", "# Boats\n\n## Rowing\n\n" + boats), write("may.txt", 'Errata, May 2021\n\nUnder "Rowing": Delete the first paragraph.')
        written("apply", *files, "--view", "clean")
        changed = signed("del", run("once", "delText")) + signed("ins", run("twice"))
        rewritten("out.docx", "Barges may turn once", f'Barges may turn </w:t></w:r>{changed}<w:r><w:t xml:space="preserve">')
        self.assertIn("Barges may turn twice", self.sheet_gives("out.docx", *files))

    def test_text_that_seems_to_be_under_another_heading_gets_a_warning(self):
        written("apply", write("rules.md", BOOK), write("may.txt", "Errata, May 2021\n\nRenumber rule 2.1 as 1.5."), "--view", "clean")
        rewritten("out.docx", "crews.</w:t></w:r>", f'crews.</w:t></w:r>{signed("ins", run(" Now."))}')
        self.assertEqual(emend("diff", "out.docx", "--to", "errata", exits=(1,)).err.count("under another rule"), 1)
