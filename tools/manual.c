// Writes the man pages and the data for bash completion, from the commands' own descriptions and from docs/.
//
//     manual command FORMAT...    emend(1), which refers to emend-FORMAT(5)
//     manual format docs/PAGE.md  emend-PAGE(5)
//     manual completion
#include "cli/commands.h"
#include "cli/help.h"
#include "host/output.h"

#include <cmark.h>
#include <stdlib.h>

static void add_roff(Buf *out, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        const char c = text.p[i];
        const bool starts_line = out->len == 0 || out->p[out->len - 1] == '\n';
        if (c == '\n' && starts_line) {
            buf_add(out, S(".PP\n"));
        } else if (c == '\\' || c == '-' || c == '\'') {
            buf_add(out, c == '\\' ? S("\\e") : c == '-' ? S("\\-") : S("\\(aq"));
        } else {
            buf_add(out, c == '.' && starts_line ? S("\\&") : S(""));
            buf_char(out, c);
        }
    }
}

static void add_line(Buf *out, const char *before, Str text, const char *after) {
    buf_add(out, str_of(before));
    add_roff(out, str_trim(text));
    buf_format(out, "%s\n", after);
}

static void add_command(Buf *out, const Command *command) {
    add_line(out, ".SS ", str_format(out->arena, "emend %s %s", command->name, command->operands), "");
    add_line(out, "", str_of(command->help), "");
    const OptionList options = command_options(out->arena, command);
    for (size_t i = 0; i + 1 < options.len; i++) {
        const Option *option = options.at[i];
        buf_add(out, S(".TP\n"));
        if (option->letter) {
            buf_format(out, "\\fB\\-%c\\fR, ", option->letter);
        }
        add_line(out, "\\fB\\-\\-", str_of(option->name),
                 str_format(out->arena, "\\fR \\fI%s\\fR", option->value ? option->value : "").p);
        add_line(out, "", option_help(out->arena, command, option), "");
    }
    buf_add(out, S(".PP\nExamples:\n"));
    for (Str rest = str_of(command->examples); rest.len;) {
        const Str line = str_cut(&rest, '\n');
        const bool typed = !is_space(str_at(line, 0));
        add_line(out, typed ? ".TP\n\\fB" : "", line, typed ? "\\fR" : "");
    }
}

static void command_page(Buf *out, char *const *formats) {
    buf_add(out, S(".TH EMEND 1 \"\" \"emend " EMEND_VERSION "\"\n.nh\n.ad l\n"
                   ".SH NAME\nemend \\- apply published errata to a rulebook, and trace every change\n"
                   ".SH SYNOPSIS\n.B emend\n.I COMMAND\n.RI [ OPTION ...]\n.IR ARGUMENT ...\n"
                   ".SH DESCRIPTION\n"
                   "A rulebook or sheet may be PDF, Word, HTML, Markdown or text.\n"
                   "A BOOK is a rulebook, or a book.yaml that names one with its sheets and modules.\n"
                   "A file named \\- is standard input or output, and \\-\\- ends the options.\n"
                   "Every command takes \\fB\\-\\-help\\fR, and \\fBemend \\-\\-version\\fR gives the version.\n"
                   ".SH COMMANDS\n"));
    for (size_t i = 0; command_at(i); i++) {
        add_command(out, command_at(i));
    }
    buf_add(out, S(".SH EXIT STATUS\n.TP\n0\nAll is well.\n"
                   ".TP\n1\nThe output was written, but something needs a person.\n"
                   ".TP\n2\nIt could not run, and no output was touched.\n"
                   ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is set and not empty, nothing is coloured.\n"
                   ".SH FILES\n.TP\n.I share/emend\nTemplates and sample books, beside the program's bin.\n"
                   ".TP\n.I share/doc/emend\nThe whole manual.\n.SH SEE ALSO\n"));
    for (; *formats; formats++) {
        buf_format(out, ".BR emend\\-%s (5)%s\n", *formats, formats[1] ? "," : "");
    }
}

