// Bytes to UTF-8. JavaScript guesses and converts, and the choice among its guesses is the command's.
#include "host.h"
#include "host/encoding.h"
#include "host/native.h"

// Its `p` is NULL if the encoding is unknown.
static Str convert(const Request *asker, Str bytes, const char *encoding) {
    Request request = {asker->ctx, "convert", asker->where};
    request_give(&request, "bytes", bytes);
    request_give(&request, "encoding", str_of(encoding));
    script_serve(&request);
    return request_answer(&request, "text");
}

static Finding detect(const Request *asker, Str sample) {
    Request request = {asker->ctx, "guess-encoding", asker->where};
    request_give(&request, "bytes", sample);
    script_serve(&request);
    const Strs names = request_answers(&request, "encoding");
    const Strs confidences = request_answers(&request, "confidence");
    Guesses guesses = {0};
    for (size_t i = 0; i < MIN(names.len, confidences.len); i++) {
        const bool readable = convert(asker, S(""), names.at[i].p).p != NULL;
        PUSH(asker->ctx->arena, &guesses, (Guess){names.at[i], (int)request_number(confidences.at[i]), readable});
    }
    return encoding_choose(sample, &guesses);
}

bool serve_decode(Request *request) {
    const Str bytes = request_given(request, "bytes");
    const Str stated = request_given(request, "encoding");
    const Finding found = stated.len ? (Finding){str_c(request->ctx->arena, stated), true}
                                     : detect(request, str_slice(bytes, 0, ENCODING_SAMPLE_BYTES));
    const Str text = convert(request, bytes, found.encoding);
    if (!text.p) {
        return true;
    }
    request_reply(request, "text", text);
    request_reply(request, "encoding", str_of(found.encoding));
    if (!found.sure) {
        request_reply(request, "unsure", S("1"));
    }
    return true;
}
