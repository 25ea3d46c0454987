// A memoised parser that works from the top, and keeps the few cheapest parses for each symbol, start and end.
#include "sheet/chart.h"

#include "sheet/quotes.h"

#include <assert.h>

enum {
    MOST_KEPT = 10,
    LEAST_WORK = 1 << 19,
    WORK_PER_WORD = 2500,
    MOST_WORK = 1 << 22,
    FIRST_MEMOS = 256,
};

// Facts as a tree that parses share: a leaf, or two lists end to end.
typedef struct Facts Facts;
struct Facts {
    const Facts *left, *right;
    Fact fact;
};

typedef struct Match {
    const Facts *facts;
    uint64_t hash; // of the facts in any order, so that two ways to the same ones count once
    uint32_t end, cost;
} Match;

// Sorted by end, and then by cost.
typedef VEC(Match) Matches;

struct Memo {
    uint64_t key; // 0 in an empty slot
    Matches matches;
};

Chart chart_of(Arena *arena, Str text, LexOptions options) {
    const Tokens tokens = lex(arena, text, options);
    assert(tokens.len && LAST(&tokens).traits & TRAIT_END);
    // Signs earn none: a text that is mostly signs is no instruction.
    size_t words = 0;
    for (size_t i = 0; i < tokens.len; i++) {
        words += (tokens.at[i].traits & (TRAIT_WORD | TRAIT_NUMBER | TRAIT_QUOTE)) != 0;
    }
    return (Chart){arena, tokens, .work = MIN(LEAST_WORK + words * WORK_PER_WORD, MOST_WORK)};
}

static Memo *find_memo(const Chart *chart, uint64_t key) {
    for (size_t i = (size_t)(key * 0x9E3779B97F4A7C15 >> 40);; i++) {
        Memo *memo = &chart->memos[i & (chart->memo_cap - 1)];
        if (memo->key == key || memo->key == 0) {
            return memo;
        }
    }
}

static void remember(Chart *chart, uint64_t key, Matches matches) {
    if (++chart->memo_count * 2 > chart->memo_cap) {
        const Memo *old = chart->memos;
        const size_t count = chart->memo_cap;
        chart->memo_cap = MAX(count * 4, FIRST_MEMOS);
        chart->memos = NEW_ARRAY(chart->arena, Memo, chart->memo_cap);
        for (size_t i = 0; i < count; i++) {
            if (old[i].key) {
                *find_memo(chart, old[i].key) = old[i];
            }
        }
    }
    *find_memo(chart, key) = (Memo){key, matches};
}

static const Facts *joined(Chart *chart, const Facts *left, const Facts *right) {
    if (!left || !right) {
        return left ? left : right;
    }
    Facts *both = arena_alloc(chart->arena, sizeof *both);
    *both = (Facts){left, right};
    return both;
}

static void drop(Matches *matches, size_t at) {
    memmove(matches->at + at, matches->at + at + 1, (--matches->len - at) * sizeof(Match));
}

// Adds a match in its place, unless it is known already or too many are cheaper.
static void offer(Chart *chart, Matches *matches, Match match) {
    size_t end = matches->len;
    while (end > 0 && matches->at[end - 1].end > match.end) {
        end--;
    }
    size_t first = end;
    while (first > 0 && matches->at[first - 1].end == match.end) {
        first--;
    }
    chart->work -= MIN(chart->work, 1 + (matches->len - end) / 8);
    for (size_t i = first; i < end; i++) {
        if (matches->at[i].hash == match.hash) {
            if (matches->at[i].cost <= match.cost) {
                return;
            }
            drop(matches, i);
            end--;
            break;
        }
    }
    size_t at = end;
    while (at > first && matches->at[at - 1].cost > match.cost) {
        at--;
    }
    if (at - first >= MOST_KEPT || (at > first && match.cost > matches->at[first].cost + COST_WINDOW)) {
        return;
    }
    if (end - first >= MOST_KEPT) {
        drop(matches, end - 1);
    }
    if (matches->cap == 0) {
        *matches = (Matches){arena_alloc(chart->arena, sizeof(Match)), 0, 1};
    }
    PUSH(chart->arena, matches, match);
    memmove(matches->at + at + 1, matches->at + at, (matches->len - 1 - at) * sizeof(Match));
    matches->at[at] = match;
}

static bool may_start(const Symbol *symbol, const Token *token) {
    const size_t bit = token->word % FILTER_BITS;
    const bool by_word = token->word && symbol->filter[bit / 64] >> bit % 64 & 1;
    return symbol->may_be_empty || symbol->traits & token->traits || by_word;
}

static bool has_word(const Symbol *symbol, const Token *token) {
    for (size_t i = 0; i < symbol->item_count; i++) {
        if (GRAMMAR.items[symbol->first_item + i].symbol == token->word) {
            return true;
        }
    }
    return false;
}

