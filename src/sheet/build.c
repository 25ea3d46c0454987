#include "sheet/build.h"

#include "doc/sentence.h"

enum { MOST_EDITS_OF_CLAUSE = 400 };

Edit *edit_new(Builder *builder, Op op, Str source) {
    const Line *line = builder->entry->line_count > 1 ? text_line(builder->text, source) : NULL;
    Edit *edit = NEW(builder->arena, Edit);
    edit->op = op;
    edit->entry = builder->entry;
    edit->line = line ? line->source_line : builder->entry->where.line;
    return edit;
}

void edit_keep(Builder *builder, Edit *edit) {
    for (Edit *reading = edit; reading; reading = reading->or_else) {
        reading->part = (uint32_t)(builder->edits.len - builder->entry_start + 1);
        reading->line_count = reading->lines ? reading->line_count : 0;
        reading->lines = reading->line_count ? reading->lines : NULL;
    }
    PUSH(builder->arena, &builder->edits, edit);
}

// Most names are slices of the sheet, and last. The few that the grammar made up are in its scratch memory.
static Str keep_name(const Builder *builder, Str name) {
    return !name.len                         ? name
           : text_holds(builder->text, name) ? text_tidy(builder->arena, builder->text, name, false)
                                             : str_copy(builder->arena, name);
}

static Str keep_opening(const Builder *builder, Str words) {
    words = keep_name(builder, words);
    words = str_from(words, str_starts(words, S("…")) ? strlen("…") : 0);
    words = str_trim_set(words, ". ");
    return str_trim_set(str_slice(words, 0, MIN(str_find(words, S("...")), str_find(words, S("…")))), "., ");
}

Address address_keep(const Builder *builder, const Address *address) {
    if (!address->len) {
        return (Address){0};
    }
    Address kept = {arena_alloc(builder->arena, address->len * sizeof(Step)), address->len, address->len};
    for (size_t i = 0; i < kept.len; i++) {
        Step *step = &kept.at[i];
        *step = address->at[i];
        step->name = keep_name(builder, step->name);
        step->name = step->unit == UNIT_NAMED ? str_trim_set(step->name, ".,:") : step->name;
        step->name = step->unit == UNIT_PAGE ? page_label(builder->arena, step->name) : step->name;
        step->last_name = keep_name(builder, step->last_name);
        step->called = keep_name(builder, step->called);
        step->begins = step->begins.len ? keep_opening(builder, step->begins) : step->begins;
        step->contains = step->contains.len ? keep_opening(builder, step->contains) : step->contains;
    }
    return kept;
}

static void make_manual(Edit *edit, const char *problem) {
    *edit = (Edit){.op = OP_MANUAL,
                   .entry = edit->entry,
                   .line = edit->line,
                   .address = edit->address,
                   .problem = str_of(problem)};
}

// What an entry that starts with this address is about, besides.
static Address outer_address(const Builder *builder, const Reading *reading, const Address *own, bool counts_on) {
    const Heritage *heritage = &builder->heritage;
    bool named = own->len && unit_rank(own->at[0].unit) == unit_rank(UNIT_NAMED) && own->at[0].name.len;
    if (reading->goes_on || (counts_on && !named && heritage->previous.len)) {
        return heritage->previous;
    }
    return heritage->section.len || named ? heritage->section : heritage->previous;
}

