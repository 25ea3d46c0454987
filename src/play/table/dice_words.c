#include "play/table/dice_words.h"

#include "core/pattern.h"

enum { MOST_ROLLS = 1000, LONGEST_DICE_HEADER = 48 };

#define COUNT "(?:(one|an?|single|two|pair of|three|four|five|\\d)(?: x)? )?"
#define SIDES "(four|six|eight|ten|twelve|twenty|\\d{1,3})"

// "2d6+1" is one throw, but "2d6 + Morale" is 2d6. So is "2d", but not in "2d Army".
PATTERN(THROW, "(?i)(?<![[:alnum:]])(?:" COUNT "(\\d*d(?:\\d+|%)(?:[+-]\\d+(?![[:alnum:]]))?)s?"             // 1, 2
               "|(?-i:([1-4])(?:D|d(?! (?!Roll)\\p{Lu})))"                                                   // 3
               "|(percentiles?|percentage (?:dice|die|roll)|% ?(?:dice|die|roll))(?: dice| die)?"            // 4
               "|" COUNT "(?:" SIDES "[- ]?sided |(?:regular|standard|ordinary|normal) )?(die|dice|dieroll)" // 5 to 7
               "|(?-i:(dr)|(DR))|roll(?:s|ed|ing)?|(?<!saving )thrown?"                                      // 8, 9
               ")(?![[:alnum:]])");
PATTERN(NO_THROW, "(?i)\\b(?:modifiers?|drms?|number)\\b");
PATTERN(ROLLING, "(?i)\\b(?:(?:re-?)?roll(?:s|ed|ing)?|throw(?:s|n|ing)?|dice|die|dieroll|percentile|random(?:ly)?"
                 "|\\d*d\\d+s?)\\b|\\bd%");

static int32_t number_of(Str word) {
    static const char *const words[] = {
        [1] = "one a an single", [2] = "two",  [3] = "three",   [4] = "four",   [5] = "five", [6] = "six",
        [8] = "eight",           [10] = "ten", [12] = "twelve", [20] = "twenty"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i] && str_in(word, words[i])) {
            return (int32_t)i;
        }
    }
    int64_t number = str_istarts(word, S("pair")) ? 2 : 0;
    str_to_int(word, &number);
    return (int32_t)number;
}

// "2d6", or "two d6".
static Hint written_dice(Str count, Str written) {
    Dice dice;
    if (!dice_parse(written, &dice) || dice_most(dice) - dice_least(dice) >= MOST_ROLLS) {
        return (Hint){0};
    }
    if (!is_digit(written.p[0]) && !dice.digits && !is_digit(str_at(count, 0))) {
        dice.count = MAX(1, number_of(count));
    }
    return (Hint){.dice = dice};
}

// "die", "two dice", "a ten-sided die".
static Hint worded_dice(Str counted, Str sided, Str noun) {
    const Plural plural = str_ieq(noun, S("dice")) ? SAYS_DICE : SAYS_DIE;
    const int32_t sides = number_of(sided);
    const int32_t count = plural == SAYS_DIE ? counted.len > 0 || sides > 1 : number_of(counted);
    if (count == 0 || sides == 1) {
        return (Hint){.plural = plural};
    }
    return (Hint){{count, sides > 0 ? sides : 6}, count == 1 ? SAYS_DIE : SAYS_DICE, .sides_unsaid = sides == 0};
}

static Hint throw_hint(const Groups *found) {
    if (found->at[2].len > 0) {
        return written_dice(found->at[1], found->at[2]);
    }
    if (found->at[3].len > 0) {
        return (Hint){.dice = {number_of(found->at[3]), 6}};
    }
    if (found->at[4].len > 0) {
        return (Hint){.dice = {1, 100}};
    }
    if (found->at[7].len > 0) {
        return worded_dice(found->at[5], found->at[6], found->at[7]);
    }
    return (Hint){.plural = found->at[8].len > 0 ? SAYS_DIE : SAYS_ROLL};
}

