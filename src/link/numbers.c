// Citations by number: single, in lists and in ranges.
#include "core/unicode.h"
#include "doc/outline.h"
#include "link/scan.h"

enum { LONGEST_NUMBER = 32, LONGEST_GLOSS = 50 };

typedef struct Shape {
    char bytes[LONGEST_NUMBER];
    size_t len;
} Shape;

// "9.9a" for 702.9a: each run of digits, capitals or small letters becomes one character.
static Str shape_of(Str number, Shape *shape) {
    shape->len = 0;
    for (size_t i = 0; i < number.len && shape->len < sizeof shape->bytes; i++) {
        char c = number.p[i];
        if (is_alnum(c)) {
            c = (char)(is_digit(c) ? '9' : is_upper(c) ? 'A' : 'a');
        }
        if (shape->len == 0 || shape->bytes[shape->len - 1] != c) {
            shape->bytes[shape->len++] = c;
        }
    }
    return (Str){shape->bytes, shape->len};
}

static bool is_living_rule(const Block *block) { return block->number.len > 0 && !block->died; }

void numbers_learn(Scan *scan) {
    for (Block *block = scan->doc->first; block; block = block->next) {
        if (is_living_rule(block)) {
            Shape room;
            const Str shape = shape_of(block_number(block), &room);
            if (!map_get(&scan->shapes, shape)) {
                *map_slot(scan->arena, &scan->shapes, str_copy(scan->arena, shape)) = block;
                scan->lettered |= shape.p[0] == 'A';
                scan->hyphenated |= str_find_char(shape, '-') != NOT_FOUND;
            }
        }
    }
}

// The number without its last run of digits or letters: 702.9 for 702.9a, 702 for 702.9.
static Str number_stem(Str number) {
    const bool digits = is_digit(str_last(number));
    size_t end = number.len;
    while (end > 0 && (digits ? is_digit(number.p[end - 1]) : is_alpha(number.p[end - 1]))) {
        end--;
    }
    while (end > 0 && !is_alnum(number.p[end - 1])) {
        end--;
    }
    return str_slice(number, 0, end);
}

static void imply_section(Scan *scan, Str number, Block *rule) {
    void **slot = map_slot(scan->arena, &scan->sections, number);
    *slot = *slot ? *slot : rule;
}

// A book may print 9.1 and 9.2 under a bare heading, and still cite "section 9".
static Block *implied_section(Scan *scan, Str number) {
    for (Block *block = scan->has_sections ? NULL : scan->doc->first; block; block = block->next) {
        const Str own = is_living_rule(block) ? block_number(block) : S("");
        for (Str stem = number_stem(own); stem.len > 0; stem = number_stem(stem)) {
            imply_section(scan, stem, block);
        }
        if (scan->doc->order == ORDER_DECIMAL && is_digit(str_last(own)) && is_digit(str_at(own, own.len - 2))) {
            imply_section(scan, str_slice(own, 0, own.len - 1), block);
        }
    }
    scan->has_sections = true;
    return map_get(&scan->sections, number);
}

static bool has_books_shape(const Scan *scan, Str number) {
    Shape room;
    return map_get(&scan->shapes, shape_of(number, &room)) != NULL;
}

// The rule that an announced citation means, though no rule has just that number.
static Block *resolve_loosely(Scan *scan, Str number) {
    if (rule_first(scan->doc, number)) {
        return NULL; // it was there, and was removed or renumbered
    }
    const Str stem = number_stem(number);
    if (is_alpha(str_last(number))) { // an item of the rule, unless its items are rules themselves
        const bool lettered = rule_first(scan->doc, str_format(scan->arena, "%.*sa", FMT(stem)));
        return stem.len > 0 && !lettered ? rule_now(scan->doc, stem) : NULL;
    }
    const bool whole = str_ends(number, S(".0"));
    Block *rule = rule_now(scan->doc, whole ? stem : str_format(scan->arena, "%.*s.0", FMT(number)));
    return rule ? rule : implied_section(scan, whole ? stem : number);
}

