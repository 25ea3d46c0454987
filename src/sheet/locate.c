// The parts of a clause that say where it acts, and which unit it makes.
#include "sheet/clause.h"

// new-unit = "as"? ("a" | "this" | "the following" | cardinal)? "new"? ordinal? unit number?
bool take_new_unit(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    bool adds = verb_adds(clause->verb) && !clause->hosted && (!clause->joint || clause->joint == JOINT_AS);
    if (!adds && !(open_slot(clause) == SLOT_NEW && clause->joint) && (clause->verb || clause->joint)) {
        return false;
    }
    int32_t many = 0;
    int32_t position = 0;
    int32_t unit = UNIT_NONE;
    take_word(c, "a an the this these another");
    bool follows = take_term(c, T_FOLLOWS, NULL) || is_word(start, "this these");
    take_term(c, T_CARDINAL, &many);
    bool fresh = take_word(c, "new additional extra separate further");
    take_ordinal(c, &position);
    fresh |= take_word(c, "new");
    const Token *noun = c->at;
    Str number = {0};
    bool named = phrase_at(noun, T_UNIT, NULL) >= phrase_at(noun, T_KIND, NULL) ? take_term(c, T_UNIT, &unit)
                                                                                : take_term(c, T_KIND, NULL);
    named = named || take_word(c, "exception text clarification");
    bool plural = named && to_lower(str_last(c->at[-1].text)) == 's';
    if (is_word(noun, "rule rules case cases section sections subsection")) {
        unit = UNIT_RULE;
    } else if (named && !unit && !is_word(noun, "text")) {
        unit = UNIT_PARAGRAPH;
    }
    bool numbered = adds && (unit == UNIT_RULE || fresh || !named || unit == UNIT_ITEM) && !position &&
                    take_rule_number(c, named, &number) && (named || !is_term(c->at, T_LINK));
    bool lettered = adds && unit == UNIT_ITEM && !numbered && !position && is_lower(str_at(c->at->text, 0)) &&
                    c->at->text.len == 1 && (is_sign(c->at + 1, ":") || is_word(c->at + 1, "after before"));
    if (lettered) {
        number = c->at++->text;
        numbered = true;
        position = number.p[0] - 'a' + 1;
    }
    bool counts = named && !numbered && c->at->kind == TOKEN_NUMBER && c->at->space == SPACE_WORD;
    // "Step 3" is the third, wherever the list now ends.
    int64_t serial = 0;
    position =
        numbered && unit == UNIT_ITEM && str_to_int(number, &serial) && serial < 100 ? (int32_t)serial : position;
    // "A sentence was left out", "Sentence added".
    int32_t verb = 0;
    bool put = !clause->verb && !position && !is_word(start, "the this these") && phrase_at(c->at, T_VERB, &verb) &&
               verb_adds((Verb)(verb & VERB_MASK)) && !(verb & VERB_HOSTED) &&
               ((verb & VERB_PASSIVE) || is_word(c->at, "added inserted"));
    bool announced = clause->verb ? !clause->new.form || clause->joint || numbered
                                  : fresh || (follows && !is_word(start, "this these")) || put;
    if ((!named && !numbered) || counts || !announced || unit == UNIT_WORD || unit == UNIT_PAGE ||
        unit == UNIT_COLUMN || (clause->colon && is_capitalised(start)) ||
        (!adds && (position || !(follows || fresh || many || put || clause->hosted))) ||
        (named && noun->text.len < 3) || (clause->follows && is_capitalised(start))) {
        return back_to(c, start);
    }
    bool parts = str_find_char(number, '.') != NOT_FOUND;
    clause->adds = parts || !named ? UNIT_RULE : unit ? (Unit)unit : clause->adds;
    clause->adds_many |= plural;
    clause->position = position ? position : clause->position;
    clause->number = numbered ? number : clause->number;
    clause->follows |= follows && !clause->new.form;
    clause->joint = adds ? JOINT_NONE : clause->joint;
    return true;
}

static void mark_fleeting(Place *place, size_t from) {
    for (size_t i = from; i < place->mentions.len; i++) {
        Mention *mention = &place->mentions.at[i];
        mention->fleeting = unit_rank(mention->step.unit) > unit_rank(UNIT_RULE);
    }
}

