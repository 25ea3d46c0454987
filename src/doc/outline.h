// Which heading or rule each block stands under.
//
// A head is a heading or a block with a rule number. Its own blocks run to the next head. A head's owner is the
// nearest head above that encloses it: a higher heading, or a rule whose number its own extends (9.1 for 9.16 in a
// decimal book, 702.9 for 702.9a). Removed blocks keep their place in the outline.
#pragma once

#include "doc/doc.h"

static inline bool block_is_head(const Block *block) { return block->kind == BLOCK_HEADING || block->number.len > 0; }

// Sets every block's owner, and indexes the rule numbers.
void outline_build(Doc *doc);

// Does the same for one block that was just linked in. Adopt several in reading order.
void outline_adopt(Doc *doc, Block *block);

// Gives a rule another number, under which it is found as well. The caller amends its SPAN_NUMBER text.
void outline_renumber(Doc *doc, Block *rule, Str number);

// The rule that has this bare number now, or NULL. Letter case counts.
Block *rule_now(const Doc *doc, Str number);

// The first block that was printed or added with this number, living or not; `same_number` leads to the others.
Block *rule_first(const Doc *doc, Str number);

// The last of a head's own blocks, and the last block of it and all that it encloses. Either may be `head`.
Block *head_last_own(const Block *head);
Block *head_last_within(const Block *head);

bool block_is_under(const Block *block, const Block *head); // also true for `head` itself

// The numbered rule that a block is, or belongs to; NULL if there is none.
Block *block_rule(const Block *block);

// What to call a block's place: the number of its rule, else the title of its heading, else empty.
Str block_place_name(Arena *arena, const Block *block);

// Takes the rule number, or the rank of a heading, from a block that is only quoted here. Its text stays.
void block_demote(Block *block);

// The numbers of a document's rules, in order, as for a suggestion.
Strs rule_numbers(Arena *arena, const Doc *doc);
