#include "amend/locate/stretch.h"

#include "amend/base/blocks.h"
#include "amend/locate/resolve.h"
#include "core/unicode.h"
#include "sheet/shift.h"

// Text that has no word goes by its signs.
static Str key_of(Arena *arena, Str text) {
    const Str words = fold_name(arena, text);
    return words.len ? words : fold(arena, text);
}

static Str block_key_words(Arena *arena, const Block *block) {
    const Str words = key_of(arena, block_words(arena, block, STAGE_NOW));
    return words.len ? words : key_of(arena, block_text(arena, block, STAGE_NOW));
}

bool block_begins(Arena *arena, const Block *block, Str words) {
    const Str text = block_key_words(arena, block);
    const Str key = key_of(arena, words);
    return key.len && str_starts(text, key) && (text.len == key.len || text.p[key.len] == ' ');
}

bool block_ends(Arena *arena, const Block *block, Str words) {
    const Str text = block_key_words(arena, block);
    const Str key = key_of(arena, words);
    return key.len && str_ends(text, key) && (text.len == key.len || text.p[text.len - key.len - 1] == ' ');
}

// A section takes all that stands under it, but not the ornament that parts it from the next.
static BlockStretch whole_of(const Place *place) {
    BlockStretch stretch = {block_top(place->first), block_top(place->last)};
    if (place_is_headed(place)) {
        stretch.last = head_last_within(place->head);
    }
    while (stretch.last != stretch.first && stretch.last->kind == BLOCK_DIVIDER) {
        stretch.last = stretch.last->prev;
    }
    return stretch;
}

static BlockStretch sole_place(Job *job, const Address *address) {
    Str why;
    const Sites sites = place_resolve(job, address, &why);
    if (sites.len != 1) {
        return (BlockStretch){.why =
                                  sites.len ? str_format(job->arena, "the address fits %zu places", sites.len) : why};
    }
    const Site *site = sites.at;
    const Place *place = site_place(site);
    const Str faults[] = {site->missing, site->astray, site->doubt};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i].len) {
            return (BlockStretch){.why = faults[i]};
        }
    }
    if (site->unread.len || site->unanchored) {
        return (BlockStretch){.why = site_lack(site)};
    }
    if (place_is_text(place) || place->carried || place->first->parent) {
        return (BlockStretch){.why = str_format(job->arena, "%s is no whole paragraph", place_noun(place))};
    }
    return whole_of(place);
}

static BlockStretch start_within(Job *job, BlockStretch scope, const Step *step) {
    Arena scratch = {0};
    Block *found = NULL;
    int32_t count = 0;
    for (Block *block = scope.first; block != scope.last->next; block = block->next) {
        arena_reset(&scratch);
        if (!block->died && block_begins(&scratch, block, step->begins) && ++count == MAX(step->nth, 1)) {
            found = block;
        }
    }
    arena_free(&scratch);
    if (found && (step->nth || count == 1)) {
        return (BlockStretch){found, found};
    }
    const Str how_many = count ? str_format(job->arena, "%d", count) : S("no");
    return (BlockStretch){.why = str_format(job->arena, "%.*s %s \"%.*s\"", FMT(how_many),
                                            count > 1 ? "paragraphs there begin" : "paragraph there begins",
                                            FMT(step->begins))};
}

static BlockStretch by_words(Job *job, BlockStretch scope, const Step *step) {
    BlockStretch stretch = start_within(job, scope, step);
    if (!stretch.first || step->ends.len == 0) {
        return stretch;
    }
    int32_t count = 0;
    for (; stretch.last != scope.last->next; stretch.last = stretch.last->next) {
        if (!stretch.last->died && block_ends(job->arena, stretch.last, step->ends) && ++count >= step->nth_end) {
            return stretch;
        }
    }
    return (BlockStretch){
        .why = str_format(job->arena, "no later paragraph of that place ends \"%.*s\"", FMT(step->ends))};
}

static BlockStretch stretch_at(Job *job, const Address *address) {
    const Step *inner = &LAST(address);
    if (!inner->is_stretch && inner->unit != UNIT_TITLE) {
        return sole_place(job, address);
    }
    const Address outer = {address->at, address->len - 1, address->len - 1};
    const BlockStretch scope = outer.len ? sole_place(job, &outer) : (BlockStretch){job->doc->first, job->doc->last};
    if (!scope.first) {
        return (BlockStretch){.why = scope.why.len ? scope.why : S("the book is empty")};
    }
    if (inner->is_stretch) {
        return by_words(job, scope, inner);
    }
    return outer.len && scope.first->kind == BLOCK_HEADING ? (BlockStretch){scope.first, scope.first}
                                                           : (BlockStretch){.why = S("that place has no heading")};
}

// A range runs from its first rule to its last, and takes none that stands under the last.
static BlockStretch rules_at(Job *job, const Edit *edit) {
    const Address *address = &edit->address;
    Step ends[] = {LAST(address), LAST(address)};
    if (address->len != 1 || ends[0].unit != UNIT_RULE) {
        return (BlockStretch){.why = S("it names no rule")};
    }
    ends[1].name = ends[0].last_name.len ? ends[0].last_name : ends[0].name;
    ends[0].last_name = ends[1].last_name = ends[0].called = ends[1].called = S("");
    const BlockStretch from = sole_place(job, &(Address){&ends[0], 1, 1});
    const BlockStretch to = sole_place(job, &(Address){&ends[1], 1, 1});
    if (!from.first || !to.first) {
        return from.first ? to : from;
    }
    if (!from.first->number.len || !blocks_hold(from.first, job->doc->last, to.first)) {
        return (BlockStretch){.why = S("the book has no such range of rules")};
    }
    const Str last = number_shifted(job->arena, block_number(from.first), edit->number, block_number(to.first));
    if (!str_eq(last, edit->last_number.len ? edit->last_number : edit->number)) {
        return (BlockStretch){.why = S("the new numbers are not as far apart as the old")};
    }
    return (BlockStretch){from.first, to.first};
}

static EditStretches find_both(Job *job, const Edit *edit) {
    EditStretches found = {edit->op == OP_RENUMBER ? rules_at(job, edit) : stretch_at(job, &edit->address)};
    if (found.own.first && edit->opening.len) {
        found.opens_otherwise = !block_begins(job->arena, found.own.first, edit->opening);
    }
    if (edit->op == OP_MOVE) {
        found.target = stretch_at(job, &edit->target);
    }
    return found;
}

void stretches_find(Job *job) {
    Arena *arena = job->doc->arena;
    for (size_t i = 0; i < job->sheet->edits.len; i++) {
        const Edit *edit = job->sheet->edits.at[i];
        if (!edit->exact || edit->skipped) {
            continue;
        }
        job_reset(job);
        EditStretches *found = NEW(arena, EditStretches);
        *found = find_both(job, edit);
        found->own.why = str_copy(arena, found->own.why);
        found->target.why = str_copy(arena, found->target.why);
        *map_slot(arena, &job->stretches, pointer_key(arena, edit)) = found;
        const bool takes = found->own.first && !found->opens_otherwise && edit->op != OP_ADD && edit->op != OP_MOVE;
        for (Block *block = found->own.first; takes && block != found->own.last->next; block = block->next) {
            *map_slot(arena, &job->taken, block_key(block)) = block;
        }
    }
}

EditStretches stretches_of(Job *job, const Edit *edit) {
    const EditStretches *found = map_get_pointer(&job->stretches, edit);
    return found ? *found : find_both(job, edit);
}

bool stretches_take(const Job *job, const Block *block) { return map_get(&job->taken, block_key(block)) != NULL; }
