// Finds which version each of a commentary's citations is in: "10.28 and 10.29 in GBACW 4.4", "In version 2, rule 5.1".
#include "commentary/article.h"
#include "core/pattern.h"
#include "core/words.h"
#include "doc/outline.h"
#include "doc/sentence.h"

enum { LONGEST_LINK = 48 }; // bytes between a citation and the version that it is in

PATTERN(ACRONYM, "(?!(?:SEE|RULE|CASE|AND)$)[A-Z]{3,}");
PATTERN(DOTTED, "\\d+\\.[\\d.]*");

// A version that the book lacks counts too, so that its numbers are not taken for those of another.
static bool names_version(const Strs *versions, const Doc *rules, Str before, Str word, Str after) {
    bool called = str_in(before, "version versions v ver edition") || str_in(after, "edition version printing");
    if (!is_digit(str_at(word, 0))) {
        return called && !str_eq(word, S("base")) && names_have(versions, word);
    }
    const bool introduced = called || pattern_is(&ACRONYM, before, NULL);
    const bool is_no_rule = pattern_is(&DOTTED, word, NULL) && !rule_first(rules, word);
    return names_have(versions, word) ? introduced || is_no_rule : introduced && is_no_rule;
}

static Str bare_word(Str word) {
    word = str_trim_set(word, "()[],.;:!?\"");
    word = str_ends(word, S("'s")) ? str_slice(word, 0, word.len - 2) : word;
    return str_ends(word, S("’s")) ? str_slice(word, 0, word.len - S("’s").len) : word;
}

static void find_versions(Arena *arena, const Strs *versions, const Doc *rules, Comment *paragraph) {
    Str rest = paragraph->text;
    Str before = {0};
    for (Str word = str_next_word(&rest); word.len;) {
        Str after = str_next_word(&rest);
        Str name = bare_word(word);
        if (to_lower(str_at(name, 0)) == 'v' && is_digit(str_at(name, 1))) {
            before = S("v");
            name = str_from(name, 1);
        }
        if (name.len && names_version(versions, rules, before, name, bare_word(after))) {
            size_t from = (size_t)(name.p - paragraph->text.p);
            PUSH(arena, &paragraph->versions, (Reference){.from = from, .to = from + name.len, .version = name});
        }
        before = name;
        word = after;
    }
}

static void drop_versions(Comment *paragraph) {
    References *all = &paragraph->references;
    size_t kept = 0;
    size_t version = 0;
    for (size_t i = 0; i < all->len; i++) {
        while (version < paragraph->versions.len && paragraph->versions.at[version].to <= all->at[i].from) {
            version++;
        }
        if (version == paragraph->versions.len || paragraph->versions.at[version].from >= all->at[i].to) {
            all->at[kept++] = all->at[i];
        }
    }
    all->len = kept;
}

static Str between(const Comment *paragraph, size_t from, size_t to) {
    return str_trim_set(str_slice(paragraph->text, from, to), " []");
}

// The index just past the list of references that starts at `first`: "10.22, 10.23 and 10.25".
static size_t list_end(const Comment *paragraph, size_t first) {
    const References *all = &paragraph->references;
    size_t end = first + 1;
    for (; end < all->len; end++) {
        Str link = str_trim_set(between(paragraph, all->at[end - 1].to, all->at[end].from), ", ");
        if (link.len && !str_in(link, "and or to through thru & - – /")) {
            break;
        }
    }
    return end;
}

// " in GBACW ", " of the ", " (introduced in version "
static bool links_to_version(Str link) {
    bool linked = str_eq(str_trim_set(link, " vV"), S("("));
    size_t words = 0;
    for (size_t i = 0; i < link.len; i++) {
        if (is_one_of(link.p[i], ",.;:)") || i > LONGEST_LINK) {
            return false;
        }
    }
    for (Str word = str_next_word(&link); word.len; word = str_next_word(&link)) {
        word = bare_word(word);
        linked |= (words < 2 && str_in(word, "in of from under")) || (!words && str_in(word, "version"));
        words++;
    }
    return linked && words <= 5;
}

// A version that follows a list is that list's alone, and is marked `aside`.
static void qualify_lists(Comment *paragraph) {
    References *all = &paragraph->references;
    size_t next = 0;
    for (size_t first = 0, end = 0, previous = 0; first < all->len; previous = first, first = end) {
        end = list_end(paragraph, first);
        size_t to = all->at[end - 1].to;
        while (next < paragraph->versions.len && paragraph->versions.at[next].from < to) {
            next++;
        }
        Reference *version = next < paragraph->versions.len ? &paragraph->versions.at[next] : NULL;
        if (!version || (end < all->len && all->at[end].from < version->from) ||
            !links_to_version(between(paragraph, to, version->from))) {
            continue;
        }
        version->aside = true;
        bool second_name = first && end - first == first - previous &&
                           str_eq(between(paragraph, all->at[first - 1].to, all->at[first].from), S("("));
        for (size_t i = first; i < end; i++) {
            all->at[i].version = version->version;
            all->at[i].aside = second_name;
            if (second_name) {
                all->at[previous + i - first].other_number = all->at[i].number;
                all->at[previous + i - first].other_version = version->version;
            }
        }
    }
}

// Any other version governs the rest of its sentence.
static void qualify_sentences(Arena *arena, Comment *paragraph) {
    Ranges sentences = sentences_of(arena, paragraph->text, 0);
    const Reference *governing = NULL;
    size_t next = 0;
    size_t sentence = 0;
    for (size_t i = 0; sentences.len && i < paragraph->references.len; i++) {
        Reference *reference = &paragraph->references.at[i];
        for (; next < paragraph->versions.len && paragraph->versions.at[next].from < reference->from; next++) {
            governing = paragraph->versions.at[next].aside ? governing : &paragraph->versions.at[next];
        }
        while (sentence + 1 < sentences.len && sentences.at[sentence].to <= reference->from) {
            sentence++;
        }
        if (!reference->version.len && governing && governing->from >= sentences.at[sentence].from) {
            reference->version = governing->version;
        }
    }
}

void references_qualify(Arena *arena, const Strs *versions, const Doc *rules, Comment *paragraph) {
    find_versions(arena, versions, rules, paragraph);
    if (paragraph->versions.len) {
        drop_versions(paragraph);
        qualify_lists(paragraph);
        qualify_sentences(arena, paragraph);
    }
}
