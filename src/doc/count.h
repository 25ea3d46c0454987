// Paragraphs and lines as a sheet counts them on the printed page. Only printed text counts, so nothing shifts.
#pragma once

#include "doc/flat.h"

// A zeroed Counting is the plain convention.
typedef struct Counting {
    bool headings;       // a heading is a paragraph
    bool bullets;        // each bullet is a paragraph
    bool skip_carried;   // a paragraph carried over from the page before is not the first
    bool other_printing; // the numbers in round brackets are the ones to use
    int32_t page_offset; // added to the sheet's page to give the book's
    Stage stage;         // the text that is counted: the printed one, unless a sheet addresses a later printing
} Counting;

// One counted paragraph, or as much of it as is on one page.
typedef struct Paragraph {
    Block *first, *last;            // a paragraph and the bullets that it leads into
    uint32_t first_line, last_line; // indices in Print.lines
} Paragraph;

typedef VEC(Paragraph) Paragraphs;
typedef VEC(uint32_t) LineList;

// Where each page's blocks start, built once so that no lookup reads the whole book.
typedef struct PageIndex PageIndex;
PageIndex *page_index_build(Arena *arena, const Doc *doc);

// The index in Print.pages of the first page with this label, or NOT_FOUND.
size_t page_find(const PageIndex *index, Str label);

// What is printed on a page, or in one column of it. False if nothing is. A column that the page lacks is ignored if
// the page has none.
bool page_extent(const PageIndex *index, size_t page, uint8_t column, Paragraph *extent);

// In order, from paragraph 1. Column 0 is the whole page.
Paragraphs page_paragraphs(Arena *arena, const PageIndex *index, size_t page, uint8_t column, const Counting *counting);

// The same under a heading or rule. A rule's own text is its first. Stops at the next heading or rule, unless there
// is no text before that.
Paragraphs head_paragraphs(Arena *arena, const Block *head, const Counting *counting);

// The same from one block to another.
Paragraphs range_paragraphs(Arena *arena, const Block *first, const Block *last, const Counting *counting);

// Whether a block is a heading, or holds nothing but a number and a title.
bool block_is_title(const Block *block);

// Whether a block only says what kind of thing its heading names: "Minor, General".
bool block_is_type_line(const Block *block);

// Where a block's sentences start: after its number and title, and after a type line that is printed as a part of it.
size_t flat_prose_start(const Flat *flat);

// Whether a block goes on with the sentence of the one before, from which a page or a scan has cut it.
bool block_resumes(const Block *block);

// The lowest and highest printed line of a block, its cells included. False if it is on none.
bool block_line_range(const Block *block, uint32_t *first, uint32_t *last);

// In order, from line 1, as indices in Print.lines.
LineList paragraph_lines(Arena *arena, const Paragraph *paragraph);

// Reads "headings,bullets,skip-carried,other-printing,pages+2" or "plain". False after reporting an unknown word.
bool counting_parse(Ctx *ctx, Where where, Str text, Counting *counting);

// The same words, for telling the user.
Str counting_name(Arena *arena, const Counting *counting);
