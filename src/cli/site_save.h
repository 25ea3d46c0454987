// Saving a site over an earlier one.
#pragma once

#include "core/ctx.h"

// Puts all the files in `folder`, or none. A list kept there tells which files are an earlier site's: those that are
// no longer wanted go. Any other file, or one that was changed since, is neither replaced nor removed.
bool site_save(Ctx *ctx, const Strs *inputs, const emend_file *const *files, Str folder);
