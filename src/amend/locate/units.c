#include "amend/locate/units.h"

#include "amend/base/history.h"
#include "amend/base/index.h"
#include "amend/base/prose.h"
#include "amend/locate/field.h"
#include "core/unicode.h"
#include "doc/outline.h"

// Words that stand more often than this in one paragraph name none of its sentences.
enum { MOST_MARKS = 512 };

// Whether a block was there when the place was printed, or first added.
static bool was_there(const Job *job, const Place *outer, const Block *block) {
    const Change *origin = outer->first->born;
    return (origin && block->born == origin && outer->unit != UNIT_NONE) ||
           lives_at(block->born, block->died, job->counting.stage);
}

// A rule without the examples and notes that trail it, for counting from its end.
static Place without_trailers(const Place *outer, const Step *step) {
    Place place = *outer;
    if (!place_is_section(outer) || (step->first >= 0 && step->last >= 0)) {
        return place;
    }
    Block *last = outer->last;
    while (last != outer->first && (block_trails(last) || block_is_note(last) || last->kind == BLOCK_FOOTNOTE ||
                                    last->kind == BLOCK_CAPTION || block_is_boxed_in(outer, last))) {
        last = last->prev;
    }
    place.last = block_is_title(last) ? outer->last : last;
    return place;
}

// What a count under a head is of: its own text, or if it has none, all that it encloses; never its heading.
static Place counted_part(const Place *outer, const Step *step, bool own) {
    Place place = own ? place_own(outer) : *outer;
    if (place_is_section(outer) && block_is_title(outer->first)) {
        place.last = place.last == outer->first ? outer->last : place.last;
        place = without_trailers(&place, step);
        place.first = place.first == place.last ? NULL : place.first->next;
        return place;
    }
    return without_trailers(&place, step);
}

// Takes in the blocks that an edit put in place of the last one, or split from it.
static Block *with_successors(Block *last) {
    const Block *start = last;
    while (last->next && last->next->born && !block_is_note(last->next) && !block_is_head(last->next)) {
        bool same_change = last->died == last->next->born || (last != start && last->born == last->next->born);
        for (const Span *span = last->spans; span && !same_change; span = span->next) {
            same_change = span->died == last->next->born;
        }
        if (!same_change) {
            break;
        }
        last = last->next;
    }
    return last;
}

// The paragraphs of the whole book that may have a step's words.
static Paragraphs paragraphs_holding(Job *job, const Step *step) {
    const Blocks blocks = index_holding(job, fold(job->arena, step->begins.len ? step->begins : step->contains));
    Paragraphs found = {0};
    for (size_t i = 0; i < blocks.len; i++) {
        Block *first = blocks.at[i];
        if (first->kind != BLOCK_PARAGRAPH && !(first->kind == BLOCK_ITEM && step->begins.len)) {
            continue;
        }
        Block *last = first;
        while (last->next && last->next->kind == BLOCK_ITEM &&
               (first->kind != BLOCK_ITEM || last->next->level > first->level)) {
            last = last->next;
        }
        const Paragraphs counted = range_paragraphs(job->arena, first, last, &job->counting);
        if (counted.len && counted.at[0].first == first) {
            PUSH(job->arena, &found, counted.at[0]);
        }
    }
    return found;
}

static Places units_paragraphs(Job *job, const Place *outer, const Step *step) {
    Paragraphs counted = {0};
    const bool on_page = outer->unit == UNIT_PAGE || outer->unit == UNIT_COLUMN;
    if ((on_page && !outer->several) || (outer->unit == UNIT_NONE && job->doc->print.pages.len == 1)) {
        counted = *index_paragraphs(job->amender, outer->page, outer->column, &job->counting);
    } else if (outer->unit == UNIT_NONE && step->first == 0 && (step->begins.len || step->contains.len)) {
        counted = paragraphs_holding(job, step);
    } else if (outer->first && outer->unit != UNIT_NONE) {
        Counting counting = job->counting;
        counting.stage = outer->first->born ? MAX(counting.stage, outer->first->born->layer->stage) : counting.stage;
        const size_t needed = (size_t)MAX(1, MAX(step->first, step->last));
        for (int own = 1; own >= 0 && counted.len < needed; own--) {
            const bool by_words = step->begins.len || step->contains.len;
            const Place part = counted_part(outer, step, own && !(by_words && step->first == 0));
            counted = range_paragraphs(job->arena, part.first, part.last, &counting);
        }
    }
    Places units = {NEW_ARRAY(job->arena, Place, counted.len + 1), counted.len, counted.len + 1};
    for (size_t i = 0; i < counted.len; i++) {
        const Paragraph *paragraph = &counted.at[i];
        units.at[i] = place_of(UNIT_PARAGRAPH, paragraph->first, with_successors(paragraph->last));
        uint32_t first;
        uint32_t last;
        if (i == 0 && on_page && block_line_range(paragraph->first, &first, &last) && first < paragraph->first_line) {
            units.at[i].first_line = paragraph->first_line;
            units.at[i].carried = true;
        }
    }
    return units;
}

