#include "read/word/word.h"

#include "core/limits.h"
#include "core/xml.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/figures.h"
#include "read/text/typed.h"
#include "read/word/formula.h"
#include "read/word/notes.h"
#include "read/word/pages.h"
#include "read/word/restyled.h"
#include "read/word/run_text.h"
#include "read/word/tracked.h"

typedef VEC(const xmlNode *) Nodes;

typedef struct WordReader {
    Lines *lines;
    Arena *scratch;
    WordPackage package;
    WordStyles styles;
    ParagraphLook look; // of the paragraph being read
    WordNotes notes;
    Nodes boxes;                // text boxes that follow this paragraph
    Declarations *declarations; // NULL unless the file's own word on its structure is taken
    Declared declared;          // of the coming line
    WordSections sections;
    size_t section;          // the one being read
    CitedNote note;          // being read
    const xmlNode *drop_cap; // the paragraph that holds the first letter of the next
    Buf field;               // the instruction of the one being read, until it shows a result
    uint8_t aside;           // LINE_FOOTNOTE within a note
    bool in_cell;            // everything stays on one line
    bool in_last_column;     // that Word can have, in a file of emend's
    bool tabbed;             // the paragraph is a table's row, with tabs between its cells
    bool lifted;             // the last run with text was
    bool raised;             // and it was taken for a mark or a power
    bool page_owed;          // a page started within this row
    bool laid_out;           // Word recorded where its pages start
    bool has_headings;
} WordReader;

static void read_blocks(WordReader *reader, const xmlNode *parent);

static void start_line(WordReader *reader, bool first) {
    Line *next = &reader->lines->next;
    const uint8_t own = first || reader->look.kind != LINE_BULLET ? reader->look.kind : LINE_TEXT;
    next->kind = reader->aside ? reader->aside : own;
    next->level = first || next->kind == LINE_HEADING ? reader->look.level : 0;
    next->source_line = (uint32_t)reader->lines->print->lines.len + 1;
}

// Pictures are lines too.
static bool end_line(WordReader *reader) {
    const bool had_text = lines_end(reader->lines);
    Declarations *declarations = reader->declarations;
    while (declarations && declarations->lines.len < reader->lines->print->lines.len) {
        PUSH(reader->lines->ctx->arena, &declarations->lines, reader->declared);
    }
    reader->declared.continues |= had_text;
    return had_text;
}

// A fraction or a sign that is a field may have no result.
static void end_field(WordReader *reader) {
    figures_add(reader->lines, word_field(reader->scratch, buf_str(&reader->field)));
    reader->field.len = 0;
}

// Word records a page that a break started a second time, before its first word, so only a break that was `typed`
// leaves a page blank.
static void turn_page(WordReader *reader, bool typed) {
    Lines *lines = reader->lines;
    if (lines->options->tracked) { // editing has moved the pages
        lines_add(lines, typed ? S(" ") : S(""));
        return;
    }
    if (reader->in_cell || reader->aside) {
        reader->page_owed = reader->in_cell;
        return;
    }
    const bool only_number = reader->look.number.len && lines->text.len == reader->look.number.len;
    const Str joint = typed || lines->space ? S(" ") : S("");
    if (!only_number && end_line(reader)) {
        reader->declared.joint = joint;
        start_line(reader, false);
        lines->next.flags |= LINE_JOINS;
    }
    if ((typed || !lines->turned) && lines->print->lines.len) {
        lines_next_page(lines);
    }
}

static void break_line(WordReader *reader) {
    Lines *lines = reader->lines;
    if (reader->in_cell) {
        lines_add(lines, S(" "));
    } else if (end_line(reader)) {
        reader->declared.joint = S("\n");
        lines_break(lines);
        start_line(reader, false);
    } else {
        reader->declared.joint = S("\n\n");
        lines_gap(lines, GAP_BLOCK);
    }
}

