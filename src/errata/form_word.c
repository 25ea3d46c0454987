// The sheet as a Word file, where new text has the style of a quotation.
#include "errata/forms.h"

#include "write/word/word.h"

// An item that has only its own number would be read back as an entry, so each is a bullet or a quoted paragraph.
bool sheet_as_word(Ctx *ctx, Doc *sheet, const WriteOptions *look, Buf *out) {
    for (Block *block = sheet->first; block; block = block->next) {
        if (block->kind == BLOCK_ITEM && !needs_bullet(block)) {
            block->kind = BLOCK_PARAGRAPH;
        }
        for (Span *span = block->spans; span; span = span->next) {
            span->flags = 0;
        }
        block->number = S("");
    }
    return write_word_doc(ctx, sheet, look, out);
}
