// Files to blocks. Each case gives a file's name and text, and a sketch of the blocks that it must make:
// their kind (with level and role), then their text with {number}, <marker> and [[run-in title]].
#include "doc/flat.h"
#include "read/read.h"
#include "shape/shape.h"
#include "unit.h"
#include "write/write.h"

typedef struct Case {
    const char *name, *text, *sketch;
} Case;

static void sketch_block(Buf *out, const Block *block) {
    static const char *const kinds[] = {"p",       "h",        "item", "table",   "",    "",
                                        "caption", "footnote", "code", "picture", "rule"};
    static const char *const roles[] = {"", ".example", ".note", ".contents", ".term"};
    const Flat flat = flat_of(out->arena, block, STAGE_NOW);
    const Str lead = str_trim(str_slice(flat.text, 0, flat.title));
    const Str title = str_trim(str_slice(flat.text, flat.title, flat.body));
    buf_format(out, "%s%.0d%s ", kinds[block->kind], block->level, roles[block->role]);
    if (block->number.len) {
        buf_format(out, "{%.*s} ", FMT(block->number));
    } else if (lead.len) {
        buf_format(out, "<%.*s> ", FMT(lead));
    }
    if (title.len) {
        buf_format(out, "[[%.*s]] ", FMT(title));
    }
    const Str text = block->first ? block_text(out->arena, block, STAGE_NOW) : str_from(flat.text, flat.body);
    for (size_t i = 0; i < text.len; i++) {
        const char c = str_at(text, i);
        buf_char(out, (char)(c == '\n' ? '/' : c == '\t' ? '|' : c));
    }
    buf_trim(out);
    buf_char(out, '\n');
}

static Doc *doc_of(const char *name, Str text) {
    Doc *doc = read_doc_bytes(unit_ctx(), str_of(name), text, &(ReadOptions){0});
    ck_assert_ptr_nonnull(doc);
    return doc;
}

static Str sketch(const Doc *doc) {
    Buf out = {.arena = unit_arena()};
    for (const Block *block = doc->first; block; block = block->next) {
        sketch_block(&out, block);
    }
    return buf_str(&out);
}

// "page:column" of each printed line.
static Str places(const Doc *doc) {
    Buf out = {.arena = unit_arena()};
    for (size_t i = 0; i < doc->print.lines.len; i++) {
        const Line *line = &doc->print.lines.at[i];
        buf_format(&out, "%s%.*s:%d", i ? " " : "", FMT(doc->print.pages.at[line->page].label), line->column);
    }
    return buf_str(&out);
}

