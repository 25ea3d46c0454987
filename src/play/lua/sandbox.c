// Starting the child that runs a call, and hearing back from it.
#include "play/lua/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

static bool set_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max = MIN(most, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

// Scripts are given no function that reaches outside. These limits hold even if a fault in Lua let one through.
static bool confine(void) {
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           set_limit(RLIMIT_CPU, SCRIPT_ODDS_SECONDS + 2 * SCRIPT_SECONDS) && set_limit(RLIMIT_CORE, 0) &&
           set_limit(RLIMIT_NPROC, 0) && set_limit(RLIMIT_FSIZE, 0) && set_limit(RLIMIT_NOFILE, 0);
}

static _Noreturn void be_child(Host *host) {
    host->wire.arena = host->arena;
    if (!confine()) {
        host_end(host, ENDED_BROKEN, (Where){0}, "cannot confine the scripts: %s", strerror(errno));
    }
    host_main(host);
}

static Str read_all(Arena *arena, int from) {
    Buf bytes = {.arena = arena};
    while (bytes.len < (size_t)SCRIPT_OUTPUT * 4) {
        buf_reserve(&bytes, CHUNK);
        const ssize_t got = read(from, bytes.p + bytes.len, CHUNK);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            break;
        }
        bytes.len += (size_t)MAX(got, 0);
    }
    return buf_str(&bytes);
}

static CallResult broken(Str file, Str error) {
    return (CallResult){.ending = ENDED_BROKEN, .where = {file}, .error = error};
}

CallResult procedure_call(Arena *arena, const Tables *tables, const Scripts *scripts, const Call *call) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return broken(S(""), str_format(arena, "cannot start the scripts: %s", strerror(errno)));
    }
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        close(ends[0]);
        be_child(&(Host){.arena = arena, .tables = tables, .scripts = scripts, .call = call, .pipe = ends[1]});
    }
    close(ends[1]);
    const Str bytes = read_all(arena, ends[0]);
    close(ends[0]);
    if (child < 0) {
        return broken(S(""), str_format(arena, "cannot start the scripts: %s", strerror(cause)));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    CallResult reply = {0};
    if (!wire_read(arena, bytes, &reply)) {
        return broken(scripts->len > 0 ? LAST(scripts).path : S(""),
                      str_format(arena, "the scripts were stopped before they finished (%s)",
                                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "no reply"));
    }
    outcomes_sort(&reply.outcomes);
    return reply;
}
