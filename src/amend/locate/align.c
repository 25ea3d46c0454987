#include "amend/locate/align.h"

#include "amend/base/blocks.h"
#include "amend/base/english.h"
#include "amend/base/index.h"

enum {
    COMMON_WEIGHT = 2,
    WEIGHT = 5,
    MOST_WORDS = 600,      // of new text that are compared
    MOST_SENTENCES = 2000, // of a place
    MOST_WORK = 20 << 20,  // pairs of words, for one search
    BLOCKS_AROUND = 2,     // of one that has a rare word of the text
    MOST_HOLDERS = 40,
};

typedef struct WeighedWord {
    uint64_t hash;
    Range range;
    int weight;
} WeighedWord;

typedef VEC(WeighedWord) WeighedWords;

static WeighedWords words_in(Arena *arena, Str text, Range range) {
    WeighedWords words = {0};
    for (size_t at = range.from; at < range.to && words.len < MOST_WORDS;) {
        WeighedWord word = {.range = {at, at}};
        for (Rune rune; at < range.to && (rune_is_word(rune = rune_next(text, &at)) || joins_figures(text, at - 1));) {
            // A plural is the same word.
            const bool plural = rune == 's' && at > word.range.from + strlen("was") && !is_alpha(str_at(text, at));
            word.hash = plural ? word.hash : (word.hash ^ (uint64_t)rune_lower(rune)) * 0x100000001B3;
            word.range.to = at;
        }
        if (word.range.to > word.range.from) {
            const Str letters = range_text(text, word.range);
            word.weight = letters.len <= strlen("with") && is_common_word(letters) ? COMMON_WEIGHT : WEIGHT;
            PUSH(arena, &words, word);
        }
    }
    return words;
}

static WeighedWords all_words(Arena *arena, Str text) { return words_in(arena, text, (Range){0, text.len}); }

static int weight_of(const WeighedWords *words) {
    int weight = 0;
    for (size_t i = 0; i < words->len; i++) {
        weight += words->at[i].weight;
    }
    return weight;
}

// `row[i]` is the weight that the words so far share, in order, with the first i of the text. Takes in some more.
static void share_more(int *row, const WeighedWords *text, const WeighedWords *more) {
    for (size_t k = 0; k < more->len; k++) {
        int diagonal = 0;
        for (size_t i = 1; i <= text->len; i++) {
            const int matched = text->at[i - 1].hash == more->at[k].hash ? diagonal + more->at[k].weight : 0;
            diagonal = row[i];
            row[i] = MAX(matched, MAX(row[i], row[i - 1]));
        }
    }
}

static int share_of(int shared, int total) { return total ? 2 * ALIKE_WHOLLY * shared / total : 0; }

static int shared_weight(Arena *arena, const WeighedWords *first, const WeighedWords *second) {
    int *row = NEW_ARRAY(arena, int, first->len + 1);
    share_more(row, first, second);
    return row[first->len];
}

int likeness(Arena *arena, Str a, Str b) {
    const WeighedWords first = all_words(arena, a);
    const WeighedWords second = all_words(arena, b);
    return share_of(shared_weight(arena, &first, &second), weight_of(&first) + weight_of(&second));
}

int share_kept(Arena *arena, Str old, Str new) {
    const WeighedWords first = all_words(arena, old);
    const WeighedWords second = all_words(arena, new);
    return share_of(shared_weight(arena, &first, &second), 2 * weight_of(&first));
}

// In the whole book, only the blocks around the rarest word of each half of the text.
static Blocks blocks_to_search(Job *job, const Place *place, Str text) {
    if (place->unit != UNIT_NONE || job->doc->block_count < MOST_HOLDERS) {
        return place_leaves(job, place);
    }
    const Str halves[] = {str_slice(text, 0, text.len / 2), str_from(text, text.len / 2)};
    Blocks blocks = {0};
    Map seen = {0};
    for (size_t h = 0; h < COUNT_OF(halves); h++) {
        const Blocks holders = index_holding(job, fold(job->arena, halves[h]));
        for (size_t i = 0; i < MIN(holders.len, MOST_HOLDERS); i++) {
            Block *block = holders.at[i];
            int left = BLOCKS_AROUND + 1;
            for (; left <= 2 * BLOCKS_AROUND && block->prev; left++) {
                block = block->prev;
            }
            for (; left > 0 && block; left--, block = block->next) {
                void **slot = map_slot(job->arena, &seen, block_key(block));
                if (!*slot && !block->first && !block_is_remark(block)) {
                    PUSH(job->arena, &blocks, block);
                }
                *slot = block;
            }
        }
    }
    return blocks;
}

