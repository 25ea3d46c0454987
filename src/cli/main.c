#include "cli/commands.h"
#include "cli/help.h"
#include "host/output.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_terminal(int fd) { return isatty(fd) && !str_eq(str_of(getenv("TERM")), S("dumb")); }

static bool takes_colour(int fd) { return is_terminal(fd) && str_of(getenv("NO_COLOR")).len == 0; }

static Exit print(Ctx *ctx, Buf *text) { return file_write(ctx, S("-"), buf_str(text)) ? EXIT_WELL : EXIT_CANNOT_RUN; }

static Exit run_command(Ctx *ctx, Str name, const Strs *words) {
    const Command *command = command_named(ctx, name);
    Args args;
    if (!command || !args_parse(ctx, command, words, &args)) {
        return EXIT_CANNOT_RUN;
    }
    if (args_has(&args, "help")) {
        Buf out = {.arena = ctx->arena};
        help_command(command, &out);
        return print(ctx, &out);
    }
    args.colour = str_eq(args.output, S("-")) && takes_colour(STDOUT_FILENO);
    return command->run(ctx, &args);
}

static Exit dispatch(Ctx *ctx, Str first, Strs *words) {
    Buf out = {.arena = ctx->arena};
    if (str_in(first, "--version -V version")) {
        buf_add(&out, S("emend " EMEND_VERSION "\n"));
    } else if (first.len && !str_in(first, "--help -h help")) {
        return run_command(ctx, first, words);
    } else if (words->len && !str_in(words->at[0], "--help -h help")) {
        Str help = S("--help");
        return run_command(ctx, words->at[0], &(Strs){&help, 1, 1});
    } else {
        help_overview(&out);
    }
    if (first.len == 0) {
        report_plain(ctx, "%.*s", FMT(str_trim(buf_str(&out))));
        return EXIT_CANNOT_RUN;
    }
    return print(ctx, &out);
}

typedef struct Screen {
    bool colour, terminal;
    bool progressed; // a progress line is on it
} Screen;

static void show_message(void *data, const emend_message *message) {
    Screen *screen = data;
    const bool is_progress = message->severity == EMEND_PROGRESS;
    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    const bool showed_progress = screen->progressed;
    screen->progressed = is_progress && screen->terminal && *message->text;
    buf_add(&out, showed_progress || screen->progressed ? S("\r\033[K") : S(""));
    if (screen->progressed) {
        buf_add(&out, str_of(message->text));
    } else if (!is_progress) {
        message_render(message, screen->colour, &out);
    }
    write_fully(STDERR_FILENO, buf_str(&out));
    arena_free(&scratch);
}

static void prepare_process(void) {
    // A limit on file size should end in a message, as a full disk does.
    signal(SIGXFSZ, SIG_IGN);
    // If the parent ignores this signal, so would emend, and no helper's exit status would be kept.
    signal(SIGCHLD, SIG_DFL);
    // An output would take the number of a closed stream, and get what is meant for that. Any use of these fails.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv) {
    prepare_process();
    Arena arena = {0};
    Screen screen = {.colour = takes_colour(STDERR_FILENO), .terminal = is_terminal(STDERR_FILENO)};
    Ctx ctx = {.arena = &arena, .host = emend_native_host, .listener = show_message, .listener_data = &screen};
    Strs words = {0};
    for (int i = 2; i < argc; i++) {
        PUSH(&arena, &words, str_of(argv[i]));
    }
    const Exit status = dispatch(&ctx, str_of(argc > 1 ? argv[1] : ""), &words);
    progress_end(&ctx);
    arena_free(&arena);
    return (int)status;
}
