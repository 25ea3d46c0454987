// The bytes go to a file without a name, which the kernel drops if emend dies. It gets a name only for the instant
// before the rename, while signals wait. A file system without such files has a hidden one for longer.
#include "host/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

struct Staged {
    Str path;   // as the user gave it
    Str target; // with links followed
    Str hidden; // the name that it has meanwhile, if any
    Str bytes;
    int fd;
    bool stream; // standard output, a pipe or a device: written in place, when the rest is safe
};

static bool cannot_write(Ctx *ctx, Str path, const char *cause) {
    return fail(ctx, (Where){str_eq(path, S("-")) ? S("standard output") : path, 0}, MSG_FILE_UNWRITABLE, cause);
}

static bool find_file(Ctx *ctx, Str path, int standard, struct stat *facts) {
    return (str_eq(path, S("-")) ? fstat(standard, facts) : stat(str_c(ctx->arena, path), facts)) == 0;
}

bool file_may_write(Ctx *ctx, const Strs *inputs, Str path) {
    struct stat file;
    const bool is_plain = find_file(ctx, path, STDOUT_FILENO, &file) && S_ISREG(file.st_mode);
    for (size_t i = 0; is_plain && i < inputs->len; i++) {
        struct stat input;
        if (find_file(ctx, inputs->at[i], STDIN_FILENO, &input) && input.st_ino == file.st_ino &&
            input.st_dev == file.st_dev) {
            return cannot_write(ctx, path, str_format(ctx->arena, "it is the input %.*s", FMT(inputs->at[i])).p);
        }
    }
    if (str_eq(path, S("-"))) {
        return true;
    }
    if (folder_exists(ctx, path)) {
        return cannot_write(ctx, path, "it is a folder");
    }
    return folder_exists(ctx, path_folder(path)) || cannot_write(ctx, path, "its folder does not exist");
}

bool folder_make(Ctx *ctx, Str path) {
    for (size_t end = 1; end <= path.len; end++) {
        const Str part = str_slice(path, 0, end);
        if ((end < path.len && path.p[end] != '/') || folder_exists(ctx, part)) {
            continue;
        }
        if (mkdir(str_c(ctx->arena, part), 0777) != 0) {
            return fail(ctx, (Where){part, 0}, MSG_FOLDER_UNMADE, strerror(errno));
        }
    }
    return true;
}

bool write_fully(int fd, Str bytes) {
    while (bytes.len) {
        const ssize_t count = write(fd, bytes.p, bytes.len);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = str_from(bytes, (size_t)MAX(count, 0));
    }
    return true;
}

static Str hidden_name(Arena *arena, const Staged *staged) {
    return str_format(arena, "%.*s/.emend-%ld-%p", FMT(path_folder(staged->target)), (long)getpid(), (void *)staged);
}

