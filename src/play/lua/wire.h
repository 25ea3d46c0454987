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
enum { WIRE_MOST_PARTS = 6 };

// Appends a record: `WIRE(wire, WIRE_FACE, WIRE_NUMBER(face))`.
#define WIRE(wire, tag, ...) wire_put((wire), (tag), (const Str[WIRE_MOST_PARTS]){__VA_ARGS__})
#define WIRE_NUMBER(number) ((Str){(const char *)&(double){(number)}, sizeof(double)})
void wire_put(Buf *wire, WireTag tag, const Str *parts);

// False if the bytes stop short of a WIRE_END. The reply points into them.
bool wire_read(Arena *arena, Str bytes, CallResult *reply);
