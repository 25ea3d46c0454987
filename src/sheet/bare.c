// Operands without quotation marks. Rules are full of sentences such as "replace the leader with any officer", and
// sheets of sentences such as "change the range to 3", so words are taken for text only where neither is likely.
#include "sheet/clause.h"

#include "core/suggest.h"

enum { LONGEST_BARE = 24, LONGEST_TOPIC = 8, FEW_WORDS = 4 };

static bool is_joint(const Token *token, Joint wanted) {
    int32_t joint = 0;
    return phrase_at(token, T_LINK, &joint) && joint == (int32_t)wanted;
}

static bool has_figure(const Token *from, const Token *to) {
    for (; from < to; from++) {
        if (from->kind == TOKEN_NUMBER || is_term(from, T_CARDINAL)) {
            return true;
        }
    }
    return false;
}

static size_t count_words(const Token *from, const Token *to) {
    size_t count = 0;
    for (; from < to; from++) {
        count += from->kind != TOKEN_SIGN;
    }
    return count;
}

// Whether what starts here belongs to the instruction: "in the second line", "(twice)", "and delete".
static bool resumes_instruction(const Cursor *c, const Token *token) {
    Cursor ahead = *c;
    Clause clause = {0};
    ahead.at = token + is_sign(token, "(,");
    if (take_how_many(&ahead, &clause) && (starts_sentence(ahead.at) || ahead.at->kind == TOKEN_SIGN)) {
        return true;
    }
    ahead.at = token + is_sign(token, "(,");
    bool joined = is_and(ahead.at) && advance(&ahead);
    int32_t verb = 0;
    if ((joined || is_sign(token, ",")) && phrase_at(ahead.at, T_VERB, &verb) && verb <= VERB_ADD) {
        return true;
    }
    if (starts_reason(ahead.at) && !is_word(ahead.at, "since to")) {
        return true;
    }
    bool edge = take_term(&ahead, T_EDGE, NULL) && is_word(ahead.at - 1, "of") && is_word(token, "at to");
    if (edge ? take_place(&ahead, &clause.place, ALLOW_NUMBER) : take_place_within(&ahead, &clause.place)) {
        const Step *step = clause.place.mentions.len ? &LAST(&clause.place.mentions).step : NULL;
        return step && (step->first || (step->name.len && (step->unit != UNIT_NAMED || step->called.len)) ||
                        is_word(token + 1, "this") || step->unit == UNIT_SENTENCE || step->unit == UNIT_PARAGRAPH);
    }
    return false;
}

// Whether the instruction still needs what this token would lead into.
static bool is_awaited(const Token *token, const Clause *clause, Slot slot) {
    if (!clause->verb) {
        int32_t verb = 0;
        const Token *word = token + is_sign(token, ",:");
        return phrase_at(word, T_VERB, &verb) && !(verb & VERB_WEAK) && (verb & VERB_MASK) < VERB_MOVE;
    }
    if (slot == SLOT_NEW && !clause->olds.len && verb_swaps(clause->verb)) {
        return is_joint(token + is_sign(token, ",("), JOINT_NOT) ||
               (clause->verb == VERB_SUBSTITUTE && is_joint(token, JOINT_FOR));
    }
    bool sided = is_joint(token, JOINT_AFTER) || is_joint(token, JOINT_BEFORE) || is_joint(token, JOINT_BETWEEN);
    if (slot == SLOT_ANCHOR) {
        return clause->joint == JOINT_BETWEEN ? is_and(token) : !clause->new.form &&is_sign(token, ",:");
    }
    return sided && !clause->anchors.len && !clause->relative &&
           (slot == SLOT_NEW ? verb_adds(clause->verb) : clause->verb == VERB_DELETE);
}

// Where unquoted words end, or NULL if they run on too far or into a quotation.
static const Token *bare_end(const Cursor *c, const Clause *clause, Slot slot, bool at_joint) {
    for (const Token *token = c->at + 1; token - c->at <= 2 * LONGEST_BARE; token++) {
        bool stop = is_sign(token, ";") || (is_sign(token, ".") && starts_sentence(token + 1));
        if (stop || starts_sentence(token) || is_awaited(token, clause, slot) || resumes_instruction(c, token) ||
            (token->space == SPACE_LINE && is_capitalised(token) && is_term(token, T_VERB))) {
            return token;
        }
        if (token->kind == TOKEN_QUOTE || token->kind == TOKEN_UNCLOSED || is_sign(token, ":")) {
            return at_joint ? token : NULL;
        }
    }
    return NULL;
}

