// The program: finds the command, and runs it.
#include "cli/commands.h"
#include "cli/help.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static emend_status print(Cli *cli, Buf *text) {
    return file_write(&cli->ctx, S("-"), buf_str(text)) ? EMEND_WELL : EMEND_FAILED;
}

static emend_status print_help(Cli *cli, const Command *command) {
    Buf out = {.arena = cli->ctx.arena};
    help_command(command, &out);
    return print(cli, &out);
}

static emend_status run_command(Cli *cli, int argc, char *const *argv) {
    cli->command = command_named(&cli->ctx, str_of(argv[0]));
    if (!cli->command || !args_parse(cli, argc, argv)) {
        return EMEND_FAILED;
    }
    return option_given(cli->options.at, "help") ? print_help(cli, cli->command) : cli->command->run(cli);
}

static bool asks_for_help(const char *word) { return str_in(str_of(word), "--help -h help"); }

static emend_status dispatch(Cli *cli, int argc, char *const *argv) {
    Buf out = {.arena = cli->ctx.arena};
    if (argc < 1 || !*argv[0]) {
        help_overview(&out);
        report(&cli->ctx, NOWHERE, MSG_USAGE, FMT(str_trim(buf_str(&out))));
        return EMEND_FAILED;
    }
    if (str_in(str_of(argv[0]), "--version -V version")) {
        buf_format(&out, "emend %s\n", emend_version());
    } else if (!asks_for_help(argv[0])) {
        return run_command(cli, argc, argv);
    } else if (argc > 1 && !asks_for_help(argv[1])) {
        const Command *command = command_named(&cli->ctx, str_of(argv[1]));
        return command ? print_help(cli, command) : EMEND_FAILED;
    } else {
        help_overview(&out);
    }
    return print(cli, &out);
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
    Cli cli;
    cli_start(&cli, &arena);
    const emend_status status = dispatch(&cli, argc - 1, argv + 1);
    progress_end(&cli.ctx);
    emend_free(cli.session);
    arena_free(&arena);
    return (int)status;
}
