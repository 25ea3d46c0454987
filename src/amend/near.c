#include "amend/near.h"

#include "amend/english.h"
#include "amend/find.h"
#include "amend/index.h"
#include "core/unicode.h"
#include "doc/outline.h"

enum {
    MARGIN = 36,          // bytes of an excerpt on either side
    MOST_COMPARED = 160,  // bytes of a quotation
    MOST_READ = 48 << 10, // bytes of the book, for one edit
    MOST_SHORT = 8,       // bytes of a quotation
    MOST_CANDIDATES = 9,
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

typedef struct Near {
    Hit hit;
    size_t distance;
} Near;

typedef VEC(Near) Nears;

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

// The near misses in a place, the nearest first.
static Nears nears_in(Job *job, const Place *place, const Quote *quote) {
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

// An address that holds a place in the text: its rule, else its page, else its heading.
static Address address_of(Job *job, const Hit *hit) {
    Arena *arena = job->doc->arena;
    const Flat *flat = job_text(job, hit->block);
    const Piece *piece = flat_piece(flat, hit->range.from);
    const Block *top = block_top(hit->block);
    const Block *head = block_is_head(top) ? top : top->owner;
    const Print *print = &job->doc->print;
    const Str label = piece && piece->span->line < print->lines.len
                          ? print->pages.at[print->lines.at[piece->span->line].page].label
                          : S("");
    Address address = {0};
    int64_t number;
    if (head && head->number.len && !head->same_number && rule_first(job->doc, head->number) == head) {
        PUSH(arena, &address, (Step){UNIT_RULE, .name = head->number});
    } else if (label.len) {
        PUSH(arena, &address,
             (Step){UNIT_PAGE, .name = str_to_int(label, &number)
                                           ? str_format(arena, "%lld", (long long)number - job->counting.page_offset)
                                           : label});
    } else if (head) {
        if (head->owner &&
            index_named(job, name_key(job->arena, NAME_EXACT, block_title(job->arena, head, STAGE_PRINTED))).len > 1) {
            PUSH(arena, &address, (Step){UNIT_NAMED, .name = block_title(arena, head->owner, STAGE_PRINTED)});
        }
        PUSH(arena, &address, (Step){UNIT_NAMED, .name = block_title(arena, head, STAGE_PRINTED)});
    }
    return address;
}

static bool offer(Job *job, Outcome *outcome, const Edit *edit, const Plan *plan, const Hit *hit) {
    if (plan->status != STATUS_APPLIED || outcome->candidates.len >= MOST_CANDIDATES) {
        return false;
    }
    const Glimpse after = near_result(job, plan);
    for (size_t i = 0; i < outcome->candidates.len; i++) {
        const Candidate *other = &outcome->candidates.at[i];
        if (str_eq(other->after, after.text) && other->where.line == after.where.line) {
            return true;
        }
    }
    Edit *kept = NEW(job->doc->arena, Edit);
    *kept = *edit;
    const Action *action = &plan->actions.at[0];
    const Glimpse before = action->kind == ACTION_SPLICE ? near_excerpt(job, action->block, action->range)
                                                         : near_excerpt(job, hit->block, hit->range);
    PUSH(job->doc->arena, &outcome->candidates, (Candidate){kept, after.where, before.text, after.text});
    return true;
}

static bool is_hit(const Hit *a, const Hit *b) { return a->block == b->block && a->range.from == b->range.from; }

// The edit as it would have to read to mean these words.
static void offer_words(Job *job, Outcome *outcome, const Hit *hit, bool as_printed) {
    Edit edit = *outcome->edit;
    edit.or_else = NULL;
    edit.address = address_of(job, hit);
    edit.context = edit.anchor2 = S("");
    edit.nth = 0;
    edit.times = 0;
    edit.all = false;
    edit.op = edit.op == OP_REPLACE ? OP_SUBSTITUTE : edit.op == OP_REMOVE ? OP_DELETE : edit.op;
    if (as_printed) {
        *(edit.op == OP_INSERT ? &edit.anchor : &edit.old_text) =
            str_copy(job->doc->arena, range_text(job_text(job, hit->block)->text, hit->range));
    }
    Plan plan = plan_reading(job, &edit);
    const Hits matches = plan.hits;
    for (size_t i = 0; plan.status == STATUS_FAILED && i < matches.len && edit.nth == 0; i++) {
        if (is_hit(&matches.at[i], hit)) {
            edit.nth = (int32_t)i + 1;
            plan = plan_reading(job, &edit);
        }
    }
    if (plan.hits.len == 1 && is_hit(&plan.hits.at[0], hit) && !edit.to_end) {
        offer(job, outcome, &edit, &plan, hit);
    }
}

// The same for an edit that quotes nothing, with a paragraph named by its first words.
static void offer_paragraph(Job *job, Outcome *outcome, Block *block) {
    const Flat flat = flat_of(job->doc->arena, block, job->counting.stage);
    const Hit hit = {block};
    Str opening = str_from(flat.text, flat.body);
    Str rest = opening;
    for (int i = 0; i < 6; i++) {
        str_next_word(&rest);
    }
    opening = without_stop(str_slice(opening, 0, opening.len - rest.len));
    Edit edit = *outcome->edit;
    const Address stated = edit.address;
    edit.or_else = NULL;
    edit.address = address_of(job, &hit);
    const bool by_paragraph = address_step(&stated, UNIT_PARAGRAPH) != NULL;
    if (by_paragraph) {
        PUSH(job->doc->arena, &edit.address, (Step){UNIT_PARAGRAPH, .begins = opening});
    } else if (edit.address.len && LAST(&edit.address).unit == UNIT_PAGE) {
        PUSH(job->doc->arena, &edit.address,
             (Step){UNIT_NAMED, .name = block_title(job->doc->arena, block, STAGE_PRINTED)});
    }
    for (size_t i = 0; i < stated.len; i++) {
        if (stated.at[i].unit > UNIT_PARAGRAPH) {
            PUSH(job->doc->arena, &edit.address, stated.at[i]);
        }
    }
    if (by_paragraph
            ? opening.len > 0
            : edit.address.len && LAST(&edit.address).name.len + (LAST(&edit.address).unit > UNIT_PARAGRAPH) > 0) {
        const Plan plan = plan_reading(job, &edit);
        offer(job, outcome, &edit, &plan, &hit);
    }
}

static void offer_paragraphs(Job *job, const Site *site, Outcome *outcome) {
    const Step *step = address_step(&outcome->edit->address, UNIT_PARAGRAPH);
    const Places units =
        step && site->depth > 1 ? units_paragraphs(job, &site->places[site->floor], step) : (Places){0};
    const int64_t stated =
        step ? MIN(step->first < 0 ? (int64_t)units.len + step->first : step->first - 1, (int64_t)units.len - 1) : 0;
    static const int8_t steps[] = {0, 1, -1, 2, -2};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (stated + steps[i] >= 0 && stated + steps[i] < (int64_t)units.len) {
            offer_paragraph(job, outcome, units.at[stated + steps[i]].first);
        }
    }
}

// The sites of as much of an address as the book has.
static Sites known_sites(Job *job, Address address) {
    Str why;
    Sites sites = place_resolve(job, &address, &why);
    while (sites.len == 0 && address.len > 0) {
        address.len--;
        sites = place_resolve(job, &address, &why);
    }
    return sites;
}

static Block *known_block(Job *job, const Edit *edit, const Sites *sites) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    if (sites->len && sites->at[0].depth > 1) {
        return site_place(&sites->at[0])->first;
    }
    Block *before = NULL;
    Block *after = NULL;
    if (rule && rule->name.len) {
        index_neighbours(job, rule->name, &before, &after);
    }
    return before ? before : after;
}

