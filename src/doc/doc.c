#include "doc/doc.h"

bool block_lives(const Block *block, Stage stage) {
    for (; block; block = block->parent) {
        if (!lives_at(block->born, block->died, stage)) {
            return false;
        }
    }
    return true;
}

const char *status_name(Status status) {
    static const char *const names[] = {[STATUS_APPLIED] = "applied",
                                        [STATUS_ALREADY] = "already",
                                        [STATUS_ATTACHED] = "attached",
                                        [STATUS_MANUAL] = "manual",
                                        [STATUS_FAILED] = "failed"};
    return names[status];
}

Doc *doc_new(Arena *arena, const Print *print) {
    Doc *doc = NEW(arena, Doc);
    doc->arena = arena;
    if (print) {
        doc->print = *print;
        doc->title = print->title;
    }
    return doc;
}

Layer *doc_add_layer(Doc *doc, const Layer *layer) {
    Layer *copy = NEW(doc->arena, Layer);
    *copy = *layer;
    copy->stage = (Stage)doc->layers.len + 1;
    PUSH(doc->arena, &doc->layers, copy);
    return copy;
}

Change *doc_add_change(Doc *doc, const Change *change) {
    Change *copy = NEW(doc->arena, Change);
    *copy = *change;
    copy->id = (uint32_t)doc->changes.len + 1;
    PUSH(doc->arena, &doc->changes, copy);
    return copy;
}

void block_add_pending(Block *block, Change *change) {
    Change **end = &block_top(block)->pending;
    while (*end && *end != change) {
        end = &(*end)->next_pending;
    }
    *end = change;
}

Block *block_new(Doc *doc, BlockKind kind) {
    Block *block = NEW(doc->arena, Block);
    block->id = ++doc->block_count;
    block->kind = (uint8_t)kind;
    return block;
}

void block_insert(Doc *doc, Block *parent, Block *after, Block *block) {
    Block **first = parent ? &parent->first : &doc->first;
    Block **last = parent ? &parent->last : &doc->last;
    block->parent = parent;
    block->prev = after;
    block->next = after ? after->next : *first;
    *(after ? &after->next : first) = block;
    *(block->next ? &block->next->prev : last) = block;
}

Block *block_walk(const Block *block) {
    if (block->first) {
        return block->first;
    }
    while (!block->next && block->parent) {
        block = block->parent;
    }
    return block->next;
}

Block *block_top(const Block *block) {
    while (block->parent) {
        block = block->parent;
    }
    return (Block *)block;
}

Block *block_copy(Doc *doc, const Block *block) {
    Block *copy = block_new(doc, block->kind);
    copy->number = block_number(block);
    copy->picture = block->picture;
    copy->role = block->role;
    copy->level = block->level;
    copy->flags = block->flags;
    Span *last = NULL;
    for (const Span *span = block->spans; span; span = span->next) {
        if (span_lives(span, STAGE_NOW)) {
            const Span fresh = {.text = span->text,
                                .link = span->link && span->link->kind == LINK_URL ? span->link : NULL,
                                .line = NO_LINE,
                                .style = span->style,
                                .flags = span->flags & SPAN_LEAD};
            last = span_insert(doc, copy, last, &fresh);
        }
    }
    for (const Block *child = block->first; child; child = child->next) {
        if (lives_at(child->born, child->died, STAGE_NOW)) {
            block_insert(doc, copy, copy->last, block_copy(doc, child));
        }
    }
    return copy;
}

Span *span_insert(Doc *doc, Block *block, Span *after, const Span *span) {
    Span **link = after ? &after->next : &block->spans;
    Span *copy = arena_alloc(doc->arena, sizeof *copy);
    *copy = *span;
    copy->next = *link;
    *link = copy;
    return copy;
}

Span *span_split(Doc *doc, Span *span, size_t at) {
    Span *rest = arena_alloc(doc->arena, sizeof *rest);
    *rest = *span;
    rest->text = str_from(span->text, at);
    rest->offset += span->born ? 0 : (uint32_t)at;
    span->text.len = at;
    span->flags &= (uint16_t)~SPAN_BROKEN;
    span->next = rest;
    return rest;
}

const Line *block_line(const Doc *doc, const Block *block) {
    for (const Span *span = block->spans; span; span = span->next) {
        if (span->line < doc->print.lines.len) {
            return &doc->print.lines.at[span->line];
        }
    }
    const Line *line = NULL;
    for (const Block *child = block->first; child && !line; child = child->next) {
        line = block_line(doc, child);
    }
    return line;
}

Where block_where(const Doc *doc, const Block *block) {
    for (; block; block = block->parent) {
        if (block->born) {
            return block->born->where;
        }
        const Line *line = block_line(doc, block);
        if (line) {
            return line_where(&doc->print, line);
        }
    }
    return (Where){doc->print.files.len ? doc->print.files.at[0].path : S(""), 0};
}

static bool came_or_went(const Change *born, const Change *died, Stage since) {
    return (born && born->layer->stage > since) || (died && died->layer->stage > since);
}

bool block_changed(const Block *block, Stage since) {
    if (came_or_went(block->born, block->died, since)) {
        return true;
    }
    for (const Span *span = block->spans; span; span = span->next) {
        if (came_or_went(span->born, span->died, since)) {
            return true;
        }
    }
    for (const Block *child = block->first; child; child = child->next) {
        if (block_changed(child, since)) {
            return true;
        }
    }
    return false;
}