static bool has_body(const Block *block) {
    return block_lives(block, STAGE_NOW) && block->kind != BLOCK_HEADING && block->kind != BLOCK_PICTURE &&
           block->role != ROLE_CONTENTS;
}

typedef struct ScoredSentence {
    Block *block;
    Range range;
    WeighedWords words;
    bool follows; // the one before, with nothing between them
    int best;     // the score of the best stretch that starts here
    size_t last;  // and where that ends
} ScoredSentence;

typedef VEC(ScoredSentence) ScoredSentences;

static ScoredSentences sentences_in(Job *job, const Place *place, Str text) {
    ScoredSentences all = {0};
    const Blocks blocks = blocks_to_search(job, place, text);
    for (size_t b = 0; b < blocks.len && all.len < MOST_SENTENCES; b++) {
        Block *block = blocks.at[b];
        const Flat *flat = job_text(job, block);
        const Range bounds = place_range(job, place, block);
        const Ranges ranges = has_body(block) ? flat_sentences(flat) : (Ranges){0};
        for (size_t i = 0; i < ranges.len; i++) {
            const Range range = ranges.at[i];
            if (ranges_overlap(range, bounds)) {
                const Block *before = all.len ? LAST(&all).block : NULL;
                const bool follows = before == block || (before && block_after(before) == block && !block->parent);
                const WeighedWords words = words_in(job->arena, flat->text, range);
                PUSH(job->arena, &all, (ScoredSentence){block, range, words, follows});
            }
        }
    }
    return all;
}

// Returns the work done.
static size_t score_from(ScoredSentences *all, size_t first, const WeighedWords *text, int *row) {
    const int wanted = weight_of(text);
    int weight = 0;
    size_t work = 0;
    memset(row, 0, (text->len + 1) * sizeof *row);
    for (size_t i = first; i < all->len && (i == first || (all->at[i].follows && weight < 2 * wanted)); i++) {
        share_more(row, text, &all->at[i].words);
        weight += weight_of(&all->at[i].words);
        work += text->len * all->at[i].words.len;
        const int score = share_of(row[text->len], weight + wanted);
        if (score > all->at[first].best) {
            all->at[first].best = score;
            all->at[first].last = i;
        }
    }
    return work;
}

Resemblance align_sentences(Job *job, const Place *place, Str text) {
    const WeighedWords words = all_words(job->arena, text);
    ScoredSentences all = sentences_in(job, place, text);
    int *row = NEW_ARRAY(job->arena, int, words.len + 1);
    size_t best = 0;
    for (size_t i = 0, work = 0; i < all.len; i++) {
        work += score_from(&all, i, &words, row);
        best = all.at[i].best > all.at[best].best ? i : best;
        if (work > MOST_WORK) {
            return (Resemblance){.sentences = all.len};
        }
    }
    if (all.len == 0 || all.at[best].best == 0) {
        return (Resemblance){.sentences = all.len};
    }
    const ScoredSentence *first = &all.at[best];
    const ScoredSentence *last = &all.at[first->last];
    Resemblance found = {place_of_hit(&(Hit){first->block, {first->range.from, last->range.to}}), first->best,
                         .covered = first->last + 1 - best, .sentences = all.len};
    found.place.last = last->block;
    found.anchored = first->words.len && last->words.len && first->words.at[0].hash == words.at[0].hash &&
                     LAST(&last->words).hash == LAST(&words).hash;
    for (size_t i = 0; i < all.len; i++) {
        const bool apart = i > first->last || (i < best && all.at[i].last < best);
        found.rival = apart ? MAX(found.rival, all.at[i].best) : found.rival;
    }
    return found;
}