// Items, examples and rows are not counted through the whole book.
static Blocks blocks_within(Job *job, const Place *outer) {
    return outer->unit != UNIT_NONE ? place_blocks(job, outer) : (Blocks){0};
}

static Place item_place(Block *item) {
    Block *last = item;
    if (item->kind == BLOCK_HEADING) {
        return place_of(UNIT_ITEM, item, head_last_within(item));
    }
    while (last->next && last->next->kind == BLOCK_ITEM && !block_is_head(last->next) &&
           (last->next->level > item->level || item->kind != BLOCK_ITEM) && !block_is_note(last->next)) {
        last = last->next;
    }
    return place_of(UNIT_ITEM, item, last->died ? with_successors(last) : last);
}

static bool is_marked(Job *job, const Place *outer, const Block *block, Str name, bool any_case) {
    Str marker = block_marker(job->arena, block, job->counting.stage);
    if (marker.len == 0 && block->number.len && block != outer->head) {
        const Str parent = outer->head ? outer->head->number : S("");
        marker = parent.len && str_starts(block->number, parent) && !is_digit(str_at(block->number, parent.len))
                     ? str_trim_set(str_from(block->number, parent.len), ".()-")
                     : block->number;
    }
    return any_case ? str_ieq(marker, name) : str_eq(marker, name);
}

// Whether a new block stands for the one before it, which its edit removed.
static bool takes_place(const Block *block) { return block->prev && block->prev->died == block->born; }

static Places units_items(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const Blocks blocks = blocks_within(job, outer);
    for (int any_case = 0; step->name.len && any_case < 2 && units.len == 0; any_case++) {
        for (size_t i = 0; i < blocks.len; i++) {
            if (is_marked(job, outer, blocks.at[i], str_trim_set(step->name, "().#"), any_case)) {
                PUSH(job->arena, &units, item_place(blocks.at[i]));
            }
        }
    }
    uint8_t level = UINT8_MAX;
    const size_t start = outer->unit == UNIT_ITEM || (outer->head && outer->head->kind == BLOCK_ITEM);
    for (size_t i = start; i < blocks.len; i++) {
        level = blocks.at[i]->kind == BLOCK_ITEM ? MIN(level, blocks.at[i]->level) : level;
    }
    for (size_t i = start; step->name.len == 0 && i < blocks.len; i++) {
        Block *block = blocks.at[i];
        const bool by_words = step->first == 0 && (step->begins.len || step->contains.len);
        if (block->kind == BLOCK_ITEM && (block->level == level || by_words) &&
            (was_there(job, outer, block) || (by_words && !block->died && !takes_place(block)))) {
            const Place item = item_place(block);
            if (place_touches(&item, outer->first_line, outer->last_line)) {
                PUSH(job->arena, &units, item);
            }
        }
    }
    // A book's only numbered list is read as its rules.
    for (size_t i = 1; step->name.len == 0 && level == UINT8_MAX && i < blocks.len; i++) {
        int64_t number;
        if (str_to_int(blocks.at[i]->number, &number) && blocks.at[i]->kind != BLOCK_HEADING &&
            was_there(job, outer, blocks.at[i])) {
            PUSH(job->arena, &units, item_place(blocks.at[i]));
        }
    }
    return units;
}

// "1" for a footnote that starts "¹" or "[1]".
static Str footnote_name(Arena *arena, Str text) {
    Buf name = {.arena = arena};
    for (size_t at = 0; rune_is_raised(rune_at(text, at));) {
        buf_rune(&name, rune_unraised(rune_next(text, &at)));
    }
    return str_trim_set(name.len ? buf_str(&name) : str_next_word(&text), "[]^.:)");
}

