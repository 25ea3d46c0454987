#!/usr/bin/env python3
"""Run the end-to-end tests against the built program.

    tests/run.py                      all of them
    tests/run.py cases [TOPIC...]     tests/cases/TOPIC.cases
    tests/run.py wasm [TOPIC...]      the same, and again through the browser's engine, which must give the same bytes
    tests/run.py docs [PAGE...]       the examples in docs/PAGE.md
    tests/run.py py [NAME...]         tests/py/test_NAME.py

EMEND names the program, ONLY=text picks tests by name, and JOBS sets how many run at once.
"""

import io
import multiprocessing
import os
import sys
import traceback
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

import case_runner
import doc_runner
import wasm_runner
from support import ROOT, SANITIZED

ONLY = os.environ.get("ONLY", "")


def run_module(name):
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{ONLY}*"]
    log = io.StringIO()
    result = unittest.TextTestRunner(log).run(loader.loadTestsFromName(name))
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    skipped = "".join(f"skipped {test.id()}: {why}\n" for test, why in result.skipped)
    return max(result.testsRun - failed - len(result.skipped), 0), failed, (log.getvalue() if failed else "") + skipped


def run_job(job):
    """How many tests passed and failed, and what to print."""
    name, check = job
    if check is None:
        return run_module(name)
    try:
        check()
    except unittest.SkipTest as why:
        return 0, 0, f"skipped {name}: {why}\n"
    except AssertionError as error:
        return 0, 1, f"FAILED {name}: {error}\n"
    except Exception:
        return 0, 1, f"FAILED {name}: {traceback.format_exc()}\n"
    return 1, 0, ""


def python_modules(names):
    modules = [f"test_{name}" for name in names] or sorted(path.stem for path in ROOT.glob("tests/py/test_*.py"))
    # The sanitizers see nothing of what runs as WebAssembly.
    return [(module, None) for module in modules if not (SANITIZED and module.startswith("test_web_"))]


def main(arguments):
    kinds = {"py": python_modules, "docs": doc_runner.collect, "cases": case_runner.collect, "wasm": wasm_runner.collect}
    usual = ["py", "docs", "cases" if SANITIZED else "wasm"]
    if arguments and arguments[0] not in kinds:
        sys.exit(__doc__)
    jobs = [job for kind in arguments[:1] or usual for job in kinds[kind](arguments[1:])
            if job[1] is None or ONLY in job[0]]
    passed = failed = skipped = 0
    with multiprocessing.get_context("fork").Pool(int(os.environ.get("JOBS", os.cpu_count()))) as pool:
        for good, bad, text in pool.imap_unordered(run_job, jobs):
            passed, failed = passed + good, failed + bad
            skipped += sum(line.startswith("skipped ") for line in text.splitlines())
            print(text, end="", flush=True)
    print(f"{passed} passed, {failed} failed" + f", {skipped} skipped" * bool(skipped))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
