// What Word's styles make of a paragraph or a run, and the numbers that its lists give out.
#pragma once

#include "read/word/package.h"

typedef struct Styles {
    Arena *arena;
    Map styles;    // id to element
    Map abstracts; // id to a list's definition and counters
    Map lists;     // id to a use of one
} Styles;

typedef struct ParagraphLook {
    uint8_t kind; // LineKind
    uint8_t level;
    bool quoted;
    bool starts_page;
    uint16_t style; // of its text
    Str number;     // as Word shows it
} ParagraphLook;

Styles styles_read(Package *package, Arena *arena);

// Counts the paragraph in its list, so call it once for each, in order. `properties` may be NULL.
ParagraphLook styles_paragraph(Styles *styles, const xmlNode *properties);

// `style` as a run's properties change it.
uint16_t styles_run(const Styles *styles, const xmlNode *properties, uint16_t style);

// The "val" of a child element, or an empty Str with a NULL pointer.
Str docx_value(const xmlNode *parent, const char *name);
int64_t docx_number(const xmlNode *parent, const char *name, int64_t otherwise);

// Whether a switch such as <w:b/> is there and not turned off.
bool docx_is_on(const xmlNode *parent, const char *name);
