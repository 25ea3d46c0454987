// clause = part*, where a part is a verb, a place, an operand, a count or a word that joins two of these.
#include "sheet/clause.h"

enum { MOST_PARTS = 200, LONGEST_LEGEND = 8 };

static bool is_complete(const Clause *clause) {
    if (clause->joint || clause->follows || clause->words || clause->brackets) {
        return false;
    }
    if (clause->manner) {
        return clause->manner == VERB_MUTUAL ? clause->object || clause->passive : clause->olds.len > 0;
    }
    switch (clause->verb) {
    case VERB_NONE:
    case VERB_MANUAL:
        return false;
    case VERB_DELETE:
        return true;
    case VERB_MOVE:
        return (clause->object || clause->olds.len || clause->passive || is_term(clause->verb_at + 1, T_LINK)) &&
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

// The first operand of `substitute "a" with "b"`, `read "a" as "b"` and `prefix "a" with "b"` was not the new text.
static void turn_round(Cursor *c, Clause *clause, Joint joint) {
    bool swap = (clause->verb == VERB_SUBSTITUTE && (joint == JOINT_WITH || joint == JOINT_TO) && !clause->weak) ||
                (clause->verb == VERB_READ && joint == JOINT_AS) ||
                (clause->verb == VERB_TITLE && (joint == JOINT_TO || joint == JOINT_AS));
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
    bool stretch =
        joint == JOINT_TO && clause->olds.len == 1 && c->at->kind == TOKEN_QUOTE &&
        (clause->verb == VERB_DELETE || (!clause->verb && is_word(c->at + 1 + is_sign(c->at + 1, ","), "substitute")) ||
         (clause->verb == VERB_CHANGE && is_word(c->at + 1, "with by")));
    // "A bullet that reads", but "the bullet that reads".
    joint = joint == JOINT_WAS && verb_adds(clause->verb) && clause->adds && !clause->new.form ? JOINT_READ : joint;
    joint = joint == JOINT_UPTO && is_word(start, "up down") && is_word(clause->verb_at, "bump") ? JOINT_TO : joint;
    turn_round(c, clause, (Joint)joint);
    clause->exclusive |= joint == JOINT_FROM && !clause->olds.len && is_word(clause->verb_at, "leave");
    clause->joint = stretch ? JOINT_UPTO : (Joint)joint;
    clause->colon = is_sign(c->at - 1, ":") || is_word(c->at - 1, "text wording");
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
    // "Keywords" at the end of a line is a heading.
    bool heading = !clause->verb && is_capitalised(start) && start[1].space >= SPACE_LINE && is_capitalised(start + 1);
    if (clause->words || heading || (clause->colon && is_capitalised(start)) || !take_term(c, T_WORDS, NULL)) {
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
        bool whole = is_word(c->at - 1, "text wording language") &&
                     (c->at - start < 2 || is_word(c->at - 2, "the this existing"));
        if (!verb_adds(clause->verb) && !clause->joint) {
            clause->topic = whole ? clause->topic : text_between(start + is_term(start, T_ARTICLE), c->at);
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

// separator = "," | ":" | "-" | "(" | ")" | "." while more is needed
static bool take_separator(Cursor *c, Clause *clause, bool complete) {
    const Token *token = c->at;
    bool signed_number =
        is_sign(token, "-") && token[1].kind == TOKEN_NUMBER && token[1].space == SPACE_NONE && token->space;
    bool bullet = is_sign(token, "-") && token->space >= SPACE_LINE;
    if (is_sign(token, ":")) {
        clause->colon = true;
    } else if (is_sign(token, "(") && !clause->colon && !clause->joint &&
               !(complete && is_word(token + 1, "also and likewise similarly"))) {
        clause->brackets++;
    } else if (is_sign(token, ")") && clause->brackets) {
        clause->brackets--;
    } else if (signed_number || (bullet && clause->verb) || !is_sign(token, complete ? ",-" : ",-.;")) {
        return false;
    }
    c->at++;
    return true;
}

// fault = "is wrong and" | "is a misprint", after the old text or its place
static bool take_fault(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *end = clause->verb ? NULL : phrase_at(c->at, T_FAULT, NULL);
    bool subject = clause->olds.len || clause->led || (setting->placed && end && is_word(end - 1, "and misnumbered"));
    if (!end || !subject || phrase_at(c->at, T_VERB, NULL) >= end) {
        return false;
    }
    if (clause->led && !clause->olds.len && clause->context.form == FORM_QUOTED) {
        PUSH(c->arena, &clause->olds, clause->context);
        clause->context = (Operand){0};
        clause->led = false;
    }
    clause->misnumbered |= is_word(c->at + 1, "misnumbered");
    c->at = end;
    return true;
}

static bool take_filler(Cursor *c, const Clause *clause) {
    // `Take "not" out`.
    if (clause->verb == VERB_DELETE && clause->olds.len && take_word(c, "out off")) {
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

// legend = "(" words ")", which says how the new text shows what is new: "(changes in bold)"
static bool take_legend(Cursor *c, const Clause *clause) {
    const Token *end = is_sign(c->at, "(") && !clause->colon ? after_bracket(c->at) : NULL;
    if (!end || !is_sign(end, ":") || !verb_swaps(clause->verb) ||
        !is_word(c->at + 1, "changes change new additions added") ||
        !is_word(end - 2, "bold boldface italics underlined highlighted red blue green magenta") ||
        end - c->at > LONGEST_LEGEND) {
        return false;
    }
    c->at = end;
    return true;
}

static bool take_part(Cursor *c, Clause *clause, const Setting *setting) {
    bool complete = is_complete(clause) && !deletes_nothing_yet(clause);
    if (c->at->kind == TOKEN_QUOTE) {
        bool noun = c->at[1].kind == TOKEN_WORD && (is_term(c->at + 1, T_KIND) || is_term(c->at + 1, T_UNIT));
        bool number = c->at->text.p[0] == '[' && c->at->key.len < 16;
        return take_verb(c, clause) ||
               ((noun || number) &&
                (take_new_unit(c, clause) || take_object(c, clause, setting) || take_joined_place(c, clause))) ||
               take_new_number(c, clause, setting) || (clause->verb == VERB_MOVE && take_joined_place(c, clause)) ||
               take_quoted(c, clause) || take_block(c, clause, setting);
    }
    if (take_legend(c, clause)) {
        return true;
    }
    // The commonest parts need none of the trials below.
    bool quoted = c->at->kind == TOKEN_WORD && c->at[1].kind == TOKEN_QUOTE && !clause->colon && !clause->follows;
    if (quoted && (clause->verb ? clause->verb == VERB_CHANGE && clause->olds.len && !complete && !clause->reference &&
                                      is_word(c->at, "to with") && take_joint(c, clause)
                                : take_verb(c, clause))) {
        return true;
    }
    bool explains = setting->label == LABEL_EXPLAINS || setting->label == LABEL_ADDS;
    if (take_pivot(c, clause) || (!explains && take_contrast(c, clause)) || take_text_first(c, clause, setting)) {
        return true;
    }
    if (c->at->kind == TOKEN_SIGN && !is_sign(c->at, "(") && take_separator(c, clause, complete)) {
        return true;
    }
    return take_fault(c, clause, setting) || take_verb(c, clause) || take_reference(c, clause) ||
           take_new_number(c, clause, setting) || take_quoted(c, clause) || take_aside(c, clause) ||
           take_how_many(c, clause) || take_rest(c, clause) || take_edge(c, clause) || take_new_unit(c, clause) ||
           take_follows(c, clause) || take_object(c, clause, setting) || take_joined_place(c, clause) ||
           take_free_place(c, clause, complete) || take_words(c, clause) || take_filler(c, clause) ||
           (!(complete && starts_reason(c->at)) && take_joint(c, clause)) || take_block(c, clause, setting) ||
           (!complete && take_bare(c, clause, setting)) || take_topic(c, clause) ||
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
    return starts_sentence(token) || is_sign(token, clause->verb == VERB_REPEAT ? ".!;,()" : ".!;,(-:") ||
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
    clause->news.at = trial.news.at;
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
