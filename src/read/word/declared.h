// A Word file that emend wrote says what each paragraph is, so it needs no guessing to be the same book again.
// Only what an editor has typed since is judged by its words.
#pragma once

#include "read/word/own.h"

// While such a file is read, the high byte of a run's style is the OwnStyle of its characters.
enum { OWN_STYLE_SHIFT = 8 };

// What the file says of one line.
typedef struct Declared {
    Str joint;       // between it and the line above, if it goes on with that paragraph
    bool continues;  //
    bool is_counted; // it starts with a list's number
    uint8_t depth;   // of a list's item, by its indent
    OwnStyle style;
} Declared;

typedef struct Declarations {
    Str fingerprint;     // empty unless emend wrote the file
    VEC(Declared) lines; // one for each of the Print's
    NumberOrder order;
} Declarations;

// NULL after reporting a limit.
Doc *declared_doc(Ctx *ctx, const Print *print, const Declarations *declarations);