// Without a number, the mark is what the rest of the run holds.
static void add_raised(WordReader *reader, CitedNote note) {
    Lines *lines = reader->lines;
    const uint16_t style = lines->style;
    if (note.keeps_figures && reader->declarations) {
        lines->style = OWN_RAISED << OWN_STYLE_SHIFT;
    } else {
        lines->style = STYLE_SUPER;
        lines_start_mark(lines);
    }
    if (note.number) {
        lines_add(lines, str_format(reader->scratch, "%zu", note.number));
        lines->style = style;
    }
}

// Several tabs in a row only reach the next column.
static void add_tab(WordReader *reader) {
    Lines *lines = reader->lines;
    if (reader->in_last_column) {
        lines_next_cell(lines);
    } else if (!reader->tabbed) {
        lines_add(lines, S(" "));
    } else if (lines_has_text(lines) && lines->text.p[lines->text.len - 1] != '\t') {
        lines_next_cell(lines);
    }
}

// emend writes a printed figure at its own size.
static const Picture *with_size(const WordReader *reader, const Picture *picture, const xmlNode *frame) {
    const xmlNode *extent = xml_child(frame, "extent");
    const bool is_figure = str_starts(xml_attribute(xml_child(frame, "docPr"), "name"), S(OWN_FIGURE_NAME));
    int64_t width = 0;
    int64_t height = 0;
    if (!reader->declarations || !is_figure || !str_to_int(xml_attribute(extent, "cx"), &width) ||
        !str_to_int(xml_attribute(extent, "cy"), &height)) {
        return picture;
    }
    Picture *sized = NEW(reader->lines->ctx->arena, Picture);
    *sized =
        (Picture){S(""), picture->type, picture->bytes, (float)width / OWN_POINT_EMUS, (float)height / OWN_POINT_EMUS};
    return sized;
}

// Finds the pictures, text boxes and emoji in a drawing.
static void read_drawing(WordReader *reader, const xmlNode *parent, const xmlNode *frame) {
    frame = xml_child(parent, "docPr") ? parent : frame;
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "blip") || xml_is(node, "imagedata")) {
            const Str id = xml_attribute(node, xml_is(node, "blip") ? "embed" : "id");
            const Str description = decode_clean(reader->scratch, xml_attribute(xml_child(frame, "docPr"), "descr"));
            lines_picture(reader->lines, with_size(reader, package_picture(&reader->package, id), frame), description);
        } else if (xml_is(node, "symEx")) {
            word_add_symbol(reader->lines, reader->scratch, node);
        } else if (xml_is(node, "txbxContent")) {
            PUSH(reader->scratch, &reader->boxes, node);
        } else if (node->type == XML_ELEMENT_NODE && !xml_is(node, "Fallback")) {
            read_drawing(reader, node, frame);
        }
    }
}

// LibreOffice puts a joiner in the first cell of a tracked row, to have something to track.
static Str without_filler(const WordReader *reader, Str text) {
    const Str joiner = S("\u200D");
    if (!reader->in_cell || (lines_has_text(reader->lines) && !str_eq(text, joiner))) {
        return text;
    }
    text = str_starts(text, joiner) ? str_from(text, joiner.len) : text;
    return str_ends(text, joiner) ? str_slice(text, 0, text.len - joiner.len) : text;
}

static void read_run_part(WordReader *reader, const xmlNode *node, const RunLook *look) {
    const Str name = word_name(node);
    if (str_in(name, "t")) {
        const Str text = without_filler(reader, xml_text(reader->scratch, node));
        reader->field.len = text.len ? 0 : reader->field.len;
        if (reader->look.own == OWN_VERBATIM && !reader->in_cell) {
            buf_add(&reader->lines->text, decode_clean(reader->scratch, text));
        } else {
            word_add_text(reader->lines, reader->scratch, look, text);
        }
    } else if (str_in(name, "instrText")) {
        buf_add(&reader->field, xml_text(reader->scratch, node));
    } else if (str_in(name, "fldChar")) {
        if (str_in(xml_attribute(node, "fldCharType"), "end")) {
            end_field(reader);
        } else if (str_in(xml_attribute(node, "fldCharType"), "begin")) {
            reader->field.len = 0;
        }
    } else if (str_in(name, "tab ptab")) {
        add_tab(reader);
    } else if (str_in(name, "noBreakHyphen")) {
        lines_add(reader->lines, S("-"));
    } else if (str_in(name, "lastRenderedPageBreak") ||
               (str_in(name, "br") && str_in(xml_attribute(node, "type"), "page"))) {
        reader->laid_out |= name.p[0] == 'l';
        turn_page(reader, name.p[0] == 'b');
    } else if (str_in(name, "br cr")) {
        break_line(reader);
    } else if (str_in(name, "sym")) {
        reader->field.len = 0;
        word_add_symbol(reader->lines, reader->scratch, node);
    } else if (str_in(name, "footnoteReference endnoteReference")) {
        add_raised(reader, reader->aside ? (CitedNote){0} : notes_cite(&reader->notes, node));
    } else if (str_in(name, "footnoteRef endnoteRef")) {
        add_raised(reader, reader->note);
    } else if (str_in(name, "drawing pict object AlternateContent")) {
        read_drawing(reader, node, NULL);
    }
}

