// Builds a Print line by line, for the readers of text, Markdown, HTML and Word.
//
// A reader describes the coming line in `next`, adds its text, and ends it. Spaces are made single and trimmed here.
#pragma once

#include "read/read.h"

typedef VEC(Run) Runs;

typedef struct Lines {
    Ctx *ctx;
    Print *print;
    const ReadOptions *options;
    Line next;        // kind, level, indent, gap, flags and source_line; all but the last are cleared by each line
    uint16_t style;   // of the text being added
    const Link *link; // the same
    bool quoted;      // every line is LINE_QUOTED for now
    bool failed;      // a limit was reported

    Buf text;
    Runs runs;
    VEC(Line) pictures; // met inside the line, to follow it
    Map picture_files;  // path to Picture
    bool space;         // is owed before the next word
    bool off_the_line;  // some of the text is raised or lowered
    bool turned;        // a page or column has started since the last line
    bool parted;        // a marker says that a paragraph starts here
    uint8_t aside;      // the LineKind that a marker gave the coming paragraph
    uint8_t column;
    bool has_columns; // this page has had a column marker
} Lines;

// `print` has its file and nothing else.
Lines lines_start(Ctx *ctx, Print *print, const ReadOptions *options);

static inline Where lines_where(const Lines *lines) {
    return (Where){lines->print->files.at[0].path, lines->next.source_line};
}

void lines_add(Lines *lines, Str text);

// The same, but a bullet that was typed at the start of the line makes it a LINE_BULLET.
void lines_add_typed(Lines *lines, Str text);

// A footnote's mark comes next, until the caller sets `style` again. One that follows another gets a comma, lest 1
// and 2 read as 12.
void lines_start_mark(Lines *lines);

void lines_next_cell(Lines *lines);

// The cells [from, to) as the bits of Line.joins_left or joins_up.
uint64_t lines_cells(size_t from, size_t to);

static inline bool lines_has_text(const Lines *lines) { return lines->text.len > 0; }

// Ends the line if it has any text, and says whether it had.
bool lines_end(Lines *lines);

// A whole line without styles. `text` must outlive the Print.
void lines_put(Lines *lines, Str text);

// A whole line of code, from that line of the file, with its spaces.
void lines_put_verbatim(Lines *lines, Str text, uint32_t source_line);
void lines_divider(Lines *lines);

// A picture stands after the line that it was met in.
void lines_picture(Lines *lines, const Picture *picture, Str description);

static inline void lines_gap(Lines *lines, Gap gap) { lines->next.gap = (uint8_t)MAX(lines->next.gap, (uint8_t)gap); }

// Marks the last line as ending in a break that is meant.
void lines_break(Lines *lines);

void lines_page(Lines *lines, Str label);

// The page after this one, as a form feed starts it. A first page without a label becomes page 1.
void lines_next_page(Lines *lines);

// Whether a comment's text is "page 13", "column 2", "continued", "paragraph", "caption" or "footnote".
bool lines_is_marker(Str comment);
void lines_marker(Lines *lines, Str comment);

void lines_limit(Lines *lines, const char *what, size_t limit);
const Link *lines_url(Lines *lines, Str url);
Str lines_squeeze(Lines *lines, Str text); // a lasting copy, on one line, with single spaces

// The length of the bullet that starts the text, with the spaces after it, or 0. "+ 2 if in a fort" has none.
size_t lines_bullet_length(Str text);

// An automatic list number in the style '1', '0' (as in 07), 'a', 'A', 'i' or 'I'.
Str lines_counter(Arena *arena, int64_t value, char style);
