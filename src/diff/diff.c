// The driver: match the passages, put the pairs in order, and say what kind of change each is.
#include "diff/diff.h"

#include "core/suggest.h"
#include "diff/compare.h"
#include "diff/lists.h"
#include "diff/parts.h"
#include "diff/stale.h"
#include "doc/outline.h"

enum { SHORTEST_BOOK = 1000 }; // in bytes; shorter texts are never called unrelated
enum { HEADING_WEIGHT = 40 };

static const double LEAST_SHARED = 0.1; // of the shorter book

const char *pair_kind_name(PairKind kind) {
    static const char *const NAMES[PAIR_KINDS] = {
        [PAIR_SAME] = "unchanged",    [PAIR_ADDED] = "added",           [PAIR_REMOVED] = "removed",
        [PAIR_REWORDED] = "reworded", [PAIR_SPLIT] = "split",           [PAIR_MERGED] = "merged",
        [PAIR_MOVED] = "moved",       [PAIR_RENUMBERED] = "renumbered", [PAIR_REFERENCES] = "references",
    };
    return NAMES[kind];
}

static Passage *find_named(Ctx *ctx, const Text *text, const char *side, Str name) {
    Passage *passage = passage_find(ctx->arena, text, name);
    if (!passage) {
        Strs names = {0};
        for (size_t i = 0; i < text->passages.len; i++) {
            PUSH(ctx->arena, &names, passage_name(ctx->arena, text->passages.at[i]));
        }
        report(ctx, NOWHERE, MSG_PAIRING_UNKNOWN, side, FMT(name), did_you_mean(ctx->arena, name, &names));
    }
    return passage;
}

static bool take_pairing(Ctx *ctx, Matcher *matcher, const Pairing *pairing) {
    Passage *old = find_named(ctx, &matcher->diff->old, "old", pairing->old);
    Passage *new = old ? find_named(ctx, &matcher->diff->new, "new", pairing->new) : NULL;
    if (!new) {
        return false;
    }
    for (size_t i = 0; i < matcher->forced.len; i++) {
        const Couple *forced = &matcher->forced.at[i];
        const int shared = (forced->old == old) + (forced->new == new);
        if (shared == (pairing->forbidden ? 2 : 1)) {
            return fail(ctx, NOWHERE, MSG_PAIRING_CONTRADICTS, FMT(pairing->old), FMT(pairing->new));
        }
    }
    if (pairing->forbidden) {
        PUSH(matcher->scratch, &matcher->forbidden, (Couple){old, new});
    } else {
        PUSH(matcher->scratch, &matcher->forced, (Couple){old, new});
    }
    return true;
}

// The heaviest chain of matches in order that ends at or before some new passage.
typedef struct KeptOrder {
    uint64_t weight;
    const Passage *last;
} KeptOrder;

// Which old passages kept their order. A heading weighs more, since rules cross headings and not the other way round.
static bool *find_in_order(const Diff *diff, Arena *scratch) {
    const Passages *passages = &diff->old.passages;
    KeptOrder *tree = NEW_ARRAY(scratch, KeptOrder, diff->new.passages.len + 1); // a Fenwick tree of maxima
    const Passage **before = NEW_ARRAY(scratch, const Passage *, passages->len + 1);
    KeptOrder best = {0};
    for (size_t i = 0; i < passages->len; i++) {
        const Passage *old = passages->at[i];
        if (!passage_is_mutual(old)) {
            continue;
        }
        KeptOrder chain = {0};
        for (size_t at = old->match->index; at > 0; at &= at - 1) {
            chain = tree[at].weight > chain.weight ? tree[at] : chain;
        }
        before[i] = chain.last;
        const uint64_t weight = old->blocks[0]->kind == BLOCK_HEADING ? HEADING_WEIGHT : 2;
        chain = (KeptOrder){chain.weight + weight + str_eq(old->number, old->match->number), old};
        for (size_t at = (size_t)old->match->index + 1; at <= diff->new.passages.len; at += at &(~at + 1)) {
            tree[at] = chain.weight > tree[at].weight ? chain : tree[at];
        }
        best = chain.weight >= best.weight ? chain : best;
    }
    bool *in_order = NEW_ARRAY(scratch, bool, passages->len + 1);
    for (const Passage *old = best.last; old; old = before[old->index]) {
        in_order[old->index] = true;
    }
    return in_order;
}

// Makes a pair for each old passage that is no mere part, and marks those that left their order.
static void pair_old(Diff *diff, Arena *scratch) {
    const Passages *passages = &diff->old.passages;
    const bool *in_order = find_in_order(diff, scratch);
    for (size_t i = 0; i < passages->len; i++) {
        Passage *old = passages->at[i];
        if (!old->match || passage_is_mutual(old)) {
            old->pair = NEW(diff->arena, Pair);
            *old->pair = (Pair){.kind = old->match ? PAIR_SAME : PAIR_REMOVED,
                                .old = old,
                                .new = old->match,
                                .moved = old->match && !in_order[i]};
        }
        if (passage_is_mutual(old)) {
            old->match->pair = old->pair;
        }
    }
}

