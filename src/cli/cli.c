// What the commands do alike, and the command's side of the library: its host and its listener.
#include "cli/cli.h"

#include "core/words.h"

#include <stdlib.h>
#include <unistd.h>

static bool is_terminal(int fd) { return isatty(fd) && !str_eq(str_of(getenv("TERM")), S("dumb")); }

bool takes_colour(int fd) { return is_terminal(fd) && str_of(getenv("NO_COLOR")).len == 0; }

static void show_message(void *data, const emend_message *message) {
    Cli *cli = data;
    const bool is_progress = message->severity == EMEND_PROGRESS;
    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    const bool showed_progress = cli->progressed;
    cli->progressed = is_progress && *message->text && is_terminal(STDERR_FILENO);
    buf_add(&out, showed_progress || cli->progressed ? S("\r\033[K") : S(""));
    if (cli->progressed) {
        buf_add(&out, str_of(message->text));
    } else if (!is_progress) {
        message_render(message, takes_colour(STDERR_FILENO), &out);
    }
    write_fully(STDERR_FILENO, buf_str(&out));
    arena_free(&scratch);
}

static void hear(void *data, const emend_message *message) {
    Cli *cli = data;
    cli->ctx.log = cli->held;
    report_again(&cli->ctx, message);
    cli->ctx.log = NULL;
}

static bool serve(void *data, emend_request *request) {
    Cli *cli = data;
    if (strcmp(emend_request_name(request), "read") == 0) {
        const Str path = str_of(emend_request_part(request, "path", 0).data);
        if (!strs_have(&cli->inputs, path)) {
            PUSH(cli->ctx.arena, &cli->inputs, str_copy(cli->ctx.arena, path));
        }
    }
    return emend_native_host(NULL, request);
}

void cli_start(Cli *cli, Arena *arena) {
    *cli = (Cli){.ctx = {arena, serve, cli, show_message, cli}, .output = S("-")};
    cli->session = emend_new(serve, hear, cli);
}

void cli_add(Cli *cli, const char *name, const char *value) {
    PUSH(cli->ctx.arena, &cli->options, (emend_option){name, value});
    PUSH(cli->ctx.arena, &cli->options, (emend_option){0});
    cli->options.len--;
}

void cli_add_operands(Cli *cli, const char *name, size_t first) {
    for (size_t i = first; i < cli->operands.len; i++) {
        cli_add(cli, name, cli->operands.at[i].p);
    }
}

static emend_option *sifted(Cli *cli, const char *names, bool wanted) {
    emend_option *kept = NEW_ARRAY(cli->ctx.arena, emend_option, cli->options.len + 1);
    for (size_t i = 0, count = 0; i < cli->options.len; i++) {
        if (str_in(str_of(cli->options.at[i].name), names) == wanted) {
            kept[count++] = cli->options.at[i];
        }
    }
    return kept;
}

Options cli_only(Cli *cli, const char *names) { return sifted(cli, names, true); }
Options cli_without(Cli *cli, const char *names) { return sifted(cli, names, false); }
Options cli_rest(Cli *cli) { return cli_without(cli, BOOK_OPTIONS EDITION_OPTIONS); }

Strs cli_take(Cli *cli, const char *name) {
    const Strs values = option_values(cli->ctx.arena, cli->options.at, name);
    cli->options.at = sifted(cli, name, false);
    cli->options.cap = cli->options.len + 1;
    cli->options.len -= values.len;
    return values;
}

emend_book *cli_open(Cli *cli, size_t first_sheet) {
    cli_add_operands(cli, "sheet", first_sheet);
    return emend_open(cli->session, cli->operands.at[0].p, cli_only(cli, BOOK_OPTIONS));
}

emend_edition *cli_edition(Cli *cli, size_t first_sheet) {
    emend_book *book = cli_open(cli, first_sheet);
    emend_edition *edition = emend_amend(book, cli_only(cli, EDITION_OPTIONS));
    return edition && cli_may_write(cli) ? edition : NULL;
}

bool cli_may_write(Cli *cli) {
    const Str form = option_value(cli->ctx.arena, cli->options.at, "form");
    const Str format = form.len ? form : str_of(cli->format);
    if (str_in(format, "pdf docx") && str_eq(cli->output, S("-")) && isatty(STDOUT_FILENO)) {
        return str_in(format, "pdf") ? fail(&cli->ctx, NOWHERE, MSG_PDF_TO_TERMINAL)
                                     : fail(&cli->ctx, NOWHERE, MSG_WORD_TO_TERMINAL);
    }
    return file_may_write(&cli->ctx, &cli->inputs, cli->output);
}

bool cli_may_choose(Cli *cli, Str path) {
    if (option_given(cli->options.at, "allow-outside") || file_stays_inside(&cli->ctx, path, S("."))) {
        return true;
    }
    return fail(&cli->ctx, (Where){path}, MSG_LINK_LEADS_OUT);
}

emend_status cli_finish(Cli *cli, emend_status status, const emend_bytes *bytes) {
    const bool written = status != EMEND_FAILED && cli_may_write(cli) &&
                         file_write(&cli->ctx, cli->output, (Str){bytes->data, bytes->size});
    return written ? status : EMEND_FAILED;
}