// Prose is attached word for word, or left to a person.
static void build_prose(Builder *builder, const Reading *reading, Str body, const char *problem) {
    Arena *scratch = reading->cursor.arena;
    Addresses addresses;
    size_t count = reading->settled;
    while (problem && count < reading->head.mentions.len &&
           (reading->head.mentions.at[count].step.unit != UNIT_NAMED ||
            reading->head.mentions.at[count].step.called.len || !is_term(reading->body, T_VERB))) {
        count++;
    }
    if (reading->component || !place_addresses(scratch, reading->head.mentions.at, count, &addresses)) {
        place_addresses(scratch, NULL, 0, &addresses);
    }
    for (size_t i = 0; i < (problem ? 1 : addresses.len); i++) {
        const Address *own = &addresses.at[i];
        bool alone = reading->component || (!own->len && !problem && (reading->question || !reading->label.len));
        Address outer = reading->component ? ((Address){0})
                        : alone            ? builder->heritage.section
                                           : outer_address(builder, reading, own, own->len);
        Address whole = address_inherit(scratch, &outer, own);
        Edit *edit = edit_new(builder, problem ? OP_MANUAL : OP_ATTACH, builder->entry->text);
        edit->address = address_keep(builder, &whole);
        builder->heritage.previous = own->len || !problem ? edit->address : (Address){0};
        if (problem) {
            edit->problem = str_of(problem);
            edit->stuck_at = reading->stuck && text_holds(builder->text, reading->cursor.first->text)
                                 ? reading->stuck->text
                                 : (Str){0};
        } else {
            edit->address = address_keep(builder, &whole);
            bool named = whole.len && whole.at[0].unit == UNIT_NAMED && own->len;
            for (size_t k = 0; k < whole.len; k++) {
                edit->address.at[k].loose |= whole.at[k].unit == UNIT_NAMED;
            }
            // A name that the book lacks must not be lost with the address.
            Str text = named && reading->body->space < SPACE_LINE && !reading->question
                           ? ((Str){reading->cursor.first->text.p,
                                    (size_t)(body.p + body.len - reading->cursor.first->text.p)})
                           : body;
            edit->new_text = text_tidy(builder->arena, builder->text, text, false);
            text_keep_lines(builder->arena, builder->text, text, edit);
        }
        const Step *rule = address_step(&edit->address, UNIT_RULE);
        if (!problem && reading->label_kind == LABEL_NEW && rule) {
            edit->op = OP_ADD;
            edit->adds = UNIT_RULE;
            edit->number = rule->name;
            edit->address = (Address){0};
            if (reading->body->kind == TOKEN_QUOTE && reading->cursor.end - reading->body <= 2) {
                edit->new_text = text_tidy(builder->arena, builder->text, reading->body->key, false);
                edit->line_count = 0;
            }
        }
        edit_keep(builder, edit);
    }
}

static bool has_own_place(const Clause *clause, bool but_for_line) {
    for (size_t i = 0; i < clause->place.mentions.len; i++) {
        const Step *step = &clause->place.mentions.at[i].step;
        if (!step_is_generic(step) && !(but_for_line && step->unit == UNIT_LINE)) {
            return true;
        }
    }
    return false;
}

// `Delete "a". Substitute "b".` and `Now reads "a". Should read "b".` are each one edit.
static bool merge_clauses(Clause *first, const Clause *second) {
    bool only_new = second->new.form && !second->olds.len && !second->anchors.len && !second->side &&
                    !second->position && !second->number.len && !has_own_place(second, second->verb == VERB_SUBSTITUTE);
    if (!only_new) {
        return false;
    }
    if (first->verb == VERB_READ && !first->olds.len && verb_swaps(second->verb)) {
        Operand old = first->new;
        first->olds = (Operands){&first->anchor2, 1, 1};
        first->anchor2 = old;
    } else if (first->verb != VERB_DELETE || first->olds.len > 1 || second->verb > VERB_READ ||
               second->verb == VERB_APPEND || second->verb == VERB_PREPEND) {
        return false;
    }
    if (verb_adds(second->verb)) {
        Unit deleted = first->object && first->place.mentions.len ? LAST(&first->place.mentions).step.unit : UNIT_NONE;
        bool apart = second->verb == VERB_ADD && !second->joined &&
                     (second->new.quoting == QUOTED_BRACKETS ||
                      ends_sentence(second->new.text) != (first->olds.len && ends_sentence(first->olds.at[0].text)));
        if (apart || (second->adds && second->adds != deleted && (deleted || second->verb == VERB_ADD))) {
            return false;
        }
    }
    first->verb = VERB_CHANGE;
    first->object |= !first->olds.len;
    first->new = second->new;
    first->all |= second->all;
    first->times = first->times ? first->times : second->times;
    first->nth = first->nth ? first->nth : second->nth;
    return true;
}

// Whether `next` is the unit that follows `step`, which stands for the last step of `address`.
static bool are_neighbours(const Address *address, const Step *step, const Address *next) {
    int32_t last = step->last ? step->last : step->first;
    bool beside = next->len == address->len && step->unit == LAST(next).unit && step->first &&
                  LAST(next).first == last + 1 && !LAST(next).last;
    for (size_t k = 0; beside && k + 1 < address->len; k++) {
        beside = address->at[k].first == next->at[k].first && str_eq(address->at[k].name, next->at[k].name);
    }
    return beside;
}

