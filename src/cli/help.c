#include "cli/help.h"

#include "cli/commands.h"

enum { WIDTH = 80, OPTION_COLUMN = 24 };

void help_overview(Buf *out) {
    buf_add(out, S("emend applies published errata to a rulebook, and traces every change.\n\n"
                   "Usage: emend COMMAND [OPTION...] ARGUMENT...\n\nCommands:\n"));
    for (size_t i = 0; command_at(i); i++) {
        buf_format(out, "  %-9s %s\n", command_at(i)->name, command_at(i)->summary);
    }
    buf_add(out, S("\nExamples:\n"
                   "  emend apply rules.pdf errata.pdf -o amended.html\n"
                   "  emend diff first-edition.pdf second-edition.docx\n"
                   "  emend qrs book.yaml -o sheet.pdf\n\n"
                   "Exit status: 0, all is well; 1, the output was written but something needs a\n"
                   "person; 2, it could not run and no output was touched.\n\n"
                   "'emend COMMAND --help' gives a command's options, and 'emend --version' the\nversion.\n"));
}

// Continues a line that has reached `column`, wrapping to OPTION_COLUMN.
static void add_wrapped(Buf *out, size_t column, Str text) {
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        if (column + 1 + word.len > WIDTH) {
            buf_char(out, '\n');
            column = 0;
        }
        const size_t gap = column < OPTION_COLUMN ? OPTION_COLUMN - column : 1;
        buf_repeat(out, ' ', gap);
        buf_add(out, word);
        column += gap + word.len;
    }
    buf_char(out, '\n');
}

Str option_help(Arena *arena, const Command *command, const Option *option) {
    if (strcmp(option->name, "to") != 0 || !command->formats) {
        return str_of(option->help);
    }
    Buf text = {.arena = arena};
    Str rest = str_of(command->formats);
    const Str usual = str_next_word(&rest);
    buf_format(&text, "%.*s (default)", FMT(usual));
    for (Str format = str_next_word(&rest); format.len; format = str_next_word(&rest)) {
        buf_format(&text, "%s%.*s", rest.len ? ", " : " or ", FMT(format));
    }
    return buf_str(&text);
}

void help_command(const Command *command, Buf *out) {
    buf_format(out, "Usage: emend %s [OPTION...] %s\n\n%.*s\n\nOptions:\n", command->name, command->operands,
               FMT(str_trim(str_of(command->help))));
    const OptionList options = command_options(out->arena, command);
    for (size_t i = 0; i < options.len; i++) {
        const Option *option = options.at[i];
        const size_t start = out->len;
        buf_add(out, S("  "));
        if (option->letter) {
            buf_format(out, "-%c, ", option->letter);
        }
        buf_format(out, "--%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
        add_wrapped(out, out->len - start, option_help(out->arena, command, option));
    }
    buf_add(out, S("\nExamples:\n"));
    for (Str rest = str_of(command->examples); rest.len;) {
        const Str line = str_cut(&rest, '\n');
        buf_format(out, "%s%.*s\n", is_space(str_at(line, 0)) ? "      " : "  ", FMT(str_trim(line)));
    }
}
