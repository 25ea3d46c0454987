// What the words of a line say about it: whether it reads as a title, a note or an example.
#pragma once

#include "core/words.h"
#include "doc/doc.h"
#include "doc/sentence.h"
#include "shape/lead.h"

typedef enum Casing {
    CASING_NONE,     // starts in lower case, or has no letters
    CASING_SENTENCE, // Setting up the game
    CASING_TITLE,    // Setting Up the Game
    CASING_CAPITALS, // SETTING UP (optional)
} Casing;

Casing casing_of(Str text);

// Short, starting with a capital, and without the end of a sentence or a clause.
bool reads_as_title(Str text);

// Whether the text ends as a paragraph can: with a stop or a colon, perhaps before a footnote's mark.
bool ends_paragraph(const Line *line);

// Whether the last word needs more after it: "the", "see", "and", or a comma.
bool ends_open(Str text);

// Whether the text is "Contents", "Table of Contents" or "Index".
bool names_contents(Str text);

static inline bool starts_lower(Str text) { return rune_is_lower(rune_at(text, 0)); }
static inline Str opening_word(Str text) { return str_next_word(&text); }

// Where the text from `at` on stops having any of `styles`, spaces aside.
size_t style_end(const Line *line, size_t at, uint16_t styles);
static inline bool is_all_in(const Line *line, uint16_t style) { return style_end(line, 0, style) == line->text.len; }

// ROLE_EXAMPLE or ROLE_NOTE if the text starts with such a label; else ROLE_RULE.
Role labelled_role(Str text);

// Where the run-in title that starts at `from` ends, with its stop and the space after it; else `from`.
// `closed` says that the block ends as a sentence does, and `more` that it has further lines.
size_t run_in_end(const Line *line, size_t from, bool closed, bool more);
