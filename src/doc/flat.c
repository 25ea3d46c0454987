#include "doc/flat.h"

// Where the number or marker, and then the run-in title, end among the living spans.
typedef struct Lead {
    size_t title, body;
} Lead;

// Joins the living spans, without a copy if they lie end to end in memory already.
static Str join_spans(Arena *arena, const Block *block, Stage stage, Lead *lead) {
    Str text = {0};
    bool contiguous = true;
    *lead = (Lead){0};
    for (const Span *span = block->spans; span; span = span->next) {
        if (!span_lives(span, stage)) {
            continue;
        }
        text.p = text.p ? text.p : span->text.p;
        contiguous = contiguous && (uintptr_t)text.p + text.len == (uintptr_t)span->text.p;
        text.len += span->text.len;
        lead->title = span->flags & (SPAN_NUMBER | SPAN_MARKER) ? text.len : lead->title;
        lead->body = span->flags & SPAN_LEAD ? text.len : lead->body;
    }
    if (contiguous) {
        return text;
    }
    Buf out = {.arena = arena};
    buf_reserve(&out, text.len);
    for (const Span *span = block->spans; span; span = span->next) {
        if (span_lives(span, stage)) {
            buf_add(&out, span->text);
        }
    }
    return buf_str(&out);
}

Flat flat_of(Arena *arena, const Block *block, Stage stage) {
    Lead lead;
    Flat flat = {.block = (Block *)block, .arena = arena, .text = join_spans(arena, block, stage, &lead)};
    flat.title = lead.title;
    flat.body = lead.body;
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
        *(flat->pieces.at[middle].at <= at ? &low : &high) = middle;
    }
    return high ? &flat->pieces.at[low] : NULL;
}

Span *flat_cut(Doc *doc, Flat *flat, size_t at) {
    if (at >= flat->text.len) {
        return NULL;
    }
    const Piece *piece = flat_piece(flat, at);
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
        Lead lead;
        return str_trim(join_spans(arena, block, stage, &lead));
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
    Lead lead;
    const Str text = join_spans(arena, block, stage, &lead);
    return str_trim(str_from(text, lead.title));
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
        return block_words(arena, block, stage);
    }
    if (has_span(block, SPAN_TITLE)) {
        Lead lead;
        const Str text = join_spans(arena, block, stage, &lead);
        return without_stop(str_slice(text, lead.title, lead.body));
    }
    return block->role == ROLE_TERM ? without_stop(block_words(arena, block, stage)) : S("");
}

Str block_marker(Arena *arena, const Block *block, Stage stage) {
    if (!has_span(block, SPAN_MARKER)) {
        return S("");
    }
    Buf marker = {.arena = arena};
    for (const Span *span = block->spans; span; span = span->next) {
        if (span->flags & SPAN_MARKER && span_lives(span, stage)) {
            buf_add(&marker, span->text);
        }
    }
    return str_trim_set(buf_str(&marker), " \t\n()[].:");
}
