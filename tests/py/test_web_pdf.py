"""PDFs through the browser's engine and PDFium, which must read and stamp them as the command does."""

import json
import random
import re
import unittest
from pathlib import Path
from unittest import mock

import support
import test_pdf_ink
import test_pdf_reader
import test_pdf_tables
import test_stamp
from printer import Page, boxes, pdf, pixels, prose, run
from support import ROOT, InFolder, emend, write

COMMAND = support.EMEND
ENGINE = str(ROOT / "tests/web/emend")
TEXT = "1.1 Pikes move six inches over open ground."
SHEET = '1.1: Change "six" to "ten".'

# Each costs a start of both wasm modules, so this is one of each kind. EMEND=tests/web/emend runs them all.
BORROWED = {
    test_pdf_reader: """Figures.test_marks_and Order.test_headings_and Order.test_turned Blocks.test_headings_bullets
        Blocks.test_a_large_initial Blocks.test_typewritten Pages.test_spreads Pages.test_page_paragraph
        DrawnOrder.test_two_columns BadInput.test_a_scan BadInput.test_locked BadInput.test_a_file_that""",
    test_pdf_ink: """Figures.test_a_drawing Figures.test_a_turned HiddenWords. Sheets.test_struck Boxes.test_a_ruled
        Type.test_bullets Type.test_a_space Type.test_a_printed""",
    test_pdf_tables: "Ruling.test_merged Ruling.test_stripes Ruling.test_a_double White.test_heads_that",
    test_stamp: "Stamp.test_old_words Stamp.test_turned Stamp.test_notes_keep Stamp.test_a_book_of_two",
}


def setUpModule():
    unittest.addModuleCleanup(mock.patch.stopall)
    mock.patch.object(support, "EMEND", ENGINE).start()


def load_tests(loader, tests, _):
    for module, starts in BORROWED.items():
        for start in starts.split():
            name, _, method = start.partition(".")
            case = getattr(module, name)
            assert any(own.startswith(method or "test") for own in dir(case)), start
            heir = type(name, (case,), {"__module__": __name__})
            tests.addTests(heir(own) for own in loader.getTestCaseNames(case) if own.startswith(method))
    return tests


def natively(*args, **options):
    with mock.patch.object(support, "EMEND", COMMAND):
        return emend(*args, **options)


def stream(text, entries=""):
    return f"<<{entries}/Length {len(text)}>>\nstream\n{text}\nendstream"


def file_of(content, *more, font="/Subtype/Type1/BaseFont/Helvetica", resources="", page="", pages="", catalog=""):
    """One page with the font /F. The other objects are numbered from 5."""
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
               f"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 600 800]/Resources<</Font<</F<</Type/Font{font}>>>>{resources}>>{pages}>>",
               f"<</Type/Page/Parent 2 0 R/Contents 4 0 R{page}>>", stream(content), *more]
    text, index = "%PDF-1.7\n", ""
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    text += f"xref\n0 {size}\n0000000000 65535 f \n{index}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return write("rules.pdf", text.encode("latin-1"))


def line(shown, y=700, size=10):
    return f"BT /F {size} Tf 110 {y} Td {shown} ET\n"


