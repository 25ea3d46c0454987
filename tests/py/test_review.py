"""`emend review` on a real pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import EMEND, InFolder, emend, write

RULES = """<!-- page 2 -->

1.1 Roll two dice to grapple. Roll two dice to board.

1.2 Rivers freeze in the second tum of snow.

1.3 A galley rows. A brig sails.

<!-- page 3 -->

Lamps burn whale oil.

Bells mark watches.

Cooks stay below.
"""
AMBIGUOUS = '1.1: Change "two dice" to "one die".\n'
MISREAD = '1.2: Change "the second turn of snow" to "the first turn of snow".\n'
PROSE = "1.3: Reword this so that it covers barges too.\n"
PROMPT = r"\]\? $|\n> $"
PATIENCE = int(os.environ.get("EMEND_PATIENCE", "30"))  # seconds


class Terminal:
    def __init__(self, test, *args):
        self.fd, other = pty.openpty()
        self.process = subprocess.Popen([EMEND, "review", *args], stdin=other, stdout=other, stderr=other,
                                        env=dict(os.environ, TERM="xterm"),
                                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.shown = ""
        os.close(other)
        test.addCleanup(self.close)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, until=PROMPT):
        """What is shown up to the next prompt or the end, without colours."""
        shown, deadline = b"", time.monotonic() + PATIENCE
        while True:
            text = re.sub(r"\x1b\[[0-9;]*[mK]|\r", "", shown.decode(errors="replace"))
            if re.search(until, text):
                return text
            if not select.select([self.fd], [], [], max(0, deadline - time.monotonic()))[0]:
                raise AssertionError(f"no prompt after:\n{text}")
            try:
                more = os.read(self.fd, 4096)
            except OSError:
                more = b""
            if not more:
                return text
            shown += more

    def answer(self, line):
        os.write(self.fd, line.encode() + b"\n")
        self.shown = self.read()
        return self.shown

    def status(self):
        try:
            return self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"still asking:\n{self.shown}") from None


class Review(InFolder):
    def start(self, sheet, *args):
        write("rules.md", RULES)
        write("errata.txt", sheet)
        terminal = Terminal(self, "rules.md", "errata.txt", *args)
        return terminal, terminal.read()

    def amended(self, exits=(0,)):
        return emend("apply", "rules.md", "errata.txt", "--fixes", "errata.fixes", exits=exits)

    def test_candidates_are_shown_with_their_results_and_one_is_taken(self):
        terminal, shown = self.start(AMBIGUOUS + MISREAD)
        self.assertIn(AMBIGUOUS.strip(), shown)
        self.assertRegex(shown, r"1\) rule 1.1 .*\n.*\n +\+ 1.1 Roll one die to grapple")
        self.assertRegex(shown, r"2\) rule 1.1 .*\n.*\n +\+ .*Roll one die to board")
        self.assertIn("(1/2)", shown)
        shown = terminal.answer("2 the example uses one die")
        self.assertIn("the first turn of snow.", shown)
        self.assertIn("Saved 2 answers in errata.fixes", terminal.answer("1"))
        self.assertEqual(terminal.status(), 0)
        self.assertIn("the example uses one die", Path("errata.fixes").read_text())
        text = self.amended().out
        self.assertIn("Roll two dice to grapple. Roll one die to board.", text)
        self.assertIn("in the first turn of snow", text)

    def test_an_interrupt_loses_nothing_and_the_next_run_goes_on(self):
        terminal, _ = self.start(AMBIGUOUS + PROSE)
        terminal.answer("1")
        terminal.process.send_signal(signal.SIGINT)
        self.assertNotEqual(terminal.status(), 0)
        self.assertIn("Roll one die to grapple", self.amended(exits=(1,)).out)
        _, shown = self.start(AMBIGUOUS + PROSE)
        self.assertIn("(1/1)", shown)
        self.assertIn("covers barges", shown)

    def test_a_rewording_that_does_not_apply_is_asked_again(self):
        terminal, _ = self.start(PROSE)
        terminal.answer("e")
        self.assertIn("That did not settle it", terminal.answer('1.3: Change "A dhow" to "A dhow or barge".'))
        terminal.answer("e")
        terminal.answer('1.3: Change "A galley" to "A galley or barge".')
        self.assertEqual(terminal.status(), 0)
        self.assertIn("A galley or barge rows.", self.amended().out)

    def test_entries_are_placed_noted_and_skipped(self):
        terminal, _ = self.start('1.2: Change "brig" to "sloop".\n' + PROSE + AMBIGUOUS)
        terminal.answer("p")
        terminal.answer("1.3")
        terminal.answer("n")
        terminal.answer("s both are right")
        self.assertEqual(terminal.status(), 0)
        text = self.amended().out
        self.assertIn("A sloop sails.", text)
        self.assertIn("covers barges too", text)
        self.assertNotIn("one die", text)

    def test_a_misread_word_of_the_book_is_corrected(self):
        terminal, _ = self.start(MISREAD)
        terminal.answer("b")
        terminal.answer('1.2: Change "tum" to "turn".')
        self.assertEqual(terminal.status(), 0)
        self.assertIn("in the first turn of snow", self.amended().out)

    def test_a_paragraph_is_named(self):
        terminal, _ = self.start('Page 3, para 1: change "mark" to "sound".\n')
        terminal.answer("c")
        terminal.answer("2")
        self.assertEqual(terminal.status(), 0)
        self.assertIn("Bells sound watches.", self.amended().out)

    def test_suspect_words_are_mended_or_kept(self):
        terminal, shown = self.start('1.3: Change "A brig" to "A brig or gallev".\n1.2: Change "snow" to "snow on the bolls".\n')
        self.assertIn("1) galley", shown)
        self.assertIn('"bolls"', terminal.answer("1"))
        terminal.answer("y")
        self.assertEqual(terminal.status(), 0)
        done = self.amended()
        self.assertIn("A brig or galley sails.", done.out)
        self.assertIn("on the bolls", done.out)
        self.assertNotIn("warning", done.err)

    def test_the_words_of_a_failed_edit_are_mended_before_it_is_placed(self):
        terminal, shown = self.start('1.3: Change "A brlg" to "A swift gallev".\n')
        self.assertIn('"gallev" would go in as typed', shown)
        self.assertIn("+ 1.3 A galley rows. A swift galley sails.", terminal.answer("1"))
        terminal.answer("1")
        self.assertEqual(terminal.status(), 0)
        self.assertIn("A swift galley sails.", self.amended().out)

    def test_the_later_of_two_rival_edits_can_be_preferred(self):
        terminal, _ = self.start('1.3: Change "brig" to "raft".\n1.3: Change "brig" to "boat".\n')
        terminal.answer("1")
        self.assertEqual(terminal.status(), 0)
        self.assertIn("A boat sails.", self.amended().out)

    def test_edits_by_position_are_shown_only_on_request(self):
        sheet = '1.2: Add at end: "A raft drifts."\n'
        self.assertIn("Nothing to review", self.start(sheet)[1])
        terminal, shown = self.start(sheet, "--by-position")
        self.assertIn("of snow. A raft drifts.", shown)
        terminal.answer("y")
        self.assertEqual(terminal.status(), 0)
        self.assertIn("Nothing to review", self.start(sheet, "--by-position")[1])

    def test_help_later_and_quit_save_nothing(self):
        terminal, _ = self.start(AMBIGUOUS + PROSE)
        self.assertIn("'7' is no answer", terminal.answer("7"))
        self.assertIn("(2/2)", terminal.answer(""))
        self.assertIn("2 edits still need a person", terminal.answer("q"))
        self.assertEqual(terminal.status(), 1)
        self.assertFalse(Path("errata.fixes").exists())

    def test_a_fixes_file_that_cannot_be_made_is_refused_before_any_question(self):
        terminal, shown = self.start(AMBIGUOUS, "--fixes", "absent/my.fixes")
        self.assertEqual(terminal.status(), 2)
        self.assertIn("absent", shown)
        self.assertNotIn("Settle", shown)

    def test_a_sheet_cannot_drive_the_terminal(self):
        write("rules.md", RULES)
        write("errata.txt", '1.1: Change "two dice" to "one \x1b]0;title\x07die".\n')
        done = emend("review", "rules.md", "errata.txt", stdin=b"q\n", exits=(1,))
        self.assertIn("1) rule 1.1", done.out)
        self.assertNotIn("\x1b", done.out)


if __name__ == "__main__":
    unittest.main()
