// What plain text and Markdown share: lines of a file, and the bullets and tables that people type in them.
#pragma once

#include "read/lines.h"

typedef struct Typed {
    Str text;        // with its indent, without its line end
    uint32_t number; // in the file, from 1
    bool turns;      // a form feed stands before it
    bool dropped;    // a running head or a folio
    bool quoted;     // in Markdown's block quotation, whose signs are gone
} Typed;

typedef VEC(Typed) TypedLines;

TypedLines typed_split(Arena *arena, Str text, uint32_t first_line);

// Empty past either end.
static inline Str typed_text(const TypedLines *typed, size_t at) {
    return at < typed->len ? typed->at[at].text : S("");
}

static inline bool typed_is_blank(const Typed *line) { return line->dropped || str_trim(line->text).len == 0; }

// In columns, a tab being four.
uint16_t typed_indent(Str text);

// Whether the line is three or more of one of these signs, and spaces.
bool typed_is_rule(Str text, const char *signs);

// The length of the bullet that starts `text`, with the spaces after it, or 0. "+ 2 if in a fort" has none.
size_t typed_bullet(const TypedLines *typed, size_t at, Str text);

// The indents of the lists that are open.
typedef struct Depths {
    uint16_t indents[16];
    uint8_t len;
} Depths;

// The depth, from 1, of an item with this indent.
uint8_t typed_depth(Depths *depths, uint16_t indent);

// "4.1", "a)" or a bullet, which a word processor parts from its text by a tab.
bool typed_is_label(Str cell);

typedef struct TypedRow {
    Strs cells;
    uint32_t number;
    bool header;
} TypedRow;

typedef struct TypedTable {
    VEC(TypedRow) rows;
    size_t end;     // the line after it
    size_t checked; // no table of aligned columns starts before this line
    size_t ruled;   // nor one of bars before this
} TypedTable;

// Whether a table starts at a line: with bars or tabs between cells, or in columns of spaces.
// Use one zeroed `table` for a whole file, from top to bottom.
bool typed_table(Arena *arena, const TypedLines *typed, size_t at, TypedTable *table);

// Drops the running heads and folios of pages parted by form feeds. Returns what the folios add to a page's position.
int64_t typed_drop_furniture(Arena *arena, TypedLines *typed);
