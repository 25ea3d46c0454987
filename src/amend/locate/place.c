#include "amend/locate/place.h"

#include "amend/base/blocks.h"
#include "amend/locate/field.h"
#include "doc/figure.h"
#include "doc/number.h"

// Whether the rules under a rule are parts of it. B3.12 stands under B3.1 in the outline, but is a rule of its own.
static bool has_parts(Job *job, const Block *head, const Block *next) {
    if (block_is_title(head) || !is_digit(str_at(next->number, head->number.len))) {
        return true;
    }
    const Str text = job_text(job, head)->text;
    return count_words(text) <= 8 && !ends_sentence(text);
}

static bool has_title(const Block *block) {
    const Span *span = block->spans;
    while (span && !(span->flags & SPAN_TITLE)) {
        span = span->next;
    }
    return span || block->role == ROLE_TERM;
}

// What a run-in title governs: up to the next title, or for an item or a stat line, its own sub-items.
static Block *titled_last(Job *job, Block *head) {
    const bool alone = head->kind == BLOCK_ITEM || block_is_stats(job, head);
    Block *last = head;
    for (Block *next = head->next; next && !block_is_head(next) && next->kind != BLOCK_DIVIDER; next = next->next) {
        const bool follows = !alone && (!has_title(next) || block_trails(next));
        if ((!follows && !block_is_subitem(next, head)) || (head->kind == BLOCK_CAPTION && last != head)) {
            break;
        }
        last = next;
    }
    return last;
}

// Among rules such as 5.2, a code such as 3A1 marks a step of the rule before it.
static bool is_step_of(const Block *rule, const Block *block) {
    const bool is_code = block && block->number.len && !number_is_dotted(block->number);
    return is_code && block->kind != BLOCK_HEADING && number_is_dotted(rule->number);
}

Place place_of_head(Job *job, Block *head) {
    Place place = place_of(head->number.len ? UNIT_RULE : UNIT_NAMED, head, head);
    place.head = head;
    if (!block_is_head(head)) {
        place.last = titled_last(job, head);
        if (head->kind == BLOCK_CAPTION && block_is(head->prev, BLOCK_TABLE) && place.last->kind != BLOCK_TABLE) {
            place.first = head->prev;
            place.last = head;
        }
        return place;
    }
    place.last = head_last_own(head);
    if (place.last->next && has_parts(job, head, place.last->next)) {
        place.last = head_last_within(head);
    }
    while (is_step_of(head, place.last->next)) {
        place.last = head_last_own(place.last->next);
    }
    return place;
}

Place place_only_cell(const Place *place) {
    Place cell = *place;
    if (place->unit == UNIT_CELL && place->first->flags & BLOCK_IS_HEADER && place->first->next == place->last) {
        cell.first = cell.last;
    }
    return cell;
}

// A caption that was not read as one: "Table 2-1: Levels".
static bool is_caption(const Block *block) {
    const Str text = block && block->spans ? block->spans->text : S("");
    return block_is(block, BLOCK_CAPTION) || (str_starts(text, S("Table ")) && is_digit(str_at(text, 6)));
}

bool block_is_boxed_in(const Place *section, const Block *block) {
    const Block *text = place_past_title(section);
    const bool is_table = (block->kind == BLOCK_TABLE && is_caption(block->prev)) ||
                          (is_caption(block) && block_is(block->next, BLOCK_TABLE));
    const bool is_box = block->flags & BLOCK_IS_QUOTED && text && !(text->flags & BLOCK_IS_QUOTED);
    return is_box || (is_table && text != block && text != block->prev);
}

Place place_own(const Place *place) {
    Place own = *place;
    own.last = place_is_headed(place) ? head_last_own(place->head) : place->last;
    return own;
}

Blocks place_blocks(Job *job, const Place *place) {
    Blocks blocks = {0};
    for (Block *block = place->first; block && block != place->last->next; block = block->next) {
        if (!block_is_remark(block) || block_is_remark(place->first)) {
            PUSH(job->arena, &blocks, block);
        }
    }
    return blocks;
}

static void add_leaves(Arena *arena, const Place *place, Block *block, Blocks *leaves) {
    if (block->kind != BLOCK_TABLE && block->kind != BLOCK_ROW) {
        PUSH(arena, leaves, block);
    }
    int32_t count = 0;
    for (Block *child = block->first; child; child = child->next) {
        if (child->kind != BLOCK_CELL || place->cell == 0 || ++count == place->cell) {
            add_leaves(arena, place, child, leaves);
        }
    }
}

Blocks place_leaves(Job *job, const Place *place) {
    const Blocks blocks = place_blocks(job, place);
    Blocks leaves = {0};
    for (size_t i = 0; i < blocks.len; i++) {
        add_leaves(job->arena, place, blocks.at[i], &leaves);
    }
    return leaves;
}

Blocks living(Blocks blocks) {
    size_t kept = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        blocks.at[kept] = blocks.at[i];
        kept += block_lives(blocks.at[i], STAGE_NOW);
    }
    blocks.len = kept;
    return blocks;
}

Range lines_range(const Flat *flat, uint32_t first, uint32_t last) {
    if (first == 0 && last == NO_LINE) {
        return (Range){0, flat->text.len};
    }
    Range range = {0, 0};
    for (size_t i = 0; i < flat->pieces.len; i++) {
        const Piece *piece = &flat->pieces.at[i];
        if (piece->span->line >= first && piece->span->line <= last) {
            range.from = range.to ? range.from : piece->at;
            range.to = piece->at + piece->span->text.len;
        }
    }
    return range;
}

