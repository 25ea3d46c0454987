#include "diff/pairing.h"

#include "diff/align.h"
#include "doc/outline.h"

enum { BY_WORDS = 4, BY_PLACE = 3 }; // candidates for each passage; those by place on either side

// A pair's score is its similarity, from 0 to 1, plus these.
static const float SAME_GAP = 0.08F;    // for each end at which the nearest matched passages match each other
static const float NEXT_DOOR = 0.04F;   // and more if those are its very neighbours
static const float SAME_PARENT = 0.08F; //
static const float SAME_NUMBER = 0.04F; //
static const float SAME_TITLE = 0.25F;
static const float SAME_HEAD = 0.7F;    // title and number both
static const float OTHER_KIND = -0.15F; // a heading against a paragraph
static const float RETITLED = 0.15F;    // headings have few words to be alike in; twice if they head the same text
static const float LEAST_ALIKE = 0.10F; // below which no place makes a pair

// Rules on one subject share its stock words, so a weak likeness counts only if no rival's comes near it.
static const float WEAKLY_ALIKE = 0.35F;
static const float NEAR_RIVAL = 0.75F;

// The best pairs are made first, and become the neighbours of the next.
static const float ROUNDS[] = {1.1F, 0.95F, 0.8F, 0.7F, 0.6F, 0.55F, 0.5F, 0.46F, 0.46F};

bool matcher_allows(const Matcher *matcher, const Passage *old, const Passage *new) {
    for (size_t i = 0; i < matcher->forbidden.len; i++) {
        if (matcher->forbidden.at[i].old == old && matcher->forbidden.at[i].new == new) {
            return false;
        }
    }
    return (old->kind == PASSAGE_CONTENTS) == (new->kind == PASSAGE_CONTENTS);
}

// Matches two passages if both are free and may be one. `alike` is from 0 to 1.
static void matcher_match(Matcher *matcher, Passage *old, Passage *new, float alike) {
    if (!old->match && !new->match && matcher_allows(matcher, old, new)) {
        old->match = new;
        new->match = old;
        matcher->shared += (double)alike * (double)MIN(old->size, new->size);
    }
}

// A key for a passage's words without their digits; 0 beyond either end of the text.
static uint64_t form_at(Arena *arena, const Text *text, size_t index) {
    const Str words = index < text->passages.len ? passage_text(arena, text->passages.at[index]) : S("");
    uint64_t key = 0;
    for (size_t i = 0; i < words.len; i++) {
        key = is_digit(words.p[i]) ? key : key * 131 + (unsigned char)words.p[i];
    }
    return key;
}

// How many passages the series has that starts here; 0 if it started earlier.
static size_t series_length(Arena *arena, const Text *text, size_t first, uint64_t form) {
    if (form_at(arena, text, first - 1) == form) {
        return 0;
    }
    size_t length = 0;
    while (form_at(arena, text, first + length) == form) {
        length++;
    }
    return length;
}

// Whether the next rule is about as long, which spares reading most of a book.
static bool may_start_series(const Text *text, const Passage *passage) {
    enum { MOST_DIGITS_MORE = 4 };
    if (passage->kind != PASSAGE_RULE || passage->index + 1 == text->passages.len) {
        return false;
    }
    const size_t next = text->passages.at[passage->index + 1]->size;
    return MAX(next, passage->size) - MIN(next, passage->size) <= MOST_DIGITS_MORE;
}

// Series: neighbouring rules that are alike but for their figures. When "2, 3, 4" become "3, 4, 5", two of the old
// rules stand word for word in the new text, yet all three have changed and none has moved. They are matched by place,
// where both texts have as many from the same number on.
static void match_series(Matcher *matcher) {
    const Text *old = &matcher->diff->old;
    const Text *new = &matcher->diff->new;
    for (size_t i = 0; i < old->passages.len; i++) {
        const Passage *first = old->passages.at[i];
        const Passage *same = may_start_series(old, first) ? passage_of(new, rule_now(new->doc, first->number)) : NULL;
        const uint64_t form = same && same->hash != first->hash ? form_at(matcher->scratch, old, i) : 0;
        const size_t length = form != 0 ? series_length(matcher->scratch, old, i, form) : 0;
        if (length < 2 || series_length(matcher->scratch, new, same->index, form) != length) {
            continue;
        }
        for (size_t j = 0; j < length; j++) {
            matcher_match(matcher, old->passages.at[i + j], new->passages.at[same->index + j], 1);
        }
    }
}

