// Bytes to UTF-8, by ICU's detector and converter.
#include "host/native.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#define WESTERN "windows-1252"

// The detector's confidences are out of 100. It names some encoding for any bytes, even from one accent, and takes a
// few signs for Russian words, so a weak finding gives way to Windows-1252. A stray zero earns UTF-16 a 20.
enum { SAMPLE_BYTES = 256 << 10, FEWEST_SIGNS = 20 };
enum { LEAST_LEAD = 10, LEAST_CONFIDENCE = 20, LEAST_FOR_WIDE = 50, CERTAIN = 100 };

typedef struct Finding {
    const char *encoding;
    bool sure;
} Finding;

static Finding detect(Arena *arena, Str sample) {
    size_t signs = 0;
    for (size_t i = 0; i < sample.len; i++) {
        signs += (unsigned char)sample.p[i] >= 0x80;
    }
    UErrorCode error = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, sample.p, (int32_t)sample.len, &error);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &error);
    Finding found = {WESTERN, false};
    for (int32_t i = 0; i < count; i++) {
        const Str name = str_copy(arena, str_of(ucsdet_getName(matches[i], &error)));
        const int32_t confidence = ucsdet_getConfidence(matches[i], &error);
        const int32_t behind = ucsdet_getConfidence(matches[0], &error) - confidence;
        const bool likely = confidence >= LEAST_CONFIDENCE && ucnv_countAliases(name.p, &error) > 0;
        if (str_starts(name, S("UTF-"))) { // no other text has its patterns by chance
            if (confidence >= (str_in(name, "UTF-8") ? LEAST_CONFIDENCE : LEAST_FOR_WIDE)) {
                found = (Finding){name.p, true};
                break;
            }
        } else if (str_in(name, "ISO-8859-1 " WESTERN)) {
            found = behind < LEAST_LEAD ? (Finding){WESTERN, likely && !behind} : found;
        } else if (i == 0 && likely && (signs >= FEWEST_SIGNS || confidence == CERTAIN)) {
            found = (Finding){name.p, confidence == CERTAIN};
        }
    }
    ucsdet_close(detector);
    return found;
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
        stated.len ? (Finding){str_c(arena, stated), true} : detect(arena, str_slice(bytes, 0, SAMPLE_BYTES));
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
