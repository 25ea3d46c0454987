#include "write/text/book.h"

#include "core/file.h"
#include "core/unicode.h"
#include "doc/flat.h"

typedef enum Mark { MARK_NONE, MARK_CAME, MARK_WENT, MARK_HIDDEN } Mark;

static Mark mark_of(const Change *born, const Change *died, const WriteOptions *options) {
    const bool was = lives_at(born, died, options->since);
    if (!died) {
        return was || options->view != VIEW_REDLINE ? MARK_NONE : MARK_CAME;
    }
    const bool kept = options->view == VIEW_REDLINE || (options->view == VIEW_MARKED && died->supersedes);
    return was && kept ? MARK_WENT : MARK_HIDDEN;
}

static void switch_mark(Buf *out, Mark from, Mark to) {
    if (from != to) {
        buf_add(out, from == MARK_CAME ? S("+}") : from == MARK_WENT ? S("-]") : S(""));
        buf_add(out, to == MARK_CAME ? S("{+") : to == MARK_WENT ? S("[-") : S(""));
    }
}

static void add_spans(const Block *block, const WriteOptions *options, Buf *out) {
    const size_t start = out->len;
    Mark open = MARK_NONE;
    for (const Span *span = block->spans; span; span = span->next) {
        const Mark mark = mark_of(span->born, span->died, options);
        if (mark != MARK_HIDDEN) {
            switch_mark(out, open, mark);
            open = mark;
            buf_printable(out, span->text);
        }
    }
    while (out->len > start && is_space(out->p[out->len - 1])) {
        out->len--;
    }
    switch_mark(out, open, MARK_NONE);
    for (size_t i = start; block->kind == BLOCK_CELL && i < out->len; i++) {
        out->p[i] = (char)(is_space(out->p[i]) ? ' ' : out->p[i]);
    }
}

static bool is_bullet(const Block *block) {
    const Span *span = block->spans;
    while (span && span->died && !(span->flags & (SPAN_NUMBER | SPAN_MARKER))) {
        span = span->next;
    }
    return block->kind == BLOCK_ITEM && !(span && span->flags & (SPAN_NUMBER | SPAN_MARKER));
}

static void add_marked(const Block *block, Mark mark, const WriteOptions *options, Buf *out) {
    // What came or went whole needs no marks inside.
    const WriteOptions whole = {.view = VIEW_CLEAN};
    const WriteOptions *inner = mark == MARK_NONE ? options : &whole;
    switch_mark(out, MARK_NONE, mark);
    add_spans(block, inner, out);
    bool first = true;
    for (const Block *child = block->first; child; child = child->next) {
        const Mark child_mark = mark_of(child->born, child->died, inner);
        if (child_mark != MARK_HIDDEN) {
            buf_add(out, first ? S("") : block->kind == BLOCK_TABLE ? S("\n") : S("\t"));
            add_marked(child, child_mark, inner, out);
            first = false;
        }
    }
    switch_mark(out, mark, MARK_NONE);
}

static bool is_attached(const Block *block) { return block->role == ROLE_ATTACHED || block->role == ROLE_COMMENTARY; }

Str attached_label(Arena *arena, const Block *block) {
    if (!is_attached(block) || !block->born ||
        (block->prev && is_attached(block->prev) && block->prev->born == block->born)) {
        return S("");
    }
    const Str source = block->born->layer->name;
    const Str label = block->born->label.len           ? block->born->label
                      : block->role == ROLE_COMMENTARY ? S("Comment")
                                                       : S("");
    return label.len ? str_format(arena, "%.*s, %.*s", FMT(label), FMT(source)) : source;
}

void text_block(Arena *scratch, const Block *block, const WriteOptions *options, Buf *out) {
    const Str label = attached_label(scratch, block);
    if (label.len) {
        buf_char(out, '[');
        buf_printable(out, label);
        buf_add(out, block->kind == BLOCK_TABLE || block->kind == BLOCK_ITEM ? S("]\n") : S("] "));
    }
    if (block->kind == BLOCK_ITEM) {
        buf_repeat(out, ' ', 2 * (size_t)(MAX(block->level, 1) - 1));
        buf_add(out, is_bullet(block) ? S("- ") : S(""));
    }
    add_marked(block, block->died ? MARK_WENT : mark_of(block->born, NULL, options), options, out);
}

Str change_source(Arena *arena, const Change *change) {
    return str_format(arena, "%.*s, %.*s:%u", FMT(change->layer->name), FMT(path_name(change->where.file)),
                      change->where.line);
}

