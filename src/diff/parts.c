#include "diff/parts.h"

enum { SOURCES = 3, FEWEST_PHRASES = 3 };

static const float LEAST_TAKEN = 0.6F; // of the part's phrases, by weight

static float share_taken(Similarity *index, const Profile *part, const Profile *whole, const Profile *rest) {
    const uint32_t stamp = similarity_mark(index, whole);
    if (rest) {
        similarity_mark(index, rest);
    }
    float taken = 0;
    float kept = 0; // phrases that the rest has too, and so tell nothing
    float all = 0;
    size_t count = 0;
    for (size_t i = 0; i < part->count; i++) {
        const uint32_t id = part->features[i];
        if (index->is_phrase[id]) {
            all += index->weights[id];
            taken += index->marks[id] == stamp ? index->weights[id] : 0;
            kept += index->marks[id] > stamp ? index->weights[id] : 0;
            count += index->marks[id] == stamp;
        }
    }
    return count >= FEWEST_PHRASES ? taken / (all - kept / 2) : 0;
}

typedef struct Direction {
    const ProfileSide *parts, *wholes;
    bool split;  // else the parts are of the old text
    bool *taken; // by the index of a new passage: its pair is a split already
} Direction;

// The passage that `part` came out of or went into, or NULL.
static Passage *find_whole(Matcher *matcher, const Direction *direction, const Profile *part) {
    Profile *found[SOURCES];
    const size_t count = similar_profiles(&matcher->index, direction->wholes, part, found, SOURCES);
    for (size_t i = 0; i < count; i++) {
        Passage *whole = found[i]->passage;
        const bool allowed = direction->split
                                 ? matcher_allows(matcher, whole, part->passage)
                                 : matcher_allows(matcher, part->passage, whole) && !direction->taken[whole->index];
        if (!allowed || (whole->match && !passage_is_mutual(whole)) || whole->size < part->passage->size) {
            continue;
        }
        const Profile *rest = whole->match ? direction->parts->by_passage[whole->match->index] : NULL;
        // A heading is too short to have phrases, but may have become the title of the rule below it.
        const bool heads_rest = rest && rest->passage->parent == part->passage && part->title != rest->title;
        const bool title = heads_rest && part->title != 0 && part->title == found[i]->title;
        if (title || share_taken(&matcher->index, part, found[i], rest) >= LEAST_TAKEN) {
            return whole;
        }
    }
    return NULL;
}

static void match_one_way(Matcher *matcher, const Direction *direction) {
    for (size_t i = 0; i < direction->parts->profiles.len; i++) {
        const Profile *profile = &direction->parts->profiles.at[i];
        Passage *part = profile->passage;
        Passage *whole = part->match ? NULL : find_whole(matcher, direction, profile);
        if (!whole) {
            continue;
        }
        part->match = whole;
        if (!whole->match) {
            whole->match = part;
        } else if (direction->split) {
            direction->taken[whole->match->index] = true;
        }
        matcher->shared += (double)part->size * LEAST_TAKEN;
    }
}

void match_parts(Matcher *matcher) {
    bool *taken = NEW_ARRAY(matcher->scratch, bool, matcher->diff->new.passages.len + 1);
    match_one_way(matcher, &(Direction){&matcher->index.new, &matcher->index.old, true, taken});
    match_one_way(matcher, &(Direction){&matcher->index.old, &matcher->index.new, false, taken});
}