static void point_at(Job *job, Outcome *outcome, const Hit *hit) {
    if (outcome->nearest.len == 0) {
        outcome->excerpt = near_excerpt(job, hit->block, hit->range);
        outcome->nearest = hit->range.from < hit->range.to
                               ? str_slice(outcome->excerpt.text, outcome->excerpt.from, outcome->excerpt.to)
                               : outcome->excerpt.text;
    }
}

// In a short quotation, one misread pair of letters is too much of it to be found by distance.
static void offer_misread(Job *job, const Site *site, const Quote *quote, Outcome *outcome) {
    const Strs meant =
        quote->whole.len <= MOST_SHORT && site->depth > 1 ? misread_from(job->arena, quote->whole) : (Strs){0};
    for (size_t i = 0; i < meant.len; i++) {
        const Quote words = quote_of(job->arena, meant.at[i]);
        const Hits hits = find_in(job, site, site_place(site), &words);
        for (size_t h = 0; h < MIN(hits.len, MOST_CANDIDATES); h++) {
            point_at(job, outcome, &hits.at[h]);
            offer_words(job, outcome, &hits.at[h], true);
        }
    }
}

static void search_near(Job *job, const Site *site, Outcome *outcome) {
    const Quote quote = quote_of(job->arena, without_stop(edit_quotation(outcome->edit)));
    const Site anywhere = {.last_line = NO_LINE};
    offer_misread(job, site, &quote, outcome);
    // Outwards: the words themselves where they may not be taken, and words like them.
    for (size_t i = site->depth; i-- > 0;) {
        const Place *place = &site->places[i];
        const Hits hits = i > 0 || count_words(quote.whole) > 1 || site->depth == 1
                              ? find_in(job, &anywhere, place, &quote)
                              : (Hits){0};
        for (size_t h = 0; h < MIN(hits.len, MOST_CANDIDATES); h++) {
            point_at(job, outcome, &hits.at[h]);
            offer_words(job, outcome, &hits.at[h], false);
        }
        const Nears nears =
            hits.len == 0 && (i >= site->floor || site->depth == 1) ? nears_in(job, place, &quote) : (Nears){0};
        for (size_t n = 0; n < MIN(nears.len, 3) && nears.at[n].distance * 4 <= quote.whole.len + 2; n++) {
            point_at(job, outcome, &nears.at[n].hit);
            if (quote.parts.len == 1) {
                offer_words(job, outcome, &nears.at[n].hit, true);
            }
        }
    }
    const Nears nears = outcome->nearest.len == 0 ? nears_in(job, site_place(site), &quote) : (Nears){0};
    if (nears.len) {
        point_at(job, outcome, &nears.at[0].hit);
    }
}

