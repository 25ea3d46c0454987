// An entry that is no plain instruction: a note, or a change in words that the grammar does not have.
#pragma once

#include "sheet/builder.h"

// What prose shows of being an instruction.
typedef enum Signal { SIGNAL_NONE, SIGNAL_COMPLAINT, SIGNAL_UNCLOSED, SIGNAL_DEMAND } Signal;

typedef struct Prose {
    const Tokens *tokens;
    Parse head;
    EntryReading reading;
    Str body;
    Signal signal;
    Str signal_at;
    bool question;
    bool commands; // its body starts as an instruction
} Prose;

Prose prose_of(const EditBuilder *builder, Chart *chart);

// Why it cannot be a note, or NULL.
const char *prose_problem(const EditBuilder *builder, const Prose *prose);

// Gives an edit more readings, which are only guesses, for amend/ to try on the book and propose.
void prose_guess(const EditBuilder *builder, const Prose *prose, Edit *edit);

// These two bequeath their address to the next entry: a note for each address, or the edit for a person, with guesses.
Edits prose_notes(EditBuilder *builder, const Prose *prose);
Edit *prose_manual(EditBuilder *builder, const Prose *prose, const char *problem);
