// Exact odds: the procedure is replayed for every sequence of throws, the likeliest first.
//
// A replay follows one sequence. If it asks for a throw beyond that, it is abandoned, and a longer sequence is queued
// for each value that the throw can have. Whatever is never followed to its end is the odds left unresolved.
#include "play/lua/host.h"

#include <math.h>
#include <setjmp.h>

// A procedure that may reroll for ever is left once a sequence is both this long and this unlikely.
enum { LONG_SEQUENCE = 20, MOST_SPREAD_VALUES = 1000000 };
#define NEGLIGIBLE 1e-12

typedef struct Sequence {
    uint32_t before; // the sequence that it extends
    uint32_t length;
    uint32_t choice; // the index of its last throw's value
    const Spread *spread;
    double chance;
} Sequence;

typedef struct Tally {
    Str fields;
    mpq_t chance;
} Tally;

struct Explorer {
    Host *host;
    VEC(Sequence) sequences;
    VEC(uint32_t) queue; // a binary heap
    Map spreads;
    size_t spread_values;
    Map by_fields;
    VEC(Tally *) tallies;

    uint32_t current;
    VEC(int32_t) values; // of the current sequence, the next throw's last
    jmp_buf abandon;
};

static bool goes_first(const Explorer *e, uint32_t a, uint32_t b) {
    const double left = e->sequences.at[a].chance;
    const double right = e->sequences.at[b].chance;
    return left != right ? left > right : a < b;
}

static void enqueue(Explorer *e, Sequence sequence) {
    const uint32_t added = (uint32_t)e->sequences.len;
    PUSH(e->host->arena, &e->sequences, sequence);
    PUSH(e->host->arena, &e->queue, added);
    size_t at = e->queue.len - 1;
    for (; at > 0 && goes_first(e, added, e->queue.at[(at - 1) / 2]); at = (at - 1) / 2) {
        e->queue.at[at] = e->queue.at[(at - 1) / 2];
    }
    e->queue.at[at] = added;
}

static uint32_t dequeue(Explorer *e) {
    uint32_t *queue = e->queue.at;
    const uint32_t first = queue[0];
    const uint32_t moved = queue[--e->queue.len];
    size_t at = 0;
    for (size_t child = 1; child < e->queue.len; at = child, child = 2 * at + 1) {
        child += child + 1 < e->queue.len && goes_first(e, queue[child + 1], queue[child]);
        if (!goes_first(e, queue[child], moved)) {
            break;
        }
        queue[at] = queue[child];
    }
    queue[at] = moved;
    return first;
}

// NULL once too many different throws have been worked out.
static const Spread *spread_for(Explorer *e, Dice dice, int32_t hits) {
    const int32_t key[] = {dice.count, dice.sides, dice.plus, dice.digits, hits};
    const Str name = {(const char *)key, sizeof key};
    Spread *spread = map_get(&e->spreads, name);
    if (!spread && e->spread_values < MOST_SPREAD_VALUES) {
        Arena *arena = e->host->arena;
        spread = hits < 0 ? spread_of_total(arena, dice) : spread_of_hits(arena, dice.count, hits, dice.sides);
        e->spread_values += spread->len * (1 + (size_t)dice.count / 16);
        *map_slot(arena, &e->spreads, str_copy(arena, name)) = spread;
    }
    return spread;
}

static double share(const Spread *spread, size_t choice) {
    long above = 0;
    long below = 0;
    const double ratio = mpz_get_d_2exp(&above, spread->ways[choice]) / mpz_get_d_2exp(&below, spread->total);
    return ldexp(ratio, (int)(above - below));
}

int32_t explore_throw(Host *host, Dice dice, int32_t hits) {
    Explorer *e = host->explorer;
    if (hits == 0 || hits == dice.sides || dice.count == 0) {
        return hits == 0 ? 0 : dice.count;
    }
    if (e->values.len > 0) {
        return e->values.at[--e->values.len];
    }
    const Sequence here = e->sequences.at[e->current];
    const bool worth_it = here.length < LONG_SEQUENCE || here.chance >= NEGLIGIBLE;
    const Spread *spread = worth_it ? spread_for(e, dice, hits) : NULL;
    if (spread && e->sequences.len + spread->len <= SCRIPT_SEQUENCES) {
        for (uint32_t i = 0; i < spread->len; i++) {
            enqueue(e, (Sequence){e->current, here.length + 1, i, spread, here.chance * share(spread, i)});
        }
    }
    // Lua is left in mid-call, which does no harm: the next replay overwrites all of it.
    longjmp(e->abandon, 1);
}

static void add_to_tally(Explorer *e, Str fields, mpq_t chance) {
    Tally *tally = map_get(&e->by_fields, fields);
    if (!tally) {
        tally = NEW(e->host->arena, Tally);
        tally->fields = host_keep(e->host, fields);
        mpq_init(tally->chance);
        *map_slot(e->host->arena, &e->by_fields, tally->fields) = tally;
        PUSH(e->host->arena, &e->tallies, tally);
    }
    mpq_set_ui(chance, 1, 1);
    for (const Sequence *s = &e->sequences.at[e->current]; s->length > 0; s = &e->sequences.at[s->before]) {
        mpz_mul(mpq_numref(chance), mpq_numref(chance), s->spread->ways[s->choice]);
        mpz_mul(mpq_denref(chance), mpq_denref(chance), s->spread->total);
    }
    mpq_canonicalize(chance);
    mpq_add(tally->chance, tally->chance, chance);
}

// False if it asked for one more throw.
static bool replay(Explorer *e, const HeapImage *image, Buf *fields) {
    e->values.len = 0;
    for (const Sequence *s = &e->sequences.at[e->current]; s->length > 0; s = &e->sequences.at[s->before]) {
        PUSH(e->host->arena, &e->values, s->spread->values[s->choice]);
    }
    heap_restore(&e->host->heap, image);
    fields->len = 0;
    if (setjmp(e->abandon) != 0) {
        return false;
    }
    host_run(e->host, fields);
    return true;
}

static void send_odds(Host *host, WireTag tag, const mpq_t chance) {
    arena_reset(&host->scratch);
    const Odds odds = odds_of(&host->scratch, chance);
    wire_tag(&host->wire, tag);
    wire_text(&host->wire, odds.exact);
    wire_number(&host->wire, odds.value);
}

void explore_odds(Host *host) {
    Explorer *e = NEW(host->arena, Explorer);
    e->host = host;
    host->explorer = e;
    lua_gc(host->lua, LUA_GCCOLLECT);
    const HeapImage image = heap_save(host->arena, &host->heap);
    Buf fields = {.arena = host->arena};
    mpq_t chance;
    mpq_init(chance);
    enqueue(e, (Sequence){.chance = 1});
    while (e->queue.len > 0 && host->ticks < SCRIPT_ODDS_SECONDS * TICKS_PER_SECOND) {
        e->current = dequeue(e);
        if (replay(e, &image, &fields)) {
            add_to_tally(e, buf_str(&fields), chance);
        }
    }
    heap_restore(&host->heap, &image);
    host->kept = 0;
    mpq_set_ui(chance, 1, 1);
    for (size_t i = 0; i < e->tallies.len; i++) {
        buf_add(&host->wire, e->tallies.at[i]->fields);
        send_odds(host, WIRE_ODDS, e->tallies.at[i]->chance);
        mpq_sub(chance, chance, e->tallies.at[i]->chance);
        host_spend(host, 0);
    }
    send_odds(host, WIRE_UNRESOLVED, chance);
    mpq_clear(chance);
}