// A quotation right after "the sentence" says which one.
static void take_apposition(Cursor *c, Place *place) {
    Step *step = place->mentions.len ? &LAST(&place->mentions).step : NULL;
    if (step && step_is_generic(step) && unit_rank(step->unit) >= unit_rank(UNIT_EXAMPLE) &&
        c->at->kind == TOKEN_QUOTE) {
        step->contains = c->at++->key;
    }
}

// edge = ("at the end" | "to the beginning") ("of" (place | quotation))?
bool take_edge(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t side = 0;
    if (clause->joint || clause->relative || (clause->colon && is_capitalised(start)) || !take_term(c, T_EDGE, &side)) {
        return false;
    }
    Place *place = clause->verb == VERB_MOVE && (clause->object || clause->olds.len || !is_word(start, "at"))
                       ? &clause->target
                       : &clause->place;
    size_t count = place->mentions.len;
    if (is_word(c->at - 1, "of") && c->at->kind == TOKEN_QUOTE && !place_at(c, c->at, ALLOW_NUMBER)) {
        clause->joint = side == SIDE_END ? JOINT_AFTER : JOINT_BEFORE;
        return true;
    }
    if (is_word(c->at - 1, "of") && !take_place(c, place, ALLOW_NUMBER | ALLOW_NAME)) {
        return back_to(c, start);
    }
    if (clause->verb) {
        mark_fleeting(place, count);
    }
    if (clause->anchors.len == 1 && clause->anchors.at[0].form == FORM_MARK && side == SIDE_END) {
        clause->anchors.at[0].nth = -1;
    }
    clause->side = clause->anchors.len ? clause->side : (Side)side;
    return true;
}

// rest = ("everything" | "the remainder of" place) | "to the end" ("of" place)? after old words
bool take_rest(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    bool cuts = clause->verb == VERB_DELETE || clause->verb == VERB_CHANGE || (!clause->verb && clause->olds.len);
    if (!cuts || clause->joint || clause->new.form || clause->rest ||
        phrase_at(start, T_LINK, NULL) > MAX(phrase_at(start, T_ONWARDS, NULL), start + 1)) {
        return false;
    }
    bool begun = clause->olds.len == 1 || clause->object;
    if (!take_term(c, begun ? T_ONWARDS : T_REST, NULL)) {
        return false;
    }
    size_t count = clause->place.mentions.len;
    if (is_word(c->at - 1, "of") && !take_place(c, &clause->place, ALLOW_NUMBER | ALLOW_NAME)) {
        return back_to(c, start);
    }
    mark_fleeting(&clause->place, count);
    if (begun && clause->place.mentions.len > count) {
        LAST(&clause->place.mentions).until = LAST(&clause->place.mentions).step.unit == UNIT_LINE;
    }
    if (!begun && is_word(c->at, "from")) {
        // "Everything from here on" is read where it ends.
        return true;
    }
    if (begun) {
        clause->side = clause->exclusive ? SIDE_AFTER : SIDE_START;
        clause->anchors = clause->olds;
        clause->olds = (Operands){0};
    }
    clause->rest = true;
    return true;
}

// Whether a rule number right after the verb is the rule to act on, and not a citation in its text.
static bool number_is_object(const Cursor *c, const Clause *clause, const Setting *setting) {
    if (clause->verb == VERB_MOVE || clause->verb == VERB_RENUMBER || clause->verb == VERB_REPEAT) {
        return true;
    }
    Cursor ahead = *c;
    Str number = {0};
    bool swapped = take_rule_number(&ahead, false, &number) && take_term(&ahead, T_LINK, NULL) &&
                   take_rule_number(&ahead, false, &number) && (starts_sentence(ahead.at) || is_sign(ahead.at, ".,;"));
    return !setting->numbered && !setting->close && !swapped && !clause->place.mentions.len && !clause->reference &&
           !(setting->placed && c->at->kind == TOKEN_QUOTE);
}

