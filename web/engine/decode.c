// Bytes to UTF-8. JavaScript guesses and converts; the C library converts what browsers do not, such as UTF-32 and the
// code pages of DOS.
#include "host.h"
#include "host/encoding.h"
#include "host/native.h"

#include <errno.h>
#include <iconv.h>

static Str convert_by_script(const Request *asker, Str bytes, const char *encoding) {
    Request request = {asker->ctx, "convert", asker->where};
    request_give(&request, "bytes", bytes);
    request_give(&request, "encoding", str_of(encoding));
    script_serve(&request);
    return request_answer(&request, "text");
}

static Str convert_by_iconv(Arena *arena, Str bytes, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return (Str){0};
    }
    const size_t unit = strstr(encoding, "32") ? 4 : 1;
    Buf text = {.arena = arena};
    while (bytes.len) {
        char converted[4096];
        char *in = (char *)bytes.p;
        char *out = converted;
        size_t left = bytes.len;
        size_t room = sizeof converted;
        const bool stuck = iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno != E2BIG;
        buf_add(&text, (Str){converted, sizeof converted - room});
        buf_add(&text, stuck ? S("\uFFFD") : S(""));
        bytes = str_from(bytes, bytes.len - left + (stuck ? unit : 0));
    }
    iconv_close(converter);
    return text.len ? buf_str(&text) : S("");
}

// Its `p` is NULL if the encoding is unknown.
static Str convert(const Request *request, Str bytes, const char *encoding) {
    const Str text = convert_by_script(request, bytes, encoding);
    return text.p ? text : convert_by_iconv(request->ctx->arena, bytes, encoding);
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
