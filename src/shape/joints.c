// How lines meet: a hyphen that only broke a line goes, and a word's own stays. The book's own spelling decides.
#include "shape/shaper.h"

#include "core/pattern.h"

enum { LONGEST_WORD = 48, STEM = 3, OPENINGS = 32 * 32 };
enum { SOFT_HYPHEN = 0xAD, HYPHEN = 0x2010 };

// The book's words in lower case, and the pairs that a hyphen joins within a line.
typedef struct Spelling {
    Map counts;
    bool wanted[OPENINGS]; // only words that open as a half of some broken word does are counted
    bool breaks_words;     // else it is wrapped at spaces and at its own hyphens only
} Spelling;

static Str first_letters(Str text) {
    return str_slice(text, 0, runes_end(text, run_length(text, 0, is_alpha), rune_is_letter));
}
static Str last_letters(Str text) { return str_from(text, runes_start(text, text.len, rune_is_letter)); }

static size_t hyphen_length(Str line) {
    size_t start = line.len;
    const Rune last = rune_prev(line, &start);
    return last == '-' || last == SOFT_HYPHEN || last == HYPHEN ? line.len - start : 0;
}

// The parts in lower case in `room`; empty if they do not fit.
static Str spell(char *room, Str head, Str between, Str tail) {
    const Str parts[] = {head, between, tail};
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(parts) && head.len + between.len + tail.len <= LONGEST_WORD; i++) {
        for (size_t at = 0; at < parts[i].len; at++) {
            room[length++] = to_lower(parts[i].p[at]);
        }
    }
    return (Str){room, length};
}

static size_t times(const Spelling *spelling, Str head, Str between, Str tail) {
    char room[LONGEST_WORD];
    const size_t *count = map_get(&spelling->counts, spell(room, head, between, tail));
    return count ? *count : 0;
}

static size_t opening(Str word) { return (size_t)(str_at(word, 0) & 31) * 32 + (size_t)(str_at(word, 1) & 31); }

static void count_word(Arena *arena, Spelling *spelling, Str word) {
    if (!spelling->wanted[opening(word)] || word.len > LONGEST_WORD) {
        return;
    }
    char room[LONGEST_WORD];
    const Str key = spell(room, word, S(""), S(""));
    size_t *count = map_get(&spelling->counts, key);
    if (!count) {
        count = NEW(arena, size_t);
        *map_slot(arena, &spelling->counts, str_copy(arena, key)) = count;
    }
    ++*count;
}

// The halves of a broken word are no words.
static void count_line(Arena *arena, Spelling *spelling, Str text, bool resumes) {
    const size_t hyphen = hyphen_length(text);
    size_t before = NOT_FOUND; // where the word starts that a hyphen joins to this one
    for (size_t at = 0; at < text.len;) {
        const Str word = first_letters(str_from(text, at));
        const size_t end = at + word.len;
        const bool is_half = (resumes && at == 0) || (hyphen && end + hyphen == text.len);
        if (word.len && !is_half) {
            count_word(arena, spelling, word);
            if (before != NOT_FOUND) {
                count_word(arena, spelling, str_slice(text, before, end));
            }
        }
        before = word.len && !is_half && str_at(text, end) == '-' ? at : NOT_FOUND;
        at = end + 1;
    }
}

// The letters on each side of the hyphen that ends a line. False if there are none.
static bool find_halves(const Shaper *shaper, size_t at, Str *head, Str *tail) {
    const Str text = shaper->lines[at].text;
    const size_t hyphen = at + 1 < shaper->count ? hyphen_length(text) : 0;
    if (!hyphen) {
        return false;
    }
    *head = last_letters(str_slice(text, 0, text.len - hyphen));
    *tail = first_letters(shaper->lines[shaper->next[at] ? shaper->next[at] : at + 1].text);
    return head->len && tail->len;
}

static Spelling *learn_spelling(const Shaper *shaper) {
    Spelling *spelling = NEW(shaper->scratch, Spelling);
    const Line *lines = shaper->lines;
    Str head;
    Str tail;
    for (size_t i = 0; i < shaper->count; i++) {
        if (find_halves(shaper, i, &head, &tail)) {
            spelling->wanted[opening(head)] = spelling->wanted[opening(tail)] = true;
        }
    }
    for (size_t i = 0; i < shaper->count; i++) {
        count_line(shaper->scratch, spelling, lines[i].text, i && hyphen_length(lines[i - 1].text));
    }
    size_t broken = 0;
    size_t own = 0;
    for (size_t i = 0; i < shaper->count; i++) {
        if (find_halves(shaper, i, &head, &tail)) {
            broken += times(spelling, head, S(""), tail) > 0;
            own += times(spelling, head, S("-"), tail) > 0;
        }
    }
    spelling->breaks_words = broken * 4 > own || own < 3;
    return spelling;
}

