// A command line, read into a Cli.
#include "cli/commands.h"
#include "core/suggest.h"
#include "core/words.h"

#include <getopt.h>
#include <unistd.h>

enum { OPERAND = 1, FIRST_LONG = 256 }; // getopt_long's answers: an option without a letter is FIRST_LONG + its index

static bool refuse_option(Cli *cli, const OptionList *known, Str typed) {
    Arena *arena = cli->ctx.arena;
    Strs names = {0};
    for (size_t i = 0; i < known->len; i++) {
        PUSH(arena, &names, str_format(arena, "--%s", known->at[i]->name));
    }
    const char *hint = did_you_mean(arena, typed, &names);
    if (!*hint) {
        hint = file_exists(&cli->ctx, typed) ? "; put -- before a file whose name starts with a dash"
                                             : str_format(arena, "; see 'emend %s --help'", cli->command->name).p;
    }
    return fail(&cli->ctx, NOWHERE, MSG_COMMAND_OPTION_UNKNOWN, cli->command->name, FMT(typed), hint);
}

static int code_of(const OptionList *known, size_t index) {
    return known->at[index]->letter ? known->at[index]->letter : FIRST_LONG + (int)index;
}

// `code` is getopt_long's answer for `word`. It would take "--vie" for "--view", which a later option could spoil,
// and "-output" for "-o utput"; so an option must be spelt out.
static bool take_option(Cli *cli, const OptionList *known, int code, Str word) {
    const bool is_long = str_starts(word, S("--"));
    const Str typed = is_long ? str_cut(&word, '=') : word;
    const bool faulty = code == '?' || code == ':';
    const Option *option = NULL;
    for (size_t i = 0; i < known->len; i++) {
        option = code_of(known, i) == (faulty ? optopt : code) ? known->at[i] : option;
    }
    if (!option || (is_long ? !str_eq(str_from(typed, 2), str_of(option->name)) : typed.len != 2)) {
        return refuse_option(cli, known, typed);
    }
    if (code == '?') {
        return fail(&cli->ctx, NOWHERE, MSG_OPTION_TAKES_NOTHING, option->name);
    }
    if (option->value && (faulty || !*optarg)) {
        return fail(&cli->ctx, NOWHERE, MSG_OPTION_NEEDS_VALUE, option->name, option->value);
    }
    cli_add(cli, option->name, option->value ? optarg : NULL);
    return true;
}

// Some C libraries' getopt_long stops at "-", as it does at "--".
static int next_code(int argc, char *const *argv, const char *letters, const struct option *longs) {
    if (optind < argc && strcmp(argv[optind], "-") == 0) {
        optarg = argv[optind++];
        return OPERAND;
    }
    return getopt_long(argc, argv, letters, longs, NULL);
}

static bool take_words(Cli *cli, int argc, char *const *argv) {
    Arena *arena = cli->ctx.arena;
    const OptionList known = command_options(arena, cli->command);
    struct option *longs = NEW_ARRAY(arena, struct option, known.len + 1);
    Buf letters = {.arena = arena};
    buf_add(&letters, S("-:")); // operands come in their turn, and nothing is printed
    for (size_t i = 0; i < known.len; i++) {
        const Option *option = known.at[i];
        longs[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, code_of(&known, i)};
        if (option->letter) {
            buf_format(&letters, "%c%s", option->letter, option->value ? ":" : "");
        }
    }
    for (int at = optind, code; (code = next_code(argc, argv, buf_str(&letters).p, longs)) != -1; at = optind) {
        if (code == OPERAND) {
            PUSH(arena, &cli->operands, str_of(optarg));
        } else if (!take_option(cli, &known, code, str_of(argv[at]))) {
            return false;
        }
    }
    for (int i = optind; i < argc; i++) {
        PUSH(arena, &cli->operands, str_of(argv[i]));
    }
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

static bool choose_format(Cli *cli) {
    Arena *arena = cli->ctx.arena;
    const char *accepted = cli->command->formats;
    const Strs formats = split_words(arena, str_of(accepted));
    const Strs asked = cli_take(cli, "to");
    Str format = format_spelling(arena, asked.len ? LAST(&asked) : path_extension(cli->output));
    if (!asked.len && !str_in(format, accepted) && !str_in(format, "md html pdf xml json docx doc odt rtf epub")) {
        format = formats.at[0];
    }
    if (!str_in(format, accepted)) {
        return fail(&cli->ctx, (Where){asked.len ? S("") : cli->output, 0}, MSG_COMMAND_FORMAT, cli->command->name,
                    FMT(format), FMT(str_join(arena, &formats, S(", "))), did_you_mean(arena, format, &formats));
    }
    cli->format = str_c(arena, format);
    return true;
}

static bool reads_input_once(Ctx *ctx, const Strs *operands) {
    const size_t first = strs_find(operands, S("-"));
    if (first != NOT_FOUND && strs_have(&(Strs){operands->at + first + 1, operands->len - first - 1}, S("-"))) {
        return fail(ctx, NOWHERE, MSG_INPUT_TWICE);
    }
    return true;
}

// The stamp is drawn on pages that have their own.
static bool shows_pictures(const Cli *cli) {
    const bool is_stamp = str_eq(option_value(cli->ctx.arena, cli->options.at, "view"), S("stamp"));
    const Str format = str_of(cli->format);
    return str_in(format, "docx") || (cli->command->shows_pictures && !is_stamp && !str_in(format, "text json"));
}

// What the library should know of where its result is going.
static void describe_output(Cli *cli) {
    const bool to_screen = str_eq(cli->output, S("-")) && isatty(STDOUT_FILENO);
    if (to_screen) {
        cli_add(cli, "bars", NULL);
    }
    if (to_screen && takes_colour(STDOUT_FILENO)) {
        cli_add(cli, "colour", NULL);
    }
    if (!shows_pictures(cli)) {
        cli_add(cli, "words-only", NULL);
    }
}

bool args_parse(Cli *cli, int argc, char *const *argv) {
    const Command *command = cli->command;
    if (!take_words(cli, argc, argv)) {
        return false;
    }
    if (option_given(cli->options.at, "help")) {
        return true;
    }
    if (cli->operands.len < command->least || cli->operands.len > command->most) {
        return fail(&cli->ctx, NOWHERE, MSG_OPERAND_COUNT, cli->operands.len < command->least ? "few" : "many",
                    command->name, command->operands);
    }
    if (option_given(cli->options.at, "output")) {
        cli->output = option_value(cli->ctx.arena, cli->options.at, "output");
    }
    if (!reads_input_once(&cli->ctx, &cli->operands) || (command->formats && !choose_format(cli))) {
        return false;
    }
    describe_output(cli);
    return true;
}