static const Case cases[] = {
    // Rules and items.
    {"a.txt", "4.1 Boats drift as in\n4.3. They may not row.\n4.2 Rafts sink.\n\n4.3 Tides turn.\n",
     "p {4.1} Boats drift as in 4.3. They may not row.\np {4.2} Rafts sink.\np {4.3} Tides turn.\n"},
    {"a.md",
     "1.1 Bases vary.\n\n2.5 inches is the widest.\n\n1.2 Dice are fair.\n\n1979-06-28 Was the day.\n\n2d6 Are "
     "rolled.\n",
     "p {1.1} Bases vary.\np 2.5 inches is the widest.\np {1.2} Dice are fair.\np 1979-06-28 Was the day.\np 2d6 Are "
     "rolled.\n"},
    {"a.md", "4-1-1 Serve low.\n\n4-1-2 Serve once.\n", "p {4-1-1} Serve low.\np {4-1-2} Serve once.\n"},
    {"a.md", "- 1a) Judges sit.\n    - 1a1) Or stand.\n", "item1 {1a} Judges sit.\nitem2 {1a1} Or stand.\n"},
    {"a.txt", "1. Ferries pay dues.\n\n2. Barges pay for:\n\n(a) coal;\n\n(b) salt.\n\n3. Skiffs go free.\n",
     "p {1} Ferries pay dues.\np {2} Barges pay for:\nitem1 <(a)> coal;\nitem1 <(b)> salt.\np {3} Skiffs go free.\n"},
    {"a.txt", "Section 1. Dues are yearly.\n\nSec. 2. Fines are weekly.\n\nSection 3 covers the rest.\n",
     "p {1} Dues are yearly.\np {2} Fines are weekly.\np Section 3 covers the rest.\n"},
    {"a.md", "Steps:\n\n1) Load.\n3) Aim.\n7) Fire.\n",
     "p Steps:\nitem1 <1)> Load.\nitem1 <3)> Aim.\nitem1 <7)> Fire.\n"},
    {"a.txt", "A crew is lost on a score of\n1. The boat then drifts.\n",
     "p A crew is lost on a score of 1. The boat then drifts.\n"},
    {"a.txt", "2.1 Do these in turn:\n1. Sail\na) tack\nb) gybe\n2. Fish\n",
     "p {2.1} Do these in turn:\nitem1 <1.> Sail\nitem2 <a)> tack\nitem2 <b)> gybe\nitem1 <2.> Fish\n"},
    {"a.txt", "3.1\tOars cost one coin.\n3.2\tSails cost two coins.\n•\tNets are free.\n",
     "p {3.1} Oars cost one coin.\np {3.2} Sails cost two coins.\nitem1 Nets are free.\n"},
    {"a.txt", "A wreck is a hazard to all\n- even to its owner - until it\nsinks.\n",
     "p A wreck is a hazard to all - even to its owner - until it sinks.\n"},
    {"a.md", "Add:\n\n+ 2 in a bay\n\n- Calm\n- Gale\n", "p Add:\np + 2 in a bay\nitem1 Calm\nitem1 Gale\n"},

    {"a.txt", "12.2 Boats may go anywhere (but see:\n12.3). They row.\n\n12.3 Reefs bar them.\n",
     "p {12.2} Boats may go anywhere (but see: 12.3). They row.\np {12.3} Reefs bar them.\n"},
    {"a.txt",
     "-   2a) A crew may land if it:\n    -   2a1) Has a boat to hand.\n    -   2a2) Has paid the dues of the\n        "
     "port.\n",
     "item1 {2a} A crew may land if it:\nitem2 {2a1} Has a boat to hand.\nitem2 {2a2} Has paid the dues of the "
     "port.\n"},
    {"a.html",
     "<table><tr><td>1.1<td>Boats float on the water.<tr><td><td>Rafts do so as well.<tr><td>1.2<td>Fish swim in it "
     "all day.</table><dl><dt>1.3<dd>Gulls steal.</dl>",
     "p {1.1} Boats float on the water.\np Rafts do so as well.\np {1.2} Fish swim in it all day.\np {1.3} Gulls "
     "steal.\n"},

    // Headings, titles and roles.
    {"a.txt",
     "Eel Wars\n\n1. Boats\n\n100. Hulls\n\n100.1. Hulls float.\n\nSpecial cases\n\nRafts are hulls.\n\n100.2. Hulls "
     "leak.\n",
     "h1 Eel Wars\nh2 {1} Boats\nh3 {100} Hulls\np {100.1} Hulls float.\nh4 Special cases\np Rafts are hulls.\np "
     "{100.2} Hulls leak.\n"},
    {"a.txt", "Tides\n=====\n\nEbb\n---\nThe water falls.\n", "h1 Tides\nh2 Ebb\np The water falls.\n"},
    {"a.txt",
     "ROWING\nA boat with two oars moves two hexes, but\nnot in a gale.\n\nSAILING\nA boat with a sail moves with the "
     "wind and\nnever against it.\n",
     "h2 ROWING\np A boat with two oars moves two hexes, but not in a gale.\nh2 SAILING\np A boat with a sail moves "
     "with the wind and never against it.\n"},
    {"a.md",
     "MOORING: Tie up first.\n\nLight (L). Skiffs and punts.\n\n**Nets** seine, trawl\n\n**Pilots** have one "
     "star.\n\nDr. Eel says so.\n",
     "p [[MOORING:]] Tie up first.\np [[Light (L).]] Skiffs and punts.\np [[Nets]] seine, trawl\np Pilots have one "
     "star.\np Dr. Eel says so.\n"},
    {"a.md", "5.1 Nets tear.\nExample: A net meets a rock.\n\n*Design Note:* They did.\n\nNote that ropes fray.\n",
     "p {5.1} Nets tear.\np.example [[Example:]] A net meets a rock.\np.note [[Design Note:]] They did.\np Note that "
     "ropes fray.\n"},
    {"a.txt", "Contents\n\n1.0 Boats\n2.0 Fish\n\n1.0 Boats\n\n1.1 Boats float.\n\n2.0 Fish\n\n2.1 Fish swim.\n",
     "h1 Contents\np.contents 1.0 Boats\np.contents 2.0 Fish\nh2 {1.0} Boats\np {1.1} Boats float.\nh2 {2.0} Fish\np "
     "{2.1} Fish swim.\n"},
    {"a.md", "1.1 Boats .... 3\n1.2 Fish .... 4\n\n1.1 Boats float.\n",
     "p.contents 1.1 Boats .... 3\np.contents 1.2 Fish .... 4\np {1.1} Boats float.\n"},
    {"a.md",
     "## Glossary\n\n*Ebb:* A falling tide.\n\nSlack Water\n\nNo tide at all.\n\n## Play\n\n*Turn:* One tide.\n",
     "h2 Glossary\np.term [[Ebb:]] A falling tide.\np.term Slack Water\np No tide at all.\nh2 Play\np [[Turn:]] One "
     "tide.\n"},

    // Paragraphs.
    {"a.txt", "Boats float.\nFish swim.\nGulls steal.\n", "p Boats float.\np Fish swim.\np Gulls steal.\n"},
    {"a.txt", "Boats float.\nFish swim.\n\nGulls steal.\n\nSeals bask.\n",
     "p Boats float. Fish swim.\np Gulls steal.\np Seals bask.\n"},
    {"a.txt", "   A boat that is holed takes on\nwater in each turn.\n   A boat that is full goes to\nthe bottom.\n",
     "p A boat that is holed takes on water in each turn.\np A boat that is full goes to the bottom.\n"},
    {"a.txt", "A boat may carry the\n\fHarbour Master.\n\fGulls steal.\n",
     "p A boat may carry the Harbour Master.\np Gulls steal.\n"},
    {"a.md",
     "It sinks.\n<!-- page 2 -->\n<!-- continued -->\nAll swim\n\n<!-- page 3 -->\n<!-- paragraph -->\nor not.\n",
     "p It sinks. All swim\np or not.\n"},
    {"a.md", "A net holds\n\n<!-- footnote -->\n1 If dry.\n\n<!-- page 2 -->\n\nten fish.\n",
     "p A net holds ten fish.\nfootnote 1 If dry.\n"},
    {"a.txt",
     "A sea-wall or a break-\nwater stops a sea-\nwall of non-\ntidal foam and/\nor spray, one-\nor two-deep. A "
     "breakwater is for-\ntified by Anglo-\nDutch crews.\n",
     "p A sea-wall or a breakwater stops a sea-wall of non-tidal foam and/or spray, one- or two-deep. A breakwater is "
     "fortified by Anglo-Dutch crews.\n"},

    {"a.txt", "A boat is lost if it strikes a reef or a wreck\nor if it burns\n\fGulls steal.\n",
     "p A boat is lost if it strikes a reef or a wreck or if it burns\np Gulls steal.\n"},

    // Tables.
    {"a.txt", "\tCalm\tGale\nSkiff\t2\t\nBarge\t1\t3\n", "table |Calm|Gale/Skiff|2|/Barge|1|3\n"},
    {"a.txt", "Boat       Speed  Crew\n---------  -----  ----\nLong punt  2      1\nBarge             4\n",
     "table Boat|Speed|Crew/Long punt|2|1/Barge||4\n"},
    {"a.txt", "It sinks.  All swim to\nthe bank.  Some drown in\nthe weeds.  None return.\n",
     "p It sinks. All swim to the bank. Some drown in the weeds. None return.\n"},
    {"a.txt", "+---+---+\n| A | B |\n+===+===+\n| 1 | 2 |\n+---+---+\n", "table A|B/1|2\n"},
    {"a.md", "**Table 2: Catch**\n\nDie | Fish\n--|--\n1* | a \\| b\n- | -\n",
     "caption Table 2: Catch\ntable Die|Fish/1*|a | b/-|-\n"},
    {"a.md", "| A | B |\n|---|---|\n| 1 | 2 |\n<!-- page 2 -->\n| 3 | 4 |\n| \\- | - |\n| -- | -- |\n",
     "table A|B/1|2/3|4/-|-/--|--\n"},

    {"a.md", "> | A | B |\n> |---|---|\n> | 1 <!-- check --> | 2 |\n", "table A|B/1|2\n"},

    // As clubs and fans type.
    {"a.md", "## 2.0 Turns\n\n1. Row\n\n2. Fish\n\n2.1 Turns end.\n",
     "h2 {2.0} Turns\nitem1 <1.> Row\nitem1 <2.> Fish\np {2.1} Turns end.\n"},
    {"a.txt", "Water\t\tCost\tCatch\nOpen water\t1\t2\nWeed\t\t\t3\n",
     "table Water|Cost|Catch/Open water|1|2/Weed||3\n"},
    {"a.txt", "Water\tCost\tCatch\nOpen water\t1\t2\nWeed\t\t3\n", "table Water|Cost|Catch/Open water|1|2/Weed||3\n"},
    {"a.txt", "Die | Fish\n1 | Eel\n2 | Pike\n\nBoat | Crew\n-----+-----\nPunt | 1\n",
     "table Die|Fish/1|Eel/2|Pike\ntable Boat|Crew/Punt|1\n"},
    {"a.txt", "Row.\n\nIV. NETS\n\nA. They tear.\n\nB. They sink.\n",
     "p Row.\nh2 <IV.> NETS\nitem1 <A.> They tear.\nitem1 <B.> They sink.\n"},
    {"a.txt", "4.1 Wind and Tide\nThe wind is rolled for at the start of a turn, and the\ntide after it.\n\nSail.\n",
     "h1 {4.1} Wind and Tide\np The wind is rolled for at the start of a turn, and the tide after it.\np Sail.\n"},
    {"a.md", "Row.\n\n**Dodge**\nThe net misses.\n\n**Haul** <!-- continued -->\nIt tears.\n",
     "p Row.\nh2 Dodge\np The net misses.\np Haul It tears.\n"},
    {"a.txt", "*********\n* EELS  *\n*********\n\n== 1. Nets ==\nThey tear.\n\n-- ROPES --\n\n*** Do not row. ***\n",
     "rule\nh1 EELS\nrule\nh2 {1} Nets\np They tear.\nh3 ROPES\np *** Do not row. ***\n"},
    {"a.txt", "Each turn:\n1 - Row\n2 - Fish\n\n  o  Nets tear in\n     weed.\n  o  Ropes fray.\n",
     "p Each turn:\nitem1 <1 -> Row\nitem1 <2 -> Fish\nitem1 Nets tear in weed.\nitem1 Ropes fray.\n"},
    {"a.txt", "Boats move as below, in\ninches:\n\nPunt ...... 4 hexes\nBarge ..... 2\n\n+1 in wind\n-1 in weed\n",
     "p Boats move as below, in inches:\np Punt ...... 4 hexes/Barge ..... 2\np +1 in wind/-1 in weed\n"},
    {"a.txt", "3.1 - Boats float.\n\n*3.2 Rafts sink.\n\n*1.5 if wet.\n\n3.3 - 3.5 are optional.\n",
     "p {3.1} Boats float.\np {3.2} Rafts sink.\np *1.5 if wet.\np {3.3} - 3.5 are optional.\n"},
    {"a.txt", "PART I\n\nLAW 1 - BOATS\n\nThey float.\n\nPART II\n\nLAW 2 - NETS\n\nThey tear.\n",
     "h1 PART I\nh2 {1} BOATS\np They float.\nh1 PART II\nh2 {2} NETS\np They tear.\n"},
    {"a.txt", "1.0 BOATS\n\n1.1 They float.\n\nCREDITS\n\nBy the club.\n",
     "h1 {1.0} BOATS\np {1.1} They float.\nh1 CREDITS\np By the club.\n"},
    {"a.md", "1. Row\n2. Fish\n\n## 2.0 Nets\n\n2.1 They tear.\n",
     "item1 <1.> Row\nitem1 <2.> Fish\nh2 {2.0} Nets\np {2.1} They tear.\n"},
    {"a.txt", "1.0 Boats 1\n1.1 Oars 2\n\n1.0 Boats\n\n1.1 Oars break.\n",
     "p.contents 1.0 Boats 1\np.contents 1.1 Oars 2\nh1 {1.0} Boats\np {1.1} Oars break.\n"},
    {"a.md", "#Eels\n\n##2.0 Nets\n\n#6 is lost.\n", "h1 Eels\nh2 {2.0} Nets\np #6 is lost.\n"},
    {"a.txt", "It is a full-\nblown gale.\n", "p It is a full-blown gale.\n"},
    {"a.html",
     "<header>Eel Wiki</header><div role=dialog>Cookies?</div><main><h1>Nets</h1><p><span>2.3</span>They "
     "tear.<footer>By the club.</footer></main><footer>Privacy</footer>",
     "h1 Nets\np {2.3} They tear.\np By the club.\n"},

    // What CommonMark would eat.
    {"a.md", "One <!-- stray\n\ntwo.\n<!-- page 2 -->\nThree \\<!-- four -->.\n",
     "p One <!-- stray\np two.\np Three <!-- four -->.\n"},
    {"a.md", "[9.17]: Exception\n\n[9.18](a) The <Player> rolls 2*3*4 or 1* and 2*.\n",
     "p {9.17} Exception\np {9.18} (a) The <Player> rolls 2*3*4 or 1* and 2*.\n"},
    {"a.md", "See [the map][m], [this](a.html) and `a*b*`, not [that].\n\n[m]: https://example.org/map\n",
     "p See the map, this and a*b*, not [that].\n"},
    {"a.md", "---\ntitle: Eels\n---\n\nOne <!-- gone\nand gone --> two.\n\n```\n a  *b*\n\n# c\n```\n",
     "p One two.\ncode  a  *b*//# c\n"},
    {"a.md",
     "\\# Not a heading, \\*nor\\* \\<b>bold\\</b> &amp;amp; [so]\\(a.html).\n\n\\- No bullet.\n\n&#8226; None.\n",
     "p # Not a heading, *nor* <b>bold</b> &amp; [so](a.html).\np - No bullet.\np • None.\n"},
    {"a.md",
     ">1. Sail out.\n>2. Sail home.\n\nAt a range of\n> 4 hexes, miss.\n\nA net[^1] ![A net](net.png) tears.\n\n[^1]: "
     "Of hemp.\n",
     "item1 <1.> Sail out.\nitem1 <2.> Sail home.\np At a range of > 4 hexes, miss.\np A net¹ tears.\npicture A "
     "net\nfootnote ¹ Of hemp.\n"},
    {"a.md", "<table><tr><th>A<th>B\n\n<tr><td>1<td>2</table>\n\nDone.\n", "table A|B/1|2\np Done.\n"},

    // HTML.
    {"a.html",
     "<title>T</title><nav>Home</nav><H2>4.0 Nets</H2><P>4.1 Range < 4 &#150; caf&eacute;&nbsp;\nonly.<p "
     "hidden>No<p>4.2 Cast.<br>4.3 Haul.<br><br>Rest.",
     "h2 {4.0} Nets\np {4.1} Range < 4 – café only.\np {4.2} Cast.\np {4.3} Haul.\np Rest.\n"},
    {"a.html", "<p>Do:<ol start=3><li>Row<ol type=a><li><p>hard</ol><li>Rest<ul><li>ashore</ul></ol><p>• Typed",
     "p Do:\nitem1 <3.> Row\nitem2 <a.> hard\nitem1 <4.> Rest\nitem2 ashore\nitem1 Typed\n"},
    {"a.html", "<table><tr><th rowspan=2>Die<th colspan=2>Wind<tr><th>Calm<th>Gale<tr><td>1<td><p>a<p>b<td>c</table>",
     "table Die|Wind|/|Calm|Gale/1|a b|c\n"},
    {"a.html",
     "<table><tr><td class=postprofile>Posts: 9<td><div class=postbody>1.1 Row.<div "
     "class=signature>Ahoy</div></div><tr><td>x<td>y</table>",
     "p {1.1} Row.\np x\np y\n"},
    {"a.htm", "<pre>\n1.1 Boats float on\nwater.\n\n1.2 Fish swim.\n</pre>",
     "p {1.1} Boats float on water.\np {1.2} Fish swim.\n"},

    {"a.html", "<ol><li><b>4.1</b> Row.<li>4.2 Sail.</ol>", "p {4.1} Row.\np {4.2} Sail.\n"},

    {"a.html", "<p>Row&lpar;s&rpar; &LT;b&GT; &check; &eel; R&D.", "p Row(s) <b> ✓ &eel; R&D.\n"},

    // Names that mislead.
    {"a.txt", "<!DOCTYPE html><p>1.1 <b>Row</b> on.", "p {1.1} Row on.\n"},
    {"a.txt", "# Eels\n\n## Nets\n\nThey *tear*.\n", "h1 Eels\nh2 Nets\np They tear.\n"},
    {"a.pdf", "1.1 Stars* stay*.\n", "p {1.1} Stars* stay*.\n"},
};

