// What an entry says that its words are of: "the cavalry allowance". This finds the words and figures that the book has
// beside that.
#pragma once

#include "amend/locate/place.h"

// As much of a sentence as goes with one figure, or a cell.
typedef struct SubjectPart {
    Block *block;
    Range range;
    uint32_t own;    // a bit for each term that it has, or its titles, or its row and column
    uint32_t before; // for each that stands earlier in its paragraph, or elsewhere in its sentence
    bool has_figure;
} SubjectPart;

typedef VEC(SubjectPart) SubjectParts;

typedef struct Subject {
    Job *job;
    Strs words, stems;
    SubjectParts parts;
    uint32_t anywhere;
} Subject;

// A figure with the word before it: "IQ 4".
typedef struct CuedFigure {
    Str cue, value;
} CuedFigure;

typedef VEC(CuedFigure) CuedFigures;

// In a place; for the whole book, only in the blocks of the hits.
Subject subject_in(Job *job, const Place *place, const Hits *hits, Str words);

// How many of the subject's terms a part has.
static inline int support(const SubjectPart *part) { return __builtin_popcount(part->own); }

// The part that the subject fits better than any other that has a hit, or NULL.
const SubjectPart *best_part(const Subject *subject, const Hits *hits);

// A term that stands with other words of the place rather than with these, or NOT_FOUND.
size_t term_elsewhere(const Subject *subject, const SubjectPart *found, bool of_figure);

// The only part that the subject fits best, or NULL. Gives its figure, with as much of its unit as the new text has
// too.
const SubjectPart *figure_of_subject(const Subject *subject, Str new, Hit *hit);

// In digits or as a word.
bool has_figure(Str text);

CuedFigures figures_in(Arena *arena, Str text);

// Where the place has another figure after the same word, and nowhere this one.
Hits others_after_cue(Job *job, const Place *place, CuedFigure figure);
