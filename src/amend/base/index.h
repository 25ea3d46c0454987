// Lookups that would otherwise read the whole book. Each index is built when it is first needed.
#pragma once

#include "amend/base/job.h"

const PageIndex *index_pages(Amender *amender);

// page_paragraphs, counted once.
const Paragraphs *index_paragraphs(Amender *amender, size_t page, uint8_t column, const Counting *counting);

// The keys under which a block is found by name: its title, and the same in looser forms.
typedef enum NameKind {
    NAME_EXACT,  // its title, term or caption
    NAME_LOOSE,  // the same without brackets, plurals and words like "the" and "rules", or a part of it
    NAME_LABEL,  // "Exercise 7", "Sec. 3", as the first letters of the word and the figure
    NAME_MARKER, // an item's "2" or "H"
} NameKind;

Str name_key(Arena *arena, NameKind kind, Str name);
bool same_name(Arena *arena, Str a, Str b); // loosely
bool block_has_name(Job *job, const Block *block, Str key);

// The blocks of the whole book that have or had the key, or the name.
Blocks index_keyed(Job *job, Str key);
static inline Blocks index_named(Job *job, NameKind kind, Str name) {
    return index_keyed(job, name_key(job->arena, kind, name));
}

// The titled blocks that have this name, or else the one that differs from it by the smallest slip of the pen.
Blocks index_like(Job *job, Str name);

// The blocks that may hold these words, by id.
Blocks index_holding(Job *job, Str words);

// The rules that a new number stands between, by the book's order. Either may be NULL.
void index_neighbours(Job *job, Str number, Block **before, Block **after);

// Takes in a block that is new or has changed.
void index_block(Job *job, Block *block, bool is_new);
