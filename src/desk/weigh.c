#include "desk/weigh.h"

#include "book/recognise.h"
#include "core/path.h"
#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "diff/align.h"
#include "sheet/masthead.h"

enum {
    TITLE_LINES = 5,
    TITLE_BYTES = 100,
    TITLE_WORDS = 8, // of a line that is neither the first nor a heading
    OPENING_LINES = 40,
    LONG_BYTES = 25000, // few sheets are longer
    SHORT_BYTES = 2500, // and few rulebooks shorter
};

// What a name or a title calls its file.
typedef enum Calling { CALLED_NOTHING, CALLED_RULEBOOK, CALLED_CHANGES, CALLED_ERRATA } Calling;

static Calling calling_of(Str words) {
    PATTERN(AMENDED, "(?i)(?:with|w/|incl[a-z]*|incorporat[a-z]*|integrat[a-z]*|plus)[^a-z]+(?:[a-z\\d]+[^a-z]+){0,2}?"
                     "(?:errata|faq|corrections|amendments|clarifications)|living.?rule");
    PATTERN(ERRATA, "(?i)errat|corrigend|addend[au]|am+endments?|clarifications|corrections|(?<![a-z])(?:f\\.?a\\.?q|q "
                    "?& ?a)s?(?![a-z])|"
                    "frequently.asked|questions.(?:and|&).answers");
    PATTERN(CHANGES, "(?i)(?<![a-z])(?:updates?|changes|change.?log|revisions|rulings|patch|retrofit|house.?rules?|"
                     "variants?|optional.rules|commentary)(?![a-z])");
    PATTERN(RULEBOOK, "(?i)rule.?book|rules|manual|handbook|regulations|(?<![a-z])(?:srd|laws|contents)(?![a-z])");
    if (pattern_find(&AMENDED, words, 0, NULL)) {
        return CALLED_RULEBOOK;
    }
    if (pattern_find(&ERRATA, words, 0, NULL)) {
        return CALLED_ERRATA;
    }
    if (pattern_find(&CHANGES, words, 0, NULL)) {
        return CALLED_CHANGES;
    }
    return pattern_find(&RULEBOOK, words, 0, NULL) ? CALLED_RULEBOOK : CALLED_NOTHING;
}

// A book may well speak of changes in its first lines, so only its very title counts for that.
static Calling title_calling(const Print *print) {
    Calling calling = calling_of(print->title);
    for (size_t i = 0; i < MIN(print->lines.len, TITLE_LINES); i++) {
        const Line *line = &print->lines.at[i];
        const bool is_title = i == 0 || line->kind == LINE_HEADING;
        const Calling own = line->text.len <= TITLE_BYTES ? calling_of(line->text) : CALLED_NOTHING;
        const bool is_prose = !is_title && word_count(line->text, TITLE_WORDS) > TITLE_WORDS;
        if ((own == CALLED_ERRATA && !is_prose) || (!calling && (own == CALLED_RULEBOOK || is_title))) {
            calling = own;
        }
    }
    return calling;
}

// How many lines speak of a book's text, as entries do whether or not emend can follow them.
static size_t count_cues(const Print *print) {
    PATTERN(CUE, "(?i)\\bshould (?:read|say|be [\"“]|have been)|\\b(?:to|now) reads?\\b"
                 "|\\b(?:add|insert) the following|\\b(?:typo|misprint|reworded)"
                 "|\\b(?:first|second|third|last|final|this) (?:sentence|paragraph|bullet)"
                 "|\\b(?:change|replace|delete|insert|add|strike|remove):? [\"“'‘\\[]"
                 "|\\((?:clarification|correction|addition|change|omission|new)\\)"
                 "|\\b(?:clarification|correction|errata|erratum)s?:"
                 "|^(?:[\\d.]+:? )?(?:q|question)\\d*[:.)] "
                 "|^(?:page|pg?\\.?) ?\\d+\\s*[:,.–—-] ?[^\\d]");
    size_t cues = 0;
    for (size_t i = 0; i < print->lines.len; i++) {
        cues += pattern_find(&CUE, print->lines.at[i].text, 0, NULL);
    }
    return cues;
}

static void add_sign(Weight *weight, int *strongest, int sign, const char *why) {
    weight->signs += sign;
    if (sign > *strongest) {
        *strongest = sign;
        weight->why = str_of(why);
    }
}

static int sign_of_cues(size_t cues, size_t bytes) {
    enum { DENSE = 1200, COMMON = 4000, RARE = 10000 }; // bytes to each
    if (cues * DENSE >= bytes) {
        return cues > 1 ? PLAINLY + 1 : 2;
    }
    if (cues * COMMON >= bytes) {
        return 1;
    }
    return cues * RARE < bytes && bytes > SHORT_BYTES ? -2 : 0;
}

Weight weigh(const Ctx *ctx, Str path, const Print *print) {
    static const int SIGNS[] = {[CALLED_RULEBOOK] = -2, [CALLED_CHANGES] = 3, [CALLED_ERRATA] = PLAINLY + 1};
    Weight weight = {0};
    for (size_t i = 0; i < print->lines.len; i++) {
        weight.bytes += print->lines.at[i].text.len;
    }
    const size_t share = instruction_share(ctx, print);
    int strongest = 0;
    add_sign(&weight, &strongest, share >= SHEETS_SHARE ? 2 * PLAINLY : (int)share / 10, "it gives instructions");
    add_sign(&weight, &strongest, SIGNS[title_calling(print)], "its title says so");
    add_sign(&weight, &strongest, SIGNS[calling_of(path_stem(path))], "its name says so");
    add_sign(&weight, &strongest, sign_of_cues(count_cues(print), weight.bytes), "it speaks of another text");
    weight.signs -= (weight.bytes > LONG_BYTES) + (weight.bytes > (size_t)4 * LONG_BYTES);
    return weight;
}

