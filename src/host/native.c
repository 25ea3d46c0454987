#include "host/native.h"

bool emend_native_host(void *data, emend_request *request) {
    static const struct {
        const char *name;
        bool (*serve)(Request *request);
    } servers[] = {
        {"read", serve_read}, // of files
        {"look", serve_look}, //
        {"list", serve_list}, //
        {"data", serve_data}, //
    };
    (void)data;
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        if (strcmp(servers[i].name, request->name) == 0) {
            return servers[i].serve(request);
        }
    }
    return false;
}
