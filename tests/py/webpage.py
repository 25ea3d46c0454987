"""What the tests of the browser version share: the page, opened from file://, and the things that a person does in it."""

import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from browser import PATIENCE, Browser
from support import ROOT, InFolder, write

PAGE = Path(os.environ.get("EMEND_PAGE", ROOT / "out/web/emend.html")).resolve()

AT_REST = "!$('main[aria-busy=true], .fresh')"

RULES = """# Ferries

## 1.0 Boats

1.1 A barge moves two hexes. A skiff moves four hexes.

1.2 Roll two dice to grapple. Roll two dice to board.

1.3 A raft drifts one hex downstream, and may not turn.

## 2.0 Weather

2.1 Fog halves every move, as in 1.1.

2.2 A storm sinks a raft on a roll of six.

| Die | Weather |
| --- | --- |
| 1-4 | Fair |
| 5 | Fog |
| 6 | Storm |
"""

ERRATA = """Errata, May 2021

1.1: Change "four hexes" to "five hexes".

1.2: Change "two dice" to "one die".

1.3: The drift given here is wrong.

2.2: Delete "on a rol of six".
"""

# The points just inside the first and last letters of some words of the book.
ENDS = """((id, words) => {
    const block = document.getElementById(id);
    block.scrollIntoView({block: "center"});
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(words));
    const at = walker.currentNode.data.indexOf(words);
    return [at, at + words.length - 1].map((letter, last) => {
        const range = new Range();
        range.setStart(walker.currentNode, letter);
        range.setEnd(walker.currentNode, letter + 1);
        const box = range.getBoundingClientRect();
        return {x: last ? box.right - 1 : box.left + 1, y: box.top + box.height / 2};
    });
})"""


class Person:
    """Works `self.browser`, which saves into `self.downloads`."""

    def wait(self, selector):
        self.browser.until(f"$({json.dumps(selector)})?.checkVisibility() && {AT_REST}")

    def click(self, selector):
        self.wait(selector)
        self.browser.click(selector)

    def text(self, selector):
        self.wait(selector)
        return " ".join(self.browser.js(f"$({json.dumps(selector)}).innerText").split())

    def says(self, selector, words):
        self.browser.until(f"""{AT_REST} &&
            $({json.dumps(selector)})?.innerText.replace(/\\s+/g, ' ').includes({json.dumps(words)})""")

    def tab(self, name):
        self.click(f"#page_tabs [name={name}]")
        self.wait(f"#page_screen_{name}")

    def select(self, selector, value):
        self.wait(selector)
        self.browser.js(f"""((e) => {{ e.value = {json.dumps(value)}; e.dispatchEvent(new Event('change')); }})
            ($({json.dumps(selector)}))""")

    def pick(self, *paths, button="#page_pick"):
        self.click(button)
        self.browser.choose("#page_picker", *paths)

    def ends(self, block, words):
        return self.browser.js(f"{ENDS}({json.dumps(block)}, {json.dumps(words)})")

    def counts(self, open_, applied, answered, notes=0):
        self.browser.until(f"""{AT_REST} &&
            $$('#page_lists b').map((b) => b.textContent).join() === '{open_},{applied},{notes},{answered}'""")

    def rule(self, block):
        """As it now reads."""
        return self.browser.js(f"""((copy) => {{
            for (const struck of copy.querySelectorAll('del')) struck.remove();
            return copy.textContent.replace(/\\s+/g, ' ').trim();
        }})(document.getElementById({json.dumps(block)}).cloneNode(true))""")

    def download(self, selector):
        for old in self.downloads.iterdir():
            old.unlink()
        self.click(selector)
        deadline = time.monotonic() + PATIENCE
        while True:
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix not in (".crdownload", ".part") and files[0].name[0] != "." and files[0].stat().st_size:
                return Path(shutil.copy(files[0], "."))
            assert time.monotonic() < deadline, f"nothing came of {selector}: {self.browser.js('''$('#page_notice').innerText''')}"
            time.sleep(0.05)


class InChromium(InFolder, Person):
    """Each test has a browser that has kept nothing, and fails if the page throws an error or asks for anything."""

    screen = {}

    def setUp(self):
        super().setUp()
        self.downloads = Path(tempfile.mkdtemp(dir=self.folder))
        self.browser = Browser()
        self.addCleanup(self.browser.close)
        self.browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.browser.open(PAGE, **self.screen)

    def tearDown(self):
        self.assertEqual(self.browser.faults(), [])

    def come_back(self):
        self.assertEqual(self.browser.faults(), [])
        self.browser.until(f"{AT_REST} && !$('[data-saving]')")
        self.browser.open(PAGE, **self.screen)

    def start(self):
        self.pick(write("errata.txt", ERRATA), write("rules.md", RULES))
        self.counts(3, 1, 0)
