#include "sheet/overlay.h"

#include "core/unicode.h"
#include "doc/number.h"
#include "doc/sentence.h"
#include "sheet/list.h"

enum { LONGEST_HEADING = 80, LONGEST_TERM = 60 };

typedef struct Overlay {
    SheetReader *reader;
    size_t end;
    Str section;   // the number of the heading above; empty in commentary
    bool enclosed; // that number is in brackets, and so are the overlay's own
    bool adding;   // after "[Add]"
} Overlay;

static bool is_instruction(SheetReader *reader, size_t from, size_t to) {
    arena_reset(&reader->scratch);
    const Opening opening = entry_opening(&reader->builder, text_of_lines(&reader->text, from, to));
    return opening.instructs && !opening.prefaced;
}

static bool is_shouted(Str text) {
    size_t capitals = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (is_lower(text.p[i])) {
            return false;
        }
        capitals += is_upper(text.p[i]);
    }
    return capitals > 2;
}

// The words after a rule number that starts the line; NULL pointer if none does, or if it is only cited.
static Str after_number(const Line *line, Number *number) {
    if (line->kind == LINE_ROW || !number_scan(line->text, number) || number->parts < 2) {
        return (Str){0};
    }
    Str rest = str_trim(str_from(line->text, number->length));
    return rune_is_lower(rune_at(rest, 0)) ? ((Str){0}) : rest;
}

// "[9.0] FIRE COMBAT"
static bool is_section(const Line *line, Number *number) {
    Str title = after_number(line, number);
    return title.len && title.len < LONGEST_HEADING && !ends_sentence(title) &&
           (line->kind == LINE_HEADING || (is_shouted(title) && str_ends(number->bare, S(".0"))));
}

// The length of an "[Add]" that starts the line, or 0.
static size_t add_mark(const Line *line) { return str_istarts(line->text, S("[add]")) ? strlen("[add]") : 0; }

static size_t paragraph_end(const SheetText *text, size_t at, size_t end) {
    const Line *lines = text->lines;
    bool alone = lines[at].kind == LINE_HEADING || lines[at].kind == LINE_DIVIDER;
    Number number;
    for (at++; !alone && at < end; at++) {
        const Line *line = &lines[at];
        bool numbered = after_number(line, &number).p && (ends_sentence(line[-1].text) || is_shouted(line[-1].text));
        bool apart = line->gap >= GAP_BLOCK && !(line->kind == line[-1].kind && line->kind != LINE_TEXT);
        if (apart || numbered || add_mark(line) || line->kind == LINE_HEADING || line->kind == LINE_DIVIDER ||
            is_section(line - 1, &number)) {
            break;
        }
    }
    return at;
}

// An overlay adds to a book. A sheet that says that it corrects one is a list, whatever its headings are like.
static bool is_called_errata(const SheetReader *reader, size_t from, size_t to) {
    enum { TITLE_LINES = 4 };
    for (size_t at = from; at < MIN(to, from + TITLE_LINES); at++) {
        const Str text = reader->text.lines[at].text;
        if (str_ifind(text, S("errata")) != NOT_FOUND && !ends_sentence(text)) {
            return true;
        }
    }
    return false;
}

bool is_overlay(SheetReader *reader, size_t from, size_t to) {
    size_t sections = 0;
    size_t passages = 0;
    size_t entries = 0;
    Number number;
    for (size_t at = from; at < to; at++) {
        const Line *line = &reader->text.lines[at];
        if (add_mark(line) && sections) {
            return true;
        }
        sections += is_digit(str_at(line->text, 1)) || is_digit(str_at(line->text, 0)) ? is_section(line, &number) : 0;
    }
    for (size_t at = from; at < to && sections >= 2; at++) {
        const Line *line = &reader->text.lines[at];
        if (!is_section(line, &number) && after_number(line, &number).len) {
            const bool is_entry = reader_look(reader, at, at + 1).cues & (CUE_DEMAND | CUE_LABELLED | CUE_QUESTION);
            ++*(is_entry ? &entries : &passages);
        }
    }
    return passages > 2 * entries && !is_called_errata(reader, from, to);
}

