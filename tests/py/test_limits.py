"""Each limit of docs/limits.md is real, and its message gives the figure."""

import io
import zipfile

from support import InFolder, emend, write

WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>%s</w:body></w:document>'


def word_file(body, parts=()):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", WORD % body)
        for name, content in parts:
            archive.writestr(name, content)
    return write("rules.docx", packed.getvalue())


class Limits(InFolder):
    def setUp(self):
        super().setUp()
        write("rules.md", "1.1 Roll two dice.\n")

    def refused(self, what, figure, *files):
        done = emend("apply", *files, exits=(2,))
        self.assertRegex(done.err, f"over the limit on .*{what}.*, which is {figure}\n")
        self.assertEqual(done.out, "")

    def test_size_of_a_file(self):
        with open("huge.pdf", "wb") as file:
            file.truncate((512 << 20) + 1)
        self.refused("size of a file", "512 MiB", "huge.pdf")

    def test_size_of_a_text(self):
        self.refused("text", "64 MiB", write("long.txt", "Roll two dice. \n" * ((4 << 20) + 1)))

    def test_size_of_a_word_files_text(self):
        self.refused("unpacked", "64 MiB", word_file(" " * (64 << 20)))

    def test_size_of_a_word_files_pictures(self):
        links = '<Relationships><Relationship Id="a" Target="a.png"/></Relationships>'
        parts = [("word/_rels/document.xml.rels", links), ("word/a.png", bytes(256 << 20))]
        body = '<w:p><w:r><w:drawing><blip embed="a"/></w:drawing></w:r></w:p>'
        self.refused("unpacked", "256 MiB", word_file(body, parts))

    def test_files_of_a_rulebook(self):
        self.refused("files", 65535, write("book.yaml", "base:\n" + "  - rules.md\n" * 65536))

    def test_fixes_that_search(self):
        fixes = "emend fixes 1\n\n" + "".join(f"holding: word{n}\nskip: Not ours.\n\n" for n in range(1001))
        sheet = write("sheet.txt", '1.1: Change "two" to "three".\n')
        self.refused("fixes", 1000, "rules.md", sheet, "--fixes", write("many.fixes", fixes))

    def test_entities_are_refused_before_they_are_expanded(self):
        entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "a"}">' for n in range(12))
        book = f'<?xml version="1.0"?><!DOCTYPE rulebook [{entities}]><rulebook format="1" title="&e11;"/>'
        self.assertIn("declares entities", emend("apply", write("book.xml", book), exits=(2,), timeout=20).err)

    def test_books_on_books(self):
        write("0.yaml", "title: Rules\nbase: rules.md\n")
        for n in range(1, 70):
            write(f"{n}.yaml", f"extends: {n - 1}.yaml\n")
        self.refused("books", 64, "69.yaml")

    def test_html(self):
        self.refused("HTML", 2000, write("deep.html", "<html>" + "<div>" * 2100 + "a"))
        self.refused("unclosed", 20000, write("open.html", "<html>" + "<span>" * 20100 + "a"))
        attributes = " ".join(f'a{n}="1"' for n in range(1100))
        self.refused("attributes", 1000, write("wide.html", f"<html><p {attributes}>a"))

    def test_xml(self):
        self.refused("nesting", 256, word_file("<w:sdt>" * 300 + "</w:sdt>" * 300))
        self.refused("attributes", 1000, word_file("<w:p %s/>" % " ".join(f'a{n}=">"' for n in range(200000))))

    def test_modules(self):
        modules = "".join(f"  m{n}: sheet.txt\n" for n in range(257))
        write("sheet.txt", '1.1: Change "two" to "three".\n')
        self.refused("modules", 256, write("book.yaml", f"base: rules.md\nmodules:\n{modules}"))

    def test_yaml(self):
        self.refused("values", 100000, write("book.yaml", "base:\n" + "  - a\n" * 100001))
        self.refused("nesting", 64, write("book.yaml", "base: " + "[" * 70 + "]" * 70))

    def test_pages(self):
        self.refused("pages", 20000, write("long.txt", "a\f" * 20002))

    def test_tables(self):
        self.refused("columns", 256, write("wide.txt", ("a\t" * 256 + "a\n") * 2))
        self.refused("cells", 250000, write("large.txt", ("a\t" * 249 + "a\n") * 1001))

    def test_sheets(self):
        self.refused("edits", 100000, "rules.md", write("many.txt", '1.1: Delete "a".\n\n' * 100001))
        self.refused("entry", "1 MiB", "rules.md", write("long.txt", '1.1: Add "' + "word " * 220000 + '".\n'))

    def test_libxml2s_own_limit_on_a_text_cuts_nothing(self):
        long = "Röll &amp; " + "wait " * 2100000 + "&amp; stop."
        body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in (long, "Last words."))
        self.assertTrue(emend("apply", word_file(body)).out.endswith("wait & stop.\n\nLast words.\n"))
