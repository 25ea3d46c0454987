// Which of a detector's guesses at an encoding to believe. The browser's host has the same detector, and shares this.
#pragma once

#include "core/str.h"
#include "core/vec.h"

enum { ENCODING_SAMPLE_BYTES = 256 << 10 };

typedef struct Guess {
    Str encoding;   // terminated
    int confidence; // out of 100
    bool readable;  // the host can convert it
} Guess;

typedef VEC(Guess) Guesses; // the likeliest first

typedef struct Finding {
    const char *encoding;
    bool sure;
} Finding;

Finding encoding_choose(Str sample, const Guesses *guesses);
