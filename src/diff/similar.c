#include "diff/similar.h"

#include "diff/tokens.h"

#include <math.h>

enum {
    MOST_HOLDERS = 12,  // a feature that more passages have leads to no candidates
    SAMPLE_SIZE = 60,   // unchanged passages that help to tell which words are common
    FULL_WORD = 5,      // shorter words weigh less
    MOST_TOUCHED = 512, // candidates weighed for one passage
};

static const float PHRASE_WEIGHT = 0.5F;
static const float CONTAINED_SHARE = 0.25F; // how far a short passage inside a long one counts as alike

typedef struct Feature {
    uint64_t key;
    float weight; // before rarity
    bool is_phrase;
} Feature;

typedef VEC(Feature) Features;

// Plurals count as their singulars, and all citations as one word, since their numbers may have moved.
static uint64_t stem_key(const DiffWording *wording, const DiffToken *token) {
    const Str word = token_text(wording, token);
    if (token->citation) {
        return 1;
    }
    return word.len > 3 && str_last(word) == 's' && is_alpha(word.p[word.len - 2])
               ? word_key(str_slice(word, 0, word.len - 1))
               : token->key;
}

// Appends the passage's features, repeats and all. Returns a key for them together.
static uint64_t add_features(Arena *arena, Arena *scratch, Features *features, const Text *text,
                             const Passage *passage) {
    arena_reset(scratch);
    const DiffWording wording = wording_of(scratch, NULL, text, passage->blocks, passage->block_count);
    uint64_t whole = 0;
    Feature before = {0};
    for (size_t i = 0; i < wording.tokens.len; i++) {
        const DiffToken *token = &wording.tokens.at[i];
        if (token->kind == TOKEN_MARK) {
            continue;
        }
        const uint32_t length = token->kind == TOKEN_FIGURE ? 3 : MIN(token->to - token->from, FULL_WORD);
        const Feature word = {stem_key(&wording, token), (float)length / FULL_WORD, false};
        PUSH(arena, features, word);
        if (before.weight > 0) {
            PUSH(arena, features,
                 (Feature){key_mix(before.key, word.key), PHRASE_WEIGHT * (before.weight + word.weight) / 2, true});
        }
        whole = key_mix(whole, word.key);
        before = word;
    }
    return whole;
}

static void list_profiles(Arena *arena, Features *features, const Text *text, ProfileSide *side) {
    Arena scratch = {0};
    for (size_t i = 0; i < text->passages.len; i++) {
        Passage *passage = text->passages.at[i];
        if (!passage->match) {
            const size_t first = features->len;
            const uint64_t key = add_features(arena, &scratch, features, text, passage);
            const Str title = passage_title(&scratch, passage);
            PUSH(arena, &side->profiles,
                 (Profile){.passage = passage,
                           .count = features->len - first,
                           .title = title.len > 0 ? word_key(title) : 0,
                           .key = key});
        }
    }
    arena_free(&scratch);
    side->by_passage = NEW_ARRAY(arena, Profile *, text->passages.len + 1);
    for (size_t i = 0; i < side->profiles.len; i++) {
        side->by_passage[side->profiles.at[i].passage->index] = &side->profiles.at[i];
    }
}

// Gives each profile its features' ids, and counts their holders. Returns the first feature of the next side.
static const Feature *number_features(Similarity *index, KeyTable *table, ProfileSide *side, const Feature *feature) {
    for (size_t i = 0; i < side->profiles.len; i++) {
        Profile *profile = &side->profiles.at[i];
        const size_t count = profile->count;
        profile->features = arena_alloc(index->arena, (count + 1) * sizeof(uint32_t));
        profile->count = 0;
        index->stamp++;
        for (size_t j = 0; feature && j < count; j++, feature++) {
            const uint32_t id = key_add(table, feature->key);
            if (index->marks[id] != index->stamp) {
                index->marks[id] = index->stamp;
                index->weights[id] = feature->weight;
                index->is_phrase[id] = feature->is_phrase;
                side->starts[id]++;
                profile->features[profile->count++] = id;
            }
        }
    }
    return feature;
}

// How many of some unchanged passages have each feature. Returns how many were read.
static size_t count_in_sample(Similarity *index, const KeyTable *table, const Text *text, uint32_t *counts) {
    Arena scratch = {0};
    Features features = {0};
    size_t read = 0;
    for (size_t i = 0; i < text->passages.len; i += text->passages.len / SAMPLE_SIZE + 1) {
        if (text->passages.at[i]->match) {
            features.len = 0;
            add_features(index->arena, &scratch, &features, text, text->passages.at[i]);
            index->stamp++;
            read++;
            for (size_t j = 0; j < features.len; j++) {
                const uint32_t id = key_find(table, features.at[j].key);
                if (id != UNALIGNED && index->marks[id] != index->stamp) {
                    index->marks[id] = index->stamp;
                    counts[id]++;
                }
            }
        }
    }
    arena_free(&scratch);
    return read;
}

