// The verb of a clause, where the words around a wording decide what it means.
#include "sheet/clause.h"

void set_verb(Cursor *c, Clause *clause, int32_t verb) {
    clause->verb = (Verb)(verb & VERB_MASK);
    clause->passive = verb & VERB_PASSIVE;
    clause->weak = verb & VERB_WEAK;
    clause->hosted = verb & VERB_HOSTED;
    clause->manner = verb & VERB_MANNER;
    clause->colon = false;
    bool subject = clause->passive || (clause->verb >= VERB_READ && clause->verb <= VERB_TITLE);
    if (clause->words) {
        clause->words = false;
        clause->topic = clause->follows ? ((Str){0}) : S("text");
    }
    if (subject && clause->led) {
        bool new = verb_adds(clause->verb) || clause->verb == VERB_SUBSTITUTE || clause->verb == VERB_REPLACES;
        Operand lead = clause->context;
        clause->context = (Operand){0};
        clause->led = false;
        clause->joint = clause->hosted ? JOINT_TO : JOINT_NONE;
        fill_slot(c, clause, clause->hosted ? SLOT_ANCHOR : new ? SLOT_NEW : SLOT_OLD, lead);
    }
}

// Verbs that no phrase can give, because part of them stands beyond their object. Returns the token after the verb.
static const Token *split_verb_end(const Cursor *c, const Clause *clause, int32_t *verb) {
    const Token *start = c->at;
    if (start->kind == TOKEN_QUOTE) {
        *verb = VERB_DELETE | VERB_PASSIVE;
        bool alone = start->text.p[0] == '[' && start + 1 == c->end && !clause->led;
        return alone && str_in(start->key, "deleted removed repealed") ? start + 1 : NULL;
    }
    const Token *object = start + 1 + is_word(start + 1, "is");
    if (is_term(object, T_SPARE) && is_word(start, "there there's")) {
        *verb = VERB_DELETE | VERB_WEAK;
        return object;
    }
    if (is_word(start + 2, "new") && is_word(start, "has") && is_word(start + 1, "a")) {
        *verb = VERB_ADD | VERB_WEAK;
        return start + 1;
    }
    *verb = VERB_DELETE;
    return start[1].kind == TOKEN_QUOTE && is_word(start + 2, "out off") && is_word(start, "take cross leave")
               ? start + 1
               : NULL;
}

// "Moving to Assault" is a heading, "end of line 2" a place, and "Roads are ignored" a rule.
static bool is_no_verb(const Token *start, const Token *end, int32_t verb, const Clause *clause) {
    if (is_capitalised(start) && str_ieq(str_from(start->text, start->text.len - 3), S("ing"))) {
        return !is_word(start, "missing");
    }
    if (is_word(end, "of") && is_term(start, T_EDGE)) {
        return true;
    }
    const Token *subject = start - 1;
    return verb == (VERB_DELETE | VERB_PASSIVE) && !clause->led && !clause->olds.len && subject->kind == TOKEN_WORD &&
           start->space < SPACE_PARAGRAPH && is_word(start, "is are must may can shall will") &&
           !is_word(start + 1, "now hereby") && !is_term(subject, T_KIND) &&
           !is_word(subject, "sentence sentences paragraph paragraphs bullet line lines example this and") &&
           is_word(end - 1, "removed ignored disregarded eliminated dropped cut struck");
}

static bool names_two_units(const Cursor *c) {
    Cursor ahead = *c;
    Place place = {0};
    return take_place(&ahead, &place, 0) && place.mentions.len > 1 && LAST(&place.mentions).also &&
           !is_term(ahead.at, T_LINK);
}

// Whether a place follows, and then its new text: `the last sentence to read "..."`.
static bool gives_result(const Cursor *c) {
    Cursor ahead = *c;
    if (!take_place(&ahead, &(Place){0}, ALLOW_NUMBER) || !take_word(&ahead, "to")) {
        return false;
    }
    return take_word(&ahead, "read") || ahead.at[is_sign(ahead.at, ":")].kind == TOKEN_QUOTE;
}

// The cursor is after the verb.
static int32_t in_context(const Cursor *c, const Token *start, int32_t verb, const Clause *clause) {
    const Token *next = c->at;
    // Two counted units are swapped with each other, and words with other words.
    if (is_word(next - 1, "swap switch exchange swapped switched") &&
        (verb & VERB_PASSIVE ? is_sign(next, ".") || next == c->end : names_two_units(c))) {
        return VERB_MOVE | VERB_MUTUAL | (verb & VERB_PASSIVE);
    }
    if (verb == VERB_MANUAL && is_word(start, "shorten expand clarify adjust restore") && gives_result(c)) {
        return VERB_CHANGE;
    }
    if (clause->misnumbered && (verb == VERB_BE || verb == VERB_READ)) {
        return VERB_RENUMBER | VERB_PASSIVE;
    }
    // "Now begins with this sentence" adds one.
    if ((verb == VERB_BEGINS || verb == VERB_ENDS) &&
        is_word(next + is_word(next, "the a this") + is_word(next + 1, "following new"),
                "sentence sentences paragraph")) {
        return verb == VERB_BEGINS ? VERB_PREPEND : VERB_APPEND;
    }
    // "Rename Oars to Sweeps" names no place.
    if (verb == VERB_TITLE && is_word(start, "rename") && is_capitalised(next) && !is_term(next, T_UNIT)) {
        return VERB_CHANGE;
    }
    // `"Or sail" added after "row"` says what was done to its subject.
    bool done = clause->led && str_ends(start->text, S("ed"));
    return done && (verb == (VERB_CHANGE | VERB_WEAK) || verb_adds((Verb)verb)) ? verb | VERB_PASSIVE : verb;
}

// verb = "change" | "has been deleted" | "should read" | ...
bool take_verb(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t verb = 0;
    if (clause->verb || clause->joint) {
        return false;
    }
    const Token *end = split_verb_end(c, clause, &verb);
    end = end ? end : phrase_at(start, T_VERB, &verb);
    if (!end || is_no_verb(start, end, verb, clause)) {
        return false;
    }
    c->at = end;
    clause->verb_at = start;
    set_verb(c, clause, in_context(c, start, verb, clause));
    if (clause->verb == VERB_INSERT && is_word(end - 1, "follow precede")) {
        clause->joint = is_word(end - 1, "follow") ? JOINT_AFTER : JOINT_BEFORE;
    }
    clause->colon = is_sign(end - 1, ":") || is_word(end - 1, "text wording");
    return true;
}