// The "to" or "with" that divides old words from new. Of several, the middle one if the halves start or end alike.
static const Token *find_divider(const Token *from, const Token *to, Clause *clause) {
    const char *words = str_istarts(clause->verb_at->text, S("replac")) ? "with by" : "to into";
    const Token *found[2 * LONGEST_BARE] = {0};
    size_t count = 0;
    for (int pass = 0; pass < 2 && !count; pass++, words = "to into with") {
        for (const Token *token = from + 1; token < to; token++) {
            if (is_word(token, words) && !(count && is_word(token, "by into"))) {
                found[count++] = token;
            }
        }
    }
    if (count < 2) {
        return found[0];
    }
    const Token *middle = found[count / 2];
    if (count % 2 && (str_ieq(from->text, middle[1].text) || str_ieq(middle[-1].text, to[-1].text))) {
        return middle;
    }
    if (count > 2) {
        return NULL;
    }
    clause->split = to->kind == TOKEN_QUOTE || is_sign(to, ":") ? NULL : found[1];
    return clause->split ? found[0] : found[1];
}

// Whether [from, to) can be the old text of a change whose new text is [new, end).
static bool could_be_old(const Token *from, const Token *to, const Token *end, const Clause *clause,
                         const Setting *setting) {
    const Token *new = to + 1 + (from->kind == TOKEN_NUMBER && is_word(to + 1, "a an") && to[2].kind == TOKEN_NUMBER);
    bool figures = has_figure(from, to);
    bool valued = has_figure(new, end) ||
                  (end->kind == TOKEN_QUOTE && end == new &&is_digit(str_at(end->key, !is_alnum(str_at(end->key, 0)))));
    if (clause->words || clause->joint == JOINT_FROM) {
        return clause->words || !clause->weak || figures;
    }
    if (clause->weak || find_term(from, to, T_VAGUE) || (valued && !figures) ||
        (is_term(to - 1, T_PROPERTY) && !figures && !(end > new &&str_ieq(to[-1].text, end[-1].text)) &&
         !setting->close)) {
        return false;
    }
    if (setting->close) {
        return !is_word(from, "the") || is_term(new, T_ARTICLE);
    }
    bool literal = setting->label == LABEL_CORRECTS || str_istarts(clause->verb_at->text, S("chang"));
    if (is_term(from, T_ARTICLE) || is_term(new, T_ARTICLE)) {
        return literal && str_ieq(from->text, new->text);
    }
    return end->kind != TOKEN_QUOTE || end > new || !is_capitalised(from);
}

// "Should be" starts many a rule, so without marks it swaps only figures, or a word for one spelt much like it.
static bool could_follow_be(const Token *from, const Token *to, const Clause *clause, const Setting *setting) {
    const Token *next = to + is_sign(to, ",(");
    if (str_eq(clause->verb_at->key, S("->")) || clause->reference) {
        return true;
    }
    if (count_words(from, to) > FEW_WORDS - 1) {
        return false;
    }
    if (!clause->olds.at || !clause->olds.len) {
        return is_joint(next, JOINT_NOT) ? has_figure(from, to) || is_capitalised(from)
                                         : setting->cell || from->kind == TOKEN_NUMBER || is_sign(from, "+-$");
    }
    Str old = clause->olds.at[0].text;
    Str new = text_between(from, to);
    bool figure = false;
    for (size_t i = 0; i < old.len; i++) {
        figure |= is_digit(old.p[i]);
    }
    return (figure && has_figure(from, to)) || (new.len > 2 && edit_distance(old, new, 2) <= 2) ||
           (clause->olds.at[0].form == FORM_QUOTED && is_capitalised(from) && is_upper(old.p[0]));
}

static bool is_labelled_figure(const Operand *old) {
    return old && old->form == FORM_BARE && is_alpha(old->text.p[0]) && is_digit(str_last(old->text)) &&
           str_find_char(old->text, ' ') != NOT_FOUND;
}