// Whether the book has the word with another ending.
static bool has_kin(const Spelling *spelling, Str head, Str between, Str tail) {
    static const char *const endings[] = {"", "s", "e", "es", "ed", "ing", "ly", "er", "y", "ies", "ion"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const Str ending = str_of(endings[i]);
        if (!str_ends(tail, ending) || tail.len < ending.len + STEM) {
            continue;
        }
        for (size_t j = 0; j < COUNT_OF(endings); j++) {
            char room[LONGEST_WORD];
            const Str other = spell(room, str_slice(tail, 0, tail.len - ending.len), S(""), str_of(endings[j]));
            if (other.len && times(spelling, head, between, other)) {
                return true;
            }
        }
    }
    return false;
}

// For a word that the book has nowhere else.
static bool looks_compound(const Spelling *spelling, Str head, Str tail) {
    if (str_in(tail,
               "able ably age al ance ant ary ate ation ed ence ent er ers es est ful ing ings ion ions ish ity ive "
               "less like ly man men ment ments more most ness or ous self selves ship side sides teen tion ty ward "
               "wards wise")) {
        return false;
    }
    if (str_in(head, "non self half well ill all cross semi anti quasi one two three four five six seven eight nine "
                     "twenty thirty forty fifty left right full") ||
        (str_in(head, "re pre de co") && to_lower(str_last(head)) == to_lower(tail.p[0]))) {
        return true;
    }
    if (str_in(head,
               "a an any as at be by can do down ever every for fore here how in inter it me mid mis no not on or "
               "other out over per pre re so some sub super the there through to un under up what when where "
               "which who with counter")) {
        return false;
    }
    const bool both_words = head.len >= STEM && tail.len >= STEM && times(spelling, head, S(""), S("")) &&
                            times(spelling, tail, S(""), S(""));
    return both_words || !spelling->breaks_words ||
           str_in(tail,
                  "based sided shaped handed up off controlled occupied specific related free blown made owned armed");
}

PATTERN(AFTER_HANGING_HYPHEN, "(?i)and |(?:or|to) [^\\s]*-");

static LineJoint hyphen_joint(Shaper *shaper, Str before, Str next) {
    const Str head = last_letters(before);
    const Str tail = first_letters(next);
    if (!before.len || is_one_of(str_last(before), " -")) {
        return str_last(before) == '-' && str_at(before, before.len - 2) != ' ' && tail.len ? JOINT_TIGHT : JOINT_SPACE;
    }
    if (!shaper->spelling) {
        shaper->spelling = learn_spelling(shaper);
    }
    const Spelling *spelling = shaper->spelling;
    const size_t joined = head.len && tail.len ? times(spelling, head, S(""), tail) : 0;
    const size_t hyphenated = times(spelling, head, S("-"), tail);
    const bool is_known = joined || hyphenated;
    if (!is_known && pattern_length(&AFTER_HANGING_HYPHEN, next)) {
        return JOINT_SPACE; // "one- or two-hex"
    }
    if (head.len < 2 || tail.len < 2 || is_known) {
        return joined > hyphenated && head.len > 1 ? JOINT_BROKEN : JOINT_TIGHT;
    }
    if (rune_is_upper(rune_at(tail, 0)) && !(is_upper(str_last(head)) && is_upper(tail.p[1]))) {
        return JOINT_TIGHT;
    }
    if (is_upper(str_last(head)) && starts_lower(tail)) { // "US-controlled"
        return JOINT_TIGHT;
    }
    if (has_kin(spelling, head, S(""), tail)) {
        return JOINT_BROKEN;
    }
    return has_kin(spelling, head, S("-"), tail) || looks_compound(spelling, head, tail) ? JOINT_TIGHT : JOINT_BROKEN;
}

LineJoint joint_between(Shaper *shaper, Str line, Str next) {
    const size_t hyphen = hyphen_length(line);
    if (rune_before(line, line.len) == SOFT_HYPHEN) {
        return JOINT_BROKEN;
    }
    if (hyphen) {
        return hyphen_joint(shaper, str_slice(line, 0, line.len - hyphen), next);
    }
    size_t start = line.len;
    const Rune last = rune_prev(line, &start);
    const bool binds = last == '/' || last == U'–' || last == U'—';
    if (binds && start > 0 && line.p[start - 1] != ' ') {
        const bool is_address = last == '/' && str_find(last_word(line), S("://")) != NOT_FOUND;
        return !is_address || str_find_char(opening_word(next), '/') != NOT_FOUND ? JOINT_TIGHT : JOINT_SPACE;
    }
    return str_starts(next, S("—")) && is_alnum(str_at(next, strlen("—"))) ? JOINT_TIGHT : JOINT_SPACE;
}
