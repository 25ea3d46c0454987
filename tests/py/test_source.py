"""The catalogue of messages, and the manual's list of requests, against the source."""

import re
import unittest

from support import ROOT

SOURCE = "".join(path.read_text() for path in sorted(ROOT.glob("src/**/*.[ch]")))


class Source(unittest.TestCase):
    def test_every_message_of_the_catalogue_is_given_somewhere(self):
        entries = re.findall(r"^([a-z][\w-]*) +(\w+)", (ROOT / "src/core/messages.txt").read_text(), re.M)
        macros = {("CAUSE_" if kind == "cause" else "MSG_") + name.upper().replace("-", "_") for name, kind in entries}
        self.assertGreater(len(macros), 300)
        self.assertEqual(macros, set(re.findall(r"\b(?:MSG|CAUSE)_[A-Z0-9_]+", SOURCE)))

    def test_the_manual_lists_every_request(self):
        made = set(re.findall(r'\{"([\w-]+)", serve_', SOURCE))
        listed = (ROOT / "docs/library.md").read_text().partition("## Hosts")[2]
        self.assertEqual(made, set(re.findall(r"^\| `([\w-]+)` \|", listed, re.M)))

    def test_no_pattern_has_a_class_that_pcre2_gets_wrong(self):
        self.assertEqual(re.findall(r'"[^"\n]*\\\\[DSW][^"\n]*"', SOURCE.replace("strstr(pattern->source, \"\\\\", "")), [])
