// A CallResult on its way out of the sandbox: records, each a tag and then a fixed number of counted strings.
#pragma once

#include "play/procedure.h"

typedef enum WireTag {
    WIRE_PROCEDURE = 1, // name, rule, help
    WIRE_INPUT,         // name, type, help, accepts, default, flags
    WIRE_DECLARED,      // the name of a result
    WIRE_TRACE,         // step, rule, layer, text
    WIRE_FACE,          // a number
    WIRE_WARNING,       // text
    WIRE_RECORD,        // name, text, JSON
    WIRE_FIELD,         // the same, of the result
    WIRE_ODDS,          // exact, value: makes an outcome of the fields before it
    WIRE_UNRESOLVED,    // exact, value
    WIRE_END,           // ending, file, line, error
} WireTag;

enum { WIRE_HAS_DEFAULT = 1, WIRE_REQUIRED = 2, WIRE_LIST = 4 };

void wire_tag(Buf *wire, WireTag tag);
void wire_text(Buf *wire, Str text);
void wire_number(Buf *wire, double number);

// False if the bytes stop short of a WIRE_END. The reply points into them.
bool wire_read(Arena *arena, Str bytes, CallResult *reply);