// Where the number at `at` ends. A part after a stop is digits or a lone letter, so "5.2.Then" ends after the 2.
static size_t number_end(const Scan *scan, size_t at) {
    const Str text = scan->flat.text;
    size_t end = word_end(text, at);
    while (end - at < LONGEST_NUMBER && (str_at(text, end) == '.' || (scan->hyphenated && str_at(text, end) == '-'))) {
        const size_t next = word_end(text, end + 1);
        const char first = str_at(text, end + 1);
        if (!is_digit(first) && !(is_alpha(first) && (next == end + 2 || is_digit(str_at(text, end + 2))))) {
            break;
        }
        end = next;
    }
    return end;
}

// How much a number looks like a rule's by itself.
typedef enum Look {
    LOOK_COUNT,   // 3, 2d6, 1st, A
    LOOK_ROUND,   // 2.5, 1.25
    LOOK_DECIMAL, // 10.26
    LOOK_RULE,    // 702.9a, 6.3.4, A7.36
} Look;

static Look look_of(Str number) {
    Shape room;
    const Str shape = shape_of(number, &room);
    if (str_eq(shape, S("9.9"))) {
        const Str fraction = str_from(number, str_find_char(number, '.') + 1);
        return fraction.len == 1 || str_in(fraction, "00 25 50 75 33 66 67") ? LOOK_ROUND : LOOK_DECIMAL;
    }
    if (str_eq(shape, S("9.9a")) && !is_digit(str_at(number, number.len - 2))) {
        return LOOK_COUNT; // 3.7cm
    }
    return str_find_char(shape, '.') != NOT_FOUND || shape.len > 4 ? LOOK_RULE : LOOK_COUNT;
}

typedef struct Candidate {
    size_t from, to;
    Str number;
    Cue cue;
    bool ends_range;
} Candidate;

// Whether the words after the number are the title of its rule: "5.2 Fords".
static bool title_follows(const Scan *scan, const Candidate *candidate, const Block *target) {
    size_t end = 0;
    const Str text = scan->flat.text;
    const Phrase *phrase = phrases_match(&scan->names, text, word_next(text, candidate->to), &end);
    return phrase && phrase->target == target;
}

// Whether a number that some rule has is meant as that rule's.
static bool means_rule(const Scan *scan, const Candidate *candidate, Sequel sequel, const Block *target) {
    const Cue cue = candidate->cue;
    const Look look = look_of(candidate->number);
    if (cue == CUE_KEYWORD) {
        return sequel != SEQUEL_UNIT || look != LOOK_COUNT;
    }
    if (cue == CUE_QUANTITY || (sequel == SEQUEL_UNIT && look != LOOK_RULE)) {
        return false;
    }
    switch (look) {
    case LOOK_COUNT:
        return cue == CUE_SEE && sequel != SEQUEL_NOUN && number_stem(candidate->number).len > 0;
    case LOOK_ROUND:
        // Games count in halves and quarters, so "under 2.1 units may" is a rule and "under 2.5 lengths" is not.
        return sequel == SEQUEL_VERB ||
               (cue >= CUE_WEAK && (sequel == SEQUEL_NEUTRAL || !is_one_of(str_last(candidate->number), "05"))) ||
               (cue == CUE_SEE && rune_at(scan->flat.text, candidate->to) == ' ') ||
               title_follows(scan, candidate, target);
    case LOOK_DECIMAL:
        return cue > CUE_NONE || scan->flat.block->kind != BLOCK_CELL || sequel != SEQUEL_NEUTRAL;
    case LOOK_RULE:
        break;
    }
    return true;
}

