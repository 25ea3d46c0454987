#include "sheet/quotes.h"

#include "core/unicode.h"

typedef enum Family { FAMILY_NONE, FAMILY_DOUBLE, FAMILY_SINGLE, FAMILY_ANGLE } Family;

typedef enum Facing {
    FACING_NEITHER,
    FACING_OPEN,
    FACING_CLOSE,
    FACING_DOUBT,  // closes, or is the sign for inches or a possessive
    FACING_EITHER, // has a space on both sides or neither: it closes a quotation if one is open
} Facing;

static Family family_of(Rune rune) {
    if (rune == '"' || (rune >= 0x201c && rune <= 0x201e)) {
        return FAMILY_DOUBLE;
    }
    if (rune == '\'' || rune == '`' || rune == 0x2018 || rune == 0x2019) {
        return FAMILY_SINGLE;
    }
    return rune == 0xab || rune == 0xbb ? FAMILY_ANGLE : FAMILY_NONE;
}

static bool is_blank(Rune rune) { return rune == 0 || rune_is_space(rune); }
static bool is_ascii_in(Rune rune, const char *set) { return rune < 0x80 && is_one_of((char)rune, set); }

// Which way the mark in [at, end) faces. Straight marks, and curly ones set backwards, show it by their neighbours.
static Facing facing(Str text, size_t at, size_t end, Rune mark) {
    if (family_of(mark) == FAMILY_ANGLE) {
        return mark == 0xab ? FACING_OPEN : FACING_CLOSE;
    }
    Rune before = rune_before(text, at);
    Rune after = rune_at(text, end);
    bool single = family_of(mark) == FAMILY_SINGLE;
    if (single && rune_is_word(before) && rune_is_letter(after)) {
        return FACING_NEITHER;
    }
    bool leads = is_blank(before) || is_ascii_in(before, "([") || before == 0x201c || before == 0x2018;
    if (mark == 0x201c || mark == 0x201e || mark == 0x2018) {
        if (leads && is_blank(after) && !single) {
            return FACING_EITHER;
        }
        return leads || rune_is_word(after) ? FACING_OPEN : FACING_CLOSE;
    }
    if (leads && mark == 0x201d && is_ascii_in(after, ".,;:)")) {
        return FACING_EITHER;
    }
    if (leads) {
        return is_blank(after) ? FACING_CLOSE : FACING_OPEN;
    }
    const bool after_figure = is_ascii_in(before, "0123456789");
    if (rune_is_word(after)) {
        if (after_figure) {
            return FACING_NEITHER;
        }
        return !single && (rune_is_letter(before) || before == '.') ? FACING_EITHER : FACING_OPEN;
    }
    const bool measure = after_figure || (before >= 0xbc && before <= 0xbe);
    return measure || (single && before == 's') ? FACING_DOUBT : FACING_CLOSE;
}

// The next mark of a family from `*at` on, which moves past it. `*start` is where it is.
static Facing next_mark(Str text, Family family, size_t *at, size_t *start) {
    while (*at < text.len) {
        unsigned char byte = (unsigned char)text.p[*at];
        if (byte >= 'a' ? byte < 0x80 : byte == ' ') {
            ++*at;
            continue;
        }
        *start = *at;
        Rune rune = rune_next(text, at);
        Facing way = family_of(rune) == family ? facing(text, *start, *at, rune) : FACING_NEITHER;
        if (way != FACING_NEITHER) {
            return way;
        }
    }
    return FACING_NEITHER;
}

bool closes_quotation(Str text) {
    text = str_trim_set(text, " .,;)*");
    for (size_t at = 0; at < text.len;) {
        const size_t start = at;
        const Rune rune = rune_next(text, &at);
        const Facing way = family_of(rune) ? facing(text, start, at, rune) : FACING_NEITHER;
        if (way == FACING_CLOSE || (way == FACING_DOUBT && at == text.len)) {
            return true;
        }
        if ((way == FACING_OPEN || way == FACING_EITHER) && start > 0) {
            return family_of(rune_before(text, text.len)) != FAMILY_NONE;
        }
    }
    return false;
}

// Whether what follows a mark suits the end of a quotation better than inches or a possessive.
static bool ends_well(Str rest) {
    Str after = str_trim(rest);
    return !after.len || is_one_of(after.p[0], ".,;:()") || rest.p[0] == '\n' ||
           str_in(str_next_word(&rest), "to with by and should after before for is in");
}

// A doubtful mark would close the quotation at `end`. A later one may do so better, before the next quotation opens.
static size_t settle_doubt(Str text, bool inches, Family family, size_t end) {
    const bool stopped = str_at(text, end) == '.' && is_space(str_at(text, end + 1));
    size_t at = end;
    size_t depth = 0;
    for (Facing way; (way = next_mark(text, family, &at, &(size_t){0})) != FACING_NEITHER;) {
        if (way == FACING_OPEN || way == FACING_EITHER) {
            if (!inches || ends_well(str_from(text, end))) {
                break;
            }
            depth++;
        } else if (depth) {
            depth--;
        } else if (way == FACING_CLOSE) {
            return at;
        } else if (!stopped && ends_well(str_from(text, at))) {
            end = at;
        }
    }
    return end;
}

size_t quotation_end(Str text, size_t at, bool inches) {
    const Family family = family_of(rune_next(text, &at));
    size_t depth = 1;
    size_t start = 0;
    for (Facing way; (way = next_mark(text, family, &at, &start)) != FACING_NEITHER;) {
        if (way == FACING_OPEN) {
            // A quotation of several paragraphs opens each of them.
            const Str before = str_slice(text, 0, start);
            depth += !str_ends(before, S("\n\n")) && !str_ends(before, S(".\n"));
        } else if (--depth == 0) {
            return way == FACING_DOUBT ? settle_doubt(text, inches, family, at) : at;
        }
    }
    return NOT_FOUND;
}

bool opens_quotation(Str text, size_t at) {
    size_t inside = at;
    const Rune mark = rune_next(text, &inside);
    const Family family = family_of(mark);
    const bool spaced = family == FAMILY_DOUBLE && is_blank(rune_before(text, at)) && str_at(text, inside) == ' ';
    const Facing way = family ? facing(text, at, inside, mark) : FACING_NEITHER;
    return spaced || way == FACING_OPEN || way == FACING_EITHER;
}

Str quotation_inside(Str quotation) {
    size_t from = 0;
    size_t to = quotation.len;
    rune_next(quotation, &from);
    rune_prev(quotation, &to);
    return str_trim(str_slice(quotation, from, to));
}