// A site stages more files than the usual soft limit on open ones allows.
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static bool fill(Arena *arena, Staged *staged, const struct stat *old) {
    if (old && access(str_c(arena, staged->target), W_OK) != 0) {
        return false;
    }
    allow_many_files();
    staged->fd = open(str_c(arena, path_folder(staged->target)), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (staged->fd < 0) {
        const Str hidden = hidden_name(arena, staged);
        staged->fd = open(hidden.p, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        if (staged->fd < 0) {
            return false;
        }
        staged->hidden = hidden;
    }
    if (old) {
        fchmod(staged->fd, old->st_mode & 0777);
    }
    return write_fully(staged->fd, staged->bytes);
}

// The shell may have sent it to a file that holds more than this output.
static bool names_descriptor(Str path) {
    return str_eq(path, S("/dev/stdout")) || str_eq(path, S("/dev/stderr")) || str_starts(path, S("/dev/fd/"));
}

// Where the file is, or is to be. A link to a file that is not there yet is followed, as the shell would.
static Str target_of(Ctx *ctx, Str path) {
    Arena *arena = ctx->arena;
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    for (int followed = 0; followed < MOST_LINKS; followed++) {
        const ssize_t length = readlink(str_c(arena, path), link, sizeof link);
        if (length <= 0) {
            break;
        }
        path = path_join(arena, path_folder(path), (Str){link, (size_t)length});
    }
    const Str folder = path_real(ctx, path_folder(path));
    return folder.len ? path_join(arena, folder, path_name(path)) : str_copy(arena, path);
}

bool file_stays_inside(Ctx *ctx, Str path, Str folder) {
    return path_is_inside(ctx, path_folder(target_of(ctx, path)), folder);
}

bool outputs_stage(Ctx *ctx, Outputs *outputs, const Strs *inputs, Str path, Str bytes) {
    if (!file_may_write(ctx, inputs, path)) {
        return false;
    }
    Staged *staged = NEW(ctx->arena, Staged);
    *staged = (Staged){.path = str_copy(ctx->arena, path), .bytes = bytes, .fd = -1};
    PUSH(ctx->arena, outputs, staged);
    struct stat old;
    const bool exists = stat(staged->path.p, &old) == 0;
    staged->stream = str_eq(path, S("-")) || names_descriptor(path) || (exists && !S_ISREG(old.st_mode));
    staged->target = staged->stream ? staged->path : target_of(ctx, path);
    for (size_t i = 0; i + 1 < outputs->len; i++) {
        if (str_eq(outputs->at[i]->target, staged->target) && !str_eq(path, S("/dev/null"))) {
            return cannot_write(ctx, path, "it is named for two outputs");
        }
    }
    return staged->stream || fill(ctx->arena, staged, exists ? &old : NULL) || cannot_write(ctx, path, strerror(errno));
}

static bool write_stream(Ctx *ctx, Staged *staged) {
    progress_end(ctx);
    if (str_eq(staged->path, S("-"))) {
        return write_fully(STDOUT_FILENO, staged->bytes);
    }
    staged->fd = open(staged->path.p, O_WRONLY | O_APPEND | O_CLOEXEC);
    return staged->fd >= 0 && write_fully(staged->fd, staged->bytes);
}

static bool give_name(Ctx *ctx, Staged *staged) {
    if (staged->hidden.len == 0) {
        const Str hidden = hidden_name(ctx->arena, staged);
        const Str open_file = str_format(ctx->arena, "/proc/self/fd/%d", staged->fd);
        if (linkat(AT_FDCWD, open_file.p, AT_FDCWD, hidden.p, AT_SYMLINK_FOLLOW) != 0) {
            return false;
        }
        staged->hidden = hidden;
    }
    // A network file system may tell of a full disk only now.
    const int closed = close(staged->fd);
    staged->fd = -1;
    return closed == 0;
}

static bool put_in_place(Ctx *ctx, Staged *staged) {
    (void)ctx;
    if (rename(staged->hidden.p, staged->target.p) != 0) {
        return false;
    }
    staged->hidden = S("");
    return true;
}

static bool for_each(Ctx *ctx, const Outputs *outputs, bool streams, bool (*step)(Ctx *, Staged *)) {
    for (size_t i = 0; i < outputs->len; i++) {
        if (outputs->at[i]->stream == streams && !step(ctx, outputs->at[i])) {
            return cannot_write(ctx, outputs->at[i]->path, strerror(errno));
        }
    }
    return true;
}

bool outputs_commit(Ctx *ctx, Outputs *outputs) {
    bool done = for_each(ctx, outputs, true, write_stream);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    done = done && for_each(ctx, outputs, false, give_name) && for_each(ctx, outputs, false, put_in_place);
    outputs_drop(outputs);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}

void outputs_drop(Outputs *outputs) {
    for (size_t i = 0; i < outputs->len; i++) {
        const Staged *staged = outputs->at[i];
        if (staged->fd >= 0) {
            close(staged->fd);
        }
        if (staged->hidden.len) {
            unlink(staged->hidden.p);
        }
    }
    outputs->len = 0;
}

bool file_write(Ctx *ctx, Str path, Str bytes) {
    Outputs outputs = {0};
    const bool done = outputs_stage(ctx, &outputs, &(Strs){0}, path, bytes) && outputs_commit(ctx, &outputs);
    outputs_drop(&outputs);
    return done;
}
