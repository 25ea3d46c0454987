// What the passes of the PDF reader share. layout.c runs them in the order in which they stand here.
//
// Positions are in points. Distances are judged in ems, that is, as multiples of the type's size.
#pragma once

#include "core/map.h"
#include "core/unicode.h"
#include "read/pdf/pdf.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

typedef struct Colour {
    uint8_t parts[3];
} Colour;

typedef struct Word {
    Str text;                     // never empty, and without white space or control characters
    PdfBox shown;                 // on the page as it is displayed
    float left, right, mid, size; // on its leaf, upright; `mid` is the height of its line's middle
    uint32_t strand, block;       // the line and the block that pdftotext put it in
    uint32_t order;               // grows as the page is drawn; 0 if unknown
    uint16_t face;                // pdftohtml's font, from 1; 0 if unknown
    uint16_t style;               // Style
    uint8_t cell;                 // its column in a table
    Colour ground;                // what it is printed on
    bool is_spaced;               // the file has a space before it, however near it stands
    bool underlined;
    bool may_be_struck; // ink runs all the way through it
    bool in_small_capitals;
    bool has_soft_hyphen; // which stands in `text` as a plain one
    bool is_doubtful;     // it has ink, but most words of its font on the page do not show
    bool turned;          // by a quarter, on the displayed page
    bool is_slanted;      // its place on the leaf is set already
    bool displaced;       // read with a line of the page before
    bool glued;           // no space stands between it and the word before
} Word;

typedef VEC(Word) Words;

// A rule, or one side of a shaded area. A level one is `at` a height, and an upright one `at` a place across.
typedef struct Stroke {
    float at, from, to;
} Stroke;

typedef VEC(Stroke) Strokes;

static inline PdfBox level_box(Stroke level) { return (PdfBox){level.from, level.at, level.to, level.at}; }
static inline PdfBox upright_box(Stroke upright) { return (PdfBox){upright.at, upright.from, upright.at, upright.to}; }

enum { SPECK_SIDE = 4 };

// The ink in one square of SPECK_SIDE pixels that is neither a word nor a stroke.
typedef struct Speck {
    uint16_t left, top;
    uint8_t width, height;
    uint16_t look; // the same for the same pixels
} Speck;

typedef VEC(Speck) Specks;

// A page of the file.
typedef struct PdfPage {
    float width, height;
    float shift_x, shift_y; // from pdftotext's positions to pdftohtml's, which ignore the crop box
    Words words;
    Words unseen; // that were taken out of those
    float scale;  // of its picture, in pixels to a point
    Strokes levels, uprights;
    Specks specks;
    float inked;      // the share of it that specks and strokes cover
    bool is_textured; // its paper is nowhere quite flat, as in a scan
} PdfPage;

typedef struct Frame Frame;

// Words side by side with ordinary spaces between.
typedef struct Phrase {
    Word *words;
    uint32_t count;
    float left, right, mid, size;
    bool opens_label;  // among a figure's labels
    Frame *stands_for; // while columns are found, each line of a frame is one phrase as wide as all its text
} Phrase;

typedef VEC(Phrase) Phrases;

// A ruled or shaded table, or a box around text.
struct Frame {
    PdfBox box;
    Phrases phrases; // from the top down
    Phrases title;   // the line over a table, if that has another beside it
    bool is_table;
    bool is_note;      // a box that sets its text off from the rest
    bool is_side_note; // it stands in the margin, and may have no box
    bool is_placed;    // among the regions
};

typedef struct Figure {
    PdfBox box;      // with its labels
    Phrases labels;  // in reading order
    PdfBoxes covers; // the lines of text that reach into the box
    size_t before;   // the row that it stands before
    uint32_t leaf;
    uint8_t column;
    Beside beside;
    bool is_table; // the picture of one that is read too
    Picture *picture;
} Figure;

typedef VEC(Figure) Figures;

// A stretch of one column, or of the full width between columns.
typedef struct Region {
    Phrases phrases;    // from the top down
    float left, right;  // where most of its lines start, and where the long ones end
    const Frame *frame; // that it stands in; NULL for none
    uint32_t leaf;
    uint8_t column;
    bool is_aside; // a narrow column of notes beside the text
} Region;

static inline bool region_is_table(const Region *region) { return region->frame && region->frame->is_table; }

typedef VEC(Word *) WordList;

// A printed line, or a row of a table with all its lines.
typedef struct Row {
    WordList words; // never empty
    const Region *region;
    float left, right, mid, size;
    float pitch;                            // the distance at which a line of the same paragraph would follow
    float text_left;                        // where the text starts after a bullet or number
    uint16_t style;                         // what nearly all of its letters share
    uint64_t joins_left, joins_up, doubted; // as in Line
    uint8_t cells;                          // of a table
    uint8_t kind, level, gap, flags;        // as in Line
} Row;

typedef VEC(Row) Rows;

