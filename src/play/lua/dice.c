// Dice for procedures: given by the user, rolled from a seed, or chosen by the search for the odds.
#include "play/lua/runner.h"

#include <math.h>

enum { MOST_COUNTED = 1000 };

static void count_rolls(Runner *runner, int32_t dice) {
    if (runner->loading) {
        luaL_error(runner->lua, "dice can be rolled only while a procedure runs");
    }
    if (runner->rolls + (size_t)dice > SCRIPT_ROLLS) {
        runner_end(runner, ENDED_BROKEN, runner_where(runner), "the script passed its limit of %d dice", SCRIPT_ROLLS);
    }
}

static int32_t next_face(Runner *runner, int32_t sides, Str purpose) {
    const Call *call = runner->call;
    const char *joint = purpose.len > 0 ? " for " : "";
    if (call->dice_given && runner->rolls == call->faces.len) {
        runner_end(runner, ENDED_NO_DICE, NOWHERE, "more dice are needed: number %zu is a d%d%s%.*s", runner->rolls + 1,
                   sides, joint, FMT(purpose));
    }
    int32_t face = call->dice_given ? call->faces.at[runner->rolls] : roller_face(&runner->roller, sides);
    runner->rolls++;
    if (!dice_read_faces((Dice){.count = 1, .sides = sides}, &face)) {
        runner_end(runner, ENDED_REFUSED, NOWHERE, "die number %zu is a d%d%s%.*s, which cannot show %d", runner->rolls,
                   sides, joint, FMT(purpose), face);
    }
    WIRE(runner->wire, WIRE_FACE, WIRE_NUMBER(face));
    return face;
}

static Buf opening(Runner *runner, Dice dice, Str purpose) {
    Buf text = {.arena = &runner->scratch};
    buf_format(&text, "Roll %s%s%.*s: ", dice_name(&runner->scratch, dice).p, purpose.len > 0 ? " for " : "",
               FMT(purpose));
    return text;
}

int32_t throw_dice(Runner *runner, Dice dice, Str purpose) {
    count_rolls(runner, dice.count);
    if (runner->explorer) {
        return explore_throw(runner, dice, -1);
    }
    int32_t faces[DICE_MOST];
    const char *joint = dice.digits ? " and " : " + ";
    Buf text = opening(runner, dice, purpose);
    for (int32_t i = 0; i < dice.count; i++) {
        faces[i] = next_face(runner, dice.sides, purpose);
        buf_format(&text, "%s%d", i == 0 ? "" : joint, faces[i]);
    }
    const int32_t total = dice_total(dice, faces);
    if (dice.plus != 0) {
        buf_format(&text, " %c %d", dice.plus < 0 ? '-' : '+', dice.plus < 0 ? -dice.plus : dice.plus);
    }
    if (dice.count > 1 || dice.plus != 0) {
        buf_format(&text, " = %d", total);
    }
    buf_char(&text, '.');
    narrate(runner, buf_str(&text));
    return total;
}

static Dice check_dice(lua_State *lua, int index) {
    Dice dice = {0};
    const char *text = luaL_checkstring(lua, index);
    if (!dice_parse(str_of(text), &dice)) {
        luaL_error(lua, "'%s' is no dice; write them as d6, 2d6+1, d100 or d66, with at most %d dice of %d sides", text,
                   DICE_MOST, DICE_MOST_SIDES);
    }
    return dice;
}

static Str check_purpose(lua_State *lua, int index) {
    arena_reset(&runner_of(lua)->scratch);
    return lua_isnoneornil(lua, index) || !runner_traces(runner_of(lua)) ? S("") : value_text(lua, index);
}

// emend.roll(dice, purpose)
static int roll(lua_State *lua) {
    const Dice dice = check_dice(lua, 1);
    lua_pushinteger(lua, throw_dice(runner_of(lua), dice, check_purpose(lua, 2)));
    return 1;
}

static int32_t count_faces(Runner *runner, Dice dice, int32_t least, int32_t most, Str purpose) {
    Buf text = opening(runner, dice, purpose);
    int32_t hits = 0;
    for (int32_t i = 0; i < dice.count; i++) {
        const int32_t face = next_face(runner, dice.sides, purpose);
        hits += face >= least && face <= most;
        buf_format(&text, "%s%d", i == 0 ? "" : ", ", face);
    }
    const Band wanted = {{least > 1 || most == dice.sides, false, fraction_whole(least)},
                         {most < dice.sides || least == most, false, fraction_whole(most)}};
    buf_format(&text, ". Showing %s: %d.", band_text(&runner->scratch, wanted).p, hits);
    narrate(runner, buf_str(&text));
    return hits;
}

// emend.count { dice, die, min, max, purpose }
static int count(lua_State *lua) {
    Runner *runner = runner_of(lua);
    arena_reset(&runner->scratch);
    options_check(lua, 1, "dice die min max purpose");
    const Str die = option_text(lua, 1, "die");
    const Str purpose = option_text(lua, 1, "purpose");
    const double number = option_number(lua, 1, "dice", 1);
    Dice dice = {0};
    if (!dice_parse(die.p ? die : S("d6"), &dice) || dice.count != 1 || dice.plus != 0) {
        return luaL_error(lua, "'die' must be one plain die, such as d6");
    }
    if (!(number >= 0 && number <= MOST_COUNTED) || number != (int32_t)number) {
        return luaL_error(lua, "'dice' must be a whole number from 0 to %d", MOST_COUNTED);
    }
    dice.count = (int32_t)number;
    const int32_t least = (int32_t)fmin(fmax(ceil(option_number(lua, 1, "min", 1)), 1), dice.sides + 1);
    const int32_t most = (int32_t)fmax(fmin(floor(option_number(lua, 1, "max", dice.sides)), dice.sides), 0);
    count_rolls(runner, dice.count);
    if (runner->explorer) {
        lua_pushinteger(lua, explore_throw(runner, dice, MAX(most - least + 1, 0)));
    } else {
        lua_pushinteger(lua, dice.count > 0 ? count_faces(runner, dice, least, most, purpose) : 0);
    }
    return 1;
}

void throws_open(lua_State *lua) { luaL_setfuncs(lua, (const luaL_Reg[]){{"roll", roll}, {"count", count}, {0}}, 0); }
