// What every stage is handed: memory that lasts the run, the host, somewhere to send messages, and the files read so
// far.
//
// A function that cannot go on reports an error and returns NULL or false; its callers add nothing.
#pragma once

#include "core/message.h"

typedef struct Input {
    Str path;
    Str bytes;
    bool provided; // by the caller, and unknown to the host
} Input;

struct Ctx {
    Arena *arena;
    emend_host *host;
    void *host_data;
    emend_listener *listener; // may be NULL
    void *listener_data;
    Messages *log; // if set, messages are kept here, and the listener gets only progress
    size_t errors; // how many were reported
    VEC(Input) inputs;
    struct Keep *keep; // see core/keep.h; may be NULL
};

// A context for a trial run in that arena. It keeps its messages in its log, and reads no file again.
Ctx ctx_trial(const Ctx *ctx, Arena *arena);