static void read_run(WordReader *reader, const xmlNode *run) {
    const RunLook look = styles_run(&reader->styles, xml_child(run, "rPr"), reader->look.text);
    if (xml_child(run, "t") && !look.hidden) {
        // Text of full size is also lifted only to align it, but then it does not start against a word.
        const char last = str_last(buf_str(&reader->lines->text));
        const bool touches = last && last != '\t' && !reader->lines->space;
        reader->raised = look.lifted && (reader->lifted ? reader->raised && last : touches);
        reader->lifted = look.lifted;
    }
    reader->lines->style = look.style | (look.lifted && reader->raised ? STYLE_SUPER : 0);
    for (const xmlNode *node = run->children; node && !look.hidden; node = node->next) {
        read_run_part(reader, node, &look);
    }
    reader->lines->style = 0;
}

static bool is_container(const xmlNode *node) {
    return word_name(node).len && !str_in(word_name(node), "pPr rPr sdtPr sdtEndPr tcPr sectPr Fallback");
}

static void read_runs(WordReader *reader, const xmlNode *parent) {
    Lines *lines = reader->lines;
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "r")) {
            read_run(reader, node);
        } else if (xml_is(node, "oMath") || xml_is(node, "oMathPara")) {
            figures_add(lines, word_equation(&reader->styles, reader->scratch, node, reader->look.text.hidden));
        } else if (xml_is(node, "fldSimple")) {
            const bool has_result = xml_text(reader->scratch, node).len > 0;
            buf_add(&reader->field, has_result ? S("") : xml_attribute(node, "instr"));
            read_runs(reader, node);
            end_field(reader);
        } else if (is_container(node)) {
            const Link *outer = lines->link;
            const Str url =
                xml_is(node, "hyperlink") ? package_target(&reader->package, xml_attribute(node, "id")) : (Str){0};
            lines->link = url.len ? lines_url(lines, url) : outer;
            read_runs(reader, node);
            lines->link = outer;
        }
    }
}

// Text boxes and notes stand after the paragraph or table that holds them.
static void read_asides(WordReader *reader) {
    const Nodes boxes = reader->boxes;
    const CitedNotes cited = reader->notes.due;
    const bool quoted = reader->lines->quoted;
    reader->boxes = (Nodes){0};
    reader->notes.due = (CitedNotes){0};
    for (size_t i = 0; i < cited.len; i++) {
        reader->aside = LINE_FOOTNOTE;
        reader->note = cited.at[i];
        read_blocks(reader, cited.at[i].node);
        reader->aside = LINE_TEXT;
    }
    for (size_t i = 0; i < boxes.len; i++) {
        reader->lines->quoted = true;
        read_blocks(reader, boxes.at[i]);
    }
    reader->lines->quoted = quoted;
}

