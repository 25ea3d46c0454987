// A commentary over a book of two editions.
#include "book/finding.h"
#include "fuzz.h"

void fuzz_one(Ctx *ctx, Str bytes) {
    // Files that the context already holds are not opened again, and book.yaml only needs these names to exist.
    PUSH(ctx->arena, &ctx->inputs, (Input){S("/dev/null"), bytes});
    PUSH(ctx->arena, &ctx->inputs,
         (Input){S("/dev/zero"), S("3.1 Ridges hide two hexes.\n\n3.2 Woods block sight.\n")});
    PUSH(ctx->arena, &ctx->inputs, (Input){S("/dev/full"), S("3.1 Woods block sight.\n")});
    const BookOptions options = {.read.allow_outside = true,
                                 .draft =
                                     S("editions: [{version: 1.4, base: /dev/zero}, {version: 1.5, base: /dev/full}]\n"
                                       "commentaries: /dev/null\n")};
    Book *book = book_open(ctx, S("book.yaml"), &options);
    if (book) {
        book_check(ctx, book, &(Choice){0}, &(Findings){0});
    }
}