START_TEST(makes_these_blocks) {
    ck_assert_text(sketch(doc_of(cases[_i].name, str_of(cases[_i].text))), cases[_i].sketch);
}

START_TEST(markdown_reads_back_alike) {
    const Edition edition = {.doc = doc_of(cases[_i].name, str_of(cases[_i].text))};
    Buf out = {.arena = unit_arena()};
    ck_assert(write_markdown(unit_ctx(), &edition, &(WriteOptions){0}, &out));
    const Doc *copy = doc_of("copy.md", buf_str(&out));
    ck_assert_text(sketch(copy), cases[_i].sketch);
    ck_assert_text(places(copy), places(edition.doc).p);
}

START_TEST(markers_start_pages_and_columns) {
    const Doc *doc =
        doc_of("a.md", S("Cover\n<!-- page XII -->\nOne\n<!-- column 2 -->\ntwo <!-- page 017 --> three\n"));
    ck_assert_text(places(doc), ":0 xii:1 xii:2 17:0");
    ck_assert_text(places(doc_of("a.html", S("<!-- page 3 --><p>One\ntwo<!-- page 4 -->three"))), "3:0 3:0 4:0");
    ck_assert_text(places(doc_of("a.txt", S("One.\f\fThree.\n\f"))), "1:0 3:0");
    ck_assert_text(places(doc_of("a.md", S("One.\n\n\\page\n\nTwo.\n"))), "1:0 2:0");
}

