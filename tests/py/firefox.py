"""Headless Firefox, driven through Marionette on a port of its own choosing."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from browser import PATIENCE, Waiting

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Tab": "\ue004"}


class Firefox(Waiting):
    def __init__(self, downloads):
        self.profile = Path(tempfile.mkdtemp(prefix="emend-firefox-"))
        settings = {"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": str(downloads),
                    "browser.download.alwaysOpenPanel": False}
        (self.profile / "user.js").write_text("".join(f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
                                                      for key, value in settings.items()))
        self.process = subprocess.Popen([FIREFOX, "--headless", "--marionette", "--offline", "--no-remote", "--profile", self.profile],
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = self.profile / "MarionetteActivePort"
        deadline = time.monotonic() + PATIENCE
        while not (port.exists() and port.read_text()):
            assert time.monotonic() < deadline and self.process.poll() is None, "Firefox does not start"
            time.sleep(0.1)
        self.socket = socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=PATIENCE)
        self.stream, self.serial = self.socket.makefile("rb"), 0
        self.receive()
        self.call("WebDriver:NewSession")

    def close(self):
        self.stream.close()
        self.socket.close()
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def call(self, command, **parameters):
        self.serial += 1
        message = json.dumps([0, self.serial, command, parameters]).encode()
        self.socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self.receive()
        assert not error, f"{command}: {error['message']}"
        return result.get("value") if isinstance(result, dict) else result

    def open(self, path):
        self.call("WebDriver:SetWindowRect", width=1300, height=900)
        self.call("WebDriver:Navigate", url=Path(path).resolve().as_uri())

    def js(self, expression):
        return self.call("WebDriver:ExecuteScript", args=[], script=f"""
            const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
            return {expression};""")

    def element(self, selector):
        return next(iter(self.call("WebDriver:FindElement", using="css selector", value=selector).values()))

    def click(self, selector):
        self.call("WebDriver:ElementClick", id=self.element(selector))

    def choose(self, selector, *paths):
        self.call("WebDriver:ElementSendKeys", id=self.element(selector), text="\n".join(str(Path(p).resolve()) for p in paths))

    def press(self, *keys):
        actions = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, start, end):
        moves = [{"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"])} for point in (start, end)]
        actions = [moves[0], {"type": "pointerDown", "button": 0}, moves[1], {"type": "pointerUp", "button": 0}]
        self.call("WebDriver:PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])