// "The second and third sentences" are one stretch to replace, and "lines 1 and 2" one stretch to search.
static bool join_neighbours(Addresses *addresses, const Clause *clause, bool *all) {
    bool replaces = verb_swaps(clause->verb) && !clause->olds.len;
    if (addresses->len < 2 || !addresses->at[0].len) {
        return true;
    }
    Address *first = &addresses->at[0];
    Step joined = LAST(first);
    for (size_t i = 1; i < addresses->len; i++) {
        const Address *next = &addresses->at[i];
        if (!are_neighbours(first, &joined, next)) {
            return !replaces || !clause->object || LAST(first).unit == UNIT_TITLE || LAST(first).unit == UNIT_CELL;
        }
        joined.last = LAST(next).first;
    }
    if (replaces || (joined.unit == UNIT_LINE && (clause->olds.len || clause->anchors.len))) {
        LAST(first) = joined;
        addresses->len = 1;
        *all = !replaces;
    }
    return true;
}

// Unquoted words that a later "to" may divide as well, and old words broken at a hyphen that may be their own.
static void add_other_reading(Builder *builder, const Clause *clause, const Operand *old, Edit *edit) {
    if (edit->op != OP_SUBSTITUTE && edit->op != OP_DELETE && edit->op != OP_INSERT) {
        return;
    }
    const Operand *sought = old ? old : clause->anchors.at;
    if (!sought) {
        return;
    }
    Str first = sought->text;
    Str second = {0};
    if (clause->split && clause->new.form == FORM_BARE && clause->split->text.p > clause->new.text.p) {
        first.len = (size_t)(clause->split[-1].text.p + clause->split[-1].text.len - first.p);
        second = str_from(clause->new.text, (size_t)(clause->split[1].text.p - clause->new.text.p));
    } else if (str_find(first, S("-\n")) == NOT_FOUND || sought->last.len || clause->anchors.len > 1) {
        return;
    }
    first = text_tidy(builder->arena, builder->text, first, true);
    if (str_eq(first, old ? edit->old_text : edit->anchor)) {
        return;
    }
    Edit *other = NEW(builder->arena, Edit);
    *other = *edit;
    *(old ? &other->old_text : &other->anchor) = first;
    if (second.len) {
        other->new_text = text_tidy(builder->arena, builder->text, second, false);
        other->line_count = 0;
    }
    edit->or_else = other;
}

// What the mentions themselves forbid: counts near "the bottom of the page", and "the card" or "the list" as a unit.
static const char *check_mentions(const Mention *mentions, size_t count, bool rough, const Clause *clause, Edit *edit) {
    bool boxed = false;
    bool vague = false;
    for (const Mention *mention = mentions; mention && mention < mentions + count; mention++) {
        vague |= mention->vague;
        boxed |=
            mention->step.unit == UNIT_RULE && step_is_generic(&mention->step) &&
            str_in(mention->step.called, "list listing caption box boxout sidebar bar panel inset callout call-out");
    }
    if (edit->op <= OP_SUBSTITUTE) {
        // What is counted in a box is not counted on its page, so the words must stand only once there.
        while ((boxed || vague) && edit->address.len > 1 && LAST(&edit->address).first &&
               LAST(&edit->address).unit != UNIT_ITEM && LAST(&edit->address).unit >= UNIT_PARAGRAPH) {
            edit->address.len--;
        }
        vague = (vague || boxed) && (edit->nth || edit->all);
    }
    if (vague || edit->op <= OP_SUBSTITUTE) {
        return vague ? "it says only roughly where" : NULL;
    }
    const Step *outermost = edit->address.len ? edit->address.at : NULL;
    if (outermost && unit_rank(outermost->unit) > unit_rank(UNIT_TABLE) && !outermost->name.len &&
        !outermost->begins.len && !outermost->contains.len) {
        return "it does not say on which page, or under which rule or heading";
    }
    if (rough && outermost && !LAST(&edit->address).begins.len && !LAST(&edit->address).contains.len &&
        !address_step(&edit->address, UNIT_NAMED) && !address_step(&edit->address, UNIT_RULE)) {
        return "it says only roughly where";
    }
    for (const Mention *mention = mentions; mention && mention < mentions + count; mention++) {
        Str noun = mention->step.called;
        bool whole = str_in(noun, "list listing caption box boxout sidebar effect profile") &&
                     edit->adds != UNIT_ITEM && edit->adds != UNIT_ROW;
        bool piece = edit->op == OP_REMOVE && clause->weak && !clause->olds.len &&
                     !str_in(noun, "rule case section entry clause subsection ability feat trait stratagem");
        if (mention->step.unit == UNIT_RULE && step_is_generic(&mention->step) && (whole || piece)) {
            return "it does not say which part of the book it means";
        }
    }
    return NULL;
}

