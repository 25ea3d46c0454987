// Citations by number: single, in lists and in ranges.
#include "core/pattern.h"
#include "doc/number.h"
#include "doc/outline.h"
#include "link/linker.h"

enum { LONGEST_NUMBER = 32 };

typedef struct Shape {
    char bytes[LONGEST_NUMBER];
    size_t len;
} Shape;

// "9.9a" for 702.9a: each run of digits, capitals or small letters becomes one character.
static Str shape_of(Str number, Shape *shape) {
    shape->len = 0;
    for (size_t i = 0; i < number.len && shape->len < sizeof shape->bytes; i++) {
        char c = number.p[i];
        if (is_digit(c)) {
            c = '9';
        } else if (is_alpha(c)) {
            c = is_upper(c) ? 'A' : 'a';
        }
        if (shape->len == 0 || shape->bytes[shape->len - 1] != c) {
            shape->bytes[shape->len++] = c;
        }
    }
    return (Str){shape->bytes, shape->len};
}

static bool is_living_rule(const Block *block) { return block->number.len > 0 && !block->died; }

void numbers_learn(Linker *linker) {
    for (Block *block = linker->doc->first; block; block = block->next) {
        if (is_living_rule(block)) {
            Shape room;
            const Str shape = shape_of(block_number(block), &room);
            if (!map_get(&linker->shapes, shape)) {
                *map_slot(linker->arena, &linker->shapes, str_copy(linker->arena, shape)) = block;
                linker->lettered |= shape.p[0] == 'A';
                linker->hyphenated |= str_find_char(shape, '-') != NOT_FOUND;
            }
        }
    }
}

// Where the last run of digits or of letters starts.
static size_t last_part_start(Str number) {
    bool (*const is_alike)(char) = is_digit(str_last(number)) ? is_digit : is_alpha;
    size_t start = number.len;
    while (is_alike(str_at(number, start - 1))) {
        start--;
    }
    return start;
}

// The number without that run: 702.9 for 702.9a, 702 for 702.9.
static Str number_stem(Str number) {
    size_t end = last_part_start(number);
    while (end > 0 && !is_alnum(number.p[end - 1])) {
        end--;
    }
    return str_slice(number, 0, end);
}

static void imply_section(Linker *linker, Str number, Block *rule) {
    void **slot = map_slot(linker->arena, &linker->sections, number);
    *slot = *slot ? *slot : rule;
}

// A book may print 9.1 and 9.2 under a bare heading, and still cite "section 9".
static Block *implied_section(Linker *linker, Str number) {
    for (Block *block = linker->has_sections ? NULL : linker->doc->first; block; block = block->next) {
        const Str own = is_living_rule(block) ? block_number(block) : S("");
        for (Str stem = number_stem(own); stem.len > 0; stem = number_stem(stem)) {
            imply_section(linker, stem, block);
        }
        if (linker->doc->order == ORDER_DECIMAL && is_digit(str_last(own)) && is_digit(str_at(own, own.len - 2))) {
            imply_section(linker, str_slice(own, 0, own.len - 1), block);
        }
    }
    linker->has_sections = true;
    return map_get(&linker->sections, number);
}

static bool has_books_shape(const Linker *linker, Str number) {
    Shape room;
    return map_get(&linker->shapes, shape_of(number, &room)) != NULL;
}

// The rule that an announced citation means, though no rule has just that number.
static Block *resolve_loosely(Linker *linker, Str number) {
    if (rule_first(linker->doc, number)) {
        return NULL; // it was there, and was removed or renumbered
    }
    const Str stem = number_stem(number);
    if (is_alpha(str_last(number))) { // an item of the rule, unless its items are rules themselves
        const bool lettered = rule_first(linker->doc, str_format(linker->arena, "%.*sa", FMT(stem)));
        return stem.len > 0 && !lettered ? rule_now(linker->doc, stem) : NULL;
    }
    const bool whole = str_ends(number, S(".0"));
    Block *rule = rule_now(linker->doc, whole ? stem : str_format(linker->arena, "%.*s.0", FMT(number)));
    const Str section = whole ? stem : number;
    return rule ? rule : implied_section(linker, section);
}

// Where the number at `at` ends. A part after a stop is digits or a lone letter, so "5.2.Then" ends after the 2.
static size_t number_end(const Linker *linker, size_t at) {
    const Str text = linker->flat.text;
    size_t end = word_end(text, at);
    while (end - at < LONGEST_NUMBER && is_one_of(str_at(text, end), linker->hyphenated ? ".-" : ".")) {
        const size_t next = word_end(text, end + 1);
        const char first = str_at(text, end + 1);
        const bool is_letter = is_alpha(first) && (next == end + 2 || is_digit(str_at(text, end + 2)));
        if (!is_digit(first) && !is_letter) {
            break;
        }
        end = next;
    }
    return end;
}

