#include "amend/locate/place.h"

#include "amend/base/prose.h"
#include "amend/locate/field.h"
#include "doc/number.h"
#include "doc/outline.h"

Place place_of(Unit unit, Block *first, Block *last) {
    return (Place){.unit = unit, .first = first, .last = last, .last_line = NO_LINE};
}

// Whether the rules under a rule are parts of it. B3.12 stands under B3.1 in the outline, but is a rule of its own.
static bool has_parts(Job *job, const Block *head, const Block *next) {
    if (block_is_title(head) || !is_digit(str_at(next->number, head->number.len))) {
        return true;
    }
    const Flat *flat = job_text(job, head);
    return count_words(flat->text) <= 8 && !ends_sentence(str_trim(flat->text));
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
    for (const Block *next = last->next; next && !block_is_head(next); next = last->next) {
        const bool inner_item = next->kind == BLOCK_ITEM && (head->kind != BLOCK_ITEM || next->level > head->level);
        const bool follows = !alone && (!has_title(next) || block_trails(next));
        if (next->kind == BLOCK_DIVIDER || (!inner_item && !follows) || (head->kind == BLOCK_CAPTION && last != head)) {
            break;
        }
        last = last->next;
    }
    return last;
}

// Among rules such as 5.2, a code such as 3A1 marks a step of the rule before it.
static bool is_step_of(const Block *rule, const Block *block) {
    return block && block->number.len && block->kind != BLOCK_HEADING && number_is_dotted(rule->number) &&
           !number_is_dotted(block->number);
}

Place place_of_head(Job *job, Block *head) {
    Place place = place_of(head->number.len ? UNIT_RULE : UNIT_NAMED, head, head);
    place.head = head;
    if (!block_is_head(head)) {
        place.last = titled_last(job, head);
        if (head->kind == BLOCK_CAPTION && head->prev && head->prev->kind == BLOCK_TABLE &&
            place.last->kind != BLOCK_TABLE) {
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

Place place_of_hit(const Hit *hit) {
    Place place = place_of(UNIT_SENTENCE, hit->block, hit->block);
    place.partial = true;
    place.from = hit->range.from;
    place.to = hit->range.to;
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
    return block && (block->kind == BLOCK_CAPTION || (str_starts(text, S("Table ")) && is_digit(str_at(text, 6))));
}

bool block_is_boxed_in(const Place *section, const Block *block) {
    const Block *text = block_is_title(section->first) ? section->first->next : section->first;
    const bool is_table = (block->kind == BLOCK_TABLE && is_caption(block->prev)) ||
                          (is_caption(block) && block->next && block->next->kind == BLOCK_TABLE);
    const bool is_box = block->flags & BLOCK_IS_QUOTED && text && !(text->flags & BLOCK_IS_QUOTED);
    return is_box || (is_table && text != block && text != block->prev);
}

Place place_own(const Place *place) {
    Place own = *place;
    if (place_is_section(place) && !place->several && place->head && block_is_head(place->head)) {
        own.last = head_last_own(place->head);
    }
    return own;
}

Blocks place_blocks(Job *job, const Place *place) {
    Blocks blocks = {0};
    for (Block *block = place->first; block && block != place->last->next; block = block->next) {
        if (!block_is_note(block) || block_is_note(place->first)) {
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
        const Flat *flat = job_text(job, leaves.at[i]);
        Range range = place_range(job, place, leaves.at[i]);
        range.from = MAX(range.from, i == 0 ? flat->title : 0);
        const Str part = str_trim(range_text(flat->text, range));
        if (part.len && block_lives(leaves.at[i], STAGE_NOW)) {
            PUSH(job->arena, &parts, part);
        }
    }
    return str_join(job->arena, &parts, S(" "));
}

Block *place_sole_table(Job *job, const Place *place) {
    if (place->first && place->first->parent) {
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
    return place->unit == UNIT_CELL && place->first == place->last ? "that cell" : nouns[place->unit];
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
