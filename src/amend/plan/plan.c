#include "amend/plan/plan.h"

#include "amend/base/blocks.h"
#include "core/words.h"

#include <assert.h>

// An edit that is made in more places than this is a change of terms, and claims none of them.
enum { MOST_CLAIMS = 256 };

// Words that a substitution quoted, as offsets in the printed text.
typedef struct Claim {
    const Change *change;
    Range quoted, changed;
} Claim;

typedef VEC(Claim) Claims;

bool plan_end(Plan *plan, Status status, const char *cause, const char *format, ...) {
    Buf message = {.arena = plan->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&message, format, args);
    va_end(args);
    plan->status = status;
    plan->cause = cause;
    plan->message = buf_str(&message);
    plan->actions.len = 0;
    return false;
}

bool plan_conflict(Plan *plan, const Change *other) {
    plan->conflict = other;
    return plan_fail(plan, CAUSE_CONFLICT, FMT(other->where.file), other->where.line);
}

bool plan_made_by(Plan *plan, const Change *other) {
    return plan_already(plan, CAUSE_MADE_BEFORE, FMT(other->where.file), other->where.line);
}

bool plan_refuse_sites(Plan *plan, const Sites *sites) {
    plan->at = site_block(sites->at);
    for (size_t i = 0; i < sites->len; i++) {
        PUSH(plan->arena, &plan->hits, (Hit){site_place(&sites->at[i])->first});
    }
    return plan_fail(plan, CAUSE_SEVERAL_SITES, sites->len);
}

void plan_note(Plan *plan, Str note) {
    if (note.len && str_find(plan->message, note) == NOT_FOUND) {
        plan->message = plan->message.len ? str_format(plan->arena, "%.*s; %.*s", FMT(plan->message), FMT(note)) : note;
    }
}

void plan_suggest_hits(Plan *plan, Hits hits) {
    for (size_t i = 0; i < hits.len; i++) {
        plan_suggest(plan, place_of_hit(&hits.at[i]));
    }
}

bool plans_agree(Job *job, const Plan *a, const Plan *b) {
    bool same = a->actions.len == b->actions.len;
    for (size_t i = 0; same && i < a->actions.len; i++) {
        const Action *x = &a->actions.at[i];
        const Action *y = &b->actions.at[i];
        if (x->kind != y->kind || x->block != y->block) {
            return false;
        }
        same = x->kind == ACTION_SPLICE ? str_eq(action_result(job, x), action_result(job, y))
                                        : x->kind != ACTION_INSERT || str_eq(a->edit->new_text, b->edit->new_text);
    }
    return same;
}

void plan_add(Plan *plan, Action action) {
    assert(action.kind == ACTION_INSERT ? action.fresh.len > 0 : action.block != NULL);
    if (!plan_stands(plan)) {
        return;
    }
    if (plan->actions.len == 0) {
        plan->at = action.kind == ACTION_INSERT ? action.fresh.at[0] : action.block;
    }
    PUSH(plan->arena, &plan->actions, action);
}

void plan_add_all(Plan *plan, const Plan *part) {
    for (size_t i = 0; i < part->actions.len; i++) {
        plan_add(plan, part->actions.at[i]);
    }
}

void plan_insert(Plan *plan, Block *parent, Block *after, Blocks fresh) {
    if (fresh.len) {
        plan_add(plan, (Action){ACTION_INSERT, after, .parent = parent, .fresh = fresh});
    }
}

static bool in_word(Str text, size_t at) {
    const bool in_rune = ((unsigned char)str_at(text, at) & 0xC0) == 0x80;
    const bool in_figure = joins_figures(text, at) || joins_figures(text, at - 1);
    return in_rune || in_figure || between_letters(text, at);
}

// Where the printed line ends on which a range starts, if that is inside the range; else where the range does.
static size_t end_of_line(const Flat *flat, Range range) {
    const Piece *first = flat_piece(flat, range.from);
    for (const Piece *piece = first; piece < flat->pieces.at + flat->pieces.len && piece->at < range.to; piece++) {
        if (piece->span->line != first->span->line) {
            return piece->at;
        }
    }
    return range.to;
}

