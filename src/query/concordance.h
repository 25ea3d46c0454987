// For each rule, the sheets, modules and commentaries that touch it.
#pragma once

#include "link/link.h"

typedef enum TouchKind {
    TOUCH_ADDS,
    TOUCH_CHANGES,
    TOUCH_REMOVES,
    TOUCH_SUPERSEDES,
    TOUCH_ANNOTATES,
    TOUCH_COMMENTS,
    TOUCH_CITES, // from a passage that stands elsewhere
    TOUCH_PENDING,
} TouchKind;

typedef struct Touch {
    const Change *change;
    TouchKind kind;
} Touch;

typedef VEC(Touch) Touches;

// By block id, for each numbered rule, heading outside one, or block above both: the changes after `since`, each once
// and in order. `links` may be NULL.
Touches *concordance_of(Arena *arena, const Doc *doc, const Links *links, Stage since);

// The rule or heading under which the concordance lists a block; NULL before the first.
const Block *concordance_head(const Block *block);

// "adds", "comments", "not applied"
const char *touch_name(TouchKind kind);
