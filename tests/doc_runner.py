"""The manual's examples as tests: each page's `console` blocks run in order, in one folder."""

import re
import tempfile
from functools import partial
from pathlib import Path

from support import ROOT, link_samples, shell, write

FENCE = re.compile(r"^(`{3,})(\w*)(?: +file=(\S+))?\n(.*?)^\1$", re.M | re.S)


def pattern(expected):
    lines = [r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + "\n" for line in expected]
    return re.compile("".join(lines))


def run_console(block, folder):
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, expected = re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", example).groups()
        done = shell(command, folder, merge=True)
        got = "".join(line.rstrip() + "\n" for line in done.stdout.strip("\n").splitlines())
        assert done.returncode in (0, 1, 2) and pattern(expected.strip("\n").splitlines()).fullmatch(got), (
            f"$ {command}\n--- the page says\n{expected}--- exit {done.returncode}, with\n{got[:4000]}")


def run_page(blocks):
    with tempfile.TemporaryDirectory(prefix="emend-doc-") as folder:
        link_samples(folder)
        for _, language, name, body in blocks:
            if name:
                write(Path(folder) / name, body.replace("<FF>\n", "\f"))
            elif language == "console":
                run_console(body, folder)


def collect(pages):
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        blocks = FENCE.findall(path.read_text(encoding="utf-8")) if path.exists() else []
        if (not pages or {path.stem, path.name, f"docs/{path.name}"} & set(pages)) and any(
                block[1] == "console" for block in blocks):
            yield f"docs: {path.name}", partial(run_page, blocks)
