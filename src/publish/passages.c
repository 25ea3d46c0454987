#include "publish/passages.h"

#include "doc/outline.h"

Doc *extract_new(Arena *arena) {
    Print print = {0};
    PUSH(arena, &print.pages, (Page){0});
    return doc_new(arena, &print);
}

void extract_say(Doc *extract, BlockKind kind, uint8_t level, Str text) {
    if (text.len) {
        Block *block = block_new(extract, kind);
        block->level = level;
        span_insert(extract, block, NULL, &(Span){.text = text, .line = NO_LINE});
        block_insert(extract, NULL, extract->last, block);
    }
}

void extract_copy(Doc *extract, const Block *block) {
    Block *copy = block_copy(extract, block);
    copy->role = ROLE_RULE;
    copy->level = copy->kind == BLOCK_HEADING ? 4 : copy->level;
    block_insert(extract, NULL, extract->last, copy);
}

bool extract_write(Ctx *ctx, Doc *extract, Format format, Buf *out) {
    outline_build(extract);
    const Edition edition = {.doc = extract};
    const WriteOptions options = {.view = VIEW_CLEAN};
    return (format == FORMAT_MARKDOWN ? write_markdown : write_text)(ctx, &edition, &options, out);
}
