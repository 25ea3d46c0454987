// A procedure's inputs: their declarations, and reading what the user gave for them.
#include "play/lua/runner.h"

#include "core/unicode.h"

#include <math.h>

static const char *const type_names[] = {
    [INPUT_INTEGER] = "integer", [INPUT_NUMBER] = "number", [INPUT_BOOLEAN] = "boolean", [INPUT_TEXT] = "text"};

static Str accepts(Arena *arena, const InputSpec *input) {
    static const char *const kinds[] = {[INPUT_INTEGER] = "a whole number",
                                        [INPUT_NUMBER] = "a number",
                                        [INPUT_BOOLEAN] = "yes or no",
                                        [INPUT_TEXT] = "text"};
    Buf text = {.arena = arena};
    for (size_t i = 0; i < input->choices.len; i++) {
        const char *joint = i + 1 < input->choices.len ? ", " : " or ";
        buf_format(&text, "%s%s", i == 0 ? "" : joint, input->choices.at[i].p);
    }
    buf_add(&text, input->choices.len == 0 ? str_of(kinds[input->type]) : S(""));
    if (isfinite(input->least)) {
        buf_format(&text, " from %.14g", input->least);
    }
    if (isfinite(input->most)) {
        buf_format(&text, " %s %.14g", isfinite(input->least) ? "to" : "up to", input->most);
    }
    return buf_str(&text);
}

static bool push_choice(lua_State *lua, const InputSpec *input, Str text) {
    for (size_t i = 0; i < input->choices.len; i++) {
        if (str_ieq(text, input->choices.at[i])) {
            lua_pushstring(lua, input->choices.at[i].p);
            return true;
        }
    }
    return false;
}

static bool push_item(lua_State *lua, const InputSpec *input, Str text) {
    if (input->choices.len > 0) {
        return push_choice(lua, input, text);
    }
    if (input->type == INPUT_TEXT) {
        lua_pushlstring(lua, text.p, text.len);
        return text.len > 0;
    }
    if (input->type == INPUT_BOOLEAN) {
        lua_pushboolean(lua, str_in(text, "yes true on y 1"));
        return str_in(text, "yes true on y 1 no false off n 0");
    }
    const Str folded = fold(&runner_of(lua)->scratch, text);
    Fraction value;
    if (folded.len == 0 || fraction_scan(folded, &value) != folded.len) {
        return false;
    }
    const double number = fraction_value(value);
    number_push(lua, number);
    return (input->type == INPUT_NUMBER || value.den == 1) && number >= input->least && number <= input->most;
}

