// The words around a number, which tell a citation from a measurement.
#include "core/unicode.h"
#include "link/scan.h"

enum { LONGEST_WORD = 24, BOOK_NAME_WORDS = 6 };

static const char KEYWORDS[] = "rule rules case cases section sections regulation regulations article articles "
                               "subrule subrules subsection subsections clause clauses chapter chapters law laws sec";
static const char SEE_WORDS[] = "see per cf exception exceptions ref para paragraph paragraphs";
static const char WEAK_WORDS[] =
    "in under also despite notwithstanding except unlike apply use read consult violates following";
static const char QUANTITY_WORDS[] = "version versions v ver edition revision release x times than least most plus "
                                     "minus about approximately costs cost equals figure fig page pages p pp scale";
static const char UNITS[] = "inch inches cm mm m km metre metres meter meters feet foot ft yard yards yd mile miles "
                            "pace paces hex hexes square squares times x percent second seconds s sec ms minute "
                            "minutes min hour hours day days week weeks year years turns point points pts g kg lb "
                            "lbs oz ton tons pound pounds gram grams litres liters gallons degree degrees v volts w "
                            "hz khz mhz ghz mw million billion mp mps sp sps vp vps cp cps gp levels knots";
static const char NEUTRAL_WORDS[] =
    "and or for to through thru if when unless but as on in of at with the a an is "
    "are was were has have does do may must can cannot will would not still also "
    "only instead which that regarding about next this then during until after before while once "
    "again either neither nor even because since so it they he she you no any all each here there by from";
static const char RULE_VERBS[] = "applies apply states state says covers describes explains allows permits forbids "
                                 "prohibits requires overrides governs lists gives defines details above below ff "
                                 "notwithstanding indicates provides";

// Two words that lead to a rule, though the second alone leads as often to a quantity.
static const struct {
    const char *first, *second;
    Cue cue;
} LEADS[] = {
    {"see refer according subject pursuant exception exceptions due", "also to", CUE_SEE},
    {"contrary addition apply applies refers", "to", CUE_WEAK},
    {"allowed permitted required forbidden prohibited covered governed defined provided specified overridden "
     "superseded modified amended restricted affected bound",
     "by", CUE_WEAK},
    {"provisions restrictions requirements purposes terms conditions effects exception violation spite regardless",
     "of", CUE_WEAK},
    {"accordance conflict conflicts comply complies compliance", "with", CUE_WEAK},
    {"exempt apart", "from", CUE_WEAK},
};

static size_t spaces_before(Str text, size_t at) {
    size_t before = at;
    while (before > 0 && rune_is_space(rune_prev(text, &before))) {
        at = before;
    }
    return at;
}

static size_t spaces_after(Str text, size_t at) {
    size_t after = at;
    while (after < text.len && rune_is_space(rune_next(text, &after))) {
        at = after;
    }
    return at;
}

static Str word_ending_at(Str text, size_t end) {
    size_t start = end;
    while (start > 0 && end - start < LONGEST_WORD && is_alnum(text.p[start - 1])) {
        start--;
    }
    return str_slice(text, start, end);
}

typedef struct Sense {
    Cue cue;
    Sequel sequel;
} Sense;

static const Sense PLAIN_WORD = {CUE_NONE, SEQUEL_NOUN};

static void learn_words(Arena *arena, Map *senses, const char *words, Sense sense) {
    Str rest = str_of(words);
    for (Str word = str_next_word(&rest); word.len > 0; word = str_next_word(&rest)) {
        void **slot = map_slot(arena, senses, word);
        Sense *known = *slot;
        if (!known) {
            *slot = known = NEW(arena, Sense);
            *known = PLAIN_WORD;
        }
        known->cue = sense.cue == PLAIN_WORD.cue ? known->cue : sense.cue;
        known->sequel = sense.sequel == PLAIN_WORD.sequel ? known->sequel : sense.sequel;
    }
}

void context_learn(Scan *scan) {
    learn_words(scan->arena, &scan->senses, KEYWORDS, (Sense){CUE_KEYWORD, SEQUEL_NOUN});
    learn_words(scan->arena, &scan->senses, SEE_WORDS, (Sense){CUE_SEE, SEQUEL_NOUN});
    learn_words(scan->arena, &scan->senses, WEAK_WORDS, (Sense){CUE_WEAK, SEQUEL_NOUN});
    learn_words(scan->arena, &scan->senses, QUANTITY_WORDS, (Sense){CUE_QUANTITY, SEQUEL_NOUN});
    learn_words(scan->arena, &scan->senses, UNITS, (Sense){CUE_NONE, SEQUEL_UNIT});
    learn_words(scan->arena, &scan->senses, NEUTRAL_WORDS, (Sense){CUE_NONE, SEQUEL_NEUTRAL});
    learn_words(scan->arena, &scan->senses, RULE_VERBS, (Sense){CUE_NONE, SEQUEL_VERB});
}

