// Exact odds: the procedure is replayed for every sequence of throws, the shortest first.
//
// A replay follows one sequence, and ends in a result or is abandoned at the next throw. Sequences that leave the
// interpreter in the same state share a node and are followed as one, which makes a reroll a loop that can be solved.
// Whatever is never followed to its end is the odds left unresolved.
#include "play/lua/chain.h"
#include "play/lua/runner.h"

// A procedure that may reroll for ever is left once a sequence is both this long and this unlikely.
enum { LONG_SEQUENCE = 20, MOST_SPREAD_VALUES = 1000000 };
#define NEGLIGIBLE 1e-12

// Comparing states costs several replays, so it is kept up only while it finds some, and tried again now and then.
enum { FIRST_COMPARISONS = 128, COMPARISONS_EARNED = 16, COMPARISONS_PAUSE = 2048, DEEPEST_COMPARED = 64 };
enum { FIRST_THROWS = 8, TIDIED_ROLLS = 200, WIPED_SLOTS = 100 };

// A result, or a state in which a throw is awaited.
typedef struct Node {
    uint32_t branch; // the first that led here
    uint32_t length; // of that sequence
    double chance;   // of the sequences found so far
    Dice dice;       // the throw
    int32_t hits;
    Str fields; // the result; `p` is NULL if it is none
} Node;

struct Explorer {
    Runner *runner;
    HeapImage start;
    VEC(Node) nodes;
    Branches branches;
    Map spreads;
    VEC(Spread *) made; // the same, to clear
    size_t spread_values;
    Map by_fields, by_state; // indices of nodes
    size_t comparisons_left, uncompared, followed;

    VEC(int32_t) values; // of the current sequence, the next throw's last
    Node reached;
    Buf fields;
    HeapDigest digest;
    bool digested, tidying;
    int tidy_bytes; // of Lua values, at the last collection
    jmp_buf abandon;

    mpq_t *odds; // by node, once they are solved
    mpq_t left;
};

// NULL once too many different throws have been worked out.
static const Spread *spread_for(Explorer *e, Dice dice, int32_t hits) {
    const int32_t key[] = {dice.count, dice.sides, dice.plus, dice.digits, hits};
    const Str name = {(const char *)key, sizeof key};
    Spread *spread = map_get(&e->spreads, name);
    if (!spread && e->spread_values < MOST_SPREAD_VALUES) {
        Arena *arena = e->runner->arena;
        spread = hits < 0 ? spread_of_total(arena, dice) : spread_of_hits(arena, dice.count, hits, dice.sides);
        PUSH(arena, &e->made, spread);
        e->spread_values += spread->len * (1 + (size_t)dice.count / 16);
        *map_slot(arena, &e->spreads, str_copy(arena, name)) = spread;
    }
    return spread;
}

static double share(const Spread *spread, size_t choice) {
    mpq_t ratio;
    mpq_init(ratio);
    mpq_set_num(ratio, spread->ways[choice]);
    mpq_set_den(ratio, spread->total);
    const double value = mpq_get_d(ratio);
    mpq_clear(ratio);
    return value;
}

// A function in C that called back into Lua, as table.sort does, holds state that is not in Lua's memory.
static bool state_is_in_heap(lua_State *lua) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "f", &frame);
        const bool hidden = lua_iscfunction(lua, -1) && !is_step(lua, -1);
        lua_pop(lua, 1);
        if (hidden || level > DEEPEST_COMPARED) {
            return false;
        }
    }
    return true;
}

static bool worth_comparing(Explorer *e) {
    if (e->comparisons_left == 0 && ++e->uncompared % COMPARISONS_PAUSE == 0) {
        e->comparisons_left = FIRST_COMPARISONS;
    }
    const bool worth_it = e->comparisons_left > 0;
    e->comparisons_left -= worth_it;
    return worth_it;
}

static int bytes_in_use(lua_State *lua) { return lua_gc(lua, LUA_GCCOUNT) * 1024 + lua_gc(lua, LUA_GCCOUNTB); }

static void tidy(Explorer *e) {
    e->tidying = true;
    lua_gc(e->runner->lua, LUA_GCCOLLECT);
    e->tidying = false;
    e->tidy_bytes = bytes_in_use(e->runner->lua);
}

// Calls that have returned leave their values above the top.
static void wipe_spare_stack(lua_State *lua) {
    if (lua_checkstack(lua, WIPED_SLOTS)) {
        for (int i = 0; i < WIPED_SLOTS; i++) {
            lua_pushinteger(lua, 0);
        }
        lua_pop(lua, WIPED_SLOTS);
    }
}

int32_t explore_throw(Runner *runner, Dice dice, int32_t hits) {
    Explorer *e = runner->explorer;
    runner->rolls += (size_t)dice.count;
    if (e->tidying) {
        runner_end(runner, ENDED_BROKEN, runner_where(runner), "a finalizer may not roll dice");
    }
    if (hits == 0 || hits == dice.sides || dice.count == 0) {
        return hits == 0 ? 0 : dice.count;
    }
    if (e->values.len > 0) {
        const int32_t value = e->values.at[--e->values.len];
        // Garbage would put each round of a loop at new addresses, and so in a new state.
        if (e->comparisons_left > 0 && runner->rolls <= TIDIED_ROLLS && bytes_in_use(runner->lua) != e->tidy_bytes) {
            tidy(e);
        }
        return value;
    }
    e->reached = (Node){.dice = dice, .hits = hits};
    if (worth_comparing(e) && state_is_in_heap(runner->lua)) {
        wipe_spare_stack(runner->lua);
        tidy(e);
        runner_watch(runner); // Lua's count is in its heap, where it would make equal states differ
        e->digest = heap_digest(&runner->heap);
        e->digested = true;
    }
    // Lua is left in mid-call, which does no harm: the next replay overwrites all of it.
    longjmp(e->abandon, 1);
}

