"""Make the README's pictures from the sample books: pictures.py EMEND. Needs `make web`, Chromium, WeasyPrint and ImageMagick."""

import re
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests/py"))
from browser import Browser

EMEND = Path(sys.argv[1]).resolve()
ANCIENTS = ROOT / "sources/ancients"
BOOKLET = """<style>
@page { size: 165mm 135mm; margin: 9mm 38mm 14mm 10mm; @bottom-center { content: counter(page); font: 9pt P052, serif } }
body { margin: 0; font: 9.5pt/1.3 P052, serif } section { break-after: page }
h2 { margin: 0 0 0.6em; font-size: 14pt } p { margin: 0 0 0.8em; white-space: pre }
table { border-spacing: 1em 0; font-size: 7pt; line-height: 1 }
</style>"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def keep(picture: Path, name: str, *steps: str, colours: int = 64) -> None:
    run("convert", picture, *steps, "+repage", "+dither", "-colors", str(colours), "-strip", f"PNG8:{ROOT}/docs/pictures/{name}")


def keep_page(pdf: Path, page: int, dpi: int, name: str) -> None:
    run("pdftoppm", "-png", "-singlefile", "-r", str(dpi), "-f", str(page), pdf, pdf.with_suffix(""))
    keep(pdf.with_suffix(".png"), name, "-bordercolor", "#d9d2c4", "-border", "2")


def as_printed(block: str) -> str:
    if block.startswith("#"):
        return f"<h2>{escape(block.lstrip('# '))}</h2>"
    if block.startswith("|"):
        rows = [line.strip("| ").split(" | ") for line in block.splitlines() if "---" not in line]
        return "<table>" + "".join("<tr><td>" + "<td>".join(map(escape, row)) for row in rows) + "</table>"
    return f"<p>{escape(block)}</p>"


def amended(work: Path) -> None:
    run(EMEND, "apply", ANCIENTS / "book.yaml", "-o", work / "amended.html")
    browser = Browser()
    try:
        browser.open(work / "amended.html", width=1300, height=4000)
        browser.js("$('[id=\"3\"] + .block .origin').open = true")
        top = browser.js("$('[id=\"3\"]').getBoundingClientRect().toJSON()")
        clip = {"x": top["x"] - 64, "y": top["y"] - 24, "width": 920, "height": 490, "scale": 1.4}
        browser.picture(work / "amended.png", clip=clip)
    finally:
        browser.close()
    keep(work / "amended.png", "amended.png", "-bordercolor", "#d9d2c4", "-border", "2")


def in_browser(work: Path) -> None:
    """The sample at its second open entry, on a laptop and on a phone."""
    for name, screen in {"wide": {"width": 1120, "height": 720}, "phone": {"width": 360, "height": 720, "phone": True, "dark": True}}.items():
        browser = Browser()
        try:
            browser.open(EMEND.parent.parent / "web/emend.html", **screen)
            browser.call("Emulation.setScrollbarsHidden", hidden=True)
            browser.click("#page_sample")
            browser.until("$('.proposal') !== null")
            browser.press("j")
            browser.picture(work / f"{name}.png")
        finally:
            browser.close()
    run("convert", "(", work / "wide.png", work / "phone.png", "-bordercolor", "#d9d2c4", "-border", "2", ")",
        "-bordercolor", "none", "-border", "8x0", "+append", work / "browser.png")
    keep(work / "browser.png", "browser.png", colours=160)


def sheet(work: Path) -> None:
    run(EMEND, "qrs", ROOT / "sources/gbacw/book.yaml", "--with", "gbacw4", "-o", work / "qrs.pdf")
    keep_page(work / "qrs.pdf", 1, 100, "qrs.png")


def stamp(work: Path) -> None:
    """The sheets count pages and lines, so the book is first printed with those of its source."""
    pages = re.split(r"<!-- page \d+ -->", (ANCIENTS / "rules.md").read_text())[1:]
    sections = ("".join(map(as_printed, page.strip().split("\n\n"))) for page in pages)
    (work / "rules.html").write_text(BOOKLET + "".join(f"<section>{section}</section>" for section in sections))
    run("weasyprint", "-e", "utf-8", work / "rules.html", work / "rules.pdf")
    sheets = sorted((ROOT / "amendments/ancients").glob("*.txt"))
    run(EMEND, "apply", work / "rules.pdf", *sheets, "--view", "stamp", "-o", work / "stamp.pdf")
    keep_page(work / "stamp.pdf", 2, 150, "stamp.png")


with tempfile.TemporaryDirectory() as folder:
    for make in (in_browser, amended, sheet, stamp):
        make(Path(folder))
