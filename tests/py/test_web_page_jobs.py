"""The browser version's other jobs: files, versions, downloads, archives, comparing, the checklist, and its guards."""

import functools
import http.server
import random
import re
import threading
import zipfile
from pathlib import Path

import printer
from support import ROOT, emend, write
from webpage import ERRATA, PAGE, RULES, InChromium

TEMPLATE = '<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">{}</xsl:stylesheet>'


def packed(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


def with_templates(templates):
    return packed("pack.zip", {"pack/book.yaml": "format: 1\nbase: rules.md\nsheets: errata.txt\ntemplates: look\n",
                               "pack/rules.md": RULES, "pack/errata.txt": ERRATA,
                               **{f"pack/look/{name}": TEMPLATE.format(body) for name, body in templates.items()}})


class Files(InChromium):
    def test_pasted_errata_amend_the_book(self):
        self.pick(write("rules.md", RULES))
        self.counts(0, 0, 0)
        self.tab("files")
        self.click("[name=paste]")
        self.browser.press(*'2.1: Change "halves" to "stops".')
        self.click("#page_paste_dialog .primary")
        self.counts(0, 1, 0)
        self.assertEqual(self.rule("2.1"), "2.1 Fog stops every move, as in 1.1.")

    def test_word_and_a_spreadsheet_in_an_old_encoding_are_read(self):
        emend("apply", write("source.md", RULES), "-o", "rules.docx")
        self.pick("rules.docx", write("list.csv", "Rule,Old,New\n2.1,Fog halves,Fog – or haar – halves\n".encode("cp1252")))
        self.counts(0, 1, 0)
        self.assertEqual(self.rule("2.1"), "2.1 Fog – or haar – halves every move, as in 1.1.")

    def test_a_role_is_corrected_and_versions_and_modules_are_chosen(self):
        self.pick(write("rules.md", RULES), write("errata.txt", ERRATA), write("house.txt", '2.1: Change "halves" to "stops".\n'))
        self.counts(3, 2, 0)
        self.tab("files")
        self.select("[name='role house.txt']", "module")
        self.tab("book")
        self.counts(3, 1, 0)
        self.click(".popup summary")
        self.click("[name='module house']")
        self.counts(3, 2, 0)
        self.select("#page_choice [name=version]", "base")
        self.counts(0, 1, 0)
        self.assertIn("four hexes", self.rule("1.1"))
        self.assertIn("Fog stops", self.rule("2.1"))
        self.tab("files")
        self.click("[name='remove house.txt']")
        self.tab("book")
        self.assertIn("Fog halves", self.rule("2.1"))

    def test_modules_bring_what_they_require_and_drive_out_what_they_exclude(self):
        modules = {"fog": "", "haar": ", requires: fog", "sun": ", excludes: fog"}
        lines = "".join(f"  {name}: {{file: {name}.txt{more}}}\n" for name, more in modules.items())
        self.pick(write("book.yaml", f"format: 1\nbase: rules.md\nmodules:\n{lines}"), write("rules.md", RULES),
                  *(write(f"{name}.txt", f'2.1: Add at the end: "Mind the {name}."\n') for name in modules))
        self.click(".popup summary")
        for name, on in (("haar", "fog haar"), ("fog", ""), ("haar", "fog haar"), ("sun", "sun")):
            self.click(f"[name='module {name}']")
            self.browser.until(f"$$('.popup :checked').map((box) => box.name.slice(7)).join(' ') === '{on}'")
            self.wait(".card")
            self.assertEqual(" ".join(re.findall(r"Mind the (\w+)", self.text("#page_text"))), on)

    def test_a_browser_that_keeps_nothing_says_so_and_still_works(self):
        self.browser.js("IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); }")
        self.start()
        self.says("#page_banners", "will not keep your work")
        self.browser.press("1")
        self.counts(2, 2, 1)

    def test_the_page_works_from_a_static_host_and_there_takes_a_folder(self):
        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                asked.append(self.path)

        asked = []
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=PAGE.parent)) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                self.browser.events.clear()
                self.browser.call("Page.navigate", url=f"http://127.0.0.1:{server.server_port}/{PAGE.name}")
                self.browser.until("location.protocol === 'http:' && document.readyState === 'complete'")
                write("game/errata.txt", ERRATA)
                write("game/books/rules.md", RULES)
                self.browser.drop("game")
                self.counts(3, 1, 0)
                self.says("#page_title", "books/rules.md, amended by errata.txt")
            finally:
                server.shutdown()
        self.assertEqual(asked, [f"/{PAGE.name}"])

    def test_a_bad_file_costs_a_message_and_no_answer(self):
        self.start()
        self.browser.press("1")
        self.counts(2, 2, 1)
        self.browser.drop(write("cut.pdf", printer.pdf(printer.Page().show(60, 80, "Rules"))[:400]))
        self.says("#page_banners", "cut.pdf is left out")
        self.browser.drop(write("broken.zip", b"PK\3\4 and no more"))
        self.says("#page_notice", "broken.zip cannot be unpacked")
        self.counts(2, 2, 1)

    def test_a_stray_note_is_left_out_and_the_book_still_made(self):
        self.pick(write("rules.md", RULES), write("errata.txt", ERRATA), write("README.txt", "Thanks for buying Ferries.\n"))
        self.counts(3, 1, 0)
        self.says("#page_banners", "README.txt is left out")

    def test_a_sheet_that_is_added_to_an_old_version_is_applied(self):
        self.start()
        self.select("#page_choice [name=version]", "base")
        self.says(".card", "not the latest text")
        self.browser.drop(write("more.txt", 'Errata, June 2022\n\n1.1: Change "barge" to "punt".\n'))
        self.counts(3, 2, 0)

    def test_another_game_is_not_merged_into_the_one_in_hand(self):
        self.start()
        self.browser.drop(ROOT / "sources/ancients/rules.md", ROOT / "amendments/ancients/2020-11.txt")
        self.browser.until("$('#page_second_dialog').open")
        self.browser.click("[value=new]")
        self.says("#page_title", "Spear and Standard rules.md, amended by 2020-11.txt")
        self.click("#page_home")
        self.says("#page_kept li:nth-child(2)", "Ferries 2 files")

    def test_a_mistake_in_book_yaml_is_shown_with_its_line(self):
        self.pick(write("book.yaml", "format: 1\nbase: rules.md\nsheeets: errata.txt\n"), write("rules.md", RULES))
        self.says(".caution", "line 3")

    def test_long_work_shows_progress_and_can_be_cancelled(self):
        rng = random.Random(1)
        page = printer.Page()
        page.flow(60, 80, 480, printer.prose(rng, 50))
        self.start()
        self.browser.press("1")
        self.counts(2, 2, 1)
        self.browser.drop(write("long.pdf", printer.pdf(*[page] * 900)))
        self.browser.until("$('#page_busy').checkVisibility() && $('#page_progress').value > 0")
        self.browser.click("#page_cancel")
        self.counts(2, 2, 1)
        self.browser.press("n")
        self.counts(1, 2, 2, notes=1)


