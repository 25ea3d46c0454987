// The sheet as a Word file, where new text has the style of a quotation.
#include "errata/forms.h"

#include "core/pattern.h"
#include "doc/flat.h"
#include "write/word/word.h"

// In a run of its own, a sign that starts a line is not read back as a bullet.
static void part_signs(Doc *sheet, Block *block) {
    PATTERN(SIGN, "(?m)^[-*–+](?= )");
    Flat flat = flat_of(sheet->arena, block, STAGE_NOW);
    for (Groups sign = {0}; pattern_find(&SIGN, flat.text, sign.to, &sign);) {
        flat_cut(sheet, &flat, sign.to);
        flat_cut(sheet, &flat, sign.from)->flags = SPAN_MARKER;
    }
}

bool sheet_as_word(Ctx *ctx, Doc *sheet, const WriteOptions *look, Buf *out) {
    for (Block *block = sheet->first; block; block = block->next) {
        // An item that has only its own number would be read back as an entry, so each is a bullet or a paragraph.
        if (block->kind == BLOCK_ITEM && !needs_bullet(block)) {
            block->kind = BLOCK_PARAGRAPH;
        }
        block->number = S("");
        // The sheet's own headings have the same styles as those of new text.
        const bool is_chapter = block->kind == BLOCK_HEADING && block->prev && !is_set_off(block);
        for (Span *span = block->spans; span; span = span->next) {
            span->flags = 0;
            span->style |= is_chapter ? STYLE_ITALIC : 0;
        }
        if (block->kind == BLOCK_PARAGRAPH) {
            part_signs(sheet, block);
        }
    }
    return write_word_doc(ctx, sheet, look, out);
}
