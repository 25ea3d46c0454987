// The child's life: limits, loading the scripts, running the call, and reporting how it ended.
#include "play/lua/runner.h"

#include "core/suggest.h"
#include "core/unicode.h"
#include "host/output.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// Lua cuts long file names short in its messages, so scripts go by their places in the list.
#define CHUNK_NAME "script#"

enum { DEEPEST_SEARCH = 200, GRACE_TICKS = 2 };

_Noreturn void host_end(Host *host, Ending ending, Where where, const char *format, ...) {
    host->deadline = SIG_ATOMIC_MAX - GRACE_TICKS;
    Buf error = {.arena = host->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&error, format, args);
    va_end(args);
    wire_tag(&host->wire, WIRE_END);
    wire_number(&host->wire, ending);
    wire_text(&host->wire, where.file);
    wire_number(&host->wire, where.line);
    wire_text(&host->wire, utf8_shorten(host->arena, buf_str(&error), SCRIPT_TEXT));
    write_fully(host->pipe, buf_str(&host->wire));
    _exit(0);
}

// Reads "script#2" from the start of `*text`.
static const Script *take_script(const Host *host, Str *text) {
    Str rest = str_from(*text, strlen(CHUNK_NAME));
    int64_t index = 0;
    if (!str_starts(*text, S(CHUNK_NAME)) || !str_to_int(str_cut(&rest, ':'), &index) || index < 0 ||
        (size_t)index >= host->scripts->len) {
        return NULL;
    }
    *text = rest;
    return &host->scripts->at[index];
}

Where host_where(const Host *host) {
    lua_Debug frame;
    for (int level = 0; host->lua && level < DEEPEST_SEARCH && lua_getstack(host->lua, level, &frame); level++) {
        lua_getinfo(host->lua, "Sl", &frame);
        Str name = str_of(frame.short_src);
        const Script *script = take_script(host, &name);
        if (script) {
            return (Where){script->path, (uint32_t)MAX(frame.currentline, 0)};
        }
    }
    if (host->loading) {
        return (Where){host->loading->path};
    }
    return host->running ? host->running->where : (Where){0};
}

void host_spend(Host *host, size_t bytes) {
    host->kept += bytes;
    if (host->kept + host->wire.len > SCRIPT_OUTPUT) {
        host_end(host, ENDED_BROKEN, host_where(host), "the script passed its limit of %d MB of output",
                 SCRIPT_OUTPUT >> 20);
    }
}

Str host_keep(Host *host, Str text) {
    host_spend(host, text.len + sizeof(InputSpec));
    return str_copy(host->arena, text);
}

static void *allocate(void *data, void *block, size_t old_size, size_t new_size) {
    Host *host = data;
    void *resized = heap_resize(&host->heap, block, old_size, new_size);
    if (!resized && new_size > 0) {
        host_end(host, ENDED_BROKEN, host_where(host), "the script passed its limit of %d MB of memory",
                 SCRIPT_MEMORY >> 20);
    }
    return resized;
}

static void end_overtime(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    Host *host = host_of(lua);
    host_end(host, ENDED_BROKEN, host_where(host), "the script passed its limit of %d seconds", SCRIPT_SECONDS);
}

// A hook stops Lua at its next instruction. If none comes, it is deep in a pattern, a sort or a finalizer, with its
// stack at rest, and the child ends from here.
static void on_tick(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    Host *host = info->si_value.sival_ptr;
    host->ticks++;
    if (host->ticks >= host->deadline + GRACE_TICKS) {
        end_overtime(host->lua, NULL);
    } else if (host->ticks >= host->deadline) {
        lua_sethook(host->lua, end_overtime, LUA_MASKCOUNT, 1);
    }
}

static bool start_clock(Host *host) {
    const struct timespec tick = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = host};
    const struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigset_t wanted;
    timer_t timer;
    host->deadline = SCRIPT_SECONDS * TICKS_PER_SECOND;
    return sigemptyset(&wanted) == 0 && sigaddset(&wanted, SIGVTALRM) == 0 &&
           sigaction(SIGVTALRM, &action, NULL) == 0 && sigprocmask(SIG_UNBLOCK, &wanted, NULL) == 0 &&
           timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
           timer_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL) == 0;
}

