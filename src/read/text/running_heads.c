// Running heads and folios in text whose pages are parted by form feeds.
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/sentence.h"
#include "read/text/typed.h"

enum { EDGE_LINES = 2, LONGEST_HEAD = 100, FEWEST_PAGES = 3 };

// A line at the top or foot of a page.
typedef struct TypedEdge {
    Typed *line;
    int64_t page;  // its position, from 1
    Str words;     // without figures, and marked as of the top or the foot
    int64_t folio; // the figure that it starts or ends with, or 0
    bool inner;    // the edge before it lies between it and the margin
} TypedEdge;

typedef VEC(TypedEdge) TypedEdges;

static int64_t folio_in(Str name) {
    Str last = {0};
    int64_t folio = 0;
    for (Str word; (word = str_next_word(&name)).len; last = word) {
        if ((!last.len || str_in(last, "page p")) && str_to_int(word, &folio)) {
            return folio;
        }
    }
    return str_to_int(last, &folio) ? folio : 0;
}

static void add_edges(Arena *arena, TypedEdges *edges, Typed *first, size_t count, int64_t page, bool top) {
    size_t found = 0;
    for (size_t i = 0; i < count && found < EDGE_LINES; i++) {
        Typed *line = top ? first + i : first + count - 1 - i;
        if (typed_is_blank(line)) {
            continue;
        }
        const Str text = fold(arena, str_trim(line->text));
        Number number;
        if (text.len > LONGEST_HEAD || (number_scan(text, &number) && (number.parts > 1 || number.stopped))) {
            return;
        }
        const Str name = fold_name(arena, text);
        Buf words = {.arena = arena};
        buf_char(&words, top ? '^' : '$');
        for (size_t at = 0; at < name.len; at++) {
            buf_repeat(&words, name.p[at], !is_digit(name.p[at]) && name.p[at] != ' ');
        }
        PUSH(arena, edges, (TypedEdge){line, page, buf_str(&words), folio_in(name), found++ > 0});
    }
}

static size_t *tally(Arena *arena, Map *map, Str key) {
    void **slot = map_slot(arena, map, key);
    if (!*slot) {
        *slot = NEW(arena, size_t);
    }
    return *slot;
}

// What most folios add to their page's position. False if too few agree.
static bool find_offset(Arena *arena, const TypedEdges *edges, size_t pages, int64_t *offset) {
    Map votes = {0};
    size_t most = 0;
    for (size_t i = 0; i < edges->len; i++) {
        const int64_t vote = edges->at[i].folio - edges->at[i].page;
        if (edges->at[i].folio > 0) {
            const size_t count = ++*tally(arena, &votes, str_format(arena, "%lld", (long long)vote));
            *offset = count > most ? vote : *offset;
            most = MAX(most, count);
        }
    }
    return most >= 2 && most * 2 >= pages;
}

// "Turn 3" and "Turn 4" head their pages, where "Second edition 1987" runs through the book.
static bool is_same_each_time(const TypedEdges *edges, size_t at) {
    enum { REACH = 4 * EDGE_LINES };
    for (size_t i = at - MIN(at, (size_t)REACH); i < MIN(edges->len, at + REACH + 1); i++) {
        if (str_eq(edges->at[i].words, edges->at[at].words) && edges->at[i].folio != edges->at[at].folio) {
            return false;
        }
    }
    return true;
}

int64_t typed_drop_furniture(Arena *arena, TypedLines *typed) {
    TypedEdges edges = {0};
    size_t pages = 0;
    for (size_t from = 0, to = 1; to <= typed->len; to++) {
        if ((to == typed->len && pages) || (to < typed->len && typed->at[to].turns)) {
            pages += 1 + (from == 0 && typed->at[0].turns);
            add_edges(arena, &edges, typed->at + from, to - from, (int64_t)pages, true);
            add_edges(arena, &edges, typed->at + from, to - from, (int64_t)pages, false);
            from = to;
        }
    }
    int64_t offset = 0;
    const bool has_folios = find_offset(arena, &edges, pages, &offset);
    Map seen = {0};
    for (size_t i = 0; i < edges.len; i++) {
        ++*tally(arena, &seen, edges.at[i].words);
    }
    size_t folios = 0;
    for (size_t i = 0; i < edges.len; i++) {
        const TypedEdge *edge = &edges.at[i];
        const Str text = str_trim(edge->line->text);
        const size_t count = *tally(arena, &seen, edge->words);
        const bool is_folio = has_folios && edge->folio == edge->page + offset;
        const bool bare = str_in(str_from(edge->words, 1), "page p pageof") || edge->words.len == 1;
        const bool recurs = count >= FEWEST_PAGES && count * 3 >= pages &&
                            (!ends_sentence(text) || str_find(text, S("©")) != NOT_FOUND);
        const bool is_heading = str_istarts(text, S("chapter")) || str_istarts(text, S("rule ")) || text.p[0] == '#';
        if ((edge->inner && !edge[-1].line->dropped) || is_heading) {
            continue;
        }
        const bool holds_folio = is_folio && (bare || (count >= 2 && !ends_sentence(text)));
        const bool is_running = recurs && !bare && (!edge->folio || is_same_each_time(&edges, i));
        if (holds_folio || is_running) {
            edge->line->dropped = true;
            folios += is_folio;
        }
    }
    return folios >= 2 ? offset : 0;
}
