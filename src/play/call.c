// Reading a call from what users type, and telling them how it ended.
#include "play/procedure.h"

bool faces_parse(Ctx *ctx, Where where, Str text, Faces *faces) {
    while (text.len > 0) {
        const Str item = str_trim(str_cut(&text, ','));
        int64_t face = 0;
        if (!str_to_int(item, &face) || face < 0 || face > (int64_t)DICE_MOST * DICE_MOST_SIDES) {
            return fail(ctx, where, MSG_ROLL_MALFORMED, FMT(item));
        }
        PUSH(ctx->arena, faces, (int32_t)face);
    }
    return true;
}

void call_parse(Arena *arena, Str line, Call *call) {
    for (line = str_trim(line); line.len > 0; line = str_trim(line)) {
        Buf word = {.arena = arena};
        size_t at = 0;
        for (char quote = 0; at < line.len && (quote || !is_space(line.p[at])); at++) {
            if (quote && line.p[at] == quote) {
                quote = 0;
            } else if (!quote && is_one_of(line.p[at], "\"'") && str_at(line, at - 1) == '=') {
                quote = line.p[at];
            } else {
                buf_char(&word, line.p[at]);
            }
        }
        line = str_from(line, at);
        if (call->procedure.len == 0) {
            call->procedure = buf_str(&word);
        } else {
            PUSH(arena, &call->arguments, buf_str(&word));
        }
    }
}

bool call_report(Ctx *ctx, const CallResult *reply) {
    for (size_t i = 0; i < reply->warnings.len; i++) {
        report(ctx, NOWHERE, MSG_SCRIPT_WARNS, FMT(reply->warnings.at[i]));
    }
    if (reply->ending != ENDED_WELL) {
        report(ctx, reply->where, MSG_SCRIPT_FAILED, FMT(reply->error));
    }
    return reply->ending == ENDED_WELL;
}