static bool could_be_new(const Token *from, const Token *to, const Clause *clause, const Setting *setting) {
    size_t words = count_words(from, to);
    const Operand *old = clause->olds.len ? &clause->olds.at[0] : NULL;
    bool enclosed = is_sign(from, "(") && after_bracket(from) == to;
    for (const Token *token = from + 1; token < to; token++) {
        // A bracket or a dash may be part of the text, or start a remark on it.
        bool aside =
            (is_sign(token, "(") && !enclosed) || (is_sign(token, "-") && token->space && !enclosed && token[1].space);
        if ((aside && !(old && str_find(old->text, token->text) != NOT_FOUND)) ||
            (!enclosed && is_term(token, T_HEDGE))) {
            return false;
        }
    }
    // "Cost 4 -> 5" keeps its "Cost".
    if (is_labelled_figure(old) && !is_alpha(from->text.p[0]) && words > 1) {
        return false;
    }
    if (clause->words || enclosed) {
        return true;
    }
    if (clause->weak && clause->verb == VERB_CHANGE && !has_figure(from, to)) {
        return false;
    }
    const Token *vague = find_term(from, to, T_VAGUE);
    if (vague && !(old && str_ifind(old->text, vague->text) != NOT_FOUND)) {
        return false;
    }
    if (clause->verb == VERB_BE) {
        return could_follow_be(from, to, clause, setting);
    }
    if (verb_adds(clause->verb)) {
        bool anchored = clause->anchors.len || clause->side || is_awaited(to, clause, SLOT_NEW);
        bool literal =
            clause->verb == VERB_INSERT || clause->anchors.len || setting->close || clause->place.mentions.len;
        return anchored && literal && !clause->weak && !(is_word(from, "a an some") && words > 1);
    }
    if (old && old->form == FORM_QUOTED) {
        return words < FEW_WORDS && !is_term(from, T_ARTICLE);
    }
    return old ? words <= old->text.len / 4 + 2 * FEW_WORDS
               : setting->cell || clause->topic.len || clause->object || is_awaited(to, clause, SLOT_NEW) ||
                     (clause->verb >= VERB_READ && words < FEW_WORDS) ||
                     (clause->verb == VERB_SUBSTITUTE && !clause->weak) ||
                     (clause->joint == JOINT_WITH && words < FEW_WORDS && !is_term(from, T_ARTICLE));
}

static bool could_be_deleted(const Token *from, const Token *to, const Clause *clause, const Setting *setting) {
    return clause->words || (!clause->weak && !clause->object && !is_term(from, T_ARTICLE) && !is_term(from, T_LINK) &&
                             !find_term(from, to, T_VAGUE) && !is_term(from, T_EACH) && !is_sign(from, "(") &&
                             (setting->close || (count_words(from, to) <= FEW_WORDS && !has_figure(from, from + 1))));
}

// The subject of "teh should be the" and "teh --> the".
static bool could_be_subject(const Token *from, const Token *to, const Setting *setting) {
    int32_t verb = 0;
    for (const Token *token = from; token < to; token++) {
        if (is_sign(token, ",:") && token[1].space) {
            return false;
        }
    }
    return setting->placed && phrase_at(to, T_VERB, &verb) && (verb == VERB_READ || verb == VERB_BE) &&
           count_words(from, to) <= 2 * FEW_WORDS && (!is_term(from, T_ARTICLE) || to->kind == TOKEN_SIGN) &&
           !find_term(from, to, T_VAGUE) && (has_figure(from, to) || !is_term(to - 1, T_PROPERTY));
}

static bool could_fill(const Token *from, const Token *to, Slot slot, const Clause *clause, const Setting *setting) {
    switch (slot) {
    case SLOT_NEW:
        return could_be_new(from, to, clause, setting);
    case SLOT_OLD:
        if (clause->joint == JOINT_NOT || clause->joint == JOINT_FOR) {
            return count_words(from, to) <= (clause->joint == JOINT_NOT ? FEW_WORDS : 3 * FEW_WORDS) &&
                   !find_term(from, to, T_VAGUE) &&
                   (clause->verb || is_word(to + is_sign(to, ",:"), "read substitute"));
        }
        return clause->verb == VERB_DELETE && !clause->joint && could_be_deleted(from, to, clause, setting);
    case SLOT_ANCHOR:
    case SLOT_ANCHOR2:
        return count_words(from, to) <= 2 * FEW_WORDS && !find_term(from, to, T_VAGUE) &&
               (clause->words || !is_term(from, T_ARTICLE) || setting->close) &&
               (clause->verb ? !clause->weak : is_awaited(to, clause, slot));
    case SLOT_CONTEXT:
        return !clause->joint && (clause->words ? is_term(to, T_VERB) : could_be_subject(from, to, setting));
    default:
        return false;
    }
}