// Whether a number that no rule has was surely meant as one's.
static bool means_missing_rule(const Scan *scan, const Candidate *candidate, Sequel sequel) {
    const Look look = look_of(candidate->number);
    if (candidate->cue == CUE_KEYWORD && look > LOOK_COUNT) {
        return scan->shapes.len > 0;
    }
    if (sequel == SEQUEL_UNIT || !has_books_shape(scan, candidate->number)) {
        return false;
    }
    switch (candidate->cue) {
    case CUE_KEYWORD: // "chapter 3" and "case 2" may count anything
        return number_stem(candidate->number).len > 0 || rule_first(scan->doc, candidate->number);
    case CUE_SEE:
        return look > LOOK_ROUND || (look == LOOK_ROUND && sequel != SEQUEL_NOUN);
    case CUE_WEAK:
        return look > LOOK_ROUND && sequel != SEQUEL_NOUN;
    case CUE_NONE:
        return look > LOOK_COUNT &&
               (sequel == SEQUEL_VERB || (look > LOOK_ROUND && rule_first(scan->doc, candidate->number)));
    case CUE_QUANTITY:
        break;
    }
    return false;
}

static Str other_book(const Scan *scan, const Candidate *candidate, const Span *span, bool exists) {
    const LinkOptions *options = scan->options;
    Str book = {0};
    if (options && options->other_book) {
        book = options->other_book(options->data, scan->flat.block, span, candidate->number);
    }
    if (book.len == 0) {
        book = book_after(scan->flat.text, candidate->to, exists);
        if (book.len > 0) {
            book = str_ifind(scan->doc->title, book) == NOT_FOUND ? str_copy(scan->arena, book) : S("");
        }
    }
    return book;
}

// Lists the candidate if it is a citation.
static bool judge(Scan *scan, const Candidate *candidate) {
    const Sequel sequel = sequel_after(scan, candidate->to);
    Block *target = rule_now(scan->doc, candidate->number);
    if (!target && candidate->cue >= (look_of(candidate->number) > LOOK_ROUND ? CUE_WEAK : CUE_SEE)) {
        target = resolve_loosely(scan, candidate->number);
    }
    const bool cites =
        target ? means_rule(scan, candidate, sequel, target) : means_missing_rule(scan, candidate, sequel);
    const Span *span = flat_piece(&scan->flat, candidate->from)->span;
    if (!cites || link_is_web(span->link)) {
        return false;
    }
    const Str book = other_book(scan, candidate, span, target != NULL);
    PUSH(scan->arena, scan->found,
         (Citation){.in = scan->flat.block,
                    .from = candidate->from,
                    .to = candidate->to,
                    .cites = str_copy(scan->arena, candidate->number),
                    .target = book.len > 0 ? NULL : target,
                    .book = book,
                    .ends_range = candidate->ends_range});
    return true;
}

// The length of what joins two numbers of a range, or 0.
static size_t range_joint(Str rest) {
    static const char *const JOINTS[] = {"-",         "–",      "—",   " - ", " – ",   " to ",
                                         " through ", " thru ", "]-[", "]–[", "] to ["};
    for (size_t i = COUNT_OF(JOINTS); i-- > 0;) {
        if (str_starts(rest, str_of(JOINTS[i]))) {
            return strlen(JOINTS[i]);
        }
    }
    return 0;
}

static size_t list_joint(Str rest) {
    static const char *const JOINTS[] = {", and ", ", or ", ", ", "; ", " and/or ", " and ", " or ", " & ", "/", ","};
    for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
        if (str_starts(rest, str_of(JOINTS[i]))) {
            return strlen(JOINTS[i]);
        }
    }
    return 0;
}

// The whole of a range's end that is written short: 601.2d for "601.2a-d", 119.8 for "119.7-8". Else empty.
static Str spell_out(Scan *scan, Str start, Str tail) {
    const bool digits = is_digit(str_last(start));
    size_t keep = start.len;
    while (keep > 0 && (digits ? is_digit(start.p[keep - 1]) : is_alpha(start.p[keep - 1]))) {
        keep--;
    }
    int64_t value = 0;
    if (keep == 0 || (digits ? !str_to_int(tail, &value) : tail.len != 1 || !is_alpha(tail.p[0]))) {
        return (Str){0};
    }
    const Str whole = str_format(scan->arena, "%.*s%.*s", FMT(str_slice(start, 0, keep)), FMT(tail));
    return !digits || rule_now(scan->doc, whole) ? whole : S("");
}