// The cheapest way to turn some words of a block into the first so many of the text.
typedef struct WordPath {
    int cost;
    size_t start;
} WordPath;

// Changing a word is cheaper than losing one, so that a stretch is as long as the text where it can be.
enum { CHANGE_COST = 3, GAP_COST = 4, INNER_GAP_COST = 2 };

static void step_paths(WordPath *paths, const WeighedWords *text, const WeighedWord *word, size_t at) {
    WordPath diagonal = paths[0];
    paths[0] = (WordPath){0, at + 1};
    for (size_t i = 1; i <= text->len; i++) {
        const bool same = text->at[i - 1].hash == word->hash;
        const bool inner = i > 1 && i < text->len;
        WordPath best = {diagonal.cost + (same ? 0 : CHANGE_COST), diagonal.start};
        const WordPath dropped = {paths[i].cost + (i < text->len ? INNER_GAP_COST : GAP_COST), paths[i].start};
        const WordPath added = {paths[i - 1].cost + (inner ? INNER_GAP_COST : GAP_COST), paths[i - 1].start};
        best = dropped.cost < best.cost ? dropped : best;
        best = added.cost < best.cost ? added : best;
        diagonal = paths[i];
        paths[i] = best;
    }
}

static void offer_stretch(Job *job, Block *block, const WeighedWord *first, const WeighedWord *last, Str text,
                          const WeighedWords *wanted, Resemblance *best) {
    const Hit hit = {block, {first->range.from, last->range.to}};
    const int score = likeness(job->arena, hit_text(job, &hit), text);
    const bool overlaps = best->place.first == block && hit.range.from < best->place.to;
    if (!overlaps) {
        best->rival = MAX(best->rival, MIN(score, best->score));
    }
    if (score > best->score) {
        best->place = place_of_hit(&hit);
        best->score = score;
        best->anchored = first->hash == wanted->at[0].hash && last->hash == LAST(wanted).hash;
    }
}

static void align_in_block(Job *job, Block *block, Range bounds, Str text, const WeighedWords *wanted,
                           Resemblance *best) {
    const WeighedWords words = words_in(job->arena, job_text(job, block)->text, bounds);
    WordPath *paths = NEW_ARRAY(job->arena, WordPath, wanted->len + 1);
    WordPath *ends = NEW_ARRAY(job->arena, WordPath, words.len + 1);
    for (size_t i = 0; i <= wanted->len; i++) {
        paths[i].cost = (int)i * GAP_COST;
    }
    for (size_t at = 0; at < words.len; at++) {
        step_paths(paths, wanted, &words.at[at], at);
        ends[at] = paths[wanted->len];
    }
    for (size_t at = 0; at < words.len; at++) {
        bool cheapest = ends[at].cost < (int)wanted->len * CHANGE_COST && ends[at].start <= at;
        for (size_t k = at - MIN(at, wanted->len); cheapest && k < MIN(words.len, at + wanted->len + 1); k++) {
            const bool overlaps = ends[k].start <= at && k >= ends[at].start;
            cheapest = !overlaps || ends[k].cost >= ends[at].cost;
        }
        if (cheapest) {
            offer_stretch(job, block, &words.at[ends[at].start], &words.at[at], text, wanted, best);
        }
    }
}

Resemblance align_words(Job *job, const Place *place, Str text) {
    const WeighedWords wanted = all_words(job->arena, text);
    const Blocks blocks = blocks_to_search(job, place, text);
    Resemblance best = {0};
    for (size_t i = 0, work = 0; i < blocks.len && wanted.len && work < MOST_WORK; i++) {
        Block *block = blocks.at[i];
        const Range bounds = place_words(job, place, block);
        if (has_body(block) && bounds.from < bounds.to) {
            align_in_block(job, block, bounds, text, &wanted, &best);
            work += (bounds.to - bounds.from) * wanted.len;
        }
    }
    return best;
}
