// emend: errata sheets, as they were published, applied to a rulebook. The manual's page is library.md.
//
//     emend_session *session = emend_new(NULL, NULL, NULL);
//     emend_book *book = emend_open(session, "rules.pdf", (emend_option[]){{"sheet", "errata.txt"}, {0}});
//     emend_bytes page;
//     emend_status status = emend_write(emend_amend(book, NULL), "html", NULL, &page);
//     ...
//     emend_free(session);
//
// - All that emend returns is its session's, and lasts until emend_free. It keeps no pointer to what it is given.
// - A call that fails sends the listener an error, and returns NULL or EMEND_FAILED with an empty result. So does,
//   silently, a call whose session, book or edition is NULL. No other pointer may be NULL, unless that is said.
// - If memory runs out, the process ends with status 2.
// - Text is UTF-8, but a path is any bytes. No string in a struct is NULL, and a list of pointers ends with NULL.
// - Later releases may add to the end of an enum, or of a struct that emend returns by pointer.
// - Use emend from one thread at a time. During a call that thread's locale is "C", for the host and the listener too.
#ifndef EMEND_H
#define EMEND_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// "1.0.0"
const char *emend_version(void);

// Bytes with their count. Those that emend gives end with a '\0' that `size` does not count.
typedef struct emend_bytes {
    const char *data;
    size_t size;
} emend_bytes;

// The command's exit statuses.
typedef enum emend_status {
    EMEND_WELL,
    EMEND_NEEDS_PERSON, // there is a result, but an edit did not apply, a check found something or two texts differ
    EMEND_FAILED,       // there is no result
} emend_status;

// An option of the command, without its dashes: {"with", "gbacw4"}. A switch is on if it is there, and takes no value.
// A list of options ends with {0} (in C++, {}), and may be NULL. A call refuses any that it does not take.
typedef struct emend_option {
    const char *name;
    const char *value;
} emend_option;

// ## Messages

typedef enum emend_severity {
    EMEND_ERROR,    // something was not done
    EMEND_WARNING,  // worth a look
    EMEND_NOTE,     // more about the message before, or a choice that emend made
    EMEND_QUOTE,    // a line of the file that the message before is about
    EMEND_SUMMARY,  // a closing line, such as the count of edits
    EMEND_PROGRESS, // what is going on, in place of the last such message; no text when it is over
} emend_severity;

// No string is NULL, and none holds a control character but a tab or a line end.
typedef struct emend_message {
    const char *name; // as in the catalogue, messages.txt: "file-unreadable". The name stays; the text may change.
    emend_severity severity;
    const char *file; // empty if it is about none
    unsigned line;    // from 1; 0 for the whole file
    const char *text;
    size_t from, to; // the bytes of a quote's text that it points at
} emend_message;

// The message lasts until the listener returns.
typedef void emend_listener(void *data, const emend_message *message);

// ## The host
//
// emend touches nothing outside its own memory. For a file, a PDF's pages, decoding or a sandbox, it makes a request of
// its host. A request has a name and named parts, and is answered with named parts; the manual lists them.

typedef struct emend_request emend_request;

// Answers before it returns, and returns whether it served the request. It should pass any that it does not know to
// emend_native_host.
typedef bool emend_host(void *data, emend_request *request);

// The host for this machine: its files, poppler, ICU, libmagic, WeasyPrint, qpdf and child processes.
bool emend_native_host(void *data, emend_request *request);

const char *emend_request_name(const emend_request *request);

// The `index`th part of that name, from 0. Its `data` is NULL if there is none.
emend_bytes emend_request_part(const emend_request *request, const char *name, size_t index);

// Adds a part to the answer. The name and the bytes are copied.
void emend_request_answer(emend_request *request, const char *name, const void *data, size_t size);

// Gives the cause for a message, and returns false for the host to return.
bool emend_request_refuse(emend_request *request, const char *why);

// Does one job, from 0, of a "sandbox" request, and gives the bytes to answer as its "result". They last until the host
// returns, and their `data` is NULL if there is no such job. It needs the session's memory: the native host calls it in
// a forked process, and another may just call it. Scripts then keep to their limits by the "clock" request, but only
// ending the whole session's process or worker will stop an endless stylesheet, or a script's slow pattern or
// finalizer.
emend_bytes emend_request_work(emend_request *request, size_t job);

// ## Sessions

typedef struct emend_session emend_session;

// A NULL host is emend_native_host, and with no listener messages are dropped. Both are given `data`.
emend_session *emend_new(emend_host *host, emend_listener *listener, void *data);
void emend_free(emend_session *session);

// A session for one job, to be freed before its parent. It has the parent's host and listener, and the files provided
// to the parent so far, which its own hide. A PDF or Word file is read once for all of them, and the parent keeps that.
emend_session *emend_branch(emend_session *parent);

// Gives the session a file from memory, and so the folders of its path. It is read in place of the host's file. A book
// reads its files as it needs them, so provide them all before it is opened.
void emend_provide(emend_session *session, const char *path, const void *data, size_t size);

// A message as a compiler would print it, `file:line: severity: text`, with its line end. Works as snprintf does.
size_t emend_render(const emend_message *message, bool colour, char *buffer, size_t size);

// ## Books and editions

typedef struct emend_book emend_book;
typedef struct emend_edition emend_edition;

// `path` is a rulebook, a book.yaml, a folder that holds one, or the name of a shipped book.
// Options: sheet and fixes (each may be repeated), counting, encoding, page-map, force, allow-outside, and words-only,
// which saves time by leaving a PDF's pictures out of every result. For a Word file: tracked and author. With
// uncounted, a sheet that emend_diff makes from this book counts none of its paragraphs, and so suits its original.
emend_book *emend_open(emend_session *session, const char *path, const emend_option *options);