// bare = words, up to what the instruction needs next
bool take_bare(Cursor *c, Clause *clause, const Setting *setting) {
    // The articles of "change the 3 to a 4" are the sheet's.
    bool figure = clause->verb == VERB_CHANGE && is_word(c->at, "the a an") && c->at[1].kind == TOKEN_NUMBER &&
                  (clause->olds.len ? is_digit(clause->olds.at[0].text.p[0]) &&
                                          str_find_char(clause->olds.at[0].text, ' ') == NOT_FOUND
                                    : is_word(c->at + 2, "to with"));
    const Token *start = c->at;
    const Token *from = c->at += figure;
    Slot slot = open_slot(clause);
    bool prose = (setting->label == LABEL_EXPLAINS || setting->label == LABEL_ADDS) && !setting->close &&
                 !clause->words && !clause->reference && !clause->context.form;
    if (slot == SLOT_NONE || prose || from->kind == TOKEN_QUOTE || from->kind == TOKEN_UNCLOSED ||
        (from->kind == TOKEN_SIGN && !is_sign(from, "(+-$£%<>") && from->key.len == 1)) {
        return back_to(c, start);
    }
    bool divides = slot == SLOT_OLD && clause->verb == VERB_CHANGE && clause->joint != JOINT_NOT;
    const Token *to = bare_end(c, clause, slot, divides);
    if (to && divides) {
        const Token *end = to;
        to = find_divider(from, end, clause);
        to = to && could_be_old(from, to, end, clause, setting) ? to : NULL;
    } else if (to && clause->brackets && is_sign(to - 1, ")")) {
        to--;
    }
    if (!to || to - from > LONGEST_BARE || (!divides && !could_fill(from, to, slot, clause, setting))) {
        clause->split = NULL;
        return back_to(c, start);
    }
    to += slot == SLOT_NEW && (!clause->olds.len || str_last(clause->olds.at[0].text) == '.') && is_sign(to, ".") &&
          is_word(to - 1, "lb lbs ft oz");
    c->at = to;
    if (slot == SLOT_NEW && clause->olds.len && is_labelled_figure(clause->olds.at) && !is_alpha(from->text.p[0])) {
        Str *old = &clause->olds.at[0].text;
        size_t space = str_rfind_char(*old, ' ');
        clause->topic = str_slice(*old, 0, space);
        *old = str_from(*old, space + 1);
    }
    fill_slot(c, clause, slot,
              (Operand){.form = FORM_BARE, .text = text_between(from, to - (is_sign(to - 1, ",") && to - from > 1))});
    return true;
}

// value = quotation | sign? number word?, which may be a unit
static const Token *value_end(const Token *token) {
    if (token->kind == TOKEN_QUOTE) {
        return token + 1;
    }
    token += token->kind == TOKEN_SIGN && (is_sign(token, "+-$") || str_eq(token->key, S("£"))) && !token[1].space;
    if (token->kind != TOKEN_NUMBER && !is_term(token, T_CARDINAL)) {
        return NULL;
    }
    for (token++;
         token->kind == TOKEN_SIGN && !token->space && (is_sign(token, "%/\"") || str_eq(token->key, S("”")));) {
        token += 1 + (is_sign(token, "/") && token[1].kind == TOKEN_NUMBER);
    }
    for (int words = 0;
         words < 2 && token->kind == TOKEN_WORD && token->space != SPACE_PARAGRAPH && !is_term(token, T_LINK) &&
         !is_term(token, T_FINITE) && !is_term(token, T_MINOR) && !starts_sentence(token);
         words++) {
        token++;
    }
    return token;
}

static const Token *after_as_printed(const Token *token) {
    const Token *as = token + is_sign(token, ",");
    return is_word(as, "as") && is_word(as + 1, "printed stated listed shown given") ? as + 2 : token;
}

