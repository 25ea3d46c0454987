// The labelled values of a stat block: "Range: 60 feet" on a line of its own, or "AC 15; HP 80" in bold on one.
#pragma once

#include "amend/base/job.h"

// Whether a block is such values, and no prose.
bool block_is_stats(Job *job, const Block *block);

typedef struct Field {
    Range label, value;
} Field;

typedef VEC(Field) Fields;

Fields fields_of(const Flat *flat);
