#include "read/text/typed.h"

#include "core/pattern.h"

TypedLines typed_split(Arena *arena, Str text, uint32_t first_line) {
    TypedLines typed = {0};
    const bool has_pages = str_find_char(text, '\f') != NOT_FOUND;
    for (uint32_t number = first_line; text.len; number++) {
        Str line = str_cut(&text, '\n');
        bool turns = false;
        for (size_t feed; has_pages && (feed = str_find_char(line, '\f')) != NOT_FOUND; turns = true) {
            if (feed || turns) {
                PUSH(arena, &typed, (Typed){str_slice(line, 0, feed), number, turns});
            }
            line = str_from(line, feed + 1);
        }
        PUSH(arena, &typed, (Typed){line, number, turns});
    }
    while (typed.len && typed_is_blank(&LAST(&typed))) { // a closing form feed starts no page
        typed.len--;
    }
    return typed;
}

uint16_t typed_indent(Str text) {
    size_t indent = 0;
    for (size_t i = 0; i < text.len && is_space(text.p[i]) && indent < UINT8_MAX; i++) {
        indent += text.p[i] == '\t' ? 4 - indent % 4 : 1;
    }
    return (uint16_t)indent;
}

bool typed_is_rule(Str text, const char *signs) {
    PATTERN(RULE, "(.)\\s*+\\1\\s*+\\1(?:\\1++|\\s++)*+");
    text = str_trim(text);
    return is_one_of(str_at(text, 0), signs) && pattern_is(&RULE, text, NULL);
}

static bool is_signed_figure(Str text, char sign) {
    text = str_trim(text);
    return str_at(text, 0) == sign && is_digit(str_at(str_trim(str_from(text, 1)), 0));
}

// A minus among pluses is a sign, as in a list of modifiers.
static bool is_among_modifiers(const TypedLines *typed, size_t at) {
    enum { REACH = 8 };
    for (int step = -1; step <= 1; step += 2) {
        size_t i = at + (size_t)step;
        for (int n = 0; n < REACH && i < typed->len; n++, i += (size_t)step) {
            if (is_signed_figure(typed->at[i].text, '+')) {
                return true;
            }
            if (!is_signed_figure(typed->at[i].text, '-')) {
                break;
            }
        }
    }
    return false;
}

size_t typed_bullet(const TypedLines *typed, size_t at, Str text) {
    const size_t length = lines_bullet_length(text);
    const bool is_minus = length && is_signed_figure(text, '-') && is_among_modifiers(typed, at);
    return length < text.len && !is_minus ? length : 0;
}

uint8_t typed_depth(Depths *depths, uint16_t indent) {
    while (depths->len && depths->indents[depths->len - 1] > indent + 1) {
        depths->len--;
    }
    const bool deeper = !depths->len || indent > depths->indents[depths->len - 1] + 1;
    if (deeper && depths->len < COUNT_OF(depths->indents)) {
        depths->indents[depths->len++] = indent;
    }
    return depths->len;
}