const Token *find_contrast(const Token *token) {
    const Token *end = value_end(token);
    if (!end) {
        return NULL;
    }
    end += token->kind == TOKEN_QUOTE && end->kind == TOKEN_WORD && !end->listing && !starts_sentence(end);
    bool bracket = is_sign(end, "(");
    const Token *word = end + is_sign(end, ",(-");
    const Token *old = is_joint(word, JOINT_NOT) || (bracket && is_joint(word, JOINT_FROM))
                           ? phrase_at(word, T_LINK, NULL)
                       : word > end && is_word(word, "was were formerly previously") ? word + 1
                                                                                     : NULL;
    end = old && (old->kind == TOKEN_QUOTE) == (token->kind == TOKEN_QUOTE) ? value_end(old) : NULL;
    end = end ? after_as_printed(end) : NULL;
    if (!end || (bracket && !is_sign(end++, ")"))) {
        return NULL;
    }
    // In "3 (not 2) hexes" the unit is that of both.
    end += bracket && end->kind == TOKEN_WORD && !end->listing && !starts_sentence(end) && old[1].kind == TOKEN_SIGN;

    return starts_sentence(end) || is_sign(end, ".;") ? old : NULL;
}

static Operand value_at(const Token *token) {
    return token->kind == TOKEN_QUOTE ? (Operand){.text = token->key, .form = FORM_QUOTED, .quoting = token->quoting}
                                      : (Operand){.text = text_between(token, value_end(token)), .form = FORM_BARE};
}

// Whether a verb that rules use as often as sheets do leads into a contrast: "is 4, not 3".
static bool states_contrast(const Token *token) {
    return is_word(token, "is are costs cost has have") && find_contrast(token + 1);
}

// contrast = "is"? value (","? "not" value | "(" ("not" | "was" | "from") value ")")
bool take_contrast(Cursor *c, Clause *clause) {
    bool stated = !clause->verb && !clause->joint && !clause->led && states_contrast(c->at);
    bool open = verb_swaps(clause->verb) && open_slot(clause) == SLOT_NEW && !clause->reference;
    const Token *new = c->at + stated;
    // In "Speed should be 2, not 3" the subject was not the old text after all.
    bool subject = clause->olds.len == 1 && clause->olds.at[0].form == FORM_BARE && clause->verb >= VERB_READ &&
                   clause->olds.at[0].text.p < clause->verb_at->text.p;
    const Token *old = (stated || open) && (!clause->olds.len || subject) ? find_contrast(new) : NULL;
    if (!old) {
        return false;
    }
    clause->topic = subject ? clause->olds.at[--clause->olds.len].text : clause->topic;
    clause->verb_at = stated ? c->at : clause->verb_at;
    clause->verb = stated ? VERB_BE : clause->verb;
    fill_slot(c, clause, SLOT_NEW, value_at(new));
    fill_slot(c, clause, SLOT_OLD, value_at(old));
    for (c->at = value_end(old); !starts_sentence(c->at) && !is_sign(c->at, ".;");) {
        c->at++;
    }
    return true;
}

static void note_name(Cursor *c, Clause *clause, Str name) {
    clause->owned = true;
    PUSH(c->arena, &clause->place.mentions,
         (Mention){.step = {.unit = UNIT_NAMED, .name = name, .loose = true}, .fleeting = true});
}

// "The Lancer's cost" and "the cost of the Lancer" are under Lancer, if the book has that there.
static void note_owner(Cursor *c, Clause *clause, const Token *from, const Token *to) {
    const Token *first = from + is_term(from, T_ARTICLE);
    // In "the Cost of Woods" the name comes second.
    first += is_term(first, T_PROPERTY) && is_word(first + 1, "of for");
    while (first < to && !is_capitalised(first)) {
        first++;
    }
    for (const Token *word = from; word + 2 < to; word++) {
        if (is_word(word, "of for") && is_word(word + 1, "the") && (to - word == 3 || word[2].kind == TOKEN_NUMBER)) {
            note_name(c, clause, text_between(word + 2, to));
            return;
        }
    }
    first =
        first == to && str_ends(from[is_term(from, T_ARTICLE)].key, S("'s")) ? from + is_term(from, T_ARTICLE) : first;
    const Token *end = first;
    while (end < to && (is_capitalised(end) || end == first) &&
           !(end > first && end + 1 == to && is_term(end, T_PROPERTY) && clause->verb) &&
           (end == first || !str_ends(end[-1].key, S("'s")))) {
        end++;
    }
    Str name = text_between(first, end);
    bool owns = end > first && str_ends(end[-1].key, S("'s"));
    name.len -= !owns ? 0 : str_ends(name, S("'s")) ? strlen("'s") : strlen("’s");
    bool general = owns && (is_word(from, "this") || is_own_kind(c, first));
    if (end > first && !general &&
        (owns || (first > from + 1 && end == to) || (end < to && !is_word(end, "value characteristic")))) {
        note_name(c, clause, name);
    }
}

