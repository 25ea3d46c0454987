#include "read/decode.h"

#include "core/unicode.h"
#include "core/words.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { SAMPLE_BYTES = 4096, SOFT_HYPHEN = 0xAD, REPLACEMENT = 0xFFFD };

const char *decode_wide_encoding(Str bytes) {
    static const struct {
        Str mark;
        const char *name;
    } marks[] = {
        {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
        {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
        {{"\xFF\xFE", 2}, "UTF-16LE"},
        {{"\xFE\xFF", 2}, "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (str_starts(bytes, marks[i].mark)) {
            return marks[i].name;
        }
    }
    // Even in another script, the spaces and digits of UTF-16 put zeros on one side only.
    const size_t length = MIN(bytes.len, (size_t)SAMPLE_BYTES);
    size_t zeros[2] = {0};
    for (size_t i = 0; i < length; i++) {
        zeros[i % 2] += bytes.p[i] == '\0';
    }
    const size_t most = MAX(zeros[0], zeros[1]);
    if (most < 2 || most * 16 < length || MIN(zeros[0], zeros[1]) * 16 > most) {
        return NULL;
    }
    return zeros[0] > zeros[1] ? "UTF-16BE" : "UTF-16LE";
}

// Appends the bytes as UTF-8, with U+FFFD for each `unit` that means nothing. False if the encoding is unknown.
static bool convert(Buf *out, const char *encoding, Str bytes, size_t unit) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) {
        return false;
    }
    char *from = (char *)bytes.p;
    size_t left = bytes.len;
    while (left > 0) {
        buf_reserve(out, left + 16);
        char *to = out->p + out->len;
        size_t room = out->cap - out->len - 1;
        const bool stuck = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
        out->len = (size_t)(to - out->p);
        if (stuck) {
            buf_rune(out, REPLACEMENT);
            from += MIN(unit, left);
            left -= MIN(unit, left);
        }
    }
    iconv_close(converter);
    return true;
}

// The charset that a page declares, unless it is one that Windows-1252 extends or that the bytes belie.
static Str declared_charset(Str bytes) {
    const Str head = str_slice(bytes, 0, SAMPLE_BYTES);
    const size_t at = str_ifind(head, S("charset="));
    if (at == NOT_FOUND || str_ifind(head, S("<meta")) > at) {
        return (Str){0};
    }
    const Str rest = str_trim_set(str_from(head, at + strlen("charset=")), "\"' ");
    size_t end = 0;
    while (is_alnum(str_at(rest, end)) || is_one_of(str_at(rest, end), "-_")) {
        end++;
    }
    const Str name = str_slice(rest, 0, end);
    return str_istarts(name, S("utf")) || str_in(name, "iso-8859-1 latin1 us-ascii ascii unicode") ? S("") : name;
}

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

static bool is_stray_byte(Rune rune, size_t length) { return rune == REPLACEMENT && length == 1; }

// Whether the text is UTF-8 but for a few bytes, as when two files were pasted together.
static bool is_mostly_utf8(Str bytes) {
    size_t good = 0;
    size_t bad = 0;
    for (size_t at = 0; at < bytes.len;) {
        const size_t from = at;
        const Rune rune = rune_next(bytes, &at);
        bad += is_stray_byte(rune, at - from);
        good += at - from > 1;
    }
    return good >= bad;
}

// Each stray byte becomes the character of that number, which cleaning then reads as Windows-1252.
static void mend_utf8(Buf *out, Str bytes) {
    for (size_t at = 0; at < bytes.len;) {
        const size_t from = at;
        const Rune rune = rune_next(bytes, &at);
        buf_rune(out, is_stray_byte(rune, at - from) ? (unsigned char)bytes.p[from] : rune);
    }
}

static Str to_utf8(Ctx *ctx, Str path, Str bytes) {
    Buf out = {.arena = ctx->arena};
    const char *wide = decode_wide_encoding(bytes);
    if (wide) {
        convert(&out, wide, bytes, strstr(wide, "32") ? 4 : 2);
        return buf_str(&out);
    }
    const size_t invalid = utf8_invalid_at(bytes);
    if (invalid == NOT_FOUND) {
        return bytes;
    }
    if (is_mostly_utf8(bytes)) {
        const Where where = {path, 1 + (uint32_t)char_count(str_slice(bytes, 0, invalid), '\n')};
        report(ctx, WARNING, where, "this file mixes encodings; what is not UTF-8 is read as Windows-1252");
        mend_utf8(&out, bytes);
        return buf_str(&out);
    }
    const Str charset = declared_charset(bytes);
    if (!charset.len || !convert(&out, str_c(ctx->arena, charset), bytes, 1)) {
        convert(&out, is_mac_roman(bytes) ? "MACINTOSH" : "WINDOWS-1252", bytes, 1);
    }
    return buf_str(&out);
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

// What stands for a character that ends at `end`: itself, another, or 0 for nothing.
static Rune cleaned(Rune rune, Str text, size_t end) {
    // No text means these controls: they are Windows-1252 that was taken for Latin-1, or written as "&#146;".
    static const Rune windows[32] = {0x20AC, 0,      0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                     0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0,      0x17D,  0,
                                     0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                     0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0,      0x17E,  0x178};
    const char next = str_at(text, end);
    if (rune >= 0x80 && rune < 0xA0) {
        return windows[rune - 0x80];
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
    if (rune < ' ' || rune == 0x7F || rune == 0x200B || rune == 0x2060 || rune == 0xFEFF) {
        return 0;
    }
    const bool punctuation = rune >= 0x2010 && rune <= 0x2027;
    return !punctuation && rune_is_space(rune) ? ' ' : rune;
}

// Of the "[32m" that follows an escape in text copied from a terminal; else 0.
static size_t colour_code_length(Str text) {
    size_t end = 1;
    while (is_digit(str_at(text, end)) || str_at(text, end) == ';') {
        end++;
    }
    return str_at(text, 0) == '[' && is_one_of(str_at(text, end), "mK") ? end + 1 : 0;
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
    enum { MOST_MARKS = 16 }; // on one letter: sorting more takes quadratic time
    Buf out = {.arena = arena};
    size_t copied = 0;
    size_t marks = 0;
    size_t mark_end = 0;
    for (size_t at = skip_clean(text, 0); at < text.len; at = skip_clean(text, at)) {
        const size_t from = at;
        const Rune rune = rune_next(text, &at);
        Rune wanted = cleaned(rune, text, at);
        at += rune == '\x1B' ? colour_code_length(str_from(text, at)) : 0;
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

Str decode_text(Ctx *ctx, Str path, Str bytes) { return decode_clean(ctx->arena, to_utf8(ctx, path, bytes)); }
