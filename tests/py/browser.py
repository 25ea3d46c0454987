"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9, "ArrowDown": 40, "Backspace": 8}
PATIENCE = 120


class Waiting:
    def until(self, expression, seconds=PATIENCE / 4):
        deadline = time.monotonic() + seconds
        while not (value := self.js(expression)):
            if time.monotonic() > deadline:
                raise AssertionError(f"never true: {expression}")
            time.sleep(0.05)
        return value


class Browser(Waiting):
    def __init__(self):
        self.profile = tempfile.mkdtemp(prefix="emend-chromium-")
        its_input, self.output = os.pipe()
        self.input, its_output = os.pipe()

        def as_3_and_4():
            for source, target in zip([fcntl.fcntl(fd, fcntl.F_DUPFD, 10) for fd in (its_input, its_output)], (3, 4)):
                os.dup2(source, target)

        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen([CHROMIUM, *flags, f"--user-data-dir={self.profile}"], close_fds=False,
                                        preexec_fn=as_3_and_4, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.unread, self.events, self.serial = b"", [], 0
        self.new_tab()

    def new_tab(self):
        self.session = None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self.process.terminate()
        self.process.wait()
        os.close(self.input)
        os.close(self.output)
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            more = select.select([self.input], [], [], PATIENCE)[0] and os.read(self.input, 1 << 20)
            if not more:
                raise AssertionError("Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.serial += 1
        message = {"id": self.serial, "method": method, "params": params}
        os.write(self.output, json.dumps(message | ({"sessionId": self.session} if self.session else {})).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.serial:
            pass
        if "error" in reply:
            raise AssertionError(f"{method}: {reply['error']}")
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, suffix="", width=1300, height=900, phone=False, dark=False, scripts=True):
        self.call("Emulation.setDeviceMetricsOverride", width=min(width, 390) if phone else width,
                  height=min(height, 800) if phone else height,
                  deviceScaleFactor=1, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        for url in ("about:blank", Path(path).resolve().as_uri() + suffix):
            self.events.clear()
            self.call("Page.navigate", url=url)
            while not self.seen("Page.loadEventFired"):
                self.receive()

    def faults(self):
        """Script errors, and whatever the page tried to load besides itself."""
        urls = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]
        return (self.seen("Runtime.exceptionThrown") + [url for url in urls[1:] if not url.startswith(("data:", "blob:", "about:"))] +
                [event["entry"] for event in self.seen("Log.entryAdded") if event["entry"]["level"] == "error"])

    def js(self, expression):
        """The expression's value. In it, `$` is querySelector and `$$` gives an array."""
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True,
                          includeCommandLineAPI=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def centre(self, selector):
        return self.js(f"""{{ const e = $({json.dumps(selector)}); e.scrollIntoViewIfNeeded();
            const r = e.getClientRects()[0]; ({{x: r.x + r.width / 2, y: r.y + r.height / 2}}) }}""")

    def hover(self, selector):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **self.centre(selector))

    def click(self, selector):
        point = self.centre(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def drag(self, start, end):
        for kind, point in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", buttons=1, clickCount=1, **point)

    def choose(self, selector, *paths):
        """Gives files to an input, as its dialog would."""
        node = self.call("Runtime.evaluate", expression=f"document.querySelector({json.dumps(selector)})")["result"]["objectId"]
        self.call("DOM.setFileInputFiles", objectId=node, files=[str(Path(path).resolve()) for path in paths])

    def drop(self, *paths):
        data = {"items": [], "files": [str(Path(path).resolve()) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=100, y=20, data=data)

    def picture(self, path, **how):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **how)["data"]))

    def tap(self, target):
        point = self.centre(target) if isinstance(target, str) else target
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=KEY_CODES.get(key, 0))
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)
