#include "errata/steps.h"

#include "doc/flat.h"
#include "errata/rewording.h"

#include <assert.h>

// A rule is given whole, rather than by several entries, if that repeats no more than so many bytes for each entry
// saved.
enum { WORTH_AN_ENTRY = 300 };

static const DiffItem *section_of(const DiffItem *const *items, const Text *text, const Block *block) {
    return block ? items[passage_of(text, block)->index] : NULL;
}

static bool may_move(const Draft *draft, const Passage *old) {
    if (!old || !passage_is_mutual(old) || !old->pair->moved || old->pair->parts.len > 0) {
        return false;
    }
    const bool goes_with_section = draft->old_items[old->index] || draft->new_items[old->match->index];
    return !goes_with_section && draft->rungs[TASK_MOVE][old->blocks[0]->id] < PLACING_RUNGS;
}

// What becomes of an old passage that moves.
typedef struct Move {
    BlockSteps steps;     // none if it does not
    const Passage *first; // of those that move together
    bool is_carried;      // it is removed from among those
} Move;

// The passage that stood above one in the old text, and still does but for what was added and removed; or NULL.
static const Passage *same_neighbour(const Diff *diff, const Passage *old) {
    size_t above = old->index;
    while (above > 0 && !diff->old.passages.at[above - 1]->match) {
        above--;
    }
    size_t now = old->match->index;
    while (now > 0 && !diff->new.passages.at[now - 1]->match) {
        now--;
    }
    const Passage *neighbour = above > 0 ? diff->old.passages.at[above - 1] : NULL;
    return neighbour && neighbour->match->index + 1 == now ? neighbour : NULL;
}

// By the index of an old passage. Neighbours move together, as far as their section goes. One that has kept nothing of
// its first block does not move.
static const Move *find_moves(const Draft *draft) {
    const Passages *all = &draft->diff->old.passages;
    Move *moves = NEW_ARRAY(draft->arena, Move, all->len + 1);
    for (size_t i = 0; i < all->len; i++) {
        const Passage *old = all->at[i];
        const BlockSteps steps =
            may_move(draft, old) ? diff_blocks_of(draft->arena, draft->diff, old) : (BlockSteps){0};
        if (steps.len == 0 || !steps.at->old || !steps.at->new) {
            continue;
        }
        const Passage *above = same_neighbour(draft->diff, old);
        const Passage *first = above ? moves[above->index].first : NULL;
        const bool follows = first && (old->blocks[0]->kind != BLOCK_HEADING || old->index < first->end);
        moves[i] = (Move){steps, follows ? first : old};
        for (size_t between = follows ? above->index + 1 : i; between < i; between++) {
            moves[between].is_carried = true;
        }
    }
    return moves;
}

static void add_move(const Draft *draft, const Move *moves, const Passage *old, DraftSteps *steps) {
    const Passages *all = &draft->diff->old.passages;
    const Move *own = &moves[old->index];
    size_t from = steps->len;
    assert(own->steps.len > 0 && (own->first == old || steps->at));
    while (own->first != old && !steps->at[from - 1].move) {
        assert(from > 1);
        from--;
    }
    size_t carried = old->index;
    while (carried > 0 && moves[carried - 1].is_carried) {
        carried--;
    }
    for (; carried < old->index; carried++) {
        for (size_t i = 0; i < all->at[carried]->block_count; i++) {
            PUSH(draft->arena, steps, (DraftStep){all->at[carried]->blocks[i]});
        }
    }
    for (size_t i = 0; i < own->steps.len; i++) {
        PUSH(draft->arena, steps, (DraftStep){own->steps.at[i].old, own->steps.at[i].new});
    }
    // What is added among the blocks moves with them, but not what is added after them.
    size_t to = steps->len;
    while (!steps->at[to - 1].old) {
        to--;
    }
    for (size_t i = from; i < to; i++) {
        steps->at[i].move = own->first->blocks[0];
    }
}

