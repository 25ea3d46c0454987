// emend table: list the tables, look up a cell, roll, give odds.
#include "cli/play.h"

enum { MOST_MODIFIER = 1000000 };

typedef struct Asked {
    Ctx *ctx;
    const Args *args;
    const Table *table;
    Where where;
    Query query;
    Call dice;
    Buf out;
} Asked;

static bool refuse(const Asked *a, Str why) {
    report(a->ctx, ERROR, a->where, "table %.*s: %.*s", FMT(table_name(a->ctx->arena, a->table)), FMT(why));
    return false;
}

static void note_assumed_dice(const Asked *a) {
    if (a->table->rows.dice_assumed || a->table->columns.dice_assumed) {
        report(a->ctx, NOTE, a->where,
               "the table does not name its dice, so they are taken as %s; --die or book.yaml can say",
               dice_name(a->ctx->arena, table_dice(a->table)).p);
    }
}

// --dice gives each die, or their total.
static bool given_roll(const Asked *a, Dice dice, int32_t *roll) {
    const Faces *faces = &a->dice.faces;
    if (faces->len == 1 && (dice.count > 1 || dice.plus != 0) && dice_can_give(dice, faces->at[0])) {
        *roll = faces->at[0];
        return true;
    }
    if (faces->len == (size_t)dice.count && !dice_from_zero(dice) && dice_read_faces(dice, faces->at)) {
        *roll = dice_total(dice, faces->at);
        return true;
    }
    return refuse(a, str_format(a->ctx->arena, "%.*s is no roll of %s", FMT(args_value(a->args, "dice")),
                                dice_name(a->ctx->arena, dice).p));
}

static bool roll(Asked *a) {
    const Dice dice = table_dice(a->table);
    int32_t rolled = roller_roll(&(Roller){a->dice.seed}, dice);
    Found found;
    Str why;
    if (dice.count > 0 && a->dice.dice_given && !given_roll(a, dice, &rolled)) {
        return false;
    }
    if (!table_lookup_roll(a->ctx->arena, a->table, &a->query, rolled, &found, &why)) {
        return refuse(a, why);
    }
    note_assumed_dice(a);
    write_lookup(a->table, &found, &rolled, play_style(a->args), &a->out);
    return true;
}

static bool give_odds(Asked *a) {
    TableOdds odds = {0};
    Str why;
    if (!table_odds(a->ctx->arena, a->table, &a->query, &odds, &why)) {
        return refuse(a, why);
    }
    note_assumed_dice(a);
    write_table_odds(a->table, &odds, play_style(a->args), &a->out);
    return true;
}

static bool look_up(Asked *a) {
    Found found;
    Str why;
    if (!table_lookup(a->ctx->arena, a->table, &a->query, &found, &why)) {
        const bool could_roll = a->table->rows.dice.count > 0 && a->query.row.len == 0 && a->table->rows.len > 1;
        return refuse(a, could_roll ? S("give --row, --roll or --odds") : why);
    }
    write_lookup(a->table, &found, NULL, play_style(a->args), &a->out);
    return true;
}

static bool show(Asked *a, const Doc *doc) {
    if (a->table->problem.len > 0) {
        return refuse(a, a->table->problem);
    }
    for (size_t i = 0; i < a->table->faults.len; i++) {
        const TableFault *fault = &a->table->faults.at[i];
        report(a->ctx, WARNING, block_where(doc, fault->at), "%.*s", FMT(fault->text));
    }
    note_assumed_dice(a);
    write_table(a->table, play_style(a->args), &a->out);
    return true;
}

static bool has_any(const Args *args, const char *names) {
    for (size_t i = 0; i < args->given.len; i++) {
        if (str_in(str_of(args->given.at[i].option->name), names)) {
            return true;
        }
    }
    return false;
}

