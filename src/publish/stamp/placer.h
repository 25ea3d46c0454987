// What the ways of placing a note share. Each that is true has added its labels to the page, and taken their room.
#pragma once

#include "publish/stamp/stamp.h"

typedef struct Placer {
    const Stamp *stamp;
    Arena *arena;
    Canvas *canvas;
    Blanks *room;
    PdfBox *boxes;     // of the canvas's lines
    bool *is_row;      // for each of them: it is set in cells
    float last_top[2]; // of the last label on each side of the page, so that leaders do not cross
    float last_edge[2];
    size_t keys; // how many were given
} Placer;

// One side of a column.
typedef struct Flank {
    float edge;
    bool right;
    bool is_outer; // no other column lies beyond it
} Flank;

static const float PAD = 1.5F;      // around the text of a framed label
static const float KEY_SIZE = 7.5F; // the height of a key's disc
static const Type NOTE_TYPE = {7.5F, 1}, SMALL_TYPE = {6.75F, 1};

static inline PdfBox box_at(float left, float top, float width, float height) {
    return (PdfBox){left, top, left + width, top + height};
}
static inline PdfBox box_padded(PdfBox box, float across, float down) {
    return (PdfBox){box.left - across, box.top - down, box.right + across, box.bottom + down};
}
// placer.c: the page's columns and rows, and its labels.
Placer placer_new(const Stamp *stamp, Canvas *canvas, Blanks *room);
PdfBox placer_line_box(const Placer *placer, const Line *line);
bool placer_is_row(const Placer *placer, const Line *line);
void placer_flanks(const Placer *placer, const Line *line, float x, Flank flanks[2]); // the better for notes first
PdfBox placer_column(const Placer *placer, const Line *line); // from the line down to the end of its column's text
PdfBox placer_foot(const Placer *placer, const Line *line);   // under all the text of the line's printed page
PdfBox placer_head(const Placer *placer, const Line *line);   // and over it
// Whether words there would be read as part of a table's row, other than `own`.
bool placer_joins_row(const Placer *placer, const Line *own, PdfBox box);
Label label_framed(Setting setting, Tone tone, float left, float top);
void placer_add(Placer *placer, Label label);

// at_word.c: right at the struck words or the caret.
bool place_at_word(Placer *placer, const Note *note);
bool find_at_word(const Placer *placer, const Note *note, float width, float height, PdfBox *box);

// near.c: at the end of the note's line, under it, or in the margin, with a leader.
bool place_near(Placer *placer, const Note *note);
void place_bar(Placer *placer, const Line *line, float top, float bottom);
void add_leader(const Placer *placer, const Note *note, Flank flank, Label *label);

// keyed.c: a key stands at the note's place, and the note at the foot or on the added pages.
bool place_key(Placer *placer, Note *note);
Label label_key(Arena *arena, const Note *note, float left, float top);   // a note without a key gets the first
Wordings note_with_place(Arena *arena, const Note *note, bool with_rule); // "6.1, for “two”: three"
bool place_at_foot(Placer *placer, const Note *note);
bool find_blank(const Placer *placer, PdfBox area, float width, float height, PdfBox *box);

// rows.c: the note's rows under the columns of their table, with a key unless their place is plain.
bool place_rows(Placer *placer, Note *note, bool adjoins); // right under the table, or else under all the text
bool rows_end_table(const Note *note);                     // it is new rows, after the last
void aim_at_row(const Placer *placer, Note *note);         // makes a note of new rows point between the printed ones
