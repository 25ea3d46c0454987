"""End-to-end cases kept as data in tests/cases. docs/testing.md gives the format."""

import re
import shlex
import tempfile
from functools import partial
from pathlib import Path

from support import EMEND, ROOT, link_samples, shell, statuses, write

DIRECTIVE = re.compile(r"^--- (native|unlike|file|run|exit|status|out has|out lacks|err has|err lacks|out|err)(?: (.*))?\n", re.M)


def sections(text):
    parts = DIRECTIVE.split(text)[1:]
    return [(kind, (word or "").strip(), body.rstrip("\n") + "\n" if body.strip() else "")
            for kind, word, body in zip(parts[::3], parts[1::3], parts[2::3])]


def squeeze(text):
    return " ".join(text.split())


def check_run(command, checks, folder, program):
    done = shell(command, folder, program=program)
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
    return done


def run_case(shared, own, program=EMEND):
    """Checks the case, and returns all that it printed and wrote, by name."""
    own = [section for section in own if section[0] not in ("native", "unlike")]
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
        results = {}
        for at, (kind, word, body) in enumerate(steps):
            if kind == "file":
                write(folder / word, body.replace("<FF>\n", "\f"))
            elif kind == "run":
                end = next((i for i in range(at + 1, len(steps)) if steps[i][0] == "run"), len(steps))
                checks = [step for step in steps[at + 1:end] if step[0] != "file"]
                done = check_run(f"{word}\n{body}".strip(), checks, folder, program)
                results |= {f"step {at}: out": done.stdout.encode(), f"step {at}: err": done.stderr.encode()}
        results |= {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        return {key: value.replace(bytes(folder), b".") for key, value in results.items()}


def read_cases(topics):
    paths = [ROOT / f"tests/cases/{topic}.cases" for topic in topics] or sorted(ROOT.glob("tests/cases/*.cases"))
    for path in paths:
        head, *cases = re.split(r"^=== (.+)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for name, body in zip(cases[::2], cases[1::2]):
            yield f"{path.stem}: {name}", sections(head), sections(body)


def collect(topics):
    return [(name, partial(run_case, shared, own)) for name, shared, own in read_cases(topics)]
