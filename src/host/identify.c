// What kind of file some bytes start, by libmagic.
#include "host/native.h"

#include <magic.h>

bool serve_identify(Request *request) {
    // The tests for kinds of text take ten times as long as the rest, and know nothing of Markdown.
    const int flags = MAGIC_MIME_TYPE | (MAGIC_NO_CHECK_BUILTIN & ~(MAGIC_NO_CHECK_TAR | MAGIC_NO_CHECK_CDF));
    const Str bytes = request_given(request, "bytes");
    magic_t magic = magic_open(flags);
    if (!magic) {
        out_of_memory();
    }
    const bool loaded = magic_load(magic, NULL) == 0;
    if (loaded) {
        request_reply(request, "type", str_copy(request->ctx->arena, str_of(magic_buffer(magic, bytes.p, bytes.len))));
    } else {
        report(request->ctx, request->where, MSG_FILE_UNIDENTIFIED, magic_error(magic));
    }
    magic_close(magic);
    return loaded;
}
