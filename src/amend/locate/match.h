// Quoted words in one block's text: loose on layout, strict on words.
#pragma once

#include "amend/base/history.h"
#include "amend/base/job.h"
#include "amend/base/prose.h"

typedef struct Quote {
    Str whole;                 // folded, without an ellipsis at either edge
    Strs parts;                // what stands between its ellipses
    bool open_start, open_end; // there was an ellipsis at that edge
    bool part_start, part_end; // it may be a fragment of a word at that edge
} Quote;

typedef struct Hit {
    Block *block;
    Range range;
    bool recased;  // its first letter is in the other case
    bool compound; // a hyphen joins it to another word
} Hit;

typedef VEC(Hit) Hits;

static inline Str hit_text(Job *job, const Hit *hit) { return range_text(job_text(job, hit->block)->text, hit->range); }
static inline const Change *hit_born(Job *job, const Hit *hit) {
    return range_born(job_text(job, hit->block), hit->range);
}
static inline bool hits_coincide(const Hit *a, const Hit *b) {
    return a->block == b->block && a->range.from == b->range.from;
}

Quote quote_of(Arena *arena, Str text);

static inline Quote quote_bare(Arena *arena, Str text) { return quote_of(arena, without_stop(text)); }

// Every match that starts in `starts`, in order, in either case of the first letter.
Hits match_all(const Flat *flat, Range starts, Quote quote);
static inline Hits match_anywhere(const Flat *flat, Quote quote) {
    return match_all(flat, (Range){0, flat->text.len}, quote);
}

// Where folded words that start at `at` end, or NOT_FOUND. The first letter's case does not count.
size_t match_here(const Flat *flat, size_t at, Str folded);

// Whether two texts have the same words and marks, but for a last full stop and the first letter's case.
bool same_words(Arena *arena, Str a, Str b);
