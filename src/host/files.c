// Reading this machine's files and folders. The path "-" is standard input.
#include "core/file.h"
#include "core/limits.h"
#include "host/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_read(const Request *request, const char *cause) {
    return fail(request->ctx, request->where, MSG_FILE_UNREADABLE, cause);
}

static const char *path_given(const Request *request) {
    return str_c(request->ctx->arena, request_given(request, "path"));
}

static bool read_all(Request *request, int fd) {
    struct stat facts;
    if (fstat(fd, &facts) != 0) {
        return cannot_read(request, strerror(errno));
    }
    if (S_ISDIR(facts.st_mode)) {
        return cannot_read(request, "it is a folder, not a file");
    }
    const size_t size = S_ISREG(facts.st_mode) ? (size_t)facts.st_size : 0;
    Buf bytes = {.arena = request->ctx->arena};
    while (size <= LIMIT_FILE_BYTES && bytes.len <= LIMIT_FILE_BYTES) {
        buf_reserve(&bytes, bytes.len <= size ? size - bytes.len + 1 : 1 << 16);
        const ssize_t count = read(fd, bytes.p + bytes.len, bytes.cap - bytes.len - 1);
        if (count == 0) {
            request_reply(request, "bytes", buf_str(&bytes));
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return cannot_read(request, strerror(errno));
        }
        bytes.len += (size_t)MAX(count, 0);
    }
    ctx_limit(request->ctx, request->where, "the size of a file", LIMIT_FILE_BYTES);
    return false;
}

bool serve_read(Request *request) {
    const char *path = path_given(request);
    if (strcmp(path, "-") == 0) {
        return read_all(request, STDIN_FILENO);
    }
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return cannot_read(request, strerror(errno));
    }
    const bool whole = read_all(request, fd);
    close(fd);
    return whole;
}

bool serve_look(Request *request) {
    struct stat facts;
    if (stat(path_given(request), &facts) == 0) {
        const Str other = S_ISDIR(facts.st_mode) ? S("folder") : S("stream");
        request_reply(request, "kind", S_ISREG(facts.st_mode) ? S("file") : other);
    }
    return true;
}

bool serve_resolve(Request *request) {
    char real[PATH_MAX];
    request_reply(request, "path", str_copy(request->ctx->arena, str_of(realpath(path_given(request), real))));
    return true;
}

bool serve_list(Request *request) {
    DIR *folder = opendir(path_given(request));
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            request_reply(request, "name", str_copy(request->ctx->arena, str_of(entry->d_name)));
        }
        closedir(folder);
    }
    return true;
}