class TakingAway(InChromium):
    def printed(self, selector):
        """What the browser is asked to print."""
        self.browser.js("""document.addEventListener('load', ({target}) => {
            if (target.id === 'page_printer') target.contentWindow.print = () => { window.printed = target.contentDocument.body.textContent; };
        }, {capture: true, once: true})""")
        self.click(selector)
        return self.browser.until("window.printed")

    def test_each_download_is_what_the_command_makes_of_the_archive(self):
        self.start()
        self.browser.press("2")
        self.counts(2, 2, 1)
        self.tab("save")
        self.select("[name=paper]", "a4")
        zipfile.ZipFile(self.download("[name=archive]")).extractall("saved")
        self.assertIn("Roll two dice to grapple. Roll one die to board.", emend("apply", "saved/book.yaml", exits=(1,)).out)
        for name, arguments in {"amended.html": ["apply", "--to", "html"], "amended.md": ["apply", "--to", "md", "--view", "marked"],
                                "slips.html": ["apply", "--to", "html", "--view", "slips"],
                                "quick-reference.html": ["qrs", "--to", "html"]}.items():
            theirs = emend(*arguments, "book.yaml", "--paper", "a4", cwd="saved", exits=(1,)).out
            self.assertEqual(self.download(f"[name='{name}']").read_text(), theirs, name)
        self.assertIn("Roll one die to board", emend("apply", self.download("[name='amended.docx']")).out)
        self.assertIn("Roll one die to board", self.printed("[name='print amended.html']"))

    def test_the_stamp_is_on_the_book_s_own_pages_and_lists_every_entry(self):
        emend("apply", write("source.md", RULES), "--view", "clean", "-o", "rules.pdf")
        self.pick("rules.pdf", write("errata.txt", ERRATA))
        self.counts(3, 1, 0)
        self.tab("save")
        pages = printer.run("pdftotext", self.download("[name='stamped.pdf']"), "-").decode().split("\f")[:-1]
        self.assertEqual(len(pages), len(printer.boxes("rules.pdf")) + 1)
        self.assertIn("five", "".join(pages[:-1]))
        self.assertIn("The drift given here is wrong.", " ".join(pages[-1].split()))

    def test_an_archive_opens_again_with_what_the_command_has_added(self):
        self.start()
        self.browser.press("2")
        self.counts(2, 2, 1)
        self.tab("save")
        archive = self.download("[name=archive]")
        self.click("#page_home")
        self.pick(archive)
        self.counts(2, 2, 1)
        zipfile.ZipFile(archive).extractall("saved")
        emend("review", "book.yaml", cwd="saved", stdin=b"s\nq\n", exits=(1,))
        write("saved/book.yaml", Path("saved/book.yaml").read_text() + "title: The club's ferries\n")
        self.click("#page_home")
        self.pick(packed("again.zip", {str(path): path.read_bytes() for path in Path("saved").iterdir()}))
        self.counts(1, 2, 2)
        self.says("#page_title", "The club's ferries")
        self.browser.press("1")
        self.counts(0, 3, 3)
        self.tab("save")
        zipfile.ZipFile(self.download("[name=archive]")).extractall("third")
        self.assertIn("2.2 A storm sinks a raft.", emend("apply", "third/book.yaml").out)

    def test_two_editions_give_their_changes_and_the_errata_sheet(self):
        second = RULES.replace("Fog halves", "Thick fog halves").replace("1.3 A raft", "1.3 Oars add one hex.\n\n1.4 A raft")
        self.browser.drop(write("rules-1.md", RULES), write("rules-2.md", second))
        changes = self.browser.until("$('.framed iframe')?.contentDocument.body?.innerText")
        self.assertIn("Oars add one hex.", changes)
        self.assertIn("from rules-1.md to rules-2.md", changes)
        self.click("summary.primary")
        sheet = self.download("[name=errata]")
        self.assertEqual(emend("apply", "rules-1.md", sheet).out, emend("apply", "rules-2.md").out)


