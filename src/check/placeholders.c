// What an author meant to fill in later: "[Gettysburg map]", "xx/xx/xx", "see page XX", "For example, ______."
#include "check/checks.h"
#include "doc/outline.h"
#include "doc/sentence.h"

enum { LONGEST_NOTE = 60, SHORTEST_BLANK = 4 };

static Str word_before(Str text, size_t at) {
    Str before = str_trim_set(str_slice(text, 0, at), " ,:.");
    size_t from = before.len;
    while (from > 0 && is_alpha(before.p[from - 1])) {
        from--;
    }
    return str_from(before, from);
}

// Rules put terms and variables in square brackets too, so only a note that names something missing counts.
static size_t bracketed_note(Str text, size_t at) {
    Str rest = str_slice(text, at + 1, at + LONGEST_NOTE);
    size_t close = str_find_char(rest, ']');
    if (text.p[at] != '[' || close == NOT_FOUND) {
        return 0;
    }
    rest = str_slice(rest, 0, close);
    Str first = str_next_word(&rest);
    Str last = first;
    for (Str word = str_next_word(&rest); word.len; word = str_next_word(&rest)) {
        last = word;
    }
    first = str_trim_set(first, ":");
    bool several = last.p != first.p;
    bool picture = str_in(last, "map diagram picture image illustration photo figure graphic");
    bool missing =
        str_in(first, "todo tbd tba fixme placeholder") ||
        (picture && !str_in(first, "see on the cf off in") && (several || str_in(word_before(text, at), "example"))) ||
        (several && str_in(first, "insert add put") && str_in(last, "here later example table")) ||
        (several && str_in(first, "map diagram picture image illustration photo figure example table") &&
         str_in(last, "here follow come")) ||
        (several && str_in(last, "needed"));
    return missing ? close + 2 : 0;
}

// xx/xx/xx, ??/??/2004, or XX after "page" or "see".
static size_t crossed_out(Str text, size_t at) {
    if (!is_one_of(text.p[at], "xX?") || str_at(text, at + 1) != text.p[at] || is_alnum(str_at(text, at - 1))) {
        return 0;
    }
    size_t end = at;
    bool parted = false;
    for (; is_one_of(str_at(text, end), "xX?0123456789") ||
           (is_one_of(str_at(text, end), "/.-") && is_one_of(str_at(text, end + 1), "xX?0123456789"));
         end++) {
        parted |= is_one_of(text.p[end], "/.") && str_at(text, end + 1) == text.p[at];
        if (end - at > LONGEST_NOTE) {
            return 0;
        }
    }
    bool cited = text.p[at] != 'x' && str_in(word_before(text, at), "page p pg see");
    return !is_alnum(str_at(text, end)) && (parted || cited) ? end - at : 0;
}

// A form's blanks follow a label or stand in a table; a forgotten one stands in a sentence.
static size_t blank(const Flat *flat, size_t at) {
    Str text = flat->text;
    if (text.p[at] != '_' || str_at(text, at - 1) == '_') {
        return 0;
    }
    size_t end = at;
    while (str_at(text, end) == '_') {
        end++;
    }
    Str before = str_trim(str_slice(text, 0, at));
    bool in_sentence = flat->block->kind != BLOCK_CELL && word_before(text, at).len && str_last(before) != ':' &&
                       str_last(before) != '.' && ends_sentence(str_trim(text));
    return end - at >= SHORTEST_BLANK && in_sentence ? end - at : 0;
}

static size_t reminder(Str text, size_t at) {
    size_t end = at;
    while (!is_alnum(str_at(text, at - 1)) && is_upper(str_at(text, end))) {
        end++;
    }
    return end > at && !is_alnum(str_at(text, end)) && str_in(str_slice(text, at, end), "todo tbd fixme") ? end - at
                                                                                                          : 0;
}

static void check_block(Arena *arena, const Doc *doc, const Flat *flat, Findings *findings) {
    for (size_t at = 0; at < flat->text.len; at++) {
        if (!is_one_of(flat->text.p[at], "[xX?_TF")) {
            continue;
        }
        size_t length = bracketed_note(flat->text, at);
        length = length ? length : crossed_out(flat->text, at);
        length = length ? length : blank(flat, at);
        length = length ? length : reminder(flat->text, at);
        if (length) {
            Str found = str_slice(flat->text, at, at + MIN(length, (size_t)LONGEST_NOTE));
            PUSH(arena, findings,
                 (Finding){.kind = "placeholder",
                           .where = flat_where(doc, flat, at),
                           .in = block_place_name(arena, flat->block),
                           .message = str_format(arena, "\"%.*s\" looks like a placeholder", FMT(found))});
            at += length - 1;
        }
    }
}

void check_placeholders(Arena *arena, const Doc *doc, Findings *findings) {
    Arena scratch = {0};
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        // A commentary is checked in its own file, where the lines are known.
        bool copied = block_top(block)->born && block_top(block)->born->layer->kind == LAYER_COMMENTARY;
        if (block->spans && !copied && block->kind != BLOCK_VERBATIM && block->kind != BLOCK_PICTURE &&
            block_lives(block, STAGE_NOW)) {
            Flat flat = flat_of(&scratch, block, STAGE_NOW);
            check_block(arena, doc, &flat, findings);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
}