static Strs cells_of(Arena *arena, Str row) {
    Strs cells = {0};
    Buf cell = {.arena = arena};
    for (size_t i = 1; i < row.len; i++) {
        if (row.p[i] == '|') {
            PUSH(arena, &cells, str_trim(buf_str(&cell)));
            cell = (Buf){.arena = arena};
        } else {
            i += row.p[i] == '\\' && str_at(row, i + 1) == '|';
            buf_char(&cell, row.p[i]);
        }
    }
    return cells;
}

static void add_row(Buf *out, const Strs *header, const Strs *cells) {
    for (size_t i = 0; i < cells->len; i++) {
        if (i == 0 || cells->at[i].len) {
            const Str name = i && header->len > 2 && i < header->len ? header->at[i] : S("");
            buf_format(out, "%s%.*s%s%.*s", i ? "\\\n  " : "- ", FMT(name), name.len ? ": " : "", FMT(cells->at[i]));
        }
    }
    buf_char(out, '\n');
}

// cmark has no tables, so each row becomes an item.
static Str without_tables(Arena *arena, Str markdown) {
    Buf out = {.arena = arena};
    Strs header = {0};
    bool fenced = false;
    while (markdown.len) {
        const Str line = str_cut(&markdown, '\n');
        fenced ^= str_starts(line, S("```"));
        if (fenced || !str_starts(line, S("|"))) {
            header = (Strs){0};
            buf_format(&out, "%.*s\n", FMT(line));
        } else if (header.len == 0) {
            header = cells_of(arena, line);
        } else if (str_trim_set(line, "|-: ").len) {
            const Strs cells = cells_of(arena, line);
            add_row(&out, &header, &cells);
        }
    }
    return buf_str(&out);
}

static bool format_page(Ctx *ctx, Str path, Buf *out) {
    Str markdown;
    if (!file_read(ctx, path, &markdown)) {
        return false;
    }
    const Str title = str_trim_set(str_cut(&markdown, '\n'), "# `");
    const Str name = path_stem(path);
    buf_format(out, ".TH emend\\-%.*s 5 \"\" \"emend " EMEND_VERSION "\"\n.nh\n.ad l\n.SH NAME\nemend\\-%.*s",
               FMT(name), FMT(name));
    add_line(out, " \\- ", title, "\n.SH DESCRIPTION");
    const Str body = without_tables(ctx->arena, markdown);
    cmark_node *tree = cmark_parse_document(body.p, body.len, CMARK_OPT_DEFAULT);
    for (cmark_node *node = cmark_node_first_child(tree); node; node = cmark_node_next(node)) {
        if (cmark_node_get_heading_level(node) > 1) {
            cmark_node_set_heading_level(node, cmark_node_get_heading_level(node) - 1);
        }
    }
    char *roff = cmark_render_man(tree, CMARK_OPT_DEFAULT, 0);
    buf_format(out, "%s.SH SEE ALSO\n.BR emend (1)\n", roff);
    free(roff);
    cmark_node_free(tree);
    return true;
}

static void completion(Buf *out) {
    buf_add(out, S("# Bash completion for emend.\n\n_emend_commands='"));
    for (size_t i = 0; command_at(i); i++) {
        buf_format(out, "%s%s", i ? " " : "", command_at(i)->name);
    }
    buf_add(out, S("'\n\n_emend_describe() {\n    case $1 in\n"));
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        buf_format(out, "    %s) formats='%s' options='", command->name, command->formats ? command->formats : "");
        const OptionList options = command_options(out->arena, command);
        for (size_t j = 0; j < options.len; j++) {
            buf_format(out, "%s--%s", j ? " " : "", options.at[j]->name);
        }
        buf_add(out, S("' ;;\n"));
    }
    buf_add(out, S("    esac\n}\n"));
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Ctx ctx = {.arena = &arena, .host = emend_native_host};
    Buf out = {.arena = &arena};
    const Str what = str_of(argc > 1 ? argv[1] : "");
    bool done = true;
    if (str_eq(what, S("command"))) {
        command_page(&out, argv + 2);
    } else if (str_eq(what, S("completion"))) {
        completion(&out);
    } else {
        done = argc == 3 && format_page(&ctx, str_of(argv[2]), &out);
    }
    done = done && file_write(&ctx, S("-"), buf_str(&out));
    arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
