#include "play/dice.h"

static bool scan_count(Str text, size_t *at, int32_t *value) {
    const size_t from = *at;
    int32_t read = 0;
    for (; is_digit(str_at(text, *at)) && *at - from < 6; ++*at) {
        read = read * 10 + (text.p[*at] - '0');
    }
    *value = *at > from ? read : *value;
    return *at > from;
}

bool dice_parse(Str text, Dice *dice) {
    Dice read = {.count = 1};
    size_t at = 0;
    scan_count(text, &at, &read.count);
    if (to_lower(str_at(text, at++)) != 'd') {
        return false;
    }
    if (str_at(text, at) == '%') {
        read.sides = 100;
        at++;
    } else if (!scan_count(text, &at, &read.sides)) {
        return false;
    }
    const char sign = str_at(text, at);
    if (is_one_of(sign, "+-")) {
        at++;
        if (!scan_count(text, &at, &read.plus)) {
            return false;
        }
        read.plus = sign == '-' ? -read.plus : read.plus;
    }
    if (read.count == 1 && (read.sides == 66 || read.sides == 666 || read.sides == 44 || read.sides == 88)) {
        read = (Dice){.count = read.sides > 99 ? 3 : 2, .sides = read.sides % 10, .plus = read.plus, .digits = true};
    }
    if (at != text.len || read.count < 1 || read.count > DICE_MOST || read.sides < 2 || read.sides > DICE_MOST_SIDES) {
        return false;
    }
    *dice = read;
    return true;
}

// The value if every die shows `face`.
static int32_t all_showing(Dice dice, int32_t face) {
    int32_t total = 0;
    for (int32_t i = 0; i < dice.count; i++) {
        total = (dice.digits ? total * 10 : total) + face;
    }
    return total + dice.plus;
}

int32_t dice_least(Dice dice) { return all_showing(dice, 1); }
int32_t dice_most(Dice dice) { return all_showing(dice, dice.sides); }

Str dice_name(Arena *arena, Dice dice) {
    Buf name = {.arena = arena};
    if (dice.count > 1 && !dice.digits) {
        buf_format(&name, "%d", dice.count);
    }
    buf_format(&name, "d%d", dice.digits ? dice_most(dice) - dice.plus : dice.sides);
    if (dice.plus != 0) {
        buf_format(&name, "%+d", dice.plus);
    }
    return buf_str(&name);
}

bool dice_can_give(Dice dice, int64_t value) {
    if (dice.count == 0 || value < dice_least(dice) || value > dice_most(dice)) {
        return false;
    }
    for (int64_t rest = value - dice.plus; dice.digits && rest > 0; rest /= 10) {
        if (rest % 10 < 1 || rest % 10 > dice.sides) {
            return false;
        }
    }
    return true;
}

bool dice_read_faces(Dice dice, int32_t *faces) {
    for (int32_t i = 0; i < dice.count; i++) {
        if (faces[i] == 0 && (dice.sides == 10 || dice.sides == 100)) {
            faces[i] = dice.sides;
        }
        if (faces[i] < 1 || faces[i] > dice.sides) {
            return false;
        }
    }
    return true;
}

int32_t dice_total(Dice dice, const int32_t *faces) {
    int32_t total = 0;
    for (int32_t i = 0; i < dice.count; i++) {
        total = (dice.digits ? total * 10 : total) + faces[i];
    }
    return total + dice.plus;
}

// SplitMix64. With at most a thousand sides, the remainder's bias is under one part in 10^16.
int32_t roller_face(Roller *roller, int32_t sides) {
    roller->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = roller->state;
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return (int32_t)((mixed ^ (mixed >> 31)) % (uint64_t)sides) + 1;
}

int32_t roller_roll(Roller *roller, Dice dice) {
    int32_t faces[DICE_MOST] = {0};
    for (int32_t i = 0; i < dice.count; i++) {
        faces[i] = roller_face(roller, dice.sides);
    }
    return dice_total(dice, faces);
}
