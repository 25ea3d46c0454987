// A call's life: limits, loading the scripts, running the call, and reporting how it ended.
#include "play/lua/runner.h"

#include "core/suggest.h"
#include "core/unicode.h"

// Lua cuts long file names short in its messages, so scripts go by their places in the list.
#define CHUNK_NAME "script#"

enum { DEEPEST_SEARCH = 200, GRACE_TICKS = 2, INSTRUCTIONS_UNWATCHED = 1000 };

_Noreturn void runner_end(Runner *runner, Ending ending, Where where, const char *format, ...) {
    runner->sandbox->on_tick = (SandboxTick *)NULL;
    Buf error = {.arena = runner->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&error, format, args);
    va_end(args);
    WIRE(runner->wire, WIRE_END, WIRE_NUMBER(ending), where.file, WIRE_NUMBER(where.line),
         utf8_shorten(runner->arena, buf_str(&error), SCRIPT_TEXT));
    longjmp(runner->ended, 1);
}

// Reads "script#2" from the start of `*text`.
static const Script *take_script(const Runner *runner, Str *text) {
    Str rest = str_from(*text, strlen(CHUNK_NAME));
    int64_t index = 0;
    if (!str_starts(*text, S(CHUNK_NAME)) || !str_to_int(str_cut(&rest, ':'), &index) || index < 0 ||
        (size_t)index >= runner->scripts->len) {
        return NULL;
    }
    *text = rest;
    return &runner->scripts->at[index];
}

Where runner_where(const Runner *runner) {
    lua_Debug frame;
    for (int level = 0; runner->lua && level < DEEPEST_SEARCH && lua_getstack(runner->lua, level, &frame); level++) {
        lua_getinfo(runner->lua, "Sl", &frame);
        Str name = str_of(frame.short_src);
        const Script *script = take_script(runner, &name);
        if (script) {
            return (Where){script->path, (uint32_t)MAX(frame.currentline, 0)};
        }
    }
    if (runner->loading) {
        return (Where){runner->loading->path};
    }
    return runner->running ? runner->running->where : NOWHERE;
}

void runner_spend(Runner *runner, size_t bytes) {
    runner->kept += bytes;
    if (runner->kept + runner->wire->len > SCRIPT_OUTPUT) {
        runner_end(runner, ENDED_BROKEN, runner_where(runner), "the script passed its limit of %d MB of output",
                   SCRIPT_OUTPUT >> 20);
    }
}

Str runner_keep(Runner *runner, Str text) {
    runner_spend(runner, text.len + sizeof(InputSpec));
    return str_copy(runner->arena, text);
}

static void *allocate(void *data, void *block, size_t old_size, size_t new_size) {
    Runner *runner = data;
    void *resized = heap_resize(&runner->heap, block, old_size, new_size);
    if (runner->heap.starved) {
        runner_end(runner, ENDED_BROKEN, NOWHERE, "cannot set memory aside for the scripts: Cannot allocate memory");
    }
    if (!resized && new_size > 0) {
        runner_end(runner, ENDED_BROKEN, runner_where(runner), "the script passed its limit of %d MB of memory",
                   SCRIPT_MEMORY >> 20);
    }
    return resized;
}

// Milliseconds of processor time.
static size_t read_clock(Runner *runner) {
    Arena scratch = {0};
    Ctx ctx = {.arena = &scratch, .host = runner->ctx->host, .host_data = runner->ctx->host_data};
    Request request = {&ctx, "clock"};
    const bool served = request_send(&request);
    const size_t now = request_number(request_answer(&request, "milliseconds"));
    arena_free(&scratch);
    if (!served) {
        runner_end(runner, ENDED_BROKEN, NOWHERE, "cannot time the scripts: the host has no clock");
    }
    return now;
}

int runner_ticks(Runner *runner) {
    if (!runner->sandbox->ticks) {
        runner->ticks = (int)((read_clock(runner) - runner->began) / (1000 / SANDBOX_TICKS_PER_SECOND));
    }
    return runner->ticks;
}

void runner_allow(Runner *runner, int seconds) {
    runner->deadline = runner_ticks(runner) + seconds * SANDBOX_TICKS_PER_SECOND;
}

static void end_if_late(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    Runner *runner = runner_of(lua);
    if (runner_ticks(runner) >= runner->deadline) {
        runner_end(runner, ENDED_BROKEN, runner_where(runner), "the script passed its limit of %d seconds",
                   SCRIPT_SECONDS);
    }
}

// Any hook halves Lua's speed, so a sandbox that ticks sets one only when the time is up.
void runner_watch(const Runner *runner) {
    if (!runner->sandbox->ticks) {
        lua_sethook(runner->lua, end_if_late, LUA_MASKCOUNT, INSTRUCTIONS_UNWATCHED);
    }
}

// A hook stops Lua at its next instruction. If none comes, it is deep in a pattern, a sort or a finalizer, with its
// stack at rest, and the call ends from here.
static void on_tick(void *data) {
    Runner *runner = data;
    runner->ticks++;
    if (runner->ticks >= runner->deadline + GRACE_TICKS) {
        end_if_late(runner->lua, NULL);
    } else if (runner->ticks >= runner->deadline) {
        lua_sethook(runner->lua, end_if_late, LUA_MASKCOUNT, 1);
    }
}

static void start_clock(Runner *runner) {
    runner->began = runner->sandbox->ticks ? 0 : read_clock(runner);
    runner_allow(runner, SCRIPT_SECONDS);
    runner_watch(runner);
    runner->sandbox->on_tick = on_tick;
}

