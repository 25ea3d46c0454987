#include "sheet/overlay.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/number.h"
#include "doc/sentence.h"
#include "sheet/list.h"

enum { LONGEST_HEADING = 80, LONGEST_TERM = 60 };

typedef struct Overlay {
    SheetReader *reader;
    size_t end;
    Number section; // of the heading above, whose brackets the overlay's own numbers have too; zeroed in commentary
    bool adding;    // after "[Add]"
} Overlay;

static bool is_instruction(SheetReader *reader, size_t from, size_t to) {
    const Opening opening = reader_opening(reader, from, to);
    return opening.instructs && !opening.prefaced;
}

static bool is_shouted(Str text) {
    PATTERN(SHOUTED, "(?:[^A-Za-z]*+[A-Z]){3}[^a-z]*+");
    return pattern_is(&SHOUTED, text, NULL);
}

// A line that starts with a rule number, and does not only cite it. Zeroed for any other.
typedef struct NumberedLine {
    Number number;
    Str words;
} NumberedLine;

static NumberedLine numbered(const Line *line) {
    NumberedLine head = {0};
    if (line->kind == LINE_ROW || !number_scan(line->text, &head.number) || head.number.parts < 2) {
        return (NumberedLine){0};
    }
    head.words = str_trim(str_from(line->text, head.number.length));
    return !rune_is_lower(rune_at(head.words, 0)) ? head : (NumberedLine){0};
}

// "[9.0] FIRE COMBAT"
static bool is_section(const Line *line) {
    const NumberedLine head = numbered(line);
    const bool is_title = head.words.len && head.words.len < LONGEST_HEADING && !ends_sentence(head.words);
    return is_title && (line->kind == LINE_HEADING || (str_ends(head.number.bare, S(".0")) && is_shouted(head.words)));
}

// The length of an "[Add]" that starts the line, or 0.
static size_t add_mark(const Line *line) { return str_istarts(line->text, S("[add]")) ? strlen("[add]") : 0; }

static bool stands_alone(const Line *line) { return line->kind == LINE_HEADING || line->kind == LINE_DIVIDER; }

static bool starts_paragraph(const Line *line) {
    const bool is_rule = numbered(line).number.length && (ends_sentence(line[-1].text) || is_shouted(line[-1].text));
    const bool apart = line->gap >= GAP_BLOCK && (line->kind != line[-1].kind || line->kind == LINE_TEXT);
    const bool by_heading = stands_alone(line) || stands_alone(line - 1) || is_section(line - 1);
    return apart || is_rule || by_heading || add_mark(line);
}

