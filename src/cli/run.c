// emend run: a procedure of the rules, step by step or as exact odds.
#include "cli/play.h"

static void add_remarks(Ctx *ctx, const Call *call, const CallResult *reply) {
    if (call->kind == CALL_LIST && reply->procedures.len == 0) {
        report(ctx, NOTE, (Where){0}, "the book has no procedures; 'procedures:' in book.yaml names their Lua files");
    }
    if (call->kind == CALL_RUN && reply->faces.len < call->faces.len) {
        report(ctx, WARNING, (Where){0}, "only %zu of the %zu dice were needed", reply->faces.len, call->faces.len);
    }
    if (call->kind == CALL_ODDS && reply->unresolved.value > 0.0005) {
        report(ctx, WARNING, (Where){0},
               "%s is unresolved: the rolls never end, or have too many sequences (emend.count makes far fewer)",
               odds_percent(ctx->arena, reply->unresolved).p);
    }
}

static Exit run(Ctx *ctx, const Args *args) {
    Call call = {.kind = args->operands.len == 1 ? CALL_LIST : args_has(args, "odds") ? CALL_ODDS : CALL_RUN};
    if (call.kind != CALL_LIST) {
        call.procedure = args->operands.at[1];
        call.arguments = (Strs){args->operands.at + 2, args->operands.len - 2};
    }
    const Edition *edition = play_dice(ctx, args, &call) ? play_edition(ctx, args) : NULL;
    CallResult reply;
    if (!edition || !edition_call(ctx, edition, &call, &reply) || !call_report(ctx, &reply)) {
        return EXIT_CANNOT_RUN;
    }
    add_remarks(ctx, &call, &reply);
    Buf out = {.arena = ctx->arena};
    (call.kind == CALL_LIST  ? write_procedures
     : call.kind == CALL_RUN ? write_run
                             : write_run_odds)(&reply, play_style(args), &out);
    return cli_finish(ctx, args, buf_str(&out), EXIT_WELL);
}

const Command *command_run(void) {
    static const Option options[] = {
        {"dice", "N,N...", "use these rolls, one for each die, in order; a d10's 0 is 10"},
        {"seed", "N", "roll repeatably"},
        {"odds", NULL, "the exact odds of every result"},
        {0},
    };
    static const Command command = {
        .name = "run",
        .operands = "BOOK [PROCEDURE [KEY=VALUE...]]",
        .summary = "run a procedure of the rules, or give its odds",
        .help = "Runs one of the book's procedures, and shows each step with its rule. With no\n"
                "PROCEDURE, it lists them and their inputs.\n\n"
                "Procedures are Lua files that book.yaml names. They read their figures from the\n"
                "book's tables, as amended. They cannot reach files, programs or the network.",
        .examples = "emend run gbacw\n"
                    "  the procedures of a shipped book\n"
                    "emend run gbacw fire sp=4 weapon=R range=1 target_sp=6 morale=3 --dice 5,2\n"
                    "  a worked example, with the dice that you rolled\n"
                    "emend run gbacw morale morale=7 --with gbacw4 --odds\n"
                    "  exact odds, with a module\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
