// Edits into history. An edit is made whole or not at all, and in doubt it fails.
//
// It includes outcome.h for its types and messages.h for their messages. Beneath it plan/ uses locate/, and both use
// base/.
#pragma once

#include "amend/messages.h"

// What is kept from one sheet to the next over one document.
typedef struct Amender Amender;
Amender *amender_new(Ctx *ctx, Doc *doc);

// Tries every edit of the sheet, in a layer that the caller has added. Reports nothing.
SheetResult *amend_sheet(Amender *amender, const Sheet *sheet, const Layer *layer, const AmendOptions *options);

// For a preview, once all sheets are laid: makes the first proposal of each edit that needs a person. Its status stays.
// They go into `*layer`, which is added if NULL, and whose name marks them wherever a change's source is shown.
void amend_propose(Amender *amender, const SheetResult *result, const Layer **layer);

// The blocks that an address names, first to last. False, with the reason, if it names none or several places.
bool amend_locate(Amender *amender, const Address *address, Block **first, Block **last, Str *why);