static bool is_aside(Job *job, const Block *block, const Step *step) {
    if (step->unit == UNIT_FOOTNOTE) {
        const Str text = block_text(job->arena, block, job->counting.stage);
        return block->kind == BLOCK_FOOTNOTE &&
               (step->name.len == 0 || str_eq(footnote_name(job->arena, text), step->name));
    }
    if (!block_trails(block)) {
        return false;
    }
    const Str title = fold_name(job->arena, block_title(job->arena, block, job->counting.stage));
    return step->name.len == 0 || str_find(title, fold_name(job->arena, step->name)) != NOT_FOUND;
}

static Places units_aside(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    Place trailed = *outer;
    while (outer->partial && trailed.last->next && block_trails(trailed.last->next)) {
        trailed.last = trailed.last->next;
    }
    const Blocks blocks = blocks_within(job, &trailed);
    const Role wanted = str_ifind(step->called, S("note")) != NOT_FOUND ? ROLE_NOTE : ROLE_EXAMPLE;
    // "The example" is not a note that stands beside it.
    for (int any_role = 0; any_role < 2 && units.len == 0; any_role++) {
        for (size_t i = 0; i < blocks.len; i++) {
            Block *block = blocks.at[i];
            if (!was_there(job, outer, block) || !is_aside(job, block, step) || (!any_role && block->role != wanted)) {
                continue;
            }
            const bool goes_on = units.len && LAST(&units).last == block->prev && step->unit == UNIT_EXAMPLE &&
                                 block_title(job->arena, block, STAGE_PRINTED).len == 0;
            if (goes_on) {
                LAST(&units).last = block;
            } else {
                PUSH(job->arena, &units, place_of(step->unit, block, with_successors(block)));
            }
        }
    }
    // The notes under a chart may be plain paragraphs that start with their marks.
    for (size_t i = 0, none = units.len == 0; none && step->unit == UNIT_FOOTNOTE && i < blocks.len; i++) {
        Str text = block_text(job->arena, blocks.at[i], job->counting.stage);
        const bool marked =
            step->name.len ? str_eq(str_trim_set(str_next_word(&text), "[]().:"), step->name) : step->contains.len > 0;
        if (blocks.at[i]->kind == BLOCK_PARAGRAPH && marked) {
            PUSH(job->arena, &units, place_of(step->unit, blocks.at[i], blocks.at[i]));
        }
    }
    return units;
}

// Widens a sentence over new words at either end of it.
static Range with_new_words(Job *job, const Flat *now, Range range) {
    const Ranges sentences = sentences_of(job->arena, now->text, now->body);
    for (size_t i = 0; i < sentences.len && range.from < range.to; i++) {
        const Range around = sentences.at[i];
        if (around.from < range.from && range.from < around.to &&
            trace_back(now->block, around.from) == trace_back(now->block, range.from)) {
            range.from = around.from;
        }
        if (around.from < range.to && range.to < around.to &&
            trace_back(now->block, around.to - 1) <= trace_back(now->block, range.to)) {
            range.to = around.to;
        }
    }
    return range;
}

static Place traced(Job *job, Unit unit, Block *block, Range printed) {
    Place place = place_of(unit, block, block);
    Range range = printed;
    if (block_changed(block, job->counting.stage)) {
        const Flat *now = job_text(job, block);
        const Trace trace = trace_forward(block, job->counting.stage, printed);
        range = range_trim(now->text, trace.range);
        range = unit == UNIT_SENTENCE ? with_new_words(job, now, range) : range;
        place.rewrote = block->died ? block->died : trace.merged || range.from >= range.to ? trace.removed : NULL;
    }
    place.partial = true;
    place.from = range.from;
    place.to = range.to;
    return place;
}

static Ranges words_of(Arena *arena, Str text, size_t from) {
    Ranges words = {0};
    Str rest = str_from(text, from);
    for (Str word = str_next_word(&rest); word.len; word = str_next_word(&rest)) {
        Range range = {(size_t)(word.p - text.p), (size_t)(word.p - text.p) + word.len};
        for (size_t at = range.from; at < range.to && is_one_of(text.p[at], "(\"["); at++) {
            range.from++;
        }
        while (range.to > range.from && is_one_of(text.p[range.to - 1], ".,;:!?)]")) {
            range.to--;
        }
        if (count_words(word)) {
            PUSH(arena, &words, range);
        }
    }
    return words;
}

