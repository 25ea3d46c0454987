#include "core/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <assert.h>
#include <pcre2.h>
#include <stdatomic.h>

typedef enum Anchoring { ANYWHERE, AT_START, WHOLE } Anchoring;

enum { MOST_STEPS = 1000000, MOST_KILOBYTES = 16 << 10 };

// PCRE2's machine code ignores anchors that are given with a search, so each anchoring is compiled by itself.
static const pcre2_code *compiled(Pattern *pattern, Anchoring anchoring) {
    static const uint32_t anchors[PATTERN_ANCHORINGS] = {
        [AT_START] = PCRE2_ANCHORED, [WHOLE] = PCRE2_ANCHORED | PCRE2_ENDANCHORED};
    void *known = atomic_load(&pattern->compiled[anchoring]);
    if (known) {
        return known;
    }
    const uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_DOLLAR_ENDONLY | anchors[anchoring];
    assert(!strstr(pattern->source, "\\D") && !strstr(pattern->source, "\\W") && !strstr(pattern->source, "\\S"));
    int error = 0;
    PCRE2_SIZE error_at = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED, options, &error, &error_at, NULL);
    assert(code || error == PCRE2_ERROR_HEAP_FAILED);
    if (!code) {
        out_of_memory();
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    if (!atomic_compare_exchange_strong(&pattern->compiled[anchoring], &known, code)) {
        pcre2_code_free(code);
        return known;
    }
    return code;
}

typedef struct Searcher {
    pcre2_match_data *found;
    pcre2_match_context *limits;
} Searcher;

static const Searcher *searcher(void) {
    static _Thread_local Searcher own;
    if (!own.found) {
        own = (Searcher){pcre2_match_data_create(PATTERN_GROUPS, NULL), pcre2_match_context_create(NULL)};
        if (!own.found || !own.limits) {
            out_of_memory();
        }
        pcre2_set_match_limit(own.limits, MOST_STEPS);
        pcre2_set_heap_limit(own.limits, MOST_KILOBYTES);
    }
    return &own;
}

static bool search(Pattern *pattern, Anchoring anchoring, Str text, size_t from, Groups *groups) {
    const Searcher *own = searcher();
    text.p = text.p ? text.p : "";
    const int count =
        pcre2_match(compiled(pattern, anchoring), (PCRE2_SPTR)text.p, text.len, from, 0, own->found, own->limits);
    assert(count != 0); // the pattern has more than PATTERN_GROUPS
    if (count < 0) {
        return false;
    }
    // PCRE2 takes the bytes on each side of an invalid one for texts of their own, anchors and all.
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(own->found);
    if ((anchoring != ANYWHERE && pcre2_get_startchar(own->found) != from) ||
        (anchoring == WHOLE && ends[1] != text.len)) {
        return false;
    }
    if (groups) {
        *groups = (Groups){.from = ends[0], .to = ends[1]};
        for (size_t i = 0; i < (size_t)count; i++) {
            if (ends[2 * i] != PCRE2_UNSET) {
                groups->at[i] = str_slice(text, ends[2 * i], ends[2 * i + 1]);
            }
        }
    }
    return true;
}

bool pattern_is(Pattern *pattern, Str text, Groups *groups) { return search(pattern, WHOLE, text, 0, groups); }

bool pattern_at(Pattern *pattern, Str text, size_t at, Groups *groups) {
    return search(pattern, AT_START, text, at, groups);
}

bool pattern_find(Pattern *pattern, Str text, size_t from, Groups *groups) {
    return search(pattern, ANYWHERE, text, from, groups);
}

size_t pattern_length(Pattern *pattern, Str text) {
    Groups groups = {0};
    pattern_at(pattern, text, 0, &groups);
    return groups.to;
}

bool pattern_take(Pattern *pattern, Str *rest, Groups *groups) {
    Groups own = {0};
    groups = groups ? groups : &own;
    if (!pattern_at(pattern, *rest, 0, groups)) {
        return false;
    }
    *rest = str_from(*rest, groups->to);
    return true;
}
