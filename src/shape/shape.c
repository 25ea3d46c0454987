#include "shape/shape.h"

#include "doc/flat.h"
#include "doc/outline.h"
#include "shape/shaper.h"

// Adds a block for each group of the lines. False after reporting a limit.
static bool shape_lines(Shaper shaper, Blocks *blocks) {
    Arena scratch = {0};
    shaper.scratch = &scratch;
    shaper.next = NEW_ARRAY(&scratch, uint32_t, shaper.count + 1);
    shaper.listed = NEW_ARRAY(&scratch, bool, shaper.count + 1);
    if (!shaper.fragment) {
        find_contents(&shaper);
    }
    find_groups(&shaper);
    find_rules(&shaper);
    find_terms(&shaper);
    find_captions(&shaper);
    find_headings(&shaper);
    find_roles(&shaper);
    if (!shaper.fragment) {
        shaper.doc->order = find_order(&shaper);
    }
    for (size_t i = 0; i == blocks->len && i < shaper.groups.len; i++) {
        Block *block = build_block(&shaper, &shaper.groups.at[i]);
        if (block) {
            PUSH(shaper.doc->arena, blocks, block);
        }
    }
    arena_free(&scratch);
    return blocks->len == shaper.groups.len;
}

// The heading that the book opens with, if it stands above all others; else what the file's metadata says.
static Str title_of(const Doc *doc) {
    const Block *first = doc->first;
    while (first && (first->kind == BLOCK_PICTURE || first->kind == BLOCK_DIVIDER)) {
        first = first->next;
    }
    if (!first || first->kind != BLOCK_HEADING || first->number.len || first->level > 1) {
        return doc->print.title;
    }
    for (const Block *block = first->next; block && doc->print.title.len; block = block->next) {
        if (block->kind == BLOCK_HEADING && block->level == 1) {
            return doc->print.title;
        }
    }
    const Str title = block_text(doc->arena, first, STAGE_PRINTED);
    return title.len ? title : doc->print.title;
}

Doc *shape_doc(Ctx *ctx, const Print *print) {
    Doc *doc = doc_new(ctx->arena, print);
    unwrap_rule_tables(doc->arena, &doc->print);
    Blocks blocks = {0};
    if (!shape_lines((Shaper){ctx, doc, .lines = doc->print.lines.at, .count = print->lines.len}, &blocks)) {
        return NULL;
    }
    for (size_t i = 0; i < blocks.len; i++) {
        block_insert(doc, NULL, doc->last, blocks.at[i]);
    }
    outline_build(doc);
    doc->title = title_of(doc);
    return doc;
}

Blocks shape_fragment(Ctx *ctx, Doc *doc, const Line *lines, size_t count) {
    Blocks blocks = {0};
    const bool whole = shape_lines((Shaper){ctx, doc, .lines = lines, .count = count, .fragment = true}, &blocks);
    return whole ? blocks : (Blocks){0};
}
