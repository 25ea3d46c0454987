// How a list of entries is laid out: its passages, its own way of opening an entry, and where each entry ends.
#pragma once

#include "sheet/reader.h"

// The lines [from, to), which go on from one another only because each was full.
typedef struct Passage {
    size_t from, to;
    Look look;
} Passage;

typedef struct Layout {
    SheetReader *reader;
    VEC(Passage) passages;
    Opener usual; // the opener that most of its instructions have
} Layout;

// Of the lines [from, to), in `arena`.
Layout layout_of(Arena *arena, SheetReader *reader, size_t from, size_t to);

static inline const Line *passage_line(const Layout *layout, size_t at) {
    return &layout->reader->text.lines[layout->passages.at[at].from];
}

// Whether the passage exists, and has any of the cues.
static inline bool passage_has(const Layout *layout, size_t at, uint32_t cues) {
    return at < layout->passages.len && layout->passages.at[at].look.cues & cues;
}

// Of the passages [from, to).
Str passages_text(const Layout *layout, size_t from, size_t to);

// Whether it has no words: a divider, a picture or a stray mark.
bool passage_is_furniture(const Layout *layout, size_t at);

// Whether it is a title, or a heading of any words.
bool passage_is_title(const Layout *layout, size_t at);

// The passage after the titles that start at `at` and belong to the entry under them; `at` if that one heads several.
size_t titles_end(const Layout *layout, size_t at);

// The passage after the entry that starts at `from`, and whose titles end at `body`.
size_t entry_end(const Layout *layout, size_t from, size_t body);