// A step that an earlier instruction of the entry gave does not hold a new unit as large or larger.
static void drop_inherited(Address *address, const Address *own, const Clause *clause) {
    bool adds = verb_adds(clause->verb) && !clause->anchors.len && !own->len && clause->new.quoting != QUOTED_BRACKETS;
    int rank = clause->adds && clause->adds != UNIT_LINE ? MIN(unit_rank(clause->adds), unit_rank(UNIT_SENTENCE))
                                                         : unit_rank(UNIT_SENTENCE);
    while (adds && address->len > 1 && unit_rank(LAST(address).unit) >= MAX(rank, unit_rank(UNIT_PARAGRAPH)) &&
           !clause->side) {
        address->len--;
    }
}

// "Para 3. Replace whole example": the paragraph is the example.
static void drop_restated(Address *address) {
    for (size_t i = 0; i + 1 < address->len; i++) {
        Step *step = &address->at[i];
        if (step->unit == UNIT_EXAMPLE && step_is_generic(step) && step[1].unit == UNIT_PARAGRAPH && step[1].first) {
            memmove(step, step + 1, (--address->len - i) * sizeof *step);
        }
    }
}

// In "Line 4, leave out subsection (2)" the line only says where that is. False if the unit is known only by the line.
static bool end_at_object(Address *address, const Clause *clause) {
    const Step *object = NULL;
    for (size_t i = 0; i < clause->place.mentions.len; i++) {
        const Step *step = &clause->place.mentions.at[i].step;
        object = !object || unit_rank(step->unit) > unit_rank(object->unit) ? step : object;
    }
    if (!object || !address->len || clause->olds.len || clause->rest ||
        unit_rank(object->unit) < unit_rank(UNIT_PARAGRAPH) ||
        (LAST(address).unit != UNIT_LINE && LAST(address).unit != UNIT_SENTENCE) ||
        unit_rank(LAST(address).unit) <= unit_rank(object->unit)) {
        return true;
    }
    address->len--;
    return address->len && !step_is_generic(&LAST(address)) && LAST(address).unit == object->unit;
}

static void build_at(Builder *builder, const Clause *clause, const Address *address, const Place *place, bool all,
                     Arena *scratch, size_t upto) {
    bool led = clause->led && !clause->olds.len && (clause->verb == VERB_CHANGE || clause->verb == VERB_DELETE) &&
               !clause->rest &&
               !(clause->object && clause->place.mentions.len && LAST(&clause->place.mentions).fleeting);
    const Operand *olds = led ? &clause->context : clause->olds.at;
    size_t count = MAX(MAX(clause->olds.len, clause->anchors.len), 1);
    for (size_t i = 0; i < count; i++) {
        const Operand *old = led || clause->olds.len ? &olds[clause->olds.len > 1 ? i : 0] : NULL;
        const Operand *anchor = clause->anchors.len ? &clause->anchors.at[MIN(i, clause->anchors.len - 1)] : NULL;
        Edit *edit = edit_new(builder, OP_MANUAL, clause->text);
        edit->address = address_keep(builder, address);
        edit->all = all;
        Clause own = *clause;
        own.new = i < clause->news.len ? clause->news.at[i] : clause->new;
        const char *problem = clause->verb == VERB_MANUAL   ? "it asks for a change, but does not word it"
                              : clause->verb == VERB_REPEAT ? mean_repeat(builder, clause, upto, scratch, edit)
                                                            : give_meaning(builder, &own, old, anchor, edit);
        problem =
            problem ? problem : check_mentions(place->mentions.at, place->mentions.len, place->rough, clause, edit);
        if (builder->heritage.other_booklet && !address_step(&edit->address, UNIT_RULE)) {
            problem = "it stands under the heading of another booklet";
        }
        bool bare = old ? old->form == FORM_BARE : anchor && anchor->form == FORM_BARE;
        if (problem || (bare && !edit->address.len && !edit->all)) {
            make_manual(edit, problem ? problem : "it does not say which part of the book it means");
            edit->stuck_at = text_holds(builder->text, clause->text) ? clause->text : (Str){0};
        }
        add_other_reading(builder, clause, old, edit);
        edit_keep(builder, edit);
    }
}