void near_explain(Job *job, const Plan *plan, Outcome *outcome) {
    const Edit *edit = outcome->edit;
    const Sites sites = known_sites(job, edit->address);
    Change *change = outcome->change;
    change->at = change->at ? change->at : known_block(job, edit, &sites);
    const bool quotes = edit_quotation(edit).len > 0;
    for (size_t i = 0; i < MIN(plan->hits.len, MOST_CANDIDATES); i++) {
        point_at(job, outcome, &plan->hits.at[i]);
        if (quotes && !plan->near) {
            offer_words(job, outcome, &plan->hits.at[i], false);
        } else if (plan->conflict && edit->op == OP_SUBSTITUTE &&
                   plan->hits.at[i].range.from < plan->hits.at[i].range.to) {
            // To prefer this edit is to change the other's words.
            offer_words(job, outcome, &plan->hits.at[i], true);
        } else if (!quotes) {
            offer_paragraph(job, outcome, plan->hits.at[i].block);
        }
    }
    if (sites.len && plan->hits.len == 0 && plan->status == STATUS_FAILED && edit->op != OP_REPEAT) {
        if (quotes) {
            search_near(job, &sites.at[0], outcome);
        } else {
            offer_paragraphs(job, &sites.at[0], outcome);
        }
    }
    if (outcome->nearest.len == 0 && change->at) {
        const bool stated = sites.len && site_place(&sites.at[0])->first == change->at && !change->at->first;
        Block *shown = block_is_title(change->at) && change->at->next && !block_is_head(change->at->next)
                           ? change->at->next
                           : change->at;
        const size_t from = stated && shown == change->at ? place_range(job, site_place(&sites.at[0]), shown).from : 0;
        point_at(job, outcome, &(Hit){shown, {from, from}});
    }
}