// On failure `*text` is the item at fault, and the stack is untidy.
static bool push_value(lua_State *lua, const InputSpec *input, Str *text) {
    if (!input->list) {
        return push_item(lua, input, str_trim(*text));
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    for (Str rest = *text; rest.len > 0; lua_rawseti(lua, -2, ++count)) {
        *text = str_trim(str_cut(&rest, ','));
        if (!push_item(lua, input, *text)) {
            return false;
        }
    }
    return count > 0 || input->optional || input->fallback.p;
}

static InputType read_type(lua_State *lua, int index, const InputSpec *input) {
    const Str name = option_text(lua, index, "type");
    for (size_t i = 0; i < COUNT_OF(type_names); i++) {
        if (str_eq(name, str_of(type_names[i])) && (i == INPUT_TEXT || input->choices.len == 0)) {
            return (InputType)i;
        }
    }
    if (name.p || input->choices.len == 0) {
        luaL_error(lua, "input '%s' needs either choices, or a type: integer, number, boolean or text", input->name.p);
    }
    return INPUT_TEXT;
}

InputSpec input_read(lua_State *lua, int index) {
    Runner *runner = runner_of(lua);
    options_check(lua, index, "name type choices min max default optional list help");
    InputSpec input = {.name = runner_keep(runner, option_name(lua, index, "name"))};
    input.help = runner_keep(runner, option_text(lua, index, "help"));
    input.choices = option_list(lua, index, "choices");
    input.type = read_type(lua, index, &input);
    input.least = option_number(lua, index, "min", -INFINITY);
    input.most = option_number(lua, index, "max", INFINITY);
    input.optional = option_flag(lua, index, "optional");
    input.list = option_flag(lua, index, "list");
    lua_pushliteral(lua, "default");
    if (lua_rawget(lua, index) != LUA_TNIL) {
        input.fallback = runner_keep(runner, value_text(lua, -1));
        if (!push_value(lua, &input, &(Str){input.fallback.p, input.fallback.len})) {
            luaL_error(lua, "the default of '%s' must be %s", input.name.p, accepts(&runner->scratch, &input).p);
        }
    }
    return input;
}

static bool is_required(const InputSpec *input) { return !input->optional && !input->fallback.p; }

void input_describe(Runner *runner, const InputSpec *input) {
    const int flags = (input->fallback.p ? WIRE_HAS_DEFAULT : 0) | (is_required(input) ? WIRE_REQUIRED : 0) |
                      (input->list ? WIRE_LIST : 0);
    WIRE(runner->wire, WIRE_INPUT, input->name, str_of(type_names[input->type]), input->help,
         accepts(&runner->scratch, input), input->fallback, WIRE_NUMBER(flags));
}

// What was given for each input, in their order.
static Str *match_arguments(Runner *runner, const Procedure *procedure) {
    Str *given = NEW_ARRAY(runner->arena, Str, procedure->inputs.len + 1);
    for (size_t i = 0; i < runner->call->arguments.len; i++) {
        const Str argument = runner->call->arguments.at[i];
        const size_t equals = str_find_char(argument, '=');
        const Str name = str_slice(argument, 0, equals);
        const size_t at = strs_find(&procedure->input_names, name);
        if (equals == NOT_FOUND) {
            runner_end(runner, ENDED_REFUSED, NOWHERE, "'%.*s' is no input; write each as key=value", FMT(argument));
        }
        if (at == NOT_FOUND) {
            runner_end(runner, ENDED_REFUSED, NOWHERE, "%s has no input '%.*s'%s", procedure->step.name.p, FMT(name),
                       advice_for(runner->arena, name, &procedure->input_names, "it has", ""));
        }
        if (given[at].p) {
            runner_end(runner, ENDED_REFUSED, NOWHERE, "%.*s is given twice", FMT(name));
        }
        given[at] = str_from(argument, equals + 1);
    }
    return given;
}

static void need_all(Runner *runner, const Procedure *procedure, const Str *given) {
    Buf missing = {.arena = runner->arena};
    for (size_t i = 0; i < procedure->inputs.len; i++) {
        if (!given[i].p && is_required(&procedure->inputs.at[i])) {
            buf_format(&missing, " %s=", procedure->inputs.at[i].name.p);
        }
    }
    if (missing.len > 0) {
        runner_end(runner, ENDED_REFUSED, NOWHERE, "%s needs%s ('emend run BOOK' explains the inputs)",
                   procedure->step.name.p, buf_str(&missing).p);
    }
}

void inputs_push(Runner *runner, const Procedure *procedure) {
    const Str *given = match_arguments(runner, procedure);
    need_all(runner, procedure, given);
    lua_newtable(runner->lua);
    for (size_t i = 0; i < procedure->inputs.len; i++) {
        const InputSpec *input = &procedure->inputs.at[i];
        Str text = given[i].p ? given[i] : input->fallback;
        if (!text.p) {
            continue;
        }
        if (!push_value(runner->lua, input, &text)) {
            runner_end(runner, ENDED_REFUSED, NOWHERE, "%s must be %s, not '%.*s'", input->name.p,
                       accepts(runner->arena, input).p, FMT(text));
        }
        lua_setfield(runner->lua, -2, input->name.p);
    }
}
