#include "read/word/run_text.h"

#include "core/xml.h"
#include "read/decode.h"

#include <stdlib.h>

static void add_shown(Lines *lines, Arena *scratch, const SignFont *font, Str text) {
    if (text.len) {
        lines_add_typed(lines, decode_clean(scratch, signs_shown(scratch, font, text)));
    }
}

static bool is_private_sign(Rune rune) { return rune >> 8 == 0xF0; }

static void add_sign(Lines *lines, Arena *scratch, Str font_name, Str sign) {
    const SignFont *font = word_sign_font(font_name);
    const bool is_bullet = !lines_has_text(lines) && lines_bullet_length(sign);
    if (!font && is_private_sign(rune_at(sign, 0)) && !is_bullet) {
        report(lines->ctx, lines_where(lines), MSG_SIGN_UNKNOWN, FMT(font_name));
        sign = S("\uFFFD");
    }
    add_shown(lines, scratch, font, sign);
}

// A private code means nothing in a font of letters, so it takes whichever font of signs its run names.
static Str font_of_private_sign(const RunLook *look) {
    static const FontRange order[] = {FONT_HIGH, FONT_ASCII, FONT_EAST_ASIAN, FONT_COMPLEX};
    Str first = S("");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const Str name = look->fonts[order[i]];
        if (word_sign_font(name)) {
            return name;
        }
        first = first.len ? first : name;
    }
    return first;
}

void word_add_text(Lines *lines, Arena *scratch, const RunLook *look, Str text) {
    const SignFont *low = word_sign_font(look->fonts[FONT_ASCII]);
    // Other programs than Word may name only the first font.
    const bool has_one_font = !look->fonts[FONT_HIGH].len || low == word_sign_font(look->fonts[FONT_HIGH]);
    size_t done = 0;
    if (look->is_literal && !low && has_one_font) {
        lines_add(lines, decode_clean(scratch, text));
        return;
    }
    if (look->keeps_private && !low && has_one_font) {
        add_shown(lines, scratch, NULL, text);
        return;
    }
    for (size_t at = 0, next = 0; at < text.len; at = next) {
        const Rune rune = rune_next(text, &next);
        if (rune >= 0x80 && (is_private_sign(rune) || !has_one_font)) {
            add_shown(lines, scratch, low, str_slice(text, done, at));
            const Str font = is_private_sign(rune) ? font_of_private_sign(look) : look->fonts[FONT_HIGH];
            add_sign(lines, scratch, font, str_slice(text, at, next));
            done = next;
        }
    }
    add_shown(lines, scratch, low, str_from(text, done));
}

void word_add_symbol(Lines *lines, Arena *scratch, const xmlNode *node) {
    Buf sign = {.arena = scratch};
    buf_rune(&sign, (Rune)(strtoul(str_c(scratch, xml_attribute(node, "char")), NULL, 16) & 0x1FFFFF));
    add_sign(lines, scratch, xml_attribute(node, "font"), buf_str(&sign));
}