// topic = words, before "from ... to", "to" or "should be": "the range", "the Lancer's cost"
bool take_topic(Cursor *c, Clause *clause) {
    const Token *from = c->at;
    if (clause->joint || clause->olds.len || clause->new.form || clause->topic.len || from->kind != TOKEN_WORD ||
        (clause->verb != VERB_NONE && clause->verb != VERB_CHANGE) ||
        (is_term(from, T_CONDITION) && !(clause->object && is_word(from, "for")) &&
         !(clause->verb && is_word(from, "this")))) {
        return false;
    }
    for (const Token *token = from + 1; token - from <= LONGEST_TOPIC; token++) {
        int32_t verb = 0;
        bool ends =
            clause->verb
                ? is_word(token, "from to")
                : (phrase_at(token, T_VERB, &verb) &&
                   (verb == VERB_BE || verb == VERB_READ || (verb & ~VERB_WEAK) == (VERB_CHANGE | VERB_PASSIVE) ||
                    ((verb & VERB_MASK) == VERB_CHANGE && is_word(token + 1, "from to") &&
                     str_ends(token->text, S("ed"))))) ||
                      is_joint(token, JOINT_WAS) || states_contrast(token);
        if (token->space >= SPACE_LINE && is_capitalised(token) && !is_term(token - 1, T_MINOR)) {
            break;
        }
        if ((ends && !is_word(token, "read")) || (token->kind == TOKEN_WORD && resumes_instruction(c, token))) {
            note_owner(c, clause, from, token);
            clause->topic = text_between(from + is_term(from, T_ARTICLE), token);
            clause->words = false;
            c->at = token;
            return true;
        }
        bool order = phrase_at(token, T_VERB, &verb) && verb <= VERB_READ;
        if ((token->kind != TOKEN_WORD && token->kind != TOKEN_NUMBER) ||
            (is_term(token, T_FINITE) && !is_capitalised(token)) || is_term(token, T_ORDINAL) || order ||
            is_term(token, T_HEDGE)) {
            break;
        }
    }
    return false;
}

// cited = unit? number
static bool take_cited(Cursor *c, Operand *operand) {
    const Token *start = c->at;
    if (take_term(c, T_UNIT, NULL)) {
        take_sign(c, ".");
    }
    *operand = (Operand){.form = FORM_BARE};
    return (take_rule_number(c, true, &operand->text) &&
            (starts_sentence(c->at) || c->at->kind == TOKEN_SIGN || c->at->listing)) ||
           back_to(c, start);
}

// reference = "the reference" ("to" (quotation | cited | name))?; after it, an operand may be `"to"? cited`
bool take_reference(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    Operand operand;
    if (clause->reference) {
        Slot slot = open_slot(clause);
        if (clause->verb == VERB_BE || clause->joint == JOINT_NOT) {
            take_word(c, "to");
        }
        if ((slot == SLOT_OLD || slot == SLOT_NEW) && take_cited(c, &operand)) {
            fill_slot(c, clause, slot, operand);
            return true;
        }
        return (c->at > start && c->at->kind == TOKEN_QUOTE) || back_to(c, start);
    }
    if ((clause->verb != VERB_NONE && clause->verb != VERB_CHANGE) || clause->joint ||
        !take_term(c, T_REFERENCE, NULL)) {
        return false;
    }
    clause->reference = true;
    clause->topic = text_between(start, c->at);
    if (!take_word(c, "to")) {
        return true;
    }
    if (take_cited(c, &operand)) {
        fill_slot(c, clause, SLOT_OLD, operand);
    } else if (c->at->kind != TOKEN_QUOTE) {
        const Token *name = c->at;
        while (c->at->kind == TOKEN_WORD && c->at - name < LONGEST_TOPIC && !is_term(c->at, T_WITHIN) &&
               !is_term(c->at, T_FINITE) && !is_term(c->at, T_LINK)) {
            c->at++;
        }
    }
    return true;
}
