#include "diff/matter.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "diff/listings.h"
#include "doc/flat.h"
#include "doc/marks.h"
#include "doc/outline.h"

enum { LONGEST_TITLE = 80 }; // in bytes

const char *matter_name(Matter matter) {
    static const char *const NAMES[MATTERS] = {"rules", "examples", "labels", "contents", "credits"};
    return NAMES[matter];
}

const char *matter_title(Matter matter) {
    static const char *const TITLES[MATTERS] = {"Rules", "Examples", "Labels in figures", "Contents and index",
                                                "Cover and credits"};
    return TITLES[matter];
}

// "Example Spells", "Lead by Example" and "Tips and Examples" hold rules.
static bool names_example(Str title) {
    PATTERN(
        EXAMPLE,
        "(?i)(?<!\\bby |\\band |\\bwith |& )\\bexamples?(?:$| of\\b| ?[:#(–—-]| \\d| [A-Z]\\b| (?:one|two|three)\\b)"
        "|\\b(?:sample|example) (?:game|turn|round|play|combat|battle)\\b(?! (?:cards?|sheets?))"
        "|\\b(?:walk|play)-?through$");
    return pattern_find(&EXAMPLE, title, 0, NULL);
}

// 2 for "Turn 2" or "Round Two"; 0 for any other title.
static int64_t turn_named(Str title) {
    PATTERN(TURN, "(?i)(?:game[ -])?(?:turn|round) ([^ ]+)");
    Groups parts;
    int64_t number = 0;
    if (!pattern_is(&TURN, title, &parts)) {
        return 0;
    }
    return str_to_int(parts.at[1], &number) ? number : number_word(parts.at[1]);
}

// Credits are also money, and "Imprint" may be a spell, so the text must name its makers.
static bool heads_credits(Arena *scratch, const Block *heading, Str title) {
    PATTERN(CERTAIN, "(?i)(?:game|design|production) credits|acknowledge?ments?|colophon|special thanks|playtesters"
                     "|(?:copyright|legal) (?:notices?|information)");
    PATTERN(LIKELY, "(?i)credits(?: (?:and|&) .*)?|imprint|thanks|copyright|legal");
    PATTERN(MAKERS,
            "(?i)\\b(?:(?:design|develop|edit|writ|research)\\w*|art(?:work)?|graphics|layout|authors?)(?: ?:| by\\b)"
            "|\\b(?:play-?test|proofread|illustrat|thanks\\b|thank you|copyright)|©");
    if (!pattern_is(&LIKELY, title, NULL)) {
        return pattern_is(&CERTAIN, title, NULL);
    }
    for (const Block *block = heading->next; block && block_is_under(block, heading); block = block->next) {
        if (pattern_find(&MAKERS, block_text(scratch, block, STAGE_NOW), 0, NULL)) {
            return true;
        }
    }
    return false;
}

static Matter matter_headed(Arena *scratch, const Block *heading) {
    const Str title = heading_title(scratch, heading);
    if (title.len > LONGEST_TITLE) {
        return MATTER_RULES;
    }
    if (names_example(title)) {
        return MATTER_EXAMPLES;
    }

    return heads_credits(scratch, heading, title) ? MATTER_CREDITS : MATTER_RULES;
}

// The heading of the chapter that the book's contents list after this one; NULL if they do not say.
static const Block *next_chapter(Arena *scratch, const Doc *doc, const Block *heading) {
    const Str own = fold_name(scratch, heading_title(scratch, heading));
    Str wanted = {0};
    bool is_next = false;
    for (const Block *entry = doc->first; entry != heading && wanted.len == 0; entry = entry->next) {
        if (entry->role == ROLE_CONTENTS) {
            const Str name = fold_name(scratch, entry_title(block_text(scratch, entry, STAGE_NOW)));
            wanted = is_next ? name : wanted;
            is_next = str_eq(name, own);
        }
    }
    for (const Block *block = heading->next; block && wanted.len > 0; block = block->next) {
        if (block->kind == BLOCK_HEADING && str_eq(fold_name(scratch, heading_title(scratch, block)), wanted)) {
            return block;
        }
    }
    return NULL;
}

