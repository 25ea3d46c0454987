// Reading files.
#include "core/file.h"

#include "core/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <sha2.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_read(Ctx *ctx, Str path, const char *cause) {
    report(ctx, ERROR, (Where){path, 0}, "cannot read it: %s", cause);
    return false;
}

static bool read_all(Ctx *ctx, int fd, Input *input) {
    struct stat facts;
    if (fstat(fd, &facts) != 0) {
        return cannot_read(ctx, input->path, strerror(errno));
    }
    if (S_ISDIR(facts.st_mode)) {
        return cannot_read(ctx, input->path, "it is a folder, not a file");
    }
    size_t size = 0;
    if (S_ISREG(facts.st_mode)) {
        size = (size_t)facts.st_size;
        input->device = facts.st_dev;
        input->inode = facts.st_ino;
    }
    Buf bytes = {.arena = ctx->arena};
    while (size <= LIMIT_FILE_BYTES && bytes.len <= LIMIT_FILE_BYTES) {
        buf_reserve(&bytes, bytes.len <= size ? size - bytes.len + 1 : 1 << 16);
        const ssize_t count = read(fd, bytes.p + bytes.len, bytes.cap - bytes.len - 1);
        if (count == 0) {
            input->bytes = buf_str(&bytes);
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return cannot_read(ctx, input->path, strerror(errno));
        }
        bytes.len += (size_t)MAX(count, 0);
    }
    ctx_limit(ctx, (Where){input->path, 0}, "the size of a file", LIMIT_FILE_BYTES);
    return false;
}

bool file_read(Ctx *ctx, Str path, Str *bytes) {
    for (size_t i = 0; i < ctx->inputs.len; i++) {
        if (str_eq(ctx->inputs.at[i].path, path)) {
            *bytes = ctx->inputs.at[i].bytes;
            return true;
        }
    }
    Input input = {.path = str_copy(ctx->arena, path)};
    const bool standard = str_eq(path, S("-"));
    const int fd = standard ? STDIN_FILENO : open(input.path.p, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return cannot_read(ctx, path, strerror(errno));
    }
    const bool whole = read_all(ctx, fd, &input);
    if (!standard) {
        close(fd);
    }
    if (whole) {
        PUSH(ctx->arena, &ctx->inputs, input);
        *bytes = input.bytes;
    }
    return whole;
}

Str sha256_hex(Arena *arena, Str bytes) {
    char hex[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)(bytes.p ? bytes.p : ""), bytes.len, hex);
    return str_copy(arena, str_of(hex));
}