START_TEST(rows_know_their_merged_cells) {
    const Doc *doc = doc_of("a.html", S("<table><tr><td rowspan=2>1<td colspan=2>Eel<tr><td>Pike<td>Carp</table>"));
    const Line *rows = doc->print.lines.at;
    ck_assert(rows[0].joins_left == 4 && rows[0].joins_up == 0);
    ck_assert(rows[1].joins_left == 0 && rows[1].joins_up == 1);
}

START_TEST(running_heads_go_and_folios_count) {
    const Doc *doc = doc_of("a.txt", S("EEL WARS\n\nBoats float on\n\n- 7 -\n\fEEL WARS\n\nwater.\n\n- 8 -\n\f"
                                       "EEL WARS\n\nFish swim.\n\n- 9 -\n"));
    ck_assert_text(sketch(doc), "p Boats float on water.\np Fish swim.\n");
    ck_assert_text(places(doc), "7:0 8:0 9:0");
}

START_TEST(text_that_recurs_is_no_running_head) {
    const Doc *doc = doc_of("a.txt", S("Roll again.\n\nAdd 1.\n\fRoll again.\n\nAdd 2.\n\fRoll again.\n\nAdd 3.\n"));
    ck_assert_uint_eq(doc->print.lines.len, 6);
}

START_TEST(finds_the_order_of_numbers) {
    ck_assert_int_eq(doc_of("a.md", S("9.17 Row.\n\n9.2 Sail.\n"))->order, ORDER_DECIMAL);
    ck_assert_int_eq(doc_of("a.md", S("4.31 Row.\n\n4.32 Sail.\n"))->order, ORDER_DECIMAL);
    ck_assert_int_eq(doc_of("a.md", S("8.9 Row.\n\n8.11 Sail.\n"))->order, ORDER_INTEGER);
    ck_assert_int_eq(doc_of("a.md", S("8.1 Row.\n\n8.2 Sail.\n"))->order, ORDER_INTEGER);
}

