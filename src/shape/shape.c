#include "shape/shape.h"

#include "doc/flat.h"
#include "doc/outline.h"
#include "shape/shaper.h"

static void find_structure(Shaper *shaper) {
    shaper->next = NEW_ARRAY(shaper->scratch, uint32_t, shaper->count + 1);
    shaper->listed = NEW_ARRAY(shaper->scratch, bool, shaper->count + 1);
    if (!shaper->fragment) {
        find_contents(shaper);
    }
    find_groups(shaper);
    find_rules(shaper);
    find_terms(shaper);
    find_captions(shaper);
    find_headings(shaper);
    find_roles(shaper);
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
    Arena scratch = {0};
    Doc *doc = doc_new(ctx->arena, print);
    unwrap_rule_tables(doc->arena, &doc->print);
    Shaper shaper = {
        .ctx = ctx, .doc = doc, .scratch = &scratch, .lines = doc->print.lines.at, .count = print->lines.len};
    find_structure(&shaper);
    doc->order = find_order(&shaper);
    for (size_t i = 0; doc && i < shaper.groups.len; i++) {
        Block *block = build_block(&shaper, &shaper.groups.at[i]);
        if (block) {
            block_insert(doc, NULL, doc->last, block);
        } else {
            doc = NULL;
        }
    }
    arena_free(&scratch);
    if (doc) {
        outline_build(doc);
        doc->title = title_of(doc);
    }
    return doc;
}

Blocks shape_fragment(Ctx *ctx, Doc *doc, const Line *lines, size_t count) {
    Arena scratch = {0};
    Shaper shaper = {.ctx = ctx, .doc = doc, .scratch = &scratch, .lines = lines, .count = count, .fragment = true};
    find_structure(&shaper);
    Blocks blocks = {0};
    for (size_t i = 0; i < shaper.groups.len; i++) {
        Block *block = build_block(&shaper, &shaper.groups.at[i]);
        if (!block) {
            blocks.len = 0;
            break;
        }
        PUSH(doc->arena, &blocks, block);
    }
    arena_free(&scratch);
    return blocks;
}