// For an error that no script caught. The stack is still as it was when the error was raised.
static int end_in_error(lua_State *lua) {
    Host *host = host_of(lua);
    const Str whole = lua_type(lua, -1) == LUA_TSTRING ? str_of(lua_tostring(lua, -1)) : S("an error with no message");
    Str text = whole;
    const Script *script = take_script(host, &text);
    int64_t line = 0;
    if (script && str_to_int(str_cut(&text, ':'), &line)) {
        host_end(host, ENDED_BROKEN, (Where){script->path, (uint32_t)line}, "%.*s", FMT(str_trim(text)));
    }
    host_end(host, ENDED_BROKEN, host_where(host), "%.*s", FMT(whole));
}

static void load_scripts(Host *host) {
    lua_State *lua = host->lua;
    library_open(lua);
    lua_newtable(lua);
    declare_open(lua);
    narrate_open(lua);
    throws_open(lua);
    consult_open(lua);
    lua_setglobal(lua, "emend");
    lua_pushcfunction(lua, end_in_error);
    for (size_t i = 0; i < host->scripts->len; i++) {
        host->loading = &host->scripts->at[i];
        Str source = host->loading->source;
        source = str_starts(source, S("\xEF\xBB\xBF")) ? str_from(source, 3) : source;
        const Str name = str_format(host->arena, "=" CHUNK_NAME "%zu", i);
        // Text only: Lua does not check compiled chunks.
        if (luaL_loadbufferx(lua, source.p, source.len, name.p, "t") != LUA_OK || lua_pcall(lua, 0, 0, 1) != LUA_OK) {
            end_in_error(lua);
        }
    }
    host->loading = NULL;
}

static const Procedure *find_procedure(Host *host) {
    Strs names = {0};
    for (size_t i = 0; i < host->procedures.len; i++) {
        if (str_eq(host->procedures.at[i]->step.name, host->call->procedure)) {
            return host->procedures.at[i];
        }
        PUSH(host->arena, &names, host->procedures.at[i]->step.name);
    }
    const char *advice = did_you_mean(host->arena, host->call->procedure, &names);
    if (!*advice) {
        advice = names.len == 0
                     ? "; the book has none"
                     : str_format(host->arena, "; the book has %s", str_join(host->arena, &names, S(", ")).p).p;
    }
    host_end(host, ENDED_REFUSED, (Where){0}, "there is no procedure '%.*s'%s", FMT(host->call->procedure), advice);
}

void host_run(Host *host, Buf *fields) {
    host->rolls = 0;
    host->deadline = host->ticks + SCRIPT_SECONDS * TICKS_PER_SECOND;
    if (lua_pcall(host->lua, 1, 1, 1) != LUA_OK) {
        end_in_error(host->lua);
    }
    arena_reset(&host->scratch);
    result_write(host->lua, lua_gettop(host->lua), &host->running->results, fields);
}

static void run_once(Host *host) {
    Buf fields = {.arena = host->arena};
    host->roller.state = host->call->seed;
    host_run(host, &fields);
    buf_add(&host->wire, buf_str(&fields));
    host_spend(host, 0);
}

_Noreturn void host_main(Host *host) {
    if (!heap_open(&host->heap, SCRIPT_MEMORY)) {
        host_end(host, ENDED_BROKEN, (Where){0}, "cannot set memory aside for the scripts: %s", strerror(errno));
    }
    host->lua = lua_newstate(allocate, host);
    *(Host **)lua_getextraspace(host->lua) = host;
    lua_atpanic(host->lua, end_in_error);
    if (!start_clock(host)) {
        host_end(host, ENDED_BROKEN, (Where){0}, "cannot time the scripts: %s", strerror(errno));
    }
    load_scripts(host);
    if (host->call->kind == CALL_LIST) {
        declare_list(host);
    } else {
        host->running = find_procedure(host);
        lua_rawgeti(host->lua, LUA_REGISTRYINDEX, host->running->run);
        inputs_push(host, host->running);
        (host->call->kind == CALL_ODDS ? explore_odds : run_once)(host);
    }
    host_end(host, ENDED_WELL, (Where){0}, "%s", "");
}