class Words(InFolder):
    def both_read(self, name, *paragraphs):
        for way in (natively, emend):
            self.assertEqual(way("apply", name).out.strip().split("\n\n"), list(paragraphs))

    def test_a_book_has_the_command_s_lines_styles_and_pages(self):
        rng, pages = random.Random(3), [Page() for _ in range(3)]
        for number, page in enumerate(pages, 1):
            page.show(60, 60, f"{number}.0 Orders", 16, "bold").show(295, 770, str(number + 4))
            for x in (60, 315):
                y = 90
                for font in ("", "italic", "", "bold", "", ""):
                    y = page.flow(x, y, 225, prose(rng, 4), font=font, justify=font != "bold") + 7
        write("rules.pdf", pdf(*pages))
        copy = emend("apply", "rules.pdf", "--to", "md").out
        self.assertIn("<!-- page 7 -->", copy)
        self.assertEqual(copy, natively("apply", "rules.pdf", "--to", "md").out)

    def test_a_letter_that_overhangs_does_not_close_a_narrow_space(self):
        shown = "[(Half) -130 (of) -130 (a) -130 (staff) -130 (of) -130 (five.)] TJ"
        self.both_read(file_of(line(shown), font="/Subtype/Type1/BaseFont/Times-Italic"), "Half of a staff of five.")

    def test_accents_that_are_drawn_over_their_letters(self):
        font = "/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/acute/circumflex]>>"
        file_of(line(r"[(The m) -111 (\002) 444 (el) -111 (\001) 444 (ee ends.)] TJ"), font=font)
        self.both_read("rules.pdf", "The mêlée ends.")

    def test_type_that_is_drawn_twice_is_read_once(self):
        self.both_read(file_of(line("(Guns fire first.) Tj 0.3 0 Td (Guns fire first.) Tj")), "Guns fire first.")

    def test_glyphs_that_stand_for_other_text(self):
        shown = "(Roll ) Tj /Span<</ActualText(two)>> BDC (X) Tj (Y) Tj (Z) Tj EMC ( dice.) Tj"
        self.both_read(file_of(line(shown)), "Roll two dice.")

    def test_a_table_of_letters_with_a_range_that_passes_256_or_a_wrong_count(self):
        font = ("/Subtype/Type0/BaseFont/Plain/Encoding/Identity-H/ToUnicode 5 0 R/DescendantFonts[<</Type/Font"
                "/Subtype/CIDFontType2/BaseFont/Plain/DW 500/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]")
        codes = "".join(f"{0x190 + ord(c):04x}" if c != " " else "0003" for c in "guns may fire")
        for count in (1, 7):
            table = (f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange {count} beginbfchar <0003> <0020> endbfchar "
                     "1 beginbfrange <01f1> <020a> <0061> endbfrange endcmap")
            self.both_read(file_of(line(f"3 Tr <{codes}> Tj"), stream(table), font=font), "guns may fire")

    def test_a_font_of_drawings_in_a_unit_of_its_own(self):
        names = "".join(f"/{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        font = (f"/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 40 58]/FirstChar 65/LastChar 90/Widths[{'45 ' * 26}]"
                f"/Encoding<</Differences[65{names}]>>/CharProcs<<{names.replace('/', ' 5 0 R/')[6:]} 5 0 R>>")
        file_of(line("[(GU) -3000 (NS) -28000 (MAY) -28000 (FIRE)] TJ", size=0.12),
                stream("45 0 4 0 40 58 d1 4 0 m 22 58 l 40 0 l f"), font=font)
        self.assertEqual(emend("apply", "rules.pdf").out.split(), ["GUNS", "MAY", "FIRE"])

    def test_words_typed_into_a_note_on_a_page_that_inherits_its_boxes(self):
        look = stream("BT /F 10 Tf 2 6 Td (1.2 Muskets fire twice.) Tj ET",
                      "/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>")
        file_of(line(f"({TEXT}) Tj"), look, pages="/CropBox[50 100 550 750]",
                page="/Annots[<</Subtype/FreeText/F 4/Rect[108 660 308 680]/Border[0 0 0]/AP<</N 5 0 R>>>>]")
        self.both_read("rules.pdf", TEXT, "1.2 Muskets fire twice.")

    def test_a_layer_that_is_turned_off_is_not_read(self):
        layers = "".join(f"/OC/{name} BDC {line(f'({text}) Tj')} EMC\n" for name, text in (("A", TEXT), ("B", "1.1 Les piques avancent de six pouces.")))
        file_of(layers, "<</Type/OCG/Name(English)>>", "<</Type/OCG/Name<feff004600e7>>>", resources="/Properties<</A 5 0 R/B 6 0 R>>",
                catalog="/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>")
        self.both_read("rules.pdf", TEXT)

    def test_a_file_is_a_rulebook_and_then_a_sheet(self):
        shown = "(1.1: Change \"six\" to \") Tj /Span<</ActualText(ten)>> BDC (XYZ) Tj EMC (\".) Tj"
        file_of(line(shown))
        self.assertIn('to "ten"', emend("apply", "rules.pdf", "rules.pdf", exits=(0, 1)).out.replace("“", '"'))


class BadFiles(InFolder):
    def test_refusals_have_the_command_s_words(self):
        whole = Path(file_of(line(f"({TEXT}) Tj"))).read_bytes()
        run("qpdf", "--encrypt", "user", "owner", 256, "--", "rules.pdf", "locked.pdf")
        run("qpdf", "--encrypt", "", "owner", 256, "--extract=n", "--", "rules.pdf", "guarded.pdf")
        for name in ("locked.pdf", "guarded.pdf", write("part.pdf", whole[:-150])):
            self.assertEqual(emend("apply", name, exits=(2,)).err, natively("apply", name, exits=(2,)).err)

    def test_a_damaged_file_is_refused_and_a_wrong_index_is_not(self):
        whole = Path(file_of(line(f"({TEXT}) Tj"))).read_bytes()
        for bad in (b"%PDF-1.4\nnothing of use\n%%EOF\n", whole.replace(b"Kids[3 0 R]", b"Kids[9 0 R]")):
            self.assertIn("this PDF is damaged", emend("apply", write("bad.pdf", bad), exits=(2,)).err)
        shifted = whole.replace(b"1 0 obj", b"% a line that moves every object\n" * 9 + b"1 0 obj", 1)
        self.assertEqual(emend("apply", write("shifted.pdf", shifted)).out.strip(), TEXT)


