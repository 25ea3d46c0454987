// The rule number or item marker that a line starts with.
#pragma once

#include "doc/print.h"

typedef enum LeadKind {
    LEAD_NONE,
    LEAD_NUMBER, // 9.16, 9f1), "Section 4."
    LEAD_DIGIT,  // 1) 2. (3)
    LEAD_LOWER,  // a) b. (iv)
    LEAD_UPPER,  // A. IV.
} LeadKind;

// What has the shape of a rule number or an item's marker, at the start of a line.
typedef struct Lead {
    Str bare;
    uint16_t length; // with its brackets, its word and the space after it
    uint8_t kind;    // LeadKind
    uint8_t parts;
    char close;   // the ")", "]", "." or "-" after it, or 0
    bool certain; // it can hardly be a measure, a range or a date
} Lead;

// In a heading, a bare "8" or "Rule 4" is a number too.
Lead lead_of(const Line *line, bool heading);

static inline bool leads_are_alike(const Lead *a, const Lead *b) { return a->kind == b->kind && a->close == b->close; }
static inline bool lead_is_marker(const Lead *lead) { return lead->kind >= LEAD_DIGIT; }
bool marker_is_first(const Lead *marker);
bool marker_follows(const Lead *before, const Lead *marker);