// Whether tabs part the paragraph into three cells or more, of which the first is no rule's or item's number.
static bool is_tabbed(WordReader *reader, const xmlNode *paragraph) {
    enum { FEWEST_CELLS = 3, LONGEST_ROW = 160 };
    Buf first = {.arena = reader->scratch};
    size_t cells = 0;
    size_t length = 0;
    bool parted = true;
    for (const xmlNode *run = paragraph && xml_is(paragraph, "p") ? paragraph->children : NULL; run; run = run->next) {
        for (const xmlNode *node = xml_is(run, "r") ? run->children : NULL; node; node = node->next) {
            const Str text = xml_is(node, "t") ? str_trim(xml_text(reader->scratch, node)) : S("");
            cells += text.len && parted;
            parted = xml_is(node, "tab") || (parted && !text.len);
            length += xml_is(node, "br") ? LONGEST_ROW : text.len;
            buf_add(&first, cells == 1 && length < LONGEST_ROW ? text : S(""));
        }
    }
    return cells >= FEWEST_CELLS && length < LONGEST_ROW && !typed_is_label(buf_str(&first));
}

// People who do not know Word's tables set them with tabs, a paragraph for each row.
static void start_tabbed_row(WordReader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    if (reader->declarations || lines->next.kind != LINE_TEXT || reader->look.number.len ||
        !is_tabbed(reader, paragraph)) {
        return;
    }
    const bool goes_on = is_tabbed(reader, xmlPreviousElementSibling((xmlNode *)paragraph)) &&
                         lines->print->lines.len && LAST(&lines->print->lines).kind == LINE_ROW;
    reader->tabbed = goes_on || is_tabbed(reader, xmlNextElementSibling((xmlNode *)paragraph));
    if (reader->tabbed) {
        reader->look.kind = lines->next.kind = LINE_ROW;
        lines->next.gap = goes_on ? GAP_NONE : GAP_BLOCK;
    }
}

// A heading style is the easiest way to number rules, so whole sentences in one are no heading.
static void demote_prose(Lines *lines) {
    enum { LONGEST_HEADING = 60 };
    const Str text = {lines->text.p, lines->text.len};
    Number number;
    const bool is_prose = text.len > LONGEST_HEADING && is_one_of(str_last(text), ".:");
    if (lines->next.kind == LINE_HEADING && is_prose && number_scan(text, &number) && number.parts > 1) {
        lines->next.kind = LINE_TEXT;
        lines->next.level = 0;
    }
}

static void end_section(WordReader *reader, const xmlNode *properties) {
    const WordSections *sections = &reader->sections;
    if (reader->section + 1 < sections->len && sections->at[reader->section].properties == properties) {
        WordSection *next = &sections->at[++reader->section];
        const bool turns = section_turns_page(next->properties);
        if (turns) {
            turn_page(reader, false);
        }
        next->page = reader->lines->print->pages.len - turns;
    }
}

static bool shows_text(const WordReader *reader, const xmlNode *node) {
    if (xml_is(node, "r")) {
        return xml_child(node, "t") && !styles_run(&reader->styles, xml_child(node, "rPr"), reader->look.text).hidden;
    }
    const xmlNode *child = is_container(node) ? node->children : NULL;
    while (child && !shows_text(reader, child)) {
        child = child->next;
    }
    return child != NULL;
}

static void start_paragraph(WordReader *reader, const xmlNode *paragraph) {
    reader->look = styles_paragraph(&reader->styles, xml_child(paragraph, "pPr"));
    if (reader->look.starts_page) {
        turn_page(reader, false);
    }
    if (!reader->in_cell) {
        reader->declared = (Declared){
            .is_counted = reader->look.number.len > 0, .depth = reader->look.depth, .style = reader->look.own};
        start_line(reader, true);
        lines_gap(reader->lines, GAP_BLOCK);
        reader->has_headings |= reader->look.kind == LINE_HEADING;
        start_tabbed_row(reader, paragraph);
    } else {
        reader->declared.style = reader->look.own;
    }
    // A hidden paragraph takes a number, but does not show it.
    const xmlNode *mark = xml_child(xml_child(paragraph, "pPr"), "rPr");
    const bool hidden = styles_run(&reader->styles, mark, reader->look.text).hidden && !shows_text(reader, paragraph);
    const Str number = hidden ? S("") : decode_clean(reader->scratch, reader->look.number);
    lines_add(reader->lines, str_format(reader->scratch, " %.*s ", FMT(number)));
}

