#include "amend/locate/near.h"

#include "amend/base/blocks.h"
#include "amend/base/index.h"

#include <assert.h>

enum {
    MOST_COMPARED = 160,  // bytes of a quotation
    MOST_READ = 48 << 10, // bytes of the book, for one edit
};

// A letter, a figure, or by `mask` any byte outside ASCII (0x80) or only one that goes on with a character (0xC0).
static bool is_word_byte(char c, unsigned mask) { return is_alnum(c) || ((unsigned char)c & mask) == 0x80; }

static Range whole_words(Str text, Range range) {
    range = range_trim(text, range);
    while (is_word_byte(str_at(text, range.from - 1), 0x80) && !is_one_of(str_at(text, range.from), ",.;:")) {
        range.from--;
    }
    while (is_word_byte(str_at(text, range.to), 0xC0) && !is_one_of(str_at(text, range.to - 1), ",;:")) {
        range.to++;
    }
    range.to = runes_end(text, range.to, rune_is_raised);
    while (splits_mixed_number(text, range.from)) {
        range.from--;
    }
    while (splits_mixed_number(text, range.to)) {
        range.to++;
    }
    return range;
}

// The stretch of a text that the fewest changes of a letter turn into the words (Sellers' algorithm).
static NearMiss nearest_in(const Flat *flat, Range within, Str words) {
    size_t cost[MOST_COMPARED + 1];
    size_t start[MOST_COMPARED + 1];
    assert(words.len <= MOST_COMPARED);
    for (size_t i = 0; i <= words.len; i++) {
        cost[i] = i;
        start[i] = within.from;
    }
    NearMiss best = {{flat->block}, words.len};
    for (size_t at = within.from; at < within.to; at++) {
        size_t diagonal = 0;
        size_t diagonal_start = at;
        start[0] = at + 1;
        for (size_t i = 1; i <= words.len; i++) {
            const size_t changed = diagonal + (to_lower(flat->text.p[at]) != to_lower(words.p[i - 1]));
            const size_t least = MIN(changed, MIN(cost[i], cost[i - 1]) + 1);
            const size_t gap_start = least == cost[i] + 1 ? start[i] : start[i - 1];
            const size_t from = least == changed ? diagonal_start : gap_start;
            diagonal = cost[i];
            diagonal_start = start[i];
            cost[i] = least;
            start[i] = from;
        }
        if (cost[words.len] < best.distance) {
            best = (NearMiss){{flat->block, {start[words.len], at + 1}}, cost[words.len]};
        }
    }
    best.hit.range = whole_words(flat->text, best.hit.range);
    return best;
}

static int by_distance(const void *a, const void *b) {
    const NearMiss *left = a;
    const NearMiss *right = b;
    const int order = order_of(left->distance, right->distance);
    return order ? order : order_of(left->hit.block->id, right->hit.block->id);
}

NearMisses nears_in(Job *job, const Place *place, Quote quote) {
    const Str words = str_slice(without_stop(quote.parts.len ? quote.parts.at[0] : quote.whole), 0, MOST_COMPARED);
    const Blocks leaves = place_is_indexed(job, place) ? index_holding(job, words) : place_leaves(job, place);
    NearMisses nears = {0};
    size_t read = 0;
    for (size_t i = 0; i < leaves.len && read < MOST_READ && words.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range within = place_words(job, place, leaves.at[i]);
        if (within.from < within.to) {
            within.to = MIN(MIN(flat->text.len, within.to + words.len), within.from + MOST_READ);
        }
        read += within.to - within.from;
        const NearMiss near = nearest_in(flat, within, words);
        if (block_lives(leaves.at[i], STAGE_NOW) && near.distance * 5 <= words.len * 2 &&
            near.hit.range.from < near.hit.range.to) {
            PUSH(job->arena, &nears, near);
        }
    }
    sort_items(nears.at, nears.len, sizeof *nears.at, by_distance);
    return nears;
}

bool near_resembles(Job *job, const Place *place, Quote quote) {
    const NearMisses nears = nears_in(job, place, quote);
    return nears.len && near_is_close(nears.at, quote);
}

static Str figures_of(Arena *arena, Str text) {
    Buf figures = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        buf_repeat(&figures, text.p[i], is_digit(text.p[i]));
    }
    return buf_str(&figures);
}

bool near_slip(Job *job, const Place *place, Quote quote, const Hits *apart) {
    const NearMisses nears =
        count_words(quote.whole) > 1 && quote.whole.len > 7 ? nears_in(job, place, quote) : (NearMisses){0};
    if (nears.len == 0 || nears.at[0].distance != 1) {
        return false;
    }
    const Hit *near = &nears.at[0].hit;
    for (size_t i = 0; i < apart->len; i++) {
        const Hit *hit = &apart->at[i];
        const size_t shared_from = MAX(hit->range.from, near->range.from);
        const size_t shared_to = MIN(hit->range.to, near->range.to);
        if (hit->block == near->block && shared_to > shared_from &&
            shared_to - shared_from + 3 >= near->range.to - near->range.from) {
            return false;
        }
    }
    return str_eq(figures_of(job->arena, quote.whole), figures_of(job->arena, hit_text(job, near)));
}
