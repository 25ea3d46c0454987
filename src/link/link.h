// Cross-references in the text as it now reads: citations of rules and headings, and uses of glossary terms.
#pragma once

#include "doc/doc.h"

typedef struct Citation {
    Block *in;
    size_t from, to; // in the text of flat_of(in, STAGE_NOW)
    Str cites;       // a bare number or a heading's words; each end of a range is a citation
    Block *target;   // NULL if it dangles, or is another book's
    Str book;        // the other book that it cites, if it does
} Citation;

typedef struct LinkOptions {
    // The name of the other book whose rule `number` means in this block, or empty. May be NULL.
    Str (*other_book)(const void *data, const Block *in, const Span *span, Str number);
    const void *data;
} LinkOptions;

typedef struct Links {
    VEC(Citation) citations; // in reading order
    Blocks *citers;          // by block id: the rules or blocks that cite it, each once
    size_t citer_count;      // the length of that array
} Links;

// Finds the citations and changes nothing. `options` may be NULL.
Links *links_find(Arena *arena, const Doc *doc, const LinkOptions *options);

// Gives the spans of citations and glossary terms their Link, for the writers.
void links_mark(Doc *doc, const Links *links);
