// The grammar of addresses: steps as an entry mentions them, and the addresses that they add up to.
#pragma once

#include "sheet/token.h"

// Texts are slices of the entry.
typedef struct Mention {
    Step step;
    bool also;     // starts another address: the "5.3" of "5.2 and 5.3"
    bool plural;   // "the paragraphs"
    bool under;    // a name that may stand inside a paragraph mentioned before it
    bool heading;  // "the Retreat heading": its words, unless something is said to be in or under it
    bool fleeting; // holds for its own instruction, and not for those after it
    bool until;    // ends a stretch that starts at the line mentioned before
    bool vague;    // stands for a place that emend cannot find, so only words that stand once around it can be changed
    bool relative; // is `shift` units on from the place of the edit before
    int shift;
} Mention;

// Outermost first within each phrase; otherwise as written.
typedef struct Place {
    VEC(Mention) mentions;
    bool rough; // "near the top of the page", which puts any count in doubt
} Place;

typedef VEC(Address) Addresses;

// What may stand for a step besides a unit and its count or name.
typedef enum Allow {
    ALLOW_NUMBER = 1 << 0, // a rule number by itself
    ALLOW_NAME = 1 << 1,   // a heading by itself
} Allow;

// One phrase of an address: "page 5", "the last sentence of 9.4", "3rd and 4th bullets".
bool take_place(Cursor *c, Place *place, unsigned allow);

// The same after "in", "on" or "under".
bool take_place_within(Cursor *c, Place *place);

// Whether take_place would succeed at `token`.
bool place_at(const Cursor *c, const Token *token, unsigned allow);

static inline void mention(Cursor *c, Place *place, Mention one) { PUSH(c->arena, &place->mentions, one); }

// "(c)", "(iv)", "(2)", "c".
bool take_marker(Cursor *c, Str *name);

// In landmark.c: "the next line", "equation (3.2)", "2:1 column", "top right".
bool take_odd_step(Cursor *c, Place *place);

// "For the sling" after "the Range entry".
bool take_row_owner(Cursor *c, Place *place);

// "Above the table" after "in the paragraph".
void take_landmark(Cursor *c, Place *place);

// A name in lower case, between "in" and an instruction that quotes: `In cure wounds, change "a" ...`.
bool take_lower_name(Cursor *c, Place *place);

// "second", "3rd", "last"; "two", "2".
bool take_ordinal(Cursor *c, int32_t *count);
bool take_cardinal(Cursor *c, int32_t *count);

// "9.16", "[9.16]", "(9.16)"; with `any`, also "9" and "IV".
bool take_rule_number(Cursor *c, bool any, Str *number);

// A name with a noun that says what it is ("the Basic Terms section", "the row for Cavalry"), or a bare one.
bool take_named(Cursor *c, Place *place, unsigned allow);

// "Spell's", in "the spell's range": the possessive of a word for the place already reached.
bool is_own_kind(const Cursor *c, const Token *token);

// The words by which the unit just read is known: `beginning "Boats"`.
void take_detail(Cursor *c, Step *step);

// A bare name in the head of an entry, which ends with its line.
bool take_head_name(Cursor *c, Place *place);

// Whether a number is the label of a row or column: "2-1 column".
static inline bool labels_table(const Token *token) {
    return token->kind == TOKEN_NUMBER && token[1].space != SPACE_PARAGRAPH && is_word(token + 1, "row column") &&
           is_lower(token[1].text.p[0]) && token[2].kind != TOKEN_NUMBER;
}

// Whether the words in [from, to) are written as a heading is, with capitals.
bool is_title_case(const Token *from, const Token *to);

// The addresses that mentions add up to, each sorted outermost first. False if they contradict each other.
bool place_addresses(Arena *arena, const Mention *mentions, size_t count, Addresses *addresses);

// `own` after those steps of `outer` that enclose it. A page or a rule starts afresh.
Address address_inherit(Arena *arena, const Address *outer, const Address *own);

// Lower for a unit that encloses another.
int unit_rank(Unit unit);

static inline bool step_is_generic(const Step *step) {
    return !step->first && !step->name.len && !step->begins.len && !step->contains.len;
}
