// The labelled values of a stat block: "Range: 60 feet" on a line of its own, or "AC 15; HP 80" in bold on one.
#pragma once

#include "amend/base/job.h"
#include "doc/sentence.h"

// Whether a block is such values, and no prose.
bool block_is_stats(Job *job, const Block *block);

typedef struct StatField {
    Range label, value;
} StatField;

typedef VEC(StatField) StatFields;

StatFields fields_of(const Flat *flat);
