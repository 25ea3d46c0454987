"""emend's Word files in LibreOffice: accepted, rejected, and edited with tracking on."""

from office import Office
from support import InFolder, emend, write
from test_word_random import amended, outline, revised, text_of

BOOK = """# Boats

## 1.0 Rowing

1.1 A boat moves four hexes. It may turn once. It may not go astern.

1.2 A raft drifts one hex, as rule 1.1 says.

It drifts with the current.

1.3 Each turn has these steps:

1. Roll for the wind.
2. Move the boats.
3. Check the crews.

1.4 The crew rolls on this table.

| d6 | Hexes |
| --- | --- |
| 1-3 | 2 |
| 4-5 | 3 |
| 6 | 4 |

## 2.0 Wrecks

2.1 A boat that hits a reef sinks.[^1]

A sunken boat blocks its hex.

The crew swims for the nearest shore.

2.2 A raft never sinks.

- It may run aground.
- It may be towed.

[^1]: Reefs are marked in brown.
"""
SHEET = """Errata, May 2021

1.1: Change "four" to "five or six". Delete the last sentence.

Add new rule 2.3: Barges are towed by two boats.

2.2 (Clarification) A raft may still burn.

2.1: Change "shoal" to "bank".
"""


def edit(document):
    document.replace("turn once", "turn twice")
    document.split_before("as rule")
    document.join_to_next("A sunken boat")
    document.add_after("Roll for the wind.", "Roll for the tide.")
    document.add_row_after("4-5", "5", "7")
    document.select("1-3").command("DeleteRows")
    document.remove("It may run aground")
    document.add_after("It drifts with", "1.25 A canoe moves six hexes.")


class InOffice(InFolder):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.office = Office()
        cls.addClassCleanup(cls.office.close)

    def sheet_of(self, edited, *options):
        made = emend("diff", edited, "--to", "errata", *options, exits=(1,))
        self.assertNotIn("warning", made.err, made.out)
        return write("new.txt", made.out)

    def test_accepting_and_rejecting_all(self):
        def body(text):  # LibreOffice may drop the bookmark that says where the book had a footnote
            return [line for line in text.splitlines() if line and "A note on" not in line]

        for seed in range(3):
            files, (old, new) = amended(seed), revised(seed)
            emend("apply", *files, "-o", "amended.docx", exits=(0, 1))
            emend("diff", old, new, "-o", "changes.docx", exits=(0, 1))
            for path, command, wanted in (("amended.docx", "Accept", files), ("amended.docx", "Reject", files[:1]),
                                          ("changes.docx", "Accept", [new]), ("changes.docx", "Reject", [old])):
                with self.subTest(seed=seed, path=path, command=command):
                    self.office.open(path).command(f"{command}AllTrackedChanges").save("settled.docx")
                    undone = "reject" if command == "Accept" else "accept"  # so that any change that was left shows
                    self.assertEqual(body(text_of("settled.docx", "--tracked", undone)), body(text_of(*wanted)))

    def test_an_editors_changes_are_a_sheet_from_any_view(self):
        files = write("rules.md", BOOK), write("may.txt", SHEET)
        for view in ("clean", "marked", "redline"):
            with self.subTest(view=view):
                emend("apply", *files, "--view", view, "-o", "draft.docx", exits=(1,))
                document = self.office.open("draft.docx")
                edit(document)
                document.replace("two boats", "three boats")
                document.add_after("three boats", "3.0 Harbours", "Heading 2")
                document.add_after("3.0 Harbours", "3.1 A boat in a harbour is safe.", "Text Body")
                sheet = self.sheet_of(document.save("edited.docx"), "--date", "2021-06")
                text = text_of(*files, sheet)
                self.assertEqual(text, text_of("edited.docx"))
                for words in ("five or six hexes. It may turn twice.\n", "2. Roll for the tide.\n\n3. Move the boats.", "4-5\t3\n5\t7\n",
                              "its hex. The crew swims", "one hex,\n\nas rule", "three boats.\n\n3.0 Harbours\n\n3.1 A boat"):
                    self.assertIn(words, text)
                self.assertNotRegex(text, "1-3|aground")

    def test_a_move(self):
        emend("apply", write("rules.md", BOOK), "-o", "draft.docx")
        document = self.office.open("draft.docx")
        document.move("It drifts with", before="A sunken boat")
        text = text_of("rules.md", self.sheet_of(document.save("edited.docx")))
        self.assertIn("says.\n\n1.3 Each", text)
        self.assertIn("sinks.¹\n\nIt drifts with the current.\n\nA sunken", text)

    def test_headings_outlast_the_deletion_of_their_neighbours(self):
        emend("apply", write("rules.md", "# Boats\n\n## Oars\n\nThey break.\n\nThey float.\n\n## Sails\n\nThey tear.\n\n## Keels\n\nThey rot.\n"),
              "-o", "draft.docx")
        document = self.office.open("draft.docx")
        document.remove("They float")
        document.remove("Keels")
        document.save("edited.docx")
        self.assertEqual(outline("edited.docx", "--tracked", "unedited"), outline("rules.md"))
        self.assertEqual([kind for kind, *_ in outline("edited.docx")], ["heading"] + ["heading", "paragraph"] * 2 + ["paragraph"])

    def test_two_editors(self):
        emend("apply", write("rules.md", BOOK), "-o", "draft.docx")
        for editor, old, new in (("Ann", "four", "nine"), ("Bob", "never", "seldom")):
            document = self.office.open("draft.docx", editor)
            document.replace(old, new)
            document.save("draft.docx")
        self.assertIn("by Ann, Bob", emend("diff", "draft.docx", exits=(1,)).err)
        self.assertRegex(text_of("rules.md", self.sheet_of("draft.docx")), "(?s)nine hexes.*seldom sinks")
        self.assertRegex(text_of("rules.md", self.sheet_of("draft.docx", "--author", "Bob")), "(?s)four hexes.*seldom sinks")

    def test_what_was_not_tracked_gets_a_warning(self):
        emend("apply", write("rules.md", BOOK), "-o", "draft.docx")
        for old, new in ("never", "seldom"), ("brown", "green"):
            document = self.office.open("draft.docx")
            document.replace("four", "nine")
            document.model.RecordChanges = False
            document.replace(old, new)
            self.assertIn("changed without tracking", emend("diff", document.save(f"{new}.docx"), exits=(1,)).err)
