// Lets the command run under Node: it has this machine's files, and all else from the engine's host.
//
// The linker puts each __wrap_NAME in place of NAME, which it renames as __real_NAME.
#include "host/native.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
bool __real_emend_native_host(void *data, emend_request *request);
bool __wrap_emend_native_host(void *data, emend_request *request);
int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...);
int __real_fstat(int fd, struct stat *facts);
int __wrap_fstat(int fd, struct stat *facts);
int __wrap_isatty(int fd);

// imports.js
int node_isatty(int fd);
void node_never_seek(int fd);

bool __wrap_emend_native_host(void *data, emend_request *request) {
    static const struct {
        const char *name;
        bool (*serve)(Request *request);
    } servers[] = {{"read", serve_read}, {"look", serve_look}, {"resolve", serve_resolve}, {"list", serve_list}};
    const bool is_shipped = str_starts(request_given(request, "path"), S("/share/emend"));
    for (size_t i = 0; i < COUNT_OF(servers) && !is_shipped; i++) {
        if (strcmp(servers[i].name, request->name) == 0) {
            return servers[i].serve(request);
        }
    }
    return __real_emend_native_host(data, request);
}

// Node has no files without a name, and emscripten would seek in a pipe.
int __wrap_open(const char *path, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    const int fd = __real_open(path, flags & ~O_CLOEXEC, 0666);
    if (fd >= 0) {
        node_never_seek(fd);
    }
    return fd;
}

// Emscripten looks a descriptor up by its path, and has none for the standard streams.
int __wrap_fstat(int fd, struct stat *facts) {
    static const char *const streams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    return fd <= STDERR_FILENO ? stat(streams[fd], facts) : __real_fstat(fd, facts);
}

// Emscripten's says yes.
int __wrap_isatty(int fd) { return node_isatty(fd); }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