// How much a number looks like a rule's by itself.
typedef enum NumberLook {
    LOOK_COUNT,   // 3, 2d6, 1st, A
    LOOK_ROUND,   // 2.5, 1.25
    LOOK_DECIMAL, // 10.26
    LOOK_RULE,    // 702.9a, 6.3.4, A7.36
} NumberLook;

static NumberLook look_of(Str number) {
    Shape room;
    const Str shape = shape_of(number, &room);
    if (str_eq(shape, S("9.9"))) {
        const Str fraction = str_from(number, str_find_char(number, '.') + 1);
        return fraction.len == 1 || str_in(fraction, "00 25 50 75 33 66 67") ? LOOK_ROUND : LOOK_DECIMAL;
    }
    if (str_eq(shape, S("9.9a")) && !is_digit(str_at(number, number.len - 2))) {
        return LOOK_COUNT; // 3.7cm
    }
    return number_is_dotted(shape) || shape.len > 4 ? LOOK_RULE : LOOK_COUNT;
}

typedef struct SeenNumber {
    size_t from, to;
    Str number;
    CitingCue cue;
    bool ends_range;
} SeenNumber;

// Whether the words after the number are the title of its rule: "5.2 Fords".
static bool title_follows(const Linker *linker, const SeenNumber *seen, const Block *target) {
    size_t end = 0;
    const Str text = linker->flat.text;
    const KnownName *phrase = phrases_match(&linker->names, text, word_next(text, seen->to), &end);
    return phrase && phrase->target == target;
}

// Whether a number that some rule has is meant as that rule's.
static bool means_rule(const Linker *linker, const SeenNumber *seen, Sequel sequel, const Block *target) {
    const CitingCue cue = seen->cue;
    const NumberLook look = look_of(seen->number);
    if (cue == CUE_KEYWORD) {
        return sequel != SEQUEL_UNIT || look != LOOK_COUNT;
    }
    if (cue == CUE_QUANTITY || (sequel == SEQUEL_UNIT && look != LOOK_RULE)) {
        return false;
    }
    switch (look) {
    case LOOK_COUNT:
        return cue == CUE_SEE && sequel != SEQUEL_NOUN && number_stem(seen->number).len > 0;
    case LOOK_ROUND:
        if (sequel == SEQUEL_VERB || (cue == CUE_SEE && str_at(linker->flat.text, seen->to) == ' ')) {
            return true;
        }
        // Games count in halves and quarters, so "under 2.1 units may" is a rule and "under 2.5 lengths" is not.
        return (cue >= CUE_WEAK && (sequel == SEQUEL_NEUTRAL || !is_one_of(str_last(seen->number), "05"))) ||
               title_follows(linker, seen, target);
    case LOOK_DECIMAL:
        return cue > CUE_NONE || linker->flat.block->kind != BLOCK_CELL || sequel != SEQUEL_NEUTRAL;
    case LOOK_RULE:
        break;
    }
    return true;
}

// Whether a number that no rule has was surely meant as one's.
static bool means_missing_rule(const Linker *linker, const SeenNumber *seen, Sequel sequel) {
    const NumberLook look = look_of(seen->number);
    if (seen->cue == CUE_KEYWORD && look > LOOK_COUNT) {
        return linker->shapes.len > 0;
    }
    if (sequel == SEQUEL_UNIT || !has_books_shape(linker, seen->number)) {
        return false;
    }
    switch (seen->cue) {
    case CUE_KEYWORD: // "chapter 3" and "case 2" may count anything
        return number_stem(seen->number).len > 0 || rule_first(linker->doc, seen->number);
    case CUE_SEE:
        return look > LOOK_ROUND || (look == LOOK_ROUND && sequel != SEQUEL_NOUN);
    case CUE_WEAK:
        return look > LOOK_ROUND && sequel != SEQUEL_NOUN;
    case CUE_NONE:
        return look > LOOK_COUNT &&
               (sequel == SEQUEL_VERB || (look > LOOK_ROUND && rule_first(linker->doc, seen->number)));
    case CUE_QUANTITY:
        break;
    }
    return false;
}

static Str other_book(const Linker *linker, const SeenNumber *seen, const Span *span, bool exists) {
    const LinkOptions *options = linker->options;
    Str book = {0};
    if (options && options->other_book) {
        book = options->other_book(options->data, linker->flat.block, span, seen->number);
    }
    if (book.len > 0) {
        return book;
    }
    book = book_after(linker->flat.text, seen->to, exists);
    return str_ifind(linker->doc->title, book) == NOT_FOUND ? str_copy(linker->arena, book) : S("");
}

