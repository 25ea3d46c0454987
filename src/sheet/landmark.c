// Steps that neither count nor name a heading: by the entry before, by something near, or by a label of figures.
#include "sheet/place.h"

enum { LONGEST_LOWER_NAME = 4 };

// display = (cardinal? "lines" ("above" | "below"))? ("equation" | "eq" "."?) "("? number ")"?
//
// A book's equations are not known by their numbers, so this says only roughly where.
static bool take_display(Cursor *c, Place *place) {
    const Token *start = c->at;
    int32_t count = 0;
    take_word(c, "the");
    if (!take_cardinal(c, &count)) {
        take_ordinal(c, &count);
    }
    if (!(take_word(c, "line lines sentence") && take_word(c, "above below before after following preceding"))) {
        c->at = start + is_word(start, "the above below");
    }
    if (!take_word(c, "equation eq eqn formula display")) {
        return back_to(c, start);
    }
    take_sign(c, ".");
    bool bracket = take_sign(c, "(");
    if (c->at->kind != TOKEN_NUMBER || (bracket && !is_sign(c->at + 1, ")"))) {
        return back_to(c, start);
    }
    c->at += 1 + bracket;
    mention(c, place, (Mention){.step.unit = UNIT_PAGE, .vague = true});
    return true;
}

// ratio = "the"? number (":" number | "+") ("row" | "column")
static bool take_ratio(Cursor *c, Place *place) {
    const Token *label = c->at + is_word(c->at, "the");
    if (label->kind != TOKEN_NUMBER || !is_sign(label + 1, ":+/") || label[1].space) {
        return false;
    }
    const Token *noun = label + 2 + (label[2].kind == TOKEN_NUMBER && !label[2].space);
    if (!is_word(noun, "row column")) {
        return false;
    }
    mention(
        c, place,
        (Mention){.step = {.unit = is_word(noun, "row") ? UNIT_ROW : UNIT_CELL, .name = text_between(label, noun)}});
    c->at = noun + 1;
    return true;
}

// header = "the"? ("header row" | "column heading" before a quotation)
static bool take_header(Cursor *c, Place *place) {
    const Token *word = c->at + is_word(c->at, "the");
    if (!(is_word(word, "header heading") && is_word(word + 1, "row")) &&
        !(is_word(word, "column row") && is_word(word + 1, "heading header label title") &&
          word[2].kind == TOKEN_QUOTE)) {
        return false;
    }
    mention(c, place, (Mention){.step.unit = UNIT_TABLE, .vague = true});
    c->at = word + 2;
    return true;
}

// corner = ("top" | "bottom" | "middle") ("left" | "right")?, set off by itself
static bool take_corner(Cursor *c, Place *place) {
    if (!is_word(c->at, "top bottom middle upper lower centre center") || !is_sign(c->at - 1, ",(")) {
        return false;
    }
    const Token *end = c->at + 1 + is_word(c->at + 1, "left right half");
    if (!is_sign(end, ":,)-")) {
        return false;
    }
    place->rough = true;
    c->at = end;
    return true;
}

// relative = "the"? ("same" | "next" | "previous") unit
static bool take_relative(Cursor *c, Place *place) {
    const Token *word = c->at + is_word(c->at, "the");
    // "The following paragraph" is more often the new text.
    bool next =
        is_word(word, "next") || (is_word(word, "following") && is_word(c->at - 1, "in") && !is_sign(word + 2, ":"));
    int32_t unit = UNIT_NONE;
    const Token *end = next || is_word(word, "same previous preceding") ? phrase_at(word + 1, T_UNIT, &unit) : NULL;
    bool counted =
        unit == UNIT_PARAGRAPH || unit == UNIT_ITEM || unit == UNIT_ROW || unit == UNIT_SENTENCE || unit == UNIT_LINE;
    if (!end || !(counted || (unit != UNIT_PAGE && is_word(word, "same"))) ||
        (is_capitalised(end) && end->space == SPACE_WORD && is_capitalised(end - 1))) {
        return false;
    }
    mention(c, place,
            (Mention){.step.unit = (Unit)unit,
                      .relative = true,
                      .shift = next                    ? 1
                               : is_word(word, "same") ? 0
                                                       : -1});
    c->at = end;
    return true;
}

// elided = "the" ordinal, after "in" or "delete" and at the end of its phrase: "... and in the third, ..."
static bool take_elided(Cursor *c, Place *place) {
    const Token *start = c->at;
    Mention one = {.relative = true};
    if (!is_word(start - 1, "in delete strike omit") || !take_word(c, "the") || !take_ordinal(c, &one.step.first) ||
        !(c->at == c->end || is_sign(c->at, ".,;") || is_term(c->at, T_VERB)) || is_term(c->at + 1, T_ORDINAL)) {
        return back_to(c, start);
    }
    mention(c, place, one);
    return true;
}

