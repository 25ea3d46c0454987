#include "cli/ahead.h"

#include "core/file.h"

#include <libxml/parser.h>
#include <sys/stat.h>

enum { SHORTEST_FILE = 64 << 10 };

static void *read_ahead(void *data) {
    Ahead *ahead = data;
    Book *book = book_open(&ahead->ctx, ahead->path, ahead->options);
    ahead->edition = book ? book_edition(&ahead->ctx, book, &(Choice){0}) : NULL;
    ahead->links = ahead->edition ? links_find(&ahead->arena, ahead->edition->doc, NULL) : NULL;
    return NULL;
}

void ahead_start(Ahead *ahead, Str path, const BookOptions *options) {
    *ahead = (Ahead){.path = path, .options = options};
    struct stat status;
    if (!str_in(path_extension(path), "txt md") || stat(str_c(&ahead->arena, path), &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size < SHORTEST_FILE) {
        return;
    }
    ahead->ctx = ctx_quiet(&(Ctx){.arena = &ahead->arena});
    xmlInitParser(); // either text may hold HTML, and libxml2 must be set up before threads use it
    ahead->running = pthread_create(&ahead->thread, NULL, read_ahead, ahead) == 0;
}

bool ahead_finish(Ahead *ahead, Ctx *ctx) {
    if (!ahead->running || pthread_join(ahead->thread, NULL) != 0 || !ahead->edition || ahead->ctx.log->len > 0) {
        return false;
    }
    for (size_t i = 0; i < ahead->ctx.inputs.len; i++) {
        PUSH(ctx->arena, &ctx->inputs, ahead->ctx.inputs.at[i]);
    }
    return true;
}
