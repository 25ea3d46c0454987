// What each block of a book is to someone who reads a list of changes: a rule, or something to set apart.
#pragma once

#include "doc/doc.h"

// In the order listed. Whatever is in doubt is a rule.
typedef enum Matter {
    MATTER_RULES,
    MATTER_EXAMPLES,
    MATTER_LABELS,   // of figures
    MATTER_CONTENTS, // and the index
    MATTER_CREDITS,  // and the cover
    MATTERS,
} Matter;

typedef uint8_t MatterSet;
static inline MatterSet matter_bit(Matter matter) { return (MatterSet)(1U << matter); }

const char *matter_name(Matter matter);  // as in options and JSON: "labels"
const char *matter_title(Matter matter); // as a heading: "Labels in figures"

typedef struct BlockMatter {
    const Block *opener; // the heading of the example or credits that the block is in, if any
    Matter matter;
} BlockMatter;

// By block id, for those that are no row or cell.
const BlockMatter *matters_of(Arena *arena, const Doc *doc);
