#include "diff/mark.h"

#include "diff/blocks.h"
#include "diff/describe.h"
#include "diff/phrases.h"
#include "doc/flat.h"
#include "doc/outline.h"

#include <assert.h>

typedef struct DiffMarker {
    const Diff *diff;
    Doc *doc;
    const Layer *layer;
    Change **changes; // by the index of an old passage, and after those by that of a new one
} DiffMarker;

// The layer goes first, since the sheets of the new edition came after it.
static const Layer *add_first_layer(Doc *doc, const Layer *layer) {
    Layer *added = doc_add_layer(doc, layer);
    for (size_t i = doc->layers.len - 1; i > 0; i--) {
        doc->layers.at[i] = doc->layers.at[i - 1];
        doc->layers.at[i]->stage++;
    }
    added->stage = 1;
    doc->layers.at[0] = added;
    return added;
}

// One change stands for all that happened to a pair.
static Change *change_for(DiffMarker *marker, const BlockStep *step, Block *at) {
    const Diff *diff = marker->diff;
    const Pair *pair = (step->new ? passage_of(&diff->new, step->new) : passage_of(&diff->old, step->old))->pair;
    Change **slot = &marker->changes[pair->old ? pair->old->index : diff->old.passages.len + pair->new->index];
    if (!*slot) {
        Arena *arena = marker->doc->arena;
        const Str name = pair_name(arena, pair);
        const Str what = pair->kind == PAIR_SAME ? S("laid out anew") : pair_description(arena, pair);
        *slot = doc_add_change(marker->doc, &(Change){.layer = marker->layer,
                                                      .status = STATUS_APPLIED,
                                                      .where = step->new ? block_where(marker->doc, step->new)
                                                                         : (Where){marker->layer->file, 0},
                                                      .entry = str_format(arena, "%.*s: %.*s", FMT(name), FMT(what)),
                                                      .place = name,
                                                      .at = at});
    }
    return *slot;
}

// Marks the bytes [from, to) of a block as new, in place of `was`. What a sheet brought keeps its own source.
static void mark_words(DiffMarker *marker, Flat *flat, size_t from, size_t to, Str was, const Change *change) {
    Span *span = flat_cut(marker->doc, flat, from);
    const Span *end = flat_cut(marker->doc, flat, to);
    bool by_sheet = from < to;
    for (Span *at = span; at != end; at = at->next) {
        by_sheet &= at->born != NULL;
        at->born = at->born ? at->born : change;
    }
    Span *before = from > 0 ? flat_piece(flat, from - 1)->span : NULL;
    const Span *like = span ? span : before;
    const Span model = like ? *like : (Span){.line = NO_LINE};
    const Change *removal = before && before->next ? before->next->died : NULL;
    if (was.len > 0 && !by_sheet && (!removal || removal == change)) {
        const Span gone = {.text = str_copy(marker->doc->arena, was),
                           .died = change,
                           .line = model.line,
                           .style = model.style,
                           .flags = model.flags & SPAN_LEAD};
        span_insert(marker->doc, flat->block, before, &gone);
    }
}

static void mark_stretch(DiffMarker *marker, Flat *flat, size_t at, const Stretch *stretch, const Change *change) {
    Str was = stretch->old;
    size_t from = at;
    if (stretch->old_gap.len != stretch->new_gap.len) { // the space comes and goes with the words
        from -= stretch->new_gap.len > 0 && str_at(flat->text, at - 1) == ' ';
        was = str_format(marker->doc->arena, "%.*s%.*s", FMT(stretch->old_gap), FMT(was));
    } else if (stretch->new.len == 0 && is_alnum(str_at(flat->text, at))) {
        was = str_format(marker->doc->arena, "%.*s ", FMT(was));
    }
    mark_words(marker, flat, from, at + stretch->new.len, was, change);
}

static void mark_block(DiffMarker *marker, const BlockStep *step) {
    Arena *arena = marker->doc->arena;
    const DiffWording old = wording_of(arena, NULL, &marker->diff->old, &step->old, 1);
    const DiffWording new = wording_of(arena, NULL, &marker->diff->new, &step->new, 1);
    const Stretches stretches = words_compare(arena, arena, NULL, &old, &new, NULL);
    Flat flat = flat_of(arena, step->new, STAGE_NOW);
    const size_t skipped = step->new->number.len > 0 ? flat.title : 0;
    if (!str_eq(block_number(step->old), block_number(step->new))) {
        const Flat was = flat_of(arena, step->old, STAGE_NOW);
        mark_words(marker, &flat, 0, flat.title, str_slice(was.text, 0, was.title),
                   change_for(marker, step, step->new));
    }
    for (size_t i = 0; i < stretches.len; i++) {
        const Stretch *stretch = &stretches.at[i];
        if (stretch->kind != STRETCH_SAME) {
            const size_t at = skipped + (new.text.p ? (size_t)(stretch->new.p - new.text.p) : 0);
            mark_stretch(marker, &flat, at, stretch, change_for(marker, step, step->new));
        }
    }
}

// Returns the block that the next removed one is to follow.
static Block *mark_step(DiffMarker *marker, const BlockStep *step, Block *after) {
    Arena *arena = marker->doc->arena;
    if (step->old && step->new) {
        if (str_eq(block_text(arena, step->old, STAGE_NOW), block_text(arena, step->new, STAGE_NOW))) {
            return step->new;
        }
        if (step->new->kind != BLOCK_TABLE) {
            mark_block(marker, step);
            return step->new;
        }
    }
    if (step->old && !(step->new && step->new->born)) {
        Block *gone = block_copy(marker->doc, step->old);
        gone->died = change_for(marker, step, gone);
        gone->owner = after && !block_is_head(after) ? after->owner : after;
        block_insert(marker->doc, NULL, after, gone);
        after = gone;
    }
    if (step->new && !step->new->born) {
        step->new->born = change_for(marker, step, step->new);
    }
    return step->new ? step->new : after;
}

void diff_mark(const Diff *diff, Doc *doc, const Layer *layer) {
    assert(doc == diff->new.doc);
    const BlockSteps steps = diff_blocks(doc->arena, diff);
    DiffMarker marker = {diff, doc, add_first_layer(doc, layer),
                         NEW_ARRAY(doc->arena, Change *, diff->old.passages.len + diff->new.passages.len + 1)};
    Block *after = NULL;
    for (size_t i = 0; i < steps.len; i++) {
        after = mark_step(&marker, &steps.at[i], after);
    }
}
