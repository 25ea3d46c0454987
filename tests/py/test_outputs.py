"""Outputs are whole or untouched, nothing is left behind, and a terminal gets no raw controls."""

import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

from support import EMEND, InFolder, emend, shell, write


def on_terminal(*args, **env):
    main, side = pty.openpty()
    process = subprocess.Popen([EMEND, *args], stdout=side, stderr=side, env=dict(os.environ, TERM="xterm", **env))
    os.close(side)
    seen = b""
    try:
        while chunk := os.read(main, 4096):
            seen += chunk
    except OSError:
        pass
    process.wait()
    os.close(main)
    return seen


class Outputs(InFolder):
    def setUp(self):
        super().setUp()
        write("rules.md", "1.1 Roll two dice.\n\n" + "1.2 Then wait for a while.\n\n" * 200)
        write("errata.txt", '1.1: Change "two" to "three".\n')

    def assert_untouched(self, name):
        self.assertEqual(Path(name).read_text(), "old")
        self.assertEqual(set(os.listdir()), {"rules.md", "errata.txt", name})

    def test_a_full_disk_leaves_the_old_output(self):
        write("out.txt", "old")
        done = subprocess.run([EMEND, "apply", "rules.md", "-o", "out.txt"], capture_output=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"out.txt: error: cannot write it", done.stderr)
        self.assert_untouched("out.txt")

    def test_a_report_that_cannot_be_written_stops_the_book_too(self):
        write("out.txt", "old")
        emend("apply", "rules.md", "errata.txt", "-o", "out.txt", "--report", "no/report.json", exits=(2,))
        emend("apply", "rules.md", "errata.txt", "-o", "out.txt", "--report", "./out.txt", exits=(2,))
        emend("apply", "rules.md", "errata.txt", "-o", "out.txt", "--report", "/dev/full", exits=(2,))
        self.assert_untouched("out.txt")

    def test_a_closed_standard_output_does_not_become_the_report(self):
        write("report.json", "old")
        done = shell("emend apply rules.md errata.txt --report report.json >&-", self.folder)
        self.assertIn("standard output: error: cannot write it", done.stderr)
        self.assert_untouched("report.json")

    def test_a_log_named_as_a_descriptor_keeps_what_it_held(self):
        write("log.txt", "old\n")
        shell("emend apply rules.md -o /dev/stdout >>log.txt", self.folder)
        self.assertTrue(Path("log.txt").read_text().startswith("old\n1.1 Roll two dice."))

    def test_a_missing_helper_is_named(self):
        write("out.pdf", "old")
        done = emend("apply", "rules.md", "-o", "out.pdf", env=dict(os.environ, PATH=str(self.folder)), exits=(2,))
        self.assertIn("package weasyprint", done.err)
        self.assert_untouched("out.pdf")

    def test_a_kill_leaves_nothing(self):
        write("out.pdf", "old")
        process = subprocess.Popen([EMEND, "apply", "rules.md", "-o", "out.pdf"], env=dict(os.environ, TMPDIR=os.getcwd()))
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        deadline = time.time() + 0.3
        while time.time() < deadline and not (children.exists() and children.read_text()):
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
        self.assertEqual(process.wait(), -signal.SIGKILL)
        self.assert_untouched("out.pdf")

    def test_an_input_is_refused_under_any_name(self):
        os.symlink("rules.md", "soft.md")
        os.link("errata.txt", "hard.txt")
        for name in ("soft.md", "hard.txt", "./rules.md"):
            self.assertIn("it is the input", emend("apply", "rules.md", "errata.txt", "-o", name, exits=(2,)).err)
        self.assertIn("two dice", Path("rules.md").read_text())

    def test_an_output_keeps_its_link_and_its_mode(self):
        os.chmod(write("real.txt", "old"), 0o640)
        os.symlink("real.txt", "out.txt")
        emend("apply", "rules.md", "errata.txt", "-o", "out.txt")
        self.assertIn("three dice", Path("real.txt").read_text())
        self.assertEqual(os.stat("real.txt").st_mode & 0o777, 0o640)

    def test_a_link_to_a_new_file_is_followed(self):
        write("site/index.html", "")
        os.symlink("new.txt", "site/out.txt")
        emend("apply", "rules.md", "-o", "site/out.txt")
        self.assertIn("two dice", Path("site/new.txt").read_text())

    def test_a_stream_serves_one_file(self):
        self.assertIn("named for two outputs", emend("apply", "rules.md", "--report", "-", exits=(2,)).err)
        self.assertIn("'-' stands twice", emend("apply", "-", "-", stdin=b"1.1 Roll.", exits=(2,)).err)
        emend("apply", "rules.md", "-o", "/dev/null", "--report", "/dev/null")

    def test_controls_never_reach_the_terminal(self):
        write("odd.md", "1.1 Roll \x1b]0;title\x07 two \u009b2J dice.\n\n| Die | \x1b[2J |\n| - | - |\n| 1 | \x1b[2J |\n")
        write("odd\x1b[2J.txt", '1.1: Change "\x1b[2Jfour" to "five\x1b[2J".\n')
        sheet = "odd\x1b[2J.txt"
        for args in (["apply", "odd.md", sheet, "--view", "marked"], ["apply", "odd.md", sheet, "--to", "md"],
                     ["apply", "odd.md", sheet, "--to", "json"], ["apply", "odd.md", sheet, "--to", "html"],
                     ["explain", sheet], ["show", "odd.md", "1.1"], ["diff", "rules.md", "odd.md"],
                     ["check", "odd.md", sheet], ["table", "odd.md", "#1"], ["qrs", "odd.md"]):
            with self.subTest(args):
                seen = on_terminal(*args, NO_COLOR="1").replace(b"\r\x1b[K", b"")
                self.assertTrue(seen)
                for control in ("\x1b", "\x07", "\u009b"):
                    self.assertNotIn(control.encode(), seen)

    def test_messages_are_coloured_only_on_request(self):
        self.assertIn(b"\x1b[1;31merror", on_terminal("apply", "missing.md"))
        self.assertNotIn(b"\x1b", on_terminal("apply", "missing.md", NO_COLOR="1"))

    def test_a_pdf_is_not_poured_onto_a_terminal(self):
        self.assertIn(b"name a file with -o", on_terminal("apply", "rules.md", "--to", "pdf"))
