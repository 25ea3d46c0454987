// What an entry says that its words are of: "the cavalry allowance". This finds the words and figures that the book has
// beside that.
#pragma once

#include "amend/locate/place.h"

// As much of a sentence as goes with one figure, or a cell.
typedef struct Part {
    Block *block;
    Range range;
    uint32_t own;    // a bit for each term that it has, or its titles, or its row and column
    uint32_t before; // for each that stands earlier in its paragraph, or elsewhere in its sentence
    bool has_figure;
} Part;

typedef VEC(Part) Parts;

typedef struct Subject {
    Job *job;
    Strs words, stems;
    Parts parts;
    uint32_t anywhere;
} Subject;

// A figure with the word before it: "IQ 4".
typedef struct Figure {
    Str cue, value;
} Figure;

typedef VEC(Figure) Figures;

// In a place; for the whole book, only in the blocks of the hits.
Subject subject_in(Job *job, const Place *place, const Hits *hits, Str words);

// How many of the subject's terms a part has.
static inline int support(const Part *part) { return __builtin_popcount(part->own); }

// The part that the subject fits better than any other that has a hit, or NULL.
const Part *best_part(const Subject *subject, const Hits *hits);

// A term that stands with other words of the place rather than with these, or NOT_FOUND.
size_t term_elsewhere(const Subject *subject, const Part *found, bool of_figure);

// The figure in the only part that the subject fits best, with as much of its unit as the new text has too.
bool figure_of_subject(const Subject *subject, Str new, Hit *hit, const Part **found);

// In digits or as a word.
bool has_figure(Str text);

Figures figures_in(Arena *arena, Str text);

// Where the place has another figure after the same word, and nowhere this one.
Hits others_after_cue(Job *job, const Place *place, Figure figure);
