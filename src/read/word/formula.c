#include "read/word/formula.h"

#include "core/pattern.h"
#include "read/decode.h"
#include "read/figures.h"
#include "read/sign_fonts.h"

#include <stdlib.h>

// A run has Word's properties after the equation's own, under the same name.
static bool is_hidden(const WordStyles *styles, const xmlNode *run, bool hidden) {
    for (const xmlNode *child = run->children; child; child = child->next) {
        hidden = xml_is(child, "rPr") ? styles_run(styles, child, (RunLook){.hidden = hidden}).hidden : hidden;
    }
    return hidden;
}

Str word_equation(const WordStyles *styles, Arena *arena, const xmlNode *node, bool hidden) {
    const Str name = word_name(node);
    if (str_in(name, "t")) {
        return is_hidden(styles, node->parent, hidden) ? S("") : decode_clean(arena, xml_text(arena, node));
    }
    Strs operands = {0};
    bool shows = false;
    for (const xmlNode *child = node->children; child; child = child->next) {
        const Str part = word_name(child);
        if (part.len && !str_ends(part, S("Pr")) && !str_in(part, "del moveFrom")) {
            const Str operand = word_equation(styles, arena, child, hidden);
            shows |= operand.len > 0;
            PUSH(arena, &operands, operand);
        }
    }
    if (!shows) {
        return S("");
    }
    if (str_in(name, "d")) {
        const xmlNode *look = xml_child(node, "dPr");
        const Str between = xml_child(look, "sepChr") ? word_value(look, "sepChr") : S("|");
        const Str inside = str_join(arena, &operands, between);
        return figures_bracket(arena, word_value(look, "begChr"), inside, word_value(look, "endChr"));
    }
    if (str_in(name, "nary") && operands.len == 3) { // a sum or an integral, with its two bounds first
        const Str sign = word_value(xml_child(node, "naryPr"), "chr");
        const Strs bounded = {(Str[]){sign.len ? sign : S("∫"), operands.at[0], operands.at[1]}, 3};
        operands.at[1] = figures_formula(arena, S("sSubSup"), &bounded);
        operands = (Strs){operands.at + 1, 2};
    }
    return figures_formula(arena, name, &operands);
}

Str word_field(Arena *arena, Str instruction) {
    PATTERN(FRACTION, "(?i)\\s*EQ\\s+([^\\\\]*+)\\\\f\\s*\\(([^\\\\,;]*+)[,;]([^\\\\]*)\\)\\s*(?:\\\\\\*.*)?");
    PATTERN(SIGN, "(?i)\\s*SYMBOL\\s+(\\d{2,3}|0x[\\da-f]{2})\\s.*?\\\\f\\s*\"?([^\"\\\\]*).*");
    Groups field;
    Buf text = {.arena = arena};
    if (pattern_is(&FRACTION, decode_clean(arena, instruction), &field)) {
        buf_add(&text, field.at[1]);
        buf_add(&text, figures_formula(arena, S("f"), &(Strs){&field.at[2], 2}));
    } else if (pattern_is(&SIGN, instruction, &field)) {
        buf_rune(&text, (Rune)strtol(str_c(arena, field.at[1]), NULL, is_alpha(field.at[1].p[1]) ? 16 : 10));
        return decode_clean(arena, signs_shown(arena, word_sign_font(str_trim(field.at[2])), buf_str(&text)));
    }
    return buf_str(&text);
}
