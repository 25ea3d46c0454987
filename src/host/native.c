#include "host/native.h"

bool emend_native_host(void *data, emend_request *request) {
    static const struct {
        const char *name;
        bool (*serve)(Request *request);
    } servers[] = {
        {"read", serve_read},               // of files
        {"look", serve_look},               //
        {"list", serve_list},               //
        {"data", serve_data},               //
        {"random", serve_random},           //
        {"sandbox", serve_sandbox},         //
        {"clock", serve_clock},             //
        {"pdf-read", serve_pdf_read},       //
        {"pdf-draw", serve_pdf_draw},       //
        {"pdf-overlay", serve_pdf_overlay}, //
        {"pdf-join", serve_pdf_join},       //
        {"typeset", serve_typeset},         //
        {"identify", serve_identify},       // by libmagic
        {"decode", serve_decode},           // by ICU
    };
    (void)data;
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        if (strcmp(servers[i].name, request->name) == 0) {
            return servers[i].serve(request);
        }
    }
    return false;
}
