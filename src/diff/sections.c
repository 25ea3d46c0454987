#include "diff/sections.h"

#include "diff/compare.h"

enum { FEWEST_REWRITTEN = 4 }; // passages that changed, in both texts; fewer read better one by one

static const double MOST_STRAYED = 0.1; // of a section's bytes, which are paired with some outside it
static const double MOST_KEPT = 0.35;   // of a rewritten section's bytes, and of its passages
static const double MOSTLY = 0.6;

static Passages section_from(const Text *text, const Passage *head) {
    return head ? (Passages){text->passages.at + head->index, head->end - head->index} : (Passages){0};
}

// How a section stands to its counterpart, which may be empty. All but the counts are in bytes.
typedef struct Weights {
    double size, strayed, kept;
    size_t count, changed; // of the passages that are no bare headings
    size_t in_place;       // passages that are paired with the counterpart's, and did not move
} Weights;

// The bytes of a passage that its pair left alone.
static double kept_of(const Diff *diff, const Passage *passage, bool is_old) {
    Pair *pair = passage->pair;
    if (pair->kind != PAIR_REWORDED && pair->parts.len == 0) {
        return (double)passage->size;
    }
    const ByteCounts bytes = comparison_bytes(pair_compare(diff, pair));
    const size_t all = bytes.same + (is_old ? bytes.gone : bytes.come);
    return all > 0 ? (double)passage->size * (double)bytes.same / (double)all : 0;
}

static Weights weigh(const Diff *diff, const Passages *section, const Passages *other, bool is_old) {
    Weights weights = {0};
    for (size_t i = 0; i < section->len; i++) {
        const Passage *passage = section->at[i];
        const bool stays = passage->match && passages_hold(other, passage->match);
        const double kept = stays ? kept_of(diff, passage, is_old) : 0;
        weights.size += (double)passage->size;
        weights.strayed += passage->match && !stays ? (double)passage->size : 0;
        weights.kept += kept;
        weights.in_place += stays && !passage->pair->moved;
        if (passage->kind != PASSAGE_HEADING) {
            weights.count++;
            weights.changed += kept < MOSTLY * (double)passage->size;
        }
    }
    return weights;
}

static bool holds_together(const Weights *weights) { return weights->strayed <= MOST_STRAYED * weights->size; }

static bool little_is_kept(const Weights *weights) {
    const double unchanged = (double)(weights->count - weights->changed);
    return weights->kept < MOST_KEPT * weights->size && unchanged < MOST_KEPT * (double)weights->count;
}

// A part that stands nearly as it was must not be lost in a section that is called rewritten.
static bool keeps_a_subsection(const Diff *diff, const Passages *old, const Passages *new) {
    for (size_t i = 1; i < new->len; i = new->at[i]->end - new->at[0]->index) {
        const Passages part = section_from(&diff->new, new->at[i]);
        const Weights weights = part.len > 1 ? weigh(diff, &part, old, false) : (Weights){0};
        if (weights.count > 1 && weights.kept > MOSTLY * weights.size) {
            return true;
        }
    }
    return false;
}

// ITEM_PASSAGE if nothing happened to the two as a whole.
static ItemKind fate_of(const Diff *diff, const Passages *old, const Passages *new) {
    const Weights was = weigh(diff, old, new, true);
    const Weights now = weigh(diff, new, old, false);
    if (!holds_together(&was) || !holds_together(&now)) {
        return ITEM_PASSAGE;
    }
    if (old->len == 0 || new->len == 0) {
        return old->len == 0 ? ITEM_ADDED : ITEM_REMOVED;
    }
    const bool is_rewritten =
        little_is_kept(&was) && little_is_kept(&now) && was.changed + now.changed >= FEWEST_REWRITTEN;
    if (is_rewritten && !keeps_a_subsection(diff, old, new)) {
        return ITEM_REWRITTEN;
    }
    return now.in_place == 0 ? ITEM_MOVED : ITEM_PASSAGE;
}

typedef struct SectionSearch {
    Arena *arena;
    const Diff *diff;
    bool *taken; // by the index of an old passage
    DiffItems found;
} SectionSearch;

static bool is_free(const SectionSearch *search, const Passages *old) {
    for (size_t i = 0; i < old->len; i++) {
        if (search->taken[old->at[i]->index]) {
            return false;
        }
    }
    return true;
}

// A book's title heads all of it, which is no section.
static bool is_whole_book(const Text *text, const Passages *section) { return section->len == text->passages.len; }

// Most sections keep most of their passages as and where they were, and then need no weighing.
static bool is_mostly_in_place(const Passages *old, const Passages *new) {
    size_t kept = 0;
    for (size_t i = 0; i < new->len; i++) {
        const Pair *pair = new->at[i]->pair;
        const bool is_kept = pair->old && !pair_matters(pair) && passages_hold(old, pair->old);
        kept += is_kept && new->at[i]->kind != PASSAGE_HEADING;
    }
    return (double)kept >= MOSTLY * (double)new->len &&kept > 0;
}

// Notes the section of these heads, one of which may be NULL, if it is an item.
static bool take_section(SectionSearch *search, const Passage *old_head, const Passage *new_head) {
    const Diff *diff = search->diff;
    const Passages old = section_from(&diff->old, old_head);
    const Passages new = section_from(&diff->new, new_head);
    if (MAX(old.len, new.len) < 2 || (new_head && is_whole_book(&diff->new, &new)) || !is_free(search, &old)) {
        return false;
    }
    const ItemKind kind = is_mostly_in_place(&old, &new) ? ITEM_PASSAGE : fate_of(diff, &old, &new);
    if (kind == ITEM_PASSAGE) {
        return false;
    }
    for (size_t i = 0; i < old.len; i++) {
        search->taken[old.at[i]->index] = true;
    }
    const Matter matter = pair_matter((new_head ? new_head : old_head)->pair);
    PUSH(search->arena, &search->found, (DiffItem){kind, matter, true, old, new});
    return true;
}

// From the outside in, so that a section is taken with all its own.
DiffItems whole_sections(Arena *arena, const Diff *diff) {
    SectionSearch search = {arena, diff, NEW_ARRAY(arena, bool, diff->old.passages.len + 1)};
    for (size_t i = 0; i < diff->new.passages.len;) {
        const Passage *head = diff->new.passages.at[i];
        const bool may_head = !head->match || passage_is_mutual(head);
        i = may_head && take_section(&search, head->match, head) ? head->end : i + 1;
    }
    for (size_t i = 0; i < diff->old.passages.len;) {
        const Passage *head = diff->old.passages.at[i];
        i = !head->match && take_section(&search, head, NULL) ? head->end : i + 1;
    }
    return search.found;
}
