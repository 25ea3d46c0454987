// What introduces a table, and whether it makes a list one of rolls and results.
#include "play/table/printing.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "doc/sentence.h"
#include "play/names.h"

enum { MOST_ABOVE = 4, FEWEST_UNCUED = 3, FEWEST_FACES = 6, FEWEST_UNDER_TITLE = 10, MOST_TITLE_WORDS = 4 };

PATTERN(STEPS, "(?i)\\b(?:steps?|sequence|in (?:this |the following )?order|procedure|phases|priorit(?:y|ies))\\b");
PATTERN(POINTS_AT_RESULTS, "(?i)\\b(?:tables?|charts?|results?|consult|outcomes?)\\b");
PATTERN(POINTS_BELOW, "(?i)\\b(?:tables|lists|below)\\b");

static bool is_prose(const Block *block) {
    return block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_CAPTION ||
           block->kind == BLOCK_HEADING;
}

Approach approach_of(const DocReader *reader, const Printing *printing) {
    Arena *arena = reader->arena;
    Approach approach = {0};
    if (printing->lead.len > 0) {
        PUSH(arena, &approach.texts, printing->lead);
    }
    const Block *first = printing->blocks.at[0];
    const bool is_enclosed = printing->nested || printing->is_lower || (printing->lead.len > 0 && block_is_head(first));
    for (Block *block = is_enclosed ? NULL : first->prev; block && approach.blocks.len < MOST_ABOVE;
         block = block->prev) {
        if (!block_lives(block, reader->stage) || (!is_prose(block) && block->kind != BLOCK_TABLE)) {
            continue;
        }
        if (block->kind == BLOCK_TABLE || reader->listed[block->id]) {
            break;
        }
        PUSH(arena, &approach.blocks, block);
        PUSH(arena, &approach.texts, block_words(arena, block, reader->stage));
        if (block_is_head(block)) {
            break;
        }
    }
    const Str nearest = approach.texts.len > 0 ? approach.texts.at[0] : S("");
    const Ranges sentences = sentences_of(arena, nearest, 0);
    approach.sentence = sentences.len > 0 ? str_from(nearest, LAST(&sentences).from) : nearest;
    return approach;
}

// Whether a text names dice, or speaks of a roll, whose range is just that of the keys.
static bool names_their_dice(Arena *arena, Str text, const Sequence *keys) {
    const Hints hints = prose_hints(arena, fold(arena, text));
    bool names_any = false;
    for (size_t i = 0; i < hints.len; i++) {
        const Hint hint = hints.at[i];
        names_any |= hint.dice.count > 0;
        if (hint.dice.count > 0 &&
            (sequence_spans(keys, hint.dice) || usual_dice(keys->least, keys->most, hint).count > 0)) {
            return true;
        }
    }
    return !names_any && speaks_of_rolling(text) && usual_dice(keys->least, keys->most, (Hint){0}).count > 0;
}

bool has_every_roll(const DocReader *reader, const Gathering *list) {
    const Approach approach = approach_of(reader, &list->printing);
    const Hints hints = prose_hints(reader->arena, fold(reader->arena, approach.sentence));
    bool spans = false;
    for (size_t i = 0; i < hints.len; i++) {
        spans |= !hints.at[i].sides_unsaid && sequence_spans(&list->keys, hints.at[i].dice);
    }
    return spans;
}

