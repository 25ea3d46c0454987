#include "amend/locate/near.h"

#include "amend/base/index.h"
#include "core/unicode.h"

enum {
    MARGIN = 36,          // bytes of an excerpt on either side
    MOST_COMPARED = 160,  // bytes of a quotation
    MOST_READ = 48 << 10, // bytes of the book, for one edit
};

static Glimpse excerpt_of(Arena *arena, Str text, Range range, Where where) {
    size_t from = range.from > MARGIN ? range.from - MARGIN : 0;
    size_t to = MIN(text.len, range.to + (size_t)(range.from == range.to ? 2 : 1) * MARGIN);
    while (from > 0 && from < range.from && text.p[from - 1] != ' ') {
        from++;
    }
    while (to < text.len && to > range.to && text.p[to] != ' ') {
        to--;
    }
    Buf out = {.arena = arena};
    buf_add(&out, from ? S("…") : S(""));
    const size_t lead = out.len;
    for (size_t at = from; at < to; at++) {
        buf_char(&out, (char)(is_space(text.p[at]) ? ' ' : text.p[at]));
    }
    buf_add(&out, to < text.len ? S("…") : S(""));
    return (Glimpse){where, buf_str(&out), lead + range.from - from, lead + range.to - from};
}

static Where where_at(const Job *job, const Flat *flat, size_t at) {
    const Piece *piece = flat_piece(flat, at);
    const Print *print = &job->doc->print;
    return piece && piece->span->line < print->lines.len ? line_where(print, &print->lines.at[piece->span->line])
                                                         : block_where(job->doc, flat->block);
}

Glimpse near_excerpt(Job *job, const Block *block, Range range) {
    const Flat *flat = job_text(job, block);
    const Str text = block->first ? block_text(job->arena, block, STAGE_NOW) : flat->text;
    range = (Range){MIN(range.from, text.len), MIN(MAX(range.from, range.to), text.len)};
    return excerpt_of(job->doc->arena, text, range, where_at(job, flat, range.from));
}

Glimpse near_result(Job *job, const Plan *plan) {
    const Action *action = &plan->actions.at[0];
    Arena *arena = job->doc->arena;
    if (action->kind == ACTION_INSERT) {
        const Str before = action->block ? block_text(job->arena, action->block, STAGE_NOW) : S("");
        const Str text = str_format(job->arena, "%.*s ¶ %.*s", FMT(before),
                                    FMT(block_text(job->arena, action->fresh.at[0], STAGE_NOW)));
        return excerpt_of(arena, text, (Range){before.len + strlen(" ¶ "), text.len},
                          action->block ? block_where(job->doc, action->block) : (Where){0});
    }
    if (action->kind != ACTION_SPLICE) {
        const Str gone =
            utf8_shorten(job->arena, fold(job->arena, block_text(job->arena, action->block, STAGE_NOW)), 60);
        return (Glimpse){block_where(job->doc, action->block), str_format(arena, "(without \"%.*s\")", FMT(gone)), 0,
                         0};
    }
    const Flat *flat = job_text(job, action->block);
    const Str text = str_format(job->arena, "%.*s%.*s%.*s", FMT(str_slice(flat->text, 0, action->range.from)),
                                FMT(action->text), FMT(str_from(flat->text, action->range.to)));
    return excerpt_of(arena, text, range_trim(text, (Range){action->range.from, action->range.from + action->text.len}),
                      where_at(job, flat, action->range.from));
}

static Range whole_words(Str text, Range range) {
    range = range_trim(text, range);
    while (range.from > 0 && (is_alnum(text.p[range.from - 1]) || (unsigned char)text.p[range.from - 1] >= 0x80) &&
           !is_one_of(str_at(text, range.from), ",.;:")) {
        range.from--;
    }
    while (range.to < text.len && (is_alnum(text.p[range.to]) || ((unsigned char)text.p[range.to] & 0xC0) == 0x80) &&
           !is_one_of(str_at(text, range.to - 1), ",;:")) {
        range.to++;
    }
    return range;
}

// The stretch of a text that the fewest changes of a letter turn into the words (Sellers' algorithm).
static Near nearest_in(const Flat *flat, Range within, Str words) {
    size_t cost[MOST_COMPARED + 1];
    size_t start[MOST_COMPARED + 1];
    for (size_t i = 0; i <= words.len; i++) {
        cost[i] = i;
        start[i] = within.from;
    }
    Near best = {{flat->block}, words.len};
    for (size_t at = within.from; at < within.to; at++) {
        size_t diagonal = 0;
        size_t diagonal_start = at;
        start[0] = at + 1;
        for (size_t i = 1; i <= words.len; i++) {
            const size_t changed = diagonal + (to_lower(flat->text.p[at]) != to_lower(words.p[i - 1]));
            const size_t least = MIN(changed, MIN(cost[i], cost[i - 1]) + 1);
            const size_t from = least == changed ? diagonal_start : least == cost[i] + 1 ? start[i] : start[i - 1];
            diagonal = cost[i];
            diagonal_start = start[i];
            cost[i] = least;
            start[i] = from;
        }
        if (cost[words.len] < best.distance) {
            best = (Near){{flat->block, {start[words.len], at + 1}}, cost[words.len]};
        }
    }
    best.hit.range = whole_words(flat->text, best.hit.range);
    return best;
}

static int by_distance(const void *a, const void *b) {
    const Near *left = a;
    const Near *right = b;
    if (left->distance != right->distance) {
        return left->distance < right->distance ? -1 : 1;
    }
    return left->hit.block != right->hit.block
               ? (left->hit.block->id < right->hit.block->id ? -1 : 1)
               : (left->hit.range.from > right->hit.range.from) - (left->hit.range.from < right->hit.range.from);
}

Nears nears_in(Job *job, const Place *place, const Quote *quote) {
    const Str words = str_slice(without_stop(quote->parts.len ? quote->parts.at[0] : quote->whole), 0, MOST_COMPARED);
    const Blocks leaves =
        place->unit == UNIT_NONE && job->doc->block_count >= 64 ? index_holding(job, words) : place_leaves(job, place);
    Nears nears = {0};
    size_t read = 0;
    for (size_t i = 0; i < leaves.len && read < MOST_READ && words.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range within = place_range(job, place, leaves.at[i]);
        within.from = MAX(within.from, flat->title);
        within.to = within.from < within.to ? MIN(MIN(flat->text.len, within.to + words.len), within.from + MOST_READ)
                                            : within.from;
        read += within.to - within.from;
        const Near near = nearest_in(flat, within, words);
        if (block_lives(leaves.at[i], STAGE_NOW) && near.distance * 5 <= words.len * 2 &&
            near.hit.range.from < near.hit.range.to) {
            PUSH(job->arena, &nears, near);
        }
    }
    sort_items(nears.at, nears.len, sizeof *nears.at, by_distance);
    return nears;
}

bool near_resembles(Job *job, const Place *place, const Quote *quote) {
    const Nears nears = nears_in(job, place, quote);
    return nears.len && nears.at[0].distance * 4 <= quote->whole.len + 2;
}

static Str figures_of(Arena *arena, Str text) {
    Buf figures = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        buf_repeat(&figures, text.p[i], is_digit(text.p[i]));
    }
    return buf_str(&figures);
}

bool near_slip(Job *job, const Place *place, const Quote *quote, const Hits *apart) {
    const Nears nears =
        count_words(quote->whole) > 1 && quote->whole.len > 7 ? nears_in(job, place, quote) : (Nears){0};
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
    return str_eq(figures_of(job->arena, quote->whole),
                  figures_of(job->arena, range_text(job_text(job, near->block)->text, near->range)));
}
