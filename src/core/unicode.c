#include "core/unicode.h"

#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD };

// The length of the character at `at`, or 0 if it is not UTF-8.
static size_t decode(Str text, size_t at, Rune *rune) {
    const utf8proc_ssize_t room = (utf8proc_ssize_t)MIN(text.len - at, 4);
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text.p + at, room, rune);
    return length > 0 ? (size_t)length : 0;
}

Rune rune_decode(Str text, size_t *at) {
    if (*at >= text.len) {
        return 0;
    }
    Rune rune = (unsigned char)text.p[*at];
    const size_t length = rune < 0x80 ? 1 : decode(text, *at, &rune);
    *at += MAX(length, 1);
    return length ? rune : REPLACEMENT;
}

Rune rune_prev(Str text, size_t *at) {
    const size_t end = MIN(*at, text.len);
    if (end == 0) {
        *at = 0;
        return 0;
    }
    size_t start = end - 1;
    while (start > 0 && end - start < 4 && (text.p[start] & 0xC0) == 0x80) {
        start--;
    }
    size_t after = start;
    const Rune rune = rune_next(text, &after);
    *at = after == end ? start : end - 1;
    return after == end ? rune : REPLACEMENT;
}

void buf_rune(Buf *buf, Rune rune) {
    utf8proc_uint8_t bytes[4];
    const utf8proc_ssize_t length = utf8proc_encode_char(utf8proc_codepoint_valid(rune) ? rune : REPLACEMENT, bytes);
    buf_add(buf, (Str){(const char *)bytes, (size_t)length});
}

static bool in_categories(Rune rune, utf8proc_category_t first, utf8proc_category_t last) {
    const utf8proc_category_t category = utf8proc_category(rune);
    return category >= first && category <= last;
}

static const uint16_t PLAIN[] = u"0123456789+-()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW,–−";
static const uint16_t RAISED[] = u"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ˒⁻⁻";
_Static_assert(sizeof PLAIN == sizeof RAISED, "each character has its raised form");

static Rune translated(Rune rune, const uint16_t *from, const uint16_t *to) {
    size_t i = 0;
    while (from[i] && from[i] != rune) {
        i++;
    }
    return from[i] ? to[i] : rune;
}

Rune rune_raised(Rune rune) { return translated(rune, PLAIN, RAISED); }
Rune rune_unraised(Rune rune) { return rune < 0x80 ? rune : translated(rune, RAISED, PLAIN); }
bool rune_is_raised(Rune rune) { return rune_unraised(rune) != rune; }

bool rune_is_letter(Rune rune) {
    return rune < 0x80 ? is_alpha((char)rune)
                       : in_categories(rune, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO) && !rune_is_raised(rune);
}

bool rune_is_word(Rune rune) {
    return rune < 0x80 ? is_alnum((char)rune)
                       : in_categories(rune, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_NO) && !rune_is_raised(rune);
}

bool rune_is_upper(Rune rune) {
    return rune < 0x80 ? is_upper((char)rune) : utf8proc_category(rune) == UTF8PROC_CATEGORY_LU;
}

bool rune_is_lower(Rune rune) {
    return rune < 0x80 ? is_lower((char)rune) : utf8proc_category(rune) == UTF8PROC_CATEGORY_LL;
}

