// Bytes to UTF-8, by ICU's detector and converter.
#include "host/encoding.h"
#include "host/native.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

static Finding detect(Arena *arena, Str sample) {
    UErrorCode error = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, sample.p, (int32_t)sample.len, &error);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &error);
    Guesses guesses = {0};
    for (int32_t i = 0; i < count; i++) {
        const Str name = str_copy(arena, str_of(ucsdet_getName(matches[i], &error)));
        PUSH(arena, &guesses,
             (Guess){name, ucsdet_getConfidence(matches[i], &error), ucnv_countAliases(name.p, &error) > 0});
    }
    ucsdet_close(detector);
    return encoding_choose(sample, &guesses);
}

// Some of ICU's converters would put a control character for bytes that mean nothing.
static void put_replacement(const void *context, UConverterToUnicodeArgs *args, const char *bytes, int32_t length,
                            UConverterCallbackReason reason, UErrorCode *error) {
    (void)context, (void)bytes, (void)length;
    if (reason <= UCNV_IRREGULAR) {
        *error = U_ZERO_ERROR;
        ucnv_cbToUWriteUChars(args, u"\uFFFD", 1, 0, error);
    }
}

bool serve_decode(Request *request) {
    Arena *arena = request->ctx->arena;
    const Str bytes = request_given(request, "bytes");
    const Str stated = request_given(request, "encoding");
    const Finding found =
        stated.len ? (Finding){str_c(arena, stated), true} : detect(arena, str_slice(bytes, 0, ENCODING_SAMPLE_BYTES));
    const char *name = found.encoding;
    UErrorCode error = U_ZERO_ERROR;
    UConverter *converter = ucnv_countAliases(name, &error) ? ucnv_open(name, &error) : NULL;
    if (!converter) {
        return true;
    }
    const int32_t room = 4 * (int32_t)bytes.len + 1;
    char *text = arena_alloc(arena, (size_t)room);
    ucnv_setToUCallBack(converter, put_replacement, NULL, NULL, NULL, &error);
    const int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter, text, room, bytes.p, (int32_t)bytes.len, &error);
    ucnv_close(converter);
    if (U_FAILURE(error) || length >= room) {
        return fail(request->ctx, request->where, MSG_UNDECODABLE, name, u_errorName(error));
    }
    request_reply(request, "text", (Str){text, (size_t)length});
    request_reply(request, "encoding", str_of(name));
    if (!found.sure) {
        request_reply(request, "unsure", S("1"));
    }
    return true;
}
