#include "diff/items.h"

#include "diff/compare.h"
#include "diff/lists.h"
#include "diff/sections.h"

#include <assert.h>

typedef struct Grouper {
    Arena *arena;
    const Diff *diff;
    DiffItem **of_old, **of_new; // the section that holds each passage, by its index
    VEC(DiffItem *) items;
    DiffItem *run; // the item of the pair before, if that was a paragraph that came, went or moved
} Grouper;

const char *item_kind_name(const DiffItem *item) {
    static const char *const NAMES[ITEM_KINDS] = {[ITEM_ADDED] = "added",
                                                  [ITEM_REMOVED] = "removed",
                                                  [ITEM_MOVED] = "moved",
                                                  [ITEM_REWRITTEN] = "rewritten",
                                                  [ITEM_LABELS] = "reworded"};
    return item->kind == ITEM_PASSAGE ? pair_kind_name(item->details.at[0]->kind) : NAMES[item->kind];
}

static Passages only(const Text *text, const Passage *passage) {
    return passage ? (Passages){text->passages.at + passage->index, 1} : (Passages){0};
}

static Pair *copy_of(Arena *arena, const Pair *pair) {
    Pair *copy = NEW(arena, Pair);
    *copy = *pair;
    return copy;
}

// What a pair is if its words stayed.
static PairKind kind_unworded(const Pair *pair) {
    if (pair->moved) {
        return PAIR_MOVED;
    }
    return str_eq(pair->old->number, pair->new->number) ? PAIR_SAME : PAIR_RENUMBERED;
}

static DiffItem *add_item(Grouper *grouper, ItemKind kind, Matter matter, const Pair *pair) {
    DiffItem *item = NEW(grouper->arena, DiffItem);
    *item = (DiffItem){kind, matter, false, only(&grouper->diff->old, pair->old), only(&grouper->diff->new, pair->new)};
    PUSH(grouper->arena, &grouper->items, item);
    return item;
}

static void add_pair(Arena *arena, DiffItem *item, Pair *pair, Pair *detail) {
    if (pair->kind != PAIR_SAME) {
        PUSH(arena, &item->pairs, pair);
    }
    if (detail) {
        PUSH(arena, &item->details, detail);
    }
}

static bool has_matter(const Text *text, const Passage *passage, Matter matter) {
    for (size_t i = 0; i < passage->block_count; i++) {
        if (text->matters[passage->blocks[i]->id].matter == matter) {
            return true;
        }
    }
    return false;
}

static size_t bytes_changed(const Comparison *comparison) {
    const ByteCounts bytes = comparison_bytes(comparison);
    return bytes.gone + bytes.come;
}

// Gives a reworded rule an item for its own words and one for its examples. False if it has none, or if parting them
// makes changes that are not there, as when only one edition labels a paragraph as an example.
static bool part_examples(Grouper *grouper, Pair *pair) {
    const Diff *diff = grouper->diff;
    if (pair->kind != PAIR_REWORDED || pair_matter(pair) != MATTER_RULES) {
        return false;
    }
    assert(pair->old && pair->new);
    if (!has_matter(&diff->old, pair->old, MATTER_EXAMPLES) && !has_matter(&diff->new, pair->new, MATTER_EXAMPLES)) {
        return false;
    }
    Pair *rule = copy_of(grouper->arena, pair);
    Pair *examples = copy_of(grouper->arena, pair);
    rule->comparison = pair_compare_without(diff, pair, matter_bit(MATTER_EXAMPLES));
    examples->comparison = pair_compare_without(diff, pair, (MatterSet)~matter_bit(MATTER_EXAMPLES));
    const size_t whole = bytes_changed(pair_compare(diff, pair));
    const size_t parted = bytes_changed(rule->comparison) + bytes_changed(examples->comparison);
    if (parted == 0 || parted > whole + whole / 4) {
        return false;
    }
    rule->kind = rule->comparison->changed ? PAIR_REWORDED : kind_unworded(pair);
    if (rule->kind != PAIR_SAME) {
        add_pair(grouper->arena, add_item(grouper, ITEM_PASSAGE, MATTER_RULES, pair), pair, rule);
    }
    examples->moved = false;
    if (examples->comparison->changed) {
        add_pair(grouper->arena, add_item(grouper, ITEM_PASSAGE, MATTER_EXAMPLES, pair), pair, examples);
    }
    return true;
}

// Whether a passage stands right after a run, or is not in that text.
static bool comes_next(const Passages *run, const Passage *passage) {
    return !passage || LAST(run)->index + 1 == passage->index;
}

