// A book's versions side by side, and one rule followed through them.
#pragma once

#include "book/book.h"
#include "diff/compare.h"
#include "diff/describe.h"

typedef struct Timeline {
    VEC(Edition *) editions; // each version, oldest first; then the last with each further module
    VEC(Diff *) diffs;       // diffs.at[i] leads from editions.at[i] to the next
    Strs names;              // of the editions: "4.5", "4.5+commentary"
    Text last;               // of the last edition
} Timeline;

// Up to the version that `choice` names, then with its modules. NULL after reporting why.
Timeline *timeline_build(Ctx *ctx, Book *book, const Choice *choice);

// An edition's text, as it was compared with the next.
const Text *timeline_text(const Timeline *timeline, size_t edition);

// One thing that happened to a rule.
typedef struct HistoryEvent {
    size_t edition;              // index in the timeline
    const Passage *passage;      // the rule in that edition; NULL once it is removed
    Pair *pair;                  // from the edition before; NULL for a rule of the first edition, as printed
    VEC(const Change *) changes; // the entries that did it; none if a whole new edition did
} HistoryEvent;

// Oldest first. Editions that left the rule alone have no event.
typedef VEC(HistoryEvent) History;

// Follows the passage that holds `block` of that edition, back to its start and on to its end.
History history_of_block(Arena *arena, const Timeline *timeline, size_t edition, const Block *block);

// The same for a rule number, a heading or a term, in the latest edition that has it. Empty if none has.
History history_of_name(Arena *arena, const Timeline *timeline, Str name);

// What happened, in words: "reworded, and renumbered from 10.27".
Str history_event_text(Arena *arena, const HistoryEvent *event);

// Where the edition's own text has the rule, for an event that no entry made.
Where history_event_where(const Timeline *timeline, const HistoryEvent *event);
