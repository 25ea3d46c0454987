// A command line, read into Args.
#include "cli/commands.h"
#include "core/file.h"
#include "core/suggest.h"
#include "core/words.h"

// `typed` is "--name" or "-x".
static const Option *find_option(Ctx *ctx, const Command *command, Str typed) {
    const OptionList options = command_options(ctx->arena, command);
    Strs names = {0};
    for (size_t i = 0; i < options.len; i++) {
        PUSH(ctx->arena, &names, str_format(ctx->arena, "--%s", options.at[i]->name));
        if (str_eq(typed, LAST(&names)) || (typed.len == 2 && typed.p[1] == options.at[i]->letter)) {
            return options.at[i];
        }
    }
    const char *hint = did_you_mean(ctx->arena, typed, &names);
    if (!*hint) {
        hint = file_exists(ctx, typed) ? "; put -- before a file whose name starts with a dash"
                                       : str_format(ctx->arena, "; see 'emend %s --help'", command->name).p;
    }
    report(ctx, ERROR, (Where){0}, "%s has no option '%.*s'%s", command->name, FMT(typed), hint);
    return NULL;
}

// Reads the option at `*at`, and moves to its last word.
static bool parse_option(Ctx *ctx, const Strs *words, size_t *at, Args *args) {
    const Str word = words->at[*at];
    const size_t equals = str_starts(word, S("--")) ? str_find_char(word, '=') : NOT_FOUND;
    Given given = {find_option(ctx, args->command, str_slice(word, 0, equals))};
    if (!given.option) {
        return false;
    }
    if (equals != NOT_FOUND && !given.option->value) {
        report(ctx, ERROR, (Where){0}, "--%s takes no value", given.option->name);
        return false;
    }
    if (equals != NOT_FOUND) {
        given.value = str_from(word, equals + 1);
    } else if (given.option->value && *at + 1 < words->len) {
        given.value = words->at[++*at];
    }
    if (given.option->value && given.value.len == 0) {
        report(ctx, ERROR, (Where){0}, "--%s needs a value: %s", given.option->name, given.option->value);
        return false;
    }
    PUSH(ctx->arena, &args->given, given);
    return true;
}

static Str format_spelling(Arena *arena, Str name) {
    if (str_in(name, "txt")) {
        return S("text");
    }
    if (str_in(name, "markdown")) {
        return S("md");
    }
    return str_in(name, "htm") ? S("html") : str_lower(arena, name);
}

static bool choose_format(Ctx *ctx, Args *args) {
    const char *accepted = args->command->formats;
    args->output = args_has(args, "output") ? args_value(args, "output") : S("-");
    if (!accepted || !*accepted) {
        return true;
    }
    const Strs formats = split_words(ctx->arena, str_of(accepted));
    const Str implied = format_spelling(ctx->arena, path_extension(args->output));
    if (args_has(args, "to")) {
        args->format = format_spelling(ctx->arena, args_value(args, "to"));
    } else if (str_in(implied, accepted) || str_in(implied, "md html pdf xml json docx doc odt rtf epub")) {
        args->format = implied;
    } else {
        args->format = formats.at[0];
    }
    if (!str_in(args->format, accepted)) {
        const Str list = str_join(ctx->arena, &formats, S(", "));
        report(ctx, ERROR, (Where){args_has(args, "to") ? S("") : args->output, 0},
               "%s cannot write '%.*s', only %.*s%s", args->command->name, FMT(args->format), FMT(list),
               did_you_mean(ctx->arena, args->format, &formats));
        return false;
    }
    return true;
}

static bool reads_input_once(Ctx *ctx, const Strs *operands) {
    const size_t first = strs_find(operands, S("-"));
    if (first != NOT_FOUND && strs_have(&(Strs){operands->at + first + 1, operands->len - first - 1}, S("-"))) {
        report(ctx, ERROR, (Where){0}, "'-' stands twice, but standard input holds only one file");
        return false;
    }
    return true;
}

bool args_parse(Ctx *ctx, const Command *command, const Strs *words, Args *args) {
    *args = (Args){.command = command};
    bool options_over = false;
    for (size_t i = 0; i < words->len; i++) {
        const Str word = words->at[i];
        if (options_over || word.len < 2 || word.p[0] != '-') {
            PUSH(ctx->arena, &args->operands, word);
        } else if (str_eq(word, S("--"))) {
            options_over = true;
        } else if (!parse_option(ctx, words, &i, args)) {
            return false;
        }
    }
    if (args_has(args, "help")) {
        return true;
    }
    if (args->operands.len < command->least || args->operands.len > command->most) {
        report(ctx, ERROR, (Where){0}, "too %s arguments; usage: emend %s %s",
               args->operands.len < command->least ? "few" : "many", command->name, command->operands);
        return false;
    }
    return reads_input_once(ctx, &args->operands) && choose_format(ctx, args);
}

static const Given *last_given(const Args *args, const char *name) {
    for (size_t i = args->given.len; i-- > 0;) {
        if (strcmp(args->given.at[i].option->name, name) == 0) {
            return &args->given.at[i];
        }
    }
    return NULL;
}

bool args_has(const Args *args, const char *name) { return last_given(args, name) != NULL; }

Str args_value(const Args *args, const char *name) {
    const Given *given = last_given(args, name);
    return given ? given->value : S("");
}

Strs args_values(Arena *arena, const Args *args, const char *name) {
    Strs values = {0};
    for (size_t i = 0; i < args->given.len; i++) {
        if (strcmp(args->given.at[i].option->name, name) == 0) {
            PUSH(arena, &values, args->given.at[i].value);
        }
    }
    return values;
}

bool args_int(Ctx *ctx, const Args *args, const char *name, int64_t least, int64_t most, int64_t *value) {
    const Given *given = last_given(args, name);
    int64_t number = 0;
    if (given && (!str_to_int(given->value, &number) || number < least || number > most)) {
        report(ctx, ERROR, (Where){0}, "--%s takes a whole number from %lld to %lld, not '%.*s'", name,
               (long long)least, (long long)most, FMT(given->value));
        return false;
    }
    *value = given ? number : *value;
    return true;
}

bool args_word(Ctx *ctx, const Args *args, const char *name, const char *words, size_t *index) {
    const Given *given = last_given(args, name);
    if (!given) {
        return true;
    }
    const Strs choices = split_words(ctx->arena, str_of(words));
    for (size_t i = 0; i < choices.len; i++) {
        if (str_ieq(given->value, choices.at[i])) {
            *index = i;
            return true;
        }
    }
    const Str list = str_join(ctx->arena, &choices, S(", "));
    report(ctx, ERROR, (Where){0}, "--%s takes one of %.*s, not '%.*s'%s", name, FMT(list), FMT(given->value),
           did_you_mean(ctx->arena, given->value, &choices));
    return false;
}
