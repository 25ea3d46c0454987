// A job's result is '+' or '-', its messages, then its output.
#include "core/sandbox.h"

emend_bytes emend_request_work(emend_request *request, size_t job) {
    Sandbox *sandbox = request->sandbox;
    if (!sandbox || job >= sandbox->jobs.len) {
        return (emend_bytes){0};
    }
    Ctx ctx = ctx_trial(request->ctx, request->ctx->arena);
    Buf out = {.arena = ctx.arena};
    Buf result = {.arena = ctx.arena};
    buf_char(&result, sandbox->work(&ctx, sandbox, job, &out) ? '+' : '-');
    if (!sandbox->sealed) {
        messages_pack(ctx.log, &result);
    }
    buf_add(&result, buf_str(&out));
    return (emend_bytes){buf_str(&result).p, result.len};
}

bool sandbox_run(Ctx *ctx, Sandbox *sandbox) {
    Request request = {ctx, "sandbox", .sandbox = sandbox};
    for (size_t i = 0; i < sandbox->jobs.len; i++) {
        request_give(&request, "job", sandbox->jobs.at[i]);
    }
    request_give_number(&request, "seconds", sandbox->seconds);
    request_give_number(&request, "megabytes", sandbox->megabytes);
    request_give_number(&request, "sealed", sandbox->sealed);
    if (!request_send(&request)) {
        return false;
    }
    const Strs results = request_answers(&request, "result");
    bool reported = false;
    for (size_t i = 0; i < MIN(results.len, sandbox->jobs.len); i++) {
        Str output = str_from(results.at[i], 1);
        if (!sandbox->sealed) {
            messages_unpack(ctx, &output);
        }
        reported |= !sandbox_job_succeeded(results.at[i]);
        if (!reported) {
            PUSH(ctx->arena, &sandbox->outputs, output);
        }
    }
    if (reported || sandbox->outputs.len == sandbox->jobs.len) {
        return !reported;
    }
    const Str cause = request_answer(&request, "stopped");
    sandbox->unstarted = request_answer(&request, "unstarted");
    sandbox->stopped = cause.len || sandbox->unstarted.len ? cause : S("no reply");
    sandbox->late = request_number(request_answer(&request, "late"));
    return false;
}
