// Regular expressions in PCRE2's syntax, over UTF-8. \d, \w, \s and \b know ASCII only; \p{L} and the like know the
// rest.
// Write [^\d] for \D, and so for \W and \S: PCRE2 10.42's machine code does not match those to a character past ASCII.
//
//     PATTERN(DICE, "(\\d*)[dD](\\d+)");
//     Groups groups;
//     if (pattern_is(&DICE, text, &groups)) { ... groups.at[1] ... groups.at[2] ... }
//
// Patterns are emend's own and never a user's. Each is compiled when it is first used. A search that passes the match
// limit finds nothing, and so do bytes that are not UTF-8.
#pragma once

#include "core/str.h"

enum { PATTERN_GROUPS = 10, PATTERN_ANCHORINGS = 3 };

typedef struct Pattern {
    const char *source;
    void *_Atomic compiled[PATTERN_ANCHORINGS];
} Pattern;

#define PATTERN(name, source) static Pattern name = {(source)}

typedef struct Groups {
    size_t from, to;        // of the whole match
    Str at[PATTERN_GROUPS]; // the whole match, then each group; `p` is NULL for one that took no part
} Groups;

// In each, `groups` may be NULL, and is left alone if nothing matches.
bool pattern_is(Pattern *pattern, Str text, Groups *groups); // all of the text

// These two let a pattern look behind `at` and `from`.
bool pattern_at(Pattern *pattern, Str text, size_t at, Groups *groups);     // a match that starts there
bool pattern_find(Pattern *pattern, Str text, size_t from, Groups *groups); // the first from there on

// The length of the match at the start of the text, or 0.
size_t pattern_length(Pattern *pattern, Str text);

// Takes a match off the start of `*rest`.
bool pattern_take(Pattern *pattern, Str *rest, Groups *groups);
