// What goes on an edition's quick-reference sheet: the list in book.yaml, or else what emend picks.
#pragma once

#include "book/finding.h"
#include "play/table.h"

typedef enum QrsItemKind { QRS_HEADING, QRS_RULE, QRS_TABLE } QrsItemKind;

// When a sheet is too full, the later kinds give way first.
typedef enum Worth {
    WORTH_MOST,    // listed in book.yaml, or the sequence of play
    WORTH_ROLLED,  // a table that is rolled on, or a list of modifiers
    WORTH_NAMED,   // what the book calls a table or a chart
    WORTH_FIGURES, // any other table that has figures
    WORTH_LEAST
} Worth;

typedef struct QrsItem {
    QrsItemKind kind;
    Str number; // of its rule, if it has one
    Str title;
    Strs summary;  // the editor's lines, in place of the blocks; one that starts with "- " is a bullet
    Blocks blocks; // in force, in reading order
    Strs amended;  // the sheets and modules that changed what it stands for
    Worth worth;
    bool headed; // its first block is the heading that gave it its title
} QrsItem;

typedef VEC(QrsItem) QrsItems;

typedef struct QrsList {
    QrsItems items;
    uint32_t pages;    // that book.yaml allows, or 0
    Findings findings; // entries that name nothing, and summaries that are out of date
} QrsList;

// A summary that is out of date gives way to its rule's own text. False after reporting a mistake in book.yaml.
bool edition_qrs_list(Ctx *ctx, Edition *edition, QrsList *qrs);

// The sequence of play, the tables and the lists of modifiers, in the book's order.
QrsItems qrs_pick(Arena *arena, const Tables *tables);

// The steps under a head: its list, or else the heads just below it. Long ones are cut to their titles.
QrsItem qrs_steps(Arena *arena, const Block *head);

// A table with its legend.
QrsItem qrs_table(Arena *arena, const Table *table);

// Whether a block is rule text that is in force.
bool qrs_takes(const Block *block);
