// A commentary, read for the rules that each paragraph cites or quotes, and in which version.
#pragma once

#include "doc/doc.h"

// A rule that a paragraph names.
typedef struct Reference {
    size_t from, to;                 // in the paragraph's text
    Str number;                      // or a heading's words
    Str version;                     // as the commentary names it; empty where it names none
    Str other_number, other_version; // the same rule, in "10.27 (10.28 in version 4.4)"
    bool aside;                      // it is such a second name
} Reference;

typedef VEC(Reference) References;

typedef struct Quotation {
    Reference rule;
    Str text;
} Quotation;

typedef struct Comment {
    Block *block;
    Where where;
    Str text;
    References references; // in order
    References versions;   // where it names a version; `number` is empty
    VEC(Quotation) quotations;
    bool quoted; // the whole of it is a quotation
    bool next_is_quoted;
    const Reference *subject; // the rule that it goes with; NULL for none
} Comment;

// The rulebook that an article is about.
typedef struct Rulebook {
    const Strs *versions;
    Doc *scratch; // the version whose numbers the article uses where it names none, in a copy that may be spoilt

    // The text of a version, or for an empty name of that one. NULL if the book has none such.
    const Doc *(*text_of)(void *data, Str version);
    void *data;
} Rulebook;

typedef struct Article {
    const Doc *doc;
    VEC(Comment) paragraphs;
} Article;

const Article *article_read(Arena *arena, const Doc *doc, const Rulebook *rulebook);

// The rule or heading of that name, or NULL.
Block *head_named(Arena *arena, const Doc *doc, Str name);

// Finds a paragraph's versions, and gives its references theirs. `rules` is the commentary's own version.
void references_qualify(Arena *arena, const Strs *versions, const Doc *rules, Comment *paragraph);

// All that is in force of a rule and of those under it, without commentary.
Str quotable_text(Arena *arena, const Block *rule);

// Whether most of the quotation's phrases are in the text.
bool quotation_resembles(Arena *arena, Str quotation, Str text);

// Where a quotation parts from the text, in words; empty if it does not. Layout, letter case and punctuation do not
// count, and an ellipsis or [an editor's words] may stand for anything.
Str quotation_difference(Arena *arena, Str quotation, Str text);
