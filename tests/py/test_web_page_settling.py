"""Settling edits in the browser version: by mouse, by keyboard, by touch, and in Firefox."""

import tempfile
import zipfile
from pathlib import Path

import printer
from firefox import Firefox
from support import InFolder, emend, write
from webpage import ERRATA, PAGE, RULES, InChromium, Person


class AtADesk(InChromium):
    def test_the_first_screen_says_where_files_go_and_offers_a_sample(self):
        self.assertIn("never leave this device", self.text("#page_screen_start"))
        self.click("#page_sample")
        self.says("#page_title", "Spear and Standard")
        self.wait(".proposal")

    def test_dropped_files_are_told_apart_and_amended_at_once(self):
        self.browser.drop(write("a.txt", ERRATA), write("b.md", RULES))
        self.counts(3, 1, 0)
        self.assertEqual(self.rule("1.1"), "1.1 A barge moves two hexes. A skiff moves five hexes.")
        self.assertIn('Change "two dice" to "one die"', self.text(".wording"))
        self.assertEqual(self.browser.js("$('.in-hand[id]').id"), "1.2")

    def test_a_proposal_is_taken_with_one_click_and_undone_with_another(self):
        self.start()
        self.assertEqual(self.browser.js("$$('.proposal').map((p) => $$('del, ins').filter((e) => p.contains(e)).map((e) => e.textContent))"),
                         [["two dice", "one die"]] * 2)
        self.click(".proposal:nth-of-type(2)")
        self.counts(2, 2, 1)
        self.assertEqual(self.rule("1.2"), "1.2 Roll two dice to grapple. Roll one die to board.")
        self.assertIn("The drift", self.text(".wording"))
        self.click("#page_said > button")
        self.counts(3, 1, 0)
        self.assertEqual(self.rule("1.2"), "1.2 Roll two dice to grapple. Roll two dice to board.")
        self.assertIn("two dice", self.text(".wording"))

    def test_selected_words_give_way_to_typed_ones(self):
        self.start()
        self.browser.press("j")
        self.says(".wording", "The drift")
        self.browser.drag(*self.ends("1.3", "one hex"))
        self.browser.until("document.activeElement.name === 'new'")
        self.browser.press(*'two "long" hexes', "Enter")
        self.counts(2, 2, 1)
        self.assertEqual(self.rule("1.3"), '1.3 A raft drifts two "long" hexes downstream, and may not turn.')

    def test_a_selection_is_placed_rightly_after_struck_words_and_among_twins(self):
        self.start()
        self.browser.press("j")
        self.says(".wording", "The drift")
        self.browser.drag(*self.ends("1.1", "A skiff moves"))
        self.browser.until("document.activeElement.name === 'new'")
        self.browser.press("Escape", "t", *"hexes", "ArrowDown")
        self.says(".finder output:not(:empty)", "2/2")
        self.browser.press("Enter", *"spaces", "Enter")
        self.counts(2, 2, 1)
        self.assertEqual(self.rule("1.1"), "1.1 A barge moves two hexes. A skiff moves five spaces.")

    def test_new_words_go_after_the_selection_or_into_a_paragraph_of_their_own(self):
        self.start()
        self.browser.press("j", "t", *"one hex", "Enter", *"slowly")
        self.click(".segments label:has([value=after])")
        self.click(".pen .primary")
        self.counts(2, 2, 1)
        self.assertEqual(self.rule("1.3"), "1.3 A raft drifts one hex slowly downstream, and may not turn.")
        self.click("#page_said .link")
        self.says(".card", "Change another place too")
        self.browser.press("t", *"may not", "Enter", *"It floats.")
        self.click(".segments label:has([value=paragraph])")
        self.click(".pen .primary")
        self.says("#page_text", "It floats.")
        self.assertEqual(self.rule("1.3"), "1.3 A raft drifts one hex slowly downstream, and may not turn.")

    def test_the_keyboard_alone_settles_every_entry(self):
        self.start()
        for key, counts in (("1", (2, 2, 1)), ("n", (1, 2, 2, 1)), ("s", (0, 2, 3, 1))):
            self.browser.press(key)
            self.counts(*counts)
        self.assertIn("Nothing is left to settle", self.text(".card"))
        self.assertIn("The drift given here is wrong.", self.text(".text .note"))
        self.assertIn("on a roll of six", self.rule("2.2"))
        for counts in ((1, 2, 2, 1), (2, 2, 1), (3, 1, 0)):
            self.browser.press("u")
            self.counts(*counts)

    def test_keys_and_clicks_that_come_too_soon_answer_nothing(self):
        self.start()
        self.browser.press("1", "1", *"the sun rises")
        self.counts(2, 2, 1)
        self.assertEqual(self.browser.js("$$('.pen').length"), 0)
        self.browser.js("""new Promise((done) => {
            const skip = () => document.querySelector('[aria-keyshortcuts=s]').click();
            new MutationObserver((_, observer) => document.querySelector('.fresh') && done(observer.disconnect(), skip()))
                .observe($('#page_panel'), {attributes: true});
            skip();
        })""")
        self.counts(1, 2, 2)

    def test_a_second_tab_takes_nothing_from_the_first(self):
        self.start()
        first = self.browser.session
        self.browser.press("j", "t", *"one hex", "Enter", *"far")
        self.browser.until("!$('[data-saving]')")
        self.browser.new_tab()
        self.browser.open(PAGE)
        self.counts(3, 1, 0)
        second, self.browser.session = self.browser.session, first
        self.browser.js("dispatchEvent(new Event('focus')), new Promise((done) => setTimeout(done, 300))")
        self.browser.press("Enter")
        self.counts(2, 2, 1)
        self.browser.until("!$('[data-saving]')")
        self.browser.session = second
        self.browser.press("s")
        self.says("#page_banners", "kept as a copy")
        self.click("#page_home")
        self.browser.until("$$('#page_kept li').length === 2")
        self.browser.events.clear()

    def test_an_earlier_answer_is_undone_by_itself(self):
        self.start()
        for key, counts in (("1", (2, 2, 1)), ("n", (1, 2, 2, 1))):
            self.browser.press(key)
            self.counts(*counts)
        self.click("#page_lists [name=answered]")
        self.click(".fixed .link")
        self.counts(2, 1, 1, notes=1)
        self.assertEqual(self.rule("1.2"), "1.2 Roll two dice to grapple. Roll two dice to board.")
        self.wait(".text .note")

    def test_an_applied_edit_is_rejected_and_made_otherwise(self):
        self.start()
        self.click(".text ins")
        self.says(".state", "Applied")
        self.browser.press("r")
        self.says(".state", "Left out")
        self.assertEqual(self.rule("1.1"), "1.1 A barge moves two hexes. A skiff moves four hexes.")
        self.browser.press("t", *"two hexes", "Enter", "Enter")
        self.counts(3, 1, 1)
        self.assertEqual(self.rule("1.1"), "1.1 A barge moves five hexes. A skiff moves four hexes.")

    def test_stepping_goes_on_after_a_rejection_and_then_ends(self):
        self.pick(write("rules.md", RULES), write("errata.txt", '1.1: Change "barge" to "punt".\n\n2.1: Change "halves" to "stops".\n'))
        self.click("#page_lists [name=applied]")
        self.browser.press("r")
        self.counts(0, 1, 1)
        self.browser.press("y")
        self.says(".wording", "stops")
        self.browser.press("y")
        self.says(".card", "Nothing is left to settle")

    def test_an_edit_that_only_counting_placed_is_to_be_confirmed(self):
        self.pick(write("rules.md", RULES), write("errata.txt", "Errata\n\n1.2: Delete the second sentence.\n"))
        self.counts(1, 0, 0)
        self.says(".state", "Placed by counting")
        self.browser.press("y")
        self.counts(0, 1, 1)

    def test_the_form_starts_with_no_complaint_and_keeps_what_was_typed(self):
        self.start()
        self.browser.press("j", "t")
        self.assertEqual(self.browser.js("$('[name=new]').value"), "")
        self.browser.press(*"one hex", "Enter", *"far", "Escape", "j", "k", "t")
        self.assertEqual(self.browser.js("$('[name=new]').value"), "far")

    def test_an_answer_that_does_not_settle_the_entry_says_so(self):
        self.start()
        self.click(".card .more summary")
        self.click("[name=place]")
        self.browser.press(*"rule 2.1", "Enter")
        self.says("#page_said", "That did not settle it.")
        self.counts(3, 1, 1)
        self.assertIn("two dice", self.text(".wording"))

    def test_an_answer_that_is_refused_keeps_what_was_typed(self):
        self.start()
        self.browser.press("t", *"grapple", "Enter", *"grapple", "Enter")
        self.wait("#page_said .refused")
        self.counts(3, 1, 0)
        self.assertEqual(self.browser.js("$('[name=new]').value"), "grapple")

    def test_the_work_is_found_as_it_was_left(self):
        self.start()
        self.browser.press("2")
        self.counts(2, 2, 1)
        self.come_back()
        self.counts(2, 2, 1)
        self.assertIn("The drift", self.text(".wording"))
        self.browser.press("u")
        self.counts(3, 1, 0)

    def test_another_book_leaves_the_first_on_the_shelf(self):
        self.start()
        self.browser.press("1")
        self.counts(2, 2, 1)
        self.click("#page_home")
        self.click("#page_sample")
        self.says("#page_title", "Spear and Standard")
        self.click("#page_home")
        self.says("#page_kept li:nth-child(2)", "Ferries")
        self.click("#page_kept li:nth-child(2) .name")
        self.counts(2, 2, 1)


