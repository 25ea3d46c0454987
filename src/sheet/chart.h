// The parser: every way in which a rule of the grammar fits some tokens, the cheapest first.
//
// It knows no English. A parse is the list of facts that the grammar's tags state, in the order of the text, with a
// fact about several tokens before those about parts of them.
#pragma once

#include "core/map.h"
#include "sheet/lexer.h"

// About the tokens [from, to).
typedef struct Fact {
    uint32_t from, to;
    int16_t value;
    uint8_t tag; // Tag
    bool mark;   // stated with "@", of no tokens
} Fact;

typedef struct Parse {
    VEC(Fact) facts;
    uint32_t end, cost;
} Parse;

typedef VEC(Parse) Parses;

// A parse that costs this much more than the cheapest is no reading.
enum { COST_WINDOW = 12 };

typedef struct Memo Memo;

typedef struct Chart {
    Arena *arena;
    Tokens tokens;
    Memo *memos;
    size_t memo_count, memo_cap;
    size_t work; // how much more may be tried; a text that uses it up fits nothing
} Chart;

Chart chart_of(Arena *arena, Str text, LexOptions options);

// The parses of a goal that start at a token. With `whole`, only those that run to the end of the text.
Parses chart_parses(Chart *chart, Goal goal, size_t at, bool whole);

// The cheapest of the longest parses there. False if there is none. `parse` may be NULL.
bool chart_fits(Chart *chart, Goal goal, size_t at, Parse *parse);

// Whether the goal fits at a token, and over which tokens. `found` may be NULL.
bool chart_find_at(Chart *chart, Goal goal, size_t at, Fact *found);

// The same for the first token, from that one on, at which it does.
bool chart_find(Chart *chart, Goal goal, size_t from, Fact *found);

// The first fact with that tag, or NULL.
const Fact *parse_fact(const Parse *parse, Tag tag);

static inline Str fact_text(const Tokens *tokens, const Fact *fact) {
    return tokens_text(tokens, fact->from, fact->to);
}

// Whether its tokens are quotations or stand in square brackets, and its text without those marks.
bool fact_is_quoted(const Tokens *tokens, const Fact *fact);
Str fact_inside(const Tokens *tokens, const Fact *fact);

// What is known of texts by all that the parser sees of them. The entries of a sheet mostly have a few such shapes.
typedef struct Shapes {
    Arena arena;
    Map known;
} Shapes;

// Where to keep what was found out about a goal in texts of this shape. Valid until the next call.
void **shape_slot(Shapes *shapes, const Chart *chart, Goal goal);

// The parses of the whole text, which last as long as `shapes`.
Parses chart_recall(Shapes *shapes, Chart *chart, Goal goal);
