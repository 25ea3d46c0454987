#include "sheet/address.h"

#include "core/words.h"
#include "doc/number.h"

#include <assert.h>

enum { MOST_ADDRESSES = 64, MOST_STEPS = 16 };

int unit_rank(Unit unit) {
    static const int8_t RANKS[] = {
        [UNIT_NONE] = 0,    [UNIT_PAGE] = 1,     [UNIT_COLUMN] = 2,    [UNIT_RULE] = 3,
        [UNIT_NAMED] = 4,   [UNIT_TABLE] = 4,    [UNIT_PARAGRAPH] = 5, [UNIT_ITEM] = 5,
        [UNIT_EXAMPLE] = 5, [UNIT_FOOTNOTE] = 5, [UNIT_ROW] = 6,       [UNIT_CELL] = 7,
        [UNIT_TITLE] = 8,   [UNIT_SENTENCE] = 9, [UNIT_LINE] = 10,     [UNIT_WORD] = 11,
    };
    return RANKS[unit];
}

bool step_is_bare(const Step *step) {
    return step->first == 0 && step->name.len == 0 && step->begins.len == 0 && step->contains.len == 0;
}

static Address copy_of(Arena *arena, const Address *address, size_t count) {
    assert(count <= address->len);
    Address copy = {NEW_ARRAY(arena, Step, count + 1), count, count + 1};
    for (size_t i = 0; i < count; i++) {
        copy.at[i] = address->at[i];
    }
    return copy;
}

static bool are_same(const Step *a, const Step *b) {
    return a->unit == b->unit && a->first == b->first && a->last == b->last && str_ieq(a->name, b->name);
}

// A name that follows a paragraph of a named place is inside that paragraph.
static bool is_inner_name(const Address *address, const Step *step) {
    const bool named = address_step(address, UNIT_NAMED) || address_step(address, UNIT_RULE);
    return step->unit == UNIT_NAMED && named && unit_rank(LAST(address).unit) == unit_rank(UNIT_PARAGRAPH) &&
           !step_is_bare(&LAST(address));
}

static bool may_repeat(const Step *outer, const Step *inner) {
    const bool marked_item = inner->unit == UNIT_ITEM && (outer->name.len || inner->name.len);
    return inner->unit == UNIT_NAMED || inner->unit == UNIT_RULE || marked_item;
}

// Puts a step in its place. False if the address has another of its kind.
static bool add_step(Arena *arena, Address *address, Step step) {
    Step *twin = (Step *)address_step(address, step.unit);
    if (step.unit == UNIT_NONE || (twin && (step_is_bare(&step) || are_same(twin, &step)))) {
        if (twin && step.begins.len + step.contains.len) {
            *twin = step;
        }
        return true;
    }
    if (twin && step.first == 0 && step.name.len == 0) {
        twin->begins = step.begins;
        twin->contains = step.contains;
        return true;
    }
    const bool narrows = twin && step.unit == UNIT_RULE && number_encloses(twin->name, step.name, ORDER_DECIMAL);
    if (narrows || (twin && step_is_bare(twin))) {
        *twin = step;
        return true;
    }
    if ((twin && !may_repeat(twin, &step)) || address->len >= MOST_STEPS) {
        return false;
    }
    size_t at = address->len;
    while (at > 0 && unit_rank(address->at[at - 1].unit) > unit_rank(step.unit) && !is_inner_name(address, &step)) {
        at--;
    }
    PUSH(arena, address, step);
    memmove(address->at + at + 1, address->at + at, (address->len - 1 - at) * sizeof step);
    address->at[at] = step;
    return true;
}

// "The second and third sentences" as one range.
static Steps merged(const Steps *steps, Step *range) {
    *range = steps->at[0];
    for (size_t i = 1; i < steps->len; i++) {
        const bool follows = steps->at[i].first == steps->at[i - 1].first + 1 && steps->at[i].first != 0;
        if (!follows || steps->at[i - 1].last || steps->at[i].last) {
            return *steps;
        }
        range->last = steps->at[i].first;
    }
    return (Steps){range, 1, 1};
}

static bool make_absolute(const Address *before, Step *step) {
    const Step *earlier = address_step(before, step->unit);
    if (!earlier || (step->first != 0 && earlier->first == 0)) {
        return false;
    }
    const int32_t shift = step->first;
    *step = *earlier;
    step->first += shift;
    return shift == 0 || step->first != 0;
}