// A passage that is matched already stands for its pair, so that it still anchors its neighbours.
static Keys passage_keys(Arena *arena, const Text *text, const ProfileSide *side, bool is_old) {
    Keys keys = {0};
    for (size_t i = 0; i < text->passages.len; i++) {
        const Passage *passage = text->passages.at[i];
        const uint64_t own = side && side->by_passage[i] ? side->by_passage[i]->key : passage->hash;
        const Passage *old = is_old ? passage : passage->match;
        PUSH(arena, &keys, passage->match ? old->index : own);
    }
    return keys;
}

static void match_in_order(Matcher *matcher, const ProfileSide *old_side, const ProfileSide *new_side) {
    const Diff *diff = matcher->diff;
    const Keys old = passage_keys(matcher->scratch, &diff->old, old_side, true);
    const Keys new = passage_keys(matcher->scratch, &diff->new, new_side, false);
    const uint32_t *to = align(matcher->scratch, &old, &new);
    for (size_t i = 0; i < old.len; i++) {
        if (to[i] != UNALIGNED) {
            matcher_match(matcher, diff->old.passages.at[i], diff->new.passages.at[to[i]], 1);
        }
    }
}

typedef struct Twins {
    Passage *old, *new;
    uint32_t old_count, new_count;
} Twins;

// Matches the same words wherever they are, if each side has them only once.
static void match_moved(Matcher *matcher) {
    const Profiles *old = &matcher->index.old.profiles;
    const Profiles *new = &matcher->index.new.profiles;
    KeyTable table = key_table(matcher->scratch, old->len + new->len);
    Twins *twins = NEW_ARRAY(matcher->scratch, Twins, old->len + new->len + 1);
    for (size_t i = 0; i < old->len; i++) {
        Twins *entry = &twins[key_add(&table, old->at[i].key)];
        entry->old = old->at[i].passage;
        entry->old_count++;
    }
    for (size_t i = 0; i < new->len; i++) {
        Twins *entry = &twins[key_add(&table, new->at[i].key)];
        entry->new = new->at[i].passage;
        entry->new_count++;
    }
    for (size_t id = 0; id < table.count; id++) {
        if (twins[id].old_count == 1 && twins[id].new_count == 1) {
            matcher_match(matcher, twins[id].old, twins[id].new, 1);
        }
    }
}

typedef struct PairCandidate {
    Passage *old, *new;
    float alike, score;
} PairCandidate;

typedef VEC(PairCandidate) PairCandidates;

// How a passage stands in one round.
typedef struct Standing {
    const Passage *before, *after; // the nearest matched ones
    float best, second;            // its two greatest likenesses with any that are still free
} Standing;

static void find_anchors(const Passages *passages, Standing *standings) {
    const Passage *nearest = NULL;
    for (size_t i = 0; i < passages->len; i++) {
        standings[i] = (Standing){nearest};
        nearest = passages->at[i]->match ? passages->at[i] : nearest;
    }
    nearest = NULL;
    for (size_t i = passages->len; i-- > 0;) {
        standings[i].after = nearest;
        nearest = passages->at[i]->match ? passages->at[i] : nearest;
    }
}

typedef struct Rounds {
    Matcher *matcher;
    Standing *old, *new;   // by Passage.index
    PairCandidates *known; // by old profile
    PairCandidates ready;
} Rounds;

static void consider(Rounds *rounds, const Profile *old, const Passage *new) {
    Similarity *index = &rounds->matcher->index;
    PairCandidates *known = &rounds->known[old - index->old.profiles.at];
    if (!new || new->match) {
        return;
    }
    for (size_t i = 0; i < known->len; i++) {
        if (known->at[i].new == new) {
            return;
        }
    }
    const Profile *profile = index->new.by_passage[new->index];
    PUSH(rounds->matcher->scratch, known,
         (PairCandidate){old->passage, profile->passage, similarity(index, old, profile), 0});
}

