#include "play/lua/wire.h"

#include <math.h>
#include <stdlib.h>

static const size_t PARTS[] = {[WIRE_PROCEDURE] = 3, [WIRE_INPUT] = 6,      [WIRE_DECLARED] = 1, [WIRE_TRACE] = 4,
                               [WIRE_FACE] = 1,      [WIRE_WARNING] = 1,    [WIRE_RECORD] = 3,   [WIRE_FIELD] = 3,
                               [WIRE_ODDS] = 2,      [WIRE_UNRESOLVED] = 2, [WIRE_END] = 4};

void wire_put(Buf *wire, WireTag tag, const Str *parts) {
    buf_char(wire, (char)tag);
    for (size_t i = 0; i < PARTS[tag]; i++) {
        const uint32_t len = (uint32_t)parts[i].len;
        buf_add(wire, (Str){(const char *)&len, sizeof len});
        buf_add(wire, parts[i]);
        buf_char(wire, '\0');
    }
}

static Str take_part(Str *rest) {
    uint32_t len = 0;
    if (rest->len >= sizeof len) {
        memcpy(&len, rest->p, sizeof len);
    }
    const Str text = str_slice(*rest, sizeof len, sizeof len + len);
    *rest = str_from(*rest, sizeof len + len + 1);
    return text.len == len && text.p && rest->p > text.p + len ? text : S("");
}

static double number_of(Str part) {
    double number = 0;
    if (part.len == sizeof number) {
        memcpy(&number, part.p, sizeof number);
    }
    return number;
}

static Field field_of(const Str *parts) {
    return (Field){parts[0], parts[1], parts[2],
                   is_one_of(parts[2].p[0], "-0123456789") ? strtod(parts[2].p, NULL) : NAN};
}

static InputInfo input_of(const Str *parts) {
    const unsigned flags = (unsigned)number_of(parts[5]);
    return (InputInfo){parts[0],
                       parts[1],
                       parts[2],
                       parts[3],
                       .fallback = flags & WIRE_HAS_DEFAULT ? parts[4] : (Str){0},
                       .required = flags & WIRE_REQUIRED,
                       .list = flags & WIRE_LIST};
}

bool wire_read(Arena *arena, Str bytes, CallResult *reply) {
    Str parts[WIRE_MOST_PARTS] = {0};
    for (WireTag tag; (tag = (unsigned char)str_at(bytes, 0)) >= WIRE_PROCEDURE && tag <= WIRE_END;) {
        bytes = str_from(bytes, 1);
        for (size_t i = 0; i < WIRE_MOST_PARTS; i++) {
            parts[i] = i < PARTS[tag] ? take_part(&bytes) : S("");
        }
        if ((tag == WIRE_INPUT || tag == WIRE_DECLARED) && reply->procedures.len == 0) {
            return false;
        }
        switch (tag) {
        case WIRE_PROCEDURE:
            PUSH(arena, &reply->procedures, (ProcedureInfo){parts[0], parts[1], parts[2]});
            break;
        case WIRE_INPUT:
            PUSH(arena, &LAST(&reply->procedures).inputs, input_of(parts));
            break;
        case WIRE_DECLARED:
            PUSH(arena, &LAST(&reply->procedures).results, parts[0]);
            break;
        case WIRE_TRACE:
            PUSH(arena, &reply->trace, (TraceLine){parts[0], parts[1], parts[2], parts[3]});
            break;
        case WIRE_FACE:
            PUSH(arena, &reply->faces, (int32_t)number_of(parts[0]));
            break;
        case WIRE_WARNING:
            PUSH(arena, &reply->warnings, parts[0]);
            break;
        case WIRE_RECORD:
            PUSH(arena, &reply->records, field_of(parts));
            break;
        case WIRE_FIELD:
            PUSH(arena, &reply->result, field_of(parts));
            break;
        case WIRE_ODDS:
            PUSH(arena, &reply->outcomes, (ResultOdds){reply->result, {parts[0], number_of(parts[1])}});
            reply->result = (Fields){0};
            break;
        case WIRE_UNRESOLVED:
            reply->unresolved = (Odds){parts[0], number_of(parts[1])};
            break;
        case WIRE_END:
            reply->ending = (Ending)number_of(parts[0]);
            reply->where = (Where){parts[1], (uint32_t)number_of(parts[2])};
            reply->error = parts[3];
            return true;
        }
    }
    return false;
}