static Sense sense_of(const Scan *scan, Str word) {
    char lower[LONGEST_WORD];
    const size_t length = MIN(word.len, sizeof lower);
    for (size_t i = 0; i < length; i++) {
        lower[i] = to_lower(str_at(word, i));
    }
    const Sense *sense = length > 0 ? map_get(&scan->senses, (Str){lower, length}) : NULL;
    return sense ? *sense : PLAIN_WORD;
}

static bool is_arithmetic(Rune rune) {
    return rune == 0xD7 || rune == 0xF7 || rune == 0xB1 || rune == 0xA3 || rune == 0x20AC || rune == 0x2212 ||
           (rune < 0x80 && is_one_of((char)rune, "+=$<>*~"));
}

Cue cue_before(const Scan *scan, size_t from, size_t to) {
    const Str text = scan->flat.text;
    size_t end = spaces_before(text, from);
    const Rune mark = rune_before(text, end);
    if (mark == 0xA7 || mark == 0xB6) { // section and paragraph signs
        return CUE_KEYWORD;
    }
    if (is_arithmetic(mark) || (mark == '-' && end == from)) {
        return CUE_QUANTITY;
    }
    if (mark == '[' || mark == '(') {
        const Cue outside = sense_of(scan, word_ending_at(text, spaces_before(text, end - 1))).cue;
        const Cue inside = mark == '[' && str_at(text, to) != ' ' ? CUE_SEE : CUE_WEAK;
        return outside == CUE_KEYWORD && mark == '[' ? outside : inside;
    }
    if ((mark == ',' || mark == ';') && str_at(text, to) == ')' && is_alpha(str_at(text, end - 2))) {
        return CUE_WEAK; // "(the Weather Chart, 19.3)"
    }
    if (mark == '.' || mark == ':') {
        const Str word = word_ending_at(text, end - 1);
        return str_in(word, mark == '.' ? "cf sec para ref v ver fig p pp" : "see exception exceptions also")
                   ? sense_of(scan, word).cue
                   : CUE_NONE;
    }
    const Str word = word_ending_at(text, end);
    end = spaces_before(text, end - word.len);
    const Cue cue = sense_of(scan, word).cue;
    for (size_t i = 0; cue < CUE_SEE && word.len > 0 && word.len <= sizeof "also" - 1 && i < COUNT_OF(LEADS); i++) {
        if (str_in(word, LEADS[i].second) && str_in(word_ending_at(text, end), LEADS[i].first)) {
            return LEADS[i].cue;
        }
    }
    return cue;
}

Sequel sequel_after(const Scan *scan, size_t to) {
    const Str text = scan->flat.text;
    const Rune touching = rune_at(text, to);
    if (touching == 0xB0 || touching == 0x2033 || touching == 0x2032) { // degrees, inches and feet
        return SEQUEL_UNIT;
    }
    const bool hyphen = touching == '-' && is_alpha(str_at(text, to + 1));
    const size_t start = hyphen ? to + 1 : spaces_after(text, to);
    const Rune next = rune_at(text, start);
    if (next == '%' || next == 0xD7 || next == '=' || (touching == ':' && is_digit(str_at(text, to + 1)))) {
        return SEQUEL_UNIT;
    }
    const Str word = str_slice(text, start, word_end(text, start));
    if (word.len == 0) {
        return touching == '"' || touching == 0x201D || touching == '\'' ? SEQUEL_NOUN : SEQUEL_NEUTRAL;
    }
    return sense_of(scan, word).sequel;
}

Str book_after(Str text, size_t to, bool exists) {
    Str rest = str_from(text, to + (str_at(text, to) == ']'));
    if (str_istarts(rest, S(" in version ")) || str_istarts(rest, S(" of version "))) {
        rest = str_from(rest, sizeof " in " - 1);
        size_t end = sizeof "version " - 1;
        while (is_digit(str_at(rest, end)) || (str_at(rest, end) == '.' && is_digit(str_at(rest, end + 1)))) {
            end++;
        }
        return is_digit(str_at(rest, end - 1)) ? str_slice(rest, 0, end) : S("");
    }
    const bool of = str_starts(rest, S(" of the "));
    if (!of && !str_starts(rest, S(" in the "))) {
        return (Str){0};
    }
    rest = str_from(rest, sizeof " of the " - 1);
    size_t at = 0;
    for (size_t words = 0; words < BOOK_NAME_WORDS; words++) {
        const size_t end = word_end(rest, at);
        const Str word = str_slice(rest, at, end);
        if (str_in(word, "playbook handbook manual guidelines supplement") ||
            (words > 0 &&
             (str_in(word, "book booklet rulebook guide policy") || (of && !exists && str_in(word, "rules"))))) {
            return str_slice(rest, 0, end);
        }
        exists &= !str_in(word, "standard exclusive series basic advanced core original tournament");
        if (!is_upper(str_at(word, 0)) || str_at(rest, end) != ' ') {
            break;
        }
        at = end + 1;
    }
    return (Str){0};
}
