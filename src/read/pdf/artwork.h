// What the passes share that find one leaf's tables, boxes and figures from its ink. artwork.c runs them.
#pragma once

#include "read/pdf/signs.h"

typedef enum PassageKind {
    PASSAGE_LOOSE,    // a few words: a label, a cell or a small heading
    PASSAGE_HEADLINE, // in large type
    PASSAGE_TEXT,     // running text, an item or a caption, which no figure may take
} PassageKind;

// Lines of one size that stand close under each other.
typedef struct Passage {
    VEC(Phrase *) phrases; // from the top down
    PdfBox box;
    float size;
    size_t words, lines;
    PassageKind kind;
    bool is_label; // a figure has taken it
} Passage;

typedef VEC(Passage) Passages;

// Ink that hangs together.
typedef struct Blot {
    PdfBox box;
    PdfBoxes marks; // its specks, and its strokes in short lengths
    size_t specks;
    bool is_plate; // a closed box with no running text in it
} Blot;

typedef VEC(Blot) Blots;
typedef VEC(Frame *) Frames;

typedef struct Artwork {
    Layout *layout;
    Arena *scratch; // lasts as long as this
    Leaf *leaf;
    float em;
    PdfBoxes specks;
    Frames tables;     // which have taken their phrases
    PdfBoxes boxes;    // around running text, the smallest first
    PdfBoxes plates;   // the other closed boxes
    Passages passages; // of the phrases that are in no table
    PdfBoxes text;     // the lines of running text, and the tables
} Artwork;

// The share of the stretch [from, to] that strokes cover within `slack` of `at`.
float strokes_cover(const Strokes *strokes, float at, float slack, float from, float to);

// Moves the phrases whose middles are in the frame's box into it. They have no words until the leaf is swept.
void frame_take_phrases(Arena *arena, Leaf *leaf, Frame *frame);

void artwork_find_tables(Artwork *art);   // ruling.c
void artwork_find_bullets(Artwork *art);  // drawn_bullets.c
void artwork_find_passages(Artwork *art); // passages.c
void artwork_find_boxes(Artwork *art);    // boxes.c

size_t artwork_specks_in(const Artwork *art, PdfBox box);

// How much of the box running text and tables cover.
float artwork_text_in(const Artwork *art, PdfBox box);

// blots.c: the ink that may be figures, without backgrounds.
Blots artwork_find_blots(const Artwork *art);

// figures.c, which calls on figure_labels.c. That marks what it takes, and says whether the blot is a figure at all.
void artwork_find_figures(Artwork *art, bool keeps_words);
bool artwork_label(Artwork *art, const Blots *all, const Blot *blot, Figure *figure);
