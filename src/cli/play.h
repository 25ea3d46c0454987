// What `emend table` and `emend run` share.
#pragma once

#include "cli/cli.h"
#include "write/play.h"

PlayStyle play_style(const Args *args);

// Reads --dice and --seed into a call; with neither, the seed is random. False after reporting why not.
bool play_dice(Ctx *ctx, const Args *args, Call *call);

// The edition, with a warning if edits that did not apply may leave its figures out of date.
Edition *play_edition(Ctx *ctx, const Args *args);
