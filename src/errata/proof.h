// Reading a written sheet back as a user's file would be, applying it, and finding the tasks to blame where it does not
// give the new text.
#pragma once

#include "errata/draft.h"

// Where the text that a sheet gave falls short of the new one.
typedef struct Proof {
    Blocks missing; // of the new text
    Blocks extra;   // of the amended one
    const Doc *amended;
    size_t unapplied;
} Proof;

static inline size_t proof_faults(const Proof *proof) {
    return proof->missing.len + proof->extra.len + proof->unapplied;
}

// Applies the sheet to a fresh copy of the old text, and marks the tasks at fault. False after reporting why not.
bool draft_prove(Ctx *ctx, const Draft *draft, const SourceFile *sheet, const DraftTasks *tasks, Proof *proof);
