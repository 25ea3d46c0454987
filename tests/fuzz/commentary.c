// A commentary over a book of two editions.
#include "check/check.h"
#include "core/file.h"
#include "fuzz.h"

void fuzz_one(Ctx *ctx, Str bytes) {
    file_provide(ctx, S("article.md"), bytes);
    file_provide(ctx, S("old.md"), S("3.1 Ridges hide two hexes.\n\n3.2 Woods block sight.\n"));
    file_provide(ctx, S("new.md"), S("3.1 Woods block sight.\n"));
    file_provide(ctx, S("book.yaml"),
                 S("editions: [{version: 1.4, base: old.md}, {version: 1.5, base: new.md}]\n"
                   "commentaries: article.md\n"));
    Book *book = book_open(ctx, S("book.yaml"), &(BookOptions){0});
    if (book) {
        book_check(ctx, book, &(Choice){0}, &(Findings){0});
    }
}