class Stamping(InFolder):
    def stamp(self, book="rules.pdf", sheet=SHEET, out="out.pdf"):
        emend("apply", book, write("sheet.txt", sheet), "--view", "stamp", "-o", out)
        run("qpdf", "--check", out)
        return {word[0]: word for word in boxes(out)[0]}

    def assert_beside(self, words, old, new):
        self.assertLess(abs(words[old][2] - words[new][2]), 12)
        self.assertLess(abs(words[old][1] - words[new][1]), 30)

    def test_links_and_the_outline_stay(self):
        file_of(line(f"({TEXT}) Tj"), "<</First 6 0 R/Last 6 0 R/Count 1>>", "<</Title(Pikes)/Parent 5 0 R/Dest[3 0 R/Fit]>>",
                page="/Annots[<</Subtype/Link/Rect[110 695 130 710]/Border[0 0 0]/Dest[3 0 R/Fit]>>]", catalog="/Outlines 5 0 R")
        self.stamp()
        account = json.loads(run("qpdf", "--json", "--json-key=outlines", "--json-key=pages", "out.pdf"))
        self.assertEqual([(entry["title"], entry["destpageposfrom1"]) for entry in account["outlines"]], [("Pikes", 1)])
        self.assertEqual(len(account["pages"]), 2)
        first = account["pages"][0]["object"]
        self.assertRegex(run("qpdf", f"--show-object={first.split()[0]}", "out.pdf").decode(), rf"/Dest \[ {first} /Fit.*/Link")

    def test_a_link_in_the_second_file_of_a_book_leads_to_its_own_page(self):
        link = "/Annots[<</Subtype/Link/Rect[110 695 130 710]/Border[0 0 0]/Dest[7 0 R/XYZ 0 640 0]>>]"
        write("second.pdf", pdf(Page(extra=link).show(110, 100, "2.1 Guns fire once."), Page().show(110, 100, "2.2 Horse may charge.")))
        file_of(line(f"({TEXT}) Tj"))
        book = write("book.yaml", f"base: [rules.pdf, second.pdf]\nsheets: [{write('sheet.txt', SHEET)}]\n")
        emend("apply", book, "--view", "stamp", "-o", "out.pdf")
        account = json.loads(run("qpdf", "--json", "out.pdf"))
        objects, pages = account["qpdf"][1], [page["object"] for page in account["pages"]]

        def resolved(value):
            return objects[f"obj:{value}"]["value"] if isinstance(value, str) else value

        annotation = resolved(resolved(resolved(pages[1])["/Annots"])[0])
        self.assertEqual(resolved(resolved(annotation["/A"])["/D"])[:4], [pages[2], "/XYZ", None, 640])

    def test_the_page_s_own_drawing_is_not_written_anew(self):
        drawing = "0.1 0.9 0.4 0.2 k 60 60 200 90 re f 0 g 1.5 Tc 4 Tw\n" + line(f"({TEXT}) Tj")
        file_of(drawing)
        self.stamp()
        self.assertIn(drawing.encode(), run("qpdf", "--qdf", "out.pdf", "-"))
        before, after = pixels("rules.pdf"), pixels("out.pdf")
        self.assertEqual(before[100, 700], after[100, 700])

    def test_a_drawing_that_leaves_its_state_changed_does_not_move_the_marks(self):
        for ending in ("2 0 0 2 0 0 cm q 1 0 0 1 50 50 cm q", "3 0 0 3 0 0 cm % Q\n"):
            file_of(line(f"({TEXT}) Tj") + line("(Not q or Q \\( q.) Tj", y=600) + ending)
            self.assert_beside(self.stamp(), "six", "ten")

    def test_a_stamp_can_be_stamped_again(self):
        file_of(line(f"({TEXT}) Tj") + line("(1.2 Muskets fire twice at any range.) Tj", y=640))
        self.stamp(out="first.pdf")
        emend("apply", "first.pdf", write("later.txt", '1.2: Change "twice" to "once".'), "--view", "stamp", "-o", "out.pdf")
        words = {word[0]: word for word in boxes("out.pdf")[0]}
        self.assert_beside(words, "six", "ten")
        self.assert_beside(words, "twice", "once")

    def test_a_file_with_packed_objects_keeps_its_restrictions(self):
        file_of(line(f"({TEXT}) Tj"))
        run("qpdf", "--object-streams=generate", "--encrypt", "", "owner", 256, "--modify=none", "--print=low", "--", "rules.pdf", "kept.pdf")
        self.assert_beside(self.stamp("kept.pdf"), "six", "ten")
        rights = [re.findall(r".*allowed", run("qpdf", "--show-encryption", name).decode()) for name in ("kept.pdf", "out.pdf")]
        self.assertIn("modify anything: not allowed", rights[0])
        self.assertEqual(rights[1], rights[0])
