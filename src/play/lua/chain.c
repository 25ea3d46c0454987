// A node's expected visits are the sum of those that its branches bring. Nodes are taken after all that lead to them,
// so without loops one pass gives every figure. A loop leaves terms in nodes to come, for Gaussian elimination.
#include "play/lua/chain.h"

enum { MOST_WORK = 50000000 }; // in limbs and terms handled, for the loops

typedef struct Term {
    uint32_t rank;
    mpq_t factor;
} Term;

typedef VEC(Term *) Terms;

// The visits of the node of rank r are `*known[r]`, plus those of each of `terms[r]` times its factor.
typedef struct Equations {
    Arena *arena;
    const Branch *branches;
    uint32_t *first_into, *next_into; // branches by the node that they lead to, from 1
    uint32_t *ranks, *nodes;          // by node, and by rank
    mpq_ptr *known;
    Terms *terms;
    Terms spare;
    size_t work;
    mpq_t product;
} Equations;

// Depth first against the branches: a node is ranked once all that lead to it are, but for those in its own loop.
static void rank_nodes(Equations *c, size_t count) {
    uint32_t *untried = memcpy(NEW_ARRAY(c->arena, uint32_t, count), c->first_into, count * sizeof(uint32_t));
    uint32_t *path = NEW_ARRAY(c->arena, uint32_t, count);
    bool *met = NEW_ARRAY(c->arena, bool, count);
    uint32_t ranked = 0;
    for (uint32_t start = 0; start < count; start++) {
        size_t depth = !met[start];
        path[0] = start;
        met[start] = true;
        while (depth > 0) {
            const uint32_t node = path[depth - 1];
            if (untried[node] == 0) {
                c->nodes[ranked] = node;
                c->ranks[node] = ranked++;
                depth--;
                continue;
            }
            const uint32_t from = c->branches[untried[node] - 1].from;
            untried[node] = c->next_into[untried[node]];
            if (!met[from]) {
                met[from] = true;
                path[depth++] = from;
            }
        }
    }
}

static void add_term(Equations *c, Terms *terms, uint32_t rank, const mpq_t factor) {
    const size_t limbs = mpz_size(mpq_denref(factor));
    c->work += terms->len / 16 + limbs * (8 + limbs);
    for (size_t i = 0; i < terms->len; i++) {
        if (terms->at[i]->rank == rank) {
            mpq_add(terms->at[i]->factor, terms->at[i]->factor, factor);
            return;
        }
    }
    const bool reused = c->spare.len > 0;
    Term *term = reused ? c->spare.at[--c->spare.len] : NEW(c->arena, Term);
    if (!reused) {
        mpq_init(term->factor);
    }
    term->rank = rank;
    mpq_set(term->factor, factor);
    PUSH(c->arena, terms, term);
}

// Adds `factor` times the equation of an earlier rank.
static void substitute(Equations *c, uint32_t rank, uint32_t earlier, const mpq_t factor) {
    mpq_mul(c->product, factor, c->known[earlier]);
    mpq_add(c->known[rank], c->known[rank], c->product);
    for (size_t i = 0; i < c->terms[earlier].len && c->work < MOST_WORK; i++) {
        const Term *term = c->terms[earlier].at[i];
        mpq_mul(c->product, factor, term->factor);
        add_term(c, &c->terms[rank], term->rank, c->product);
    }
}

// Takes out the term of least rank, if that is at most `rank`. It stays valid until it is put among the spare.
static Term *take_least(Terms *terms, uint32_t rank) {
    size_t least = 0;
    for (size_t i = 1; i < terms->len; i++) {
        least = terms->at[i]->rank < terms->at[least]->rank ? i : least;
    }
    if (terms->len == 0 || terms->at[least]->rank > rank) {
        return NULL;
    }
    Term *term = terms->at[least];
    terms->at[least] = terms->at[--terms->len];
    return term;
}

