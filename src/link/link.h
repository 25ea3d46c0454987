// Cross-references in the text as it now reads: citations of rules and headings, and uses of glossary terms.
//
// A number is a citation on the evidence around it, and in doubt it is left alone: a citation that is listed without
// a target or a book is surely dangling.
#pragma once

#include "doc/doc.h"

typedef struct Citation {
    Block *in;
    size_t from, to; // in the text of flat_of(in, STAGE_NOW)
    Str cites;       // a bare number or a heading's words; each end of a range is a citation
    Block *target;   // NULL if it dangles, or is another book's
    Str book;        // the other book that it cites, if it does
    bool by_name;    // `cites` is a heading's words
    bool ends_range; // the citation before starts the range; the text may be short for `cites`, as in "601.2a-d"
} Citation;

typedef struct LinkOptions {
    // The name of the other book whose rule `number` means in this block, or empty. May be NULL.
    Str (*other_book)(const void *data, const Block *in, const Span *span, Str number);
    // May change a citation's target and book, before the citers are listed. May be NULL.
    void (*adjust)(const void *data, Citation *citation);
    const void *data;
} LinkOptions;

typedef VEC(Citation) Citations;

typedef struct Links {
    Citations citations; // in reading order; an entry of the contents cites its rule, but never dangles
    Blocks *citers;      // by block id: the rules or blocks that cite it, each once
    size_t citer_count;  // the length of that array
} Links;

static inline bool citation_dangles(const Citation *citation) { return !citation->target && citation->book.len == 0; }

// Finds the citations and changes nothing. `options` may be NULL.
Links *links_find(Arena *arena, const Doc *doc, const LinkOptions *options);

// Gives the spans of citations and glossary terms their Link, for the writers.
void links_mark(Doc *doc, const Links *links);
