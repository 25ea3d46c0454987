"""Lay out the HTML on standard input with WeasyPrint, which is let fetch nothing.

    typeset.py MOST_PAGES LEAST_SIZE MOST_SIZE

Sizes are in hundredths of a point. If MOST_PAGES is not 0, the root's font size is the largest at which the
document fits. The reply is a line with the page count, a line with the ids of what does not fit, and the PDF.
"""

from __future__ import annotations

import gc
import math
import os
import sys

NO_WEASYPRINT = 3
SIZE_STEP = 40


def refuse_fetching(event: str, args: tuple) -> None:
    """WeasyPrint opens every URL through urllib, those of files and those inside pictures too."""
    if event == "urllib.Request" and not args[0].lower().startswith("data:"):
        print("refused", ascii(args[0][:200]), file=sys.stderr)
        raise PermissionError(args[0])
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise PermissionError(event)


sys.addaudithook(refuse_fetching)
# Layout makes millions of objects and frees few, so at the usual threshold the collector searches them in vain.
gc.set_threshold(500_000)

try:
    import weasyprint
except ImportError:
    sys.exit(NO_WEASYPRINT)


def ids_on(pages: list[weasyprint.Page]) -> list[str]:
    return list(dict.fromkeys(name for page in pages for name in page.anchors))


def fit(html: weasyprint.HTML, most_pages: int, least: int, most: int) -> weasyprint.Document:
    """The layout within SIZE_STEP of the largest size that fits, or else at the least."""

    def at(size: int) -> weasyprint.Document:
        return html.render(stylesheets=[weasyprint.CSS(string=f"html {{ font-size: {size / 100}pt !important }}")])

    size, best = most, at(most)
    # Each layout is slow, so aim: the room that text takes goes with the square of its size.
    while len(best.pages) > most_pages and size > least:
        share = len(ids_on(best.pages[:most_pages])) / max(len(ids_on(best.pages)), 1)
        most, size = size, max(least, min(size - SIZE_STEP, int(size * math.sqrt(share))))
        best = at(size)
    while len(best.pages) <= most_pages and most - size > SIZE_STEP:
        middle = (size + most) // 2
        trial = at(middle)
        if len(trial.pages) <= most_pages:
            best, size = trial, middle
        else:
            most = middle
    return best


def main() -> None:
    most_pages, least, most = map(int, sys.argv[1:])
    html = weasyprint.HTML(string=sys.stdin.buffer.read().decode(errors="replace"))
    document = fit(html, most_pages, least, most) if most_pages else html.render()
    overflow = ids_on(document.pages[most_pages:]) if most_pages else []
    ids = " ".join(word for name in overflow for word in name.split())
    sys.stdout.buffer.write(f"{len(document.pages)}\n{ids}\n".encode() + document.write_pdf())
    sys.stdout.buffer.flush()
    os._exit(0)  # without taking the layout apart


if __name__ == "__main__":
    main()
