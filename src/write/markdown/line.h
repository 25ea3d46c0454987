// One line of Markdown from styled text, in which nothing of the text can turn into markup.
#pragma once

#include "doc/doc.h"

// Text of one style, link and mark.
typedef struct MdRun {
    Str text;
    uint16_t style;
    const Link *link;
    const char *tag; // "ins", "del" or "mark" if a change is shown; else NULL
    Str source;      // of that change
} MdRun;

typedef VEC(MdRun) MdRuns;

// Appends the runs, trimmed. A leading "1." stays a list's number only if `numbered`.
void markdown_line(Arena *scratch, Buf *out, const MdRuns *runs, bool numbered);

// The same for unstyled text, with its line ends as spaces.
void markdown_text(Buf *out, Str text);

// Appends "(address)".
void markdown_address(Buf *out, Str url);

// False for a scheme that could run a script.
bool markdown_is_safe_address(Str url);
