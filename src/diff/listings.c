#include "diff/listings.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/figure.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { ENTRIES_PER_HEADING = 4 }; // at most, in a list of contents

Str entry_title(Str entry) {
    PATTERN(FOLIOS, "(?:[ .…·_,]+(?:\\d+|[ivx]+)(?:[-–]\\d+)?)*[ .…·_]*$");
    Groups found;
    return pattern_find(&FOLIOS, entry, 0, &found) && found.from > 0 ? str_slice(entry, 0, found.from) : entry;
}

Str heading_title(Arena *arena, const Block *heading) {
    return str_trim_set(block_title(arena, heading, STAGE_NOW), ":. ");
}

// "See page 28 for Optional Rules"
static bool is_signpost(Str title) {
    PATTERN(SIGNPOST, "(?i)(?:see|continued (?:on|from)) (?:page|p\\.) \\d+(?: for [^.]*)?");
    return str_has_digit(title) && pattern_is(&SIGNPOST, title, NULL);
}

static bool is_in_index(Arena *scratch, const Block *block) {
    PATTERN(INDEX, "(?i)\\bindex\\b");
    for (const Block *head = block->owner; head; head = head->owner) {
        if (pattern_find(&INDEX, heading_title(scratch, head), 0, NULL)) {
            return true;
        }
    }
    return false;
}

typedef struct Listings {
    Arena *scratch;
    const Doc *doc;
    Map titles; // of the headings; filled when the first list is met
} Listings;

static bool names_head(Listings *listings, Str entry) {
    PATTERN(NUMBER, "(?i)(?:(?:chapter|part|section|article) )?[\\[(]?(\\d(?:[\\w.]*\\w)?|[ivx]+|[a-z])[.:)\\]]* ");
    Arena *scratch = listings->scratch;
    for (Block *block = listings->titles.len > 0 ? NULL : listings->doc->first; block; block = block->next) {
        if (block->kind == BLOCK_HEADING && block->role != ROLE_CONTENTS) {
            *map_slot(scratch, &listings->titles, fold_name(scratch, heading_title(scratch, block))) = block;
        }
    }
    const Str title = entry_title(fold(scratch, entry));
    Str bare = title;
    Groups number;
    if (pattern_take(&NUMBER, &bare, &number) && rule_now(listings->doc, number.at[1])) {
        return true;
    }
    return map_get(&listings->titles, fold_name(scratch, title)) ||
           map_get(&listings->titles, fold_name(scratch, bare));
}

// Of the entries from `first` up to `end`.
static bool lists_heads(Listings *listings, const Block *first, const Block *end) {
    Strs entries = {0};
    for (const Block *block = first; block != end; block = text_after(block)) {
        for (Str rest = block_text(listings->scratch, block, STAGE_NOW); rest.len > 0;) {
            PUSH(listings->scratch, &entries, str_cut(&rest, '\n'));
        }
    }
    size_t found = 0;
    for (size_t i = 0; i < entries.len && found * ENTRIES_PER_HEADING < entries.len; i++) {
        found += names_head(listings, entries.at[i]);
    }
    return found * ENTRIES_PER_HEADING >= entries.len;
}

// Returns the block after the list.
static const Block *take_list(Listings *listings, const Block *first, bool *points) {
    PATTERN(TITLE, "(?i)(?:table of )?contents:?|(?:rules? )?index");
    const Block *end = first;
    while (end && end->role == ROLE_CONTENTS) {
        end = text_after(end);
    }
    if (!lists_heads(listings, first, end) && !is_in_index(listings->scratch, first)) {
        return end;
    }
    for (const Block *block = first; block != end; block = text_after(block)) {
        points[block->id] = true;
    }
    const Block *title = text_before(first);
    if (title && pattern_is(&TITLE, block_text(listings->scratch, title, STAGE_NOW), NULL)) {
        points[title->id] = true;
    }
    return end;
}

const bool *find_listings(Arena *arena, const Doc *doc) {
    bool *points = NEW_ARRAY(arena, bool, (size_t)doc->block_count + 1);
    Arena scratch = {0};
    Listings listings = {&scratch, doc};
    for (const Block *block = doc->first; block;) {
        if (block->role == ROLE_CONTENTS) {
            block = take_list(&listings, block, points);
            continue;
        }
        points[block->id] = block->kind == BLOCK_HEADING && is_signpost(heading_title(&scratch, block));
        block = block->next;
    }
    arena_free(&scratch);
    return points;
}
