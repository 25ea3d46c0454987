// The grammar of one instruction: a verb, with places, operands and counts around it in any order.
//
// A clause is read without regard to the entries around it. build.h gives it its meaning.
#pragma once

#include "sheet/place.h"

typedef enum Form {
    FORM_NONE,
    FORM_QUOTED,
    FORM_MARK,  // "a comma"
    FORM_BARE,  // words without marks
    FORM_BLOCK, // all that follows a colon
} Form;

// Texts are slices of the entry.
typedef struct Operand {
    Str text;
    Str last; // the other end of `from "this" to "that"`
    int32_t nth;
    uint32_t times;
    bool all;
    bool spare, doubled; // "the extra", "the duplicate"
    char mark;           // that goes before the text
    uint8_t form;        // Form
    uint8_t quoting;     // Quoting
} Operand;

typedef VEC(Operand) Operands;

// What the next operand would be.
typedef enum Slot {
    SLOT_NONE,
    SLOT_OLD,
    SLOT_NEW,
    SLOT_ANCHOR,
    SLOT_ANCHOR2,
    SLOT_CONTEXT,
    SLOT_LAST,
    SLOT_RESULT
} Slot;

// What the rest of the entry tells a clause.
typedef struct Setting {
    LabelKind label;
    bool placed;   // there is an address
    bool numbered; // it has a rule number
    bool close;    // it goes down to a line, a sentence or a cell, so unquoted words are safer to trust
    bool cell;     // it is one cell
    bool probe;    // only asks whether an instruction starts here
    int32_t verb;  // to use if the clause has none, as in `change "a" to "b" and "c" to "d"`
} Setting;

typedef struct Clause {
    Str text;
    const Token *verb_at;
    Verb verb;
    bool passive, weak, hosted;
    int32_t manner; // the verb's bit of VERB_MANNER, if any
    Joint joint;    // that awaits its operand

    Place place, target;
    bool object;    // the verb acts on the last place itself
    bool relative;  // `side` is of the place
    bool rest;      // everything on that side
    bool exclusive; // Parliament's `leave out from "a" to "b"` leaves both in
    Side side;

    Operands olds, anchors;
    Operands news; // one for each of `olds`, if they do not share `new`
    Operand new, anchor2, context, result;
    bool led;           // the context came before the verb, and may be the old text
    const Token *split; // a later "to" at which unquoted words may also be divided
    int32_t nth;
    uint32_t times;
    bool all;

    Unit adds;
    bool adds_many;
    int32_t position; // that the new unit takes
    Str number;
    bool reletters;  // the number is an item's marker
    Str parent;      // the rule that such an item is said to be in
    Strs references; // the earlier edits of "alter ... as 21.5.2 above"

    Str lead;       // a word that stands before both the old figure and the new
    Str topic;      // "the cost", which names what changes but is not its text
    bool owned;     // the topic names what it is of, which is among the places
    bool reference; // the topic is a citation
    bool follows;   // "the following" awaits its text
    bool words;     // so does "the words"
    bool literal;   // the entry has called an operand "the word"
    bool misnumbered;
    bool contrasts; // the old text follows the new, as in `"b", not "a"`, and may be given in short
    bool colon;
    bool joined;  // it is in one sentence with the clause before
    int brackets; // that are open

    const Token *stuck;  // where reading stopped
    const char *problem; // why, if there is more to say
} Clause;

// Reads the longest complete instruction. If there is none it sets `stuck` and leaves the cursor.
bool take_clause(Cursor *c, Clause *clause, const Setting *setting);

// Whether it has quotations or names a unit of text, and so can be no sentence of a rule.
bool clause_is_firm(const Clause *clause);

static inline bool verb_adds(Verb verb) { return verb >= VERB_INSERT && verb <= VERB_PREPEND; }
static inline bool verb_swaps(Verb verb) {
    return (verb >= VERB_CHANGE && verb <= VERB_REPLACES) || (verb >= VERB_READ && verb <= VERB_TITLE);
}

// The verb, in verb.c. With set_verb, what came before it takes its part.
bool take_verb(Cursor *c, Clause *clause);
void set_verb(Cursor *c, Clause *clause, int32_t verb);

// The places, in locate.c.
bool take_object(Cursor *c, Clause *clause, const Setting *setting);
bool take_joined_place(Cursor *c, Clause *clause);
bool take_free_place(Cursor *c, Clause *clause, bool complete);
bool take_edge(Cursor *c, Clause *clause);
bool take_rest(Cursor *c, Clause *clause);
bool take_new_unit(Cursor *c, Clause *clause);
bool take_new_number(Cursor *c, Clause *clause, const Setting *setting);

// The operands, in operand.c and bare.c.
Slot open_slot(const Clause *clause);
void fill_slot(Cursor *c, Clause *clause, Slot slot, Operand operand);
bool take_quoted(Cursor *c, Clause *clause);
bool take_aside(Cursor *c, Clause *clause);
bool take_block(Cursor *c, Clause *clause, const Setting *setting);
bool take_bare(Cursor *c, Clause *clause, const Setting *setting);
bool take_topic(Cursor *c, Clause *clause);
bool take_reference(Cursor *c, Clause *clause);
bool take_how_many(Cursor *c, Clause *clause);

// The second half of `4 hexes, not 3.` or `"b" (was "a")` if such a pair starts at this token and ends its sentence.
const Token *find_contrast(const Token *token);
bool take_contrast(Cursor *c, Clause *clause);

// Whether an instruction that no rule would hold starts at this token.
bool starts_firm_clause(const Cursor *c, const Token *token);

// Whether the reason for an edit starts at this token.
bool starts_reason(const Token *token);

// The first token in [from, to) that starts a line such as "Change to:", or NULL.
const Token *find_pivot(const Token *from, const Token *to);
