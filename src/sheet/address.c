// From mentions to addresses: lists spread out, steps sorted, and what is left out inherited.
#include "sheet/place.h"

enum { MOST_ADDRESSES = 200, MOST_STEPS = 16 };

int unit_rank(Unit unit) {
    static const int RANKS[] = {
        [UNIT_PAGE] = 1,    [UNIT_COLUMN] = 2,   [UNIT_RULE] = 3,      [UNIT_NAMED] = 4, [UNIT_TABLE] = 4,
        [UNIT_EXAMPLE] = 5, [UNIT_FOOTNOTE] = 5, [UNIT_PARAGRAPH] = 6, [UNIT_ITEM] = 7,  [UNIT_ROW] = 8,
        [UNIT_CELL] = 9,    [UNIT_TITLE] = 10,   [UNIT_SENTENCE] = 11, [UNIT_LINE] = 12, [UNIT_WORD] = 13,
    };
    return RANKS[unit];
}

static void insert_step(Arena *arena, Address *address, size_t at, const Step *step) {
    if (!address->cap) {
        address->cap = 2;
        address->at = arena_alloc(arena, address->cap * sizeof *step);
    }
    PUSH(arena, address, *step);
    memmove(&address->at[at + 1], &address->at[at], (address->len - 1 - at) * sizeof *step);
    address->at[at] = *step;
}

static Step *find_step(const Address *address, Unit unit) {
    for (size_t i = address->len; i-- > 0;) {
        if (address->at[i].unit == unit) {
            return &address->at[i];
        }
    }
    return NULL;
}

// A unit mentioned twice: "the second sentence ... the entire sentence", or "5.0 ... 5.2".
static bool merge_step(Step *known, const Step *step) {
    if (step_is_generic(step)) {
        return true;
    }
    bool same = known->first == step->first && known->last == step->last && str_eq(known->name, step->name);
    Str section = str_ends(known->name, S(".0")) ? str_slice(known->name, 0, known->name.len - 1) : known->name;
    if (step_is_generic(known) || (step->unit == UNIT_RULE && str_starts(step->name, section))) {
        *known = *step;
        return true;
    }
    if (!step->first && !step->name.len) {
        known->begins = step->begins.len ? step->begins : known->begins;
        known->contains = step->contains.len ? step->contains : known->contains;
        return true;
    }
    return same;
}

static bool add_step(Arena *arena, Address *address, const Mention *mention) {
    const Step *step = &mention->step;
    if (step_is_generic(step) && (step->unit == UNIT_RULE || step->unit == UNIT_PAGE)) {
        return true;
    }
    const Step *named = find_step(address, UNIT_NAMED);
    if (step->unit == UNIT_NAMED && named && str_ieq(named->name, step->name) && !named->loose && mention->fleeting) {
        return true;
    }
    Step *known = step->unit == UNIT_NAMED ? NULL : find_step(address, step->unit);
    bool nests = known && step->unit == UNIT_ITEM && known->name.len && !step_is_generic(step) &&
                 !str_eq(known->name, step->name);
    if (known && mention->until && known->first > 0 && step->first >= known->first) {
        known->last = step->first > known->first ? step->first : 0;
        return true;
    }
    // "Rule 4, Section 2, Article 1" is 4-2-1.
    if (known && step->unit == UNIT_RULE && str_istarts(known->called, S("rule ")) && step->called.len &&
        step->name.len && !str_istarts(step->called, S("rule"))) {
        known->name = str_format(arena, "%.*s-%.*s", FMT(known->name), FMT(step->name));
        known->called = str_format(arena, "Rule %.*s", FMT(known->name));
        return true;
    }
    // "Article IV, Section 2".
    nests |= known && step->unit == UNIT_RULE && step->name.len &&
             (str_istarts(known->called, S("art")) ? str_istarts(step->called, S("sec"))
                                                   : roman_value(known->name) && is_digit(step->name.p[0]));
    if (known && !nests) {
        return merge_step(known, step);
    }
    size_t at = address->len;
    bool stays = mention->under && step->unit == UNIT_NAMED && find_step(address, UNIT_NAMED) &&
                 LAST(address).unit == UNIT_PARAGRAPH;
    while (!stays && at > 0 && unit_rank(address->at[at - 1].unit) > unit_rank(step->unit)) {
        at--;
    }
    // "Step 3, second paragraph" counts inside the step.
    if (step->unit == UNIT_PARAGRAPH && at < address->len && address->at[at].unit == UNIT_ITEM &&
        address->at[at].name.len) {
        at++;
    }
    insert_step(arena, address, at, step);
    return address->len <= MOST_STEPS;
}

// The steps of the last address that enclose the first step of the next.
static Address enclosing(Arena *arena, const Address *last, Unit unit) {
    Address next = {0};
    size_t count = 0;
    while (count < last->len && unit_rank(last->at[count].unit) < unit_rank(unit)) {
        count++;
    }
    while (unit == UNIT_NAMED && count + 1 < last->len && last->at[count + 1].unit == UNIT_NAMED) {
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        insert_step(arena, &next, i, &last->at[i]);
    }
    return next;
}

