// Reading a long plain rulebook and finding its citations on a second thread, while the first reads another.
#pragma once

#include "book/book.h"
#include "link/link.h"

#include <pthread.h>

typedef struct Ahead {
    Arena arena; // holds all that was read, so it must outlive every use of the edition
    Ctx ctx;
    Str path;
    const BookOptions *options;
    Edition *edition;
    const Links *links;
    pthread_t thread;
    bool running;
} Ahead;

// Does nothing unless the file is text or Markdown, and long enough to repay a thread.
void ahead_start(Ahead *ahead, Str path, const BookOptions *options);

// Waits. False if nothing was read or there was anything to report: the caller then reads the file itself, so that
// messages keep their order.
bool ahead_finish(Ahead *ahead, Ctx *ctx);
