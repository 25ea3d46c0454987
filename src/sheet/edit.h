// What an entry of a sheet asks for, whichever way its publisher phrased it.
#pragma once

#include "doc/print.h"

typedef enum Unit {
    UNIT_NONE,
    UNIT_PAGE,      // name is its label
    UNIT_COLUMN,    // of a page
    UNIT_RULE,      // name is its bare number; also a clause, a section or an exercise
    UNIT_NAMED,     // name is a heading, a run-in title, a term, a caption or a row's label: the book says which
    UNIT_PARAGRAPH, //
    UNIT_ITEM,      // a bullet by count, or a marked item by name ("H", "2")
    UNIT_EXAMPLE,   // an example or note that trails a rule
    UNIT_FOOTNOTE,  //
    UNIT_TITLE,     // the words of the heading reached so far
    UNIT_TABLE,     // name is its number or words of its caption; empty for the only one there
    UNIT_ROW,       // by count or by label
    UNIT_CELL,      // a table's column, by count or by label; after a row, one cell
    UNIT_SENTENCE,  //
    UNIT_LINE,      //
    UNIT_WORD,      //
} Unit;

// One step inwards. With neither a count nor a name it means "the paragraph", "this sentence".
typedef struct Step {
    Unit unit;
    int32_t first, last;  // from 1, or from -1 for the last; `last` is 0 unless it is a range
    int32_t other;        // the count in the other printing: 13 in "14(13)"
    Str name, last_name;  // `last_name` ends a range of pages or rules
    Str called;           // a rule with its word ("Exercise 7"), for a book that has that as a heading
    Str begins;           // the words that the unit starts with
    Str contains;         // words that the unit holds
    Str ends;             // the words that a stretch ends with, if it is more than the block that it starts with
    int32_t nth, nth_end; // which match of those two, from 1; 0 if the entry does not say
    bool is_stretch;      // of whole blocks, by `begins` and `ends`
    bool loose;           // may be no address at all (a title beside a rule number): unread if the book lacks it
    bool hint;            // from a heading of the sheet: where to look first
    bool marked;          // only a name that the book marks as one, and no words that a paragraph starts with
    bool by_figure;       // its count is a figure, which may be a label too: "row 7"
} Step;

// Outermost first.
typedef VEC(Step) Address;

// As in the JSON.
typedef enum Op {
    OP_INSERT,     // new_text on `side` of `anchor`, or between `anchor` and `anchor2`
    OP_DELETE,     // old_text
    OP_SUBSTITUTE, // new_text for old_text; with no old_text, new_text has ellipses at its edges
    OP_APPEND,     // new_text at the end of the unit addressed
    OP_PREPEND,    // or at its start
    OP_REPLACE,    // the unit addressed; old_text, if given, is what it must read
    OP_REMOVE,     // the same
    OP_ADD,        // a new unit of kind `adds` on `side` of the unit addressed, or a new rule by its `number`
    OP_MOVE,       // the unit addressed, to `side` of `target`
    OP_RENUMBER,   // the rule addressed, as `number`
    OP_ATTACH,     // prose after the rule addressed; with no address, to the closing section
    OP_REPEAT,     // the edits in `repeats`, within `address`
    OP_MANUAL,     // for a person; `problem` says why
} Op;

typedef enum Side { SIDE_NONE, SIDE_BEFORE, SIDE_AFTER, SIDE_START, SIDE_END } Side;

typedef enum Quoting { QUOTED_NOT, QUOTED_MARKS, QUOTED_BRACKETS } Quoting;

// What a word of an entry is there for.
typedef enum WordRole {
    WORD_NONE,
    WORD_OPERATION,
    WORD_ADDRESS,
    WORD_OLD,
    WORD_NEW,
    WORD_LABEL,
    WORD_REMARK,
    WORD_UNREAD,
} WordRole;

typedef struct RoleSpan {
    Str text;
    WordRole role;
} RoleSpan;

typedef VEC(RoleSpan) Roles;

// What a label says that an entry is.
typedef enum Gist { GIST_NONE, GIST_CORRECTS, GIST_EXPLAINS, GIST_ADDS, GIST_NEW, GIST_DELETES, GIST_QUESTION } Gist;

// What an entry is about, by the sheet's headings.
typedef enum Scope {
    SCOPE_RULES,
    SCOPE_PIECES,  // the map or the counters
    SCOPE_CARDS,   // or charts: the book may have them
    SCOPE_BOOKLET, // whose pages are not the book's
} Scope;

// One item of a sheet.
typedef struct Entry {
    Where where;
    uint32_t last_line;
    Str text;            // word for word, with '\n' between its lines
    Str fix, fix_reason; // what a fixes file made of it, and why
    Address address;     // of its first edit as published, by which a fix tells twin entries apart
    uint32_t parts;      // how many edits it holds as published; 0 if no sheet has it so, and no fix can find it
    Str words;           // the text as a note would keep it
    const Line *lines;   // of that, where it has styles, bullets or rows; else NULL
    size_t line_count;
    Roles roles; // of all its words, in its likeliest reading
} Entry;

