#include "book/replay.h"
bool commentary_attach(Replay *replay, Commentary *commentary) {
    report(replay->ctx, ERROR, commentary->where, "commentaries cannot be read yet");
    return false;
}
