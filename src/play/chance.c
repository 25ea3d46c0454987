#include "play/chance.h"

Odds odds_of(Arena *arena, const mpq_t chance) {
    const size_t size = mpz_sizeinbase(mpq_numref(chance), 10) + mpz_sizeinbase(mpq_denref(chance), 10) + 3;
    return (Odds){str_of(mpq_get_str(arena_alloc(arena, size), 10, chance)), mpq_get_d(chance)};
}

Odds odds_sum(Arena *arena, Odds a, Odds b) {
    if (a.exact.len == 0) {
        return b;
    }
    mpq_t left;
    mpq_t right;
    mpq_init(left);
    mpq_init(right);
    mpq_set_str(left, str_c(arena, a.exact), 10);
    mpq_set_str(right, str_c(arena, b.exact), 10);
    mpq_add(left, left, right);
    const Odds sum = odds_of(arena, left);
    mpq_clear(left);
    mpq_clear(right);
    return sum;
}

Str odds_percent(Arena *arena, Odds odds) {
    if (odds.exact.len <= 1) {
        return str_eq(odds.exact, S("1")) ? S("100%") : S("0%");
    }
    if (odds.value < 0.0005 || odds.value >= 0.9995) {
        return odds.value < 0.5 ? S("<0.1%") : S(">99.9%");
    }
    return str_format(arena, "%.1f%%", odds.value * 100);
}

static Spread *spread_new(Arena *arena, size_t len, int32_t count, int32_t sides) {
    Spread *spread = NEW(arena, Spread);
    spread->len = len;
    spread->values = NEW_ARRAY(arena, int32_t, len);
    spread->ways = arena_zeroed(arena, len, sizeof(mpz_t));
    for (size_t i = 0; i < len; i++) {
        mpz_init(spread->ways[i]);
    }
    mpz_init(spread->total);
    mpz_ui_pow_ui(spread->total, (unsigned long)sides, (unsigned long)count);
    return spread;
}

// Drops the values that cannot come up.
static Spread *spread_tidy(Spread *spread) {
    size_t kept = 0;
    for (size_t i = 0; i < spread->len; i++) {
        if (mpz_sgn(spread->ways[i]) != 0) {
            spread->values[kept] = spread->values[i];
            mpz_swap(spread->ways[kept++], spread->ways[i]);
        }
    }
    for (size_t i = kept; i < spread->len; i++) {
        mpz_clear(spread->ways[i]);
    }
    spread->len = kept;
    return spread;
}

// One more die makes each entry the sum of the `sides` entries up to it: a difference of running totals.
static void add_die(mpz_t *ways, size_t len, size_t sides) {
    for (size_t i = 1; i < len; i++) {
        mpz_add(ways[i], ways[i], ways[i - 1]);
    }
    for (size_t i = len - 1; i >= sides; i--) {
        mpz_sub(ways[i], ways[i], ways[i - sides]);
    }
}

Spread *spread_of_total(Arena *arena, Dice dice) {
    const int32_t least = dice_least(dice);
    Spread *spread = spread_new(arena, (size_t)(dice_most(dice) - least) + 1, dice.count, dice.sides);
    for (size_t i = 0; i < spread->len; i++) {
        spread->values[i] = least + (int32_t)i;
        mpz_set_ui(spread->ways[i], dice.digits ? dice_can_give(dice, spread->values[i]) : i == 0);
    }
    for (size_t die = 1; !dice.digits && die <= (size_t)dice.count; die++) {
        add_die(spread->ways, die * (size_t)(dice.sides - 1) + 1, (size_t)dice.sides);
    }
    return spread_tidy(spread);
}

Spread *spread_of_hits(Arena *arena, int32_t count, int32_t hits, int32_t sides) {
    Spread *spread = spread_new(arena, (size_t)count + 1, count, sides);
    mpz_t power;
    mpz_init(power);
    for (int32_t i = 0; i <= count; i++) {
        spread->values[i] = i;
        mpz_bin_uiui(spread->ways[i], (unsigned long)count, (unsigned long)i);
        mpz_ui_pow_ui(power, (unsigned long)hits, (unsigned long)i);
        mpz_mul(spread->ways[i], spread->ways[i], power);
        mpz_ui_pow_ui(power, (unsigned long)(sides - hits), (unsigned long)(count - i));
        mpz_mul(spread->ways[i], spread->ways[i], power);
    }
    mpz_clear(power);
    return spread_tidy(spread);
}

void spread_clear(Spread *spread) {
    for (size_t i = 0; i < spread->len; i++) {
        mpz_clear(spread->ways[i]);
    }
    mpz_clear(spread->total);
    spread->len = 0;
}
