// Any bytes as Markdown, through the pre-pass. The Markdown written of it must hold the same letters and figures.
#include "doc/flat.h"
#include "fuzz.h"
#include "write/write.h"

#include <stdlib.h>

static Str letters_of(Arena *arena, const Doc *doc) {
    Buf out = {.arena = arena};
    for (const Block *block = doc ? doc->first : NULL; block; block = block->next) {
        const bool may_move =
            block->kind == BLOCK_PICTURE || block->kind == BLOCK_CAPTION || block->kind == BLOCK_FOOTNOTE;
        const Str text = may_move ? S("") : block_text(arena, block, STAGE_NOW);
        for (size_t i = 0; i < text.len; i++) {
            buf_repeat(&out, text.p[i], is_alnum(text.p[i]));
        }
    }
    return buf_str(&out);
}

void fuzz_one(Ctx *ctx, Str bytes) {
    if (str_find(bytes, S("%PDF-")) != NOT_FOUND) { // it would start a helper program
        return;
    }
    const ReadOptions reading = {0};
    const Edition edition = {.doc = read_doc_bytes(ctx, S("absent/rules.md"), bytes, &reading)};
    Buf out = {.arena = ctx->arena};
    buf_add(&out, S("<!-- so that the first word is not taken for the mark of another format -->\n\n"));
    if (edition.doc && edition.doc->print.files.at[0].format != FORMAT_XML &&
        write_markdown(ctx, &edition, &(WriteOptions){0}, &out)) {
        const Doc *copy = read_doc_bytes(ctx, S("absent/copy.md"), buf_str(&out), &(ReadOptions){0});
        if (!str_eq(letters_of(ctx->arena, edition.doc), letters_of(ctx->arena, copy))) {
            abort();
        }
    }
}
