// emend.h: sessions.
#include "api/call.h"
#include "core/file.h"
#include "core/keep.h"

#include <stdio.h>
#include <stdlib.h>

const char *emend_version(void) { return EMEND_VERSION; }

static emend_session *session_new(emend_host *host, emend_listener *listener, void *data) {
    emend_session *session = calloc(1, sizeof *session);
    if (!session) {
        out_of_memory();
    }
    session->ctx = NEW(&session->arena, Ctx);
    *session->ctx = (Ctx){&session->arena, host ? host : emend_native_host, data, listener, data};
    return session;
}

emend_session *emend_new(emend_host *host, emend_listener *listener, void *data) {
    emend_session *session = session_new(host, listener, data);
    session->ctx->keep = keep_new(session->ctx);
    return session;
}

// What the parent read from the host is read again, since it may have changed.
emend_session *emend_branch(emend_session *parent) {
    if (!parent) {
        return NULL;
    }
    const Ctx *from = parent->ctx;
    emend_session *branch = session_new(from->host, from->listener, from->host_data);
    branch->is_branch = true;
    branch->ctx->keep = from->keep;
    for (size_t i = 0; i < from->inputs.len; i++) {
        if (from->inputs.at[i].provided) {
            PUSH(&branch->arena, &branch->ctx->inputs, from->inputs.at[i]);
        }
    }
    return branch;
}

void emend_free(emend_session *session) {
    if (!session) {
        return;
    }
    if (!session->is_branch) {
        keep_free(session->ctx->keep);
    }
    arena_free(&session->arena);
    free(session);
}

void emend_provide(emend_session *session, const char *path, const void *data, size_t size) {
    if (session) {
        file_provide(session->ctx, str_of(path), str_copy(&session->arena, (Str){data, size}));
    }
}

size_t emend_render(const emend_message *message, bool colour, char *buffer, size_t size) {
    Arena scratch = {0};
    Buf text = {.arena = &scratch};
    message_render(message, colour, &text);
    snprintf(buffer, size, "%s", buf_str(&text).p);
    arena_free(&scratch);
    return text.len;
}
