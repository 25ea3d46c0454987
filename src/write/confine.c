#include "write/confine.h"

#include "host/output.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The child sends a Reply, the messages that it logged, then its output.
typedef struct Reply {
    size_t done;
} Reply;

static rlim_t bytes_mapped(void) {
    char figure[32] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    bool known = file && fgets(figure, sizeof figure, file);
    if (file) {
        fclose(file);
    }
    return known ? strtoull(figure, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

static void set_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

_Noreturn static void run_child(Ctx *ctx, int fd, bool (*work)(void *, Buf *), void *data) {
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_CPU, LIMIT_STYLESHEET_SECONDS);
    set_limit(RLIMIT_AS, bytes_mapped() + ((rlim_t)LIMIT_STYLESHEET_MEGABYTES << 20));
    Buf log = {.arena = ctx->arena};
    Buf out = {.arena = ctx->arena};
    ctx->log = NEW(ctx->arena, Messages);
    Reply reply = {.done = work(data, &out)};
    messages_pack(ctx->log, &log);
    _exit(!write_fully(fd, (Str){(const char *)&reply, sizeof reply}) || !write_fully(fd, buf_str(&log)) ||
          !write_fully(fd, buf_str(&out)));
}

static Str receive(Arena *arena, int fd) {
    Buf bytes = {.arena = arena};
    for (;;) {
        buf_reserve(&bytes, 1 << 16);
        ssize_t got = read(fd, bytes.p + bytes.len, 1 << 16);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return buf_str(&bytes);
        }
        bytes.len += got < 0 ? 0 : (size_t)got;
    }
}

bool confine(Ctx *ctx, Where where, bool (*work)(void *data, Buf *out), void *data, Buf *out) {
    int ends[2] = {-1, -1};
    progress_end(ctx);
    fflush(NULL);
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) {
        report(ctx, ERROR, where, "cannot start a process for the stylesheet: %s", strerror(errno));
    } else if (child == 0) {
        close(ends[0]);
        run_child(ctx, ends[1], work, data);
    }
    close(ends[1]);
    Str bytes = child > 0 ? receive(ctx->arena, ends[0]) : (Str){0};
    close(ends[0]);
    if (child < 0) {
        return false;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    Reply reply;
    if (status != 0 || bytes.len < sizeof reply) {
        bool slow = WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGKILL);
        report(ctx, ERROR, where, "the stylesheet was stopped: the limit is %d %s",
               slow ? LIMIT_STYLESHEET_SECONDS : LIMIT_STYLESHEET_MEGABYTES,
               slow ? "seconds of processor time" : "MB of memory");
        return false;
    }
    memcpy(&reply, bytes.p, sizeof reply);
    bytes = str_from(bytes, sizeof reply);
    messages_unpack(ctx, &bytes);
    buf_add(out, bytes);
    return reply.done;
}
