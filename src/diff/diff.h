// What changed between two documents, as each now reads.
//
// Each is cut into passages, which are paired by their words and their neighbours rather than by number.
// Neither document is changed.
#pragma once

#include "diff/passage.h"

// As in the JSON.
typedef enum PairKind {
    PAIR_SAME,
    PAIR_ADDED,
    PAIR_REMOVED,
    PAIR_REWORDED,   // whether or not its number or place changed too
    PAIR_SPLIT,      //
    PAIR_MERGED,     //
    PAIR_MOVED,      // the same words, out of their old order
    PAIR_RENUMBERED, // the same words
    PAIR_REFERENCES, // only its citations changed, following a renumbering
    PAIR_KINDS,
} PairKind;

typedef struct Comparison Comparison; // see diff/compare.h

struct Pair {
    PairKind kind;
    Passage *old, *new;     // NULL for what was added or removed
    Passages parts;         // in order: all that a split gave, or that went into a merger
    Comparison *comparison; // NULL until pair_compare
    Passage *reused_by;     // what has the number of a removed rule now
    bool moved;
};

// A citation that kept its number while the rule that it meant moved or went.
typedef struct Stale {
    const Passage *in; // of the new text
    Str cites;
    const Passage *meant; // of the old text; its `match` is where it is now
} Stale;

// A user's word on two passages, each named as by passage_name.
typedef struct Pairing {
    Str old, new;
    bool forbidden; // else forced
} Pairing;

typedef struct DiffOptions {
    VEC(Pairing) pairings;
    const Links *old_links, *new_links; // found here if NULL
    MatterSet without;                  // what is not to be compared
} DiffOptions;

typedef struct Diff {
    Arena *arena;
    Text old, new;
    VEC(Pair *) pairs;  // of every passage, in the new order, with what was removed at its old place
    VEC(Pair *) labels; // of figures that changed, with the heads that they stand under; either or both may be NULL
    VEC(Stale) stale;
    size_t counts[PAIR_KINDS];
    bool unrelated; // they share too little to be versions of one book
} Diff;

// `options` may be NULL. NULL after reporting a pairing that names no passage.
Diff *diff_docs(Ctx *ctx, const Doc *old, const Doc *new, const DiffOptions *options);

static inline bool diff_differs(const Diff *diff) {
    return diff->counts[PAIR_SAME] < diff->pairs.len || diff->stale.len > 0 || diff->labels.len > 0;
}

// Whether it is more than a change of numbers.
static inline bool pair_matters(const Pair *pair) { return pair->kind != PAIR_SAME && pair->kind < PAIR_RENUMBERED; }

static inline Passage *pair_latest(const Pair *pair) { return pair->new ? pair->new : pair->old; }

// What is a rule in either text is one.
static inline Matter pair_matter(const Pair *pair) {
    return pair->old && pair->old->matter == MATTER_RULES ? MATTER_RULES : pair_latest(pair)->matter;
}

// Whether both texts have it, as a list of contents or an index.
static inline bool pair_is_contents(const Pair *pair) {
    return pair->old && pair->new && pair->new->kind == PASSAGE_CONTENTS &&pair_matter(pair) == MATTER_CONTENTS;
}

// A split or a merger is several couples of an old and a new passage; any other pair is one.
static inline size_t pair_part_count(const Pair *pair) { return MAX(pair->parts.len, 1); }
static inline const Passage *pair_old_part(const Pair *pair, size_t part) {
    return pair->kind == PAIR_MERGED ? pair->parts.at[part] : pair->old;
}
static inline const Passage *pair_new_part(const Pair *pair, size_t part) {
    return pair->kind == PAIR_SPLIT ? pair->parts.at[part] : pair->new;
}

const char *pair_kind_name(PairKind kind);

// The first block of what the passage that holds an old block has become; NULL if it was removed.
Block *diff_successor(const Diff *diff, const Block *old);