// The text of one version with some modules. Options: as-of, with, since, propose. With nearest, a version that the
// book lacks is its latest, and a module brings those that it requires, or is left out if it cannot go with the rest.
emend_edition *emend_amend(emend_book *book, const emend_option *options);

typedef struct emend_facts {
    const char *path; // of the book.yaml or the rulebook
    const char *title, *version;
    const char *const *versions; // all that the book has, oldest first
    const char *const *modules;  // all that the book has
    const char *const *fixes;    // the paths of its fixes files
    size_t unsettled;            // edits, and conflicts between modules, that need a person
} emend_facts;

const emend_facts *emend_describe(emend_edition *edition);

// Sends the listener what became of the edits: each that needs a person, and then their count.
void emend_report(emend_edition *edition);

// ## Outcomes and proposals

// What an entry may have meant. It was tried on the book, and fits.
typedef struct emend_proposal {
    const emend_option *fix; // the options of emend_fix that take it
    const char *text;        // the instruction that it stands for, or the word
    const char *place;
    const char *file; // in the book
    unsigned line;
    const char *before, *after; // the words there, without and with it; empty for a note or a single word
} emend_proposal;

// Something about an edit that a person can settle.
typedef struct emend_question {
    const char *id;     // the same in each edition in which it is still open
    const char *matter; // "unsettled"; "suspect": a word looks like scanning damage; "position": only a count placed it
    const char *word;   // the suspect one
    const char *fixes;  // the kinds of fix that may answer it, with spaces between
    const emend_message *const *messages;   // show the entry and the place
    const emend_proposal *const *proposals; // the likeliest first; there may be none
} emend_question;

// What became of one edit. Every entry of every sheet has at least one.
typedef struct emend_outcome {
    const char *status; // "applied", "already", "attached", "manual" or "failed"
    const char *file;   // of the sheet
    unsigned line;
    const char *entry;   // word for word
    const char *place;   // "page 13, para 2, line 6"
    const char *cause;   // why it did not apply, by its name in the catalogue; else empty
    const char *message; // the same in words, or the liberty that was taken
    const emend_question *const *questions;
} emend_outcome;

// In the order applied, from 0. NULL past the last.
const emend_outcome *emend_outcome_at(emend_edition *edition, size_t index);

// Adds a fix of the edit at `index` to `*fixes`, the text of a fixes file, which may be empty. Open the book again to
// apply it. Options: one kind of fix (read, place, word, paragraph, base, note, skip or confirm) with its text; wrong,
// for the word to correct; why; and output, the file's name for messages. EMEND_NEEDS_PERSON if the fix is not
// understood. For a program that shows emend_worksheet there are also:
// - words, the text that was typed for old, which follows before in the block with that id. A selection may run on into
//   last-block, where after follows it. With also it adds to an earlier answer, and with misread it corrects the base.
//   It is tried on the book, and refused unless it does just that.
// - note with block, to attach the entry there.
// - undo, which takes the fixes of this edit out of the text.
emend_status emend_fix(emend_edition *edition, size_t index, const emend_option *options, emend_bytes *fixes);

// All that a program needs to show an edition and settle its edits, as JSON. Options: answers, the path of the person's
// own fixes file; and pictures, to have their bytes too.
emend_status emend_worksheet(emend_edition *edition, const emend_option *options, emend_bytes *out);

// ## Results
//
// Each gives in `*out` what the command that it names writes. It takes that command's options, except those of
// emend_open and, if it is given an edition, those of emend_amend. `format` is as --to lists it, or NULL for "text".
// Each also takes output, the path that the result is meant for, and the switches colour and bars for a terminal.

// emend apply, without the messages of emend_report. The format "report" is the JSON of --report.
emend_status emend_write(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out);

// emend qrs
emend_status emend_qrs(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out);

// emend diff, of two editions of one session.
emend_status emend_diff(emend_edition *before, emend_edition *after, const char *format, const emend_option *options,
                        emend_bytes *out);

// emend table. The option name says which; without it, the tables are listed.
emend_status emend_lookup(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out);

// emend run. The option name says which procedure, and each input is "KEY=VALUE"; without a name, they are listed.
emend_status emend_run(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out);

// emend show, with the option address or concordance.
emend_status emend_show(emend_book *book, const char *format, const emend_option *options, emend_bytes *out);

// emend check
emend_status emend_check(emend_book *book, const char *format, const emend_option *options, emend_bytes *out);

// emend explain, of each option sheet.
emend_status emend_explain(emend_session *session, const char *format, const emend_option *options, emend_bytes *out);

// Which of the files, each an option file, are rulebooks, sheets or neither, and which recipes suit them, as JSON.
// A file that cannot be read is said to be so there, and the listener gets only progress.
emend_status emend_sort(emend_session *session, const emend_option *options, emend_bytes *out);

// emend init: the text of a book.yaml for this rulebook and each option sheet. Each option base is a further file of
// the rulebook, and with force it is not read to see whether it is one. With extends, a book.yaml to build on, it may
// be "".
emend_status emend_draft(emend_session *session, const char *rulebook, const emend_option *options, emend_bytes *out);

typedef struct emend_file {
    const char *name;
    emend_bytes bytes;
} emend_file;

// emend build: the files of a site, which belong in one folder. It reports on the fullest edition.
emend_status emend_build(emend_book *book, const emend_option *options, const emend_file *const **files);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
