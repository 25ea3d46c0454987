// Where each clause of a reading is for: its own address, inside what it inherits from its entry and its sheet.
#pragma once

#include "sheet/builder.h"

// False if the reading's parts make no sense together. `next` is the address that the entry after inherits.
bool reading_edits(const EditBuilder *builder, const EntryReading *reading, Edits *edits, Address *next);

// Each whole address that the head of a reading gives: at least one.
bool reading_addresses(const EditBuilder *builder, const EntryReading *reading, Addresses *addresses);