static DraftSteps with_moves(const Draft *draft) {
    const Diff *diff = draft->diff;
    const Move *moves = find_moves(draft);
    DraftSteps steps = {0};
    for (const BlockStep *step = draft->steps.at; step < draft->steps.at + draft->steps.len; step++) {
        const Passage *new = passage_of(&diff->new, step->new);
        const Passage *old = new && !step->old ? new->match : passage_of(&diff->old, step->old);
        const Move *move = old && (!new || new == old->match) ? &moves[old->index] : &(Move){0};
        if (!move->first && !move->is_carried) {
            PUSH(draft->arena, &steps, (DraftStep){step->old, step->new});
        } else if (new && step->new == new->blocks[0]) {
            add_move(draft, moves, old, &steps);
        }
    }
    return steps;
}

// Whether it differs in a way that no quoted words can mend.
static bool is_reshaped(const Draft *draft, const Block *old, const Block *new) {
    Arena *arena = draft->arena;
    const bool changes_level = old->kind == BLOCK_ITEM && new->kind == BLOCK_ITEM &&
                               old->level != new->level &&str_eq(block_number(old), block_number(new));
    const bool changes_label =
        (block_is_remark(old) || block_is_remark(new)) && !str_eq(note_label(arena, old), note_label(arena, new));
    return changes_level || changes_label || (draft->one_style && is_restyled(arena, old, new));
}

static bool must_be_whole(const Draft *draft, const DraftStep *step) {
    const Diff *diff = draft->diff;
    const uint32_t id = step->old->id;
    if (section_of(draft->old_items, &diff->old, step->old) || section_of(draft->new_items, &diff->new, step->new)) {
        return true;
    }
    if (draft->given_whole[id] || draft->rungs[TASK_REWORD][id] >= REWORD_RUNGS ||
        draft->rungs[TASK_RENUMBER][id] >= RENUMBER_RUNGS) {
        return true;
    }
    return is_reshaped(draft, step->old, step->new) ||
           (!reads_same(draft, step->old, step->new) && !can_reword(draft, step->old, step->new));
}

const Passage *step_passage(const Draft *draft, const DraftStep *step) {
    if (step->old) {
        return passage_of(&draft->diff->old, step->old);
    }
    const Passage *new = passage_of(&draft->diff->new, step->new);
    return passage_is_mutual(new) ? new->match : NULL;
}

// Gives a passage whole if it has mostly changed, or would take several entries.
static void weigh_passage(const Draft *draft, DraftStep *steps, size_t count) {
    size_t entries = 0;
    size_t rewordings = 0;
    size_t kept_bytes = 0;
    size_t given_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const DraftStep *step = &steps[i];
        const size_t bytes = step->new ? block_text(draft->arena, step->new, STAGE_NOW).len : 0;
        if (!step_keeps(step)) {
            entries += i == 0 || step_keeps(step - 1);
            given_bytes += bytes;
        } else if (!reads_same(draft, step->old, step->new)) {
            entries += step->old->first || step->old->role == ROLE_CONTENTS ? 1 : rewordings++ == 0;
            kept_bytes += bytes;
        } else {
            kept_bytes += bytes;
        }
    }
    const bool is_scattered = entries > 1 && kept_bytes <= (entries - 1) * WORTH_AN_ENTRY;
    const bool is_mostly_new = entries > 1 && given_bytes > kept_bytes;
    for (size_t i = 0; i < count && (is_scattered || is_mostly_new); i++) {
        steps[i].whole = true;
    }
}

DraftSteps draft_steps(const Draft *draft) {
    const DraftSteps steps = with_moves(draft);
    for (DraftStep *step = steps.at; step < steps.at + steps.len; step++) {
        step->whole = step->old && step->new &&must_be_whole(draft, step);
    }
    for (size_t from = 0, to = 0; from < steps.len; from = to) {
        const Passage *passage = step_passage(draft, &steps.at[from]);
        for (to = from + 1; to < steps.len && step_passage(draft, &steps.at[to]) == passage;) {
            to++;
        }
        if (passage && to - from > 1) {
            weigh_passage(draft, steps.at + from, to - from);
        }
    }
    return steps;
}