// The clause's places after those of the entry's head, if it is the first. With `lasting`, only those that hold on.
static Place mentions_of(const Reading *reading, const Clause *clause, bool first, bool lasting) {
    const Place *own = &clause->place;
    if (first && !own->mentions.len && !own->rough) {
        return reading->head;
    }
    Place place = {.rough = own->rough || (first && reading->head.rough)};
    for (size_t i = 0; first && i < reading->head.mentions.len; i++) {
        PUSH(reading->cursor.arena, &place.mentions, reading->head.mentions.at[i]);
    }
    for (size_t i = 0; i < own->mentions.len; i++) {
        if (!lasting || !own->mentions.at[i].fleeting) {
            PUSH(reading->cursor.arena, &place.mentions, own->mentions.at[i]);
        }
    }
    return place;
}

// Spells out "the next line" from the address of the edit before. False if that counts no such unit.
static bool make_absolute(const Builder *builder, Arena *scratch, const Place *place, Place *absolute) {
    const Edit *before = builder->edits.len ? LAST(&builder->edits) : NULL;
    for (const Mention *one = place->mentions.at; one && one < place->mentions.at + place->mentions.len; one++) {
        // "The third" is of whatever that edit counted last.
        bool elided = one->relative && !one->step.unit;
        const Step *step = !one->relative || !before || !before->address.len ? NULL
                           : elided                                          ? &LAST(&before->address)
                                    : address_step(&before->address, one->step.unit);
        bool counts = one->shift || elided;
        if (counts && (!step || !step->first || step->last || step->first + one->shift == 0 || before->op == OP_ADD)) {
            return false;
        }
        if (!step) {
            PUSH(scratch, &absolute->mentions, *one);
            continue;
        }
        for (const Step *outer = before->address.at; outer < step; outer++) {
            PUSH(scratch, &absolute->mentions, (Mention){.step = *outer});
        }
        Step shifted = {step->unit, elided ? one->step.first : step->first + one->shift};
        PUSH(scratch, &absolute->mentions, (Mention){.step = counts ? shifted : *step});
    }
    return true;
}

// Each of the place's addresses inside each that is inherited.
static bool resolve(const Builder *builder, const Reading *reading, const Place *place, const Clause *clause,
                    const Addresses *scope, Addresses *out) {
    Arena *scratch = reading->cursor.arena;
    Addresses own;
    Place absolute = {0};
    if (!make_absolute(builder, scratch, place, &absolute) ||
        !place_addresses(scratch, absolute.mentions.at, absolute.mentions.len, &own)) {
        return false;
    }
    *out = (Addresses){0};
    bool afresh = own.at[0].len && (own.at[0].at[0].unit == UNIT_PAGE || own.at[0].at[0].unit == UNIT_RULE);
    if (afresh) {
        *out = own;
        return true;
    }
    bool everywhere = clause->all && !own.at[0].len && !scope->len && clause->new.quoting != QUOTED_BRACKETS &&
                      !builder->heritage.section.len;
    for (size_t k = 0; k < MAX(scope->len, 1); k++) {
        for (size_t i = 0; i < own.len; i++) {
            Address outer = scope->len   ? scope->at[k]
                            : everywhere ? ((Address){0})
                                         : outer_address(builder, reading, &own.at[i], reading->head.mentions.len > 0);
            Address whole = address_inherit(scratch, &outer, &own.at[i]);
            drop_inherited(&whole, &own.at[i], clause);
            PUSH(scratch, out, whole);
        }
    }
    return out->len && out->len * MAX(clause->olds.len + clause->anchors.len, 1) <= MOST_EDITS_OF_CLAUSE;
}

// Two neighbours change places if the second moves before the first. Items with numbers would take those along.
static void build_exchange(Builder *builder, const Clause *clause, const Addresses *addresses) {
    Edit *edit = edit_new(builder, OP_MOVE, clause->text);
    const Address *first = &addresses->at[0];
    const Address *second = &LAST(addresses);
    edit->address = address_keep(builder, second);
    edit->target = address_keep(builder, first);
    edit->side = SIDE_BEFORE;
    if (addresses->len != 2 || first->len < 2 || !are_neighbours(first, &LAST(first), second) || LAST(first).last ||
        (LAST(first).unit != UNIT_SENTENCE && LAST(first).unit != UNIT_PARAGRAPH && LAST(first).unit != UNIT_ITEM)) {
        edit->address.len -= edit->address.len > 1;
        make_manual(edit, "only neighbouring sentences, paragraphs and bullets can be made to change places");
    }
    edit_keep(builder, edit);
}