// Takes a paragraph that came, went or moved into the item of the one above it, if that did the same.
static bool joins_run(Grouper *grouper, DiffItem *run, Pair *pair) {
    if (!run || run->pairs.at[0]->kind != pair->kind || run->matter != pair_matter(pair)) {
        return false;
    }
    if (!comes_next(&run->old, pair->old) || !comes_next(&run->new, pair->new)) {
        return false;
    }
    run->old.len += pair->old != NULL;
    run->new.len += pair->new != NULL;
    if (pair->kind == PAIR_MOVED) {
        run->kind = ITEM_MOVED;
        add_pair(grouper->arena, run, pair, NULL);
    } else {
        run->kind = pair->new ? ITEM_ADDED : ITEM_REMOVED;
        add_pair(grouper->arena, run, pair, pair);
    }
    return true;
}

static void take_alone(Grouper *grouper, Pair *pair) {
    const bool is_whole = pair->kind == PAIR_ADDED || pair->kind == PAIR_REMOVED || pair->kind == PAIR_MOVED;
    const bool may_run = is_whole && pair_latest(pair)->kind == PASSAGE_PARAGRAPH;
    if (may_run && joins_run(grouper, grouper->run, pair)) {
        return;
    }
    if (pair->kind == PAIR_SAME || part_examples(grouper, pair)) {
        return;
    }
    Pair *detail = pair;
    if (pair_is_contents(pair) && (pair->kind == PAIR_REFERENCES || pair->parts.len > 0)) {
        detail = NEW(grouper->arena, Pair);
        *detail = (Pair){PAIR_REFERENCES, pair->old, pair->new, .comparison = contents_compare(grouper->arena, pair)};
    }
    DiffItem *item = add_item(grouper, ITEM_PASSAGE, pair_matter(pair), pair);
    add_pair(grouper->arena, item, pair, detail);
    grouper->run = may_run ? item : NULL;
}

// In a section that moved, only what changed besides is worth showing.
static Pair *detail_within(Arena *arena, const DiffItem *section, Pair *pair) {
    const bool moved_along = section->kind == ITEM_MOVED && pair->old && pair->new;
    if (!moved_along || !passages_hold(&section->old, pair->old)) {
        return pair;
    }
    Pair *detail = copy_of(arena, pair);
    detail->moved = false;
    return pair->kind == PAIR_MOVED || !pair_matters(pair) ? NULL : detail;
}

static void take_pair(Grouper *grouper, Pair *pair) {
    DiffItem *section = pair->new ? grouper->of_new[pair->new->index] : grouper->of_old[pair->old->index];
    if (!section) {
        take_alone(grouper, pair);
        return;
    }
    if (pair_latest(pair) == (section->new.len > 0 ? section->new.at[0] : section->old.at[0])) {
        PUSH(grouper->arena, &grouper->items, section);
    }
    add_pair(grouper->arena, section, pair, detail_within(grouper->arena, section, pair));
}

// The labels in a section that came, went or was rewritten need no word of their own.
static void take_labels(Grouper *grouper, Pair *labels) {
    const DiffItem *old = labels->old ? grouper->of_old[labels->old->index] : NULL;
    const DiffItem *section = labels->new ? grouper->of_new[labels->new->index] : old;
    if (!section || section->kind == ITEM_MOVED) {
        DiffItem *item = add_item(grouper, ITEM_LABELS, MATTER_LABELS, labels);
        PUSH(grouper->arena, &item->details, labels);
    }
}

static void index_section(DiffItem **by_passage, const Passages *passages, DiffItem *section) {
    for (size_t i = 0; i < passages->len; i++) {
        assert(!by_passage[passages->at[i]->index]);
        by_passage[passages->at[i]->index] = section;
    }
}

DiffItems diff_items(Arena *arena, const Diff *diff) {
    Grouper grouper = {arena, diff, NEW_ARRAY(arena, DiffItem *, diff->old.passages.len + 1),
                       NEW_ARRAY(arena, DiffItem *, diff->new.passages.len + 1)};
    const DiffItems sections = whole_sections(arena, diff);
    for (size_t i = 0; i < sections.len; i++) {
        index_section(grouper.of_old, &sections.at[i].old, &sections.at[i]);
        index_section(grouper.of_new, &sections.at[i].new, &sections.at[i]);
    }
    for (size_t i = 0; i < diff->pairs.len; i++) {
        take_pair(&grouper, diff->pairs.at[i]);
    }
    for (size_t i = 0; i < diff->labels.len; i++) {
        take_labels(&grouper, diff->labels.at[i]);
    }
    DiffItems items = {0};
    for (Matter matter = MATTER_RULES; matter < MATTERS; matter++) {
        for (size_t i = 0; i < grouper.items.len; i++) {
            if (grouper.items.at[i]->matter == matter) {
                PUSH(arena, &items, *grouper.items.at[i]);
            }
        }
    }
    return items;
}