static void trace_picked(Job *job, const Step *step, Places *units) {
    const int64_t count = (int64_t)units->len;
    const int64_t first = step->first < 0 ? count + step->first : step->first - 1;
    const int64_t last = step->last == 0 ? first : step->last < 0 ? count + step->last : step->last - 1;
    const int64_t ends[] = {first, last == first ? -1 : last};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i] >= 0 && ends[i] < count && units->at[ends[i]].first == units->at[ends[i]].last) {
            Place *unit = &units->at[ends[i]];
            const bool carried = unit->carried;
            *unit = traced(job, step->unit, unit->first, (Range){unit->from, unit->to});
            unit->carried = carried;
        }
    }
}

static int by_start(const void *a, const void *b) {
    const Range *left = a;
    const Range *right = b;
    return (left->from > right->from) - (left->from < right->from);
}

// The places in the counted text where a step's words stood, or stand now, in order.
static Ranges word_marks(Job *job, const Flat *then, const Step *step) {
    const Quote quote = quote_of(job->arena, without_stop(step->begins.len ? step->begins : step->contains));
    const Flat *now = job_text(job, then->block);
    Hits old = {0};
    Hits new = {0};
    match_all(job->arena, then, (Range){0, then->text.len}, &quote, &old);
    if (block_changed(then->block, job->counting.stage)) {
        match_all(job->arena, now, (Range){0, now->text.len}, &quote, &new);
    }
    Ranges marks = {0};
    size_t at = 0;
    size_t at_now = 0;
    size_t o = 0;
    size_t n = 0;
    for (const Span *span = then->block->spans; span; span = span->next) {
        const size_t end = at + (span_lives(span, job->counting.stage) ? span->text.len : 0);
        const size_t end_now = at_now + (span->died ? 0 : span->text.len);
        const bool printed = end > at && end_now > at_now;
        for (; o < old.len && old.at[o].range.from < end; o++) {
            PUSH(job->arena, &marks, (Range){old.at[o].range.from, old.at[o].range.from + 1});
        }
        for (; n < new.len &&new.at[n].range.from < end_now; n++) {
            const size_t from = printed ? at + new.at[n].range.from - at_now : at;
            PUSH(job->arena, &marks, printed ? (Range){from, from + 1} : (Range){from - MIN(from, 2), from + 2});
        }
        at = end;
        at_now = end_now;
    }
    sort_items(marks.at, marks.len, sizeof *marks.at, by_start);
    return marks;
}

// Whether a mark lies in a range. Ranges come in order, and the marks before this one are dropped.
static bool is_marked_range(Ranges *marks, Range range) {
    while (marks->len && marks->at[0].to <= range.from) {
        *marks = (Ranges){marks->at + 1, marks->len - 1, marks->len - 1};
    }
    return marks->len && marks->at[0].from < range.to;
}

// Where the count alone decides, only the units that it picks need tracing to the text now.
static bool is_by_count(const Place *outer, const Step *step) {
    return step->first != 0 && !step->begins.len && !step->contains.len && !outer->partial;
}

// A sentence that a page or a scan has cut is one. Both halves are traced here, as trace_picked takes one block only.
static void join_halves(Job *job, Place *first, const Place *rest, bool by_count) {
    const bool wordless = first->wordless && rest->wordless;
    if (first->first == first->last && (by_count || first->wordless)) {
        *first = traced(job, UNIT_SENTENCE, first->first, (Range){first->from, first->to});
    }
    const Place second = traced(job, UNIT_SENTENCE, rest->first, (Range){rest->from, rest->to});
    first->last = second.last;
    first->to = second.to;
    first->rewrote = first->rewrote ? first->rewrote : second.rewrote;
    first->wordless = wordless;
}

