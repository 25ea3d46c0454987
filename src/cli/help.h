// The commands described for people: --help, the man page and the shell's completion.
#pragma once

#include "cli/cli.h"

void help_overview(Buf *out);
void help_command(const Command *command, Buf *out);

// What the option does for this command.
Str option_help(Arena *arena, const Command *command, const Option *option);
