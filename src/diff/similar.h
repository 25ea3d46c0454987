// How alike the passages are that did not stay word for word the same.
//
// A passage is the set of its words and of its pairs of neighbouring words, each weighed by how rare it is.
#pragma once

#include "diff/diff.h"

typedef struct Profile {
    Passage *passage;
    uint32_t *features; // ids, each once
    size_t count;
    float weight;   // of them all
    uint64_t title; // a key for its run-in title or heading; 0 if it has none
    uint64_t key;   // of its words, whatever it cites
} Profile;

typedef VEC(Profile) Profiles;

// One side's profiles, and for each feature the few that have it.
typedef struct ProfileSide {
    Profiles profiles;
    Profile **by_passage; // by Passage.index; NULL for those that were paired before
    uint32_t *starts;     // by feature: where its holders start, and so where the last one's end
    uint32_t *holders;    // indices in `profiles`
} ProfileSide;

typedef struct Similarity {
    Arena *arena;
    ProfileSide old, new;
    float *weights;  // by feature
    bool *is_phrase; // by feature: it is a pair of words
    uint32_t *marks; // by feature: the stamp of the last profile to mark it
    uint32_t stamp;
    const Profile *marked;
    size_t feature_count;
    float *shares; // by profile, zero between uses
} Similarity;

// Profiles every passage that has no match yet.
Similarity similarity_build(Arena *arena, const Diff *diff);

// From 0 to 1. Quickest when `a` is the same from call to call.
float similarity(Similarity *index, const Profile *a, const Profile *b);

// Marks a profile's features with a new stamp, which it returns.
uint32_t similarity_mark(Similarity *index, const Profile *profile);

// Up to `most` of that side's profiles that share the most rare features with `profile`, best first.
size_t similar_profiles(Similarity *index, const ProfileSide *side, const Profile *profile, Profile **found,
                        size_t most);
