// Chance, for dice that are given neither faces nor a seed.
#include "host/native.h"

#include <sys/random.h>

bool serve_random(Request *request) {
    enum { COUNT = 8 };
    char *bytes = NEW_ARRAY(request->ctx->arena, char, COUNT + 1);
    request_reply(request, "bytes", (Str){bytes, COUNT});
    return getrandom(bytes, COUNT, 0) == COUNT;
}