static void add_note(Arena *scratch, Buf *out, const char *lead, Str text) {
    if (text.len) {
        buf_format(out, "\n%s", lead);
        Strs words = {0};
        for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
            PUSH(scratch, &words, word);
        }
        buf_printable(out, str_join(scratch, &words, S(" ")));
    }
}

static void add_source(Arena *scratch, const Change *change, Buf *out) {
    const bool pending = status_needs_person(change->status);
    const bool quoted = pending || (change->status != STATUS_ATTACHED && change->entry.len < 400);
    const char *lead = pending ? "! " : "| ";
    const Str source = change_source(scratch, change);
    add_note(scratch, out, lead,
             str_format(scratch, "%s[%.*s] %.*s", pending ? "NOT APPLIED " : "", FMT(source),
                        FMT(quoted ? change->entry : change->place)));
    const char *more = pending ? "!   " : "|   ";
    add_note(scratch, out, more, change->message);
    if (change->fix.len || change->fix_reason.len) {
        add_note(scratch, out, more,
                 str_format(scratch, "fix: %.*s%s%.*s%s", FMT(change->fix), change->fix_reason.len ? " (" : "",
                            FMT(change->fix_reason), change->fix_reason.len ? ")" : ""));
    }
}

static bool is_shown(const Block *block, const WriteOptions *options) {
    if (block->kind == BLOCK_DIVIDER || block->kind == BLOCK_PICTURE) {
        return false;
    }
    if (options->view == VIEW_CLEAN) {
        return !block->died && block->role != ROLE_COMMENTARY;
    }
    return !block->died || lives_at(block->born, block->died, options->since);
}

// Puts a bar before each line from `start` on.
static void add_bars(Arena *scratch, Buf *out, size_t start) {
    Str rest = str_copy(scratch, str_from(buf_str(out), start));
    out->len = start;
    while (rest.len) {
        buf_add(out, out->len > start ? S("\n| ") : S("| "));
        buf_add(out, str_cut(&rest, '\n'));
    }
}

static void add_block(Arena *scratch, const Block *block, const WriteOptions *options, Buf *out) {
    const size_t start = out->len;
    text_block(scratch, block, options, out);
    if (options->view == VIEW_MARKED && block_changed(block, options->since)) {
        add_bars(scratch, out, start);
        const Changes changes = block_changes(scratch, block, options->since);
        for (size_t i = 0; i < changes.len; i++) {
            // An edit that brought several blocks is named after the last.
            const Block *next = block->next;
            if (!next || !is_shown(next, options) || (next->born != changes.at[i] && next->died != changes.at[i])) {
                add_source(scratch, changes.at[i], out);
            }
        }
    }
    const Changes shown = options->view == VIEW_REDLINE ? block_changes(scratch, block, options->since) : (Changes){0};
    for (size_t i = 0; i < shown.len; i++) {
        if (shown.at[i]->layer->unconfirmed) {
            add_source(scratch, shown.at[i], out);
        }
    }
}

static void add_homeless(Arena *scratch, const Doc *doc, Buf *out) {
    bool *placed = NEW_ARRAY(scratch, bool, doc->changes.len + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        for (const Change *change = block->pending; change; change = change->next_pending) {
            placed[change->id] = true;
        }
    }
    for (size_t i = 0; i < doc->changes.len; i++) {
        if (status_needs_person(doc->changes.at[i]->status) && !placed[i + 1]) {
            buf_char(out, '\n');
            add_source(scratch, doc->changes.at[i], out);
        }
    }
}

bool write_text(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    (void)ctx;
    Arena scratch = {0};
    const size_t origin = out->len;
    for (const Block *block = edition->doc->first; block; block = block->next) {
        const size_t before = out->len;
        if (is_shown(block, options)) {
            buf_add(out, before > origin ? S("\n\n") : S(""));
            const size_t start = out->len;
            add_block(&scratch, block, options, out);
            out->len = out->len == start ? before : out->len;
        }
        for (const Change *change = block->pending; change && options->view != VIEW_CLEAN;
             change = change->next_pending) {
            add_source(&scratch, change, out);
        }
        arena_reset(&scratch);
    }
    if (options->view != VIEW_CLEAN) {
        add_homeless(&scratch, edition->doc, out);
    }
    buf_add(out, out->len > origin ? S("\n") : S(""));
    arena_free(&scratch);
    return true;
}
