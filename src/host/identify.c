// What kind of file some bytes start, by libmagic.
#include "host/native.h"

#include <magic.h>

bool serve_identify(Request *request) {
    // The tests for kinds of text take ten times as long as the rest, and know nothing of Markdown.
    const int flags = MAGIC_MIME_TYPE | (MAGIC_NO_CHECK_BUILTIN & ~(MAGIC_NO_CHECK_TAR | MAGIC_NO_CHECK_CDF));
    const Str bytes = request_given(request, "bytes");
    static magic_t magic; // kept, since loading it takes longer than telling a file
    if (!magic) {
        magic_t fresh = magic_open(flags);
        if (!fresh) {
            out_of_memory();
        }
        if (magic_load(fresh, NULL) != 0) {
            report(request->ctx, request->where, MSG_FILE_UNIDENTIFIED, magic_error(fresh));
            magic_close(fresh);
            return false;
        }
        magic = fresh;
    }
    request_reply(request, "type", str_copy(request->ctx->arena, str_of(magic_buffer(magic, bytes.p, bytes.len))));
    return true;
}