static void build_clause(Builder *builder, const Reading *reading, const Clause *clause, Addresses *scope) {
    bool first = !scope->len;
    Place place = mentions_of(reading, clause, first, false);
    Addresses addresses;
    bool all = false;
    size_t upto = builder->edits.len;
    bool resolved = resolve(builder, reading, &place, clause, scope, &addresses);
    Place lasting = mentions_of(reading, clause, first, true);
    Addresses next = resolved ? addresses : (Addresses){0};
    if (resolved && lasting.mentions.len != place.mentions.len) {
        resolve(builder, reading, &lasting, &(Clause){0}, scope, &next);
    }
    if (resolved && clause->manner == VERB_MUTUAL) {
        build_exchange(builder, clause, &addresses);
        *scope = next;
        return;
    }
    if (!resolved || !join_neighbours(&addresses, clause, &all)) {
        Edit *edit = edit_new(builder, OP_MANUAL, clause->text);
        edit->address = resolved ? address_keep(builder, &addresses.at[0]) : (Address){0};
        edit->problem = resolved ? S("it gives one text for several places")
                                 : S("its places do not fit together, or with the entry before");
        edit_keep(builder, edit);
        place_addresses(reading->cursor.arena, NULL, 0, scope);
        return;
    }
    // "In both places" may only count the addresses.
    Clause each = *clause;
    each.times = addresses.len > 1 && clause->times == addresses.len ? 0 : clause->times;
    for (size_t i = 0; i < addresses.len; i++) {
        if (clause->object) {
            drop_restated(&addresses.at[i]);
            each.problem = end_at_object(&addresses.at[i], clause)
                               ? clause->problem
                               : "its address is of less than what it says to change";
        }
        build_at(builder, &each, &addresses.at[i], &place, all, reading->cursor.arena, upto);
    }
    *scope = next;
}

static void build_instructions(Builder *builder, const Reading *reading) {
    Addresses scope = {0};
    for (size_t i = 0; i < reading->clauses.len; i++) {
        Clause *clause = &reading->clauses.at[i];
        const Clause *next = clause + 1;
        bool merged = i + 1 < reading->clauses.len && merge_clauses(clause, next);
        build_clause(builder, reading, clause, &scope);
        // A scan may set the next entry's line number beside a Substitute.
        if (merged && has_own_place(next, false)) {
            Addresses before = scope;
            resolve(builder, reading, &next->place, &(Clause){0}, &before, &scope);
        }
        i += merged;
    }
    builder->heritage.previous = scope.len ? address_keep(builder, &LAST(&scope)) : (Address){0};
}

void build_entry(Builder *builder, const Reading *reading) {
    const Cursor *c = &reading->cursor;
    bool about_rules = !reading->component || (reading->gist == GIST_EDITS && reading->clauses.at[0].all);
    bool explains = reading->label_kind == LABEL_EXPLAINS || reading->label_kind == LABEL_ADDS;
    Str reason = reading->reason.len ? reading->reason : explains ? ((Str){0}) : reading->preface;
    if (reading->gist == GIST_EDITS && about_rules) {
        if (reading->preface.len && explains) {
            build_prose(builder, reading, reading->preface, NULL);
        }
        build_instructions(builder, reading);
    } else {
        const char *problem =
            reading->gist == GIST_PLACE ? "it gives a place, and nothing to do there" : reading->problem;
        Str body = text_between(reading->body, c->end);
        body = str_trim(str_slice(body, 0, body.len - reading->reason.len));
        build_prose(builder, reading, body, reading->component ? NULL : problem);
    }
    Str label = reading->label.len ? reading->label : reading->question ? S("Q&A") : builder->heritage.label;
    for (size_t i = builder->entry_start; i < builder->edits.len; i++) {
        for (Edit *edit = builder->edits.at[i]; edit; edit = edit->or_else) {
            edit->label = text_tidy(builder->arena, builder->text,
                                    reading->label.len || edit->op == OP_ATTACH ? label : (Str){0}, false);
            edit->reason = about_rules ? text_tidy(builder->arena, builder->text, reason, false) : (Str){0};
        }
    }
}