static void read_paragraph(WordReader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(paragraph, "pPr");
    const bool quoted = lines->quoted;
    const xmlNode *following = xmlNextElementSibling((xmlNode *)paragraph);
    while (following && str_in(word_name(following), "bookmarkStart bookmarkEnd")) {
        following = xmlNextElementSibling((xmlNode *)following);
    }
    if (following && xml_is(following, "p") && !reader->drop_cap && styles_is_drop_cap(&reader->styles, properties)) {
        reader->drop_cap = paragraph;
        return;
    }
    if (!reader->in_cell && !reader->aside) {
        notes_reach(&reader->notes, paragraph, true);
        read_asides(reader);
    }
    start_paragraph(reader, paragraph);
    lines->quoted |= reader->look.quoted && reader->declarations && !reader->in_cell;
    if (reader->drop_cap) {
        read_runs(reader, reader->drop_cap);
        reader->drop_cap = NULL;
    }
    read_runs(reader, paragraph);
    reader->tabbed = false;
    if (reader->in_cell) {
        return;
    }
    lines->quoted |= reader->look.quoted;
    if (!reader->declarations) {
        demote_prose(lines);
    } else if (reader->look.own == OWN_DIVIDER && !lines_has_text(lines)) {
        lines_divider(lines);
    }
    end_line(reader);
    lines->quoted = quoted;
    lines->next = (Line){.gap = MAX(lines->next.gap, GAP_BLOCK)};
    notes_reach(&reader->notes, paragraph, false);
    read_asides(reader);
}

static void gather(WordReader *reader, const xmlNode *parent, const char *name, Nodes *found) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, name)) {
            PUSH(reader->scratch, found, node);
        } else if (xml_is(node, "sdt") || xml_is(node, "sdtContent") || xml_is(node, "customXml")) {
            gather(reader, node, name, found);
        }
    }
}

static void read_row(WordReader *reader, const xmlNode *row, const Nodes *cells) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(row, "trPr");
    int64_t skipped = word_number(properties, "gridBefore", 0);
    lines->next.kind = LINE_ROW;
    lines->next.flags = word_is_on(properties, "tblHeader") ? LINE_HEADER_ROW : 0;
    lines->next.source_line = (uint32_t)lines->print->lines.len + 1;
    reader->in_cell = true;
    lines->next.joins_left = lines->next.joins_up = 0;
    for (size_t i = 0, column = 0; i < cells->len; i++) {
        for (int64_t n = 0; n < MIN(skipped, LIMIT_TABLE_COLUMNS); n++, column++) {
            lines_next_cell(lines);
        }
        reader->in_last_column = reader->declarations && column == OWN_LAST_COLUMN;
        read_blocks(reader, cells->at[i]);
        const xmlNode *cell = xml_child(cells->at[i], "tcPr");
        skipped = MIN(MAX(word_number(cell, "gridSpan", 1), 1), LIMIT_TABLE_COLUMNS);
        const bool goes_on = xml_child(cell, "vMerge") && !str_in(word_value(cell, "vMerge"), "restart");
        lines->next.joins_left |= lines_cells(column + 1, column + (size_t)skipped);
        lines->next.joins_up |= goes_on ? lines_cells(column, column + (size_t)skipped) : 0;
    }
    reader->in_cell = reader->in_last_column = false;
    if (reader->page_owed && !lines->turned) {
        lines_next_page(lines);
    }
    reader->page_owed = false;
    end_line(reader);
}

// A table of one cell is a box, and one within a cell only more of that cell's text.
static void read_table(WordReader *reader, const xmlNode *table) {
    Nodes rows = {0};
    gather(reader, table, "tr", &rows);
    if (!reader->in_cell) {
        end_line(reader);
        reader->declared = (Declared){0};
        lines_gap(reader->lines, GAP_BLOCK);
    }
    for (size_t i = 0; i < rows.len && !reader->lines->failed; i++) {
        Nodes cells = {0};
        const xmlNode *properties = xml_child(rows.at[i], "trPr");
        if (!word_is_on(properties, "hidden")) {
            gather(reader, rows.at[i], "tc", &cells);
        }
        if (!reader->in_cell && cells.len && (rows.len > 1 || cells.len > 1 || reader->declarations)) {
            read_row(reader, rows.at[i], &cells);
            continue;
        }
        for (size_t cell = 0; cell < cells.len; cell++) {
            read_blocks(reader, cells.at[cell]);
        }
    }
    if (!reader->in_cell) {
        reader->lines->next = (Line){.gap = GAP_BLOCK};
        read_asides(reader);
    }
}

