"""A Word file as other programs see it, with no help from emend's reader."""

import re
import subprocess
import zipfile
from collections import Counter
from xml.etree import ElementTree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

# Word refuses a file whose properties are in another order.
ORDERS = {
    "pPr": "pStyle keepNext keepLines widowControl numPr pBdr shd spacing ind jc outlineLvl rPr pPrChange",
    "rPr": "ins del moveFrom moveTo rStyle rFonts b i strike color sz u vertAlign",
    "trPr": "tblHeader ins del",
    "tcPr": "tcW gridSpan vMerge shd cellIns cellDel",
    "sectPr": "headerReference footerReference pgSz pgMar cols",
}
COUNTED = "ins del moveFrom moveTo cellIns cellDel pPrChange bookmarkStart moveFromRangeStart moveToRangeStart commentRangeStart"


def name(node):
    return node.tag.partition("}")[2]


def words(text):
    return re.findall(r"\w+", text)


def pandoc(path, changes, to="plain"):
    command = ["pandoc", f"--track-changes={changes}", "--wrap=none", "--columns=9999", "-t", to, path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def save(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return path


class WordFile:
    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.bytes = {part: archive.read(part) for part in archive.namelist()}
        self.parts = {part: ElementTree.fromstring(data) for part, data in self.bytes.items() if part.endswith((".xml", ".rels"))}
        self.body = self.parts["word/document.xml"]

    def all(self, element, part="document"):
        root = self.parts.get(f"word/{part}.xml")
        return [] if root is None else list(root.iter(W + element))

    def values(self, element, attribute="val", part="document"):
        return [node.get(W + attribute) for node in self.all(element, part)]

    @staticmethod
    def text(node):
        return "".join(part.text for part in node.iter() if name(part) in ("t", "delText"))

    def changes(self, element):
        """The words of each such tracked change, with its author and date."""
        return [(self.text(node), node.get(W + "author"), node.get(W + "date")) for node in self.all(element) if self.text(node)]

    def comments(self):
        """The lines of each, with the text of the paragraph that it stands at."""
        places = {mark.get(W + "id"): self.text(p) for p in self.all("p") for mark in p.iter(W + "commentReference")}
        return [("\n".join(map(self.text, node)), places[node.get(W + "id")]) for node in self.all("comment", "comments")]

    def faults(self):
        """What would make Word refuse or repair it."""
        found = []

        def need(fault, given, known):
            found.extend(f"{fault}: {value}" for value in set(given) - set(known) - {None})

        types = self.parts["[Content_Types].xml"]
        need("no content type", (part for part in self.bytes if not part.endswith((".rels", "].xml"))),
             (node.get("PartName", "")[1:] for node in types))
        links = self.parts["word/_rels/document.xml.rels"]
        need("no part", ("word/" + link.get("Target") for link in links if not link.get("TargetMode")), self.bytes)
        need("no relationship", (node.get(R + key) for node in self.body.iter() for key in ("id", "embed")),
             (link.get("Id") for link in links))
        for part in ("document", "comments", "footnotes", "header", "footer"):
            used = [style for element in ("pStyle", "rStyle", "tblStyle") for style in self.values(element, part=part)]
            need("no style", used, self.values("style", "styleId", "styles"))
        need("no list", self.values("numId"), self.values("num", "numId", "numbering"))
        need("no bookmark", self.values("hyperlink", "anchor"), self.values("bookmarkStart", "name"))
        need("no footnote", self.values("footnoteReference", "id"), self.values("footnote", "id", "footnotes"))
        if sorted(self.values("commentReference", "id")) != sorted(self.values("comment", "id", "comments")):
            found.append("the comments do not match their references")
        for kind in ("commentRange", "bookmark", "moveFromRange", "moveToRange"):
            if sorted(self.values(kind + "Start", "id")) != sorted(self.values(kind + "End", "id")):
                found.append(f"a {kind} has only one end")
        ids = Counter(id_ for element in COUNTED.split() for id_ in self.values(element, "id"))
        ids.update(bookmark.lower() for bookmark in self.values("bookmarkStart", "name"))
        found += [f"given twice: {id_}" for id_, count in ids.items() if count > 1]
        for node in (*self.body.iter(), *self.parts["word/styles.xml"].iter()):
            order = [ORDERS[name(node)].split().index(name(child)) for child in node] if name(node) in ORDERS else []
            if order != sorted(set(order)):
                found.append(f"out of order: {[name(child) for child in node]}")
        found += ["deleted words in w:t" for node in self.all("del") for _ in node.iter(W + "t")]
        found += ["a cell without a paragraph" for cell in self.all("tc") if name(cell[-1]) != "p"]
        found += ["more than 63 columns" for grid in self.all("tblGrid") if len(grid) > 63]
        return found
