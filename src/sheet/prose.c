// An entry that is no instruction: a note to attach, or a change that a person must make.
#include "sheet/reading.h"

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
        if (quotes || (!explains && complains(token))) {
            reading->problem =
                quotes ? "it was not understood" : "it says that the text is wrong, but not which words to change";
            reading->stuck = quotes ? MAX(reading->stuck, c->at) : NULL;
        }
    }
    if (!reading->problem && !explains && speaks_of_wording(c->first, c->end)) {
        reading->problem = "it was not understood";
        reading->stuck = MAX(reading->stuck, c->at);
    }
    if (!reading->problem && (reading->label_kind == LABEL_CORRECTS || reading->label_kind == LABEL_DELETES) &&
        reading->label.len) {
        reading->problem = "it is marked as a change, but does not say which words to change";
        reading->stuck = NULL;
    }
}