// x = a + px gives x = a / (1 - p). A loop with no way out has p = 1, and gives nothing to any other node.
static void unloop(Equations *c, uint32_t rank, const mpq_t back) {
    mpq_set_ui(c->product, 1, 1);
    mpq_sub(c->product, c->product, back);
    if (mpq_sgn(c->product) != 0) {
        mpq_inv(c->product, c->product);
    }
    mpq_mul(c->known[rank], c->known[rank], c->product);
    for (size_t i = 0; i < c->terms[rank].len; i++) {
        mpq_mul(c->terms[rank].at[i]->factor, c->terms[rank].at[i]->factor, c->product);
    }
}

// Leaves the equation with terms of higher ranks only.
static void eliminate(Equations *c, uint32_t rank) {
    mpq_t chance;
    mpq_init(chance);
    for (uint32_t at = c->first_into[c->nodes[rank]]; at != 0; at = c->next_into[at]) {
        const Branch *branch = &c->branches[at - 1];
        const uint32_t from = c->ranks[branch->from];
        mpq_set_num(chance, branch->spread->ways[branch->choice]);
        mpq_set_den(chance, branch->spread->total);
        mpq_canonicalize(chance);
        if (from < rank) {
            substitute(c, rank, from, chance);
        } else if (c->work < MOST_WORK) {
            add_term(c, &c->terms[rank], from, chance);
        }
    }
    mpq_clear(chance);
    for (Term *term = take_least(&c->terms[rank], rank); term; term = take_least(&c->terms[rank], rank)) {
        if (term->rank < rank) {
            substitute(c, rank, term->rank, term->factor);
        } else {
            unloop(c, rank, term->factor);
        }
        PUSH(c->arena, &c->spare, term);
    }
}

static void substitute_back(Equations *c, uint32_t first, uint32_t last) {
    for (uint32_t rank = last + 1; rank-- > first;) {
        while (c->terms[rank].len > 0) {
            Term *term = c->terms[rank].at[--c->terms[rank].len];
            substitute(c, rank, term->rank, term->factor);
            PUSH(c->arena, &c->spare, term);
        }
    }
}

mpq_t *chain_solve(Arena *arena, size_t nodes, const Branches *branches) {
    Equations c = {.arena = arena, .branches = branches->at};
    c.first_into = NEW_ARRAY(arena, uint32_t, nodes);
    c.next_into = NEW_ARRAY(arena, uint32_t, branches->len + 1);
    c.ranks = NEW_ARRAY(arena, uint32_t, nodes);
    c.nodes = NEW_ARRAY(arena, uint32_t, nodes);
    c.known = NEW_ARRAY(arena, mpq_ptr, nodes);
    c.terms = NEW_ARRAY(arena, Terms, nodes);
    for (uint32_t i = 0; i < branches->len; i++) {
        c.next_into[i + 1] = c.first_into[branches->at[i].to];
        c.first_into[branches->at[i].to] = i + 1;
    }
    rank_nodes(&c, nodes);
    mpq_init(c.product);
    mpq_t *visits = NEW_ARRAY(arena, mpq_t, nodes);
    uint32_t unsolved = 0; // the first rank with terms left
    uint32_t awaited = 0;  // the last rank in any of them
    for (uint32_t rank = 0; rank < nodes; rank++) {
        c.known[rank] = visits[c.nodes[rank]];
        mpq_init(c.known[rank]);
        mpq_set_ui(c.known[rank], c.nodes[rank] == 0, 1);
        eliminate(&c, rank);
        for (size_t i = 0; i < c.terms[rank].len; i++) {
            awaited = MAX(awaited, c.terms[rank].at[i]->rank);
        }
        if (awaited <= rank) {
            substitute_back(&c, unsolved, rank);
            unsolved = rank + 1;
        }
    }
    for (size_t i = 0; i < c.spare.len; i++) {
        mpq_clear(c.spare.at[i]->factor);
    }
    mpq_clear(c.product);
    return visits;
}