static void gather_parts(Arena *arena, const Passages *passages, PairKind kind) {
    for (size_t i = 0; i < passages->len; i++) {
        Passage *part = passages->at[i];
        if (part->match && !passage_is_mutual(part)) {
            part->pair = part->match->pair;
            part->pair->kind = kind;
        }
    }
    for (size_t i = 0; i < passages->len; i++) {
        Passage *part = passages->at[i];
        if (part->pair && part->pair->kind == kind) {
            PUSH(arena, &part->pair->parts, part);
        }
    }
}

// Lists the removed passages from `*next` on, as far as the next one that stayed in its place.
static void list_removed(Diff *diff, size_t *next) {
    for (; *next < diff->old.passages.len; ++*next) {
        const Passage *old = diff->old.passages.at[*next];
        if (!old->match) {
            PUSH(diff->arena, &diff->pairs, old->pair);
        } else if (passage_is_mutual(old) && !old->pair->moved) {
            break;
        }
    }
}

static void list_pairs(Diff *diff) {
    size_t next = 0;
    list_removed(diff, &next);
    for (size_t i = 0; i < diff->new.passages.len; i++) {
        Passage *new = diff->new.passages.at[i];
        if (!new->match) {
            new->pair = NEW(diff->arena, Pair);
            *new->pair = (Pair){.kind = PAIR_ADDED, .new = new};
        }
        if (new->pair->new == new) {
            PUSH(diff->arena, &diff->pairs, new->pair);
        }
        if (passage_is_mutual(new) && !new->pair->moved) {
            next = (size_t) new->match->index + 1;
            list_removed(diff, &next);
        }
    }
}

static PairKind kind_of_match(const Diff *diff, Pair *pair) {
    const Comparison *comparison = pair->old->hash != pair->new->hash ? pair_compare(diff, pair) : &(Comparison){0};
    if (comparison->changed) { // a contents list only points at what changed
        return pair_is_contents(pair) ? PAIR_REFERENCES : PAIR_REWORDED;
    }
    if (pair->moved) {
        return PAIR_MOVED;
    }
    if (comparison->followed) {
        return PAIR_REFERENCES;
    }
    return str_eq(pair->old->number, pair->new->number) ? PAIR_SAME : PAIR_RENUMBERED;
}

static void classify(Diff *diff) {
    for (size_t i = 0; i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        if (pair->kind == PAIR_SAME) {
            pair->kind = kind_of_match(diff, pair);
        } else if (pair->parts.len > 0) {
            pair_compare(diff, pair);
        } else if (pair->kind == PAIR_REMOVED && pair->old->number.len > 0 && !diff->unrelated) {
            Passage *holder = passage_of(&diff->new, rule_now(diff->new.doc, pair->old->number));
            // A number that the old text gave twice has not changed hands.
            pair->reused_by =
                holder && !(holder->match && str_eq(holder->match->number, holder->number)) ? holder : NULL;
        }
        diff->counts[pair->kind]++;
    }
}

static bool match_all(Ctx *ctx, Matcher *matcher, const DiffOptions *options) {
    for (int forbidden = 0; forbidden <= 1; forbidden++) {
        for (size_t i = 0; i < options->pairings.len; i++) {
            const Pairing *pairing = &options->pairings.at[i];
            if (pairing->forbidden == forbidden && !take_pairing(ctx, matcher, pairing)) {
                return false;
            }
        }
    }
    Diff *diff = matcher->diff;
    match_passages(matcher);
    match_parts(matcher);
    const size_t shorter = MIN(diff->old.size, diff->new.size);
    diff->unrelated = shorter >= SHORTEST_BOOK && matcher->shared < LEAST_SHARED * (double)shorter;
    pair_old(diff, matcher->scratch);
    return true;
}

Diff *diff_docs(Ctx *ctx, const Doc *old, const Doc *new, const DiffOptions *options) {
    const DiffOptions *given = options ? options : &(DiffOptions){0};
    Arena *arena = ctx->arena;
    Diff *diff = NEW(arena, Diff);
    diff->arena = arena;
    diff->old =
        text_without(arena, old, given->old_links ? given->old_links : links_find(arena, old, NULL), given->without);
    diff->new =
        text_without(arena, new, given->new_links ? given->new_links : links_find(arena, new, NULL), given->without);
    Arena scratch = {0};
    const bool matched = match_all(ctx, &(Matcher){.diff = diff, .scratch = &scratch}, given);
    arena_free(&scratch);
    if (!matched) {
        return NULL;
    }
    gather_parts(arena, &diff->new.passages, PAIR_SPLIT);
    gather_parts(arena, &diff->old.passages, PAIR_MERGED);
    list_pairs(diff);
    classify(diff);
    if (!diff->unrelated) {
        find_stale(diff);
    }
    if (!(given->without & matter_bit(MATTER_LABELS))) {
        find_label_changes(diff);
    }
    return diff;
}

Block *diff_successor(const Diff *diff, const Block *old) {
    const Passage *passage = passage_of(&diff->old, old);
    return passage && passage->match ? passage->match->blocks[0] : NULL;
}
