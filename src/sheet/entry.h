// The text of one entry as its edits: instructions, a note, or a change that is left to a person.
#pragma once

#include "sheet/builder.h"

// Adds the edits of `builder->entry`, read from `text`, each with its other readings.
void entry_build(EditBuilder *builder, Str text);

// The edits of a fix's instruction, which inherits nothing, as those of a copy of `entry`. There is at least one.
Edits entry_read_alone(Arena *arena, const Entry *entry, Str instruction);

// The same for a reading that was put together elsewhere. False if its parts make no sense together.
bool entry_build_reading(EditBuilder *builder, const EntryReading *reading);

// What the start of an entry says of the lines that may follow it.
typedef struct Opening {
    bool instructs; // it is a whole instruction
    bool prefaced;  // after a sentence of prose
    bool deletes;   // whose last verb does
    bool in_block;  // it ends in text without quotation marks
    bool small;     // which is for a sentence or less
    bool single;    // or for one paragraph, item or row
    bool several;   // or for several units
} Opening;

Opening entry_opening(const EditBuilder *builder, Str text);

// The address that a title gives to the entries under it, with its label and scope. False if the text is no title.
bool title_read(const EditBuilder *builder, Str text, EntryReading *reading, Address *address);
