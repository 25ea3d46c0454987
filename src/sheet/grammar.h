// The errata grammar as tables. tools/grammar.c makes them from grammar/, whose README has the notation.
//
// The enums here are the grammar's vocabulary: `CAPITAL` in it is TRAIT_CAPITAL, `old:` is TAG_OLD, `@side=end` is
// TAG_SIDE with SIDE_END, and `goal entry` is GOAL_ENTRY.
#pragma once

#include "sheet/edit.h"

// What a token is, and what stands before it. The parser sees nothing else of a token but its word.
typedef enum Trait {
    TRAIT_TOKEN = 1 << 0,     // any but the end
    TRAIT_WORD = 1 << 1,      //
    TRAIT_CAPITAL = 1 << 2,   // a word that starts with one
    TRAIT_SHOUTED = 1 << 3,   // a word of two or more, and no small letter
    TRAIT_LOWER = 1 << 4,     // a word that starts with a small letter
    TRAIT_LETTER = 1 << 5,    // a word of one
    TRAIT_ROMAN = 1 << 6,     // "xii"
    TRAIT_PAST = 1 << 7,      // a word that ends in "ed"
    TRAIT_NUMBER = 1 << 8,    // has a figure: "3", "9.16", "2d6", "B3"
    TRAIT_INTEGER = 1 << 9,   //
    TRAIT_YEAR = 1 << 10,     //
    TRAIT_RANGE = 1 << 11,    // "3-5"
    TRAIT_RULE = 1 << 12,     // has the shape of a rule number, and of little else: "9.16", "9f1", "4-1-2"
    TRAIT_ORDINAL = 1 << 13,  // "3rd"
    TRAIT_COLUMNED = 1 << 14, // "6R": a page and its left or right column
    TRAIT_QUOTE = 1 << 15,    // a whole quotation
    TRAIT_TITLED = 1 << 16,   // one of a few words with capitals
    TRAIT_LONG = 1 << 17,     // one of several words that could be a sentence
    TRAIT_UNCLOSED = 1 << 18, // a quotation mark without its partner
    TRAIT_SIGN = 1 << 19,     //
    TRAIT_PARENS = 1 << 20,   // "(" with its partner; as an item it takes all up to that
    TRAIT_BRACKETS = 1 << 21, // the same for "["
    TRAIT_TIGHT = 1 << 22,    // no space is before it
    TRAIT_BREAK = 1 << 23,    // starts a line
    TRAIT_HARD = 1 << 24,     // starts a line, and not because the one above was full
    TRAIT_GAP = 1 << 25,      // starts a paragraph
    TRAIT_STOP = 1 << 26,     // starts a sentence
    TRAIT_END = 1 << 27,      // of the text, which has the four traits above too
    TRAIT_ANY = 1 << 28,      // any token but the end; as an item it takes a whole bracket
    TRAIT_LINE = 1 << 29,     // the same; as an item it takes all up to the next line or sentence
    TRAIT_SENTENCE = 1 << 30, // the same, up to the next sentence
} Trait;

// What the grammar says of some tokens, or of the place between two. grammar/README.md describes each.
typedef enum Tag {
    TAG_NONE,
    // Parts of an entry
    TAG_CLAUSE,
    TAG_LABEL,
    TAG_GIST,
    TAG_MARKER,
    TAG_PREFACE,
    TAG_REMARK,
    TAG_STRAY,
    TAG_GLOSS,
    // Addresses
    TAG_PLACE,
    TAG_OBJECT,
    TAG_TARGET,
    TAG_ALSO,
    TAG_STEP,
    TAG_UNIT,
    TAG_COUNT,
    TAG_AMOUNT,
    TAG_OTHER,
    TAG_NAME,
    TAG_KIND,
    TAG_LIST,
    TAG_THROUGH,
    TAG_BACK,
    TAG_BEGINS,
    TAG_HOLDS,
    TAG_LOOSE,
    TAG_HINT,
    TAG_SHIFT,
    TAG_SCOPE,
    // Operations
    TAG_VERB,
    TAG_SIDE,
    TAG_ADDS,
    TAG_NUMBER,
    TAG_OLD,
    TAG_UPTO,
    TAG_NEW,
    TAG_BLOCK,
    TAG_PLURAL,
    TAG_ANCHOR,
    TAG_CONTEXT,
    TAG_CUE,
    TAG_SUBJECT,
    TAG_PAIRED,
    TAG_REFERENCE,
    TAG_SIGN,
    TAG_WHICH,
    TAG_NTH,
    TAG_TIMES,
    TAG_ALL,
    TAG_REACH,
    TAG_REST,
    TAG_MANNER,
    TAG_TRIAL,
    TAG_DOUBT,
    // The sheet itself
    TAG_YEAR,
    TAG_MONTH,
    TAG_DAY,
    TAG_COLUMN,
    TAG_OPENER,
    TAGS,
} Tag;

