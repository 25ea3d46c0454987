// The browser's host: what C does best is served here, and the rest by JavaScript.
#include "host.h"

#include "binding.h"
#include "host/native.h"

// A file that is not there gets the same words as from the command.
static bool read_shipped(Request *request) {
    return script_serve(request) &&
           (request_answer(request, "bytes").p ||
            fail(request->ctx, request->where, MSG_FILE_UNREADABLE, "No such file or directory"));
}

bool emend_native_host(void *data, emend_request *request) {
    static const struct {
        const char *name;
        bool (*serve)(Request *request);
    } servers[] = {{"read", read_shipped}, {"decode", serve_decode}, {"sandbox", serve_sandbox}, {"jpeg", serve_jpeg}};
    (void)data;
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        if (strcmp(servers[i].name, request->name) == 0) {
            return servers[i].serve(request);
        }
    }
    return script_serve(request);
}

emend_session *emend_web_session(void *number) { return emend_new(NULL, script_listen, number); }

const Str *emend_web_part(const emend_request *request, const char *name, size_t index) {
    for (size_t i = 0; i < request->given.len; i++) {
        if (strcmp(request->given.at[i].name, name) == 0 && index-- == 0) {
            return &request->given.at[i].value;
        }
    }
    return NULL;
}
