// The words of the grammar. Each wording is a row of a table in wordings.c; this indexes them by first word.
#pragma once

#include "core/map.h"
#include "sheet/edit.h"

// What a wording does in an entry. Where a type is named, it is that of the wording's value.
typedef enum Term {
    T_VERB,       // Verb, perhaps with VERB_PASSIVE or VERB_WEAK
    T_LINK,       // Joint: what the next operand is for
    T_EDGE,       // Side: "at the end of"
    T_REST,       // "the remainder of"
    T_ONWARDS,    // "to the end", after a starting point
    T_WORDS,      // "the phrase", before a quotation
    T_REFERENCE,  // "the reference to"
    T_FOLLOWS,    // "the following"
    T_MARK,       // a character: "comma"
    T_ALL,        // "wherever it appears"
    T_EACH,       // a count, or 0 for all: "both", before a quotation
    T_TIMES,      // a count: "twice"
    T_OCCURRENCE, // "instance of"
    T_SPARE,      // 1 if the words surely stand twice: "the extra", "the duplicate"
    T_ASIDE,      // the bracket that opens it: "the parenthetical"
    T_FILLER,     // changes nothing: "please"
    T_FAULT,      // the same, before the verb: "is a misprint and"
    T_OPENER,     // changes nothing at the start of an instruction: "also"
    T_PIVOT,      // starts the line between an old block and a new one
    T_SEQUEL,     // work that an edit leaves to a person: "renumber accordingly"

    T_UNIT,     // Unit
    T_KIND,     // follows or leads a name: "section", "stat block"
    T_TITLED,   // "entitled"
    T_WITHIN,   // 1 if a bare name may follow: "in", "under"
    T_ORDINAL,  // a count, negative from the end
    T_CARDINAL, // a count
    T_FROM_END, // how many are left out: "but one"
    T_THROUGH,  // inside a range
    T_WHOLE,    // "this", "the entire"
    T_OPENING,  // Opening: "that begins"
    T_ROUGHLY,  // too vague to narrow a page: "near the middle"
    T_SUMMARY,  // the quick-reference sheet
    T_SAME,     // "ibid."

    T_LABEL,     // LabelKind
    T_FIELD,     // "Location:", in an entry set out as a form
    T_TAG,       // "New!"
    T_QUESTION,  //
    T_ANSWER,    //
    T_COMPONENT, // a part of the game that is no rule
    T_REASON,    // starts the reason for an edit; 1 if it needs a colon
    T_HEDGE,     // limits or withdraws an edit
    T_COMPLAINT, // says that the text is wrong
    T_NEWS,      // says that the text is no longer what it was
    T_VAGUE,     // shows that unquoted words describe a text and are not the text
    T_PROPERTY,  // the same, for what has a value: "cost"
    T_ARTICLE,   //
    T_MINOR,     // stays in lower case in a title, and ends no sentence
    T_FINITE,    // stands in a sentence but not in a heading
    T_CONDITION, // starts a sentence but not a heading

    T_MONTH,      // from 1
    T_SHEET,      // what a sheet calls itself
    T_PREAMBLE,   // how a sheet speaks of itself
    T_VERSION,    //
    T_BECOMES,    // leads to the name of a sheet's result
    T_CLOSING,    // starts a sheet's last words
    T_BOOKLET,    // 1 for the rulebook, 0 for another book in the box
    T_COMMENTARY, // heads what is no rule
    T_COLUMN,     // Column, of a sheet that is a table
    TERM_COUNT
} Term;

typedef enum Verb {
    VERB_NONE,
    VERB_CHANGE,     // old, then new
    VERB_SUBSTITUTE, // new, then old
    VERB_REPLACES,   // the same, with the new text as its subject
    VERB_DELETE,
    VERB_INSERT,
    VERB_ADD,
    VERB_APPEND,
    VERB_PREPEND,
    VERB_READ,
    VERB_BE,
    VERB_ENDS,
    VERB_BEGINS,
    VERB_TITLE,
    VERB_MOVE,
    VERB_RENUMBER,
    VERB_REPEAT,
    VERB_MANUAL, // asks for a change that it cannot word

    VERB_MASK = 0xff,
    VERB_PASSIVE = 1 << 8,  // what it acts on comes first
    VERB_WEAK = 1 << 9,     // common in rules too, so it takes no unquoted words
    VERB_HOSTED = 1 << 10,  // it acts on what receives the new text: "prefix a with b"
    VERB_MUTUAL = 1 << 11,  // two units change places
    VERB_CAPITAL = 1 << 12, // the new text is the old with a capital
    VERB_SMALL = 1 << 13,   // or without
    VERB_JOINED = 1 << 14,  // or as one word
    VERB_HYPHEN = 1 << 15,  // or with a hyphen
    VERB_MANNER = VERB_MUTUAL | VERB_CAPITAL | VERB_SMALL | VERB_JOINED | VERB_HYPHEN,
} Verb;

typedef enum Joint {
    JOINT_NONE,
    JOINT_AFTER,
    JOINT_BEFORE,
    JOINT_BETWEEN,
    JOINT_TO,
    JOINT_WITH,
    JOINT_FOR,
    JOINT_FROM,
    JOINT_NOT,
    JOINT_AS,
    JOINT_READ, // "to read"
    JOINT_WAS,  // "currently reads"
    JOINT_UPTO, // "through"
    JOINT_IN,
} Joint;

typedef enum Opening { OPENING_BEGINS, OPENING_HOLDS } Opening;
typedef enum LabelKind { LABEL_NONE, LABEL_CORRECTS, LABEL_EXPLAINS, LABEL_ADDS, LABEL_NEW, LABEL_DELETES } LabelKind;

typedef enum Column {
    COLUMN_OTHER,
    COLUMN_PAGE,
    COLUMN_COLUMN,
    COLUMN_RULE,
    COLUMN_PLACE,
    COLUMN_PARAGRAPH,
    COLUMN_SENTENCE,
    COLUMN_LINE,
    COLUMN_OLD,
    COLUMN_NEW,
    COLUMN_CHANGE, // the new text if there is a COLUMN_OLD, else an instruction
    COLUMN_LABEL,
    COLUMN_REASON,
    COLUMN_QUESTION,
    COLUMN_ANSWER,
    COLUMN_IGNORED,
} Column;

// Phrases stand between semicolons. In a phrase, "a|b" is either word, "a?" may be left out, and "a~" may end in s.
// Letter case does not count, and a punctuation mark is a word. A last " asks that a quotation follow.
typedef struct Wording {
    Term term;
    int32_t value;
    const char *phrases;
} Wording;

const Wording *wordings(size_t *count);

// One phrase that may start with a given word.
typedef struct Listing Listing;
struct Listing {
    const Listing *next;
    const Listing *next_term; // the first later one of another term
    const Wording *wording;
    const char *rest; // of the phrase, after that word
    uint32_t seconds; // initial_bit of each word that may come second; all bits if none need
    uint64_t terms;   // a bit for the Term of this and of each later listing
};

typedef struct Vocabulary {
    Map words;
    const Listing *signs[128]; // for a word of one character, without hashing
} Vocabulary;

static inline uint32_t initial_bit(char initial) { return UINT32_C(1) << (is_alpha(initial) ? initial & 31 : 0); }

const Vocabulary *vocabulary_new(Arena *arena);
const Listing *vocabulary_find(const Vocabulary *vocabulary, Str word);

// Whether the first word of `phrase` is `word`. `*rest` is set to the words after it, or to NULL if it has none.
bool phrase_starts(const char *phrase, Str word, const char **rest, bool *optional);