// Follows the sequence that ends with the latest branch, and sets `reached`.
static void replay(Explorer *e) {
    e->values.len = 0;
    for (const Branch *p = e->branches.len > 0 ? &LAST(&e->branches) : NULL; p;) {
        PUSH(e->runner->arena, &e->values, p->spread->values[p->choice]);
        p = p->from > 0 ? &e->branches.at[e->nodes.at[p->from].branch] : NULL;
    }
    heap_restore(&e->runner->heap, &e->start);
    e->fields.len = 0;
    e->reached = (Node){0};
    e->digested = false;
    e->tidy_bytes = bytes_in_use(e->runner->lua);
    if (setjmp(e->abandon) == 0) {
        runner_run(e->runner, &e->fields);
        e->reached.fields = e->fields.len > 0 ? buf_str(&e->fields) : S("");
    }
}

// The index of the node that was reached, which is added if it is new.
static uint32_t node_reached(Explorer *e, uint32_t length) {
    Node node = e->reached;
    Map *states = e->digested ? &e->by_state : NULL;
    Map *known = node.fields.p ? &e->by_fields : states;
    const Str key = node.fields.p ? node.fields : (Str){(const char *)&e->digest, sizeof e->digest};
    uint32_t *index = known ? map_get(known, key) : NULL;
    if (index) {
        e->comparisons_left += e->digested ? COMPARISONS_EARNED : 0;
        return *index;
    }
    if (known) {
        const Str kept = node.fields.p ? (node.fields = runner_keep(e->runner, key)) : str_copy(e->runner->arena, key);
        index = NEW(e->runner->arena, uint32_t);
        *index = (uint32_t)e->nodes.len;
        *map_slot(e->runner->arena, known, kept) = index;
    }
    node.branch = length > 0 ? (uint32_t)e->branches.len - 1 : 0;
    node.length = length;
    node.chance = length == 0;
    PUSH(e->runner->arena, &e->nodes, node);
    return (uint32_t)e->nodes.len - 1;
}

static bool may_go_on(const Explorer *e) {
    return e->branches.len < SCRIPT_SEQUENCES &&
           runner_ticks(e->runner) < SCRIPT_ODDS_SECONDS * SANDBOX_TICKS_PER_SECOND;
}

static void follow_throw(Explorer *e, uint32_t from) {
    const Node node = e->nodes.at[from];
    const bool worth_it = !node.fields.p && (node.length < LONG_SEQUENCE || node.chance >= NEGLIGIBLE);
    const Spread *spread = worth_it ? spread_for(e, node.dice, node.hits) : NULL;
    // No two states can be alike until a few throws have been followed, however many values those have.
    e->comparisons_left += spread && e->followed++ < FIRST_THROWS ? spread->len : 0;
    for (uint32_t i = 0; spread && i < spread->len && may_go_on(e); i++) {
        PUSH(e->runner->arena, &e->branches, (Branch){from, 0, i, spread});
        replay(e);
        const uint32_t to = node_reached(e, node.length + 1);
        LAST(&e->branches).to = to;
        e->nodes.at[to].chance += node.chance * share(spread, i);
    }
}

static void send_odds(Runner *runner, WireTag tag, const mpq_t chance) {
    arena_reset(&runner->scratch);
    const Odds odds = odds_of(&runner->scratch, chance);
    WIRE(runner->wire, tag, odds.exact, WIRE_NUMBER(odds.value));
}

void explore_odds(Runner *runner) {
    Explorer *e = NEW(runner->arena, Explorer);
    *e = (Explorer){.runner = runner, .fields = {.arena = runner->arena}, .comparisons_left = FIRST_COMPARISONS};
    mpq_init(e->left);
    runner->explorer = e;
    lua_gc(runner->lua, LUA_GCCOLLECT);
    e->start = heap_save(runner->arena, &runner->heap);
    replay(e);
    node_reached(e, 0);
    for (uint32_t i = 0; i < e->nodes.len && may_go_on(e); i++) {
        follow_throw(e, i);
    }
    heap_restore(&runner->heap, &e->start);
    runner->kept = 0;
    runner_allow(runner, SCRIPT_ODDS_SECONDS);
    e->odds = chain_solve(runner->arena, e->nodes.len, &e->branches);
    mpq_set_ui(e->left, 1, 1);
    for (size_t i = 0; i < e->nodes.len; i++) {
        if (e->nodes.at[i].fields.p) {
            buf_add(runner->wire, e->nodes.at[i].fields);
            send_odds(runner, WIRE_ODDS, e->odds[i]);
            mpq_sub(e->left, e->left, e->odds[i]);
            runner_spend(runner, 0);
        }
    }
    send_odds(runner, WIRE_UNRESOLVED, e->left);
}

void explore_close(Explorer *explorer) {
    for (size_t i = 0; i < explorer->made.len; i++) {
        spread_clear(explorer->made.at[i]);
    }
    for (size_t i = 0; explorer->odds && i < explorer->nodes.len; i++) {
        mpq_clear(explorer->odds[i]);
    }
    mpq_clear(explorer->left);
}