static bool is_all_bold(const Line *line, size_t to) {
    size_t covered = 0;
    for (size_t i = 0; i < line->run_count && line->runs[i].from <= covered + 1 && (line->runs[i].style & STYLE_BOLD);
         i++) {
        covered = line->runs[i].to;
    }
    return covered >= to && to;
}

// "Example 1:" and "Design Notes", as a heading or a run-in title in bold; any other unnumbered heading too.
static bool starts_commentary(SheetReader *reader, size_t at) {
    const Line *line = &reader->text.lines[at];
    if (line->kind == LINE_HEADING || line->kind == LINE_DIVIDER) {
        return true;
    }
    Str title = str_slice(line->text, 0, str_find_char(line->text, ':'));
    if (title.len > LONGEST_TERM || line->kind != LINE_TEXT) {
        return false;
    }
    arena_reset(&reader->scratch);
    Chart chart = chart_new(&reader->scratch, lex(&reader->scratch, title, (LexOptions){0}));
    const bool counted = chart.tokens.len == 3 && chart.tokens.at[1].traits & TRAIT_NUMBER;
    const bool bold = is_all_bold(line, title.len) && !str_ieq(chart.tokens.at[0].text, S("example"));
    return (title.len + 1 >= line->text.len || counted || bold) && chart_fits(&chart, GOAL_COMMENTARY, 0, NULL);
}

// The term that a glossary entry starts with: in italics or bold, or capitalised before a colon.
static Str term_of(const Line *line) {
    size_t end = str_find_char(line->text, ':');
    if (line->run_count && line->runs[0].from == 0) {
        Str rest = str_trim(str_from(line->text, line->runs[0].to));
        Str styled = str_slice(line->text, 0, line->runs[0].to);
        bool closed = str_last(styled) == ':' || str_ends(styled, S("–")) || str_last(styled) == '-' ||
                      str_last(styled) == '.' || is_one_of(str_at(rest, 0), ":-") || str_starts(rest, S("–"));
        end = closed ? line->runs[0].to : end;
    }
    Str term = str_trim_set(str_slice(line->text, 0, end), " :-.");
    term = str_trim(str_slice(term, 0, term.len - (str_ends(term, S("–")) ? strlen("–") : 0)));
    bool plain = line->kind == LINE_TEXT && end <= LONGEST_TERM && rune_is_upper(rune_at(term, 0));
    return plain && !str_in(term, "note notes example exception nb") ? term : (Str){0};
}

// A numbered passage of the overlay's own, and not one that it quotes from another book.
static bool starts_passage(const Overlay *overlay, const Line *line, Number *number) {
    if (!after_number(line, number).len) {
        return false;
    }
    Str chapter = str_slice(overlay->section, 0, str_find_char(overlay->section, '.') + 1);
    return overlay->section.len &&
           (number->enclosed == overlay->enclosed || (chapter.len && str_starts(number->bare, chapter)));
}

// A passage takes the paragraphs, lists and tables after it, up to the next thing of its own rank.
static size_t passage_end(Overlay *overlay, size_t at, Str own_number, bool term) {
    SheetReader *reader = overlay->reader;
    const SheetText *text = &reader->text;
    at = paragraph_end(text, at, overlay->end);
    while (at < overlay->end) {
        const Line *line = &text->lines[at];
        size_t next = paragraph_end(text, at, overlay->end);
        Number number;
        bool numbered = starts_passage(overlay, line, &number);
        // A table's caption repeats the number of its case.
        bool caption = numbered && str_eq(number.bare, own_number) && next < overlay->end &&
                       (text->lines[next].kind == LINE_ROW || text->lines[next - 1].kind == LINE_ROW);
        if ((numbered && !caption) || is_section(line, &number) || add_mark(line) || starts_commentary(reader, at) ||
            (term && term_of(line).len) || (line->kind == LINE_TEXT && is_instruction(reader, at, next))) {
            break;
        }
        at = next;
    }
    return at;
}