Hint header_hint(Str folded) {
    Hint hint = {0};
    Groups modifier = {.from = folded.len};
    const bool counts_something = pattern_find(&NO_THROW, folded, 0, &modifier);
    for (Groups found = {0}; pattern_find(&THROW, str_slice(folded, 0, modifier.from), found.to, &found);) {
        const Hint own = throw_hint(&found);
        const bool both_name_dice = own.dice.count > 0 && hint.dice.count > 0;
        if (both_name_dice && !own.sides_unsaid && !hint.sides_unsaid) {
            return (Hint){0};
        }
        if (own.dice.count > 0 && !(both_name_dice && own.sides_unsaid)) {
            hint = own;
        } else if (hint.dice.count == 0 && (own.plural > SAYS_ROLL || hint.plural == SAYS_NOTHING)) {
            hint.plural = own.plural;
        }
    }
    hint.plural = counts_something && hint.dice.count == 0 ? SAYS_NOTHING : hint.plural;
    return hint;
}

// A corner may have a row of dashes between its two heads.
static size_t length_without_rules(Str text) {
    size_t len = 0;
    for (size_t i = 0; i < text.len && len <= LONGEST_DICE_HEADER; i++) {
        len += i == 0 || text.p[i] != text.p[i - 1] || !strchr("-_.", text.p[i]);
    }
    return len;
}

bool text_names_dice(Str folded) {
    return length_without_rules(folded) <= LONGEST_DICE_HEADER && says_something(header_hint(folded));
}

Hints prose_hints(Arena *arena, Str folded) {
    Hints hints = {0};
    for (Groups found = {0}; pattern_find(&THROW, folded, found.to, &found);) {
        const Hint hint = throw_hint(&found);
        if (says_something(hint)) {
            PUSH(arena, &hints, hint);
        }
    }
    return hints;
}

bool speaks_of_rolling(Str text) { return pattern_find(&ROLLING, text, 0, NULL); }

static bool hint_allows(Hint hint, Dice dice) {
    if (hint.dice.count > 0) {
        const bool as_percentile = hint.dice.count == 2 && dice.sides == 100;
        return hint.sides_unsaid && (dice.count == hint.dice.count || as_percentile) &&
               hint_allows((Hint){.plural = hint.plural}, dice);
    }
    // A "die" that runs to 8 is more often a d6 with modifiers than a d8.
    return hint.plural != SAYS_DIE || (dice.count == 1 && dice.sides != 8 && dice.sides != 12);
}

Dice usual_dice(int64_t low, int64_t high, Hint hint) {
    static const Dice usual[] = {{1, 6}, {1, 10}, {1, 10, -1}, {1, 20}, {1, 100}, {1, 100, -1},    {2, 6},
                                 {3, 6}, {2, 10}, {1, 4},      {1, 8},  {1, 12},  {2, 6, 0, true}, {3, 6, 0, true}};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (dice_least(usual[i]) == low && dice_most(usual[i]) == high && hint_allows(hint, usual[i])) {
            return usual[i];
        }
    }
    return (Dice){0};
}

int32_t sides_named(Str text, int32_t known) {
    PATTERN(NAMED_SIDES, "(?i)(?<![[:alnum:]])(?:" SIDES "[- ]?sided|\\d?d(\\d{1,3})|d%|percentile)(?![[:alnum:]])");
    Groups found;
    for (size_t at = 0; known != SIDES_VARIOUS && pattern_find(&NAMED_SIDES, text, at, &found); at = found.to) {
        const int32_t written = number_of(found.at[1].len ? found.at[1] : found.at[2]);
        const int32_t sides = written == 66 || written == 3 ? 6 : written;
        known = sides > 0 && (known == 0 || known == sides) ? sides : SIDES_VARIOUS;
    }
    return known;
}
