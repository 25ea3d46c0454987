// emend's XML, read and then written again.
#include "fuzz.h"

#include "read/xml/xml.h"
#include "write/write.h"

void fuzz_one(Ctx *ctx, Str bytes) {
    Edition edition = {.doc = read_xml(ctx, &(SourceFile){S("fuzz.xml"), bytes, FORMAT_XML})};
    Buf out = {.arena = ctx->arena};
    if (edition.doc) {
        write_xml(ctx, &edition, &(WriteOptions){0}, &out);
    }
}
