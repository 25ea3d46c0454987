// What the words of a line say about it: its number or marker, and whether it reads as a title, a note or an example.
#pragma once

#include "core/words.h"
#include "doc/doc.h"
#include "doc/sentence.h"

typedef enum LeadKind {
    LEAD_NONE,
    LEAD_NUMBER, // 9.16, 9f1), "Section 4."
    LEAD_DIGIT,  // 1) 2. (3)
    LEAD_LOWER,  // a) b. (iv)
    LEAD_UPPER,  // A. IV.
} LeadKind;

// What has the shape of a rule number or an item's marker, at the start of a line.
typedef struct Lead {
    Str bare;
    uint16_t length; // with its brackets, its word and the space after it
    uint8_t kind;    // LeadKind
    uint8_t parts;
    char close;   // the ")", "]", "." or "-" after it, or 0
    bool certain; // it can hardly be a measure, a range or a date
} Lead;

// In a heading, a bare "8" or "Rule 4" is a number too.
Lead lead_of(const Line *line, bool heading);

static inline bool leads_are_alike(const Lead *a, const Lead *b) { return a->kind == b->kind && a->close == b->close; }
static inline bool lead_is_marker(const Lead *lead) { return lead->kind >= LEAD_DIGIT; }
bool marker_is_first(const Lead *marker);
bool marker_follows(const Lead *before, const Lead *marker);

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

// The style of the byte at `at`, and where it stops having any of `styles`, spaces aside.
uint16_t style_at(const Line *line, size_t at);
size_t style_end(const Line *line, size_t at, uint16_t styles);
static inline bool is_all_in(const Line *line, uint16_t style) { return style_end(line, 0, style) == line->text.len; }

// ROLE_EXAMPLE or ROLE_NOTE if the text starts with such a label; else ROLE_RULE.
Role labelled_role(Str text);

// Where the run-in title that starts at `from` ends, with its stop and the space after it; else `from`.
// `closed` says that the block ends as a sentence does, and `more` that it has further lines.
size_t run_in_end(const Line *line, size_t from, bool closed, bool more);
