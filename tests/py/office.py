"""LibreOffice Writer, driven as an editor would drive it."""

import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

try:
    import uno
    from com.sun.star.beans import PropertyValue
    from com.sun.star.connection import NoConnectException
except ImportError:
    uno = None

PARAGRAPH_BREAK = 0


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Office:
    """One process with a profile of its own."""

    def __init__(self):
        if not uno or not shutil.which("soffice"):
            raise unittest.SkipTest("needs libreoffice-writer and python3-uno")
        self.profile = Path(tempfile.mkdtemp(prefix="emend-office-"))
        pipe = f"pipe,name={self.profile.name};urp;"
        self.process = subprocess.Popen(
            ["soffice", f"-env:UserInstallation={self.profile.as_uri()}", "--headless", "--norestore", f"--accept={pipe}"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
        deadline = time.monotonic() + 120
        while True:
            try:
                self.context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
                break
            except NoConnectException:
                if time.monotonic() > deadline:
                    self.process.kill()
                    raise
                time.sleep(0.2)
        self.desktop = self.service("com.sun.star.frame.Desktop")

    def service(self, name):
        return self.context.ServiceManager.createInstanceWithContext(name, self.context)

    def close(self):
        self.desktop.terminate()
        self.process.wait(60)
        shutil.rmtree(self.profile)

    def sign_in(self, name):
        settings = self.service("com.sun.star.configuration.ConfigurationProvider").createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationUpdateAccess", properties(nodepath="/org.openoffice.UserProfile/Data"))
        settings.givenname = name
        settings.commitChanges()

    def open(self, path, editor="Ann"):
        self.sign_in(editor)
        return Document(self, self.desktop.loadComponentFromURL(Path(path).resolve().as_uri(), "_blank", 0, properties()))


class Document:
    def __init__(self, office, model):
        self.office, self.model = office, model

    def command(self, name):
        frame = self.model.CurrentController.Frame
        self.office.service("com.sun.star.frame.DispatchHelper").executeDispatch(frame, f".uno:{name}", "", 0, ())
        return self

    def find(self, words):
        search = self.model.createSearchDescriptor()
        search.SearchString, search.SearchCaseSensitive = words, True
        found = self.model.findFirst(search)
        assert found, f"the document lacks {words!r}"
        return found

    def cursor(self, words):
        found = self.find(words)
        return found.Text.createTextCursorByRange(found)

    def select(self, words):
        self.model.CurrentController.select(self.find(words))
        return self

    def replace(self, old, new):
        cursor = self.cursor(old)
        cursor.Text.insertString(cursor.End, new, False)
        self.find(old).String = ""

    def split_before(self, words):
        cursor = self.cursor(words)
        cursor.Text.insertControlCharacter(cursor.Start, PARAGRAPH_BREAK, False)

    def join_to_next(self, words):
        """Puts a space in place of the mark of the paragraph that has these words."""
        cursor = self.cursor(words)
        cursor.gotoEndOfParagraph(False)
        cursor.Text.insertString(cursor, " ", False)
        cursor.collapseToEnd()
        cursor.goRight(1, True)
        cursor.String = ""

    def add_after(self, words, text, style=None):
        cursor = self.cursor(words)
        cursor.gotoEndOfParagraph(False)
        cursor.Text.insertControlCharacter(cursor, PARAGRAPH_BREAK, False)
        cursor.Text.insertString(cursor, text, False)
        if style:
            cursor.ParaStyleName = style

    def paragraph(self, words):
        cursor = self.cursor(words)
        cursor.gotoStartOfParagraph(False)
        cursor.gotoEndOfParagraph(True)
        cursor.goRight(1, True)
        return cursor

    def remove(self, words):
        self.paragraph(words).String = ""

    def move(self, words, before):
        controller = self.model.CurrentController
        target = self.paragraph(before).Start
        source = self.paragraph(words)
        controller.select(source)
        copied = controller.getTransferable()
        source.String = ""
        controller.select(target)
        controller.insertTransferable(copied)

    def add_row_after(self, words, *cells):
        found = self.find(words)
        table, row = found.TextTable, int(found.Cell.CellName[1:])
        table.Rows.insertByIndex(row, 1)
        for column, text in enumerate(cells):
            cell = table.getCellByPosition(column, row)
            cell.insertString(cell.End, text, False)

    def save(self, path, kind="MS Word 2007 XML"):
        self.model.storeToURL(Path(path).resolve().as_uri(), properties(FilterName=kind))
        self.model.close(True)
        return path
