#include "sheet/exact.h"

#include "sheet/exact_entry.h"
#include "sheet/list.h"
#include "sheet/masthead.h"
#include "sheet/set_off.h"

static bool only_guides(Look look, Str title) {
    return !(look.cues & (CUE_SECTION | CUE_MASTHEAD | CUE_WITHHOLDS | CUE_DEMAND)) && !str_istarts(title, S("module"));
}

bool heading_only_guides(Str title) {
    Arena scratch = {0};
    Shapes shapes = {0};
    const bool guides = only_guides(look_of(&shapes, &scratch, &(SheetText){0}, title), title);
    arena_free(&scratch);
    arena_free(&shapes.arena);
    return guides;
}

// Reads all down to the declaration, and returns the line after that.
static size_t read_masthead(SheetReader *reader, size_t from, size_t to) {
    const Line *lines = reader->text.lines;
    size_t end = from;
    while (end < to && !declares_exact(&reader->scratch, &lines[end])) {
        end++;
    }
    if (end == to) {
        return from;
    }
    for (size_t at = from; at <= end; at++) {
        arena_reset(&reader->scratch);
        const Masthead masthead = masthead_read(reader->ctx->arena, &reader->scratch, lines[at].text);
        const bool is_title = at == from && at < end;
        // A date or a version in the book's own title is not the sheet's.
        if (is_title) {
            reader->sheet->title = lines[at].text;
        } else {
            masthead_apply(&masthead, reader_look(reader, at, at + 1).cues & CUE_MASTHEAD, reader->sheet);
        }
        reader_add_remark(reader, is_title ? REMARK_TITLE : REMARK_PREAMBLE, at, at + 1);
    }
    return end + 1;
}

typedef enum PartKind { PART_OTHER, PART_HEADING, PART_EXACT, PART_PLAIN } PartKind;

// The lines [from, to).
typedef struct Part {
    PartKind kind;
    size_t from, to;
} Part;

static bool starts_paragraph(const SheetReader *reader, size_t at) {
    const Line *line = &reader->text.lines[at];
    return at == 0 || at == reader->text.count || line->gap >= GAP_BLOCK || line->kind != LINE_TEXT ||
           line[-1].kind == LINE_HEADING || line_is_set_off(line) != line_is_set_off(line - 1);
}

static Part part_at(SheetReader *reader, size_t at, size_t to) {
    const Line *lines = reader->text.lines;
    Part part = {PART_OTHER, at, at + 1};
    if (line_is_set_off(&lines[at]) || !starts_paragraph(reader, at)) {
        return part;
    }
    if (lines[at].kind == LINE_HEADING) {
        part.kind = only_guides(reader_look(reader, at, at + 1), lines[at].text) ? PART_HEADING : PART_OTHER;
        return part;
    }
    size_t end = at + 1;
    while (end < to && !starts_paragraph(reader, end)) {
        end++;
    }
    const Str order = text_of_lines(&reader->text, at, end);
    const bool awaits = str_last(order) == ':';
    const size_t order_end = end;
    while (awaits && end < to && line_is_set_off(&lines[end])) {
        end++;
    }
    arena_reset(&reader->scratch);
    if (awaits == (end > order_end) && is_exact_order(&reader->builder, order)) {
        return (Part){PART_EXACT, at, end};
    }
    const Opening opening = end == at + 1 && !awaits ? reader_opening(reader, at, end) : (Opening){0};
    part.kind = opening.instructs && !opening.in_block ? PART_PLAIN : PART_OTHER;
    return part;
}

static void read_part(SheetReader *reader, Part part) {
    Heritage *heritage = &reader->builder.heritage;
    if (part.kind == PART_HEADING) {
        *heritage = (Heritage){0};
        reader_add_remark(reader, REMARK_HEADING, part.from, part.to);
        return;
    }
    heritage->previous = heritage->section;
    if (part.kind == PART_PLAIN) {
        reader_add_entry(reader, part.from, part.to);
        for (size_t i = reader->builder.entry_start; i < reader->sheet->edits.len; i++) {
            reader->sheet->edits.at[i]->literal = true;
        }
        return;
    }
    size_t order_end = part.from;
    while (order_end < part.to && !line_is_set_off(&reader->text.lines[order_end])) {
        order_end++;
    }
    reader_start_entry(reader, part.from, part.to);
    arena_reset(&reader->scratch);
    exact_entry_build(&reader->builder, part.from, order_end, part.to);
    reader_end_entry(reader);
}

// What follows an entry in another manner may take it back or limit it, so both are left to the list.
static bool may_be_qualified(SheetReader *reader, Part part, Part next) {
    const bool is_text = next.kind == PART_OTHER && reader->text.lines[next.from].kind != LINE_HEADING;
    return is_text && part.kind != PART_HEADING &&
           reader_look(reader, next.from, next.to).cues & (CUE_SEQUEL | CUE_REASON | CUE_PIVOT);
}

// Whether new text is followed by words that are no entry, heading or remark on it, and so may be more of it.
static bool may_run_on(SheetReader *reader, Part part, Part next) {
    const Line *lines = reader->text.lines;
    if (part.kind != PART_EXACT || next.kind != PART_OTHER || !line_is_set_off(&lines[part.to - 1])) {
        return false;
    }
    if (lines[next.from].kind == LINE_HEADING || may_be_qualified(reader, part, next)) {
        return false;
    }
    const bool is_entry =
        look_is_placed(reader_look(reader, next.from, next.to)) || reader_opening(reader, next.from, next.to).instructs;
    return lines[next.from].gap == GAP_NONE || !is_entry;
}

void read_exact_list(SheetReader *reader, size_t from, size_t to) {
    size_t others = read_masthead(reader, from, to); // where the lines start that are not read yet
    Part next = others < to ? part_at(reader, others, to) : (Part){.from = to};
    while (next.from < to && !reader->failed) {
        const Part part = next;
        next = part.to < to ? part_at(reader, part.to, to) : (Part){PART_HEADING, to};
        if (part.kind == PART_OTHER || (part.kind == PART_PLAIN && may_be_qualified(reader, part, next))) {
            continue;
        }
        if (others < part.from) {
            read_entry_list(reader, others, part.from);
        }
        const bool withheld = reader->builder.heritage.withheld;
        const bool is_taken_back =
            may_be_qualified(reader, part, next) && reader_look(reader, next.from, next.to).cues & CUE_SEQUEL;
        reader->builder.heritage.withheld |= is_taken_back;
        reader->builder.misgiving = may_run_on(reader, part, next)
                                        ? S("the text under its new text is not set off, and may be more of it")
                                        : S("");
        read_part(reader, part);
        reader->builder.heritage.withheld &= withheld;
        others = part.to;
    }
    if (others < to && !reader->failed) {
        read_entry_list(reader, others, to);
    }
}
