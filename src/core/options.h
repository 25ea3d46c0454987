// Reading a list of options, as emend.h has them. The list may be NULL.
#pragma once

#include "core/ctx.h"

typedef const emend_option *Options;

bool option_given(Options options, const char *name);
size_t options_given(Options options, const char *names); // how many of these, which have spaces between

// Values are copied, since the caller's need not last. The last one given; empty if none is.
Str option_value(Arena *arena, Options options, const char *name);
Strs option_values(Arena *arena, Options options, const char *name);

// Leaves `*value` alone if the option is absent. False after reporting one that is no integer in [least, most].
bool option_int(Ctx *ctx, Options options, const char *name, int64_t least, int64_t most, int64_t *value);

// The position of the option's value among the space-separated `words`, in the same way.
bool option_word(Ctx *ctx, Options options, const char *name, const char *words, size_t *index);
