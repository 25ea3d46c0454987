// How a list of entries is laid out: its passages, its own way of opening an entry, and where each entry ends.
#pragma once

#include "sheet/reader.h"

// The lines [from, to), which go on from one another only because each was full.
typedef struct ListPassage {
    size_t from, to;
    const Line *line; // the first
    Str text;
    uint32_t cues; // Cue
    Opener opener;
    LineCut cut;
    bool placed;       // by its opener
    bool is_apart;     // from the passage above
    bool is_furniture; // has no words: a divider, a picture or a stray mark
    bool is_title;     // or a heading of any words
} ListPassage;

typedef struct SheetLayout {
    SheetReader *reader;
    VEC(ListPassage) passages; // and an end mark, which has no line and no cues
    Opener usual;              // the opener that most of its instructions have
} SheetLayout;

// Of the lines [from, to), in `arena`.
SheetLayout layout_of(Arena *arena, SheetReader *reader, size_t from, size_t to);

// Of the passages [from, to).
static inline Str passages_text(const SheetLayout *layout, const ListPassage *from, const ListPassage *to) {
    return text_of_lines(&layout->reader->text, from->from, to->from);
}

// The passage after the titles that start at `at` and belong to the entry under them; `at` if that one heads several.
const ListPassage *titles_end(const SheetLayout *layout, const ListPassage *at);

// The passage after the entry that starts at `from`, and whose titles end at `body`.
const ListPassage *entry_end(const SheetLayout *layout, const ListPassage *from, const ListPassage *body);