START_TEST(a_sheet_keeps_its_margin_numbers_and_struck_text) {
    Print print;
    ck_assert(read_print_bytes(unit_ctx(), S("a.md"), S("\n3. [Add] ~~one~~ two\n   more\n"), NULL, &print));
    ck_assert_uint_eq(print.lines.len, 2);
    const Line *line = &print.lines.at[0];
    ck_assert_text(line->text, "3. [Add] one two");
    ck_assert(line->run_count == 1 && line->runs[0].from == 9 && line->runs[0].to == 12);
    ck_assert_uint_eq(line->runs[0].style, STYLE_STRUCK);
    ck_assert(line->source_line == 2 && line[1].source_line == 3);
}

START_TEST(a_fragment_is_on_no_line) {
    Doc *doc = doc_of("a.md", S("1.1 Row.\n"));
    Print print;
    ck_assert(read_print_bytes(unit_ctx(), S("b.txt"), S("1.2 Sail if:\n- the wind\nblows\n"), NULL, &print));
    const Blocks blocks = shape_fragment(unit_ctx(), doc, print.lines.at, print.lines.len);
    Buf out = {.arena = unit_arena()};
    for (size_t i = 0; i < blocks.len; i++) {
        sketch_block(&out, blocks.at[i]);
        ck_assert_uint_eq(blocks.at[i]->spans->line, NO_LINE);
    }
    ck_assert_text(buf_str(&out), "p {1.2} Sail if:\nitem1 the wind blows\n");
    ck_assert_ptr_null(doc->first->next);
}

Suite *suite_shape(void) {
    Suite *suite = UNIT_SUITE("shape", markers_start_pages_and_columns, running_heads_go_and_folios_count,
                              text_that_recurs_is_no_running_head, finds_the_order_of_numbers,
                              a_sheet_keeps_its_margin_numbers_and_struck_text, a_fragment_is_on_no_line,
                              rows_know_their_merged_cells);
    TCase *table = tcase_create("cases");
    tcase_add_loop_test(table, makes_these_blocks, 0, COUNT_OF(cases));
    tcase_add_loop_test(table, markdown_reads_back_alike, 0, COUNT_OF(cases));
    suite_add_tcase(suite, table);
    return suite;
}
