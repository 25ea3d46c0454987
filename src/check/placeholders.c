// What an author meant to fill in later: "[Gettysburg map]", "xx/xx/xx", "see page XX", "For example, ______."
#include "check/checks.h"
#include "core/pattern.h"
#include "doc/outline.h"
#include "doc/sentence.h"

enum { LONGEST_NOTE = 60 };

#define PICTURE "map|diagram|picture|image|illustration|photo|figure"
#define WORDS " +(?:[^]]* )?" // between a note's first word and its last
#define CLOSE " *]"

// Rules put terms and variables in square brackets too, so only a note that names something missing counts.
PATTERN(NOTE_TO_SELF, "(?i)\\[(?=[^]]{0,58}]) *(?:"
                      "(?:todo|tbd|tba|fixme|placeholder):*(?: [^]]*)?"                        // [TODO: a chart]
                      "|(?!(?:see|on|the|cf|off|in):* )[^] ]+" WORDS "(?:" PICTURE "|graphic)" // [Gettysburg map]
                      "|(?:insert|add|put):*" WORDS "(?:here|later|example|table)"             // [insert table]
                      "|(?:" PICTURE "|example|table):*" WORDS "(?:here|follow|come)"          // [example to follow]
                      "|[^] ]+" WORDS "needed"                                                 // [citation needed]
                      ")" CLOSE);
PATTERN(BARE_PICTURE, "(?i)\\[ *(?:" PICTURE "|graphic)" CLOSE);
PATTERN(CROSSED_OUT, "(?<![[:alnum:]])([xX?])\\1(?:[/.-]?[xX?\\d]){0,58}+(?![[:alnum:]])"); // xx/xx/xx, ??/??/2004, XX
PATTERN(BLANK, "(?<!_)_{4,}");
PATTERN(REMINDER, "(?<![[:alnum:]])(?:TODO|TBD|FIXME)(?![[:alnum:]])");

static Str word_before(Str text, size_t at) {
    const Str before = str_trim_set(str_slice(text, 0, at), " ,:.");
    size_t from = before.len;
    while (from > 0 && is_alpha(before.p[from - 1])) {
        from--;
    }
    return str_from(before, from);
}

// A date's figures are crossed out in several parts. Letters alone count only where a page is cited.
static bool stands_for_figures(Str text, const Groups *crossed) {
    PATTERN(PARTED, "([xX?]).*[/.]\\1.*");
    const bool cited = text.p[crossed->from] != 'x' && str_in(word_before(text, crossed->from), "page p pg see");
    return cited || pattern_is(&PARTED, crossed->at[0], NULL);
}

// A form's blanks follow a label or stand in a table; a forgotten one stands in a sentence.
static bool is_in_sentence(const Flat *flat, size_t at) {
    const bool after_label = is_one_of(str_last(str_trim(str_slice(flat->text, 0, at))), ":.");
    return flat->block->kind != BLOCK_CELL && word_before(flat->text, at).len && !after_label &&
           ends_sentence(str_trim(flat->text));
}

static bool is_placeholder(const Flat *flat, size_t at, Groups *found) {
    const Str text = flat->text;
    switch (text.p[at]) {
    case '[':
        return pattern_at(&NOTE_TO_SELF, text, at, found) ||
               (pattern_at(&BARE_PICTURE, text, at, found) && str_in(word_before(text, at), "example"));
    case 'x':
    case 'X':
    case '?':
        return pattern_at(&CROSSED_OUT, text, at, found) && stands_for_figures(text, found);
    case '_':
        return pattern_at(&BLANK, text, at, found) && is_in_sentence(flat, at);
    case 'T':
    case 'F':
        return pattern_at(&REMINDER, text, at, found);
    default:
        return false;
    }
}

static void check_block(Arena *arena, const Doc *doc, const Flat *flat, Findings *findings) {
    for (size_t at = 0; at < flat->text.len; at++) {
        Groups found;
        if (is_placeholder(flat, at, &found)) {
            const Str shown = str_slice(found.at[0], 0, LONGEST_NOTE);
            PUSH(arena, findings,
                 (Finding){.kind = "placeholder",
                           .where = flat_where(doc, flat, at),
                           .in = block_place_name(arena, flat->block),
                           .message = str_format(arena, "\"%.*s\" looks like a placeholder", FMT(shown))});
            at = found.to - 1;
        }
    }
}

void check_placeholders(Arena *arena, const Doc *doc, Findings *findings) {
    Arena scratch = {0};
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        // A commentary is checked in its own file, where the lines are known.
        bool copied = block_top(block)->born && block_top(block)->born->layer->kind == LAYER_COMMENTARY;
        const bool is_prose = block->spans && block->kind != BLOCK_VERBATIM && block->kind != BLOCK_PICTURE;
        if (is_prose && !copied && block_lives(block, STAGE_NOW)) {
            Flat flat = flat_of(&scratch, block, STAGE_NOW);
            check_block(arena, doc, &flat, findings);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
}
