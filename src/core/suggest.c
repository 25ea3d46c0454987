#include "core/suggest.h"

enum { LONGEST = 255 };

size_t edit_distance(Str a, Str b, size_t most) {
    if (a.len > LONGEST || b.len > LONGEST || MAX(a.len, b.len) - MIN(a.len, b.len) > most) {
        return most + 1;
    }
    uint16_t rows[3][LONGEST + 1];
    for (size_t j = 0; j <= b.len; j++) {
        rows[0][j] = (uint16_t)j;
    }
    for (size_t i = 1; i <= a.len; i++) {
        uint16_t *row = rows[i % 3];
        const uint16_t *above = rows[(i + 2) % 3];
        const uint16_t *two_above = rows[(i + 1) % 3];
        const char x = to_lower(a.p[i - 1]);
        size_t least = row[0] = (uint16_t)i;
        for (size_t j = 1; j <= b.len; j++) {
            const char y = to_lower(b.p[j - 1]);
            int cost = MIN(above[j - 1] + (x != y), MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && x == to_lower(b.p[j - 2]) && y == to_lower(a.p[i - 2])) {
                cost = MIN(cost, two_above[j - 2] + 1);
            }
            row[j] = (uint16_t)cost;
            least = MIN(least, (size_t)cost);
        }
        if (least > most) {
            return most + 1;
        }
    }
    return MIN((size_t)rows[a.len % 3][b.len], most + 1);
}

Str nearest_name(Str typed, const Strs *choices) {
    const size_t allowed = typed.len < 5 ? 1 : 2 + (typed.len >= 10);
    size_t best = allowed + 1;
    Str nearest = {0};
    for (size_t i = 0; i < choices->len; i++) {
        const Str choice = choices->at[i];
        size_t distance = edit_distance(typed, choice, allowed);
        if (distance > allowed && typed.len >= 3 && str_istarts(choice, typed)) {
            distance = allowed;
        }
        if (distance < best) {
            best = distance;
            nearest = choice;
        }
    }
    return nearest;
}

const char *did_you_mean(Arena *arena, Str typed, const Strs *choices) {
    const Str nearest = nearest_name(typed, choices);
    return nearest.len ? str_format(arena, "; did you mean '%.*s'?", FMT(nearest)).p : "";
}
