// The parts of an entry's head that are no address: serial numbers, tags, labels and lead-ins.
#include "sheet/reading.h"

// serial = digits ("." | ")") | "(" (digits | letter) ")" | letter ("." | ")") | ("No." | "Amendment" | "#") digits
bool take_serial(Cursor *c, bool listed) {
    const Token *start = c->at;
    bool worded = take_word(c, "no amendment erratum correction item") && (take_sign(c, ".#"), true);
    bool bracket = !worded && take_sign(c, "(#");
    int64_t value = 0;
    bool figure = c->at->kind == TOKEN_NUMBER && str_to_int(c->at->text, &value);
    if (!(figure || (listed && c->at->text.len == 1)) ||
        (c->at++, !take_sign(c, worded ? ".,:)-" : ".):") && !worded && !bracket)) {
        return back_to(c, start);
    }
    Cursor ahead = *c;
    Place place = {0};
    bool placed = (take_place_within(&ahead, &place) || take_place(&ahead, &place, ALLOW_NUMBER)) &&
                  place.mentions.len &&
                  (place.mentions.at[0].step.unit == UNIT_PAGE || place.mentions.at[0].step.unit == UNIT_RULE) &&
                  place.mentions.at[0].step.name.len;
    return placed || (listed && !is_word(start, "item")) || back_to(c, start);
}

// tag = "*" | "New!" | "[New]" | "(2nd)" | "(first printing)", which say when an entry came or whom it concerns
bool take_tag(Cursor *c, const Reading *reading) {
    const Token *token = c->at;
    if (token->kind == TOKEN_QUOTE) {
        bool fresh = !reading->located && str_in(token->key, "new updated revised");
        return token->text.p[0] == '[' && (fresh || str_ifind(token->key, S("printing")) != NOT_FOUND) && advance(c);
    }
    const Token *end = is_sign(token, "(") ? after_bracket(token) : NULL;
    if (!end) {
        return take_term(c, T_TAG, NULL);
    }
    Cursor ahead = *c;
    int32_t count = 0;
    ahead.at++;
    bool printing =
        (take_ordinal(&ahead, &count) && count > 0 && ahead.at + 1 == end && token[1].kind == TOKEN_NUMBER) ||
        find_term(token, end, T_MONTH) ||
        (!reading->head.mentions.len && end - token == 3 && is_word(token + 1, "new updated"));
    for (const Token *inside = token; inside < end; inside++) {
        printing |= is_word(inside, "printing printings print edition editions cont continued v version") ||
                    (is_sign(inside, "/") && inside[1].kind == TOKEN_NUMBER && is_sign(inside + 2, "/"));
    }
    c->at = printing && (!find_term(token, end, T_FINITE) || is_word(end - 2, "only")) ? end : c->at;
    return c->at > token;
}

static void set_label(Reading *reading, Str label, int32_t kind) {
    reading->label = label;
    reading->label_kind = (LabelKind)kind;
    reading->set_off = true;
}

// label = "Clarification" | "Correction" | ..., in brackets, in capitals, or before a colon
bool take_label(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    int32_t kind = 0;
    if (start->kind == TOKEN_QUOTE && start->text.p[0] == '[') {
        Cursor inside = cursor_new(c->arena, c->vocabulary, start->key, false);
        if (!take_term(&inside, T_LABEL, &kind) || inside.at != inside.end) {
            return false;
        }
        set_label(reading, c->at++->key, kind);
        return true;
    }
    if (!take_term(c, T_LABEL, &kind)) {
        return false;
    }
    while ((is_sign(c->at, "/&") || is_and(c->at)) && is_term(c->at + 1, T_LABEL)) {
        c->at++;
        take_term(c, T_LABEL, NULL);
    }
    const Token *next = c->at;
    bool shouted = is_upper(str_last(start->text)) && start->text.len > 2 &&
                   !(is_capitalised(next) && is_upper(str_last(next->text)) && next->text.len > 1);
    bool placed = take_word(c, "to of for on")
                      ? place_at(c, c->at, ALLOW_NUMBER) && (c->at->kind != TOKEN_WORD || !is_word(c->at, "the this"))
                      : (kind == LABEL_NEW || !is_term(start, T_UNIT)) && !is_term(start, T_VERB) &&
                            (next->kind == TOKEN_NUMBER || next->kind == TOKEN_QUOTE) &&
                            place_at(c, next, ALLOW_NUMBER);
    c->at = placed ? c->at : next;
    if (!placed && !shouted && !is_sign(next, ":).,-(") && next->kind != TOKEN_END && next->space < SPACE_LINE) {
        return back_to(c, start);
    }
    set_label(reading, text_between(start, next), kind);
    return true;
}

// component = "Map" | "Counters" | ..., set off at the start
bool take_component(Cursor *c, Reading *reading) {
    const Token *end = reading->head.mentions.len ? NULL : phrase_at(c->at, T_COMPONENT, NULL);
    if (!end || (is_sign(end, "(") && place_at(c, end + 1, ALLOW_NUMBER)) ||
        !(is_sign(end, ":-(") || end->kind == TOKEN_END || is_term(end, T_LABEL))) {
        return false;
    }
    set_label(reading, text_between(c->at, end), LABEL_NONE);
    reading->component = true;
    c->at = end;
    return true;
}

// lead-in = "is amended" "-" | "make the following changes" ":", at the end of a line above a list
bool take_lead_in(Cursor *c) {
    const Token *end = phrase_at(c->at, T_OPENER, NULL);
    if (!end || end - c->at < 2 || end + is_sign(end, ":-") != c->end || is_word(end - 2, "follows")) {
        return false;
    }
    c->at = c->end;
    return true;
}

// field = ("Location" | "Section" | "Problem" | ...) ":", at the start of a line of a form
bool take_field(Cursor *c) {
    const Token *end = c->at->space >= SPACE_LINE ? phrase_at(c->at, T_FIELD, NULL) : NULL;
    if (!end || end->space != SPACE_WORD || end->kind != TOKEN_WORD) {
        return false;
    }
    c->at = end;
    return true;
}
