// Lists of rolls and results whose entries each start a paragraph, an item or a line.
#include "play/table/printing.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"

enum { WIDEST_HANGING = 90, NARROWEST_MEASURE = 56 }; // points; characters

static GridCell *last_result(const Gathering *list) { return &LAST(&list->printing.grid.rows).cells.at[1]; }

void list_add_entry(Arena *arena, Gathering *list, const ListEntry *entry, Str result, const Block *block) {
    GridRow row = {.block = block, .filled = 2};
    PUSH(arena, &row.cells, (GridCell){entry->label, entry->folded, block});
    PUSH(arena, &row.cells, (GridCell){result, fold(arena, result), block});
    PUSH(arena, &list->printing.grid.rows, row);
    sequence_add(&list->keys, &entry->bands);
    list->worded |= entry->worded;
}

void list_append(const DocReader *reader, Gathering *list, const Block *block) {
    grid_cell_append(reader->arena, last_result(list), marked_text_at(reader, block).text);
    PUSH(reader->arena, &list->printing.blocks, (Block *)block);
}

static bool is_deeper(const Gathering *list, const Block *block) {
    return block->kind == BLOCK_ITEM && list->opener && list->opener->kind != BLOCK_TABLE &&
           block->level > MAX(list->opener->level, 1);
}

static bool is_indented(const Line *line, const Line *entry) {
    if (line->word_count == 0 || entry->word_count == 0) {
        return line->indent > entry->indent + 1;
    }
    const float indent = line->words[0].left - entry->words[0].left;
    return line->page == entry->page && indent > 3 && indent < WIDEST_HANGING;
}

bool list_hangs_on(const DocReader *reader, const Gathering *list, const Block *block) {
    const Str result = last_result(list)->text;
    const MarkedText own = marked_text_at(reader, block);
    const bool runs_on =
        !ends_sentence(result) && rune_is_lower(rune_at(own.text, 0)) && block->kind == BLOCK_PARAGRAPH;
    if (result.len == 0 || runs_on || is_deeper(list, block)) {
        return true;
    }
    bool hangs = list->line && own.lines.len > 0;
    for (size_t i = 0; hangs && i < own.lines.len; i++) {
        hangs = own.lines.at[i].line && is_indented(own.lines.at[i].line, list->line);
    }
    return hangs;
}

// Books are careless of colons, dashes and commas, but a numbered list's stops are its own.
static bool may_mix(const Gathering *list, EntryForm form) {
    const bool is_numbered = form.parting == PARTED_BY_STOP || list->form.parting == PARTED_BY_STOP;
    return !list->has_form || (!is_numbered && form.paired == list->form.paired);
}

// A block starts with an entry if it has the list's form, or another and just the next key.
static bool starts_entry(Arena *arena, const Gathering *list, Str text, ListEntry *entry, EntryForm *form) {
    *form = list->form;
    const bool is_alike = list->has_form && entry_scan(arena, text, 0, *form, entry);
    const Step step = is_alike ? sequence_step(&list->keys, &entry->bands) : STEP_NONE;
    for (size_t i = 0; step != STEP_NEXT && i < ENTRY_FORMS; i++) {
        ListEntry other;
        if (may_mix(list, entry_form(i)) && entry_scan(arena, text, 0, entry_form(i), &other) &&
            sequence_step(&list->keys, &other.bands) == STEP_NEXT) {
            *entry = other;
            *form = entry_form(i);
            return true;
        }
    }
    return step != STEP_NONE;
}

// A figure that a wrapped sentence happens to put first on a line is no key.
static bool starts_line(Arena *arena, const Gathering *list, Str text, size_t at, ListEntry *entry) {
    if (!list->has_form || !entry_scan_loosely(arena, text, at, list->form, entry)) {
        return false;
    }
    const Step step = sequence_step(&list->keys, &entry->bands);
    if (list->form.parting != PARTED_BY_SPACE) {
        return step == STEP_NEXT || (step == STEP_LOOSE && !is_digit(str_at(text, entry->body)));
    }
    const bool is_lower_case = rune_is_lower(rune_at(text, entry->body));
    const bool after_stop = ends_sentence(str_trim(str_slice(text, 0, at)));
    if (is_lower_case && !after_stop && rune_is_upper(rune_at(last_result(list)->text, 0))) {
        return false;
    }
    return step == STEP_NEXT || (step == STEP_LOOSE && after_stop && !is_lower_case);
}

