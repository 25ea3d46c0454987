"""The print edition, the site, and the schema of the XML."""

import http.server
import os
import re
import signal
import subprocess
import threading
import time
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from support import EMEND, ROOT, InFolder, emend, write

RULES = """# Tidewater

<!-- page 13 -->
## 4.0 Sailing

4.1 A ship sails two hexes.

4.2 Anchors hold (see 4.1).

4.3 Oars are for calms.
"""
SHEET = '4.1: Change "two" to "three".\n\nDelete rule 4.3.\n'


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.ids += [value for name, value in attrs if name == "id"]
        self.links += [urlsplit(value) for name, value in attrs if name in ("href", "src", "action")]


class Print(InFolder):
    def test_the_print_edition_has_its_parts(self):
        sheet = write("2021-06.txt", SHEET + '\n4.2: Change "sink" to "drag".\n')
        emend("apply", write("rules.md", RULES), sheet, "--paper", "letter", "--columns", "2", "-o", "out.pdf", exits=(1,))
        title, listed, text, amendments = output_of("pdftotext", "-raw", "out.pdf", "-").split("\f")[:-1]
        self.assertRegex(title, r"(?s)Tidewater.*Version 2021-06.*1 edit was not applied")
        self.assertRegex(listed, r"Sailing[\s.]*3\n")
        self.assertRegex(text, r"(?s)sails three hexes.*no\.\s1.*Not applied")
        self.assertIn("[13]", text)
        self.assertRegex(amendments, r"(?s)List of amendments.*applied.*applied.*failed")
        self.assertRegex(output_of("pdfinfo", "out.pdf"), r"(?s)rules.md sha256:[0-9a-f]{64}.*612 x 792")
        self.assertIn('"title": "4.0 Sailing"', output_of("qpdf", "--json", "--json-key=outlines", "out.pdf"))

    def test_four_columns_lose_no_rule_around_a_wide_table(self):
        rules = [f"5.{n} Sailors spin yarn {n}x by the mast, and then they spin some more." for n in range(1, 121)]
        rules.insert(60, "| d6 | North | South | East | West |\n|---|---|---|---|---|\n| 1-6 | Calm | Gale | Breeze | Squall |")
        emend("apply", write("rules.md", RULES + "\n" + "\n\n".join(rules)), "--columns", "4", "-o", "out.pdf")
        text = output_of("pdftotext", "-raw", "out.pdf", "-")
        self.assertEqual(re.findall(r"(\d+)x", text), [str(n) for n in range(1, 121)])
        self.assertIn("Calm Gale Breeze Squall", text)

    def test_a_pdf_loads_no_file_and_no_url(self):
        asked = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}"
        secret = Path(write("private.css", 'h1::after { content: "marmalade" }')).resolve().as_uri()
        write("look/pdf.xsl", f"""<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
            <xsl:template name="metadata"><link rel="stylesheet" href="{secret}"/></xsl:template></xsl:stylesheet>""")
        write("look/pdf.css", f"h2 {{ background: url({url}/ground.png) }}")
        write("map.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="{url}/in.png"/></svg>')
        done = emend("apply", write("rules.md", RULES + "\n![Map](map.svg)\n"), "--templates", "look", "-o", "out.pdf")
        self.assertEqual(asked, [])
        self.assertNotIn("marmalade", output_of("pdftotext", "out.pdf", "-"))
        for name in ("private.css", "ground.png", "in.png"):
            self.assertRegex(done.err, f"refused '.*{name}'")

    def test_without_weasyprint_the_package_is_named(self):
        done = emend("apply", write("rules.md", RULES), "-o", "out.pdf", env={**os.environ, "PATH": "."}, exits=(2,))
        self.assertIn("install the package weasyprint", done.err)
        self.assertFalse(Path("out.pdf").exists())


class Site(InFolder):
    def build(self, *sheets, **options):
        return emend("build", write("rules.md", RULES), *sheets, "-o", "site", "--pdfs", "none", **options)

    def test_every_link_of_the_sample_sites_holds(self):
        for book in ("ancients", "gbacw", "gbacw-los"):
            emend("build", ROOT / "sources" / book / "book.yaml", "-o", book, "--pdfs", "none")
            pages = {path.name: Page(path) for path in Path(book).glob("*.html")}
            self.assertGreater(len(pages), 5)
            for name, page in pages.items():
                self.assertEqual(len(page.ids), len(set(page.ids)), f"{book}/{name} repeats an id")
                for url in (url for url in page.links if not url.scheme):
                    self.assertIn(url.path or name, pages, f"{book}/{name}")
                    if url.fragment:
                        self.assertIn(unquote(url.fragment), pages[url.path or name].ids, f"{book}/{name}")
            self.assertEqual({url.path for url in pages["index.html"].links} | {"index.html"}, set(pages))

    def test_each_rule_leads_to_its_history(self):
        self.build(write("v2.txt", SHEET))
        history = Path("site/history.html").read_text()
        self.assertRegex(history, r'(?s)id="4.1".*<del>two</del><ins>three</ins>.*id="4.2".*No longer in force.*id="4.3"')
        for rule in ("4.1", "4.2", "4.3"):
            self.assertIn(f'href="history.html#{rule}"', Path("site/version-base.html").read_text())

    def test_the_history_credits_each_module_and_shows_changed_cells(self):
        write("rules.md", RULES + "\n## 5.0 Wind Table\n\n| d6 | Wind |\n|---|---|\n| 1-3 | Calm |\n| 4-6 | Gale |\n")
        write("fast.txt", '4.1: Change "two" to "six".\n')
        write("mild.txt", '5.0: Change "Gale" to "Breeze".\n')
        write("book.yaml", "format: 1\nbase: rules.md\nmodules:\n  fast: {file: fast.txt}\n  mild: {file: mild.txt}\n")
        emend("build", "book.yaml", "-o", "site", "--pdfs", "none")
        self.assertRegex(Path("site/history.html").read_text(),
                         r'(?s)id="4.1".*>fast</a>.*id="5.0".*>mild</a>.*Row 4-6, column Wind: <del>Gale</del><ins>Breeze')

    def test_each_module_is_a_step_of_the_history(self):
        write("rules.md", RULES)
        write("fast.txt", '4.1: Change "two" to "six".\n')
        write("faster.txt", '4.1: Change "six" to "nine".\n')
        write("book.yaml", "format: 1\nbase: rules.md\nmodules:\n  fast: {file: fast.txt}\n"
                           "  faster: {file: faster.txt, requires: fast}\n")
        emend("build", "book.yaml", "-o", "site", "--pdfs", "none")
        self.assertRegex(Path("site/history.html").read_text(),
                         r'(?s)with-fast.html#4.1">fast</a>.*<del>two</del><ins>six<.*>faster</a>.*<del>six</del><ins>nine<')

    def test_a_fault_that_every_pdf_meets_is_told_once(self):
        done = emend("build", ROOT / "sources/gbacw/book.yaml", "-o", "site", env={**os.environ, "PATH": "."}, exits=(2,))
        self.assertEqual(done.err.count("install the package weasyprint"), 1)

    def test_a_rebuild_is_the_same_and_removes_only_its_own_stale_files(self):
        self.build(write("v2.txt", SHEET))
        first = contents("site")
        self.build("v2.txt")
        self.assertEqual(contents("site"), first)
        write("site/notes.txt", "mine")
        write("site/version-v2_clean.html", "edited")
        self.build()
        self.assertEqual([name for name in sorted(contents("site")) if "v2" in name or "notes" in name],
                         ["notes.txt", "version-v2_clean.html"])

    def test_a_file_in_the_way_stops_the_build(self):
        write("site/index.html", "mine")
        self.assertIn("site/index.html: error: emend build did not write this file", self.build(exits=(2,)).err)
        self.assertEqual(contents("site"), {"index.html": b"mine"})

    def test_a_failed_or_killed_build_leaves_the_last_site(self):
        self.build()
        before = contents("site")
        arguments = ["build", "rules.md", write("v2.txt", SHEET), "-o", "site"]
        emend(*arguments, env={**os.environ, "PATH": "."}, exits=(2,))
        self.assertEqual(contents("site"), before)

        Path(write("bin/weasyprint", f"#!{self.folder}/bin/python3\n")).chmod(0o755)
        Path(write("bin/python3", "#!/bin/sh\ntouch started\nexec sleep 60\n")).chmod(0o755)
        with subprocess.Popen([EMEND, *arguments], env={**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"},
                              start_new_session=True) as build:
            while not Path("started").exists():
                self.assertIsNone(build.poll())
                time.sleep(0.02)
            os.killpg(build.pid, signal.SIGKILL)
        self.assertEqual(contents("site"), before)

    def test_the_downloads_are_pdfs(self):
        emend("build", write("rules.md", RULES + "\n| d6 | Wind |\n|---|---|\n| 1-3 | Calm |\n| 4-6 | Gale |\n"), "-o", "site")
        for name in ("version-base.pdf", "version-base_qrs.pdf"):
            self.assertIn(f'href="{name}"', Path("site/index.html").read_text())
            self.assertIn("Gale", output_of("pdftotext", f"site/{name}", "-"))


class Xml(InFolder):
    SAMPLES = (["ancients"], ["gbacw", *(f"--with={name}" for name in "gbacw4 facing disorder rout los".split())],
               ["gbacw-los", "--with=commentary"])

    def samples(self):
        yield [write("rules.md", RULES), write("errata.txt", SHEET + '\n4.2: Change "sink" to "drag".\n\nRenumber 4.2 as 4.5.\n')]
        yield from ([ROOT / "sources" / book / "book.yaml", *options] for book, *options in self.SAMPLES)

    def validate(self, name):
        return subprocess.run(["xmllint", "--noout", "--relaxng", ROOT / "templates/emend.rng", name], capture_output=True, text=True)

    def test_what_is_stored_and_what_templates_get_fit_the_schema(self):
        write("look/html.xsl", """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
            <xsl:output method="xml"/><xsl:template match="/"><xsl:copy-of select="."/></xsl:template></xsl:stylesheet>""")
        for sample in self.samples():
            for options in (["--to=xml"], *(["--to=html", "--templates=look", f"--view={view}"] for view in ("clean", "marked"))):
                emend("apply", *sample, *options, "-o", "out", exits=(0, 1))
                self.assertEqual(self.validate("out").stderr, "out validates\n", (sample, options))
        self.assertNotEqual(self.validate(write("out", Path("out").read_text().replace("<p ", "<p odd='1' ", 1))).returncode, 0)

    def test_the_history_survives_a_round_trip(self):
        def history(name):
            text = re.search(r"(?s)<layers.*</concordance>", Path(name).read_text())[0]
            # Links and the ids of plain blocks are worked out afresh.
            return re.sub(r"(?s)\s*<citers>.*?</citers>|</?(ref|term)\b[^>]*>|block_\d+", "", text)

        for sample in self.samples():
            emend("apply", *sample, "-o", "a.xml", exits=(0, 1))
            emend("apply", "a.xml", "-o", "b.xml", exits=(0, 1))
            self.assertEqual(history("a.xml").splitlines(), history("b.xml").splitlines(), sample)