static bool add_mention(Arena *arena, const StepMention *mention, const Address *before, bool whole_units,
                        Addresses *all) {
    Step range;
    const Steps steps = whole_units ? merged(&mention->steps, &range) : mention->steps;
    Addresses grown = {0};
    for (size_t a = 0; a < all->len; a++) {
        for (size_t s = 0; s < steps.len; s++) {
            Address address = steps.len > 1 ? copy_of(arena, &all->at[a], all->at[a].len) : all->at[a];
            Step step = steps.at[s];
            if ((mention->relative && !make_absolute(before, &step)) || !add_step(arena, &address, step)) {
                return false;
            }
            PUSH(arena, &grown, address);
        }
    }
    *all = grown;
    return all->len <= MOST_ADDRESSES;
}

// "The last sentence of the second and third paragraphs" is two sentences, so those paragraphs are no range.
static bool is_innermost(const StepMentions *mentions, size_t at) {
    const int rank = unit_rank(mention_unit(&mentions->at[at]));
    for (size_t i = 0; i < mentions->len; i++) {
        if (unit_rank(mention_unit(&mentions->at[i])) > rank) {
            return false;
        }
    }
    return true;
}

bool addresses_of(Arena *arena, const StepMentions *mentions, const Address *before, bool whole_units, Addresses *out) {
    *out = (Addresses){0};
    for (size_t from = 0, to = 0; from < mentions->len || out->len == 0; from = to) {
        Address empty = {0};
        Addresses group = {&empty, 1, 1};
        for (; to < mentions->len && (to == from || !mentions->at[to].anew); to++) {
            if (!add_mention(arena, &mentions->at[to], before, whole_units && is_innermost(mentions, to), &group)) {
                return false;
            }
        }
        const Address first = out->len ? LAST(out) : (Address){0};
        for (size_t i = 0; i < group.len; i++) {
            const Address address = address_inherit(arena, &first, &group.at[i]);
            PUSH(arena, out, address);
        }
    }
    return out->len <= MOST_ADDRESSES;
}

// "9.1", "9f1" or "4-1-2", which only one rule of a book has.
static bool has_several_parts(Str number) {
    const size_t digits = run_length(number, 0, is_digit);
    return number_is_dotted(number) || (digits > 0 && digits < number.len && is_digit(str_last(number)));
}

// How many steps of `outer` stand around a first step of an entry's own.
static size_t steps_around(const Address *outer, const Step *first) {
    const bool full_number = first->unit == UNIT_RULE && has_several_parts(first->name);
    size_t count = 0;
    while (count < outer->len && unit_rank(outer->at[count].unit) < unit_rank(first->unit) && !full_number) {
        count++;
    }
    // A bullet is inside the paragraph that was named, and a paragraph inside the marked item.
    const Step *next = count < outer->len ? &outer->at[count] : NULL;
    const bool same_rank =
        next && unit_rank(next->unit) == unit_rank(UNIT_ITEM) && unit_rank(first->unit) == unit_rank(UNIT_ITEM);
    return count + (same_rank && next->unit != first->unit && (next->name.len || first->unit == UNIT_ITEM));
}

Address address_inherit(Arena *arena, const Address *outer, const Address *own) {
    Address address = copy_of(arena, outer, own->len ? steps_around(outer, own->at) : outer->len);
    for (size_t i = 0; i < own->len; i++) {
        const Step *same = step_is_bare(&own->at[i]) && i == 0 ? address_step(outer, own->at[i].unit) : NULL;
        PUSH(arena, &address, same ? *same : own->at[i]);
    }
    return address;
}

Address address_keep(Arena *arena, const SheetText *text, const Address *address) {
    Address kept = copy_of(arena, address, address->len);
    for (size_t i = 0; i < kept.len; i++) {
        Step *step = &kept.at[i];
        Str *const texts[] = {&step->name, &step->last_name, &step->called, &step->begins, &step->contains};
        for (size_t t = 0; t < COUNT_OF(texts); t++) {
            *texts[t] = texts[t]->len ? text_keep(arena, text, *texts[t]) : S("");
        }
    }
    return kept;
}
