// Any bytes as plain text and as HTML, through the structure pass.
#include "core/unicode.h"
#include "fuzz.h"
#include "read/read.h"

#include <stdlib.h>

static void check_spans(const Doc *doc) {
    for (const Block *block = doc ? doc->first : NULL; block; block = block_walk(block)) {
        for (const Span *span = block->spans; span; span = span->next) {
            if (!span->text.len || utf8_invalid_at(span->text) != NOT_FOUND || span->line >= doc->print.lines.len ||
                span->offset > doc->print.lines.at[span->line].text.len) {
                abort();
            }
        }
    }
}

void fuzz_one(Ctx *ctx, Str bytes) {
    if (str_find(bytes, S("%PDF-")) != NOT_FOUND) { // it would start a helper program
        return;
    }
    check_spans(read_doc_bytes(ctx, S("absent/rules.txt"), bytes, &(ReadOptions){0}));
    if (str_find_char(bytes, '<') != NOT_FOUND) {
        check_spans(read_doc_bytes(ctx, S("absent/rules.html"), bytes, &(ReadOptions){0}));
    }
}