// Whether the next block starts with the next entry, so that no later line of this one can.
static bool is_followed(const DocReader *reader, const Gathering *list, const Block *block) {
    const Block *next = reader_next(reader, block);
    ListEntry entry;
    return next && list->has_form && !next->first && !is_deeper(list, next) &&
           entry_scan(reader->arena, marked_text_at(reader, next).text, 0, list->form, &entry) &&
           sequence_step(&list->keys, &entry.bands) == STEP_NEXT;
}

bool list_is_next(const DocReader *reader, const Gathering *list, const Block *block) {
    const Str text = marked_text_at(reader, block).text;
    ListEntry entry;
    EntryForm form;
    return entry_may_start(text, 0) && starts_entry(reader->arena, list, text, &entry, &form) &&
           sequence_step(&list->keys, &entry.bands) == STEP_NEXT;
}

// The longest line of a block and of those beside it. A PDF's column may be narrower than anyone types.
static size_t measure_at(const DocReader *reader, const Gathering *list, const Block *block) {
    const Print *print = &reader->doc->print;
    size_t widest = list->line && print->files.at[list->line->file].format == FORMAT_PDF ? 0 : NARROWEST_MEASURE;
    const Block *near[] = {block, list->printing.blocks.len > 0 ? list->printing.blocks.at[0]->prev : block->prev,
                           block->next};
    for (size_t n = 0; n < COUNT_OF(near); n++) {
        const MarkedText text = near[n] ? marked_text_at(reader, near[n]) : (MarkedText){0};
        for (size_t i = 0; (n == 0 || text.lines.len > 1) && i < text.lines.len; i++) {
            widest = MAX(widest, marked_line_end(&text, i) - text.lines.at[i].at);
        }
    }
    return widest;
}

// Where every entry is one line, a line after the last goes on with the prose, unless that entry filled its line.
static bool ends_list(const Gathering *list, const MarkedText *text, size_t line, size_t widest) {
    Str rest = str_from(text->text, text->lines.at[line].at);
    const bool is_capital = rune_is_upper(rune_at(rest, 0));
    const size_t filled = text->lines.at[line].at - text->lines.at[line - 1].at + str_next_word(&rest).len;
    const GridRows *rows = &list->printing.grid.rows;
    const bool is_closed = ends_sentence(last_result(list)->text) || !ends_sentence(grid_text(&rows->at[0], 1));
    return list->one_liners == list->keys.count && is_capital && is_closed && filled * 100 < widest * 85;
}

// The lines [from, to) are more of the last entry.
static void add_lines(Arena *arena, Gathering *list, const MarkedText *text, size_t from, size_t to) {
    if (from < to) {
        const Str more = str_slice(text->text, text->lines.at[from].at, marked_line_end(text, to - 1));
        grid_cell_append(arena, last_result(list), str_trim(more));
        list->one_liners = 0;
    }
}

static bool find_entry(Arena *arena, Gathering *list, const Block *block, const MarkedText *text, size_t line,
                       ListEntry *entry) {
    const size_t at = text->lines.at[line].at;
    if (!entry_may_start(text->text, at)) {
        return false;
    }
    if (list->keys.count == 0) {
        return entry_scan(arena, text->text, at, list->form, entry) &&
               sequence_step(&list->keys, &entry->bands) != STEP_NONE;
    }
    if (line > 0) {
        return starts_line(arena, list, text->text, at, entry);
    }
    EntryForm form;
    if (is_deeper(list, block) || !starts_entry(arena, list, text->text, entry, &form)) {
        return false;
    }
    list->form = list->has_form ? list->form : form;
    list->has_form = true;
    return true;
}

