// The words around a number, which tell a citation from a measurement.
#include "core/pattern.h"
#include "doc/sentence.h"
#include "link/linker.h"

enum { LONGEST_WORD = 24, BOOK_NAME_WORDS = 6 };

// One group for each CitingCue but CUE_NONE, in their order.
PATTERN(CUE_WORD, "(?i)(versions?|v|ver|edition|revision|release|x|times|than|least|most|plus|minus|about|"
                  "approximately|costs?|equals|figure|fig|pages?|pp?|scale)"
                  "|(in|under|also|despite|notwithstanding|except|unlike|apply|use|read|consult|violates|following)"
                  "|(see|per|cf|exceptions?|ref|para|paragraphs?)"
                  "|((?:sub)?(?:rule|section)s?|(?:case|regulation|article|clause|chapter|law)s?|sec)");

#define GAP "(?>-(?=[A-Za-z])|[\\s\\p{Z}]*)"
#define WORD_END "(?![\\p{L}\\p{M}\\p{N}])"
PATTERN(UNIT, "[°″′]|:\\d|" GAP "(?:[%×=]|(?i:inch(?:es)?|[cmk]?m|metres?|meters?|feet|foot|ft|yards?|yd|miles?|paces?|"
              "hex(?:es)?|squares?|times|x|percent|seconds?|s|sec|ms|minutes?|min|hours?|days?|weeks?|years?|turns|"
              "points?|pts|k?g|lbs?|oz|tons?|pounds?|grams?|litres|liters|gallons|degrees?|v|volts|m?w|[kmg]?hz|"
              "million|billion|[msvc]ps?|gp|levels|knots)" WORD_END ")");
PATTERN(NEUTRAL,
        "(?![\"”'])" GAP WORD_END "|" GAP // no word at all, or one of these
        "(?i:and|or|for|to|through|thru|if|when|unless|but|as|on|in|of|at|with|the|an?|is|are|was|were|has|have|does|"
        "do|may|must|can|cannot|will|would|not|still|also|only|instead|which|that|regarding|about|next|this|then|"
        "during|until|after|before|while|once|again|either|neither|nor|even|because|since|so|it|they|he|she|you|no|"
        "any|all|each|here|there|by|from)" WORD_END);
PATTERN(RULE_VERB, GAP "(?i:applies|apply|states?|says|covers|describes|explains|allows|permits|forbids|prohibits|"
                       "requires|overrides|governs|lists|gives|defines|details|above|below|ff|notwithstanding|"
                       "indicates|provides)" WORD_END);

// Two words that lead to a rule, though the second alone leads as often to a quantity.
static const struct {
    const char *first, *second;
    CitingCue cue;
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

static size_t spaces_before(Str text, size_t at) { return runes_start(text, at, rune_is_space); }

static Str word_ending_at(Str text, size_t end) {
    size_t start = end;
    while (start > 0 && end - start < LONGEST_WORD && is_alnum(text.p[start - 1])) {
        start--;
    }
    return str_slice(text, start, end);
}

static CitingCue cue_of(Str word) {
    static const CitingCue cues[] = {CUE_QUANTITY, CUE_WEAK, CUE_SEE, CUE_KEYWORD};
    Groups found = {0};
    if (str_ieq(word, S("rule"))) { // by far the commonest
        return CUE_KEYWORD;
    }
    pattern_is(&CUE_WORD, word, &found);
    for (size_t i = 0; i < COUNT_OF(cues); i++) {
        if (found.at[i + 1].p) {
            return cues[i];
        }
    }
    return CUE_NONE;
}

CitingCue cue_before(Str text, size_t from, size_t to) {
    size_t end = spaces_before(text, from);
    const Rune mark = rune_before(text, end);
    if (mark == U'§' || mark == U'¶') {
        return CUE_KEYWORD;
    }
    if (rune_in(mark, U"×÷±£€−+=$<>*~") || (mark == '-' && end == from)) {
        return CUE_QUANTITY;
    }
    if (mark == '[' && cue_of(word_ending_at(text, spaces_before(text, end - 1))) == CUE_KEYWORD) {
        return CUE_KEYWORD;
    }
    if (mark == '[' || mark == '(') {
        return mark == '[' && str_at(text, to) != ' ' ? CUE_SEE : CUE_WEAK;
    }
    if ((mark == ',' || mark == ';') && str_at(text, to) == ')' && is_alpha(str_at(text, end - 2))) {
        return CUE_WEAK; // "(the Weather Chart, 19.3)"
    }
    if (mark == '.' || mark == ':') {
        const Str word = word_ending_at(text, end - 1);
        const char *const allowed = mark == '.' ? "cf sec para ref v ver fig p pp" : "see exception exceptions also";
        return str_in(word, allowed) ? cue_of(word) : CUE_NONE;
    }
    const Str word = word_ending_at(text, end);
    end = spaces_before(text, end - word.len);
    const CitingCue cue = cue_of(word);
    for (size_t i = 0; cue < CUE_SEE && i < COUNT_OF(LEADS); i++) {
        if (str_in(word, LEADS[i].second) && str_in(word_ending_at(text, end), LEADS[i].first)) {
            return LEADS[i].cue;
        }
    }
    return cue;
}

Sequel sequel_after(Str text, size_t to) {
    if (is_one_of(str_at(text, to), ".,;)")) { // as most are
        return SEQUEL_NEUTRAL;
    }
    if (pattern_at(&UNIT, text, to, NULL)) {
        return SEQUEL_UNIT;
    }
    if (pattern_at(&NEUTRAL, text, to, NULL)) {
        return SEQUEL_NEUTRAL;
    }
    return pattern_at(&RULE_VERB, text, to, NULL) ? SEQUEL_VERB : SEQUEL_NOUN;
}

Str book_after(Str text, size_t to, bool exists) {
    PATTERN(BOOK_LEAD, "\\]?(?:(?i: (?:in|of) (version (?:\\.?\\d)+))| (?:in|(of)) the )");
    Groups lead = {0};
    if (!is_one_of(str_at(text, to), " ]") || !pattern_at(&BOOK_LEAD, text, to, &lead) || lead.at[1].len) {
        return lead.at[1];
    }
    const Str rest = str_from(text, lead.to);
    size_t at = 0;
    for (size_t words = 0; words < BOOK_NAME_WORDS; words++) {
        const size_t end = word_end(rest, at);
        const Str word = str_slice(rest, at, end);
        const bool names_rules = lead.at[2].len && !exists && str_in(word, "rules");
        const bool ends_name = names_rules || str_in(word, "book booklet rulebook guide policy");
        if (str_in(word, "playbook handbook manual guidelines supplement") || (words > 0 && ends_name)) {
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