// Leaves out of a splice the whole words that it would put back as they are, so that they keep their styles and lines.
static Action trimmed(const Flat *flat, Action action) {
    const Str old = range_text(flat->text, action.range);
    const Str new = action.text;
    if (action.whole) {
        return action;
    }
    size_t most = MIN(old.len, new.len);
    if (!action.any_line && action.quoted.to > action.quoted.from) {
        const size_t line_end = end_of_line(flat, action.quoted);
        if (line_end < action.quoted.to && line_end > action.range.from) {
            most = MIN(most, line_end - 1 - action.range.from);
        }
    }
    size_t head = 0;
    while (head < most && old.p[head] == new.p[head]) {
        head++;
    }
    while (head > 0 && (in_word(old, head) || in_word(new, head))) {
        head--;
    }
    size_t tail = 0;
    while (head + tail < MIN(old.len, new.len) && old.p[old.len - 1 - tail] == new.p[new.len - 1 - tail]) {
        tail++;
    }
    while (tail > 0 && (in_word(old, old.len - tail) || in_word(new, new.len - tail))) {
        tail--;
    }
    action.range = (Range){action.range.from + head, action.range.to - tail};
    action.text = str_slice(new, head, new.len - tail);
    return action;
}

static int by_place_backwards(const void *a, const void *b) {
    const Action *left = a;
    const Action *right = b;
    if (left->block != right->block) {
        return order_of(left->block->id, right->block->id);
    }
    const int order = order_of(right->range.from, left->range.from);
    return order ? order : order_of(right->range.to, left->range.to);
}

static bool are_rivals(const Job *job, const Change *earlier) {
    const Layer *other = earlier->layer;
    const bool are_modules = other->kind == LAYER_MODULE && job->layer->kind == LAYER_MODULE;
    const bool may_override = str_eq(other->name, job->layer->name) || strs_have(&job->options->builds_on, other->name);
    return job_made(job, earlier) || (are_modules && !may_override);
}

static Claim claim_of(const Action *action, const Change *change) {
    const Block *block = action->block;
    return (Claim){change,
                   {trace_back(block, action->quoted.from), trace_back(block, action->quoted.to - 1) + 1},
                   {trace_back(block, action->range.from), trace_back(block, action->range.to)}};
}

static bool touch(Range a, Range b) { return a.from <= b.to + 1 && b.from <= a.to + 1; }

// An earlier substitution that kept the words which it quoted, and which this one would now change another way.
static const Change *rival_claim(Job *job, const Action *action) {
    const Claims *claims = map_get(&job->amender->claims, block_key(action->block));
    if (!claims || action->quoted.from == action->quoted.to ||
        range_born(job_text(job, action->block), action->quoted)) {
        return NULL;
    }
    const Claim mine = claim_of(action, NULL);
    // Words that only an earlier deletion brought together were quoted from its result.
    if (mine.quoted.to - mine.quoted.from != action->quoted.to - action->quoted.from) {
        return NULL;
    }
    for (size_t i = 0; i < claims->len; i++) {
        const Claim *other = &claims->at[i];
        const bool meet = touch(mine.changed, other->quoted) && touch(other->changed, mine.quoted);
        if (meet && ranges_overlap(mine.quoted, other->quoted) && are_rivals(job, other->change)) {
            return other->change;
        }
    }
    return NULL;
}

void plan_check(Job *job, Plan *plan) {
    if (!plan_stands(plan) || plan->to_closing) {
        return;
    }
    // The splices come first, each block's from its end, so that making one does not move the next.
    size_t splices = 0;
    size_t kept = 0;
    for (size_t i = 0; i < plan->actions.len; i++) {
        Action action = plan->actions.at[i];
        if (action.kind == ACTION_SPLICE) {
            const Flat *flat = job_text(job, action.block);
            action = trimmed(flat, action);
            if (str_eq(range_text(flat->text, action.range), action.text)) {
                continue;
            }
            memmove(plan->actions.at + splices + 1, plan->actions.at + splices, (kept - splices) * sizeof action);
        }
        plan->actions.at[action.kind == ACTION_SPLICE ? splices++ : kept] = action;
        kept++;
    }
    plan->actions.len = kept;
    sort_items(plan->actions.at, splices, sizeof(Action), by_place_backwards);
    for (size_t i = 0; i < splices && plan_stands(plan); i++) {
        const Action *action = &plan->actions.at[i];
        const Change *rival = plan->actions.len <= MOST_CLAIMS ? rival_claim(job, action) : NULL;
        if (rival) {
            plan_conflict(plan, rival);
        } else if (i > 0 && action[-1].block == action->block && action->range.to > action[-1].range.from) {
            plan_fail(plan, CAUSE_OVERLAP);
        }
    }
    if (kept == 0) {
        plan_already(plan, CAUSE_READS_SO);
    }
}

void plan_claim(Job *job, const Plan *plan, const Action *action, const Change *change) {
    if (action->quoted.from == action->quoted.to || plan->actions.len > MOST_CLAIMS) {
        return;
    }
    void **slot = map_slot(job->doc->arena, &job->amender->claims, block_key(action->block));
    *slot = *slot ? *slot : NEW(job->doc->arena, Claims);
    PUSH(job->doc->arena, (Claims *)*slot, claim_of(action, change));
}
