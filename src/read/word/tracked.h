// Settles a document's tracked changes in its tree, so that what reads it afterwards meets none.
#pragma once

#include "read/read.h"

#include <libxml/tree.h>

typedef struct Tracking {
    Arena *arena;
    const ReadOptions *options;
    Strs own;     // the authors of the changes that emend wrote
    Strs editors; // the other authors that were met
} Tracking;

// `root` may be NULL.
void tracking_settle(Tracking *tracking, xmlNode *root);

// False after reporting that the file lacks the changes that the options ask for.
bool tracking_check(Ctx *ctx, const Tracking *tracking, Where where);
