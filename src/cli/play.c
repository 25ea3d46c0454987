#include "cli/play.h"

#include "core/words.h"

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

PlayStyle play_style(const Args *args) {
    return (PlayStyle){.json = cli_format(args) == FORMAT_JSON,
                       .bars = str_eq(args->output, S("-")) && isatty(STDOUT_FILENO)};
}

bool play_dice(Ctx *ctx, const Args *args, Call *call) {
    if (args_has(args, "dice") + args_has(args, "seed") + args_has(args, "odds") > 1) {
        report(ctx, ERROR, (Where){0}, "give only one of --dice, --seed and --odds");
        return false;
    }
    int64_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) != (ssize_t)sizeof seed) {
        seed = time(NULL);
    }
    if (!args_int(ctx, args, "seed", 0, INT64_C(999999999999999999), &seed)) {
        return false;
    }
    call->seed = (uint64_t)seed;
    call->dice_given = args_has(args, "dice");
    return faces_parse(ctx, (Where){0}, args_value(args, "dice"), &call->faces);
}

Edition *play_edition(Ctx *ctx, const Args *args) {
    Edition *edition = cli_edition(ctx, args, SIZE_MAX);
    const size_t unsettled = edition ? edition_unsettled(edition) : 0;
    if (unsettled > 0) {
        report(ctx, WARNING, (Where){book_path(edition->book)},
               "%zu edit%s did not apply, so a figure may be out of date; 'emend check' says which", unsettled,
               plural_s(unsettled));
    }
    return edition;
}
