// What a command declares, and what it is given: its arguments, a session of the library, and somewhere to write.
#pragma once

#include "core/options.h"
#include "host/output.h"

typedef struct Option {
    const char *name;  // without the dashes
    const char *value; // what the help calls its value ("FILE"); NULL for a switch
    const char *help;
    char letter; // its short form, or 0
} Option;

// The options that several commands share.
typedef enum OptionGroup {
    OPTIONS_OUTPUT = 1 << 0, // -o, --to
    OPTIONS_BOOK = 1 << 1, // --fixes, --counting, --encoding, --page-map, --tracked, --author, --force, --allow-outside
    OPTIONS_CHOICE = 1 << 2, // --as-of, --with
    OPTIONS_LOOK = 1 << 3,   // --templates, --paper, --columns
} OptionGroup;

#define ENCODING_HELP "of text files that are not Unicode, if it is not found rightly: macintosh, cp437"

typedef struct Cli Cli;

// --help, the man page and the shell's completion are all made from this.
typedef struct Command {
    const char *name;
    const char *operands;  // "BOOK [SHEET...]"
    const char *summary;   // one line
    const char *help;      // paragraphs, wrapped at 80 columns
    const char *examples;  // lines: each command, then what it does on a line that starts with spaces
    const char *formats;   // what --to accepts, the default first: "text md html"
    bool shows_pictures;   // in every format but text and JSON
    size_t least, most;    // operands; SIZE_MAX for any number
    unsigned groups;       // OptionGroup
    const Option *options; // its own, ending with a zeroed one; may be NULL
    emend_status (*run)(Cli *cli);
} Command;

// One run of the program.
struct Cli {
    Ctx ctx; // for its own memory, messages and files
    emend_session *session;
    Strs inputs; // the files that it and the library have read, which no output may replace

    const Command *command;
    Strs operands;
    VEC(emend_option) options; // for the library, with a {0} after the last
    Str output;                // "-" for standard output
    const char *format;        // one of the command's: from --to, else from the output's name, else the default

    Messages *held;  // if set, the session's messages go here and are not shown
    bool progressed; // a progress line is on the screen
};

// Gives it a session and a Ctx, whose messages go to standard error.
void cli_start(Cli *cli, Arena *arena);

// Adds an option for the library, or one for each operand from `first` on.
void cli_add(Cli *cli, const char *name, const char *value);
void cli_add_operands(Cli *cli, const char *name, size_t first);

// Takes out every option of that name, and returns their values.
Strs cli_take(Cli *cli, const char *name);

#define BOOK_OPTIONS "sheet fixes counting encoding page-map force allow-outside words-only tracked author uncounted "
#define EDITION_OPTIONS "as-of with since propose "

// The options that have one of these names, or that have none of them.
Options cli_only(Cli *cli, const char *names);
Options cli_without(Cli *cli, const char *names);

// Those for a call that is given an edition.
Options cli_rest(Cli *cli);

// Opens the first operand as a book, whose sheets are the operands from `first_sheet` on; SIZE_MAX for none.
emend_book *cli_open(Cli *cli, size_t first_sheet);

// The edition that the options choose, once it is known that the output can be written.
emend_edition *cli_edition(Cli *cli, size_t first_sheet);

// Whether the output can be written, to ask before long work.
bool cli_may_write(Cli *cli);

// For a file whose name emend chose: false after reporting that it is a link out of the current folder, unless that is
// allowed.
bool cli_may_choose(Cli *cli, Str path);

// Unless the status is EMEND_FAILED, writes the output whole. Returns the status, or EMEND_FAILED if it could not.
emend_status cli_finish(Cli *cli, emend_status status, const emend_bytes *bytes);

bool takes_colour(int fd);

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