// Where an item that is a trait ends.
static uint32_t reach(const Tokens *tokens, uint32_t trait, uint32_t at) {
    if (!(trait & (TRAIT_ANY | TRAIT_PARENS | TRAIT_BRACKETS | TRAIT_LINE | TRAIT_SENTENCE))) {
        return MIN(at + 1, (uint32_t)tokens->len - 1);
    }
    uint32_t bounds = TRAIT_TOKEN | TRAIT_END;
    if (trait & (TRAIT_LINE | TRAIT_SENTENCE)) {
        bounds = trait == TRAIT_LINE ? TRAIT_STOP | TRAIT_BREAK : TRAIT_STOP;
    }
    do {
        at += 1 + tokens->at[at].span;
    } while (!(tokens->at[at].traits & bounds));
    return at;
}

static Matches only(Chart *chart, uint32_t end, uint32_t cost) {
    Match *match = arena_alloc(chart->arena, sizeof *match);
    *match = (Match){.end = end, .cost = cost};
    return (Matches){match, 1, 1};
}

static Matches match_symbol(Chart *chart, uint16_t index, uint32_t at);

// One match followed by another, which is of the item.
static Match extended(Chart *chart, const Match *before, const RuleItem *item, Match next) {
    if (item->tag) {
        Facts *leaf = arena_alloc(chart->arena, sizeof *leaf);
        *leaf = (Facts){.fact = {before->end, next.end, item->value, item->tag, item->symbol == 0}};
        uint64_t hash = (uint64_t)before->end << 44 ^ (uint64_t)next.end << 24 ^ (uint64_t)item->tag << 16;
        hash = (hash ^ (uint16_t)item->value) * 0x9E3779B97F4A7C15;
        next.hash += (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9;
        next.facts = joined(chart, leaf, next.facts);
    }
    return (Match){joined(chart, before->facts, next.facts), before->hash + next.hash, next.end,
                   before->cost + next.cost};
}

// Offers each way in which the item goes on from a match. One that is repeated must move on.
static void go_on(Chart *chart, Match before, const RuleItem *item, bool must_move, Matches *out) {
    const Matches next = match_symbol(chart, item->symbol, before.end);
    for (size_t i = 0; i < next.len && chart->work; i++) {
        if (!must_move || next.at[i].end > before.end) {
            offer(chart, out, extended(chart, &before, item, next.at[i]));
        }
    }
}

static Matches match_item(Chart *chart, Matches so_far, const RuleItem *item) {
    Matches out = {0};
    for (size_t i = 0; i < so_far.len; i++) {
        const Match before = so_far.at[i];
        if (item->use == USE_AHEAD || item->use == USE_NOT) {
            const bool found = match_symbol(chart, item->symbol, before.end).len > 0;
            if (found == (item->use == USE_AHEAD)) {
                offer(chart, &out, before);
            }
            continue;
        }
        if (item->use == USE_MAYBE || item->use == USE_ANY) {
            offer(chart, &out, before);
        }
        if (item->use != USE_ANY) {
            go_on(chart, before, item, false, &out);
        }
    }
    // What this adds ends later than the match in hand, so it is met in its turn.
    for (size_t i = 0; (item->use == USE_ANY || item->use == USE_SOME) && i < out.len; i++) {
        go_on(chart, out.at[i], item, true, &out);
    }
    return out;
}

static Matches match_sequence(Chart *chart, const Symbol *symbol, uint32_t at) {
    Matches matches = only(chart, at, symbol->cost);
    for (size_t i = 0; i < symbol->item_count && matches.len; i++) {
        matches = match_item(chart, matches, &GRAMMAR.items[symbol->first_item + i]);
    }
    return matches;
}

static Matches match_choice(Chart *chart, const Symbol *symbol, uint32_t at) {
    Matches matches = {0};
    for (size_t i = 0; i < symbol->item_count; i++) {
        const Matches found = match_symbol(chart, GRAMMAR.items[symbol->first_item + i].symbol, at);
        for (size_t k = 0; k < found.len; k++) {
            offer(chart, &matches, found.at[k]);
        }
    }
    return matches;
}

static Matches match_symbol(Chart *chart, uint16_t index, uint32_t at) {
    const Symbol *symbol = &GRAMMAR.symbols[index];
    const Token *token = &chart->tokens.at[at];
    if (!may_start(symbol, token) || chart->work == 0) {
        return (Matches){0};
    }
    switch (symbol->kind) {
    case SYMBOL_EMPTY:
        return only(chart, at, 0);
    case SYMBOL_WORDS:
        return has_word(symbol, token) ? only(chart, at + 1, 0) : (Matches){0};
    case SYMBOL_TRAIT:
        return only(chart, reach(&chart->tokens, symbol->traits, at), 0);
    default:
        break;
    }
    const uint64_t key = (uint64_t)at << 16 | index;
    const Memo *memo = chart->memo_cap ? find_memo(chart, key) : NULL;
    if (memo && memo->key) {
        return memo->matches;
    }
    chart->work--;
    const Matches matches = (symbol->kind == SYMBOL_CHOICE ? match_choice : match_sequence)(chart, symbol, at);
    remember(chart, key, matches);
    return matches;
}

// The tree leans to the left, and is as deep as the text is long, so it is walked without recursion.
static Parse parse_of(Arena *arena, Chart *chart, const Match *match) {
    Parse parse = {.end = match->end, .cost = match->cost};
    VEC(const Facts *) waiting = {0};
    for (const Facts *facts = match->facts; facts;) {
        if (facts->left) {
            PUSH(chart->arena, &waiting, facts->right);
            facts = facts->left;
        } else {
            PUSH(arena, &parse.facts, facts->fact);
            facts = waiting.len ? waiting.at[--waiting.len] : NULL;
        }
    }
    return parse;
}

static Matches match_goal(Chart *chart, Goal goal, size_t at) {
    assert(at < chart->tokens.len);
    const Matches matches = match_symbol(chart, GRAMMAR.goals[goal], (uint32_t)at);
    return chart->work ? matches : (Matches){0};
}

static Parses parses_in(Arena *arena, Chart *chart, Matches matches, bool whole) {
    Parses parses = {0};
    for (size_t i = 0; i < matches.len; i++) {
        if (!whole || matches.at[i].end + 1 == chart->tokens.len) {
            PUSH(arena, &parses, parse_of(arena, chart, &matches.at[i]));
        }
    }
    return parses;
}

Parses chart_parses(Chart *chart, Goal goal, size_t at, bool whole) {
    return parses_in(chart->arena, chart, match_goal(chart, goal, at), whole);
}

bool chart_fits(Chart *chart, Goal goal, size_t at, Parse *parse) {
    const Matches matches = match_goal(chart, goal, at);
    size_t best = matches.len;
    while (best > 0 && matches.at[best - 1].end == LAST(&matches).end) {
        best--;
    }
    if (parse && matches.len) {
        *parse = parse_of(chart->arena, chart, &matches.at[best]);
    }
    return matches.len > 0;
}

bool chart_find_at(Chart *chart, Goal goal, size_t at, Fact *found) {
    const Matches matches = match_goal(chart, goal, at);
    if (found) {
        *found = (Fact){(uint32_t)at, matches.len ? matches.at[0].end : (uint32_t)at};
    }
    return matches.len > 0;
}

bool chart_find(Chart *chart, Goal goal, size_t from, Fact *found) {
    for (size_t at = from; at + 1 < chart->tokens.len; at++) {
        if (chart_find_at(chart, goal, at, found)) {
            return true;
        }
    }
    return false;
}

const Fact *parse_fact(const Parse *parse, Tag tag) {
    for (size_t i = 0; i < parse->facts.len; i++) {
        if (parse->facts.at[i].tag == tag) {
            return &parse->facts.at[i];
        }
    }
    return NULL;
}

bool fact_is_quoted(const Tokens *tokens, const Fact *fact) {
    const Token *first = &tokens->at[fact->from];
    if (first->traits & TRAIT_BRACKETS) {
        return fact->from + first->span + 1 == fact->to;
    }
    bool quoted = fact->from < fact->to;
    for (size_t i = fact->from; i < fact->to; i++) {
        quoted = quoted && tokens->at[i].traits & TRAIT_QUOTE;
    }
    return quoted;
}

Str fact_inside(const Tokens *tokens, const Fact *fact) {
    return fact_is_quoted(tokens, fact) ? quotation_inside(fact_text(tokens, fact)) : fact_text(tokens, fact);
}

void **shape_slot(Shapes *shapes, const Chart *chart, Goal goal) {
    const Tokens *tokens = &chart->tokens;
    const size_t size = (tokens->len * 2 + 1) * sizeof(uint32_t);
    uint32_t *shape = arena_alloc(chart->arena, size);
    for (size_t i = 0; i < tokens->len; i++) {
        shape[2 * i] = tokens->at[i].traits;
        shape[2 * i + 1] = (uint32_t)tokens->at[i].word << 16 | tokens->at[i].span;
    }
    shape[2 * tokens->len] = goal;
    const Str key = {(const char *)shape, size};
    return map_slot(&shapes->arena, &shapes->known, map_get(&shapes->known, key) ? key : str_copy(&shapes->arena, key));
}

Parses chart_recall(Shapes *shapes, Chart *chart, Goal goal) {
    void **slot = shape_slot(shapes, chart, goal);
    if (!*slot) {
        Parses *kept = *slot = NEW(&shapes->arena, Parses);
        *kept = parses_in(&shapes->arena, chart, match_goal(chart, goal, 0), true);
    }
    return *(const Parses *)*slot;
}