static void consider_by_words(Rounds *rounds, const Profile *old) {
    Matcher *matcher = rounds->matcher;
    Profile *found[BY_WORDS];
    const size_t count = similar_profiles(&matcher->index, &matcher->index.new, old, found, BY_WORDS);
    for (size_t i = 0; i < count; i++) {
        consider(rounds, old, found[i]->passage);
    }
    if (old->passage->number.len > 0) {
        consider(rounds, old, passage_of(&matcher->diff->new, rule_now(matcher->diff->new.doc, old->passage->number)));
    }
}

// The passages that stand about as far from the nearest matches as this one does.
static void consider_by_place(Rounds *rounds, const Profile *old) {
    const Diff *diff = rounds->matcher->diff;
    const int64_t at = old->passage->index;
    const Passage *before = rounds->old[at].before;
    const Passage *after = rounds->old[at].after;
    const int64_t count = (int64_t)diff->new.passages.len;
    const int64_t expected[] = {before ? before->match->index + at - before->index : at,
                                after ? after->match->index + at - after->index
                                      : count + at - (int64_t)diff->old.passages.len};
    for (size_t end = 0; end < COUNT_OF(expected); end++) {
        for (int64_t i = MAX(0, expected[end] - BY_PLACE); i <= MIN(count - 1, expected[end] + BY_PLACE); i++) {
            consider(rounds, old, diff->new.passages.at[i]);
        }
    }
}

static bool matches(const Passage *old, const Passage *new) { return old ? old->match && old->match == new : !new; }

// Whether nothing stands between a passage and the nearest matched one on one side, or else that end of the text.
static bool is_next_to(const Text *text, const Passage *passage, const Passage *anchor, bool after) {
    const size_t next = after ? (size_t)passage->index + 1 : (size_t)passage->index - 1;
    return anchor ? anchor->index == next : next >= text->passages.len;
}

static float end_score(const Rounds *rounds, const PairCandidate *candidate, bool after) {
    const Diff *diff = rounds->matcher->diff;
    const Passage *old = after ? rounds->old[candidate->old->index].after : rounds->old[candidate->old->index].before;
    const Passage *new = after ? rounds->new[candidate->new->index].after : rounds->new[candidate->new->index].before;
    if (!matches(old, new)) {
        return 0;
    }
    const bool next_door =
        is_next_to(&diff->old, candidate->old, old, after) && is_next_to(&diff->new, candidate->new, new, after);
    return SAME_GAP + (next_door ? NEXT_DOOR : 0);
}

static bool is_heading(const Passage *passage) { return passage->blocks[0]->kind == BLOCK_HEADING; }
static bool is_bare_heading(const Passage *passage) { return is_heading(passage) && passage->block_count == 1; }

static void note_rival(Standing *rivals, float alike) {
    rivals->second = MAX(rivals->second, MIN(rivals->best, alike));
    rivals->best = MAX(rivals->best, alike);
}

static bool stands_out(const Rounds *rounds, const PairCandidate *candidate) {
    const float rival = MAX(rounds->old[candidate->old->index].second, rounds->new[candidate->new->index].second);
    return candidate->alike >= WEAKLY_ALIKE || rival < NEAR_RIVAL * candidate->alike;
}