// A printed page: a page of the file, or half of a spread.
typedef struct Leaf {
    uint32_t scan;
    bool is_half, is_right_half;
    bool has_pictures; // that are in no figure
    uint8_t quarters;  // by which the displayed page was turned back
    float slope;       // that was taken out of its lines
    float width, height;
    float body;               // the size of most of its text
    Phrases phrases;          // from the top down
    Phrases sideways;         // what does not run the way of the rest
    Strokes levels, uprights; // each in order of `at`
    PdfBoxes icons;           // ink within lines and cells
    Figures figures;
    PdfBoxes running;        // where its running heads and feet were
    PdfBoxes tabs;           // where its thumb tabs were
    VEC(Frame *) side_notes; // from the top down
    Str label;
} Leaf;

typedef struct Layout {
    Arena *arena; // freed when the Print is made
    VEC(PdfPage) scans;
    VEC(Leaf) leaves;
    VEC(Region *) regions;   // in reading order
    Rows rows;               // the same
    Figures figures;         // the same, once they are placed
    const struct Grid *grid; // of the latest table
    Str title, running_head;
    Map spellings;     // its words in lower case, once a table's hyphen needs them
    bool breaks_words; // known from then on
    float body;        // the size of most of the text
    bool rough;        // the text was recognised from pictures, so its sizes and places are not exact
} Layout;

static inline const Word *phrase_last(const Phrase *phrase) {
    assert(phrase->count > 0);
    return &phrase->words[phrase->count - 1];
}

// The width of a word, a phrase, a row or a region, and whether two of them share some of it.
#define WIDTH(it) ((it)->right - (it)->left)
#define OVERLAP(a, b) ((a)->left < (b)->right && (a)->right > (b)->left)

static inline void *copy_items(Arena *arena, const void *items, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), items, size) : NULL;
}

// Where the line of pdftotext's that starts at `from` ends.
size_t strand_end(const Words *words, size_t from);

static inline PdfBox phrase_box(const Phrase *phrase) {
    return (PdfBox){phrase->left, phrase->mid - phrase->size / 2, phrase->right, phrase->mid + phrase->size / 2};
}

// word_boxes.c and faces.c read what the helpers wrote. False if there are more pages than the limit.
bool pdf_read_words(Layout *layout, Str bbox_layout);
void pdf_place_scans(Layout *layout, const PdfFrames *frames);
void pdf_read_faces(Layout *layout, Str xml);

// slanted.c: makes level words of heads that slant.
void pdf_stand_slanted_heads(Layout *layout);

// ink.c: drops the words that do not show, and finds each page's strokes and specks. False after reporting why not.
bool pdf_see_pages(Ctx *ctx, const SourceFile *file, Layout *layout);

// strikes.c: false after reporting why it could not look.
bool pdf_find_strikes(Ctx *ctx, const SourceFile *file, Layout *layout);

// spelling.c
void pdf_settle_spelling(Layout *layout);

// leaves.c: turns pages upright, cuts spreads in two, and takes the skew out.
void pdf_make_leaves(Layout *layout);
PdfBox pdf_on_leaf(const Layout *layout, const Leaf *leaf, PdfBox shown);
PdfBox pdf_as_shown(const Leaf *leaf, PdfBox box);

// phrases.c: fills a leaf from its words, and later finds the size of the body text.
void pdf_make_phrases(Layout *layout, Leaf *leaf, Words all);
void pdf_size_type(Layout *layout);
void phrases_sort(Phrases *phrases);  // from the top down
void phrases_sweep(Phrases *phrases); // drops those without words

// margins.c: labels the leaves, and removes folios, running heads and feet, and watermarks.
void pdf_clear_margins(Layout *layout);

// page_map.c: false after reporting a map that cannot be read.
bool pdf_map_pages(Ctx *ctx, Where where, Layout *layout, Str map);

// thumb_tabs.c
void pdf_clear_tabs(Layout *layout);

// artwork.c: takes each leaf's figures with their labels out of its phrases, and gathers those of each frame. With
// `keeps_words`, no word becomes a label.
void pdf_find_artwork(Layout *layout, bool keeps_words);

// side_notes.c. The second waits until the headings are known.
void pdf_find_side_notes(Layout *layout);
void pdf_move_side_notes(Layout *layout);

// columns.c
void pdf_find_regions(Layout *layout);

// floats.c
void pdf_order_regions(Layout *layout);

// rows.c, which calls on footnotes.c, table_find.c and asides.c for each region.
void pdf_make_rows(Layout *layout);
void pdf_find_footnotes(const Layout *layout, Rows *rows);
void pdf_find_tables(Layout *layout, Rows *rows);
void pdf_find_asides(const Layout *layout, Rows *rows);

// headings.c and paragraphs.c set each row's kind, level, gap and flags.
void pdf_find_headings(Layout *layout);
void pdf_find_paragraphs(Layout *layout);

// captions.c, floats.c and bullets.c, for paragraphs.c.
void pdf_find_captions(Layout *layout);
void pdf_move_floats(Layout *layout);
void pdf_find_bullets(Layout *layout);

// figure_places.c, and figure_crops.c, which is false after reporting why.
void pdf_place_figures(Layout *layout);
bool pdf_crop_figures(Ctx *ctx, const SourceFile *file, const Layout *layout);

// lines.c
void pdf_write_lines(Layout *layout, Arena *arena, Print *print);