static Edit *add_passage(SheetReader *reader, size_t from, size_t to, size_t skip, Str rule) {
    Builder *builder = &reader->builder;
    Entry *entry = reader_start_entry(reader, from, to);
    Str body = str_trim(str_from(entry->text, skip));
    Edit *edit = edit_new(builder, OP_ATTACH, body);
    PUSH(builder->arena, &entry->roles, (RoleSpan){entry->text, WORD_NEW});
    Rune first = rune_at(body, 0);
    if (skip && (first == '"' || first == 0x201c)) {
        size_t start = 0;
        size_t end = body.len;
        rune_next(body, &start);
        Rune last = rune_before(body, end);
        if (last == '"' || last == 0x201d) {
            rune_prev(body, &end);
        }
        body = str_slice(body, start, end);
    }
    edit->new_text = text_tidy(builder->arena, builder->text, body, false);
    text_keep_lines(builder->arena, builder->text, body, edit);
    if (rule.len) {
        PUSH(builder->arena, &edit->address, (Step){.unit = UNIT_RULE, .name = rule});
    }
    entry_keep(builder, edit);
    return edit;
}

static void start_section(Overlay *overlay, const Number *number, size_t at) {
    SheetReader *reader = overlay->reader;
    Heritage *heritage = &reader->builder.heritage;
    overlay->section = number->bare;
    overlay->enclosed = number->enclosed;
    overlay->adding = false;
    heritage->section = (Address){0};
    PUSH(reader->ctx->arena, &heritage->section, (Step){.unit = UNIT_RULE, .name = number->bare});
    heritage->previous = heritage->section;
    reader_add_remark(reader, REMARK_HEADING, at, at + 1);
}

// Commentary is kept in stretches, each from a heading to the next.
static size_t add_commentary(Overlay *overlay, size_t at) {
    SheetReader *reader = overlay->reader;
    const Line *lines = reader->text.lines;
    Sheet *sheet = reader->sheet;
    size_t end = paragraph_end(&reader->text, at, overlay->end);
    if (lines[at].kind == LINE_DIVIDER || (!sheet->remarks.len && lines[at].kind == LINE_HEADING)) {
        sheet->title = lines[at].kind == LINE_DIVIDER ? sheet->title : lines[at].text;
        reader_add_remark(reader, lines[at].kind == LINE_DIVIDER ? REMARK_FURNITURE : REMARK_TITLE, at, end);
        return end;
    }
    Number number;
    while (end < overlay->end && !starts_commentary(reader, end) && !is_section(&lines[end], &number) &&
           !starts_passage(overlay, &lines[end], &number)) {
        end = paragraph_end(&reader->text, end, overlay->end);
    }
    reader_add_remark(reader, REMARK_COMMENTARY, at, end);
    return end;
}

// Reads what starts at `at` under a section's heading, and returns the line after it; `at` if it is no entry.
static size_t read_in_section(Overlay *overlay, size_t at, bool after_heading) {
    SheetReader *reader = overlay->reader;
    const Line *line = &reader->text.lines[at];
    size_t end = paragraph_end(&reader->text, at, overlay->end);
    size_t mark = add_mark(line);
    Number number;
    Str term = overlay->adding ? term_of(line) : (Str){0};
    overlay->adding |= mark > 0;
    if (mark == line->text.len && mark) {
        reader_add_remark(reader, REMARK_HEADING, at, at + 1);
        return at + 1;
    }
    if (!mark && !term.len && is_instruction(reader, at, end)) {
        reader_add_entry(reader, at, end);
        reader->builder.heritage.previous = reader->builder.heritage.section;
        return end;
    }
    if (starts_passage(overlay, line, &number)) {
        end = passage_end(overlay, at, number.bare, false);
        Edit *edit = add_passage(reader, at, end, 0, number.bare);
        edit->overlay = true;
        edit->number = number.bare;
        reader_end_entry(reader);
        return end;
    }
    if (!mark && !term.len && (starts_commentary(reader, at) || !(after_heading || overlay->adding))) {
        return at;
    }
    end = passage_end(overlay, at, (Str){0}, overlay->adding);
    Edit *edit = add_passage(reader, at, end, mark, overlay->section);
    if (term.len) {
        edit->op = OP_ADD;
        edit->adds = UNIT_NAMED;
        edit->number = term;
    }
    reader_end_entry(reader);
    return end;
}

