#include "core/options.h"

#include "core/suggest.h"
#include "core/words.h"

static const emend_option *last_given(Options options, const char *name) {
    const emend_option *last = NULL;
    for (; options && options->name; options++) {
        last = strcmp(options->name, name) == 0 ? options : last;
    }
    return last;
}

bool option_given(Options options, const char *name) { return last_given(options, name) != NULL; }

size_t options_given(Options options, const char *names) {
    Arena scratch = {0};
    const Strs wanted = split_words(&scratch, str_of(names));
    size_t count = 0;
    for (size_t i = 0; i < wanted.len; i++) {
        count += option_given(options, str_c(&scratch, wanted.at[i]));
    }
    arena_free(&scratch);
    return count;
}

Str option_value(Arena *arena, Options options, const char *name) {
    const emend_option *given = last_given(options, name);
    return given ? str_copy(arena, str_of(given->value)) : S("");
}

Strs option_values(Arena *arena, Options options, const char *name) {
    Strs values = {0};
    for (; options && options->name; options++) {
        if (strcmp(options->name, name) == 0) {
            PUSH(arena, &values, str_copy(arena, str_of(options->value)));
        }
    }
    return values;
}

bool option_int(Ctx *ctx, Options options, const char *name, int64_t least, int64_t most, int64_t *value) {
    const emend_option *given = last_given(options, name);
    int64_t number = 0;
    if (given && (!str_to_int(str_of(given->value), &number) || number < least || number > most)) {
        return fail(ctx, NOWHERE, MSG_OPTION_NOT_NUMBER, name, (long long)least, (long long)most,
                    FMT(str_of(given->value)));
    }
    *value = given ? number : *value;
    return true;
}

bool option_word(Ctx *ctx, Options options, const char *name, const char *words, size_t *index) {
    const emend_option *given = last_given(options, name);
    if (!given) {
        return true;
    }
    const Strs choices = split_words(ctx->arena, str_of(words));
    for (size_t i = 0; i < choices.len; i++) {
        if (str_ieq(str_of(given->value), choices.at[i])) {
            *index = i;
            return true;
        }
    }
    const Str list = str_join(ctx->arena, &choices, S(", "));
    return fail(ctx, NOWHERE, MSG_OPTION_NOT_WORD, name, FMT(list), FMT(str_of(given->value)),
                did_you_mean(ctx->arena, str_of(given->value), &choices));
}