// Passes over a title in brackets, as in "Sections 12.0 (Barrage), 13.0 (Retreat)".
static size_t past_gloss(Str text, size_t at) {
    size_t end = at + 2;
    while (end < at + LONGEST_GLOSS && (is_alpha(str_at(text, end)) || is_one_of(str_at(text, end), " -/'"))) {
        end++;
    }
    return str_starts(str_from(text, at), S(" (")) && str_at(text, end) == ')' ? end + 1 : at;
}

// Moves on to the next number of a list or range. False if there is none.
static bool follow(Scan *scan, Candidate *candidate) {
    const Str text = scan->flat.text;
    const size_t joint = past_gloss(text, candidate->to);
    const Str rest = str_from(text, joint);
    const size_t range = range_joint(rest);
    const size_t from = joint + (range > 0 ? range : list_joint(rest));
    if (from == joint || !is_alnum(str_at(text, from))) {
        return false;
    }
    const size_t to = number_end(scan, from);
    Str number = str_slice(text, from, to);
    const Str whole = range > 0 && rest.p[0] != ' ' ? spell_out(scan, candidate->number, number) : S("");
    number = whole.len > 0 ? whole : number;
    const bool counts = look_of(number) == LOOK_COUNT;
    if (counts != (look_of(candidate->number) == LOOK_COUNT) || (!is_digit(number.p[0]) && !is_upper(number.p[0]))) {
        return false;
    }
    // The cue carries over, but "see 5.2 and 1.5 inches" goes back to the sentence.
    const bool sure = candidate->cue == CUE_KEYWORD && (range > 0 || str_ends(number, S(".0")));
    const bool doubtful = look_of(number) <= LOOK_ROUND && sequel_after(scan, to) <= (sure ? SEQUEL_UNIT : SEQUEL_NOUN);
    const Cue cue = doubtful ? CUE_NONE : MAX(candidate->cue, range > 0 ? CUE_SEE : CUE_WEAK);
    *candidate = (Candidate){from, to, number, cue, range > 0};
    return true;
}

// A book named after the last number of a list holds them all.
static void share_book(Citations *found, size_t first) {
    for (size_t i = first; i + 1 < found->len; i++) {
        if (found->at[i].book.len == 0) {
            found->at[i].book = LAST(found).book;
            found->at[i].target = NULL;
        }
    }
}

size_t numbers_read(Scan *scan, size_t at) {
    const Str text = scan->flat.text;
    size_t end = number_end(scan, at);
    Candidate candidate = {.from = at, .to = end, .number = str_slice(text, at, end)};
    const char before = str_at(text, at - 1);
    if (end - at >= LONGEST_NUMBER ||
        ((before == ',' || before == ':' || before == '/') && is_digit(str_at(text, at - 2)))) {
        return end;
    }
    candidate.cue = cue_before(scan, at, end);
    if (candidate.cue < CUE_SEE && look_of(candidate.number) == LOOK_COUNT) {
        return end;
    }
    const size_t first = scan->found->len;
    while (judge(scan, &candidate)) {
        end = candidate.to;
        if (!follow(scan, &candidate)) {
            break;
        }
    }
    if (scan->found->len > first + 1 && book_after(text, end, false).len > 0 && LAST(scan->found).book.len > 0) {
        share_book(scan->found, first);
    }
    return end;
}

void numbers_read_contents(Scan *scan) {
    const size_t from = word_next(scan->flat.text, 0);
    const size_t to = number_end(scan, from);
    Block *target = rule_now(scan->doc, str_slice(scan->flat.text, from, to));
    if (target) {
        PUSH(scan->arena, scan->found,
             (Citation){
                 .in = scan->flat.block, .from = from, .to = to, .cites = block_number(target), .target = target});
    }
}