void read_overlay(SheetReader *reader, size_t from, size_t to) {
    Overlay overlay = {reader, to};
    bool after_heading = false;
    for (size_t at = from, end = from; at < to && !reader->failed; at = end) {
        Number number;
        if (is_section(&reader->text.lines[at], &number)) {
            start_section(&overlay, &number, at);
            end = at + 1;
            after_heading = true;
            continue;
        }
        end = overlay.section.len ? read_in_section(&overlay, at, after_heading) : at;
        after_heading = false;
        if (end == at) {
            overlay.adding = false;
            overlay.section = starts_commentary(reader, at) && reader->text.lines[at].kind == LINE_HEADING
                                  ? ((Str){0})
                                  : overlay.section;
            end = add_commentary(&overlay, at);
        }
    }
}

// Whether the paragraph is an entry of the usual kind: an instruction, or a labelled note with its address.
static bool is_list_entry(SheetReader *reader, size_t from, size_t to) {
    if (is_instruction(reader, from, to) || is_instruction(reader, from, from + 1)) {
        return true;
    }
    const Look look = reader_look(reader, from, to);
    return look_is_placed(look) &&
           (look.cues & (CUE_ORDER | CUE_LABELLED | CUE_QUESTION) || look.opener == OPENER_PAGE);
}

static bool has_only_list_entries(Overlay *overlay, size_t from) {
    const SheetText *text = &overlay->reader->text;
    size_t entries = 0;
    size_t others = 0;
    for (size_t at = from, end = from; at < overlay->end; at = end) {
        Number number;
        end = paragraph_end(text, at, overlay->end);
        bool entry = is_list_entry(overlay->reader, at, end);
        if (!entry && after_number(&text->lines[at], &number).len) {
            return false;
        }
        entries += entry;
        others += !entry && text->lines[at].kind == LINE_TEXT;
    }
    return entries > 2 * others;
}

void read_module_prose(SheetReader *reader, size_t from, size_t to) {
    Overlay overlay = {reader, to};
    const Line *lines = reader->text.lines;
    if (has_only_list_entries(&overlay, from)) {
        read_entry_list(reader, from, to);
        return;
    }
    for (size_t at = from, end = from; at < to && !reader->failed; at = end) {
        Number number;
        end = paragraph_end(&reader->text, at, to);
        if (lines[at].kind == LINE_DIVIDER || lines[at].kind == LINE_PICTURE) {
            reader_add_remark(reader, REMARK_FURNITURE, at, end);
        } else if (lines[at].kind == LINE_HEADING && !reader->sheet->title.len && at == from) {
            reader->sheet->title = lines[at].text;
            reader_add_remark(reader, REMARK_TITLE, at, end);
        } else if (is_list_entry(reader, at, end)) {
            end = end < to && str_last(lines[end - 1].text) == ':' ? paragraph_end(&reader->text, end, to) : end;
            read_entry_list(reader, at, end);
        } else {
            bool numbered = after_number(&lines[at], &number).len;
            Number next;
            // It takes its lists and tables, and a table's legend.
            while (end < to &&
                   (lines[end].kind == LINE_ROW || lines[end].kind == LINE_BULLET ||
                    (lines[end].kind == LINE_TEXT && lines[end - 1].kind == LINE_ROW &&
                     !after_number(&lines[end], &next).len)) &&
                   !is_instruction(reader, end, end + 1)) {
                end = paragraph_end(&reader->text, end, to);
            }
            Edit *edit = add_passage(reader, at, end, 0, numbered ? number.bare : (Str){0});
            edit->overlay = numbered;
            edit->number = numbered ? number.bare : (Str){0};
            reader_end_entry(reader);
        }
    }
}
