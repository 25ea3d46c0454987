// What a paragraph holds: text, breaks, fields, pictures and the marks of notes.
#include "read/decode.h"
#include "read/figures.h"
#include "read/word/formula.h"
#include "read/word/reader.h"
#include "read/word/run_text.h"

void word_start_line(WordReader *reader, bool first) {
    Line *next = &reader->lines->next;
    const uint8_t own = first || reader->look.kind != LINE_BULLET ? reader->look.kind : LINE_TEXT;
    next->kind = reader->aside ? reader->aside : own;
    next->level = first || next->kind == LINE_HEADING ? reader->look.level : 0;
    next->source_line = (uint32_t)reader->lines->print->lines.len + 1;
}

// Pictures are lines too.
bool word_end_line(WordReader *reader) {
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
void word_turn_page(WordReader *reader, bool typed) {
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
    if (!only_number && word_end_line(reader)) {
        reader->declared.joint = joint;
        word_start_line(reader, false);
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
    } else if (word_end_line(reader)) {
        reader->declared.joint = S("\n");
        lines_break(lines);
        word_start_line(reader, false);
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
    const bool ends_cell = reader->tabbed && lines_has_text(lines) && lines->text.p[lines->text.len - 1] != '\t';
    if (ends_cell || reader->in_last_column) {
        lines_next_cell(lines);
    } else if (!reader->tabbed) {
        lines_add(lines, S(" "));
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
        word_turn_page(reader, name.p[0] == 'b');
    } else if (str_in(name, "br cr")) {
        break_line(reader);
    } else if (str_in(name, "sym")) {
        reader->field.len = 0;
        word_add_symbol(reader->lines, reader->scratch, node);
    } else if (str_in(name, "footnoteReference endnoteReference")) {
        add_raised(reader, !reader->aside ? notes_cite(&reader->notes, node) : (CitedNote){0});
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

bool word_is_container(const xmlNode *node) {
    return word_name(node).len && !str_in(word_name(node), "pPr rPr sdtPr sdtEndPr tcPr sectPr Fallback");
}

void word_read_runs(WordReader *reader, const xmlNode *parent) {
    Lines *lines = reader->lines;
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "r")) {
            read_run(reader, node);
        } else if (xml_is(node, "oMath") || xml_is(node, "oMathPara")) {
            figures_add(lines, word_equation(&reader->styles, reader->scratch, node, reader->look.text.hidden));
        } else if (xml_is(node, "fldSimple")) {
            const bool has_result = xml_text(reader->scratch, node).len > 0;
            buf_add(&reader->field, has_result ? S("") : xml_attribute(node, "instr"));
            word_read_runs(reader, node);
            end_field(reader);
        } else if (word_is_container(node)) {
            const Link *outer = lines->link;
            const Str url =
                xml_is(node, "hyperlink") ? package_target(&reader->package, xml_attribute(node, "id")) : (Str){0};
            lines->link = url.len ? lines_url(lines, url) : outer;
            word_read_runs(reader, node);
            lines->link = outer;
        }
    }
}
