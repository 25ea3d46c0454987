"""The browser's engine: its binding, what its host must do as the command's does, and the page's parts."""

import base64
import bz2
import gzip
import hashlib
import io
import json
import lzma
import re
import subprocess
import tarfile
import unittest

from support import EMEND, ROOT, InFolder, shell, write

ENGINE = ROOT / "tests/web/emend"
TEXTS = {
    "french": "1.1 L'unité déplacée s'arrête près de la forêt, où elle reçoit un dé de plus à chaque tour de la journée.\n",
    "quotes": "1.1 The boat’s “ram” may turn 60° – once.\n",
    "degree": "1.1 The boat may turn 60°.\n",
    "polish": "1.1 Każdy gracz może przesunąć swoją jednostkę o trzy pola, jeżeli nie została ona wcześniej zniszczona.\n",
    "russian": "1.1 Каждый игрок может передвинуть свой отряд на три поля, если он не был разбит в этом ходу.\n",
    "greek": "1.1 Κάθε παίκτης μπορεί να μετακινήσει τη μονάδα του κατά τρία τετράγωνα σε κάθε γύρο.\n",
    "japanese": "1.1 各プレイヤーは、自分の部隊を三マスまで動かすことができます。敵のいるマスには入れません。\n",
    "chinese": "1.1 每位玩家可以把自己的部队移动三格，但是不能进入有敌人的地方。这个规则在任何时候都有效。\n",
    "korean": "1.1 각 플레이어는 자신의 부대를 세 칸까지 움직일 수 있습니다. 적이 있는 곳에는 들어갈 수 없습니다.\n",
}


class Binding(unittest.TestCase):
    def test_under_node(self):
        done = subprocess.run(["node", ROOT / "tests/web/engine.test.js"], capture_output=True, text=True, timeout=900)
        self.assertEqual(done.returncode, 0, done.stdout[-6000:] + done.stderr[-2000:])


class AsTheCommand(InFolder):
    def alike(self, content, options=""):
        write("rules.txt", content)
        native, wasm = (shell(f"EMEND_WITHOUT_PDF=1 emend apply rules.txt {options}", self.folder, merge=True, program=program)
                        for program in (EMEND, ENGINE))
        self.assertEqual((wasm.returncode, wasm.stdout), (native.returncode, native.stdout))
        return wasm

    def test_encodings_are_detected(self):
        for name, encodings in {
            "french": "cp1252 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be utf-8-sig", "quotes": "cp1252 mac-roman",
            "degree": "cp1252", "polish": "iso-8859-2", "russian": "cp1251 koi8-r iso-8859-5", "greek": "iso-8859-7",
            "japanese": "shift-jis euc-jp", "chinese": "gb18030", "korean": "euc-kr",
        }.items():
            for encoding in encodings.split():
                with self.subTest(text=name, encoding=encoding):
                    self.alike((TEXTS[name] * 4).encode(encoding))

    def test_encodings_are_stated(self):
        for name, encodings in {
            "french": "cp437 ibm850 macintosh macroman latin1 ISO-8859-15 cp1252 UTF-16BE utf-32le", "polish": "cp1250 latin2 cp852",
            "russian": "cp866 KOI8-U", "greek": "windows-1253", "japanese": "Shift_JIS cp932", "chinese": "gbk", "korean": "cp949",
        }.items():
            for encoding in encodings.split():
                with self.subTest(encoding=encoding):
                    self.assertIn(TEXTS[name], self.alike(TEXTS[name].encode(encoding), f"--encoding {encoding}").stdout)

    def test_bad_encodings(self):
        self.assertEqual(self.alike(b"1.1 Roll \xe9.\n", "--encoding martian").returncode, 2)
        self.assertIn("�", self.alike(b"\xef\xbb\xbf1.1 Roll \xff dice.\n").stdout)
        self.assertIn("�", self.alike("1.1 Roll.\n".encode("utf-32") + b"\xff" * 4).stdout)
        self.assertEqual(self.alike(bytes(range(256)) * 4).returncode, 2)

    def test_kinds_of_file_are_refused(self):
        tar = io.BytesIO()
        with tarfile.open(fileobj=tar, mode="w") as archive:
            archive.addfile(tarfile.TarInfo("rules.txt"))
        starts = [
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff\xe0\0\x10JFIF", b"GIF89a", b"II*\0\x08", b"RIFF\0\1\0\0WEBPVP8 ",
            b"\0\0\0\x18ftypheic", b"\0\0\0\x18ftypavif", b"BM" + bytes(12) + b"\x28\0\0\0", b"AT&TFORM\0\0\0\0DJVM",
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"{\\rtf1\\ansi ", b"\xffWPC\0\0\0\0\x01\x0a", b"%!PS-Adobe-3.0\n",
            bytes(60) + b"BOOKMOBI", gzip.compress(b"x"), bz2.compress(b"x"), lzma.compress(b"x"), b"\x28\xb5\x2f\xfd",
            b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07\0", tar.getvalue(),
        ]
        for start in starts:
            with self.subTest(start=start[:16]):
                self.assertRegex(self.alike(start + bytes(600)).stdout, "error: .*(save it|OCR|unpack|make a PDF|take its)")

    def test_a_text_may_start_as_another_kind_does(self):
        for start in ("BZh", "%!", "GIF8", "BM"):
            self.assertEqual(self.alike(f"{start} units roll two dice.\n").returncode, 0)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.html = (ROOT / "out/web/emend.html").read_text()
        cls.parts = {name: gzip.decompress(base64.b64decode(packed))
                     for name, packed in re.findall(r'data-part="(\w+)">([\w+/=]+)<', cls.html)}

    def test_only_its_own_script_may_run(self):
        policy = re.search('Content-Security-Policy" content="([^"]+)"', self.html)[1]
        rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
        script = re.search("<script>(.*?)</script>", self.html, re.S)[1]
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        self.assertEqual(rules["default-src"], "'none'")
        self.assertEqual(rules["script-src"], f"'sha256-{digest}' 'wasm-unsafe-eval'")

    def test_every_library_has_its_licence(self):
        notices = {notice["name"].split(",")[0]: notice for notice in json.loads(self.parts["licences"])}
        compiled = {path.stem.removesuffix("-parser") for path in ROOT.glob("out/web/lib/*.a")}
        self.assertLessEqual(compiled | {"emend", "@embedpdf/pdfium", "fflate", "chardet", "libfreetype"}, notices.keys())
        for name, notice in notices.items():
            self.assertRegex(notice["text"], "(?i)copyright", name)
        for name, code in (("gmp", "mpq_canonicalize"), ("libcsv", "csv_parse")):
            self.assertIn("GNU LESSER GENERAL PUBLIC LICENSE", notices[name]["text"])
            self.assertIn(code, notices[name]["text"])
