// What Word's styles make of a paragraph or a run, and the numbers that its lists give out.
#pragma once

#include "read/sign_fonts.h"
#include "read/word/declared.h"
#include "read/word/package.h"

typedef struct WordStyles {
    Arena *arena;
    Map styles;     // id to element
    Map abstracts;  // id to a list's definition and counters
    Map lists;      // id to a use of one
    Map own;        // id to the OwnStyle of that name
    bool has_own;   // emend's styles are still there, which not every program keeps
    bool by_emend;  // it wrote the file
    bool takes_own; // they count for what they mean to emend, and not for their look
} WordStyles;

// Word takes a font by the range of each character.
typedef enum FontRange { FONT_ASCII, FONT_HIGH, FONT_EAST_ASIAN, FONT_COMPLEX, FONT_RANGES } FontRange;

typedef struct RunLook {
    Str fonts[FONT_RANGES];
    uint16_t style;
    bool hidden;
    bool lifted;        // above the line, though not small
    bool keeps_private; // a private code is what the book had, and needs no font
    bool is_literal;    // a bullet that starts it is only a sign
} RunLook;

typedef struct ParagraphLook {
    uint8_t kind; // LineKind
    uint8_t level;
    bool quoted;
    bool starts_page;
    OwnStyle own;
    uint8_t depth; // in a list of emend's, by its indent
    RunLook text;
    Str number; // as Word shows it
} ParagraphLook;

WordStyles styles_read(WordPackage *package, Arena *arena);

// Counts the paragraph in its list, so call it once for each, in order. `properties` may be NULL.
ParagraphLook styles_paragraph(WordStyles *styles, const xmlNode *properties);

// Whether the paragraph is only the large first letter of the next.
bool styles_is_drop_cap(const WordStyles *styles, const xmlNode *properties);

// `look` as a run's properties change it.
RunLook styles_run(const WordStyles *styles, const xmlNode *properties, RunLook look);

// As sign_font, but also by the name that a PDF gives it: "Symbol MT".
const SignFont *word_sign_font(Str name);

Str word_name(const xmlNode *node); // empty unless it is an element

// The "val" of a child element, or an empty Str with a NULL pointer.
Str word_value(const xmlNode *parent, const char *name);
int64_t word_number(const xmlNode *parent, const char *name, int64_t otherwise);

// Whether a switch such as <w:b/> is there and not turned off.
bool word_is_on(const xmlNode *parent, const char *name);