class OnAPhone(InChromium):
    screen = {"phone": True, "width": 360, "height": 640, "dark": True}

    def test_words_are_tapped_with_the_book_and_the_entry_in_sight(self):
        self.start()
        self.browser.tap("#page_steps [name=next]")
        self.says(".wording", "The drift")
        self.browser.tap("[aria-keyshortcuts=t]")
        self.wait(".pen")
        for word, picked in (("one", "one"), ("downstream", "one hex downstream")):
            self.browser.tap(self.ends("1.3", word)[0])
            self.browser.until(f"$('[name=old]').value === '{picked}'")
        for part in (".wording", ".pen .primary", "[id='1.3']"):
            self.assertTrue(self.browser.js(f"""((e, box = e.getBoundingClientRect()) =>
                e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))($("{part}"))"""), part)
        self.browser.tap("[name=new]")
        self.browser.until("document.activeElement.name === 'new'")
        self.browser.press(*"freely")
        self.browser.tap(".pen .primary")
        self.counts(2, 2, 1)
        self.assertEqual(self.rule("1.3"), "1.3 A raft drifts freely, and may not turn.")

    def test_every_screen_is_dark_and_no_wider_than_the_phone(self):
        def check(screen):
            self.assertEqual(self.browser.js("getComputedStyle(document.documentElement).backgroundColor"), "rgb(26, 25, 23)")
            self.assertEqual(self.browser.js("""$$('button, select, input, summary, h1, p').filter((e) =>
                e.checkVisibility() && e.getBoundingClientRect().right > 360.5).map((e) => e.outerHTML)"""), [], screen)

        check("start")
        self.start()
        for screen in ("book", "changes", "checklist", "files", "save"):
            self.tab(screen)
            check(screen)