static void add_text_units(Job *job, const Place *outer, const Step *step, Block *block, Places *units) {
    const Flat then = flat_of(job->arena, block, job->counting.stage);
    const Range window = lines_range(&then, outer->first_line, outer->last_line);
    const Range bounds = outer->partial ? place_range(job, outer, block) : (Range){0, SIZE_MAX};
    const size_t start = outer->unit == UNIT_TITLE ? then.title : flat_prose_start(&then);
    const Ranges ranges =
        step->unit == UNIT_WORD ? words_of(job->arena, then.text, start) : sentences_of(job->arena, then.text, start);
    const bool sifted = (step->begins.len || step->contains.len) && step->last == 0 && !outer->partial;
    Ranges marks = sifted ? word_marks(job, &then, step) : (Ranges){0};
    job->crowded = job->crowded || marks.len > MOST_MARKS;
    for (size_t i = 0; i < ranges.len && !job->crowded; i++) {
        const Range range = ranges.at[i];
        if (range.to <= window.from || range.from >= window.to) {
            continue;
        }
        Place unit = place_of(step->unit, block, block);
        unit.partial = true;
        unit.from = range.from;
        unit.to = range.to;
        unit.wordless = sifted && !is_marked_range(&marks, range);
        if (i == 0 && step->unit == UNIT_SENTENCE && units->len && block_resumes(block)) {
            join_halves(job, &LAST(units), &unit, is_by_count(outer, step));
            continue;
        }
        unit = unit.wordless || is_by_count(outer, step) ? unit : traced(job, step->unit, block, range);
        if (!outer->partial || (unit.to > bounds.from && unit.from < bounds.to)) {
            unit.from = MAX(unit.from, bounds.from);
            unit.to = MIN(unit.to, bounds.to);
            unit.carried = range.from < window.from;
            PUSH(job->arena, units, unit);
        }
    }
}

// The sentences that edits have added have no count, but can be named by their words.
static void add_new_sentences(Job *job, const Place *outer, Block *block, bool all_new, Places *units) {
    const Flat *now = job_text(job, block);
    const Range bounds = place_range(job, outer, block);
    const Ranges sentences = sentences_of(job->arena, now->text, now->body);
    const size_t printed = units->len;
    size_t next = printed;
    while (next > 0 && units->at[next - 1].first == block) {
        next--;
    }
    for (size_t i = 0; i < sentences.len; i++) {
        const Range range = sentences.at[i];
        while (next < printed && (units->at[next].wordless || units->at[next].to <= range.from)) {
            next++;
        }
        const bool counted = next < printed && units->at[next].from < range.to;
        const bool born = all_new || flat_piece(now, range.from)->span->born;
        if (born && !counted && range.from >= bounds.from && range.from < bounds.to) {
            Place unit = place_of(UNIT_SENTENCE, block, block);
            unit.partial = true;
            unit.from = range.from;
            unit.to = range.to;
            PUSH(job->arena, units, unit);
        }
    }
}

static Places units_of_text(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const bool by_words = step->first == 0 && (step->begins.len || step->contains.len);
    const Place part = counted_part(outer, step, !by_words);
    const Blocks leaves = outer->unit != UNIT_NONE || by_words ? place_leaves(job, &part) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        Block *block = leaves.at[i];
        const bool prose = block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_VERBATIM;
        const bool stats = step->unit == UNIT_SENTENCE && !by_words && block != outer->head &&
                           (block_is_stats(job, block) || block_is_type_line(block));
        if ((!prose || stats) && leaves.len > 1 && !place_is_tabular(outer)) {
            continue;
        }
        const bool printed = was_there(job, outer, block);
        if (printed) {
            add_text_units(job, outer, step, block, &units);
        }
        if (by_words && !job->crowded && step->unit == UNIT_SENTENCE && block_lives(block, STAGE_NOW) &&
            block_changed(block, job->counting.stage)) {
            add_new_sentences(job, outer, block, !printed, &units);
        }
    }
    if (is_by_count(outer, step)) {
        trace_picked(job, step, &units);
    }
    return units;
}

static void add_lines(Job *job, const Place *outer, Block *block, Places *units) {
    const Paragraph whole = {block, block, outer->first_line, outer->last_line};
    const LineList lines = paragraph_lines(job->arena, &whole);
    for (size_t i = 0; i < lines.len; i++) {
        const uint32_t line = lines.at[i];
        // A block that an edit brought shares the line that it was put on.
        if (units->len && line == LAST(units).first_line) {
            LAST(units).last = block;
        } else if (!block->born || units->len == 0) {
            Place place = place_of(UNIT_LINE, block, block);
            place.first_line = place.last_line = line;
            PUSH(job->arena, units, place);
        }
    }
}

static int by_line(const void *a, const void *b) {
    const uint32_t left = ((const Place *)a)->first_line;
    const uint32_t right = ((const Place *)b)->first_line;
    return (left > right) - (left < right);
}

