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

// Reads what follows the command's name. False after reporting a mistake.
bool args_parse(Ctx *ctx, const Command *command, const Strs *words, Args *args);
