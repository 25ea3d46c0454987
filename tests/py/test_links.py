"""Every relative link of the README and the manual leads to a file, and to a heading if it names one."""

import re
import unittest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"^(```+).*?^\1$", "", page.read_text(), flags=re.M | re.S)


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(r'(?:src|href)="([^"]+)"', text)
    return [link.partition("#")[::2] for link in found if not re.match(r"[a-z]+:", link)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_links_resolve(self):
        for page in PAGES:
            for name, anchor in links(page):
                with self.subTest(page=page.name, link=name):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        listed = {ROOT / name for name, _ in links(PAGES[0])}
        self.assertEqual(set(PAGES[1:]) - listed, set())
