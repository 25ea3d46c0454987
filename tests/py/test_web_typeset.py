"""The pages that the browser sets for a stamp, judged by what poppler finds on them."""

import base64
import json
import re

from browser import Browser
from firefox import Firefox
from printer import boxes, pixels, run
from support import ROOT, InFolder, write

STYLES = "".join((ROOT / "templates" / name).read_text() for name in ("base.css", "stamp.css"))
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
SQUARE = base64.b64encode(b'<svg xmlns="http://www.w3.org/2000/svg" width="80" height="4000"><rect width="80" height="4000" fill="#00f"/></svg>').decode()


def words(stem, count):
    return " ".join(f"{stem}w{n}" for n in range(count))


class Typesetting:
    def set(self, body, paper="A5", css=""):
        """Each page's words, in the order of drawing."""
        script = run(ROOT / "web/node_modules/.bin/esbuild", ROOT / "web/pdf/typeset.js", "--bundle", "--minify", "--global-name=setter")
        self.open(write("setter.html", f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
                                       f'content="{POLICY}"><body><script>{script.decode()}</script>'))
        html = f'<!doctype html><meta charset="utf-8"><style>@page {{ size: {paper} }}{STYLES}{css}</style><body>{body}'
        made = self.browser.js(f"window.setter.typeset({json.dumps(html)}).then((made) => [made.pages, made.pdf.join()])")
        run("qpdf", "--check", write("out.pdf", bytes(map(int, made[1].split(",")))))
        self.assertEqual(self.browser.js("document.querySelectorAll('iframe').length"), 0)
        pages = [page.split() for page in run("pdftotext", "-raw", "out.pdf", "-").decode().split("\f")[:-1]]
        self.assertEqual(made[0], len(pages))
        return pages

    def assert_on_paper(self, width, height):
        for page in boxes("out.pdf"):
            for text, left, top, right, bottom in page:
                self.assertTrue(left > 30 and right < width - 30 and top > 30 and bottom < height - 10, (text, left, top, right, bottom))

    def test_a_long_list_loses_no_word_and_has_its_head_and_foot_on_every_page(self):
        sizes = [900 if n == 20 else 3 + n % 5 * 9 for n in range(40)]
        rows = "".join(f'<tr class="{"long" * (size > 99)}"><td>r{n}<td>{words(f"old{n}", size)}<td><small>{words(f"new{n}", 6)}</small>'
                       for n, size in enumerate(sizes))
        pages = self.set(f'<table class="changes"><thead><tr><th class="page">Page<th>Old<th>New</thead><tbody>{rows}</table>')
        self.assertGreater(len(pages), 4)
        for number, page in enumerate(pages, 1):
            self.assertEqual(page[:3] + page[-3:], ["Page", "Old", "New", "Amendments,", "page", str(number)])
        want = [word for n, size in enumerate(sizes) for word in f"r{n} {words(f'old{n}', size)} {words(f'new{n}', 6)}".split()]
        self.assertEqual(sorted(word for page in pages for word in page[3:-3]), sorted(want))
        for n, size in enumerate(sizes):
            self.assertEqual(sum(any(word.startswith(f"old{n}w") for word in page) for page in pages) > 1, size > 99, n)
        self.assertIn("419.5", run("pdfinfo", "out.pdf").decode())
        self.assert_on_paper(420, 595)

    def test_letters_that_the_standard_fonts_lack_show_and_can_be_found(self):
        self.assertEqual(self.set("<p>Łódź ≥ <b>Москва</b> café</p>")[0][:4], ["Łódź", "≥", "Москва", "café"])
        ink = pixels("out.pdf")
        for text, left, top, right, bottom in boxes("out.pdf")[0][:3]:
            inked = {x for x, y in ink if left <= x <= right and top <= y <= bottom}
            self.assertGreater(len(inked), (right - left) * 0.4, text)


class InChromium(Typesetting, InFolder):
    def open(self, path):
        self.browser = Browser()
        self.addCleanup(self.browser.close)
        self.browser.open(path, phone=True, dark=True)

    def test_strikes_grounds_and_bullets_are_as_on_paper_whatever_the_screen(self):
        page = self.set('<p>plain <del>two &#160; words</del></p><p><b class="key">A</b></p><ul class="list"><li class="item bullet">item</ul>')[0]
        self.assertEqual(page[:6], ["plain", "two", "words", "A", "•", "item"])
        ink, places = pixels("out.pdf"), {word[0]: word[1:] for word in boxes("out.pdf")[0]}

        def has_ink_between(first, second):
            x, (_, top, _, bottom) = int((places[first][2] + places[second][0]) / 2), places[first]
            return any(ink.get((x, y), (255,))[0] < 160 for y in range(int(top), int(bottom)))

        self.assertTrue(has_ink_between("two", "words"))
        self.assertFalse(has_ink_between("plain", "two"))
        self.assertEqual(ink[int(places["A"][0]) - 1, int(places["A"][1]) + 3], (0xB8, 0x12, 0x1A))
        self.assertLess(len(ink), 3000, "the paper is not white")

    def test_what_is_too_wide_or_too_high_is_made_to_fit(self):
        cells = "".join(f"<td>{words(f'cell{n}', 1)}" for n in range(14))
        pages = self.set(f'<div class="table"><table><tr>{cells}</table></div><p>{"x" * 300}</p><pre>{words("code", 40)}</pre>'
                         f'<figure><img src="data:image/svg+xml;base64,{SQUARE}"></figure><p>after</p>', paper="400pt 500pt")
        text = "".join(word for page in pages for word in page[:-3])
        self.assertEqual(text, "".join(f"cell{n}w0" for n in range(14)) + "x" * 300 + words("code", 40).replace(" ", "") + "after")
        self.assert_on_paper(400, 500)
        blue = [y for (_, y), colour in pixels("out.pdf", 2).items() if colour[2] > 200 and colour[0] < 60]
        self.assertTrue(300 < max(blue) - min(blue) < 420)

    def test_a_heading_stays_with_its_text(self):
        pages = self.set("".join(f"<h2>Head{n}</h2><p>{words(f'text{n}', 5 + 7 * n % 30)}</p>" for n in range(40)))
        self.assertGreater(len(pages), 3)
        self.assertEqual([page[-4] for page in pages if page[-4].startswith("Head")], [])

    def test_a_book_s_own_styles_count_but_its_scripts_do_not_run(self):
        css = '@page { margin: 20mm; @top-right { content: "Club; {1}" " " counter(page) "/" counter(pages) } } h2 { break-before: page }'
        script = "parent.document.title = 'ran'"
        pages = self.set(f'<p>one</p><script>{script}</script><img src="data:," onerror="{script}"><h2>two</h2>', "letter landscape", css)
        self.assertEqual([page[0] for page in pages], ["one", "two"])
        self.assertIn("Club; {1} 2/2", " ".join(pages[1]))
        self.assertEqual(re.search(r"size: +(\d+) x (\d+)", run("pdfinfo", "out.pdf").decode()).groups(), ("792", "612"))
        self.assertAlmostEqual(min(word[1] for word in boxes("out.pdf")[0]), 56.7, delta=0.5)
        self.assertEqual(self.browser.js("document.title"), "")


class InFirefox(Typesetting, InFolder):
    def open(self, path):
        self.browser = Firefox(self.folder)
        self.addCleanup(self.browser.close)
        self.browser.open(path)
