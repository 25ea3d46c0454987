// Other books: which citations are theirs, and bringing their rules in.
#include "book/replay.h"
#include "core/suggest.h"
#include "doc/number.h"
#include "doc/outline.h"

#include <assert.h>

bool ranges_have(const RuleRanges *ranges, Str number, NumberOrder order) {
    for (size_t i = 0; number.len && i < ranges->len; i++) {
        const RuleRange *range = &ranges->at[i];
        if (number_compare(range->first, number, order) <= 0 &&
            (number_compare(number, range->last, order) <= 0 || number_encloses(range->last, number, order))) {
            return true;
        }
    }
    return false;
}

OtherBook *cited_book(const Doc *doc, const CitesRules *cites, const Block *in, Str number) {
    const Block *rule = block_rule(in);
    for (size_t i = 0; cites && i < cites->len; i++) {
        const CitesRule *cite = &cites->at[i];
        const bool is_listed = !cite->only.len || ranges_have(&cite->only, number, doc->order);
        const bool stands_there = !cite->in.len || (rule && ranges_have(&cite->in, block_number(rule), doc->order));
        if (is_listed && stands_there && !ranges_have(&cite->except, number, doc->order)) {
            return cite->book;
        }
    }
    return NULL;
}

const Doc *other_book_read(Ctx *ctx, const Book *book, OtherBook *other) {
    if (!other->doc) {
        assert(other->files.len > 0);
        const ReadOptions options = book_read_options(book, other->files.at[0]);
        other->doc = read_doc(ctx, &other->files, &options);
    }
    return other->doc;
}

const Block *other_rule(Arena *arena, const OtherBook *other, Str number) {
    const Block *rule = other->doc ? rule_now(other->doc, number) : NULL;
    return rule || !other->doc ? rule : rule_now(other->doc, str_format(arena, "%.*s.0", FMT(number)));
}

static const Block *imported_rule(Ctx *ctx, const Placement *placement, Str number) {
    const Block *rule = other_rule(ctx->arena, placement->from, number);
    if (!rule) {
        Strs numbers = rule_numbers(ctx->arena, placement->from->doc);
        report(ctx, placement->where, MSG_IMPORT_RULE_UNKNOWN, FMT(placement->from->files.at[0]), FMT(number),
               did_you_mean(ctx->arena, number, &numbers));
    }
    return rule;
}

// The other book's blocks, from the first rule to the end of the last.
static bool imported_blocks(Ctx *ctx, const Placement *placement, const Block **first, const Block **last) {
    *first = imported_rule(ctx, placement, placement->rules.first);
    const Block *end = *first ? imported_rule(ctx, placement, placement->rules.last) : NULL;
    const Block *block = *first;
    while (end && block && block != end) {
        block = block->next;
    }
    if (end && !block) {
        report(ctx, placement->where, MSG_IMPORT_RANGE_BACKWARDS, FMT(placement->rules.first),
               FMT(placement->rules.last), FMT(placement->from->files.at[0]));
    }
    *last = end && block ? head_last_within(end) : NULL;
    return *last != NULL;
}

bool import_rules(Replay *replay, const Placement *placement, const Change *change) {
    Ctx *ctx = replay->ctx;
    Doc *doc = replay->edition->doc;
    const Doc *other = other_book_read(ctx, replay->edition->book, placement->from);
    const Block *first = NULL;
    const Block *last = NULL;
    if (!other || !imported_blocks(ctx, placement, &first, &last)) {
        return false;
    }
    for (size_t i = 0; i < other->print.files.len; i++) {
        edition_add_source(replay->edition, &other->print.files.at[i]);
    }
    *map_slot(ctx->arena, &replay->origins, pointer_key(ctx->arena, change)) = placement->from;
    Block *after = doc->last;
    while (after && after->born != change) {
        after = after->prev;
    }
    if (!after) {
        return true; // the line that leads into them failed, and says so
    }
    for (const Block *block = first; block != last->next; block = block->next) {
        if (block->died || block->role == ROLE_COMMENTARY) {
            continue;
        }
        Block *copy = block_copy(doc, block);
        *map_slot(ctx->arena, &replay->brought, pointer_key(ctx->arena, block)) = copy;
        block_demote(copy);
        copy->born = change;
        copy->role = ROLE_ATTACHED;
        block_insert(doc, NULL, after, copy);
        outline_adopt(doc, copy);
        after = copy;
    }
    return true;
}
