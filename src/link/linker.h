// What the parts of link/ share while they read a book's blocks.
#pragma once

#include "doc/flat.h"
#include "link/known_names.h"
#include "link/link.h"

typedef struct Linker {
    Arena *arena;
    const Doc *doc;
    const LinkOptions *options;
    Citations *found;
    Flat flat; // the block in hand

    Map shapes;      // of the book's rule numbers: "9.9a" for 702.9a
    bool hyphenated; // some are like 3-1-1
    bool lettered;   // some start with a capital
    Map sections;    // numbers that only rules under them imply, to the first such rule
    bool has_sections;
    KnownNames names;              // headings and captions
    uint8_t starts[UINT8_MAX + 1]; // by byte: which words worth reading it may be the first or second of
} Linker;

// numbers.c: learns how the book numbers its rules.
void numbers_learn(Linker *linker);

// Reads the number at `at`, with any list or range that it starts. Returns where to go on, always past `at`.
size_t numbers_read(Linker *linker, size_t at);

// The same for the number that starts an entry of the contents.
void numbers_read_contents(Linker *linker);

// How surely the words before a number announce a citation.
typedef enum CitingCue {
    CUE_QUANTITY, // "at least", "×", "version"
    CUE_NONE,
    CUE_WEAK,    // "in", "under", an opening bracket
    CUE_SEE,     // "see", "per", square brackets
    CUE_KEYWORD, // "rule", "Case", "§"
} CitingCue;

// What the words after a number make of it.
typedef enum Sequel {
    SEQUEL_UNIT,    // "inches", "%"
    SEQUEL_NOUN,    // any other word, which the number may be counting
    SEQUEL_NEUTRAL, // punctuation, "and", "for"
    SEQUEL_VERB,    // "applies", "states"
} Sequel;

// context.c: these judge the number at [from, to).
CitingCue cue_before(Str text, size_t from, size_t to);
Sequel sequel_after(Str text, size_t to);

// The other book that the text itself names after a number ("of the Exclusive Rules", "in version 4.4"), or empty.
// If this book has the number too, a name that might be one of its own sections does not count.
Str book_after(Str text, size_t to, bool exists);

// terms.c: links the first use of each glossary term in each stretch of the book.
void terms_mark(Doc *doc);

// link.c: gives the bytes [from, to) of a block this link, unless they lead to a web page or a rule already.
void link_range(Doc *doc, Flat *flat, size_t from, size_t to, LinkKind kind, const Block *target);

bool link_is_web(const Link *link);