// object = place, right after a verb that acts on a unit
bool take_object(Cursor *c, Clause *clause, const Setting *setting) {
    size_t count = clause->place.mentions.len;
    bool acts = clause->verb == VERB_CHANGE || clause->verb == VERB_DELETE || clause->verb >= VERB_TITLE ||
                clause->hosted || (clause->verb == VERB_SUBSTITUTE && !clause->new.form && !clause->weak);
    bool fresh = !clause->olds.len && !clause->new.form && !clause->object && !clause->words && !clause->follows;
    if (!acts || !fresh || clause->passive || clause->joint) {
        return false;
    }
    // "Delete (c)".
    Mention item = {.step.unit = UNIT_ITEM, .fleeting = true};
    bool marked = is_sign(c->at, "(") || (c->at->kind == TOKEN_WORD && is_sign(c->at + 1, ")"));
    if (marked && !setting->close && !clause->brackets && take_marker(c, &item.step.name)) {
        c->at += !is_sign(c->at - 1, ")");
        mention(c, &clause->place, item);
        clause->object = true;
        return true;
    }
    // "Remove Pathfinder." takes out what has that title.
    const Token *stop = is_capitalised(c->at) ? next_sentence(c->at) - 1 : NULL;
    bool title = stop && is_word(c->at - 1, "remove") && setting->placed && !setting->numbered && !setting->close &&
                 setting->label != LABEL_EXPLAINS && c->at[-1].space >= SPACE_LINE && is_sign(stop, ".") &&
                 is_title_case(c->at, stop);
    if (!take_place(c, &clause->place,
                    (number_is_object(c, clause, setting) ? ALLOW_NUMBER : 0) | (title ? ALLOW_NAME : 0))) {
        return false;
    }
    // "The Woods row, Cost column" is one place.
    size_t own = clause->place.mentions.len;
    const Token *after = c->at;
    if (!(take_sign(c, ",") && take_place(c, &clause->place, ALLOW_NAME) && is_term(c->at, T_LINK))) {
        c->at = after;
        clause->place.mentions.len = MIN(clause->place.mentions.len, own);
    }
    mark_fleeting(&clause->place, count);
    clause->object = true;
    return true;
}

// Of "between the first and second sentences" only the first is needed.
static bool keep_first(Place *place, size_t from) {
    if (place->mentions.len <= from) {
        return false;
    }
    Step *pair = &LAST(&place->mentions).step;
    if (pair->first && pair->last == pair->first + 1) {
        pair->last = 0;
        return true;
    }
    for (size_t i = from; i < place->mentions.len; i++) {
        if (place->mentions.at[i].also) {
            place->mentions.len = i;
            return true;
        }
    }
    return false;
}

// "After the first" is after the first of what is added.
static bool take_elided(Cursor *c, const Clause *clause, Place *place) {
    const Token *start = c->at;
    Mention mention = {.step.unit = clause->adds};
    if (!clause->adds || !take_word(c, "the") || !take_ordinal(c, &mention.step.first) ||
        (take_word(c, "one"), !is_sign(c->at, ":.,"))) {
        return back_to(c, start);
    }
    PUSH(c->arena, &place->mentions, mention);
    return true;
}

// joined-place = place, after a joint that needs one: "after the first sentence", "to 9.1", "from the example"
bool take_joined_place(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    Joint joint = clause->joint;
    bool sided = joint == JOINT_AFTER || joint == JOINT_BEFORE || joint == JOINT_BETWEEN;
    bool host = (joint == JOINT_TO || (joint == JOINT_IN && clause->verb == VERB_MOVE)) &&
                (verb_adds(clause->verb) || !clause->verb || clause->verb >= VERB_MOVE);
    bool source =
        joint == JOINT_FOR && (clause->verb == VERB_SUBSTITUTE || clause->verb == VERB_REPEAT || !clause->verb);
    if (!sided && !host && !source) {
        return false;
    }
    Place *place = clause->verb == VERB_MOVE ? &clause->target : &clause->place;
    size_t count = place->mentions.len;
    bool cites = start->kind == TOKEN_QUOTE && clause->new.quoting == QUOTED_BRACKETS;
    unsigned allow = (cites || (source && !clause->verb) || (start->kind == TOKEN_QUOTE && start[1].kind == TOKEN_QUOTE)
                          ? 0
                          : ALLOW_NUMBER) |
                     (host || clause->adds >= UNIT_RULE || clause->verb >= VERB_MOVE ? ALLOW_NAME : 0);
    if (clause->adds == UNIT_SENTENCE && sided) {
        allow &= ~(unsigned)ALLOW_NAME;
    }
    bool section = clause->verb == VERB_MOVE && clause->place.mentions.len &&
                   LAST(&clause->place.mentions).step.unit == UNIT_NAMED;
    if (section && start->kind == TOKEN_QUOTE && !place_at(c, start, allow)) {
        mention(c, place, (Mention){.step = {.unit = UNIT_NAMED, .name = c->at++->key}});
    } else if (!(take_place(c, place, allow) || take_elided(c, clause, place)) ||
               (joint == JOINT_BETWEEN && !keep_first(place, count))) {
        place->mentions.len = count;
        return back_to(c, start);
    }
    if (sided) {
        take_apposition(c, place);
        clause->side = joint == JOINT_BEFORE ? SIDE_BEFORE : SIDE_AFTER;
        clause->relative = true;
    }
    mark_fleeting(place, count);
    clause->object |= source && clause->verb;
    clause->joint = JOINT_NONE;
    return true;
}

