// Work that the host is asked to do apart: a stranger's program, or slow jobs that may run side by side.
//
// A job may be done in a process of its own or in this one. So it must free what it takes, and nothing comes back
// from it but its output and its messages.
#pragma once

#include "core/request.h"

enum { SANDBOX_TICKS_PER_SECOND = 4 };

typedef struct Sandbox Sandbox;
typedef void SandboxTick(void *data);

struct Sandbox {
    bool (*work)(Ctx *ctx, Sandbox *sandbox, size_t job, Buf *out); // false after reporting why
    void *data;
    Strs jobs;                   // a name for each, which may be empty
    unsigned seconds, megabytes; // at which the host should stop a job; 0 for no limit. It may lower them.
    bool sealed;                 // the jobs report nothing, and need nothing of the machine but its clock

    // The native host interrupts a sealed job at each tick of its processor time. `on_tick` need not return.
    bool ticks;
    SandboxTick *_Atomic on_tick;

    Strs outputs;  // of the jobs before the first that failed
    Str unstarted; // the cause, if that one could not be started
    Str stopped;   // or if it did not end by itself
    bool late;     // it was stopped for its time
};

// Reports the jobs' messages. False if one failed; if `unstarted` or `stopped` is set, the caller must say so.
bool sandbox_run(Ctx *ctx, Sandbox *sandbox);

// Of what emend_request_work gave.
static inline bool sandbox_job_succeeded(Str result) { return str_at(result, 0) == '+'; }
