// What the functions of emend.h share: the objects behind its handles, and the options that several take.
#pragma once

#include "core/options.h"
#include "write/write.h"

#include <locale.h>

struct emend_session {
    Ctx *ctx;
    Arena arena;
    bool is_branch; // so `ctx->keep` is another's
};

struct emend_book {
    Ctx *ctx;
    Book *book;
    Str named; // as the caller did
    Tracked tracked;
};

struct emend_edition {
    Ctx *ctx;
    Edition *edition;
    Str named; // as the caller named its book
    Tracked tracked;
    Choice choice;
    Stage since;
    Str since_name;
    Map shown; // each Outcome that was asked for, by pointer_key, to its emend_outcome
};

// One call that makes a result.
typedef struct Task {
    Ctx *ctx;
    Options options;
    Str format;
    Buf out;
} Task;

// Until the function returns, figures are read and written in the C locale, whatever the caller's is.
#define IN_C_LOCALE __attribute__((cleanup(locale_leave), unused)) const locale_t callers_locale = locale_enter()
locale_t locale_enter(void);
void locale_leave(const locale_t *callers);

// What a call takes, with spaces between. An option that has a value ends with "=".
typedef struct Takes {
    const char *formats, *options;
} Takes;

#define LOOK_OPTIONS " templates= paper= columns= "
#define CHOICE_OPTIONS " as-of= with= "

// Each of these returns false after reporting why.
bool options_known(Ctx *ctx, Options options, const char *taken);
bool task_check(Task *task, const char *format, Takes takes);

// Empties `*out`. Without a `ctx` it returns false, and reports nothing.
static inline bool task_start(Task *task, Ctx *ctx, const char *format, Options options, Takes takes,
                              emend_bytes *out) {
    *out = (emend_bytes){"", 0};
    *task = (Task){ctx, options};
    return ctx && task_check(task, format, takes);
}

#define CTX_OF(handle) ((handle) ? (handle)->ctx : NULL)

// Reads paper, columns and templates. Without the last, a book's own templates are used; `book` may be NULL.
bool task_look(const Task *task, const Book *book, WriteOptions *look);

bool task_has(const Task *task, const char *option);
Str task_value(const Task *task, const char *option);
Format task_format(const Task *task); // FORMAT_TEXT for one that Format does not name
emend_status task_finish(Task *task, bool needs_person, emend_bytes *out);

Choice options_choice(Arena *arena, Options options);

// The outcome that emend_outcome_at shows for that index, and its sheet's result. NULL past the last.
const Outcome *outcome_at(const emend_edition *edition, size_t index, const SheetResult **result);

// Whether it counts the paragraphs of a page, so that a paragraph fix may settle it.
bool counts_paragraphs(const Edit *edit);