// labelled = "the" ("prerequisites" | "exception" | ...), a line that starts with that word
static bool take_labelled(Cursor *c, Place *place) {
    const Token *word = c->at + 1;
    if (!is_word(word, "prerequisite prerequisites requirement requirements exception") || !is_word(c->at, "the") ||
        is_word(word + 1, "of for that") || is_term(word + 1, T_UNIT) || is_term(word + 1, T_KIND)) {
        return false;
    }
    mention(c, place,
            (Mention){.step = {.unit = UNIT_NAMED,
                               .name = word->text,
                               .called = str_format(c->arena, "%.*s line", FMT(word->text))}});
    c->at = word + 1;
    return true;
}

// part = "part" marker | "special rule" digits
static bool take_part(Cursor *c, Place *place) {
    const Token *start = c->at;
    Mention item = {.step.unit = UNIT_ITEM};
    if (is_word(start, "special") && is_word(start + 1, "rule") && start[2].kind == TOKEN_NUMBER &&
        start[2].text.len <= 2) {
        item.step.name = start[2].text;
        c->at += 3;
    } else if (!take_word(c, "part") || !is_sign(c->at, "(") || !take_marker(c, &item.step.name)) {
        return back_to(c, start);
    }
    mention(c, place, item);
    return true;
}

bool take_odd_step(Cursor *c, Place *place) {
    // Most steps are "Page 5" or "P.5", and most trials fail at a sign or a quotation.
    const Token *token = c->at;
    bool counted = token[1 + is_sign(token + 1, ".")].kind == TOKEN_NUMBER && is_term(token, T_UNIT);
    if (counted || (token->kind != TOKEN_WORD && token->kind != TOKEN_NUMBER)) {
        return false;
    }
    if (take_term(c, T_ROUGHLY, NULL)) {
        place->rough = true;
        return true;
    }
    return take_relative(c, place) || take_elided(c, place) || take_ratio(c, place) || take_header(c, place) ||
           take_corner(c, place) || take_part(c, place) || take_labelled(c, place) || take_display(c, place);
}

bool take_row_owner(Cursor *c, Place *place) {
    Step *step = place->mentions.len ? &LAST(&place->mentions).step : NULL;
    if (!step || !is_word(c->at, "for") || !is_word(c->at - 1, "entry column cell") || !step->name.len) {
        return false;
    }
    const Token *name = c->at + 1 + is_word(c->at + 1, "the a an");
    const Token *end = name;
    while (end->kind == TOKEN_WORD && end - name < 3 && !is_term(end, T_LINK) && !is_term(end, T_VERB) &&
           !is_term(end, T_WITHIN)) {
        end++;
    }
    if (end == name) {
        return false;
    }
    *step = (Step){.unit = UNIT_CELL, .name = step->name};
    mention(c, place, (Mention){.step = {.unit = UNIT_ROW, .name = text_between(name, end)}});
    c->at = end;
    return true;
}

void take_landmark(Cursor *c, Place *place) {
    const Token *start = c->at;
    Mention *last = place->mentions.len ? &LAST(&place->mentions) : NULL;
    int32_t joint = 0;
    if (!last || !step_is_generic(&last->step) ||
        (last->step.unit != UNIT_PARAGRAPH && last->step.unit != UNIT_SENTENCE) || !take_term(c, T_LINK, &joint) ||
        (joint != JOINT_AFTER && joint != JOINT_BEFORE) || !take_place(c, &(Place){0}, 0) || !is_sign(c->at, ",:")) {
        c->at = start;
        return;
    }
    last->vague = true;
}

bool take_lower_name(Cursor *c, Place *place) {
    const Token *name = c->at + is_word(c->at, "the");
    const Token *end = name;
    while (end->kind == TOKEN_WORD && end - name < LONGEST_LOWER_NAME && !is_term(end, T_FINITE) &&
           !is_term(end, T_ARTICLE) && !is_term(end, T_UNIT) && !is_term(end, T_ORDINAL) &&
           !is_word(end, "printing edition version game games both")) {
        end++;
    }
    int32_t verb = 0;
    const Token *after = is_sign(end, ",") ? phrase_at(end + 1, T_VERB, &verb) : NULL;
    if (end == name || !after || after->kind != TOKEN_QUOTE || (verb & VERB_WEAK) ||
        (name > c->at && !is_term(end - 1, T_KIND) && !is_word(c->at - 1, "of"))) {
        return false;
    }
    bool noun = end - name > 1 && is_term(end - 1, T_KIND);
    mention(c, place, (Mention){.step = {.unit = UNIT_NAMED, .name = text_between(name, end - noun)}});
    c->at = end;
    return true;
}
