"""End-to-end cases kept as data in tests/cases. docs/testing.md gives the format."""

import re
import shlex
import tempfile
from functools import partial
from pathlib import Path

from support import ROOT, link_samples, shell, statuses, write

DIRECTIVE = re.compile(r"^--- (file|run|exit|status|out has|out lacks|err has|err lacks|out|err)(?: (.*))?\n", re.M)


def sections(text):
    parts = DIRECTIVE.split(text)[1:]
    return [(kind, (word or "").strip(), body.rstrip("\n") + "\n" if body.strip() else "")
            for kind, word, body in zip(parts[::3], parts[1::3], parts[2::3])]


def squeeze(text):
    return " ".join(text.split())


def check_run(command, checks, folder):
    done = shell(command, folder)
    seen = f"$ {command}\n--- out\n{done.stdout[:3000]}--- err\n{done.stderr[-3000:]}"
    expected_exit = 0
    for kind, word, body in checks:
        stream = done.stderr if kind.startswith("err") else done.stdout
        passages = [squeeze(line) for line in [word, *body.splitlines()] if line.strip()]
        if kind == "exit":
            continue
        if kind == "status":
            wanted = " ".join(passages).split()
            assert (folder / "report.json").exists(), f"no report\n{seen}"
            got = statuses(folder / "report.json")
            assert got == wanted, f"statuses {got}, wanted {wanted}\n{seen}"
            expected_exit = int("manual" in got or "failed" in got)
        elif kind in ("out", "err"):
            assert stream.strip("\n") == body.strip("\n"), f"wanted\n{body}{seen}"
        else:
            assert passages, f"'{kind}' names no passage"
            for passage in passages:
                assert (passage in squeeze(stream)) == kind.endswith("has"), f"wanted: {kind} «{passage}»\n{seen}"
    expected_exit = next((int(word) for kind, word, _ in checks if kind == "exit"), expected_exit)
    assert done.returncode == expected_exit, f"exited {done.returncode}, wanted {expected_exit}\n{seen}"


def run_case(shared, own):
    assert any(kind != "file" for kind, _, _ in own), "the case checks nothing"
    if not any(kind == "run" for kind, _, _ in own):
        names = dict.fromkeys(word for kind, word, _ in shared + own if kind == "file")
        arguments = [f"--fixes {name}" if name.endswith(".fixes") else shlex.quote(name) for name in names]
        files = [section for section in own if section[0] == "file"]
        own = files + [("run", f"emend apply {' '.join(arguments)} --report report.json", "")] + [
            section for section in own if section[0] != "file"]
    with tempfile.TemporaryDirectory(prefix="emend-case-") as name:
        folder = Path(name)
        link_samples(folder)
        steps = shared + own
        for at, (kind, word, body) in enumerate(steps):
            if kind == "file":
                write(folder / word, body.replace("<FF>\n", "\f"))
            elif kind == "run":
                end = next((i for i in range(at + 1, len(steps)) if steps[i][0] == "run"), len(steps))
                check_run(f"{word}\n{body}".strip(), [s for s in steps[at + 1:end] if s[0] != "file"], folder)


def collect(topics):
    paths = [ROOT / f"tests/cases/{topic}.cases" for topic in topics] or sorted(ROOT.glob("tests/cases/*.cases"))
    for path in paths:
        head, *cases = re.split(r"^=== (.+)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for name, body in zip(cases[::2], cases[1::2]):
            yield f"{path.stem}: {name}", partial(run_case, sections(head), sections(body))