// A heading's example or credits, as far as they have been followed.
typedef struct Apart {
    const Block *opener;
    const Block *latest; // the opener, or the last heading of its rank that carried it on
    const Block *until;  // where the contents say that it ends; may be NULL
    Matter matter;
    bool is_label; // the heading is only "Example", and the rules may go on below without another
    int64_t paragraphs, turns;
} Apart;

// Whether a heading that is not under an example's still belongs to it: a long one often gives its turns, counted
// from the first, the rank of chapters.
static bool carries_on(Arena *scratch, Apart *apart, const Block *block) {
    const bool may_carry = apart->matter == MATTER_EXAMPLES && block->kind == BLOCK_HEADING;
    if (!may_carry || block == apart->until || block->level < apart->opener->level) {
        return false;
    }
    return apart->until || turn_named(heading_title(scratch, block)) == ++apart->turns;
}

// False where it has ended. A numbered rule is no part of what has no number, whatever heading is above it, and
// what a box's heading opens ends with the box.
static bool apart_takes(Arena *scratch, Apart *apart, const Block *block) {
    const bool is_boxed = apart->opener->flags & BLOCK_IS_QUOTED;
    if (is_boxed && !(block->flags & BLOCK_IS_QUOTED) && block->kind != BLOCK_PICTURE) {
        return false;
    }
    apart->paragraphs += block->kind == BLOCK_PARAGRAPH;
    if (apart->is_label && !is_boxed && apart->paragraphs > 1) {
        return false;
    }
    if (block->number.len > 0) {
        return apart->opener->number.len > 0 && block_is_under(block, apart->opener);
    }
    if (block_is_under(block, apart->latest)) {
        return true;
    }
    apart->latest = block;
    return carries_on(scratch, apart, block);
}

static Apart open_apart(Arena *scratch, const Doc *doc, const Block *heading) {
    PATTERN(LABEL, "(?i)(?:an )?example(?: #?\\d+)?");
    const Matter matter = matter_headed(scratch, heading);
    if (matter == MATTER_RULES) {
        return (Apart){0};
    }
    const bool is_label = heading->number.len == 0 && pattern_is(&LABEL, heading_title(scratch, heading), NULL);
    const Block *until = matter == MATTER_EXAMPLES ? next_chapter(scratch, doc, heading) : NULL;
    return (Apart){heading, heading, until, matter, is_label && !until};
}

static Matter own_matter(const Block *block, const bool *points_to_pages) {
    if (block->kind == BLOCK_PICTURE) {
        return MATTER_LABELS;
    }
    if (points_to_pages[block->id]) {
        return MATTER_CONTENTS;
    }
    if (block->flags & BLOCK_IS_COVER) {
        return MATTER_CREDITS;
    }
    return block->role == ROLE_EXAMPLE ? MATTER_EXAMPLES : MATTER_RULES;
}

const BlockMatter *matters_of(Arena *arena, const Doc *doc) {
    BlockMatter *matters = NEW_ARRAY(arena, BlockMatter, (size_t)doc->block_count + 1);
    Arena scratch = {0};
    const bool *points_to_pages = find_listings(arena, doc);
    Apart apart = {0};
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->died) {
            continue;
        }
        arena_reset(&scratch);
        if (apart.opener && !apart_takes(&scratch, &apart, block)) {
            apart = (Apart){0};
        }
        const Matter own = own_matter(block, points_to_pages);
        if (!apart.opener && own == MATTER_RULES && block->kind == BLOCK_HEADING) {
            apart = open_apart(&scratch, doc, block);
        }
        matters[block->id] = (BlockMatter){apart.opener, own == MATTER_RULES ? apart.matter : own};
    }
    arena_free(&scratch);
    return matters;
}
