// A sheet's lines as one text, so that an entry and each of its operands is a slice that leads back to its lines.
#pragma once

#include "sheet/edit.h"

enum { LONG_LINE = 125 }; // longer than any hard-wrapped one

typedef VEC(Line) SheetLines;

// Lines are divided by a line end, paragraphs by two, and a bullet starts with "- ".
typedef struct SheetText {
    const Print *print;
    const Line *lines;
    size_t count;
    bool styled; // some line has runs
    Str all;
    size_t *starts;     // of each line's own text in `all`
    bool *wraps;        // for each line, whether it starts only because the one above was full
    bool hides_set_off; // the sheet sets its new text off, but the file does not show where that ends
} SheetText;

SheetText sheet_text(Arena *arena, const Print *print, SheetLines lines);

// The lines [from, to).
Str text_of_lines(const SheetText *text, size_t from, size_t to);

static inline bool is_slice_of(Str slice, Str text) { return (uintptr_t)slice.p - (uintptr_t)text.p < text.len; }

// The line on which a slice starts, or NULL if it is no slice of the text.
const Line *text_line(const SheetText *text, Str slice);

// Makes a slice an edit's new text, and gives it the lines too if they have more to them than their words.
void text_give(Arena *arena, const SheetText *text, Str slice, Edit *edit);

// The slice without what the source strikes out; the slice itself if that is nothing.
Str text_unstruck(Arena *arena, const SheetText *text, Str slice);

// With single spaces, and '\n' only between paragraphs, bullets and rows. May return `slice` itself.
// A hyphen that ends a line is kept if the sheet has that word with a hyphen elsewhere, or if `hyphens` is set.
Str text_tidy(Arena *arena, const SheetText *text, Str slice, bool hyphens);

// The same without `hyphens`, in memory that lasts as long as `arena` and the text do.
Str text_keep(Arena *arena, const SheetText *text, Str slice);

// The second alone if the first is empty.
Str text_joined(Arena *arena, Str first, const char *between, Str second);

// Whether a slice that starts a line does so only because the line above was full.
bool text_wraps_at(const SheetText *text, Str slice);