// Lists the seen if it is a citation.
static bool judge(Linker *linker, const SeenNumber *seen) {
    const Sequel sequel = sequel_after(linker->flat.text, seen->to);
    Block *target = rule_now(linker->doc, seen->number);
    if (!target && seen->cue >= (look_of(seen->number) > LOOK_ROUND ? CUE_WEAK : CUE_SEE)) {
        target = resolve_loosely(linker, seen->number);
    }
    const bool cites = target ? means_rule(linker, seen, sequel, target) : means_missing_rule(linker, seen, sequel);
    const Span *span = flat_piece(&linker->flat, seen->from)->span;
    if (!cites || link_is_web(span->link)) {
        return false;
    }
    const Str book = other_book(linker, seen, span, target != NULL);
    PUSH(linker->arena, linker->found,
         (Citation){.in = linker->flat.block,
                    .from = seen->from,
                    .to = seen->to,
                    .cites = str_copy(linker->arena, seen->number),
                    .target = book.len > 0 ? NULL : target,
                    .book = book,
                    .ends_range = seen->ends_range});
    return true;
}

// The whole of a range's end that is written short: 601.2d for "601.2a-d", 119.8 for "119.7-8". Else the end as it is.
static Str spell_out(Linker *linker, Str start, Str tail) {
    const bool digits = is_digit(str_last(start));
    const Str kept = str_slice(start, 0, last_part_start(start));
    int64_t value = 0;
    const bool is_alike = digits ? str_to_int(tail, &value) : tail.len == 1 && is_alpha(tail.p[0]);
    if (!kept.len || !is_alike) {
        return tail;
    }
    const Str whole = str_format(linker->arena, "%.*s%.*s", FMT(kept), FMT(tail));
    return !digits || rule_now(linker->doc, whole) ? whole : tail;
}

PATTERN(JOINT, "(?: \\([-A-Za-z /']{0,48}\\))?+" // a title, as in "Sections 12.0 (Barrage), 13.0 (Retreat)"
               "(?>([-–—]| (?:[-–]|to|through|thru) |\\](?:[-–]| to )\\[)" // of a range
               "|, (?:and |or )?|; | (?:and/or|and|or|&) |[/,])"           // of a list
               "(?=[[:alnum:]])");

// Moves on to the next number of a list or range. False if there is none.
static bool follow(Linker *linker, SeenNumber *seen) {
    const Str text = linker->flat.text;
    Groups joint;
    if (!pattern_at(&JOINT, text, seen->to, &joint)) {
        return false;
    }
    const bool range = joint.at[1].len;
    const size_t to = number_end(linker, joint.to);
    Str number = str_slice(text, joint.to, to);
    if (range && joint.at[1].p[0] != ' ') {
        number = spell_out(linker, seen->number, number);
    }
    const bool counts = look_of(number) == LOOK_COUNT;
    if (counts != (look_of(seen->number) == LOOK_COUNT) || is_lower(str_at(number, 0))) {
        return false;
    }
    // The cue carries over, but "see 5.2 and 1.5 inches" goes back to the sentence.
    const bool sure = seen->cue == CUE_KEYWORD && (range || str_ends(number, S(".0")));
    const bool doubtful =
        look_of(number) <= LOOK_ROUND && sequel_after(linker->flat.text, to) <= (sure ? SEQUEL_UNIT : SEQUEL_NOUN);
    const CitingCue least = range ? CUE_SEE : CUE_WEAK;
    *seen = (SeenNumber){joint.to, to, number, doubtful ? CUE_NONE : MAX(seen->cue, least), range};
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

size_t numbers_read(Linker *linker, size_t at) {
    const Str text = linker->flat.text;
    size_t end = number_end(linker, at);
    SeenNumber seen = {.from = at, .to = end, .number = str_slice(text, at, end)};
    const bool ends_figure = is_one_of(str_at(text, at - 1), ",:/") && is_digit(str_at(text, at - 2));
    if (end - at >= LONGEST_NUMBER || ends_figure) {
        return end;
    }
    seen.cue = cue_before(text, at, end);
    if (seen.cue < CUE_SEE && look_of(seen.number) == LOOK_COUNT) {
        return end;
    }
    const size_t first = linker->found->len;
    while (judge(linker, &seen)) {
        end = seen.to;
        if (!follow(linker, &seen)) {
            break;
        }
    }
    if (linker->found->len > first + 1 && book_after(text, end, false).len > 0 && LAST(linker->found).book.len > 0) {
        share_book(linker->found, first);
    }
    return end;
}

void numbers_read_contents(Linker *linker) {
    const size_t from = word_next(linker->flat.text, 0);
    const size_t to = number_end(linker, from);
    Block *target = rule_now(linker->doc, str_slice(linker->flat.text, from, to));
    if (target) {
        PUSH(linker->arena, linker->found,
             (Citation){
                 .in = linker->flat.block, .from = from, .to = to, .cites = block_number(target), .target = target});
    }
}
