// A host that cannot fork: it does a sandbox's jobs itself, and its clock runs fast.
#include "core/sandbox.h"
#include "play/procedure.h"
#include "unit.h"
#include "write/html/typeset.h"

#include <stdio.h>

static bool plain_host(void *data, emend_request *request) {
    size_t *milliseconds = data;
    const char *name = emend_request_name(request);
    if (strcmp(name, "sandbox") == 0) {
        for (size_t job = 0; emend_request_part(request, "job", job).data; job++) {
            const emend_bytes result = emend_request_work(request, job);
            emend_request_answer(request, "result", result.data, result.size);
        }
    } else if (strcmp(name, "clock") == 0) {
        char now[24];
        emend_request_answer(request, "milliseconds", now, (size_t)snprintf(now, sizeof now, "%zu", ++*milliseconds));
    } else if (strcmp(name, "typeset") == 0) {
        emend_request_answer(request, "pdf", "own", 3);
    } else {
        return emend_native_host(NULL, request);
    }
    return true;
}

static Ctx *plain_ctx(void) {
    Ctx *ctx = unit_ctx();
    ctx->host = plain_host;
    ctx->host_data = NEW(ctx->arena, size_t);
    return ctx;
}

// `body` is the second line of the script.
static CallResult call(CallKind kind, const char *body) {
    Script script = {S("own.lua"),
                     str_format(unit_arena(), "emend.procedure { name = 'p', run = function()\n%s\nend }", body)};
    CallResult result;
    ck_assert(procedure_call(plain_ctx(), &(Tables){0}, &(Scripts){&script, 1}, &(Call){kind, S("p")}, &result));
    return result;
}

START_TEST(scripts_end_at_their_limits_without_a_process) {
    static const char *const cases[][2] = {
        {"while true do pcall(function() while true do end end) end", "the script passed its limit of 5 seconds"},
        {"pcall(string.rep, 'x', 1e9)", "the script passed its limit of 128 MB of memory"},
        {"local x = ('x'):rep(4000) while true do pcall(emend.say, x) end",
         "the script passed its limit of 32 MB of output"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CallResult result = call(CALL_RUN, cases[i][0]);
        ck_assert_text(result.error, cases[i][1]);
        ck_assert_text(result.where.file, "own.lua");
        ck_assert_uint_eq(result.where.line, 2);
    }
}

START_TEST(a_reroll_is_solved_exactly_while_the_clock_is_watched) {
    const CallResult result = call(CALL_ODDS, "while true do for i = 1, 700 do end local face = emend.roll('d6')"
                                              " if face > 3 then return { six = face == 6 } end end");
    ck_assert_uint_eq(result.outcomes.len, 2);
    ck_assert_text(result.outcomes.at[1].odds.exact, "1/3");
    ck_assert_text(result.unresolved.exact, "0");
}

static bool fail_second(Ctx *ctx, Sandbox *sandbox, size_t job, Buf *out) {
    report(ctx, (Where){sandbox->jobs.at[job]}, MSG_STYLESHEET_WARNS, 4, "seen");
    return typeset(ctx, S(""), out, 0) && job != 1;
}

static bool forking_host(void *data, emend_request *request) {
    return strcmp(emend_request_name(request), "sandbox") == 0 ? emend_native_host(NULL, request)
                                                               : plain_host(data, request);
}

START_TEST(jobs_ask_the_same_host_and_bring_back_their_messages) {
    emend_host *const hosts[] = {plain_host, forking_host};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        Ctx *ctx = plain_ctx();
        ctx->host = hosts[i];
        ctx->log->len = 0;
        Sandbox sandbox = {fail_second, NULL, {(Str[]){S("a"), S("b")}, 2}};
        ck_assert(!sandbox_run(ctx, &sandbox));
        ck_assert_uint_eq(sandbox.outputs.len, 1);
        ck_assert_text(sandbox.outputs.at[0], "own");
        ck_assert_uint_eq(sandbox.stopped.len, 0);
        ck_assert_text(messages_text(ctx->arena, ctx->log), "a: warning: seen\nb: warning: seen\n");
    }
}

Suite *suite_sandbox(void) {
    return UNIT_SUITE("sandbox", scripts_end_at_their_limits_without_a_process,
                      a_reroll_is_solved_exactly_while_the_clock_is_watched,
                      jobs_ask_the_same_host_and_bring_back_their_messages);
}
