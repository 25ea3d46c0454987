// The list of commands, and the options that each accepts.
#pragma once

#include "cli/cli.h"

// In the order of the help; NULL past the last.
const Command *command_at(size_t index);

// NULL after reporting the nearest name.
const Command *command_named(Ctx *ctx, Str name);

typedef VEC(const Option *) OptionList;

// Its own, then those of its groups, then --help.
OptionList command_options(Arena *arena, const Command *command);

// Reads the command's options and operands; `argv[0]` is its name. False after reporting a mistake.
bool args_parse(Cli *cli, int argc, char *const *argv);
