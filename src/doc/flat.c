#include "doc/flat.h"

#include <assert.h>

static bool is_taken(const Span *span, Stage stage, uint16_t without) {
    return span_lives(span, stage) && !(span->style & without);
}

// A Flat without its pieces, and without the spans of those styles. The text is no copy if the rest lie end to end in
// memory already.
static Flat join_without(Arena *arena, const Block *block, Stage stage, uint16_t without) {
    Flat flat = {.arena = arena, .block = (Block *)block};
    Str text = {0};
    bool contiguous = true;
    for (const Span *span = block->spans; span; span = span->next) {
        if (!is_taken(span, stage, without)) {
            continue;
        }
        text.p = text.p ? text.p : span->text.p;
        contiguous = contiguous && (uintptr_t)text.p + text.len == (uintptr_t)span->text.p;
        text.len += span->text.len;
        flat.title = span->flags & (SPAN_NUMBER | SPAN_MARKER) ? text.len : flat.title;
        flat.body = span->flags & SPAN_LEAD ? text.len : flat.body;
    }
    if (!contiguous) {
        Buf out = {.arena = arena};
        buf_reserve(&out, text.len);
        for (const Span *span = block->spans; span; span = span->next) {
            buf_add(&out, is_taken(span, stage, without) ? span->text : S(""));
        }
        text = buf_str(&out);
    }
    flat.text = text;
    return flat;
}

static Flat join_spans(Arena *arena, const Block *block, Stage stage) { return join_without(arena, block, stage, 0); }

Flat flat_of(Arena *arena, const Block *block, Stage stage) {
    Flat flat = join_spans(arena, block, stage);
    size_t at = 0;
    for (Span *span = block->spans; span; span = span->next) {
        if (span_lives(span, stage)) {
            PUSH(arena, &flat.pieces, (Piece){span, at});
            at += span->text.len;
        }
    }
    return flat;
}

const Piece *flat_piece(const Flat *flat, size_t at) {
    size_t low = 0;
    size_t high = flat->pieces.len;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (flat->pieces.at[middle].at <= at) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high ? &flat->pieces.at[low] : NULL;
}

Span *flat_cut(Doc *doc, Flat *flat, size_t at) {
    if (at >= flat->text.len) {
        return NULL;
    }
    const Piece *piece = flat_piece(flat, at);
    assert(piece);
    if (piece->at == at) {
        return piece->span;
    }
    const size_t index = (size_t)(piece - flat->pieces.at) + 1;
    const Piece rest = {span_split(doc, piece->span, at - piece->at), at};
    PUSH(flat->arena, &flat->pieces, rest);
    memmove(flat->pieces.at + index + 1, flat->pieces.at + index, (flat->pieces.len - index - 1) * sizeof rest);
    flat->pieces.at[index] = rest;
    return rest.span;
}

Str block_text(Arena *arena, const Block *block, Stage stage) {
    if (!block->first) {
        return str_trim(join_spans(arena, block, stage).text);
    }
    Strs parts = {0};
    for (const Block *child = block->first; child; child = child->next) {
        if (lives_at(child->born, child->died, stage)) {
            const Str part = block_text(arena, child, stage);
            PUSH(arena, &parts, part);
        }
    }
    return str_join(arena, &parts, block->kind == BLOCK_TABLE ? S("\n") : S("\t"));
}

Str block_words(Arena *arena, const Block *block, Stage stage) {
    if (block->first) {
        return block_text(arena, block, stage);
    }
    const Flat flat = join_spans(arena, block, stage);
    return str_trim(str_from(flat.text, flat.title));
}

static bool has_span(const Block *block, SpanFlag flag) {
    const Span *span = block->spans;
    while (span && !(span->flags & flag)) {
        span = span->next;
    }
    return span != NULL;
}

static Str without_stop(Str title) {
    static const char *const stops[] = {".", ":", " -", "—", "–"};
    title = str_trim(title);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        if (str_ends(title, str_of(stops[i]))) {
            title = str_trim(str_slice(title, 0, title.len - strlen(stops[i])));
        }
    }
    return title;
}

Str block_title(Arena *arena, const Block *block, Stage stage) {
    if (block->kind == BLOCK_HEADING) {
        const Flat flat = join_without(arena, block, stage, STYLE_MARK);
        return str_trim(str_from(flat.text, flat.title));
    }
    if (has_span(block, SPAN_TITLE)) {
        const Flat flat = join_without(arena, block, stage, STYLE_MARK);
        return without_stop(str_slice(flat.text, flat.title, flat.body));
    }
    return block->role == ROLE_TERM ? without_stop(block_words(arena, block, stage)) : S("");
}

Str block_marker(Arena *arena, const Block *block, Stage stage) {
    Buf marker = {.arena = arena};
    for (const Span *span = block->spans; span; span = span->next) {
        if (span->flags & SPAN_MARKER && is_taken(span, stage, STYLE_MARK)) {
            buf_add(&marker, span->text);
        }
    }
    return marker.len ? str_trim_set(buf_str(&marker), " \t\n()[].:") : S("");
}
