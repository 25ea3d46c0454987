// emend: errata sheets, as they were published, applied to a rulebook.
#ifndef EMEND_H
#define EMEND_H

#include <stdbool.h>
#include <stddef.h>

// Bytes with their count. Those that emend gives end with a '\0' that `size` does not count.
typedef struct emend_bytes {
    const char *data;
    size_t size;
} emend_bytes;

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
    const char *name; // as in the catalogue: "file-unreadable". The name stays; the text may change.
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

// Returns whether it served the request. It should pass any that it does not know to emend_native_host.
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
// returns, and their `data` is NULL if there is no such job. The native host calls this in a child process, which then
// makes the job's own requests; another may call it in its own. Scripts keep to their limits by the "clock" request,
// but only a process or a worker that can be ended is safe from an endless stylesheet or a slow pattern in a script.
emend_bytes emend_request_work(emend_request *request, size_t job);

#endif
