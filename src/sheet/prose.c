// An entry that is no instruction: a note to attach, or a change that a person must make.
#include "sheet/reading.h"

enum { NEAR_QUOTES = 6 }; // in tokens

// Whether it has a quotation and names a sentence, a paragraph or a word: rules speak of neither.
static bool speaks_of_wording(const Token *from, const Token *to) {
    bool quotes = false;
    bool names = false;
    for (; from < to; from++) {
        int32_t unit = 0;
        quotes |= from->kind == TOKEN_QUOTE && from->quoting == QUOTED_MARKS;
        names |=
            phrase_at(from, T_UNIT, &unit) && (unit == UNIT_SENTENCE || unit == UNIT_PARAGRAPH || unit == UNIT_WORD);
    }
    return quotes && names;
}

// Whether a first sentence has what only instructions have, whatever its verb: two quotations a few words apart, a
// quotation beside a position, or no verb that a rule would have.
static bool looks_like_edit(const Token *from, const Token *to) {
    const Token *quote = NULL;
    bool finite = false;
    for (const Token *token = from; token < to; token++) {
        int32_t joint = 0;
        finite |= is_term(token, T_FINITE) || is_word(token, "means mean refers refer includes applies counts denotes");
        if (token->kind != TOKEN_QUOTE || token->quoting != QUOTED_MARKS) {
            continue;
        }
        bool listed = is_word(token - 1, "and or nor means") || is_sign(token - 1, ",/") || token - 1 == quote;
        bool sided = phrase_at(token - 1, T_LINK, &joint) && (joint == JOINT_AFTER || joint == JOINT_BEFORE);
        if (quote &&
            (sided || (token - quote <= NEAR_QUOTES && !listed &&
                       (is_sign(token + 1, ".!;,(") || token + 1 == to || is_word(token + 1, "after before"))))) {
            return true;
        }
        quote = token;
    }
    // `Bin "or river".`
    return quote && !finite && from->kind == TOKEN_WORD && !is_term(from, T_ARTICLE) && !is_term(from, T_CONDITION) &&
           (quote + 1 + is_sign(quote + 1, ".") == to || is_term(quote + 1, T_EDGE) ||
            (quote == from + 1 && is_term(quote + 1, T_LINK)));
}

// "The limit is now 4" speaks of the book, and "the unit is now routed" of the game.
static bool tells_of_change(const Token *from) {
    const Token *to = is_term(from, T_CONDITION) && !is_word(from, "this these") ? from : next_sentence(from);
    for (const Token *token = from; token < to; token++) {
        const Token *value = token + 2 + is_sign(token + MIN(2, to - token), "+-$");
        bool now = value < to && ((is_word(token, "is are") && is_word(token + 1, "now")) ||
                                  (is_word(token, "now") && is_word(token + 1, "has have")));
        if (is_term(token, T_NEWS) || (now && (value->kind == TOKEN_NUMBER || value->kind == TOKEN_QUOTE))) {
            return true;
        }
    }
    return false;
}

// "Units should be placed face down" is a rule, and "the marsh should be white" a complaint.
static bool complains(const Token *token) {
    const Token *after = phrase_at(token, T_COMPLAINT, NULL);
    bool participle = after && (str_ends(after->text, S("ed")) ||
                                is_word(after, "kept done made taken put set held drawn chosen left able"));
    return after &&
           !(participle && is_word(after - 1, "be") && phrase_at(token, T_VERB, NULL) <= after &&
             !is_word(after, "listed printed labelled labeled named called marked numbered rated colored coloured"));
}

void judge_prose(const Cursor *c, Reading *reading) {
    bool explains =
        reading->label_kind == LABEL_EXPLAINS || reading->label_kind == LABEL_ADDS || reading->label_kind == LABEL_NEW;
    reading->question |= is_sign(next_sentence(reading->body) - 1, "?");
    if (reading->question || reading->component) {
        reading->problem = NULL;
        return;
    }
    for (const Token *token = reading->body; token < c->end && !reading->problem; token++) {
        int32_t verb = 0;
        const Token *after = phrase_at(token, T_VERB, &verb);
        bool quotes = after && (after->kind == TOKEN_QUOTE || after->kind == TOKEN_UNCLOSED || is_sign(after, ":")) &&
                      !(verb & VERB_WEAK) && verb <= VERB_READ && !str_ends(token->text, S("ed")) &&
                      !(verb == VERB_READ && after - token == 1);
        // No rule starts a sentence with one of these.
        quotes |= !explains && is_word(token, "change delete insert amend reword substitute") &&
                  is_capitalised(token) &&
                  (is_sign(token - 1, ":") || (starts_sentence(token) && is_word(token, "delete reword")) ||
                   (token->space == SPACE_WORD && is_sign(token - 1, "-")));
        if (quotes || (!explains && complains(token))) {
            reading->problem =
                quotes ? "it was not understood" : "it says that the text is wrong, but not which words to change";
            reading->stuck = quotes ? MAX(reading->stuck, c->at) : NULL;
        }
    }
    if (!reading->problem && !explains &&
        (speaks_of_wording(c->first, c->end) || looks_like_edit(reading->body, next_sentence(reading->body)))) {
        reading->problem = "it was not understood";
        reading->stuck = MAX(reading->stuck, c->at);
    }
    if (!reading->problem && !explains && tells_of_change(reading->body)) {
        reading->problem = "it says that the text has changed, but not which words";
        reading->stuck = NULL;
    }
    if (!reading->problem && (reading->label_kind == LABEL_CORRECTS || reading->label_kind == LABEL_DELETES) &&
        reading->label.len) {
        reading->problem = "it is marked as a change, but does not say which words to change";
        reading->stuck = NULL;
    }
}