class PaperBook(InChromium):
    def test_a_sheet_alone_gives_a_checklist_whose_boxes_stay_ticked(self):
        self.browser.drop(write("errata.txt", ERRATA))
        self.says(".tally", "0 of 4 done")
        self.click(".tasks section:nth-child(2) input")
        self.come_back()
        self.says(".tally", "1 of 4 done")
        self.browser.drop(write("more.txt", 'Errata, June 2022\n\n1.1: Change "barge" to "punt".\n'))
        self.says(".tally", "1 of 5 done")
        self.assertIn("one die", self.text(".tasks li:has(:checked)"))


class Recipes(InChromium):
    def marks(self, recipe):
        return re.search(r"^marks:\n  - \[(.*)\]", (ROOT / f"sources/recipes/{recipe}.yaml").read_text(), re.M)[1]

    def test_a_known_sheet_brings_its_suggested_fixes_to_the_checklist(self):
        self.browser.drop(write("scan.txt", f"Amendments\n\nA stand-in that names {self.marks('wrg7')}\n\n"
                                            "P.46. Para 3. Line 1. Insert [with J.S] after [foot].\n"))
        self.says(".tasks", "with J.S")
        self.says(".banner", "WRG Ancient Rules")
        self.click("[name=recipe]")
        self.says(".tasks", "with JLS")
        self.come_back()
        self.says(".tasks", "with JLS")
        self.assertEqual(self.browser.js("$$('.banner').length"), 0)

    def test_a_recipe_that_is_declined_is_not_offered_again(self):
        self.browser.drop(write("rules.md", RULES), write("scan.txt", f"{ERRATA}\nA stand-in that names {self.marks('gbacw')}\n"))
        self.says(".banner", "Great Battles")
        self.click(".banner button:not(.primary)")
        self.browser.until("!$('.banner')")
        self.tab("files")
        self.assertFalse(self.browser.js("$('[name=\"recipe gbacw\"]').checked"))


