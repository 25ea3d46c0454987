#include "write/word/copy.h"

#include "doc/figure.h"
#include "doc/outline.h"
#include "write/changes.h"

// An empty block that comes and goes with another.
static Block *add_companion(Doc *copy, const Block *block, BlockKind kind) {
    Block *added = block_new(copy, kind);
    added->born = block->born;
    added->died = block->died;
    block_insert(copy, NULL, copy->last, added);
    return added;
}

static Block *same_block(Doc *copy, const Block *block) {
    Block *same = NEW(copy->arena, Block);
    *same = *block;
    same->first = same->last = NULL;
    for (const Block *child = block->first; child; child = child->next) {
        block_insert(copy, same, same->last, same_block(copy, child));
    }
    return same;
}

static void add_block(Doc *copy, const Block *block) {
    Block *same = same_block(copy, block);
    const Str label =
        block->role == ROLE_ATTACHED && !block_is_figure(block) ? attached_label(copy->arena, block) : S("");
    if (label.len) {
        const bool runs_in = block->kind == BLOCK_PARAGRAPH;
        Block *labelled = runs_in ? same : add_companion(copy, block, BLOCK_PARAGRAPH);
        labelled->role = ROLE_ATTACHED;
        const Str text = str_format(copy->arena, "[%.*s]%s", FMT(label), runs_in ? " " : "");
        span_insert(copy, labelled, NULL, &(Span){.text = text, .line = NO_LINE, .flags = SPAN_IS_LABEL});
    }
    block_insert(copy, NULL, copy->last, same);
}

static Str correction_at(Doc *copy, const Block *figure, Stage stage) {
    Block then = {.picture = figure->picture};
    Span *last = NULL;
    for (const Span *span = figure->spans; span; span = span->next) {
        if (lives_at(span->born, NULL, stage)) {
            last = span_insert(copy, &then, last, span);
            last->died = lives_at(NULL, span->died, stage) ? NULL : span->died;
        }
    }
    return figure_correction(copy->arena, &then);
}

static void add_correction(Doc *copy, const Block *figure, Stage since) {
    const Str was = correction_at(copy, figure, since);
    const Str now = figure_correction(copy->arena, figure);
    if (!was.len && !now.len) {
        return;
    }
    Block *block = add_companion(copy, figure, BLOCK_CAPTION);
    block->flags = BLOCK_IS_CORRECTION;
    const Changes changes = block_changes(copy->arena, figure, since);
    const Change *change = changes.len && !str_eq(was, now) ? LAST(&changes) : NULL;
    if (now.len) {
        span_insert(copy, block, NULL, &(Span){.text = now, .born = change, .line = NO_LINE});
    }
    if (was.len && change) {
        span_insert(copy, block, NULL, &(Span){.text = was, .died = change, .line = NO_LINE});
    }
    block->born = was.len || block->born ? block->born : change;
    block->died = now.len || block->died ? block->died : change;
}

WordCopy word_copy(Arena *arena, const Doc *doc, Stage since) {
    Doc *copy = NEW(arena, Doc);
    *copy = *doc;
    copy->arena = arena;
    copy->first = copy->last = NULL;
    for (const Block *block = doc->first; block; block = block->next) {
        add_block(copy, block);
        if (block_is_figure(block)) {
            add_correction(copy, block, since);
        }
    }
    return (WordCopy){copy, doc};
}

bool outline_is_as_shown(const Doc *doc) {
    Arena scratch = {0};
    Doc *shown = doc_new(&scratch, NULL);
    shown->order = doc->order;
    Blocks originals = {0};
    for (Block *block = doc->first; block; block = block->next) {
        if (!block->died && block->role != ROLE_COMMENTARY) {
            Block *same = NEW(&scratch, Block);
            *same = (Block){.spans = block->spans,
                            .number = block_number(block),
                            .id = block->id,
                            .kind = block->kind,
                            .role = block->role,
                            .level = block->level,
                            .flags = block->flags};
            block_insert(shown, NULL, shown->last, same);
            PUSH(&scratch, &originals, block);
        }
    }
    outline_build(shown);
    bool is_same = true;
    const Block *block = shown->first;
    for (size_t i = 0; i < originals.len && block; i++, block = block->next) {
        const Block *owner = originals.at[i]->owner;
        is_same &= (owner ? owner->id : 0) == (block->owner ? block->owner->id : 0);
    }
    arena_free(&scratch);
    return is_same;
}