static bool answer(Asked *a, const Tables *tables) {
    const Args *args = a->args;
    const bool rolls = has_any(args, "roll dice seed");
    const bool looks = has_any(args, "row col scale group mod shift");
    if (args->operands.len == 1 && !rolls && !looks && !args_has(args, "odds")) {
        if (tables->all.len == 0) {
            report(a->ctx, NOTE, (Where){args->operands.at[0]}, "it has no tables");
        }
        write_table_list(tables, play_style(args), &a->out);
        return true;
    }
    const Strs words = {args->operands.at + 1, args->operands.len - 1};
    Str why = S("name a table; without options, 'emend table' lists them");
    a->table = words.len > 0          ? table_find(a->ctx->arena, tables, str_join(a->ctx->arena, &words, S(" ")), &why)
               : tables->all.len == 1 ? tables->all.at[0]
                                      : NULL;
    if (!a->table) {
        report(a->ctx, ERROR, (Where){args->operands.at[0]}, "%.*s", FMT(why));
        return false;
    }
    a->where = block_where(tables->doc, a->table->block);
    Dice dice;
    if (args_has(args, "die")) {
        if (!dice_parse(args_value(args, "die"), &dice)) {
            return refuse(a, S("--die takes dice such as d6, 2d6, d10, d100 or d66"));
        }
        a->table = table_with_dice(a->ctx->arena, a->table, dice);
    }
    return args_has(args, "odds") ? give_odds(a) : rolls ? roll(a) : looks ? look_up(a) : show(a, tables->doc);
}

static Exit run(Ctx *ctx, const Args *args) {
    Asked a = {.ctx = ctx, .args = args, .out = {.arena = ctx->arena}};
    a.query =
        (Query){args_value(args, "row"), args_value(args, "col"), args_value(args, "scale"), args_value(args, "group")};
    if (args_has(args, "roll") && args_has(args, "odds")) {
        report(ctx, ERROR, (Where){0}, "give only one of --roll and --odds");
        return EXIT_CANNOT_RUN;
    }
    if (!args_int(ctx, args, "mod", -MOST_MODIFIER, MOST_MODIFIER, &a.query.modifier) ||
        !args_int(ctx, args, "shift", -MOST_MODIFIER, MOST_MODIFIER, &a.query.shift) ||
        !play_dice(ctx, args, &a.dice)) {
        return EXIT_CANNOT_RUN;
    }
    const Edition *edition = play_edition(ctx, args);
    const Tables *tables = edition ? edition_tables(ctx, edition) : NULL;
    return tables && answer(&a, tables) ? cli_finish(ctx, args, buf_str(&a.out), EXIT_WELL) : EXIT_CANNOT_RUN;
}

const Command *command_table(void) {
    static const Option options[] = {
        {"row", "VALUE", "a number, which finds its band, or a label or its first word"},
        {"col", "VALUE", "the same for the column; odds such as 11:4 are rounded down"},
        {"scale", "WORDS", "which of several header rows --col is on"},
        {"group", "WORDS", "which group of rows or columns, where their labels repeat"},
        {"mod", "N", "add to the row's value or the roll, stopping at the table's edge"},
        {"shift", "N", "move by columns, to the left if negative, stopping at the edge"},
        {"roll", NULL, "roll the table's dice"},
        {"dice", "N,N...", "use this roll"},
        {"die", "DICE", "the dice to roll, such as d10 or 2d6, if the table does not say"},
        {"seed", "N", "roll repeatably"},
        {"odds", NULL, "the exact odds of each result"},
        {0},
    };
    static const Command command = {
        .name = "table",
        .operands = "BOOK [NAME]",
        .summary = "list the tables, look up a cell, roll, give odds",
        .help = "Runs the tables as they are printed and amended. NAME is a rule number, words\n"
                "of the caption or heading, or a place in the list such as '#3'. With NAME alone,\n"
                "it shows how the table is read.\n\n"
                "A value that no row or column covers, or that two cover, is an error.",
        .examples = "emend table rules.pdf\n"
                    "  every table, with its size and dice\n"
                    "emend table book.yaml 9.16 --scale small-arms --col 8 --row 4 --shift 1\n"
                    "  one cell, and what the legend says of it\n"
                    "emend table rules.md weather --roll --mod 1\n"
                    "  a roll on the table whose caption has that word\n"
                    "emend table book.yaml combat --col 11:4 --odds --as-of base\n"
                    "  the odds of each result, before any errata\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
