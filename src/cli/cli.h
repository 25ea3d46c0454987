// What a command declares, and what it is given: parsed options, the book, and somewhere to write.
#pragma once

#include "write/write.h"

typedef enum Exit {
    EXIT_WELL,       // all is well
    EXIT_PERSON,     // the output was written, but something needs a person
    EXIT_CANNOT_RUN, // no output was touched
} Exit;

typedef struct Option {
    const char *name;  // without the dashes
    const char *value; // what the help calls its value ("FILE"); NULL for a switch
    const char *help;
    char letter; // its short form, or 0
} Option;

// The options that several commands share.
typedef enum OptionGroup {
    OPTIONS_OUTPUT = 1 << 0, // -o, --to
    OPTIONS_BOOK = 1 << 1,   // --fixes, --counting, --page-map, --force, --allow-outside
    OPTIONS_CHOICE = 1 << 2, // --as-of, --with
    OPTIONS_LOOK = 1 << 3,   // --templates, --paper, --columns
} OptionGroup;

typedef struct Args Args;

// --help, the man page and the shell's completion are all made from this.
typedef struct Command {
    const char *name;
    const char *operands;  // "BOOK [SHEET...]"
    const char *summary;   // one line
    const char *help;      // paragraphs, wrapped at 80 columns
    const char *examples;  // lines: each command, then what it does on a line that starts with spaces
    const char *formats;   // what --to accepts, the default first: "text md html"
    size_t least, most;    // operands; SIZE_MAX for any number
    unsigned groups;       // OptionGroup
    const Option *options; // its own, ending with a zeroed one; may be NULL
    Exit (*run)(Ctx *ctx, const Args *args);
} Command;

typedef struct Given {
    const Option *option;
    Str value;
} Given;

struct Args {
    const Command *command;
    Strs operands;
    VEC(Given) given;
    Str output;  // "-" for standard output
    Str format;  // one of the command's: from --to, else from the output's name, else the default
    bool colour; // the output goes to a terminal that takes colour
};

bool args_has(const Args *args, const char *name);
Str args_value(const Args *args, const char *name); // the last one given, or empty
Strs args_values(Arena *arena, const Args *args, const char *name);

// Leaves `*value` alone if the option is absent. False after reporting one that is no integer in [least, most].
bool args_int(Ctx *ctx, const Args *args, const char *name, int64_t least, int64_t most, int64_t *value);

// The position of the option's value among the space-separated `words`, in the same way.
bool args_word(Ctx *ctx, const Args *args, const char *name, const char *words, size_t *index);

// The shared groups, as the stages take them. The operands from `first_sheet` on are sheets; SIZE_MAX for none.
bool cli_book_options(Ctx *ctx, const Args *args, size_t first_sheet, BookOptions *options);
Choice cli_choice(Arena *arena, const Args *args);
bool cli_look(Ctx *ctx, const Args *args, WriteOptions *options);

// Takes the templates that book.yaml names, unless --templates gave some.
bool cli_templates(Ctx *ctx, const Book *book, WriteOptions *options);

// Opens the first operand as a book, and makes the edition that the options choose.
Edition *cli_edition(Ctx *ctx, const Args *args, size_t first_sheet);

// The chosen format; FORMAT_TEXT for one that Format does not name.
Format cli_format(const Args *args);

// Whether the output can be written, to ask before long work.
bool cli_may_write(Ctx *ctx, const Args *args);

// Writes the command's output whole, and returns `status`, or EXIT_CANNOT_RUN if it could not.
Exit cli_finish(Ctx *ctx, const Args *args, Str bytes, Exit status);

const Command *command_apply(void);
const Command *command_explain(void);
const Command *command_review(void);
const Command *command_show(void);
const Command *command_diff(void);
const Command *command_check(void);
const Command *command_table(void);
const Command *command_run(void);
const Command *command_qrs(void);
const Command *command_build(void);
const Command *command_init(void);