// A step after a list holds for each address of the list that has no such step of its own.
static bool spread(Arena *arena, Addresses *addresses, const Mention *mention, size_t *borrowed) {
    Address *last = &LAST(addresses);
    Unit unit = mention->step.unit;
    for (size_t i = 0; i + 1 < addresses->len; i++) {
        Address *earlier = &addresses->at[i];
        bool parallel = earlier->len == last->len && earlier->len && LAST(earlier).unit == LAST(last).unit;
        if (parallel && (unit == UNIT_NAMED || !find_step(earlier, unit)) && !add_step(arena, earlier, mention)) {
            return false;
        }
    }
    Step *known = unit == UNIT_NAMED ? NULL : find_step(last, unit);
    if (known && (size_t)(known - last->at) < *borrowed && !step_is_generic(&mention->step)) {
        *known = mention->step;
        *borrowed = (size_t)(known - last->at);
        return true;
    }
    return add_step(arena, last, mention);
}

// A column is a table's, not a page's, if it has a label or a table or row is named.
static void settle_columns(Arena *arena, Address *address) {
    Step *column = find_step(address, UNIT_COLUMN);
    const Step *named = find_step(address, UNIT_NAMED);
    bool captioned =
        named && (str_ifind(named->name, S("table")) != NOT_FOUND || str_ifind(named->name, S("chart")) != NOT_FOUND);
    if (!column ||
        !(captioned || find_step(address, UNIT_TABLE) || find_step(address, UNIT_ROW) ||
          find_step(address, UNIT_TITLE)) ||
        find_step(address, UNIT_CELL) || find_step(address, UNIT_PARAGRAPH)) {
        return;
    }
    Mention cell = {.step = *column};
    cell.step.unit = UNIT_CELL;
    memmove(column, column + 1, (size_t)(&LAST(address) - column) * sizeof *column);
    address->len--;
    if (!captioned) {
        add_step(arena, address, &(Mention){.step.unit = UNIT_TABLE});
    }
    add_step(arena, address, &cell);
}

// Names that only say again what a number says, and "Chapter 3" beside anything closer, may be absent from the book.
static void loosen(Address *address) {
    for (size_t i = 0; address->len > 1 && i < address->len; i++) {
        Step *step = &address->at[i];
        Str rest = step->name;
        bool division = str_in(str_next_word(&rest), "chapter part book volume ch") && str_trim(rest).len <= 5;
        Str last = str_from(step->name, str_rfind_char(step->name, ' ') + 1);
        // The name of the book itself.
        step->loose |= step->unit == UNIT_NAMED && str_in(last, "act code rulebook handbook manual bill") &&
                       (find_step(address, UNIT_PAGE) || find_step(address, UNIT_RULE));
        bool closer =
            find_step(address, UNIT_PAGE) || find_step(address, UNIT_RULE) || find_step(address, UNIT_NAMED) != step;
        step->loose |= step->unit == UNIT_NAMED && division && closer &&
                       (i + 1 == address->len || unit_rank(step[1].unit) <= unit_rank(UNIT_NAMED));
    }
}

bool place_addresses(Arena *arena, const Mention *mentions, size_t count, Addresses *addresses) {
    *addresses = (Addresses){.at = NEW(arena, Address), .len = 1, .cap = 1};
    size_t borrowed = 0;
    for (const Mention *mention = mentions; mention && mention < mentions + count; mention++) {
        if (mention->also) {
            Address next = enclosing(arena, &LAST(addresses), mention->step.unit);
            borrowed = next.len;
            PUSH(arena, addresses, next);
        }
        if (addresses->len > MOST_ADDRESSES || !(mention->also ? add_step(arena, &LAST(addresses), mention)
                                                               : spread(arena, addresses, mention, &borrowed))) {
            return false;
        }
        // In "Clause 5, page 2, line 3" the line is the page's.
        Step *rule = find_step(&LAST(addresses), UNIT_RULE);
        if (mention->step.unit == UNIT_LINE && mention - mentions > 1 && mention[-1].step.unit == UNIT_PAGE && rule &&
            rule->called.len) {
            memmove(rule, rule + 1, (size_t)(&LAST(&LAST(addresses)) - rule) * sizeof *rule);
            LAST(addresses).len--;
        }
        if (mention->heading) {
            add_step(arena, &LAST(addresses), &(Mention){.step.unit = UNIT_TITLE});
        }
    }
    for (size_t i = 0; i < addresses->len; i++) {
        settle_columns(arena, &addresses->at[i]);
        loosen(&addresses->at[i]);
    }
    return true;
}

Address address_inherit(Arena *arena, const Address *outer, const Address *own) {
    if (!own->len) {
        return *outer;
    }
    const Step *first = &own->at[0];
    if (!outer->len || first->unit == UNIT_PAGE || first->unit == UNIT_RULE) {
        return *own;
    }
    Address address = enclosing(arena, outer, first->unit);
    // "The table" and "this sentence" are the ones reached so far.
    while (address.len < outer->len && (step_is_generic(first) || first->unit == UNIT_TABLE) &&
           unit_rank(outer->at[address.len].unit) == unit_rank(first->unit) &&
           (step_is_generic(first) || outer->at[address.len].unit == UNIT_NAMED)) {
        insert_step(arena, &address, address.len, &outer->at[address.len]);
    }
    for (size_t i = 0; i < own->len; i++) {
        if (!(step_is_generic(&own->at[i]) && find_step(&address, own->at[i].unit))) {
            insert_step(arena, &address, address.len, &own->at[i]);
        }
    }
    return address;
}
