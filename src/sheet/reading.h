// The grammar of a whole entry: a head that says where, then instructions and their reason, or prose.
#pragma once

#include "sheet/clause.h"

typedef enum Gist {
    GIST_PLACE,      // an address, a name or a label, and nothing else
    GIST_EDITS,      // one instruction or more
    GIST_UNFINISHED, // the start of one
    GIST_PROSE,      // anything else
} Gist;

// Texts are slices of the entry.
typedef struct Reading {
    Cursor cursor;
    Gist gist;
    Place head;
    size_t settled; // how many of the head's mentions are an address even if prose follows
    Str label;
    LabelKind label_kind;
    const Token *body; // what follows those and the label

    VEC(Clause) clauses; // a sentence that asks for a change in words not understood is VERB_MANUAL
    Str preface;         // prose before the first instruction
    Str reason;

    const Token *stuck;  // where the longest attempt at an instruction stopped
    const char *problem; // set if this is prose that asks for a change

    bool located;    // it starts with a page or a rule
    bool set_off;    // a colon, a dash or a label divides its head from the rest
    bool question;   // and perhaps its answer
    bool component;  // it is about the map or the counters
    bool goes_on;    // "also", "ibid.": it is about the page of the entry before
    bool open_quote; // a quotation is not closed
} Reading;

// `listed` says that a first "1." or "(a)" only counts the entries. `label` is that of the sheet's section.
Reading read_entry(Arena *arena, const Vocabulary *vocabulary, Str text, bool listed, LabelKind label);

// instructions = clause (joiner clause | reason)*, to the end of the entry. In instructions.c.
bool take_instructions(Cursor *c, Reading *reading, const Setting *setting);

// Parts of the head, in labels.c.
bool take_serial(Cursor *c, bool listed);
bool take_tag(Cursor *c, const Reading *reading);
bool take_label(Cursor *c, Reading *reading);
bool take_component(Cursor *c, Reading *reading);
bool take_lead_in(Cursor *c);
bool take_field(Cursor *c);

// "Old:", "Current text:".
bool labels_old_text(const Token *token);

// Sets `problem` if the body says that the text is wrong, or holds an instruction that was not understood. In prose.c.
void judge_prose(const Cursor *c, Reading *reading);

// Whether its last operand is unquoted text, which may go on in the next paragraph.
bool reading_ends_in_block(const Reading *reading);
