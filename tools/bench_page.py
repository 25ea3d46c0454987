"""Time the browser version in Chromium beside the command: bench_page.py EMEND RULEBOOK SHEET. bench.py calls it too."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests/py"))
from browser import Browser

RUNS = 5

# Promises the milliseconds from the next such event until the page has painted other counts of edits.
STOPWATCH = """((event) => {
    const counts = () => document.querySelector("#page_lists").textContent;
    const before = counts();
    window.elapsed = new Promise((resolve) => addEventListener(event, ({timeStamp}) => {
        const look = () => {
            if (counts() === before) requestAnimationFrame(look);
            else setTimeout(() => resolve(performance.now() - timeStamp));
        };
        look();
    }, {capture: true, once: true}));
})"""


def timed_key(browser: Browser, key: str) -> float:
    browser.js(f"{STOPWATCH}('keydown')")
    browser.press(key)
    elapsed = float(browser.js("elapsed"))
    browser.until("!$('.fresh')")
    return elapsed


def session(page: Path, files: list[Path]) -> dict[str, list[float]]:
    """In a browser that has never seen the page. The files come two seconds after it, as from a quick person."""
    browser = Browser()
    try:
        browser.open(page)
        time.sleep(2)
        browser.js(f"{STOPWATCH}('drop')")
        browser.drop(*files)
        times = {"book": [float(browser.js("elapsed"))], "proposal": [], "typed": []}
        while len(times["typed"]) < 4 and browser.js("$('.card .is-open') !== null"):
            if len(times["proposal"]) <= len(times["typed"]) and browser.js("$('.proposal') !== null"):
                times["proposal"].append(timed_key(browser, "1"))
                continue
            word = browser.js("$('.in-hand[id]')?.textContent.match(/[a-z]{3,}/)?.[0] ?? 'the'")
            browser.press("t", *word, "Enter", *"okapi")
            times["typed"].append(timed_key(browser, "Enter"))
        return times
    finally:
        browser.close()


def measure(emend: Path, *files: Path) -> None:
    page = emend.parent.parent / "web/emend.html"
    commands, sessions = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([emend, "apply", *files, "--to", "html"], capture_output=True)
        commands.append((time.perf_counter() - start) * 1000)
        sessions.append(session(page, list(files)))
    books = [times["book"][0] for times in sessions]
    ratio = statistics.median(ours / theirs for ours, theirs in zip(books, commands))
    print(f"the browser version is {page.stat().st_size / 1e6:.2f} MB")
    print(f"{'that book amended in it, against the command':50} {statistics.median(books):8.1f} ms "
          f"{statistics.median(commands):8.1f} ms {ratio:7.2f} times")
    for kind in ("proposal", "typed"):
        if answers := [one for times in sessions for one in times[kind]]:
            print(f"an answer shown ({kind}): {statistics.median(answers):.0f} ms; the slowest of {len(answers)}, {max(answers):.0f} ms")


if __name__ == "__main__":
    measure(*(Path(argument).resolve() for argument in sys.argv[1:]))
