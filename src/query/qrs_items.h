// What goes on an edition's quick-reference sheet: the list in book.yaml, or else what emend picks.
#pragma once

#include "book/finding.h"
#include "play/table.h"

typedef enum DigestKind { DIGEST_HEADING, DIGEST_RULE, DIGEST_TABLE } DigestKind;

// When a sheet is too full, the later kinds give way first.
typedef enum Worth {
    WORTH_MOST,    // listed in book.yaml, or the sequence of play
    WORTH_ROLLED,  // a table that is rolled on, or a list of modifiers
    WORTH_NAMED,   // what the book calls a table or a chart
    WORTH_FIGURES, // any other table that has figures
    WORTH_LEAST
} Worth;

typedef struct DigestItem {
    DigestKind kind;
    Str number; // of its rule, if it has one
    Str title;
    Strs summary;  // the editor's lines, in place of the blocks; one that starts with "- " is a bullet
    Blocks blocks; // in force, in reading order
    Strs amended;  // the sheets and modules that changed what it stands for
    Worth worth;
    bool headed; // its first block is the heading that gave it its title
} DigestItem;

typedef VEC(DigestItem) DigestItems;

typedef struct Digest {
    DigestItems items;
    uint32_t pages;    // that book.yaml allows, or 0
    Findings findings; // entries that name nothing, and summaries that are out of date
} Digest;

// A summary that is out of date gives way to its rule's own text. False after reporting a mistake in book.yaml.
bool edition_digest(Ctx *ctx, Edition *edition, Digest *digest);

// The sequence of play, the tables and the lists of modifiers, in the book's order.
DigestItems digest_pick(Arena *arena, const Tables *tables);

// The steps under a head: its list, or else the heads just below it. Long ones are cut to their titles.
DigestItem digest_steps(Arena *arena, const Block *head);

// A table with its legend.
DigestItem digest_table(Arena *arena, const Table *table);

// Whether a block is rule text that is in force.
bool digest_takes(const Block *block);