static void weigh(Similarity *index, const KeyTable *table, const Diff *diff) {
    uint32_t *sampled = NEW_ARRAY(index->arena, uint32_t, index->feature_count + 1);
    const size_t read = count_in_sample(index, table, &diff->old, sampled);
    const float total = (float)(read + MAX(index->old.profiles.len, index->new.profiles.len));
    for (size_t id = 0; id < index->feature_count; id++) {
        const uint32_t holders = sampled[id] + MAX(index->old.starts[id], index->new.starts[id]);
        index->weights[id] *= logf(1 + total / (float)holders);
    }
}

// Turns the counts in `starts` into positions, and fills them in.
static void invert(Similarity *index, ProfileSide *side) {
    uint32_t total = 0;
    for (size_t id = 0; id <= index->feature_count; id++) {
        side->starts[id] = total += side->starts[id];
    }
    side->holders = NEW_ARRAY(index->arena, uint32_t, (size_t)total + 1);
    for (size_t i = side->profiles.len; i-- > 0;) {
        Profile *profile = &side->profiles.at[i];
        for (size_t j = 0; j < profile->count; j++) {
            side->holders[--side->starts[profile->features[j]]] = (uint32_t)i;
            profile->weight += index->weights[profile->features[j]];
        }
    }
}

Similarity similarity_build(Arena *arena, const Diff *diff) {
    Similarity index = {.arena = arena};
    Features features = {0};
    list_profiles(arena, &features, &diff->old, &index.old);
    list_profiles(arena, &features, &diff->new, &index.new);
    const size_t most = features.len + 1;
    KeyTable table = key_table(arena, most);
    index.weights = NEW_ARRAY(arena, float, most);
    index.is_phrase = NEW_ARRAY(arena, bool, most);
    index.marks = NEW_ARRAY(arena, uint32_t, most);
    index.old.starts = NEW_ARRAY(arena, uint32_t, most);
    index.new.starts = NEW_ARRAY(arena, uint32_t, most);
    index.shares = NEW_ARRAY(arena, float, MAX(index.old.profiles.len, index.new.profiles.len) + 1);
    number_features(&index, &table, &index.new, number_features(&index, &table, &index.old, features.at));
    index.feature_count = table.count;
    weigh(&index, &table, diff);
    invert(&index, &index.old);
    invert(&index, &index.new);
    return index;
}

uint32_t similarity_mark(Similarity *index, const Profile *profile) {
    index->stamp++;
    index->marked = profile;
    for (size_t i = 0; i < profile->count; i++) {
        index->marks[profile->features[i]] = index->stamp;
    }
    return index->stamp;
}

float similarity(Similarity *index, const Profile *a, const Profile *b) {
    if (a->count == 0 || b->count == 0) {
        return a->count == b->count ? 1.0F : 0.0F;
    }
    const uint32_t stamp = index->marked == a ? index->stamp : similarity_mark(index, a);
    float shared = 0;
    for (size_t i = 0; i < b->count; i++) {
        shared += index->marks[b->features[i]] == stamp ? index->weights[b->features[i]] : 0;
    }
    return (1 - CONTAINED_SHARE) * 2 * shared / (a->weight + b->weight) +
           CONTAINED_SHARE * shared / MIN(a->weight, b->weight);
}

size_t similar_profiles(Similarity *index, const ProfileSide *side, const Profile *profile, Profile **found,
                        size_t most) {
    uint32_t touched[MOST_TOUCHED];
    size_t touched_count = 0;
    float *shares = index->shares;
    for (size_t i = 0; i < profile->count; i++) {
        const uint32_t id = profile->features[i];
        const uint32_t end = side->starts[id + 1];
        for (uint32_t at = side->starts[id]; end - side->starts[id] <= MOST_HOLDERS && at < end; at++) {
            const uint32_t holder = side->holders[at];
            if (shares[holder] > 0) {
                shares[holder] += index->weights[id];
            } else if (touched_count < MOST_TOUCHED) {
                shares[holder] = index->weights[id];
                touched[touched_count++] = holder;
            }
        }
    }
    size_t count = 0;
    for (; count < MIN(most, touched_count); count++) {
        size_t best = count;
        for (size_t i = count + 1; i < touched_count; i++) {
            best = shares[touched[i]] > shares[touched[best]] ? i : best;
        }
        const uint32_t holder = touched[best];
        touched[best] = touched[count];
        touched[count] = holder;
        found[count] = &side->profiles.at[holder];
    }
    for (size_t i = 0; i < touched_count; i++) {
        shares[touched[i]] = 0;
    }
    return count;
}