Range place_range(Job *job, const Place *place, const Block *block) {
    Range range = lines_range(job_text(job, block), place->first_line, place->last_line);
    if (place->partial && block == place->first) {
        range.from = MAX(range.from, place->from);
    }
    if (place->partial && block == place->last) {
        range.to = MIN(range.to, place->to);
    }
    range.to = MAX(range.from, range.to);
    return range;
}

Range place_words(Job *job, const Place *place, const Block *block) {
    const Range range = place_range(job, place, block);
    const size_t start = job_text(job, block)->title;
    return (Range){MAX(range.from, start), MAX(range.to, start)};
}

bool place_touches(const Place *place, uint32_t first_line, uint32_t last_line) {
    bool printed = false;
    for (const Block *block = place->first; block && block != place->last->next; block = block->next) {
        uint32_t first;
        uint32_t last;
        if (block_line_range(block, &first, &last)) {
            printed = true;
            if (MAX(first, place->first_line) <= last_line && MIN(last, place->last_line) >= first_line) {
                return true;
            }
        }
    }
    return !printed;
}

Str place_text(Job *job, const Place *place) {
    const Blocks leaves = place_leaves(job, place);
    Strs parts = {0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Block *block = leaves.at[i];
        const Range range = i == 0 ? place_words(job, place, block) : place_range(job, place, block);
        const Str part = str_trim(range_text(job_text(job, block)->text, range));
        if (part.len && block_lives(block, STAGE_NOW)) {
            PUSH(job->arena, &parts, part);
        }
    }
    return str_join(job->arena, &parts, S(" "));
}

Blocks place_tables(Job *job, const Place *place) {
    const Blocks blocks = place_blocks(job, place);
    Blocks tables = {0};
    for (size_t i = 0; i < blocks.len; i++) {
        if (blocks.at[i]->kind == BLOCK_TABLE) {
            PUSH(job->arena, &tables, blocks.at[i]);
        }
    }
    return tables;
}

Block *place_sole_table(Job *job, const Place *place) {
    if (place->first->parent) {
        return NULL;
    }
    const Blocks blocks = place_blocks(job, place);
    Block *table = NULL;
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        if (block->kind == BLOCK_TABLE && !table) {
            table = block;
        } else if (!block_is_title(block) && block->kind != BLOCK_CAPTION && block != place->head) {
            return NULL;
        }
    }
    return table;
}

const char *place_noun(const Place *place) {
    static const char *const nouns[] = {
        [UNIT_NONE] = "the book",          [UNIT_PAGE] = "that page",         [UNIT_COLUMN] = "that column",
        [UNIT_RULE] = "that rule",         [UNIT_NAMED] = "that section",     [UNIT_PARAGRAPH] = "that paragraph",
        [UNIT_ITEM] = "that item",         [UNIT_EXAMPLE] = "that example",   [UNIT_FOOTNOTE] = "that footnote",
        [UNIT_TITLE] = "that title",       [UNIT_TABLE] = "that table",       [UNIT_ROW] = "that row",
        [UNIT_CELL] = "that table column", [UNIT_SENTENCE] = "that sentence", [UNIT_LINE] = "that line",
        [UNIT_WORD] = "that word",
    };
    if (place->unit == UNIT_PARAGRAPH && block_is_figure(place->first)) {
        return "the labels of that figure";
    }
    return place_is_cell(place) ? "that cell" : nouns[place->unit];
}

Place field_value(Job *job, const Place *field, Str words) {
    const Str label = str_trim(str_slice(job_text(job, field->first)->text, field->from, field->from + field->label));
    Place value = *field;
    value.from += str_starts(words, label) && str_at(words, label.len) == ' ' ? 0 : field->label;
    value.label = 0;
    return value;
}

Place field_with_mark(Job *job, const Place *field) {
    const Str text = job_text(job, field->first)->text;
    Place whole = *field;
    const size_t next = range_trim(text, (Range){field->to, text.len}).from;
    whole.to = is_one_of(str_at(text, next), ";,|") ? next + 1 : whole.to;
    return whole;
}

static bool is_trailer(const Place *section, const Block *block) {
    return block_trails(block) || block_is_remark(block) || block_floats(block) || block_is_boxed_in(section, block);
}

Place place_counted(const Place *outer, const Step *step, bool own) {
    if (!place_is_section(outer)) {
        return *outer;
    }
    Place place = own ? place_own(outer) : *outer;
    const bool titled = block_is_title(outer->first);
    place.last = titled && place.last == outer->first ? outer->last : place.last;
    if (step->first < 0 || step->last < 0) {
        Block *last = place.last;
        while (last != place.first && is_trailer(outer, last)) {
            last = last->prev;
        }
        place.last = block_is_title(last) ? place.last : last;
    }
    if (titled) {
        place.first = place.first == place.last ? NULL : place.first->next;
    }
    return place;
}

bool place_had(const Job *job, const Place *place, const Block *block) {
    const bool came_with_it = block->born && block->born == place->first->born && place->unit != UNIT_NONE;
    return came_with_it || lives_at(block->born, block->died, job->counting.stage);
}
