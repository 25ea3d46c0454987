#include "diff/stale.h"

#include "diff/compare.h"
#include "doc/outline.h"

typedef struct StaleFinder {
    Diff *diff;
    Map listed; // "index cites", so that a rule which cites another twice is listed once
} StaleFinder;

static void list(StaleFinder *finder, const Passage *in, Str cites, const Passage *meant) {
    Arena *arena = finder->diff->arena;
    void **slot = map_slot(arena, &finder->listed, str_format(arena, "%u %.*s", in->index, FMT(cites)));
    if (!*slot) {
        *slot = finder;
        PUSH(arena, &finder->diff->stale, (Stale){in, cites, meant});
    }
}

// Whether the number that meant this rule no longer leads to it, or to any part of it.
static bool number_has_strayed(const Diff *diff, const Citation *citation, const Passage *meant) {
    const Passage *means = passage_of(&diff->new, rule_now(diff->new.doc, meant->number));
    if (means && means->pair == meant->pair) {
        return false;
    }
    // "Section 9" leads to 9.1 where there is no rule 9, and still holds if another rule has become 9.1.
    return !means || str_starts(citation->cites, meant->number);
}

static bool name_has_strayed(const Diff *diff, const Citation *citation, const Passage *in, const Passage *meant) {
    if (meant->pair->kind != PAIR_REMOVED && meant->pair->kind != PAIR_REWORDED) {
        return false;
    }
    for (size_t i = 0; i < in->block_count; i++) {
        const Citations own = citations_in(&diff->new, in->blocks[i]);
        for (size_t j = 0; j < own.len; j++) {
            if (str_eq(own.at[j].cites, citation->cites)) {
                return false;
            }
        }
    }
    return str_find(passage_text(diff->arena, in), citation->cites) != NOT_FOUND;
}

// The part of a split that has the citation now.
static const Passage *holder_of(const Diff *diff, const Passage *old, Str cites) {
    for (size_t i = 0; old->pair->kind == PAIR_SPLIT && i < old->pair->parts.len; i++) {
        if (str_find(passage_text(diff->arena, old->pair->parts.at[i]), cites) != NOT_FOUND) {
            return old->pair->parts.at[i];
        }
    }
    return old->match;
}

static void check_kept(StaleFinder *finder, const Citation *citation) {
    const Diff *diff = finder->diff;
    const Passage *old = passage_of(&diff->old, citation->in);
    const Passage *meant = passage_of(&diff->old, citation->target);
    if (meant && old->kind != PASSAGE_CONTENTS && number_has_strayed(diff, citation, meant)) {
        list(finder, holder_of(diff, old, citation->cites), citation->cites, meant);
    }
}

static void check_old_citation(StaleFinder *finder, const Citation *citation) {
    const Diff *diff = finder->diff;
    const Passage *old = passage_of(&diff->old, citation->in);
    const Passage *meant = passage_of(&diff->old, citation->target);
    if (!old || !old->match || !meant) {
        return;
    }
    if (citation->by_name && name_has_strayed(diff, citation, old->match, meant)) {
        list(finder, old->match, citation->cites, meant);
    } else if (!citation->by_name && old->hash == old->match->hash) {
        check_kept(finder, citation);
    }
}

// New words may cite a number that the same revision took away.
static void check_new_citation(StaleFinder *finder, const Citation *citation) {
    const Diff *diff = finder->diff;
    const Passage *in = citation_dangles(citation) ? passage_of(&diff->new, citation->in) : NULL;
    const Passage *meant = in ? passage_of(&diff->old, rule_now(diff->old.doc, citation->cites)) : NULL;
    if (meant) {
        list(finder, in, citation->cites, meant);
    }
}

static int by_place(const void *left, const void *right) {
    const Stale *a = left;
    const Stale *b = right;
    if (a->in != b->in) {
        return a->in->index < b->in->index ? -1 : 1;
    }
    return str_compare(a->cites, b->cites);
}

void find_stale(Diff *diff) {
    StaleFinder finder = {.diff = diff};
    for (size_t i = 0; i < diff->old.links->citations.len; i++) {
        check_old_citation(&finder, &diff->old.links->citations.at[i]);
    }
    for (size_t i = 0; i < diff->pairs.len; i++) {
        const Comparison *comparison = diff->pairs.at[i]->comparison;
        for (size_t j = 0; comparison && j < comparison->kept.len; j++) {
            check_kept(&finder, comparison->kept.at[j]);
        }
    }
    for (size_t i = 0; i < diff->new.links->citations.len; i++) {
        check_new_citation(&finder, &diff->new.links->citations.at[i]);
    }
    sort_items(diff->stale.at, diff->stale.len, sizeof(Stale), by_place);
}
