// A document as the passages that are compared, and their names.
#pragma once

#include "diff/matter.h"
#include "link/link.h"

typedef enum PassageKind {
    PASSAGE_RULE,      // a numbered rule or heading, with the paragraphs, examples and tables that trail it
    PASSAGE_HEADING,   // an unnumbered heading alone
    PASSAGE_TERM,      // a glossary entry
    PASSAGE_PARAGRAPH, // of unnumbered text, with its bullets; or a table there
    PASSAGE_CONTENTS,  // a whole contents list or index
} PassageKind;

typedef struct Passage Passage;
typedef struct Pair Pair;
typedef VEC(Passage *) Passages;

struct Passage {
    Block **blocks; // living, in reading order; never none
    size_t block_count;
    Str number;      // bare; empty unless it is a rule
    Passage *parent; // the heading or rule that it stands under
    Passage *match;  // its counterpart in the other document; for a part of a split or merger, the whole
    Pair *pair;
    uint64_t hash;    // of its text, without its number
    size_t size;      // of that text
    uint32_t index;   // in Text.passages
    uint32_t end;     // the index after the last passage of the section that it heads; its own + 1 if it heads none
    uint32_t ordinal; // from 1: of a paragraph under its heading
    Matter matter;    // of its first block
    PassageKind kind;
};

// One side of a comparison.
typedef struct Text {
    const Doc *doc;
    const Links *links;
    Passages passages;
    Blocks blocks;              // of all the passages, which point into it
    size_t size;                // of their texts
    Passage **by_block;         // by block id; NULL for rows, cells and what is not in force
    uint32_t *first_citation;   // by block id: 1 + the index of its first citation, or 0
    const BlockMatter *matters; // by block id
    MatterSet without;          // blocks of these matters are not in it
} Text;

// Cuts a document into passages. `links` may be NULL. Pictures are in none.
Text text_without(Arena *arena, const Doc *doc, const Links *links, MatterSet without);
static inline Text text_of(Arena *arena, const Doc *doc, const Links *links) {
    return text_without(arena, doc, links, 0);
}

// A rule's number, a heading's words, a term, or "Movement, paragraph 2".
Str passage_name(Arena *arena, const Passage *passage);

// The label of the printed page that it starts on; empty if there is none.
Str passage_page(const Text *text, const Passage *passage);

// The title of a numbered heading or rule, if it has one.
Str passage_title(Arena *arena, const Passage *passage);

// Its words without its number, with '\n' between blocks and rows.
Str passage_text(Arena *arena, const Passage *passage);

// The passage that holds a block of that text, or NULL.
Passage *passage_of(const Text *text, const Block *block);

// The first passage of that name, whatever its letter case, or NULL. The name may end with its page: "(p. 4)".
Passage *passage_find(Arena *arena, const Text *text, Str name);

// A block's text without its rule number.
Str block_wording(Arena *arena, const Block *block);

// Those that stand in a block of that text.
Citations citations_in(const Text *text, const Block *block);

// Whether a run of neighbouring passages has this one, which is of their text.
static inline bool passages_hold(const Passages *run, const Passage *passage) {
    return run->len > 0 && passage->index >= run->at[0]->index && passage->index <= LAST(run)->index;
}

static inline bool passage_is_mutual(const Passage *passage) {
    return passage->match && passage->match->match == passage;
}