class Guards(InChromium):
    def test_neither_text_nor_names_nor_templates_run_script(self):
        trap = "<img src=x onerror=top.trapped=1><script>top.trapped=1</script>"
        self.pick(write("<img src=x onerror=top.trapped=1>.txt", f"1.1 Roll {trap} twice.\n\n1.2 Then stop.\n"),
                  write("errata.txt", f'1.2: Change "halt" to "{trap}".\n'))
        self.assertIn(trap, self.text(".wording"))
        self.assertIn(trap, self.rule("1.1"))
        for screen in ("checklist", "files", "save"):
            self.tab(screen)
        self.click("#page_home")
        scripts = '<xsl:template name="scripts"><p>Theirs</p><script>top.trapped = 1</script></xsl:template>'
        self.pick(with_templates({"page.xsl": scripts}))
        self.tab("changes")
        self.browser.until("$('.framed iframe')?.contentDocument.body?.innerText.includes('Theirs')")
        self.assertIsNone(self.browser.js("window.trapped"))
        self.assertEqual([fault for fault in self.browser.faults() if "Blocked script execution" not in str(fault)], [])
        self.browser.events.clear()

    def test_the_policy_allows_no_network_and_no_script_but_its_own(self):
        policy = self.browser.js("$('meta[http-equiv=Content-Security-Policy]').content")
        rules = {name: sources for name, *sources in map(str.split, policy.split(";"))}
        self.assertEqual(rules["default-src"], ["'none'"])
        self.assertEqual(rules["form-action"], ["'none'"])
        self.assertNotIn("'unsafe-inline'", rules["script-src"])
        allowed = {"'none'", "data:", "blob:", "about:", "'unsafe-inline'", "'wasm-unsafe-eval'"}
        self.assertEqual([source for sources in rules.values() for source in sources
                          if source not in allowed and not source.startswith("'sha256-")], [])

    def survives(self, template, words):
        self.pick(with_templates({"book.xsl": template}))
        self.counts(3, 1, 0)
        self.browser.press("1")
        self.counts(2, 2, 1)
        self.tab("save")
        self.click("[name='amended.html']")
        self.browser.until("$('#page_notice').checkVisibility()", seconds=90)
        self.assertRegex(self.text("#page_notice"), words)
        self.tab("book")
        self.browser.press("n")
        self.counts(1, 2, 2, notes=1)

    def test_a_template_that_calls_itself_for_ever_costs_a_message(self):
        self.survives('<xsl:template name="colophon"><xsl:call-template name="colophon"/></xsl:template>', "calls itself|recursion")

    def test_a_template_that_runs_for_ever_is_stopped(self):
        loops = '<xsl:for-each select="//node()">' * 8 + '<xsl:if test="1 = 2">x</xsl:if>' + "</xsl:for-each>" * 8
        self.survives(f'<xsl:template name="colophon">{loops}</xsl:template>', "had not finished after 20 seconds")

    def test_the_page_is_small_and_lists_its_parts(self):
        self.assertLess(PAGE.stat().st_size, 8_000_000)
        self.click("#page_about")
        parts = self.text("#page_licences").lower()
        for name in ("emend", "pdfium", "libxml2", "lua", "fflate"):
            self.assertIn(name, parts)