static float score_of(const Rounds *rounds, const PairCandidate *candidate) {
    const Passage *old = candidate->old;
    const Passage *new = candidate->new;
    float score = candidate->alike;
    const Similarity *index = &rounds->matcher->index;
    const uint64_t title = index->old.by_passage[old->index]->title;
    const bool same_number = old->number.len > 0 && str_eq(old->number, new->number);
    if (title != 0 && title == index->new.by_passage[new->index]->title) {
        score += same_number ? SAME_HEAD : SAME_TITLE;
    }
    const float place = end_score(rounds, candidate, false) + end_score(rounds, candidate, true);
    const bool one_for_one = place > 2 * SAME_GAP + 1.5F * NEXT_DOOR;
    if (is_bare_heading(old) && is_bare_heading(new)) {
        const Passage *child = rounds->old[old->index].after;
        score += child && child->parent == old && child->match->parent == new ? 2 * RETITLED : RETITLED;
    } else if (old->kind == PASSAGE_CONTENTS) {
        score += 1;
    } else if (score < LEAST_ALIKE || !(one_for_one || score > candidate->alike || stands_out(rounds, candidate))) {
        return 0;
    }
    score += place;
    score += matches(old->parent, new->parent) ? SAME_PARENT : 0;
    score += same_number ? SAME_NUMBER : 0;
    return score +
           (is_bare_heading(old) != is_bare_heading(new) && is_heading(old) != is_heading(new) ? OTHER_KIND : 0);
}

static int by_score(const void *left, const void *right) {
    const PairCandidate *a = left;
    const PairCandidate *b = right;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    if (a->old != b->old) {
        return a->old->index < b->old->index ? -1 : 1;
    }
    return (a->new->index > b->new->index) - (a->new->index < b->new->index);
}

// Lists the candidates that are still free, and notes each passage's rivals.
static void gather(Rounds *rounds) {
    const Diff *diff = rounds->matcher->diff;
    const Profiles *profiles = &rounds->matcher->index.old.profiles;
    find_anchors(&diff->old.passages, rounds->old);
    find_anchors(&diff->new.passages, rounds->new);
    rounds->ready.len = 0;
    for (size_t i = 0; i < profiles->len; i++) {
        if (profiles->at[i].passage->match) {
            continue;
        }
        consider_by_place(rounds, &profiles->at[i]);
        for (size_t j = 0; j < rounds->known[i].len; j++) {
            const PairCandidate *candidate = &rounds->known[i].at[j];
            if (!candidate->new->match && matcher_allows(rounds->matcher, candidate->old, candidate->new)) {
                note_rival(&rounds->old[candidate->old->index], candidate->alike);
                note_rival(&rounds->new[candidate->new->index], candidate->alike);
                PUSH(rounds->matcher->scratch, &rounds->ready, *candidate);
            }
        }
    }
}

static void play_round(Rounds *rounds, float least) {
    Matcher *matcher = rounds->matcher;
    gather(rounds);
    size_t count = 0;
    for (size_t i = 0; i < rounds->ready.len; i++) {
        rounds->ready.at[count] = rounds->ready.at[i];
        rounds->ready.at[count].score = score_of(rounds, &rounds->ready.at[count]);
        count += rounds->ready.at[count].score >= least;
    }
    rounds->ready.len = count;
    sort_items(rounds->ready.at, rounds->ready.len, sizeof(PairCandidate), by_score);
    for (size_t i = 0; i < rounds->ready.len; i++) {
        matcher_match(matcher, rounds->ready.at[i].old, rounds->ready.at[i].new, rounds->ready.at[i].alike);
    }
}

static void match_alike(Matcher *matcher) {
    const Profiles *profiles = &matcher->index.old.profiles;
    Rounds rounds = {matcher, NEW_ARRAY(matcher->scratch, Standing, matcher->diff->old.passages.len + 1),
                     NEW_ARRAY(matcher->scratch, Standing, matcher->diff->new.passages.len + 1),
                     NEW_ARRAY(matcher->scratch, PairCandidates, profiles->len + 1)};
    for (size_t i = 0; i < profiles->len; i++) {
        if (!profiles->at[i].passage->match) {
            consider_by_words(&rounds, &profiles->at[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(ROUNDS); i++) {
        play_round(&rounds, ROUNDS[i]);
    }
}

void match_passages(Matcher *matcher) {
    for (size_t i = 0; i < matcher->forced.len; i++) {
        matcher_match(matcher, matcher->forced.at[i].old, matcher->forced.at[i].new, 1);
    }
    match_series(matcher);
    match_in_order(matcher, NULL, NULL);
    matcher->index = similarity_build(matcher->scratch, matcher->diff);
    match_moved(matcher);
    match_in_order(matcher, &matcher->index.old, &matcher->index.new);
    match_alike(matcher);
}
