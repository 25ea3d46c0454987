"""Time emend beside its peers, in turn, in one run: bench.py EMEND [BOOK [NEWER]]. docs/speed.md has the method."""

import base64
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import bench_page

EMEND = str(Path(sys.argv[1]).resolve())
NUMBER = r"\d+\.\d+[a-z]?"
RULE = re.compile(rf"^\[?({NUMBER})[\].]? (.+)$", re.M)
Command = list[str | Path]


def generated_rules(rng: random.Random, size: int) -> list[list[str]]:
    """Sections of rules in made-up words, as unevenly frequent as real ones."""
    syllables = [c + v for c in "bdfghklmnprstvw" for v in "aeiou"]
    words = ["".join(rng.choices(syllables, k=min(1 + rank // 40, rng.randint(2, 4)))) for rank in range(4000)]
    weights = [1 / (rank + 1) for rank in range(len(words))]
    stock = iter(rng.choices(words, weights, k=size // 3))
    sections: list[list[str]] = []
    while size > 0:
        if not sections or len(sections[-1]) == 25:
            sections.append([])
        text = " ".join(" ".join(next(stock) for _ in range(rng.randint(8, 24))).capitalize() + "."
                        for _ in range(rng.randint(1, 5)))
        if len(sections) > 1 and rng.random() < 0.4:
            text += f" See rule {100 + rng.randrange(len(sections) - 1)}.{rng.randint(1, 25)}."
        sections[-1].append(text)
        size -= len(text) + 9
    return sections


def as_book(sections: list[list[str]]) -> str:
    return "".join(f"{100 + s}.{r} {text}\n\n" for s, rules in enumerate(sections) for r, text in enumerate(rules, 1))


def generated_pair() -> tuple[str, str]:
    """A book of 790 KB, and a version with 60 rules reworded and 20 new ones that renumber their neighbours."""
    rng = random.Random(1)
    sections = generated_rules(rng, 790_000)
    old = as_book(sections)
    for rules in rng.sample(sections, 60):
        rules[0] = rules[0].replace(" ", " never ", 1)
    for rules, new in zip(rng.sample(sections, 20), generated_rules(random.Random(2), 20_000)[0]):
        rules.insert(rng.randrange(len(rules)), new)
    return old, as_book(sections)


def sheet_for(book: str) -> str:
    entries = []
    for number, text in dict(RULE.findall(book)).items():
        phrases = [p for p in re.findall(r"(?<= )[a-z]+ [a-z]+ [a-z]+(?= )", text) if text.count(p) == 1]
        if phrases:
            entries.append(f'{number}: Change "{phrases[0]}" to "{phrases[0]} quagga".\n')
    if not entries:
        sys.exit("the book needs numbered rules, each on a line of its own")
    return "".join(entries[i] for i in sorted(random.Random(3).sample(range(len(entries)), min(1000, len(entries)))))


def fifty_edits(book: str) -> str:
    """Every fourth misquotes a letter, and so needs an answer."""
    entries = random.Random(6).sample(sheet_for(book).splitlines(keepends=True), 50)
    return "".join(entry if i % 4 else entry.replace('" to', 'x" to') for i, entry in enumerate(entries))


def tenfold(text: str) -> str:
    return "".join(re.sub(rf"\b(?={NUMBER})", str(prefix), text) for prefix in range(10, 20))


def illustrated(rules: list[str]) -> str:
    """The rules as Markdown, with a photograph or a labelled drawing after every eighth, and a counter after each between."""
    rng = random.Random(4)

    def chunk(kind: bytes, data: bytes) -> bytes:
        return len(data).to_bytes(4, "big") + kind + data + zlib.crc32(kind + data).to_bytes(4, "big")

    def photograph() -> tuple[str, bytes]:
        rows = (b"\0" + bytes(value for _ in range(60) for value in list(rng.randbytes(3)) * 10) for _ in range(36))
        pixels = zlib.compress(b"".join(row * 10 for row in rows))
        header = (600).to_bytes(4, "big") + (360).to_bytes(4, "big") + bytes([8, 2, 0, 0, 0])
        return "png", b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")

    def drawing(wide: int, high: int, count: int) -> tuple[str, bytes]:
        discs = "".join(f'<circle cx="{rng.randint(14, wide - 14)}" cy="{rng.randint(14, high - 14)}" r="13" stroke="black" '
                        f'fill="#{rng.randrange(4096):03x}"/>' for _ in range(count))
        return "svg+xml", (f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}"><rect width="{wide}" '
                           f'height="{high}" fill="#cdb"/>{discs}<text x="3" y="9" font-size="8">Ford</text></svg>').encode()

    def picture(number: int) -> str:
        kind, data = photograph() if number % 16 == 0 else drawing(300, 160, 40) if number % 8 == 0 else drawing(48, 48, 2)
        return f"![](data:image/{kind};base64,{base64.b64encode(data).decode()})\n\n"

    return "".join(f"{rule}\n\n{'' if number % 4 else picture(number)}" for number, rule in enumerate(rules, 1))


def editions(rules: list[str]) -> tuple[list[str], list[str]]:
    """The rules, and a second edition with every tenth reworded and a stretch of a tenth written anew."""
    fresh = iter(text for section in generated_rules(random.Random(5), 30_000) for text in section)
    anew = range(len(rules) // 2, len(rules) * 6 // 10)
    return rules, [f"{rule.split()[0]} {next(fresh)}" if i in anew else rule + " Never twice." * (i % 10 == 0)
                   for i, rule in enumerate(rules)]


def run(command: Command) -> float:
    start = time.perf_counter()
    status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
    if status not in (0, 1):
        sys.exit(f"{command} exited {status}")
    return time.perf_counter() - start


def compare(name: str, ours: Command, theirs: Command, runs: int = 15) -> None:
    pairs = [(run(ours), run(theirs)) for _ in range(runs)]
    mine, other = (statistics.median(times) * 1000 for times in zip(*pairs))
    print(f"{name:50} {mine:8.1f} ms {other:8.1f} ms {statistics.median(a / b for a, b in pairs):7.2f} times")


def peak_bytes(command: Command) -> int:
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) * 1024


def measure(folder: Path) -> None:
    def save(name: str, text: str) -> Path:
        (folder / name).write_text(text)
        return folder / name

    named = [subprocess.run([EMEND, "apply", path], capture_output=True, check=True).stdout.decode()
             for path in sys.argv[2:4]]
    old_text, new_text = (named[0], named[-1]) if named else generated_pair()
    sheet = sheet_for(old_text)
    old, new, edits = save("old.txt", old_text), save("new.txt", new_text), save("edits.txt", sheet)
    old10, new10 = save("old10.txt", tenfold(old_text)), save("new10.txt", tenfold(new_text))
    apply, apply10 = [EMEND, "apply", old, edits], [EMEND, "apply", old10, save("edits10.txt", tenfold(sheet))]
    applied = subprocess.run(apply, capture_output=True).stdout.count(b"quagga")
    print(f"{old.stat().st_size:,} bytes; {applied} of {len(sheet.splitlines())} edits apply")

    compare("edits to text, against cmark", apply, ["cmark", old])
    compare("HTML, against pandoc -s", [EMEND, "apply", new, "--to", "html"],
            ["pandoc", "-s", "-f", "commonmark", "--quiet", new], runs=3)
    diff = [EMEND, "diff", old, new]
    compare("diff, against git diff --word-diff", diff, ["git", "diff", "--no-index", "--word-diff", old, new])
    compare("ten times the book and the edits, against once", apply10, apply, runs=7)
    compare("ten times the diff, against once", [EMEND, "diff", old10, new10], diff, runs=7)
    peak, peak10 = peak_bytes(apply), peak_bytes(apply10)
    print(f"peak memory for text: {peak / old.stat().st_size:.1f} times the input; "
          f"ten times the input takes {peak10 / peak:.1f} times as much")

    pdf, part = folder / "book.pdf", old_text[:old_text.find("\n", 100_000)]
    run([EMEND, "apply", save("part.md", illustrated(part.split("\n\n"))), "--view", "clean", "-o", pdf])
    pages = subprocess.run(["qpdf", "--show-npages", pdf], capture_output=True, text=True).stdout.strip()
    figures = subprocess.run([EMEND, "apply", pdf, "--to", "html"], capture_output=True).stdout.count(b"<img ")
    print(f"an illustrated PDF of {pages} pages gives {figures} figures")
    for to in ("text", "html"):
        compare(f"that PDF to {to}, against pdftoppm -r 100", [EMEND, "apply", pdf, "--to", to],
                ["pdftoppm", "-r", "100", pdf], runs=7)

    first, second = folder / "first.pdf", folder / "second.pdf"
    for edition, text in zip((first, second), editions(old_text[:old_text.find("\n", 60_000)].split("\n\n"))):
        run([EMEND, "apply", save("edition.md", illustrated(text)), "--view", "clean", "-o", edition])
    pages = subprocess.run(["qpdf", "--show-npages", first], capture_output=True, text=True).stdout.strip()
    both: Command = ["sh", "-c", '"$0" apply "$1" && "$0" apply "$2"', EMEND, first, second]
    for to in ("text", "html", "errata"):
        compare(f"editions of {pages} pages to {to}, against reading both", [EMEND, "diff", first, second, "--to", to], both, runs=7)

    ruled = subprocess.run([EMEND, "apply", first], capture_output=True, check=True).stdout.decode()
    bench_page.measure(Path(EMEND), first, save("fifty.txt", fifty_edits(ruled)))

    save("dice.lua", (Path(__file__).parent / "bench-dice.lua").read_text())
    save("dice.md", "1.1 Roll five dice and add them.\n")
    odds = [EMEND, "run", save("book.yaml", "format: 1\nbase: dice.md\nprocedures: [dice.lua]\n"), "total", "--odds"]
    print(f"exact odds of 7,776 outcomes: {statistics.median(run(odds) for _ in range(9)) * 1000:.1f} ms")


with tempfile.TemporaryDirectory(prefix="emend-bench-") as name:
    measure(Path(name))
