#include "cli/commands.h"

#include "core/suggest.h"

const Command *command_at(size_t index) {
    static const Command *(*const commands[])(void) = {
        command_apply, command_explain, command_review, command_show,  command_diff, command_check,
        command_table, command_run,     command_qrs,    command_build, command_init,
    };
    return index < COUNT_OF(commands) ? commands[index]() : NULL;
}

const Command *command_named(Ctx *ctx, Str name) {
    Strs names = {0};
    for (size_t i = 0; command_at(i); i++) {
        PUSH(ctx->arena, &names, str_of(command_at(i)->name));
        if (str_eq(name, LAST(&names))) {
            return command_at(i);
        }
    }
    const char *hint = did_you_mean(ctx->arena, name, &names);
    report(ctx, NOWHERE, MSG_COMMAND_UNKNOWN, FMT(name), *hint ? hint : "; see 'emend --help'");
    return NULL;
}

static const struct {
    unsigned group; // 0 for every command
    Option option;
} SHARED[] = {
    {OPTIONS_OUTPUT, {"output", "FILE", "write here, not to standard output; the name implies the format", 'o'}},
    {OPTIONS_OUTPUT, {"to", "FORMAT", "the format to write"}},
    {OPTIONS_CHOICE, {"as-of", "VERSION", "stop after this version or date (default: the latest)"}},
    {OPTIONS_CHOICE, {"with", "MODULE", "turn a module on; may be repeated"}},
    {OPTIONS_BOOK, {"fixes", "FILE", "corrections to the sheets' entries or to the base; may be repeated"}},
    {OPTIONS_BOOK,
     {"counting", "WORDS",
      "how the sheets count: plain, or any of headings, bullets, skip-carried, other-printing and pages+N, with "
      "commas between"}},
    {OPTIONS_BOOK, {"encoding", "NAME", ENCODING_HELP}},
    {OPTIONS_BOOK,
     {"page-map", "MAP", "a PDF's folios, if they are not found: 3=1 says that its third page is page 1"}},
    {OPTIONS_BOOK,
     {"tracked", "HOW",
      "a Word rulebook's tracked changes: accept (default), reject, or unedited, which keeps only emend's own"}},
    {OPTIONS_BOOK, {"author", "NAME", "accept only this editor's tracked changes; may be repeated"}},
    {OPTIONS_BOOK, {"force", NULL, "apply a sheet even if it seems to be for another book"}},
    {OPTIONS_BOOK, {"allow-outside", NULL, "let the book use files from outside its folder"}},
    {OPTIONS_LOOK, {"templates", "DIR", "your own CSS or XSLT, which overrides only what it names"}},
    {OPTIONS_LOOK, {"paper", "SIZE", "a4 or letter (default: a4, but a PDF's own size for its slips and stamp)"}},
    {OPTIONS_LOOK, {"columns", "N", "columns on a printed page"}},
    {0, {"help", NULL, "show this help", 'h'}},
};

static bool declares(const Command *command, const char *name) {
    const Option *option = command->options;
    while (option && option->name && strcmp(option->name, name) != 0) {
        option++;
    }
    return option && option->name;
}

OptionList command_options(Arena *arena, const Command *command) {
    OptionList options = {0};
    for (const Option *option = command->options; option && option->name; option++) {
        PUSH(arena, &options, option);
    }
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        if ((SHARED[i].group == 0 || command->groups & SHARED[i].group) && !declares(command, SHARED[i].option.name)) {
            PUSH(arena, &options, &SHARED[i].option);
        }
    }
    return options;
}
