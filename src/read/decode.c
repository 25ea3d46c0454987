#include "read/decode.h"

#include "core/limits.h"
#include "core/pattern.h"
#include "core/request.h"
#include "core/words.h"
#include "read/html/html.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { SOFT_HYPHEN = 0xAD };

// Apostrophes and quotes tell an old Macintosh file: Windows has capitals with accents there.
static bool is_mac_roman(Str bytes) {
    size_t mac = 0;
    size_t windows = 0;
    for (size_t i = 1; i < bytes.len; i++) {
        const unsigned char c = (unsigned char)bytes.p[i];
        mac += (c == 0xD5 || c == 0xD3) && is_lower(bytes.p[i - 1]);
        windows += c >= 0x91 && c <= 0x94;
    }
    return mac > windows;
}

typedef struct Decoded {
    Str text; // NULL if the encoding is unknown
    Str encoding;
    bool unsure;
} Decoded;

// With no `encoding`, the host detects one.
static bool ask_host(Ctx *ctx, Str path, Str bytes, Str encoding, Decoded *decoded) {
    Request request = {ctx, "decode", {path}};
    request_give(&request, "bytes", bytes);
    if (encoding.len) {
        request_give(&request, "encoding", encoding);
    }
    const bool served = request_send(&request);
    *decoded = (Decoded){request_answer(&request, "text"), request_answer(&request, "encoding"),
                         str_eq(request_answer(&request, "unsure"), S("1"))};
    return served;
}

static bool is_unicode(const Decoded *decoded) {
    return str_istarts(decoded->encoding, S("utf")) || str_istarts(decoded->encoding, S("ucs"));
}

static bool has_byte_order_mark(Str bytes) {
    return str_starts(bytes, S("\xEF\xBB\xBF")) || str_starts(bytes, S("\xFF\xFE")) ||
           str_starts(bytes, S("\xFE\xFF")) || str_starts(bytes, S("\0\0\xFE\xFF"));
}

// A byte order mark outranks the user, who outranks the page's own word, which outranks the detector.
static bool convert(Ctx *ctx, Str path, Str bytes, Str stated, Decoded *decoded) {
    if (has_byte_order_mark(bytes)) {
        return ask_host(ctx, path, bytes, bytes.p[0] == '\xEF' ? S("UTF-8") : S(""), decoded);
    }
    const Str named = stated.len ? stated : html_declared_charset(bytes);
    if (named.len && !ask_host(ctx, path, bytes, named, decoded)) {
        return false;
    }
    if (!decoded->text.p && ask_host(ctx, path, bytes, S(""), decoded) && !is_unicode(decoded) && is_mac_roman(bytes)) {
        ask_host(ctx, path, bytes, S("macintosh"), decoded);
    }
    return decoded->text.p != NULL;
}

static bool is_binary(Str text) {
    const Str head = str_slice(text, 0, 8192);
    size_t controls = 0;
    for (size_t i = 0; i < head.len; i++) {
        controls += (unsigned char)head.p[i] < ' ' && !is_one_of(head.p[i], "\a\t\n\v\f\r\x1A\x1B");
    }
    return controls > 2 && controls * 20 > head.len;
}

static Where line_at(Str path, Str text, size_t at) {
    return (Where){path, 1 + (uint32_t)char_count(str_slice(text, 0, at), '\n')};
}

static void report_encoding(Ctx *ctx, Str path, const Decoded *decoded) {
    PATTERN(GARBLED, "â[€†ˆ‰]|[ÂÃ][\\x{A0}-¿—]"); // the common signs of UTF-8, as Windows-1252 shows them
    const Str text = decoded->text;
    Groups garbled;
    if (!is_unicode(decoded)) {
        report(ctx, (Where){path, 0}, MSG_ENCODING_TAKEN, FMT(decoded->encoding));
    }
    if (!is_unicode(decoded) && pattern_find(&GARBLED, text, 0, &garbled)) {
        report(ctx, line_at(path, text, garbled.from), MSG_ENCODINGS_MIXED);
    } else if (decoded->unsure) {
        report(ctx, (Where){path, 0}, MSG_ENCODING_UNSURE, FMT(decoded->encoding));
    }
    const size_t lost = str_find(text, S("\uFFFD"));
    if (lost != NOT_FOUND) {
        report(ctx, line_at(path, text, lost), MSG_BYTES_UNDECODED, FMT(decoded->encoding));
    }
}