typedef struct Edit Edit;
typedef VEC(Edit *) Edits;

typedef struct Repeat {
    const Edit *edit;
    Address within; // if not empty, where to do this one, inside the repeating edit's address
} Repeat;

// Texts are as typed, without their delimiters, with single spaces, and with '\n' between paragraphs.
struct Edit {
    Op op;
    const Entry *entry;
    uint32_t line; // of the sheet, on which this edit starts
    Address address;

    Str old_text, new_text; // an ellipsis stays in them as typed
    Str anchor, anchor2;
    Str context; // quoted words that the old text or the anchor stands in
    Str subject; // what the old or new words are of: "the cavalry allowance"
    Str listed;  // the letter of a list that the entry starts with, which the book may have as an item too
    Str stray;   // words that the grammar does not know
    Side side;
    Quoting quoting;   // of the new text: only inside QUOTED_MARKS may a last stop or comma be the sheet's own
    int32_t nth;       // which match, from 1, or -1 for the last; 0 if the entry does not say
    uint32_t times;    // how many matches ("twice"); 0 if the entry does not say
    bool all;          // every match
    bool to_end;       // from `side` of `anchor` or of the last step, all the rest of the unit around it
    bool restates;     // new_text stands for as much of the place as it resembles
    bool goes_on;      // the sheet's sentence goes on after it, so a comma at its end is the sheet's
    bool stop_follows; // the sheet's full stop stands after the new text's closing mark

    Unit adds;
    Str number;
    Str last_number; // of a range of rules that is renumbered
    Address target;
    VEC(Repeat) repeats;

    // The new or attached text as printed, where it has styles, paragraphs, bullets or rows to keep.
    const Line *lines;
    size_t line_count;

    // In the exact notation an edit is of whole blocks, and each of its lines is one new block, just as it is set.
    bool exact;
    Str opening;   // the words that the first of those starts with, if the entry names it by a number and says so
    bool literal;  // its sheet is in that notation, so the style of its quotes and its hyphens are meant
    uint8_t level; // of the list item that those start with; 0 if the entry does not say

    // A fix's own old and new text, which are meant letter for letter; see amend/plan/typed.h.
    uint32_t typed;        // which of the fixes that is, from 1; 0 for any other edit
    const Edit *published; // that it stands in place of; NULL if it only adds to one
    Str waits_for;         // the version or module after which it is made, if that is a later one than its own

    Str label;      // "Clarification", "Q&A"
    Str reason;     // the remark that follows the edit
    Str problem;    // why it is OP_MANUAL
    Str stuck_at;   // the slice of the entry's text at which reading stopped
    bool unparsed;  // it is OP_MANUAL because no production fits its entry
    bool skipped;   // by a fix
    bool confirmed; // by a fix: a person has seen it, so review need not ask again
    uint32_t part;  // which edit of its entry it is, as published, from 1
    bool overlay;   // a numbered passage: a new rule if the book lacks the number, else attached to that rule
    Scope scope;
    Str scope_name; // the sheet's words for it
    Gist gist;

    // An entry's readings come likeliest first, and amend/ decides among them.
    Edit *or_else;
    uint32_t cost; // the grammar's, of this reading
    bool trial;    // a guess at unquoted words: if the book does not bear it out, the entry was not understood
    bool guess;    // no production gives it: it is only to be tried, and proposed
    Str doubt;     // why this reading may only be proposed
};

// Whether another reading of an edit is likely enough to show. It may be NULL.
bool is_close_reading(const Edit *edit, const Edit *other);

const char *role_name(WordRole role);
const char *op_name(Op op);
const char *unit_name(Unit unit);

// "page 13, para 2, line 6", which address_parse reads back.
Str address_text(Arena *arena, const Address *address);

// The first step of that unit, or NULL.
const Step *address_step(const Address *address, Unit unit);

// An instruction, with its whole address, that reads as this edit: for FIX_READ. Empty for OP_REPEAT and OP_MANUAL.
Str edit_instruction(Arena *arena, const Edit *edit);

// What starts an instruction in a fix that is to take no part of its address from its entry.
#define FROM_THE_TOP "In the book, "

// Makes it the note that keeps its whole entry word for word, as a person has chosen.
void edit_make_note(Edit *edit);

// Gives it the paragraphs, bullets and styles of whichever of these readings has the same new text.
void edit_borrow_lines(Arena *arena, Edit *edit, const Edit *readings);

// Like edit_instruction, without the address: what to do in `*around`. Empty for OP_ATTACH too.
Str edit_action(Arena *arena, const Edit *edit, Address *around);
