// What the tests of the calls for a program with a screen share: a book, a person's answers, and its worksheet.
#pragma once

#include "unit.h"

#include <jansson.h>

#define ck_assert_holds(text, part) ck_assert_msg(strstr(text, part), "no '%s' in: %.2000s", part, text)
#define ck_assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "'%s' in: %.2000s", part, text)
#define OPTIONS(...) ((const emend_option[]){__VA_ARGS__, {0}})

typedef struct Desk {
    emend_session *parent, *branch;
    emend_edition *edition;
    json_t *sheet;       // the worksheet
    const char *text;    // the amended book, without its last line end
    const char *answers; // the text of the fixes file
    const char *error;   // the name of the last
} Desk;

// A book.yaml over rules.md and errata.txt. `later` is a second sheet, and may be NULL.
Desk *desk_open(const char *rules, const char *errata, const char *later);
void desk_close(Desk *desk);

// Amends afresh, in a new branch, with these answers.
void desk_load(Desk *desk, const char *answers);

// The same with one more, if it is taken.
emend_status desk_answer(Desk *desk, size_t edit, const emend_option *options);

json_t *desk_edit(const Desk *desk, size_t index);

// Empty if the key is absent.
const char *text_at(const json_t *object, const char *key);

// A paragraph or a cell as a browser would have it: what the worksheet's HTML shows there, without what is struck out.
typedef struct ShownBlock {
    const char *id, *text;
    bool is_cell;
} ShownBlock;

typedef VEC(ShownBlock) ShownBlocks;

ShownBlocks desk_blocks(const Desk *desk);

// Types over what stands between « and » in `marked`, which is a passage of one block.
emend_status desk_type(Desk *desk, size_t edit, const char *marked, const char *typed, const char *flag);