// Whether an instruction of its own follows the place just read.
static bool leads_instruction(const Token *token) {
    token += is_sign(token, ",:");
    int32_t joint = 0;
    return !starts_sentence(token) && (is_term(token, T_VERB) || token->kind == TOKEN_QUOTE ||
                                       (phrase_at(token, T_LINK, &joint) && joint <= JOINT_BEFORE));
}

// free-place = "and"? ("in" | "under")? place, wherever it stands
bool take_free_place(Cursor *c, Clause *clause, bool complete) {
    const Token *start = c->at;
    bool belongs = clause->verb == VERB_MOVE && is_word(start - 1, "belongs belong");
    Place *place = clause->target.mentions.len || belongs ? &clause->target : &clause->place;
    size_t count = place->mentions.len;
    bool also = count && is_and(c->at) && advance(c);
    if (clause->joint || clause->words || (clause->colon && clause->verb) ||
        (verb_adds(clause->verb) && start == clause->verb_at + 1 && !is_term(start, T_WITHIN))) {
        return back_to(c, start);
    }
    if (also) {
        take_word(c, "also again");
    }
    bool from = is_word(c->at, "from") &&
                (clause->verb == VERB_CHANGE || (!clause->olds.len && !clause->object && c->at[1].kind == TOKEN_QUOTE));
    bool found = !from && take_place_within(c, place);
    if (!found && (c->at->kind != TOKEN_QUOTE || !clause->verb)) {
        bool numbers = also || (!clause->verb && !count && !clause->reference && !is_term(c->at + 1, T_VERB)) ||
                       clause->verb == VERB_REPEAT;
        found = take_place(c, place, numbers ? ALLOW_NUMBER : 0);
        if (found && clause->verb && !also && place->mentions.len > count &&
            step_is_generic(&LAST(&place->mentions).step)) {
            found = false;
        }
    }
    if (!found || (complete && (also || is_sign(start - 1, ",")) && leads_instruction(c->at))) {
        place->mentions.len = count;
        return back_to(c, start);
    }
    if (place->mentions.len > count) {
        place->mentions.at[count].also |= also;
        LAST(&place->mentions).until =
            LAST(&place->mentions).step.unit == UNIT_LINE && clause->olds.len && clause->olds.at[0].last.len;
    }
    if (clause->verb) {
        mark_fleeting(place, count);
    }
    // In "the cost of the Bow in the Weapons table" the owner is inside the place.
    if (clause->owned && count && place->mentions.len > count && place->mentions.at[count - 1].step.loose) {
        Mention owner = place->mentions.at[count - 1];
        memmove(&place->mentions.at[count - 1], &place->mentions.at[count],
                (place->mentions.len - count) * sizeof owner);
        LAST(&place->mentions) = owner;
    }
    return true;
}

// new-number = ("as" | "to")? unit? rule-number, after "renumber"
bool take_new_number(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *start = c->at;
    bool becomes = clause->verb == VERB_BE && is_word(start - 1, "becomes now") && setting->numbered &&
                   !setting->close && !clause->olds.len && !clause->topic.len && is_word(start, "rule case section");
    if (!becomes && (clause->verb != VERB_RENUMBER || clause->number.len ||
                     (!clause->joint && !clause->passive && !clause->object))) {
        return false;
    }
    take_term(c, T_UNIT, NULL);
    if (c->at->kind == TOKEN_QUOTE && c->at->key.len < 16) {
        clause->number = c->at++->key;
    } else if ((is_sign(c->at, "(") || (c->at->text.len == 1 && is_lower(c->at->text.p[0]))) &&
               take_marker(c, &clause->number)) {
        clause->reletters = true;
    } else if (!take_rule_number(c, true, &clause->number)) {
        return back_to(c, start);
    } else if (is_sign(c->at, "(") && !c->at->space) {
        clause->parent = clause->number;
        clause->reletters = take_marker(c, &clause->number);
    }
    clause->verb = VERB_RENUMBER;
    clause->joint = JOINT_NONE;
    return true;
}