// For an error that no script caught. The stack is still as it was when the error was raised.
static int end_in_error(lua_State *lua) {
    Runner *runner = runner_of(lua);
    const Str whole = lua_type(lua, -1) == LUA_TSTRING ? str_of(lua_tostring(lua, -1)) : S("an error with no message");
    Str text = whole;
    const Script *script = take_script(runner, &text);
    int64_t line = 0;
    if (script && str_to_int(str_cut(&text, ':'), &line)) {
        runner_end(runner, ENDED_BROKEN, (Where){script->path, (uint32_t)line}, "%.*s", FMT(str_trim(text)));
    }
    runner_end(runner, ENDED_BROKEN, runner_where(runner), "%.*s", FMT(whole));
}

static void load_scripts(Runner *runner) {
    lua_State *lua = runner->lua;
    library_open(lua);
    lua_newtable(lua);
    declare_open(lua);
    narrate_open(lua);
    throws_open(lua);
    consult_open(lua);
    lua_setglobal(lua, "emend");
    lua_pushcfunction(lua, end_in_error);
    for (size_t i = 0; i < runner->scripts->len; i++) {
        runner->loading = &runner->scripts->at[i];
        Str source = runner->loading->source;
        source = str_starts(source, S("\xEF\xBB\xBF")) ? str_from(source, 3) : source;
        const Str name = str_format(runner->arena, "=" CHUNK_NAME "%zu", i);
        // Text only: Lua does not check compiled chunks.
        if (luaL_loadbufferx(lua, source.p, source.len, name.p, "t") != LUA_OK || lua_pcall(lua, 0, 0, 1) != LUA_OK) {
            end_in_error(lua);
        }
    }
    runner->loading = NULL;
}

const char *advice_for(Arena *arena, Str typed, const Strs *names, const char *lead, const char *if_none) {
    if (names->len == 0) {
        return if_none;
    }
    const char *nearest = did_you_mean(arena, typed, names);
    return *nearest ? nearest : str_format(arena, "; %s %s", lead, str_join(arena, names, S(", ")).p).p;
}

static const Procedure *find_procedure(Runner *runner) {
    const size_t at = strs_find(&runner->names, runner->call->procedure);
    if (at != NOT_FOUND) {
        return runner->procedures.at[at];
    }
    const char *advice =
        advice_for(runner->arena, runner->call->procedure, &runner->names, "the book has", "; the book has none");
    runner_end(runner, ENDED_REFUSED, NOWHERE, "there is no procedure '%.*s'%s", FMT(runner->call->procedure), advice);
}

void runner_run(Runner *runner, Buf *fields) {
    runner->rolls = 0;
    runner_allow(runner, SCRIPT_SECONDS);
    if (lua_pcall(runner->lua, 1, 1, 1) != LUA_OK) {
        end_in_error(runner->lua);
    }
    arena_reset(&runner->scratch);
    result_write(runner->lua, lua_gettop(runner->lua), &runner->running->results, fields);
}

static void run_once(Runner *runner) {
    Buf fields = {.arena = runner->arena};
    runner->roller.state = runner->call->seed;
    runner_run(runner, &fields);
    buf_add(runner->wire, buf_str(&fields));
    runner_spend(runner, 0);
}

static void run_call(Runner *runner) {
    if (setjmp(runner->ended) != 0) {
        return;
    }
    runner->lua = lua_newstate(allocate, runner);
    *(Runner **)lua_getextraspace(runner->lua) = runner;
    lua_atpanic(runner->lua, end_in_error);
    start_clock(runner);
    load_scripts(runner);
    if (runner->call->kind == CALL_LIST) {
        declare_list(runner);
    } else {
        runner->running = find_procedure(runner);
        lua_rawgeti(runner->lua, LUA_REGISTRYINDEX, runner->running->run);
        inputs_push(runner, runner->running);
        (runner->call->kind == CALL_ODDS ? explore_odds : run_once)(runner);
    }
    runner_end(runner, ENDED_WELL, NOWHERE, "%s", "");
}

static bool run_job(Ctx *ctx, Sandbox *sandbox, size_t job, Buf *out) {
    (void)job;
    Runner *runner = sandbox->data;
    Arena arena = {0};
    *runner = (Runner){ctx,
                       sandbox,
                       &arena,
                       .tables = runner->tables,
                       .scripts = runner->scripts,
                       .call = runner->call,
                       .wire = out,
                       .heap = {SCRIPT_MEMORY}};
    run_call(runner);
    if (runner->explorer) {
        explore_close(runner->explorer);
    }
    // Lua holds nothing outside its heap, and closing it would run the scripts' finalizers.
    heap_free(&runner->heap);
    arena_free(&runner->scratch);
    arena_free(&arena);
    return true;
}

bool procedure_call(Ctx *ctx, const Tables *tables, const Scripts *scripts, const Call *call, CallResult *result) {
    Runner runner = {.tables = tables, .scripts = scripts, .call = call};
    Sandbox sandbox = {run_job, &runner, {&S(""), 1}, SCRIPT_ODDS_SECONDS + 2 * SCRIPT_SECONDS, .sealed = true};
    const bool ran = sandbox_run(ctx, &sandbox);
    *result = (CallResult){0};
    if (ran && wire_read(ctx->arena, sandbox.outputs.at[0], result)) {
        outcomes_sort(&result->outcomes);
        return true;
    }
    *result = (CallResult){ENDED_BROKEN};
    if (sandbox.unstarted.len) {
        result->error = str_format(ctx->arena, "cannot start the scripts: %.*s", FMT(sandbox.unstarted));
    } else if (ran || sandbox.stopped.len) {
        result->where.file = scripts->len > 0 ? LAST(scripts).path : S("");
        result->error = str_format(ctx->arena, "the scripts were stopped before they finished (%.*s)",
                                   FMT(ran ? S("no reply") : sandbox.stopped));
    }
    return result->error.len > 0;
}
