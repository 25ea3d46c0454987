#include "sheet/shift.h"

#include "core/pattern.h"

// Its runs of figures, its runs of letters, and what parts them.
static Strs parts_of(Arena *arena, Str number) {
    PATTERN(PART, "(?s)\\d++|[A-Za-z]++|.");
    Strs parts = {0};
    for (Groups part; pattern_take(&PART, &number, &part);) {
        PUSH(arena, &parts, part.at[0]);
    }
    return parts;
}

static Str part_shifted(Arena *arena, Str from, Str to, Str part) {
    int64_t values[3];
    if (str_eq(part, from)) {
        return to;
    }
    if (str_to_int(from, &values[0]) && str_to_int(to, &values[1]) && str_to_int(part, &values[2])) {
        const long long value = values[2] + values[1] - values[0];
        return value >= 0 ? str_format(arena, "%0*lld", part.p[0] == '0' ? (int)part.len : 1, value) : S("");
    }
    const int letter = str_at(part, 0) + str_at(to, 0) - str_at(from, 0);
    const bool are_letters = from.len == 1 && to.len == 1 && part.len == 1 && is_alpha(part.p[0]);
    return are_letters && letter > 0 && letter <= 'z' && is_alpha((char)letter) ? str_format(arena, "%c", letter)
                                                                                : S("");
}

Str number_shifted(Arena *arena, Str from, Str to, Str number) {
    if (str_eq(number, from)) {
        return to;
    }
    const Strs old = parts_of(arena, from);
    const Strs new = parts_of(arena, to);
    const Strs parts = parts_of(arena, number);
    size_t moving = old.len == new.len ? old.len : 0; // from 1
    while (moving > 0 && str_eq(old.at[moving - 1], new.at[moving - 1])) {
        moving--;
    }
    if (moving == 0 || parts.len < moving) {
        return S("");
    }
    for (size_t i = 0; i + 1 < moving; i++) {
        if (!str_eq(parts.at[i], old.at[i])) {
            return S("");
        }
        parts.at[i] = new.at[i];
    }
    parts.at[moving - 1] = part_shifted(arena, old.at[moving - 1], new.at[moving - 1], parts.at[moving - 1]);
    return parts.at[moving - 1].len ? str_join(arena, &parts, S("")) : S("");
}