bool rune_is_space(Rune rune) {
    return rune < 0x80 ? is_space((char)rune) : in_categories(rune, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

Rune rune_upper(Rune rune) { return rune < 0x80 ? to_upper((char)rune) : utf8proc_toupper(rune); }

Rune rune_lower(Rune rune) { return rune < 0x80 ? to_lower((char)rune) : utf8proc_tolower(rune); }

#define EACH_BYTE(value) (0x0101010101010101U * (uint64_t)(value))

static uint64_t eight_bytes(Str text, size_t at) {
    uint64_t word = 0;
    memcpy(&word, text.p + at, sizeof word);
    return word;
}

size_t utf8_invalid_at(Str text) {
    for (size_t at = 0; at < text.len;) {
        if (at + 8 <= text.len && !(eight_bytes(text, at) & EACH_BYTE(0x80))) {
            at += 8;
            continue;
        }
        Rune rune = (unsigned char)text.p[at];
        const size_t length = rune < 0x80 ? 1 : decode(text, at, &rune);
        if (length == 0) {
            return at;
        }
        at += length;
    }
    return NOT_FOUND;
}

size_t utf8_width(Str text) {
    size_t width = 0;
    for (size_t at = 0; at < text.len;) {
        const Rune rune = rune_next(text, &at);
        width += rune < 0x80 ? 1 : (size_t)utf8proc_charwidth(rune);
    }
    return width;
}

Str utf8_shorten(Arena *arena, Str text, size_t runes) {
    size_t at = 0;
    size_t cut = 0;
    for (size_t count = 0; count < runes && at < text.len; count++) {
        cut = at;
        rune_next(text, &at);
    }
    return at == text.len ? text : str_format(arena, "%.*s…", FMT(str_slice(text, 0, cut)));
}

// NULL if the character has no style to lose.
static const char *folded(Rune rune) {
    static const struct {
        Rune first, last;
        const char *plain;
    } styled[] = {
        {'`', '`', "'"},         {0xAB, 0xAB, "\""},      {0xAD, 0xAD, ""},        {0xB4, 0xB4, "'"},
        {0xBB, 0xBB, "\""},      {0x2BC, 0x2BC, "'"},     {0x200B, 0x200D, ""},    {0x2010, 0x2015, "-"},
        {0x2018, 0x201B, "'"},   {0x201C, 0x201F, "\""},  {0x2026, 0x2026, "..."}, {0x2032, 0x2032, "'"},
        {0x2033, 0x2033, "\""},  {0x2039, 0x203A, "'"},   {0x2044, 0x2044, "/"},   {0x2060, 0x2060, ""},
        {0x2212, 0x2212, "-"},   {0xFB00, 0xFB00, "ff"},  {0xFB01, 0xFB01, "fi"},  {0xFB02, 0xFB02, "fl"},
        {0xFB03, 0xFB03, "ffi"}, {0xFB04, 0xFB04, "ffl"}, {0xFB05, 0xFB06, "st"},  {0xFEFF, 0xFEFF, ""},
    };
    for (size_t i = 0; i < COUNT_OF(styled) && styled[i].first <= rune; i++) {
        if (rune <= styled[i].last) {
            return styled[i].plain;
        }
    }
    return rune_is_space(rune) ? " " : NULL;
}

void fold_rune(Buf *out, Rune rune) {
    const char *plain = folded(rune);
    if (plain) {
        buf_add(out, str_of(plain));
    } else if (rune < 0x80) {
        buf_char(out, (char)rune);
    } else {
        buf_rune(out, rune);
    }
}

// How many bytes from `at` on folding leaves alone, a space at `at` excepted.
static size_t plain_run(Str text, size_t at) {
    size_t end = at;
    for (; end < text.len; end++) {
        const unsigned char c = (unsigned char)text.p[end];
        const bool is_spare_space = c == ' ' && (end == at || text.p[end - 1] == ' ');
        if (c < ' ' || c >= 0x80 || c == '`' || is_spare_space) {
            break;
        }
    }
    return end - at;
}

Str fold(Arena *arena, Str text) {
    text = str_trim(text);
    if (plain_run(text, 0) == text.len) {
        return text;
    }
    Buf out = {.arena = arena};
    buf_reserve(&out, text.len);
    for (size_t at = 0; at < text.len;) {
        const size_t run = plain_run(text, at);
        if (run) {
            buf_add(&out, (Str){text.p + at, run});
            at += run;
            continue;
        }
        const Rune rune = rune_next(text, &at);
        if (!rune_is_space(rune) || (out.len && out.p[out.len - 1] != ' ')) {
            fold_rune(&out, rune);
        }
    }
    buf_trim(&out);
    return buf_str(&out);
}

Str fold_name(Arena *arena, Str text) {
    text = fold(arena, text);
    Buf out = {.arena = arena};
    buf_reserve(&out, text.len);
    for (size_t at = 0; at < text.len;) {
        const Rune rune = rune_next(text, &at);
        if (rune < 0x80 && is_alnum((char)rune)) {
            buf_char(&out, to_lower((char)rune));
        } else if (rune_is_word(rune)) {
            buf_rune(&out, rune_lower(rune));
        } else if (out.len && out.p[out.len - 1] != ' ') {
            buf_char(&out, ' ');
        }
    }
    buf_trim(&out);
    return buf_str(&out);
}

// Whether all eight bytes are in [0x20, 0x7E].
static bool all_visible(uint64_t word) {
    return !(((word - EACH_BYTE(0x20)) | (word + EACH_BYTE(1)) | word) & EACH_BYTE(0x80));
}

static bool is_control(Rune rune) {
    const bool is_code = (rune < ' ' && rune != '\n' && rune != '\t') || (rune >= 0x7F && rune <= 0x9F);
    // These can make a line read as another.
    const bool overrides_direction = (rune >= 0x202A && rune <= 0x202E) || (rune >= 0x2066 && rune <= 0x2069);
    return is_code || overrides_direction || rune == REPLACEMENT;
}

void buf_printable(Buf *out, Str text) {
    size_t kept = 0;
    for (size_t at = 0; at < text.len;) {
        while (at + 8 <= text.len && all_visible(eight_bytes(text, at))) {
            at += 8;
        }
        while (at < text.len && text.p[at] >= ' ' && text.p[at] < 0x7F) {
            at++;
        }
        if (at == text.len) {
            break;
        }
        const size_t start = at;
        const Rune rune = rune_next(text, &at);
        if (is_control(rune)) {
            buf_add(out, str_slice(text, kept, start));
            buf_rune(out, rune < ' ' ? 0x2400 + rune : REPLACEMENT);
            kept = at;
        }
    }
    buf_add(out, str_from(text, kept));
}

bool rune_in(Rune rune, const char32_t *set) {
    while (*set && *set != (char32_t)rune) {
        set++;
    }
    return *set != 0;
}

size_t runes_end(Str text, size_t at, bool (*is_wanted)(Rune)) {
    for (size_t next = at; is_wanted(rune_next(text, &next));) {
        at = next;
    }
    return at;
}

size_t runes_start(Str text, size_t at, bool (*is_wanted)(Rune)) {
    for (size_t before = at; is_wanted(rune_prev(text, &before));) {
        at = before;
    }
    return at;
}
