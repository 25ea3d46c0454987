"""The cases of tests/cases through the command and the browser's engine. Both must pass, and print and write the same."""

import difflib
import os
import unittest
from functools import partial

from case_runner import read_cases, run_case
from support import ROOT

ENGINE = ROOT / "tests/web/emend"
SHIPPED = b"/share/emend"


def difference(name, native, wasm):
    lines = [text.decode(errors="replace").splitlines() for text in (native, wasm)]
    return "\n".join(line[:300] for line in list(difflib.unified_diff(*lines, name, "wasm", n=0, lineterm=""))[:20])


def compare(shared, own):
    causes = {kind: word for kind, word, _ in own}
    native = run_case(shared, own)
    if "native" in causes:
        raise unittest.SkipTest(f"passed with the command alone: {causes['native']}")
    os.environ["EMEND_WITHOUT_PDF"] = "" if "pdf" in repr(shared + own).lower() else "1"
    try:
        wasm = run_case(shared, own, ENGINE)
    except AssertionError as error:
        raise AssertionError(f"only in the engine: {error}") from None
    if "unlike" in causes:
        return
    assert native.keys() == wasm.keys(), f"only one of the two wrote {sorted(native.keys() ^ wasm.keys())}"
    for name, text in native.items():
        if text.startswith(b"%PDF-"):  # no two of WeasyPrint's are alike
            continue
        texts = text.replace(bytes(ROOT), SHIPPED), wasm[name].replace(bytes(ROOT), SHIPPED)
        assert texts[0] == texts[1], f"it differs from the command\n{difference(name, *texts)}"


def collect(topics):
    return [(name, partial(compare, shared, own)) for name, shared, own in read_cases(topics)]