// The rules that C asks for.
typedef enum Goal {
    GOAL_ENTRY,
    GOAL_PROSE,
    GOAL_ADDRESS,
    GOAL_OPENER,
    GOAL_HEADING,
    GOAL_INLINE,
    GOAL_ORDER,
    GOAL_DEMAND,
    GOAL_COMPLAINT,
    GOAL_IMPERATIVE,
    GOAL_LIMIT,
    GOAL_BECOMES,
    GOAL_PLACE,
    GOAL_CITED,
    GOAL_CITING,
    GOAL_CITES,
    GOAL_QUESTION_MARK,
    GOAL_AWAITS,
    GOAL_ANNOUNCES,
    GOAL_SEQUEL_LINE,
    GOAL_WITHHOLDS,
    GOAL_PIVOT,
    GOAL_QUESTION,
    GOAL_ANSWER,
    GOAL_REASON,
    GOAL_CLOSING,
    GOAL_PREAMBLE,
    GOAL_COMMENTARY,
    GOAL_COLUMN_HEAD,
    GOAL_DATE,
    GOAL_MONTH_DATE,
    GOAL_VERSION,
    GOAL_NO_TITLE,
    GOAL_SHEET_WORD,
    GOAL_UNCLOSED,
    GOAL_MINOR,
    GOAL_FINITE,
    GOAL_EXACT_SHEET,
    GOAL_EXACT_ENTRY,
    GOALS,
} Goal;

typedef enum Verb {
    VERB_NONE,
    VERB_CHANGE,
    VERB_READ, // as VERB_CHANGE, but the entry may restate only a part of what it names
    VERB_DELETE,
    VERB_INSERT,
    VERB_MOVE,
    VERB_SWAP,
    VERB_RENUMBER,
    VERB_REPEAT,
    VERB_NOTE,
    VERB_MANUAL,
} Verb;

// How old or new words are to be spelt out from those that the entry gives.
typedef enum Manner {
    MANNER_NONE,
    MANNER_CAPITAL,
    MANNER_SMALL,
    MANNER_JOINED,
    MANNER_HYPHENED,
    MANNER_UNDOUBLED, // the old word stands twice running
    MANNER_SPARE,     // it may
    MANNER_BRACKETED, // the old words are whatever stands in brackets
    MANNER_BETWEEN,   // the old words are those between the two that are quoted
    MANNER_RESULT,    // the new text is the passage as it will read
    MANNER_NEW,       // the rule that the entry names is the new one
    MANNER_OPENING,   // the new words are the start of the unit, and the rest stays
    MANNER_ENDING,    // or its end
    MANNER_UNMARKED,  // the old and new words each hold a quotation, whose marks are no part of them
    MANNER_INSIDE,    // the old words stand in brackets inside the context
} Manner;

// Why a reading may only be proposed.
typedef enum Doubt { DOUBT_NONE, DOUBT_PROSE, DOUBT_ROUGH, DOUBT_GUESS, DOUBT_MORE, DOUBT_LIMIT, DOUBT_CHOICE } Doubt;

// How far an edit says that it goes. One that says so does not take up the place of the edit before.
typedef enum Reach {
    REACH_NONE,
    REACH_SECTION, // "throughout": all that the sheet's heading names, or else the book
    REACH_BOOK,    // "throughout the rules"
} Reach;

// How an entry starts. Those from OPENER_TITLED on give a place in the book by themselves.
typedef enum Opener {
    OPENER_NONE,
    OPENER_LABEL,     // "Correction:"
    OPENER_NAME,      // "Rafts:"
    OPENER_INNER,     // "Line 3."
    OPENER_TITLED,    // "Rafts (p. 12)"
    OPENER_RULE,      // "9.3"
    OPENER_BRACKETED, // "[9.3]"
    OPENER_PAGE,      // "Page 12"
    OPENERS,
} Opener;

// What a column of a table of entries holds.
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
    COLUMN_CHANGE,
    COLUMN_LABEL,
    COLUMN_REASON,
    COLUMN_QUESTION,
    COLUMN_ANSWER,
    COLUMN_IGNORED,
} Column;

typedef enum SymbolKind { SYMBOL_EMPTY, SYMBOL_WORDS, SYMBOL_TRAIT, SYMBOL_SEQUENCE, SYMBOL_CHOICE } SymbolKind;

typedef enum Use { USE_ONCE, USE_MAYBE, USE_ANY, USE_SOME, USE_AHEAD, USE_NOT } Use;

typedef struct RuleItem {
    uint16_t symbol; // for SYMBOL_WORDS, a word
    uint8_t use;     // Use
    uint8_t tag;     // Tag
    int16_t value;
} RuleItem;

enum { FILTER_WORDS = 4, FILTER_BITS = FILTER_WORDS * 64 };

typedef struct Symbol {
    uint8_t kind; // SymbolKind
    uint8_t cost;
    bool may_be_empty;
    uint16_t first_item, item_count;
    // It can start only at a token that has one of these traits, or whose word has its bit in this filter.
    uint32_t traits;
    uint64_t filter[FILTER_WORDS];
} Symbol;

typedef struct Grammar {
    const Symbol *symbols;
    const RuleItem *items;
    const Str *words; // sorted; a word's number is its index, and the first is empty
    size_t word_count;
    uint16_t goals[GOALS];
} Grammar;

extern const Grammar GRAMMAR;