// "Roll on each table below" may open a section of lists that have only their titles.
static bool section_calls_for_it(const DocReader *reader, const Gathering *list, Str title) {
    Arena *arena = reader->arena;
    const Block *first = list->printing.blocks.at[0];
    const Str name = fold_name(arena, title);
    const Block *block = first->owner;
    while (block && block->kind != BLOCK_HEADING && block->owner) {
        block = block->owner;
    }
    for (size_t n = 0; block && block != first && n <= MOST_ABOVE; n++, block = reader_next(reader, block)) {
        const Str text = is_prose(block) ? block_words(arena, block, reader->stage) : S("");
        const Ranges sentences = sentences_of(arena, text, 0);
        for (size_t i = 0; i < sentences.len; i++) {
            const Str sentence = str_slice(text, sentences.at[i].from, sentences.at[i].to);
            const bool names_it =
                name.len > 0 && str_find(fold_name(arena, sentence), str_trim_set(name, "s")) != NOT_FOUND;
            if ((names_it || pattern_find(&POINTS_BELOW, sentence, 0, NULL)) &&
                !pattern_find(&STEPS, sentence, 0, NULL) && names_their_dice(arena, sentence, &list->keys)) {
                return true;
            }
        }
    }
    return false;
}

// Any list may be numbered 1, 2, 3. It needs an introduction that leads from a roll to it, and an entry for each roll.
static bool counts_rolls(const DocReader *reader, const Gathering *list, const Approach *approach) {
    Arena *arena = reader->arena;
    const bool is_numbered = list->form.parting == PARTED_BY_STOP;
    if (approach->texts.len == 0 || pattern_find(&STEPS, approach->sentence, 0, NULL)) {
        return false;
    }
    if (names_their_dice(arena, approach->sentence, &list->keys)) {
        return true;
    }
    const bool is_titled =
        word_count(approach->sentence, MOST_TITLE_WORDS) <= MOST_TITLE_WORDS && !ends_sentence(approach->sentence);
    if (is_titled && list->keys.count >= FEWEST_FACES && section_calls_for_it(reader, list, approach->sentence)) {
        return true;
    }
    const bool points = pattern_find(&POINTS_AT_RESULTS, approach->sentence, 0, NULL);
    const bool leads_elsewhere =
        str_last(approach->sentence) == ':' && !points && !speaks_of_rolling(approach->sentence);
    if (is_numbered && leads_elsewhere) {
        return false;
    }
    for (size_t i = 0; i < approach->texts.len; i++) {
        const bool is_heading =
            i + 1 == approach->texts.len && approach->blocks.len > 0 && LAST(&approach->blocks)->kind == BLOCK_HEADING;
        if ((i == 0 || is_heading || !is_numbered) && names_their_dice(arena, approach->texts.at[i], &list->keys)) {
            return true;
        }
    }
    // Steps are seldom so many, and are numbered with stops.
    const bool is_bare_title = is_titled && str_last(approach->sentence) != ':';
    if (list->form.parting == PARTED_BY_DASH && is_bare_title && list->keys.count >= FEWEST_UNDER_TITLE) {
        return true;
    }
    // With modifiers, the keys run past the dice.
    const bool is_rolled = speaks_of_rolling(approach->sentence) || points;
    return !is_numbered && is_rolled && list->keys.count >= FEWEST_UNCUED;
}

bool reads_as_rolls(const DocReader *reader, const Gathering *list) {
    const Sequence *keys = &list->keys;
    if (keys->count < 2 || (keys->joints * 2 < keys->count - 1 && !list->worded)) {
        return false;
    }
    const Approach approach = approach_of(reader, &list->printing);
    if (sequence_only_counts(keys) && !list->worded) {
        return counts_rolls(reader, list, &approach);
    }
    bool is_rolled = false;
    for (size_t i = 0; i < approach.texts.len; i++) {
        is_rolled |= speaks_of_rolling(approach.texts.at[i]);
    }
    if (usual_dice(keys->least, keys->most, (Hint){0}).count > 0) {
        return is_rolled || list->worded || keys->count >= FEWEST_UNCUED;
    }
    // A numbered list that is taken up again after a break does not start at 1.
    if (!keys->has_ranges && list->form.parting == PARTED_BY_STOP) {
        return names_their_dice(reader->arena, approach.sentence, keys);
    }
    if (!keys->has_ranges && !list->worded) {
        return is_rolled && keys->count >= FEWEST_UNCUED && keys->joints + 1 == keys->count;
    }
    return is_rolled || keys->count >= FEWEST_UNCUED;
}