static Places units_lines(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const bool on_page = outer->unit == UNIT_PAGE || outer->unit == UNIT_COLUMN || outer->unit == UNIT_NONE;
    if (outer->unit == UNIT_NONE && job->doc->print.pages.len > 1) {
        return units;
    }
    Place part = counted_part(outer, step, step->first < 0);
    const Blocks blocks = place_blocks(job, &part);
    for (size_t i = 0; i < blocks.len; i++) {
        const bool aside = blocks.at[i]->kind == BLOCK_FOOTNOTE || blocks.at[i]->kind == BLOCK_CAPTION;
        if (on_page || !aside || blocks.len == 1) {
            add_lines(job, &part, blocks.at[i], &units);
        }
    }
    sort_items(units.at, units.len, sizeof *units.at, by_line);
    return units;
}

static bool has_label(Job *job, const Block *cell, Str name) {
    const Stage stages[] = {job->counting.stage, STAGE_NOW};
    for (size_t i = 0; cell && i < COUNT_OF(stages); i++) {
        const Str text = block_text(job->arena, cell, stages[i]);
        // Signs tell rows apart that have the same figures.
        const bool figures = !is_alpha(str_at(name, 0));
        if (figures ? str_ieq(fold(job->arena, str_trim_set(text, ".")), fold(job->arena, name))
                    : str_eq(name_key(job->arena, NAME_LOOSE, text), name_key(job->arena, NAME_LOOSE, name))) {
            return true;
        }
    }
    return false;
}

static Blocks tables_of(Job *job, const Place *outer) {
    Blocks tables = {0};
    if (outer->first && outer->first->parent) {
        PUSH(job->arena, &tables, block_top(outer->first));
        return tables;
    }
    const Blocks blocks = blocks_within(job, outer);
    for (size_t i = 0; i < blocks.len; i++) {
        if (blocks.at[i]->kind == BLOCK_TABLE) {
            PUSH(job->arena, &tables, blocks.at[i]);
        }
    }
    return tables;
}

static Places units_rows(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const Blocks tables = tables_of(job, outer);
    const bool counted = step->name.len == 0 && step->first != 0;
    // A label is the row's first cell, or else any of them.
    for (int any_cell = 0; any_cell < 2 && units.len == 0 && (!counted || tables.len == 1); any_cell++) {
        for (size_t i = 0; i < tables.len; i++) {
            for (Block *row = tables.at[i]->first; row; row = row->next) {
                bool wanted = step->name.len == 0 && lives_at(row->born, row->died, job->counting.stage);
                for (const Block *cell = row->first; step->name.len && cell && !wanted;
                     cell = any_cell ? cell->next : NULL) {
                    wanted = has_label(job, cell, step->name);
                }
                if (wanted && !(row->flags & BLOCK_IS_HEADER)) {
                    Place place = place_of(UNIT_ROW, row, row);
                    place.cell = outer->cell;
                    PUSH(job->arena, &units, place);
                }
            }
        }
    }
    return units;
}

static Places units_cells(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const Blocks tables = tables_of(job, outer);
    if (tables.len != 1 || !tables.at[0]->first) {
        return units;
    }
    const Block *table = tables.at[0];
    Place column = outer->unit == UNIT_ROW ? *outer : place_of(UNIT_CELL, table->first, table->last);
    column.unit = UNIT_CELL;
    for (const Block *row = table->first; row && units.len == 0; row = row->next) {
        column.cell = 0;
        for (const Block *cell = row->first; cell; cell = cell->next) {
            column.cell++;
            if (step->name.len == 0 || has_label(job, cell, step->name)) {
                PUSH(job->arena, &units, column);
            }
        }
        if (!row->next || !(row->next->flags & BLOCK_IS_HEADER)) {
            break;
        }
    }
    return units;
}

Places units_of(Job *job, const Place *outer, const Step *step) {
    switch (step->unit) {
    case UNIT_PARAGRAPH:
        return units_paragraphs(job, outer, step);
    case UNIT_ITEM:
        return units_items(job, outer, step);
    case UNIT_ROW:
        return units_rows(job, outer, step);
    case UNIT_CELL:
        return units_cells(job, outer, step);
    case UNIT_SENTENCE:
    case UNIT_WORD:
        return units_of_text(job, outer, step);
    case UNIT_LINE:
        return units_lines(job, outer, step);
    default:
        return units_aside(job, outer, step);
    }
}