bool decode_text(Ctx *ctx, Str path, Str bytes, Str stated, Str *text) {
    if (bytes.len > LIMIT_TEXT_BYTES) {
        ctx_limit(ctx, (Where){path, 0}, "bytes of text", LIMIT_TEXT_BYTES);
        return false;
    }
    Decoded trial = {0};
    if (stated.len && !(ask_host(ctx, path, S(""), stated, &trial) && trial.text.p)) {
        return fail(ctx, (Where){path, 0}, MSG_ENCODING_UNKNOWN, FMT(stated));
    }
    // UTF-16 without a mark may be valid UTF-8 too, but has zeros.
    const bool valid = utf8_invalid_at(bytes) == NOT_FOUND;
    Decoded decoded = {0};
    if ((!valid || str_find_char(bytes, '\0') != NOT_FOUND) && !convert(ctx, path, bytes, stated, &decoded)) {
        return false;
    }
    const bool as_it_is = valid && !is_unicode(&decoded);
    if (is_binary(as_it_is ? bytes : decoded.text)) {
        return fail(ctx, (Where){path, 0}, MSG_FILE_BINARY);
    }
    if (!as_it_is) {
        report_encoding(ctx, path, &decoded);
    }
    *text = decode_clean(ctx->arena, as_it_is ? bytes : decoded.text);
    return true;
}

// The end of the printable ASCII, tabs and newlines that start at `at`.
static size_t skip_clean(Str text, size_t at) {
    const uint64_t ones = 0x0101010101010101U;
    for (;;) {
        for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
            memcpy(&word, text.p + at, sizeof word);
            if ((word | (word - ones * ' ') | (word + ones)) & (ones * 0x80)) {
                break;
            }
        }
        while (at < text.len && text.p[at] >= ' ' && text.p[at] <= '~') {
            at++;
        }
        if (at == text.len || (text.p[at] != '\n' && text.p[at] != '\t' && text.p[at] != '\f')) {
            return at;
        }
        at++;
    }
}

Rune decode_windows(Rune control) { return (Rune)U"€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ"[control - 0x80]; }

// What stands for a character that ends at `end`: itself, another, or 0 for nothing.
static Rune cleaned(Rune rune, Str text, size_t end) {
    const char next = str_at(text, end);
    if (rune >= 0x80 && rune < 0xA0) { // no text means these controls, but some write "&#146;" for an apostrophe
        return decode_windows(rune);
    }
    if (rune == '\r') { // a file that was converted twice has "\r\r\n"
        return next == '\n' || (next == '\r' && str_at(text, end + 1) == '\n') ? 0 : '\n';
    }
    if (rune == '\v' || rune == 0x2028 || rune == 0x2029) {
        return '\n';
    }
    if (rune == SOFT_HYPHEN) {
        return next == '\n' || next == '\r' ? rune : 0;
    }
    const bool has_no_width = rune == 0x200B || rune == 0xFEFF || (rune >= 0x2060 && rune <= 0x2064);
    if (rune < ' ' || rune == 0x7F || has_no_width) {
        return 0;
    }
    const bool punctuation = rune >= 0x2010 && rune <= 0x2027;
    return !punctuation && rune_is_space(rune) ? ' ' : rune;
}

static Str composed(Arena *arena, Str text) {
    utf8proc_uint8_t *result = NULL;
    const utf8proc_ssize_t length = utf8proc_map((const utf8proc_uint8_t *)text.p, (utf8proc_ssize_t)text.len, &result,
                                                 UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (length >= 0) {
        text = str_copy(arena, (Str){(const char *)result, (size_t)length});
    }
    free(result);
    return text;
}

Str decode_clean(Arena *arena, Str text) {
    PATTERN(COLOUR_CODE, "\\[[\\d;]*+[mK]"); // after an escape, in text copied from a terminal
    enum { MOST_MARKS = 16 };                // on one letter: sorting more takes quadratic time
    Buf out = {.arena = arena};
    size_t copied = 0;
    size_t marks = 0;
    size_t mark_end = 0;
    for (size_t at = skip_clean(text, 0); at < text.len; at = skip_clean(text, at)) {
        const size_t from = at;
        const Rune rune = rune_next(text, &at);
        Rune wanted = cleaned(rune, text, at);
        at += rune == '\x1B' ? pattern_length(&COLOUR_CODE, str_from(text, at)) : 0;
        if (rune >= 0x300 && (rune < 0x2000 || rune > 0x206F) && utf8proc_get_property(rune)->combining_class) {
            marks = from == mark_end ? marks + 1 : 1;
            mark_end = at;
            wanted = marks > MOST_MARKS ? 0 : rune;
        } else if (!wanted && from == mark_end) {
            mark_end = at;
        }
        if (wanted != rune || !rune) {
            buf_reserve(&out, out.cap ? 0 : text.len);
            buf_add(&out, str_slice(text, copied, from));
            if (wanted) {
                buf_rune(&out, wanted);
            }
            copied = at;
        }
    }
    if (copied) {
        buf_add(&out, str_from(text, copied));
        text = buf_str(&out);
    }
    return marks ? composed(arena, text) : text;
}
