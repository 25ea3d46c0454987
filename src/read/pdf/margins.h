// The lines at the top and the foot of each leaf, among which are its folio and its running heads.
#pragma once

#include "read/pdf/layout.h"

typedef struct EdgeLine {
    uint32_t leaf;
    Phrase *phrases;
    size_t count;
    bool foot;
    uint8_t depth; // how many lines are nearer to the edge
    float inset;   // from that edge
    float size;
    float clear;       // distance to the next line inwards, in ems
    bool heads_table;  // its parts stand over those of the next line
    const Word *folio; // once that is known
    Str key;           // its words without the folio
    bool repeats;
} EdgeLine;

typedef VEC(EdgeLine) EdgeLines;

static inline bool edge_is_apart(const EdgeLine *line) { return line->clear >= 1.75F; }

// Sets `folio` in the lines that have one, and labels every leaf that has or can be given a number.
void pdf_find_folios(Layout *layout, EdgeLines *lines);

// How pages are counted from some leaf on.
typedef struct Folio {
    Str prefix; // the "A" of "A12"
    int32_t value;
    bool roman;
} Folio;

// Reads "12", "xii", "A-12", "-12-" or "12/48".
bool folio_parse(Str word, Folio *folio);

// The label of the page that is `steps` after this one; empty if that is before the first.
Str folio_label(Arena *arena, Folio folio, int32_t steps);
