// clause = part*, where a part is a verb, a place, an operand, a count or a word that joins two of these.
#include "sheet/clause.h"

enum { MOST_PARTS = 200 };

static bool is_complete(const Clause *clause) {
    if (clause->joint || clause->follows || clause->words || clause->brackets) {
        return false;
    }
    switch (clause->verb) {
    case VERB_NONE:
    case VERB_MANUAL:
        return false;
    case VERB_DELETE:
        return true;
    case VERB_MOVE:
        return (clause->object || clause->olds.len || clause->passive) &&
               (clause->target.mentions.len > 0 || clause->side >= SIDE_START);
    case VERB_RENUMBER:
        return clause->number.len > 0;
    case VERB_REPEAT:
        return clause->place.mentions.len > 0;
    default:
        return clause->new.form && (!clause->hosted || clause->object || clause->anchors.len || clause->passive);
    }
}

static bool deletes_nothing_yet(const Clause *clause) {
    return clause->verb == VERB_DELETE && !clause->olds.len && !clause->object && !clause->rest && !clause->passive;
}

// What came before the verb takes its part now.
static void set_verb(Cursor *c, Clause *clause, int32_t verb) {
    clause->verb = (Verb)(verb & VERB_MASK);
    clause->passive = verb & VERB_PASSIVE;
    clause->weak = verb & VERB_WEAK;
    clause->hosted = verb & VERB_HOSTED;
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

// verb = "change" | "has been deleted" | "should read" | ...
static bool take_verb(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t verb = 0;
    if (clause->verb || clause->joint || !take_term(c, T_VERB, &verb)) {
        return false;
    }
    // "Moving to Assault" is a heading, and "by moving" an instruction.
    if (is_capitalised(start) && str_ieq(str_from(start->text, start->text.len - 3), S("ing")) &&
        !is_word(start, "missing")) {
        return back_to(c, start);
    }
    clause->verb_at = start;
    set_verb(c, clause, verb);
    clause->colon = is_sign(c->at - 1, ":") || is_word(c->at - 1, "text wording");
    return true;
}

// The first operand of `substitute "a" with "b"`, `read "a" as "b"` and `prefix "a" with "b"` was not the new text.
static void turn_round(Cursor *c, Clause *clause, Joint joint) {
    bool swap = (clause->verb == VERB_SUBSTITUTE && (joint == JOINT_WITH || joint == JOINT_TO) && !clause->weak) ||
                (clause->verb == VERB_READ && joint == JOINT_AS);
    bool prefix = clause->hosted && joint == JOINT_WITH;
    if (clause->new.form && !clause->olds.len && (swap || prefix)) {
        PUSH(c->arena, swap ? &clause->olds : &clause->anchors, clause->new);
        clause->side = !prefix ? clause->side : clause->verb == VERB_PREPEND ? SIDE_BEFORE : SIDE_AFTER;
        clause->new = (Operand){0};
    }
}

// joint = "after" | "before" | "between" | "to" | "with" | "for" | "from" | "instead of" | "to read" | ...
static bool take_joint(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t joint = 0;
    if (clause->joint || clause->words || !take_term(c, T_LINK, &joint)) {
        return false;
    }
    bool sided = joint == JOINT_AFTER || joint == JOINT_BEFORE || joint == JOINT_BETWEEN;
    if (sided && (clause->anchors.len || clause->relative)) {
        return back_to(c, start);
    }
    // In `delete from "a" to "b"` and `replace "a" to "b" with "c"`, "to" ends a stretch.
    bool stretch = joint == JOINT_TO && clause->olds.len == 1 && c->at->kind == TOKEN_QUOTE &&
                   (clause->verb == VERB_DELETE || (clause->verb == VERB_CHANGE && is_word(c->at + 1, "with by")));
    turn_round(c, clause, (Joint)joint);
    clause->exclusive |= joint == JOINT_FROM && !clause->olds.len && is_word(clause->verb_at, "leave");
    clause->joint = stretch ? JOINT_UPTO : (Joint)joint;
    clause->colon = is_sign(c->at - 1, ":") || is_word(c->at - 1, "text wording");
    return true;
}

// new-unit = "as"? ("a" | "this" | "the following" | cardinal)? "new"? ordinal? unit number?
static bool take_new_unit(Cursor *c, Clause *clause) {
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
    bool counts = named && !numbered && c->at->kind == TOKEN_NUMBER && c->at->space == SPACE_WORD;
    bool announced = clause->verb ? !clause->new.form || clause->joint || numbered
                                  : fresh || (follows && !is_word(start, "this these"));
    if ((!named && !numbered) || counts || !announced || unit == UNIT_WORD || unit == UNIT_PAGE ||
        unit == UNIT_COLUMN || (clause->colon && is_capitalised(start)) ||
        (!adds && (position || !(follows || fresh || many))) || (named && noun->text.len < 3) ||
        (clause->follows && is_capitalised(start))) {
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

// follows = "the following" words? | "as follows"
static bool take_follows(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t as = 0;
    bool pointing = is_word(start, "this these") && (is_sign(start + 1, ":") || is_term(start + 1, T_WORDS));
    if (is_word(start, "following") &&
        (clause->new.form || start[1].kind == TOKEN_QUOTE || is_word(start + 1, "the"))) {
        return false;
    }
    if (pointing ? !clause->verb || clause->new.form || !advance(c) : !take_term(c, T_FOLLOWS, &as)) {
        return false;
    }
    if (as && clause->verb == VERB_CHANGE && !clause->joint) {
        clause->joint = JOINT_READ;
    }
    if (!as && !take_term(c, T_WORDS, NULL) && open_slot(clause) == SLOT_OLD && take_place(c, &clause->place, 0)) {
        LAST(&clause->place.mentions).fleeting = clause->object = true;
    }
    clause->follows = !clause->new.form;
    return true;
}

// words = "the phrase" | "the text", before a colon or unquoted words
static bool take_words(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    if (clause->words || (clause->colon && is_capitalised(start)) || !take_term(c, T_WORDS, NULL)) {
        return false;
    }
    int32_t opening = 0;
    if (take_term(c, T_OPENING, &opening)) {
        clause->joint = clause->joint ? clause->joint : JOINT_FROM;
        clause->problem = "it does not say where the words end";
        return true;
    }
    if (is_term(c->at, T_LINK) || is_term(c->at, T_VERB) || is_term(c->at, T_WITHIN) || is_term(c->at, T_EDGE) ||
        is_term(c->at, T_FOLLOWS) || is_sign(c->at, ".") || c->at->kind == TOKEN_END) {
        // "Change the text to" is of the whole place; "change the name to" is of something in it.
        bool whole = is_word(c->at - 1, "text wording language");
        if (!verb_adds(clause->verb) && !clause->joint) {
            clause->topic = whole ? clause->topic : c->at[-1].text;
            clause->object |= whole && clause->verb;
        }
        return true;
    }
    // "The number of dice" and "the value of" describe; only these nouns say that words follow.
    if (!is_sign(c->at, ":,") && !is_word(c->at - 1, "word words phrase term number figure numeral digit letter")) {
        return back_to(c, start);
    }
    clause->words = clause->literal = true;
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
static bool take_edge(Cursor *c, Clause *clause) {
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
    clause->side = clause->anchors.len ? clause->side : (Side)side;
    return true;
}

// rest = ("everything" | "the remainder of" place) | "to the end" ("of" place)? after old words
static bool take_rest(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    if ((clause->verb != VERB_DELETE && clause->verb != VERB_CHANGE) || clause->joint || clause->new.form ||
        clause->rest) {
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
static bool take_object(Cursor *c, Clause *clause, const Setting *setting) {
    size_t count = clause->place.mentions.len;
    bool acts = clause->verb == VERB_CHANGE || clause->verb == VERB_DELETE || clause->verb >= VERB_TITLE ||
                clause->hosted || (clause->verb == VERB_SUBSTITUTE && !clause->new.form && !clause->weak);
    bool fresh = !clause->olds.len && !clause->new.form && !clause->object && !clause->words && !clause->follows;
    if (!acts || !fresh || clause->passive || clause->joint ||
        !take_place(c, &clause->place, number_is_object(c, clause, setting) ? ALLOW_NUMBER : 0)) {
        return false;
    }
    mark_fleeting(&clause->place, count);
    clause->object = true;
    return true;
}

// Of "between the first and second sentences" only the first is needed.
static bool keep_first(Place *place, size_t from) {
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
static bool take_joined_place(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    Joint joint = clause->joint;
    bool sided = joint == JOINT_AFTER || joint == JOINT_BEFORE || joint == JOINT_BETWEEN;
    bool host = joint == JOINT_TO && (verb_adds(clause->verb) || !clause->verb || clause->verb >= VERB_MOVE);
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
    if (!(take_place(c, place, allow) || take_elided(c, clause, place)) ||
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
static bool take_free_place(Cursor *c, Clause *clause, bool complete) {
    const Token *start = c->at;
    Place *place = clause->target.mentions.len ? &clause->target : &clause->place;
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
    return true;
}

// new-number = ("as" | "to")? unit? rule-number, after "renumber"
static bool take_new_number(Cursor *c, Clause *clause, const Setting *setting) {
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
    } else if (!take_rule_number(c, true, &clause->number)) {
        return back_to(c, start);
    }
    clause->verb = VERB_RENUMBER;
    clause->joint = JOINT_NONE;
    return true;
}

// separator = "," | ":" | "-" | "(" | ")" | "." while more is needed
static bool take_separator(Cursor *c, Clause *clause, bool complete) {
    const Token *token = c->at;
    bool signed_number =
        is_sign(token, "-") && token[1].kind == TOKEN_NUMBER && token[1].space == SPACE_NONE && token->space;
    bool bullet = is_sign(token, "-") && token->space >= SPACE_LINE;
    if (is_sign(token, ":")) {
        clause->colon = true;
    } else if (is_sign(token, "(") && !clause->colon && !clause->joint) {
        clause->brackets++;
    } else if (is_sign(token, ")") && clause->brackets) {
        clause->brackets--;
    } else if (signed_number || (bullet && clause->verb) || !is_sign(token, complete ? ",-" : ",-.;")) {
        return false;
    }
    c->at++;
    return true;
}

static bool take_filler(Cursor *c, const Clause *clause) {
    if (!clause->verb && (clause->olds.len || clause->led) && take_term(c, T_FAULT, NULL)) {
        return true;
    }
    bool pronoun = is_word(c->at, "it them this these");
    bool acted_on = !clause->verb ? is_term(c->at + 1, T_VERB)
                                  : c->at[-1].kind == TOKEN_WORD && !clause->joint && !clause->new.form;
    return !clause->words && !(clause->colon && clause->verb) && (!pronoun || acted_on) &&
           phrase_at(c->at, T_LINK, NULL) <= phrase_at(c->at, T_FILLER, NULL) && take_term(c, T_FILLER, NULL);
}

// Text after a colon is text, whatever word it starts with.
static bool take_text_first(Cursor *c, Clause *clause, const Setting *setting) {
    bool awaited = clause->verb && (clause->joint || clause->follows || clause->object || clause->side ||
                                    clause->adds || clause->verb >= VERB_ADD);
    bool quoted = c->at->kind == TOKEN_QUOTE || (c->at[1].kind == TOKEN_QUOTE && is_term(c->at, T_LINK));
    return awaited && !quoted && !is_sign(c->at, ":,.") &&
           (clause->colon || is_capitalised(c->at) || c->at->space >= SPACE_LINE) &&
           !(c->at->space >= SPACE_LINE && is_term(c->at, T_PIVOT)) && take_block(c, clause, setting);
}

// pivot = "New:" | "With:" | "Change to:", between old text and new
static bool take_pivot(Cursor *c, Clause *clause) {
    if (clause->verb != VERB_CHANGE || !clause->olds.len || clause->new.form || clause->joint ||
        !take_term(c, T_PIVOT, NULL)) {
        return false;
    }
    clause->joint = JOINT_TO;
    clause->colon = true;
    return true;
}

static bool take_part(Cursor *c, Clause *clause, const Setting *setting) {
    bool complete = is_complete(clause) && !deletes_nothing_yet(clause);
    if (c->at->kind == TOKEN_QUOTE) {
        bool noun = c->at[1].kind == TOKEN_WORD && (is_term(c->at + 1, T_KIND) || is_term(c->at + 1, T_UNIT));
        bool number = c->at->text.p[0] == '[' && c->at->key.len < 16;
        return ((noun || number) &&
                (take_new_unit(c, clause) || take_object(c, clause, setting) || take_joined_place(c, clause))) ||
               take_new_number(c, clause, setting) || take_quoted(c, clause) || take_block(c, clause, setting);
    }
    // The commonest parts need none of the trials below.
    bool quoted = c->at->kind == TOKEN_WORD && c->at[1].kind == TOKEN_QUOTE && !clause->colon && !clause->follows;
    if (quoted && (clause->verb ? clause->verb == VERB_CHANGE && clause->olds.len && !complete && !clause->reference &&
                                      is_word(c->at, "to with") && take_joint(c, clause)
                                : take_verb(c, clause))) {
        return true;
    }
    if (take_pivot(c, clause) || take_text_first(c, clause, setting)) {
        return true;
    }
    if (c->at->kind == TOKEN_SIGN && !is_sign(c->at, "(") && take_separator(c, clause, complete)) {
        return true;
    }
    return take_verb(c, clause) || take_reference(c, clause) || take_new_number(c, clause, setting) ||
           take_quoted(c, clause) || take_how_many(c, clause) || take_rest(c, clause) || take_edge(c, clause) ||
           take_new_unit(c, clause) || take_follows(c, clause) || take_object(c, clause, setting) ||
           take_joined_place(c, clause) || take_free_place(c, clause, complete) || take_words(c, clause) ||
           take_filler(c, clause) || (!(complete && starts_reason(c->at)) && take_joint(c, clause)) ||
           take_block(c, clause, setting) || (!complete && take_bare(c, clause, setting)) || take_topic(c, clause) ||
           take_separator(c, clause, complete) || (complete && clause->joint && take_bare(c, clause, setting));
}

// Whether an instruction may end before this token.
static bool at_boundary(const Token *token, const Clause *clause) {
    if (deletes_nothing_yet(clause)) {
        // A bare "Delete" takes its whole place, so nothing may follow that could say what it meant.
        const Token *next = token + is_sign(token, ".,;");
        return next->kind == TOKEN_END || is_and(next) || is_term(next, T_VERB) ||
               (is_sign(token, ".") && next->kind != TOKEN_QUOTE);
    }
    return starts_sentence(token) || is_sign(token, clause->verb == VERB_REPEAT ? ".;,()" : ".;,(-:") ||
           is_and(token) || starts_reason(token) || token->space == SPACE_LINE || is_word(token, "then") ||
           (is_capitalised(token) && is_term(token, T_VERB)) ||
           (token->kind == TOKEN_QUOTE && token->text.p[0] == '[' && clause->new.quoting != QUOTED_BRACKETS &&
            clause->new.form);
}

// The setting as this clause's own places narrow it.
static Setting narrowed(const Setting *setting, const Clause *clause) {
    Setting own = *setting;
    for (size_t i = 0; i < clause->place.mentions.len; i++) {
        const Step *step = &clause->place.mentions.at[i].step;
        own.placed = true;
        own.numbered |= step->unit == UNIT_RULE && step->name.len;
        own.close |= unit_rank(step->unit) >= unit_rank(UNIT_CELL) && !step_is_generic(step);
        own.cell |= step->unit == UNIT_CELL;
    }
    return own;
}

bool take_clause(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *start = c->at;
    const Token *best_end = NULL;
    Clause trial = {.verb_at = start};
    if (setting->verb) {
        set_verb(c, &trial, setting->verb);
    }
    for (int parts = 0; parts < MOST_PARTS; parts++) {
        bool ditto = trial.verb == VERB_REPEAT && setting->placed && c->at + is_sign(c->at, ".") == c->end;
        if (parts && (ditto || is_complete(&trial)) && (!is_sign(c->at - 1, ",-:") || trial.new.form == FORM_BLOCK) &&
            at_boundary(c->at, &trial)) {
            *clause = trial;
            best_end = c->at;
            bool line = c->at->space == SPACE_LINE && is_capitalised(c->at);
            if (starts_sentence(c->at) || is_sign(c->at, ".;") || line) {
                break;
            }
        }
        Setting own = narrowed(setting, &trial);
        if (c->at->kind == TOKEN_END || !take_part(c, &trial, &own)) {
            break;
        }
    }
    if (!best_end) {
        *clause = trial;
    }
    // What was read past the end may have moved the lists.
    clause->place.mentions.at = trial.place.mentions.at;
    clause->target.mentions.at = trial.target.mentions.at;
    clause->anchors.at = trial.anchors.at;
    clause->olds.at = trial.olds.len ? trial.olds.at : trial.anchors.at;
    clause->stuck = c->at;
    c->at = best_end ? best_end : start;
    clause->text = text_between(start, c->at);
    return best_end != NULL;
}

bool clause_is_firm(const Clause *clause) {
    const Operand *first = clause->olds.len ? clause->olds.at : clause->anchors.len ? clause->anchors.at : &clause->new;
    if (first->form == FORM_QUOTED || first->form == FORM_MARK) {
        return !clause->weak || first != &clause->new;
    }
    for (size_t i = 0; i < clause->place.mentions.len; i++) {
        const Step *step = &clause->place.mentions.at[i].step;
        if (step->unit == UNIT_PARAGRAPH || step->unit == UNIT_SENTENCE ||
            (!clause->weak && !step_is_generic(step) && step->unit != UNIT_NAMED)) {
            return true;
        }
    }
    return clause->new.form == FORM_BLOCK && !clause->weak &&
           (clause->adds || clause->side || clause->verb == VERB_READ || is_sign(clause->verb_at + 1, ":") ||
            clause->object);
}
