// How a sheet names a place in the old text.
#pragma once

#include "errata/draft.h"

// How a place is named.
typedef enum Naming {
    NAMING_PAGE,    // by page, paragraph and line
    NAMING_RULE,    // by the rule alone if it is short, else as the next
    NAMING_OPENING, // by rule or heading, and the words that the paragraph begins with
} Naming;

// The rule or heading that an old block is or stands under: "9.16", `Under "Combat"`; empty if there is none.
Str head_address(const Draft *draft, const Block *block);

// That rule or heading; for a glossary entry, the one above it. NULL if there is none.
Block *head_named_for(const Draft *draft, const Block *block);

// The block within that: `the paragraph beginning "Boats may"`, "the heading", "the second table". Paragraphs are not
// counted, since a count still fits a printing that has one more.
Str block_address(const Draft *draft, const Block *block);

// "P.13. Para 2. Line 6." for the byte at `at` of a block's text; without the line if that is NOT_FOUND.
// Empty if it is on no page.
Str page_address(const Draft *draft, const Block *block, size_t at);

// "P.13." for where a block starts; empty if it is on no page.
Str page_of(const Draft *draft, const Block *block);

// In quotation marks that the text itself does not use.
Str in_marks(const Draft *draft, Str text);

// The same, or in WRG's brackets.
Str errata_quote(const Draft *draft, Str text);
