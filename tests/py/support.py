"""What the Python tests and the runner share. EMEND names the program (default out/bin/emend)."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EMEND = str(Path(os.environ.get("EMEND", ROOT / "out/bin/emend")).resolve())
SANITIZED = bool(os.environ.get("EMEND_SANITIZED"))  # so that tests of time and memory can allow for it

# A sanitizer's report must not pass for emend's own status 1.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1:exitcode=99")
os.environ.pop("NO_COLOR", None)


def shell(command, folder, merge=False, program=EMEND):
    """Run a bash command in which `emend` is the program under test."""
    env = dict(os.environ, PATH=f"{Path(program).parent}:{os.environ['PATH']}")
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, env=env, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT if merge else subprocess.PIPE,
                          encoding="utf-8", errors="replace", timeout=600)


def link_samples(folder):
    for name in ("sources", "amendments"):
        (Path(folder) / name).symlink_to(ROOT / name)


def emend(*args, exits=(0,), cwd=None, env=None, stdin=b"", timeout=300):
    """Run the program and check its status. The result has .out and .err as text, and .stdout as bytes."""
    done = subprocess.run([EMEND, *map(str, args)], cwd=cwd, env=env, input=stdin, capture_output=True, timeout=timeout)
    done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    if done.returncode not in exits:
        raise AssertionError(f"emend {' '.join(map(str, args))} exited {done.returncode}:\n{done.err[-3000:]}")
    return done


def emend_json(*args, **options):
    return json.loads(emend(*args, "--to", "json", **options).out)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(name)


def statuses(report):
    """The outcomes in a report's file, in order."""
    return [edit["status"] for sheet in json.loads(Path(report).read_text())["sheets"] for edit in sheet["edits"]]


class InFolder(unittest.TestCase):
    """Each test runs in an empty folder of its own, `self.folder`."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="emend-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(self.folder)