class InFirefox(InFolder, Person):
    def test_a_pdf_is_amended_settled_kept_and_saved(self):
        self.downloads = Path(tempfile.mkdtemp(dir=self.folder))
        self.browser = Firefox(self.downloads)
        self.addCleanup(self.browser.close)
        page = printer.Page()
        page.lines(60, 80, [line for line in RULES[RULES.index("1.1"):RULES.index("| Die")].splitlines() if "#" not in line])
        self.browser.open(PAGE)
        self.pick(write("rules.pdf", printer.pdf(page)), write("errata.txt", ERRATA))
        self.counts(3, 1, 0)
        self.click(".proposal")
        self.counts(2, 2, 1)
        self.browser.drag(*self.ends("1.3", "one hex"))
        self.browser.until("document.activeElement.name === 'new'")
        self.browser.press(*"two hexes", "Enter")
        self.counts(1, 3, 2)
        self.browser.until("!$('[data-saving]')")
        self.browser.open(PAGE)
        self.counts(1, 3, 2)
        self.tab("save")
        self.assertIn(b"List of changes", printer.run("pdftotext", self.download("[name='stamped.pdf']"), "-"))
        zipfile.ZipFile(self.download("[name=archive]")).extractall("saved")
        text = emend("apply", "saved/book.yaml", exits=(1,)).out
        self.assertIn("1.2 Roll one die to grapple.", text)
        self.assertIn("1.3 A raft drifts two hexes downstream", text)
