// Does each job of a sandbox in this thread. Memory is limited here; time, by whoever can end the thread.
#include "core/sandbox.h"

#include "host.h"
#include "host/native.h"

#include <libxslt/xslt.h>
#include <unistd.h>

// The command allows a job more than a phone allows the whole page.
enum { MOST_MEGABYTES = 512 };

// At libxslt's own limit, a stylesheet that calls itself has long overflowed a worker's stack.
enum { DEEPEST_TEMPLATES = 600 };

// The size past which the wasm's memory may not grow; 0 for any.
static size_t ceiling;

// The linker puts the second in place of emscripten's function, which it renames as the first.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_emscripten_resize_heap(size_t size);
int __wrap_emscripten_resize_heap(size_t size);

int __wrap_emscripten_resize_heap(size_t size) {
    return (!ceiling || size <= ceiling) && __real_emscripten_resize_heap(size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static Str work(Request *request, size_t job) {
    Sandbox *sandbox = request->sandbox;
    sandbox->megabytes = MIN(sandbox->megabytes, (unsigned)MOST_MEGABYTES);
    const size_t outer = ceiling;
    const int outer_depth = xsltMaxDepth;
    xsltMaxDepth = DEEPEST_TEMPLATES;
    if (sandbox->megabytes) {
        ceiling = (size_t)sbrk(0) + ((size_t)sandbox->megabytes << 20);
    }
    script_guard(sandbox->seconds, str_c(request->ctx->arena, sandbox->jobs.at[job]));
    const emend_bytes result = emend_request_work(request, job);
    script_guard(0, "");
    ceiling = outer;
    xsltMaxDepth = outer_depth;
    return (Str){result.data, result.size};
}

bool serve_sandbox(Request *request) {
    const Strs *jobs = &request->sandbox->jobs;
    for (size_t i = 0; i < jobs->len; i++) {
        if (jobs->at[i].len) {
            progress(request->ctx, jobs->at[i], i, jobs->len);
        }
        const Str result = work(request, i);
        request_reply(request, "result", result);
        if (!sandbox_job_succeeded(result)) {
            break;
        }
    }
    return true;
}
