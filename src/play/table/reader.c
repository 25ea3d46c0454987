// A document's blocks and their text, at one stage.
#include "play/table/grid.h"

#include "core/unicode.h"

DocReader reader_new(Arena *arena, const Doc *doc, Stage stage) {
    return (DocReader){arena,
                       doc,
                       stage,
                       NEW_ARRAY(arena, bool, doc->block_count + 1),
                       NEW_ARRAY(arena, Str, doc->block_count + 1),
                       NEW_ARRAY(arena, MarkedText *, doc->block_count + 1),
                       NEW(arena, BookSides)};
}

const Block *reader_next(const DocReader *reader, const Block *block) {
    do {
        block = block->next;
    } while (block && !block_lives(block, reader->stage));
    return block;
}

static void add_span(Buf *text, const Span *span) {
    // The numerator of a built-up fraction is raised too.
    const bool numerator = span->next && str_at(span->next->text, 0) == '/';
    const bool is_raised = (span->style & STYLE_SUPER) && !numerator;
    for (size_t i = 0; i < span->text.len; i++) {
        const char c = span->text.p[i];
        if (is_raised && is_digit(c)) {
            buf_rune(text, rune_raised(c));
        } else if (text->len > 0 || !is_space(c)) {
            buf_char(text, (char)(is_space(c) ? ' ' : c));
        }
    }
}

Str marked_text(Arena *arena, const Block *block, Stage stage) {
    Buf text = {.arena = arena};
    for (const Span *span = block->spans; span; span = span->next) {
        if (span_lives(span, stage)) {
            add_span(&text, span);
        }
    }
    return text.len > 0 ? str_trim(buf_str(&text)) : S("");
}

static MarkedText read_lines(const DocReader *reader, const Block *block) {
    MarkedText marked = {0};
    Buf text = {.arena = reader->arena};
    const Span *last = NULL;
    for (const Span *span = block->spans; span; span = span->next) {
        if (!span_lives(span, reader->stage) || (text.len == 0 && str_trim(span->text).len == 0)) {
            continue;
        }
        const bool breaks = last && (str_last(last->text) == '\n' || str_at(span->text, 0) == '\n');
        const bool wraps = last && span->line != last->line && span->line != NO_LINE && is_space(str_last(last->text));
        if (!last || breaks || wraps) {
            const Line *line = span->line != NO_LINE ? &reader->doc->print.lines.at[span->line] : NULL;
            PUSH(reader->arena, &marked.lines, (LineStart){text.len + (last && is_space(span->text.p[0])), line});
        }
        add_span(&text, span);
        last = span;
    }
    marked.text = text.len > 0 ? str_trim(buf_str(&text)) : S("");
    while (marked.lines.len > 0 && LAST(&marked.lines).at >= marked.text.len) {
        marked.lines.len--;
    }
    return marked;
}

MarkedText marked_text_at(const DocReader *reader, const Block *block) {
    MarkedText **kept = &reader->texts[block->id];
    if (!*kept) {
        *kept = NEW(reader->arena, MarkedText);
        **kept = read_lines(reader, block);
    }
    return **kept;
}
