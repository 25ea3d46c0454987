#include "play/lua/wire.h"

#include <math.h>
#include <stdlib.h>

void wire_tag(Buf *wire, WireTag tag) { buf_char(wire, (char)tag); }

void wire_text(Buf *wire, Str text) {
    const uint32_t len = (uint32_t)text.len;
    buf_add(wire, (Str){(const char *)&len, sizeof len});
    buf_add(wire, text);
    buf_char(wire, '\0');
}

void wire_number(Buf *wire, double number) { wire_text(wire, (Str){(const char *)&number, sizeof number}); }

static Str take_text(Str *rest) {
    uint32_t len = 0;
    if (rest->len >= sizeof len) {
        memcpy(&len, rest->p, sizeof len);
    }
    const Str text = str_slice(*rest, sizeof len, sizeof len + len);
    *rest = str_from(*rest, sizeof len + len + 1);
    return text.len == len && text.p && rest->p > text.p + len ? text : S("");
}

static double take_number(Str *rest) {
    const Str bytes = take_text(rest);
    double number = 0;
    if (bytes.len == sizeof number) {
        memcpy(&number, bytes.p, sizeof number);
    }
    return number;
}

static Where take_where(Str *rest) {
    const Str file = take_text(rest);
    return (Where){file, (uint32_t)take_number(rest)};
}

static Odds take_odds(Str *rest) {
    const Str exact = take_text(rest);
    return (Odds){exact, take_number(rest)};
}

static Field take_field(Str *rest) {
    Field field = {.name = take_text(rest)};
    field.text = take_text(rest);
    field.json = take_text(rest);
    field.number = is_one_of(field.json.p[0], "-0123456789") ? strtod(field.json.p, NULL) : NAN;
    return field;
}

static InputInfo take_input(Str *rest) {
    InputInfo input = {.name = take_text(rest)};
    input.type = take_text(rest);
    input.help = take_text(rest);
    input.accepts = take_text(rest);
    const Str fallback = take_text(rest);
    const unsigned flags = (unsigned)take_number(rest);
    input.fallback = flags & WIRE_HAS_DEFAULT ? fallback : (Str){0};
    input.required = flags & WIRE_REQUIRED;
    input.list = flags & WIRE_LIST;
    return input;
}

static void take_declaration(Arena *arena, WireTag tag, Str *rest, CallResult *reply) {
    if (tag == WIRE_PROCEDURE || reply->procedures.len == 0) {
        ProcedureInfo procedure = {.name = take_text(rest)};
        procedure.rule = take_text(rest);
        procedure.help = take_text(rest);
        PUSH(arena, &reply->procedures, procedure);
    } else if (tag == WIRE_INPUT) {
        PUSH(arena, &LAST(&reply->procedures).inputs, take_input(rest));
    } else {
        PUSH(arena, &LAST(&reply->procedures).results, take_text(rest));
    }
}

static TraceLine take_trace(Str *rest) {
    TraceLine line = {.step = take_text(rest)};
    line.rule = take_text(rest);
    line.layer = take_text(rest);
    line.text = take_text(rest);
    return line;
}

bool wire_read(Arena *arena, Str bytes, CallResult *reply) {
    while (bytes.len > 0) {
        const WireTag tag = (WireTag)bytes.p[0];
        bytes = str_from(bytes, 1);
        switch (tag) {
        case WIRE_PROCEDURE:
        case WIRE_INPUT:
        case WIRE_DECLARED:
            take_declaration(arena, tag, &bytes, reply);
            break;
        case WIRE_TRACE:
            PUSH(arena, &reply->trace, take_trace(&bytes));
            break;
        case WIRE_FACE:
            PUSH(arena, &reply->faces, (int32_t)take_number(&bytes));
            break;
        case WIRE_WARNING:
            PUSH(arena, &reply->warnings, take_text(&bytes));
            break;
        case WIRE_RECORD:
            PUSH(arena, &reply->records, take_field(&bytes));
            break;
        case WIRE_FIELD:
            PUSH(arena, &reply->result, take_field(&bytes));
            break;
        case WIRE_ODDS:
            PUSH(arena, &reply->outcomes, (ResultOdds){reply->result, take_odds(&bytes)});
            reply->result = (Fields){0};
            break;
        case WIRE_UNRESOLVED:
            reply->unresolved = take_odds(&bytes);
            break;
        case WIRE_END:
            reply->ending = (Ending)take_number(&bytes);
            reply->where = take_where(&bytes);
            reply->error = take_text(&bytes);
            return true;
        default:
            return false;
        }
    }
    return false;
}