static size_t paragraph_end(const Overlay *overlay, size_t at) {
    do {
        at++;
    } while (at < overlay->end && !starts_paragraph(&overlay->reader->text.lines[at]));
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
    for (size_t at = from; at < to; at++) {
        const Line *line = &reader->text.lines[at];
        if (add_mark(line) && sections) {
            return true;
        }
        sections += str_has_digit(str_slice(line->text, 0, 2)) && is_section(line);
    }
    for (size_t at = from; at < to && sections >= 2; at++) {
        const Line *line = &reader->text.lines[at];
        if (!is_section(line) && numbered(line).words.len) {
            const bool is_entry = reader_look(reader, at, at + 1).cues & (CUE_DEMAND | CUE_LABELLED | CUE_QUESTION);
            entries += is_entry;
            passages += !is_entry;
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
    if (stands_alone(line)) {
        return true;
    }
    Str title = str_slice(line->text, 0, str_find_char(line->text, ':'));
    if (title.len > LONGEST_TERM || line->kind != LINE_TEXT) {
        return false;
    }
    arena_reset(&reader->scratch);
    Chart chart = reader_chart(reader, title);
    const bool counted = chart.tokens.len == 3 && chart.tokens.at[1].traits & TRAIT_NUMBER;
    const bool bold = is_all_bold(line, title.len) && !str_ieq(chart.tokens.at[0].text, S("example"));
    return (title.len + 1 >= line->text.len || counted || bold) && chart_fits(&chart, GOAL_COMMENTARY, 0, NULL);
}

// The term that a glossary entry starts with: in italics or bold, or capitalised before a colon.
static Str term_of(const Line *line) {
    PATTERN(CLOSED, "(?<=[:.–-])|\\s*[:–-]");
    const size_t styled = line->run_count && line->runs[0].from == 0 ? line->runs[0].to : 0;
    const size_t end =
        styled && pattern_at(&CLOSED, line->text, styled, NULL) ? styled : str_find_char(line->text, ':');
    Str term = str_trim_set(str_slice(line->text, 0, end), " :-.");
    term = str_trim(str_slice(term, 0, term.len - (str_ends(term, S("–")) ? strlen("–") : 0)));
    bool plain = line->kind == LINE_TEXT && end <= LONGEST_TERM && rune_is_upper(rune_at(term, 0));
    return plain && !str_in(term, "note notes example exception nb") ? term : (Str){0};
}

// A numbered passage of the overlay's own, and not one that it quotes from another book.
static bool starts_passage(const Overlay *overlay, const Line *line) {
    const NumberedLine head = numbered(line);
    const Str chapter = str_slice(overlay->section.bare, 0, str_find_char(overlay->section.bare, '.') + 1);
    const bool in_chapter = chapter.len && str_starts(head.number.bare, chapter);
    return head.words.len && overlay->section.length &&
           (head.number.enclosed == overlay->section.enclosed || in_chapter);
}

// A passage takes the paragraphs, lists and tables after it, up to the next thing of its own rank.
static size_t passage_end(Overlay *overlay, size_t at, Str own_number, bool term) {
    SheetReader *reader = overlay->reader;
    const Line *lines = reader->text.lines;
    for (at = paragraph_end(overlay, at); at < overlay->end; at = paragraph_end(overlay, at)) {
        const Line *line = &lines[at];
        const size_t next = paragraph_end(overlay, at);
        // A table's caption repeats the number of its case.
        const bool has_table =
            next < overlay->end && (lines[next].kind == LINE_ROW || lines[next - 1].kind == LINE_ROW);
        const bool is_caption = has_table && str_eq(numbered(line).number.bare, own_number);
        const bool is_peer = (starts_passage(overlay, line) && !is_caption) || (term && term_of(line).len);
        const bool is_higher = is_section(line) || add_mark(line) || starts_commentary(reader, at);
        if (is_peer || is_higher || (line->kind == LINE_TEXT && is_instruction(reader, at, next))) {
            break;
        }
    }
    return at;
}

// Starts an entry of the lines [from, to), less `skip` bytes, as a note on a rule. The caller ends it.
static Edit *start_note(SheetReader *reader, size_t from, size_t to, size_t skip, Str rule) {
    PATTERN(OPENING_MARK, "[\"“]");
    EditBuilder *builder = &reader->builder;
    Entry *entry = reader_start_entry(reader, from, to);
    Str body = str_trim(str_from(entry->text, skip));
    Edit *edit = edit_new(builder, OP_ATTACH, body);
    PUSH(builder->arena, &entry->roles, (RoleSpan){entry->text, WORD_NEW});
    if (skip && pattern_take(&OPENING_MARK, &body, NULL)) {
        body.len -= str_ends(body, S("”")) ? strlen("”") : str_last(body) == '"';
    }
    text_give(builder->arena, builder->text, body, edit);
    if (rule.len) {
        PUSH(builder->arena, &edit->address, (Step){UNIT_RULE, .name = rule});
    }
    entry_keep(builder, edit);
    return edit;
}

// With a number it is a new rule, if the book lacks that.
static void add_passage(SheetReader *reader, size_t from, size_t to) {
    const NumberedLine head = numbered(&reader->text.lines[from]);
    const Str number = head.words.len ? head.number.bare : (Str){0};
    Edit *edit = start_note(reader, from, to, 0, number);
    edit->overlay = number.len > 0;
    edit->number = number;
    reader_end_entry(reader);
}

static void start_section(Overlay *overlay, size_t at) {
    SheetReader *reader = overlay->reader;
    Address section = {0};
    overlay->section = numbered(&reader->text.lines[at]).number;
    overlay->adding = false;
    PUSH(reader->ctx->arena, &section, (Step){UNIT_RULE, .name = overlay->section.bare});
    reader->builder.heritage.previous = reader->builder.heritage.section = section;
    reader_add_remark(reader, REMARK_HEADING, at, at + 1);
}

// Commentary is kept in stretches, each from a heading to the next.
static size_t add_commentary(Overlay *overlay, size_t at) {
    SheetReader *reader = overlay->reader;
    const Line *lines = reader->text.lines;
    Sheet *sheet = reader->sheet;
    size_t end = paragraph_end(overlay, at);
    if (lines[at].kind == LINE_DIVIDER || (!sheet->remarks.len && lines[at].kind == LINE_HEADING)) {
        sheet->title = lines[at].kind == LINE_DIVIDER ? sheet->title : lines[at].text;
        reader_add_remark(reader, lines[at].kind == LINE_DIVIDER ? REMARK_FURNITURE : REMARK_TITLE, at, end);
        return end;
    }
    while (end < overlay->end && !starts_commentary(reader, end) && !is_section(&lines[end]) &&
           !starts_passage(overlay, &lines[end])) {
        end = paragraph_end(overlay, end);
    }
    reader_add_remark(reader, REMARK_COMMENTARY, at, end);
    return end;
}

// Reads what starts at `at` under a section's heading, and returns the line after it; `at` if it is no entry.
static size_t read_in_section(Overlay *overlay, size_t at, bool after_heading) {
    SheetReader *reader = overlay->reader;
    const Line *line = &reader->text.lines[at];
    size_t end = paragraph_end(overlay, at);
    size_t mark = add_mark(line);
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
    if (starts_passage(overlay, line)) {
        end = passage_end(overlay, at, numbered(line).number.bare, false);
        add_passage(reader, at, end);
        return end;
    }
    const bool is_expected = after_heading || overlay->adding;
    if (!mark && !term.len && (!is_expected || starts_commentary(reader, at))) {
        return at;
    }
    end = passage_end(overlay, at, (Str){0}, overlay->adding);
    Edit *edit = start_note(reader, at, end, mark, overlay->section.bare);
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
        if (is_section(&reader->text.lines[at])) {
            start_section(&overlay, at);
            end = at + 1;
            after_heading = true;
            continue;
        }
        end = overlay.section.length ? read_in_section(&overlay, at, after_heading) : at;
        after_heading = false;
        if (end == at) {
            overlay.adding = false;
            if (reader->text.lines[at].kind == LINE_HEADING) {
                overlay.section = (Number){0};
            }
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
        end = paragraph_end(overlay, at);
        bool entry = is_list_entry(overlay->reader, at, end);
        if (!entry && numbered(&text->lines[at]).words.len) {
            return false;
        }
        entries += entry;
        others += !entry && text->lines[at].kind == LINE_TEXT;
    }
    return entries > 2 * others;
}

// A list, a table or a table's legend.
static bool trails_passage(const Line *line) {
    const bool is_legend = line->kind == LINE_TEXT && line[-1].kind == LINE_ROW && !numbered(line).words.len;
    return line->kind == LINE_ROW || line->kind == LINE_BULLET || is_legend;
}

void read_module_prose(SheetReader *reader, size_t from, size_t to) {
    Overlay overlay = {reader, to};
    const Line *lines = reader->text.lines;
    if (has_only_list_entries(&overlay, from)) {
        read_entry_list(reader, from, to);
        return;
    }
    for (size_t at = from, end = from; at < to && !reader->failed; at = end) {
        end = paragraph_end(&overlay, at);
        if (lines[at].kind == LINE_DIVIDER || lines[at].kind == LINE_PICTURE) {
            reader_add_remark(reader, REMARK_FURNITURE, at, end);
        } else if (lines[at].kind == LINE_HEADING && !reader->sheet->title.len && at == from) {
            reader->sheet->title = lines[at].text;
            reader_add_remark(reader, REMARK_TITLE, at, end);
        } else if (is_list_entry(reader, at, end)) {
            end = end < to && str_last(lines[end - 1].text) == ':' ? paragraph_end(&overlay, end) : end;
            read_entry_list(reader, at, end);
        } else {
            while (end < to && trails_passage(&lines[end]) && !is_instruction(reader, end, end + 1)) {
                end = paragraph_end(&overlay, end);
            }
            add_passage(reader, at, end);
        }
    }
}
