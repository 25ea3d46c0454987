// Does each job of a sandbox in a child process, several at once, and tells the time.
#include "core/sandbox.h"

#include "host/child.h"
#include "host/native.h"
#include "host/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 4, CHUNK = 1 << 16, MOST_SEALED_BYTES = 128 << 20 };

// The exit status of a child that sends the cause in place of a result.
enum { CANNOT_CONFINE = 3 };

typedef struct Worker {
    pid_t pid;
    int pipe; // that its result comes through
} Worker;

static bool set_limit(int resource, rlim_t most) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 &&
           setrlimit(resource, &(struct rlimit){MIN(most, limit.rlim_cur), MIN(most, limit.rlim_max)}) == 0;
}

static rlim_t bytes_mapped(void) {
    char figure[32];
    first_line_of("/proc/self/statm", figure, sizeof figure);
    return strtoull(figure, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void on_tick(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    Sandbox *sandbox = info->si_value.sival_ptr;
    if (sandbox->on_tick) {
        sandbox->on_tick(sandbox->data);
    }
}

static bool start_ticks(Sandbox *sandbox) {
    const struct timespec tick = {.tv_nsec = 1000000000 / SANDBOX_TICKS_PER_SECOND};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = sandbox};
    const struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGVTALRM);
    sandbox->ticks = true;
    timer_t timer;
    return sigaction(SIGVTALRM, &action, NULL) == 0 && sigprocmask(SIG_UNBLOCK, &wanted, NULL) == 0 &&
           timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
           timer_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL) == 0;
}

// Scripts are given no function that reaches outside. This holds even if a fault in Lua let one through.
static bool seal(void) {
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && set_limit(RLIMIT_NPROC, 0) && set_limit(RLIMIT_FSIZE, 0) &&
           set_limit(RLIMIT_NOFILE, 0);
}

static bool confine(Sandbox *sandbox) {
    if (sandbox->seconds && !set_limit(RLIMIT_CPU, sandbox->seconds)) {
        return false;
    }
    if (sandbox->megabytes && !set_limit(RLIMIT_AS, bytes_mapped() + ((rlim_t)sandbox->megabytes << 20))) {
        return false;
    }
    return set_limit(RLIMIT_CORE, 0) && (!sandbox->sealed || (seal() && start_ticks(sandbox)));
}

static _Noreturn void work(Request *request, size_t job, int pipe) {
    if (!confine(request->sandbox)) {
        write_fully(pipe, str_of(strerror(errno)));
        _exit(CANNOT_CONFINE);
    }
    const emend_bytes result = emend_request_work(request, job);
    _exit(!write_fully(pipe, (Str){result.data, result.size}));
}

static bool start(Request *request, size_t job, Worker *worker) {
    int ends[2] = {-1, -1};
    const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? child_fork() : -1;
    if (pid == 0) {
        close(ends[0]);
        work(request, job, ends[1]);
    }
    if (pid < 0) {
        request_reply(request, "unstarted", str_copy(request->ctx->arena, str_of(strerror(errno))));
        close(ends[0]);
    }
    close(ends[1]);
    *worker = (Worker){pid, ends[0]};
    return pid > 0;
}

// Takes a worker's result, and waits for it to end. Returns its status.
static int collect(const Request *request, Worker worker, Str *result) {
    Buf bytes = {.arena = request->ctx->arena};
    while (!request->sandbox->sealed || bytes.len < MOST_SEALED_BYTES) {
        buf_reserve(&bytes, CHUNK);
        const ssize_t count = read(worker.pipe, bytes.p + bytes.len, CHUNK);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            break;
        }
        bytes.len += (size_t)MAX(count, 0);
    }
    close(worker.pipe);
    *result = buf_str(&bytes);
    return child_wait(worker.pid);
}

// False if the worker gave no result.
static bool answer(Request *request, int status, Str result) {
    const bool whole = status == 0 && result.len;
    if (whole) {
        request_reply(request, "result", result);
    } else if (WIFSIGNALED(status)) {
        request_reply(request, "stopped", str_copy(request->ctx->arena, str_of(strsignal(WTERMSIG(status)))));
        request_reply(request, "late", WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGKILL ? S("1") : S("0"));
    } else if (WEXITSTATUS(status) == CANNOT_CONFINE) {
        request_reply(request, "unstarted", result);
    }
    return whole;
}

// Once a job has failed no more are started, and once one has given nothing the rest are only waited for.
bool serve_sandbox(Request *request) {
    const Strs *jobs = &request->sandbox->jobs;
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t at_once = (size_t)MIN(MAX(processors, 1) + 1, MOST_AT_ONCE);
    Worker *workers = NEW_ARRAY(request->ctx->arena, Worker, jobs->len);
    bool starting = true;
    bool answering = true;
    for (size_t started = 0, ended = 0;; ended++) {
        while (starting && started < MIN(jobs->len, ended + at_once)) {
            starting = start(request, started, &workers[started]);
            started += starting;
        }
        if (ended == started) {
            return true;
        }
        if (jobs->at[ended].len) {
            progress(request->ctx, jobs->at[ended], ended, jobs->len);
        }
        Str result;
        const int status = collect(request, workers[ended], &result);
        answering = answering && answer(request, status, result);
        starting = starting && answering && sandbox_job_succeeded(result);
    }
}

bool serve_clock(Request *request) {
    request_reply(request, "milliseconds", str_format(request->ctx->arena, "%ld", clock() / (CLOCKS_PER_SEC / 1000)));
    return true;
}