static void read_blocks(WordReader *reader, const xmlNode *parent) {
    for (const xmlNode *node = parent->children; node && !reader->lines->failed; node = node->next) {
        if (xml_is(node, "p")) {
            read_paragraph(reader, node);
            end_section(reader, xml_child(xml_child(node, "pPr"), "sectPr"));
        } else if (xml_is(node, "tbl")) {
            read_table(reader, node);
        } else if (is_container(node)) {
            read_blocks(reader, node);
        }
    }
}

// A section's properties stand at its end, but say how it starts.
static void find_sections(WordReader *reader, const xmlNode *body) {
    Nodes paragraphs = {0};
    gather(reader, body, "p", &paragraphs);
    for (size_t i = 0; i <= paragraphs.len; i++) {
        const xmlNode *properties = xml_child(i < paragraphs.len ? xml_child(paragraphs.at[i], "pPr") : body, "sectPr");
        if (properties) {
            PUSH(reader->scratch, &reader->sections, (WordSection){properties, reader->sections.len ? SIZE_MAX : 0});
        }
    }
}

// The custom properties say whether emend wrote the file, and which of its tracked changes.
static Str read_own_properties(WordReader *reader, Strs *authors) {
    const xmlNode *root = package_custom_properties(&reader->package);
    Str fingerprint = {0};
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        const Str name = xml_attribute(node, "name");
        if (str_eq(name, S(OWN_PROPERTY_TEXT))) {
            fingerprint = xml_text(reader->lines->ctx->arena, xmlFirstElementChild(node));
        } else if (str_starts(name, S(OWN_PROPERTY_AUTHOR))) {
            PUSH(reader->scratch, authors, xml_text(reader->scratch, xmlFirstElementChild(node)));
        }
    }
    return fingerprint;
}

// False after reporting why the text cannot be read as the options ask.
static bool prepare(WordReader *reader, xmlNode *body, Declarations *declarations) {
    static const char *const NOTE_PARTS[] = {"footnotes.xml", "endnotes.xml"};
    Lines *lines = reader->lines;
    Tracking tracking = {reader->scratch, lines->options};
    const Str fingerprint = read_own_properties(reader, &tracking.own);
    reader->styles = styles_read(&reader->package, reader->scratch);
    if (declarations && fingerprint.len && reader->styles.has_own) {
        reader->declarations = declarations;
        reader->styles.takes_own = true;
        declarations->fingerprint = fingerprint;
        restore_headings(body);
    }
    tracking_settle(&tracking, body);
    for (size_t i = 0; i < COUNT_OF(NOTE_PARTS); i++) {
        xmlNode *root = package_part(&reader->package, NOTE_PARTS[i]);
        tracking_settle(&tracking, root);
        notes_index(&reader->notes, root);
    }
    notes_find_places(&reader->notes, body);
    find_sections(reader, body);
    return !lines->failed && tracking_check(lines->ctx, &tracking, (Where){lines_where(lines).file, 0});
}

void read_docx(Lines *lines, Str bytes, Declarations *declarations) {
    Arena scratch = {0};
    WordReader reader = {.lines = lines, .scratch = &scratch, .notes.arena = &scratch, .field.arena = &scratch};
    xmlNode *body = package_open(&reader.package, lines, bytes);
    lines->failed = !body || !prepare(&reader, body, declarations);
    if (!lines->failed) {
        read_blocks(&reader, body);
        end_line(&reader);
        settle_pages(lines, &reader.sections, reader.laid_out);
        for (size_t i = 0; i < lines->print->lines.len && !reader.has_headings; i++) {
            lines->print->lines.at[i].flags |= LINE_PLAIN;
        }
    }
    package_close(&reader.package);
    arena_free(&scratch);
}