// A key for each run of three words.
static Keys phrases_of(Arena *arena, const Print *print) {
    Keys keys = {0};
    uint64_t before[2] = {0};
    for (size_t i = 0; i < print->lines.len; i++) {
        for (Str rest = fold_name(arena, print->lines.at[i].text); rest.len;) {
            const uint64_t word = str_hash(str_next_word(&rest));
            PUSH(arena, &keys, key_mix(key_mix(before[0], before[1]), word));
            before[0] = before[1];
            before[1] = word;
        }
    }
    return keys;
}

bool are_editions(Arena *arena, const Print *a, const Print *b) {
    enum { LEAST_SHARED = 22, MOST_GROWTH = 5 }; // hundredths of the shorter; times
    const Keys both[] = {phrases_of(arena, a), phrases_of(arena, b)};
    const Keys *shorter = &both[both[1].len < both[0].len];
    const Keys *longer = &both[both[1].len >= both[0].len];
    KeyTable known = key_table(arena, longer->len);
    for (size_t i = 0; i < longer->len; i++) {
        key_add(&known, longer->at[i]);
    }
    size_t shared = 0;
    for (size_t i = 0; i < shorter->len; i++) {
        shared += key_find(&known, shorter->at[i]) != UNALIGNED;
    }
    return shared > 0 && 100 * shared >= LEAST_SHARED * shorter->len && longer->len <= MOST_GROWTH * shorter->len;
}

static int edition_of(Str text) {
    PATTERN(EDITION,
            "(?i)(?:(\\d+)(?:st|nd|rd|th)|(first)|(second)|(third)|(fourth)|(fifth)|(sixth))[ _-]*(?:ed|printing)");
    Groups groups;
    if (!pattern_find(&EDITION, text, 0, &groups)) {
        return 0;
    }
    int64_t number = 0;
    str_to_int(str_slice(groups.at[1], 0, 4), &number);
    for (int word = 2; word < PATTERN_GROUPS; word++) {
        number = groups.at[word].p ? word - 1 : number;
    }
    return (int)number;
}

// Other years in a rulebook are those of its battles.
static Str year_of(Str line) {
    PATTERN(YEAR, "(?i)(?:©|\\(c\\)|copyright|edition|revised|rules|version)[^\\d]{0,30}(?:\\d{4}[ "
                  ",–-]+)*(19[7-9]\\d|20\\d\\d)\\b");
    Groups groups = {0};
    pattern_find(&YEAR, line, 0, &groups);
    return groups.at[1];
}

Age age_of(Arena *arena, Str path, const Print *print) {
    Age age = {.name = path_stem(path)};
    for (size_t i = 0; i < print->lines.len; i++) {
        const Str line = str_slice(print->lines.at[i].text, 0, (size_t)3 * TITLE_BYTES);
        const Masthead said = i < OPENING_LINES ? masthead_read(arena, arena, line) : (Masthead){0};
        const bool is_recent = str_compare(said.date, S("1970")) > 0 && said.date.len > strlen("1970");
        const Str date = is_recent ? said.date : year_of(line);
        age.date = str_compare(date, age.date) > 0 ? date : age.date;
        age.version = age.version.len ? age.version : said.version;
        age.edition = age.edition || i >= OPENING_LINES ? age.edition : edition_of(line);
    }
    age.edition = age.edition ? age.edition : edition_of(age.name);
    return age;
}

// By the figures in them, in turn: "v1.9" is before "v1.10". Texts that have none do not tell.
static int compare_figures(Str a, Str b) {
    PATTERN(FIGURE, "\\d{1,9}");
    if (!str_has_digit(a) || !str_has_digit(b)) {
        return 0;
    }
    for (Groups x = {0}, y = {0};;) {
        const bool a_goes_on = pattern_find(&FIGURE, a, x.to, &x);
        const bool b_goes_on = pattern_find(&FIGURE, b, y.to, &y);
        int64_t left = 0;
        int64_t right = 0;
        if (!a_goes_on || !b_goes_on) {
            return a_goes_on - b_goes_on;
        }
        if (str_to_int(x.at[0], &left) && str_to_int(y.at[0], &right) && left != right) {
            return left < right ? -1 : 1;
        }
    }
}

static int name_rank(Str name) {
    PATTERN(OLD, "(?i)(?<![a-z])(?:old|older|original|before|previous)(?![a-z])");
    PATTERN(NEW, "(?i)(?<![a-z])(?:new|newer|revised|after|latest|living|updated)(?![a-z])");
    return pattern_find(&NEW, name, 0, NULL) - pattern_find(&OLD, name, 0, NULL);
}

int age_compare(const Age *a, const Age *b) {
    const size_t known = MIN(a->date.len, b->date.len); // a year does not tell against a day in it
    const int orders[] = {
        name_rank(a->name) - name_rank(b->name),
        str_compare(str_slice(a->date, 0, known), str_slice(b->date, 0, known)),
        compare_figures(a->version, b->version),
        a->edition && b->edition ? a->edition - b->edition : 0,
        compare_figures(a->name, b->name),
        (a->version.len > 0) - (b->version.len > 0),
        (a->edition > 1) - (b->edition > 1), // a first edition or version does not call itself one
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return 0;
}
