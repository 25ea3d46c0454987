// What the functions of emend.h share: the objects behind its handles, and the options that several take.
#pragma once

#include "core/options.h"
#include "write/write.h"

struct emend_session {
    Arena arena;
    Ctx ctx;
};

struct emend_book {
    Ctx *ctx;
    Book *book;
    Str named; // as the caller did
};

struct emend_edition {
    Ctx *ctx;
    Edition *edition;
    Str named; // as the caller named its book
    Choice choice;
    Stage since;
    Str since_name;
};

// One call that makes a result.
typedef struct Task {
    Ctx *ctx;
    Options options;
    Str format;
    Buf out;
} Task;

// Each of these returns false after reporting why.
bool options_known(Ctx *ctx, Options options);

// `formats` has those that the call can write, with spaces between.
bool task_start(Task *task, Ctx *ctx, const char *format, const char *formats, Options options);

// Reads paper, columns and templates. Without the last, a book's own templates are used; `book` may be NULL.
bool task_look(const Task *task, const Book *book, WriteOptions *look);

bool task_has(const Task *task, const char *option);
Str task_value(const Task *task, const char *option);
Format task_format(const Task *task); // FORMAT_TEXT for one that Format does not name
emend_status task_finish(Task *task, bool needs_person, emend_bytes *out);

Choice options_choice(Arena *arena, Options options);