bool list_take(const DocReader *reader, Gathering *list, const Block *block, size_t from, const Blocks *carried) {
    Arena *arena = reader->arena;
    const MarkedText text = marked_text_at(reader, block);
    size_t taken = 0;
    size_t done = from; // the first line that no entry has yet
    for (size_t line = from; line < text.lines.len && (taken > 0 || list->keys.count > 0 || line == from); line++) {
        ListEntry entry;
        if (!find_entry(arena, list, block, &text, line, &entry)) {
            continue;
        }
        // Past other paragraphs, only the very next key shows that the list goes on.
        // So it is when every roll has its entry: a higher figure is then that of a list around this one.
        const bool is_bridged =
            (taken == 0 && (carried->len > 0 || line > from)) || sequence_spans(&list->keys, list->dice);
        if (is_bridged && sequence_step(&list->keys, &entry.bands) != STEP_NEXT) {
            continue;
        }
        if (line > from && is_followed(reader, list, block)) {
            break;
        }
        for (size_t i = 0; taken == 0 && i < carried->len; i++) {
            list_append(reader, list, carried->at[i]);
        }
        add_lines(arena, list, &text, done, line);
        list_add_entry(arena, list, &entry, str_trim(str_slice(text.text, entry.body, marked_line_end(&text, line))),
                       block);
        list->opener = block;
        list->line = text.lines.at[line].line;
        list->one_liners++;
        done = line + 1;
        taken++;
    }
    if (taken == 0) {
        return false;
    }
    const bool may_end =
        done < text.lines.len && list->keys.count > (taken > 1 ? 1 : 2) && !is_followed(reader, list, block);
    if (!may_end || !ends_list(list, &text, done, measure_at(reader, list, block))) {
        add_lines(arena, list, &text, done, text.lines.len);
    }
    PUSH(arena, &list->printing.blocks, (Block *)block);
    return true;
}

// Whether the list has no entry for a value that lies among its keys.
static bool lacks(const Sequence *keys, int64_t value) {
    const bool is_d66 = keys->least >= 11 && keys->most <= 66;
    if (sequence_has(keys, value) || (is_d66 && !dice_can_give(D66, value))) {
        return false;
    }
    return value > keys->least && value < keys->most;
}

// A list printed in two columns has its later entries on the lines of the earlier.
static bool stands_beside(const Gathering *list, Str result, const ListEntry *entry, int64_t own) {
    return band_anchor(entry->bands.at[0]).num == own + (list->keys.most - list->keys.least + 1) &&
           rune_is_upper(rune_at(result, entry->body)) && !speaks_of_rolling(str_slice(result, 0, entry->from));
}

static bool hides_entry(Arena *arena, const Gathering *list, Str result, int64_t own) {
    for (size_t at = 1; at < result.len; at++) {
        if (result.p[at - 1] != ' ' || !is_digit(result.p[at])) {
            continue;
        }
        // In running text, an entry may have been missed for any oddity of its wording.
        int64_t figure = 0;
        str_to_int(str_slice(result, at, at + run_length(result, at, is_digit)), &figure);
        if ((list->printing.form == TABLE_RUN_IN || list->worded) && lacks(&list->keys, figure)) {
            return true;
        }
        ListEntry entry;
        if (entry_scan(arena, result, at, list->form, &entry) &&
            (lacks(&list->keys, figure) || stands_beside(list, result, &entry, own))) {
            return true;
        }
    }
    return false;
}

void list_doubt_swallowed(Arena *arena, Gathering *list) {
    const GridRows *rows = &list->printing.grid.rows;
    for (size_t i = 0; i < rows->len; i++) {
        const GridRow *row = &rows->at[i];
        const Bands key = label_bands(arena, grid_folded(row, 0));
        if (row->block->kind != BLOCK_ROW && key.len > 0 &&
            hides_entry(arena, list, grid_text(row, 1), band_anchor(key.at[0]).num)) {
            row->cells.at[1].doubt = "it seems to hold another entry of the list";
        }
    }
}
