// Makes a site's PDFs, several at once: WeasyPrint uses one processor, and takes nearly all of a build's time.
#include "publish/site/parts.h"

#include "host/output.h"
#include "publish/qrs.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PRESSES = 4 };

// A process that is making one PDF, and the memory file that it writes to: its messages, a zero byte, then the PDF.
typedef struct Press {
    pid_t pid;
    int fd;
} Press;

bool site_qrs(Ctx *ctx, Edition *edition, const WriteOptions *look, Format format, Buf *out) {
    QrsOptions options = {.look = *look};
    options.look.columns = 0; // those are for the print editions
    return write_qrs(ctx, edition, &options, format, out);
}

_Noreturn static void press_run(Ctx *ctx, const PdfOrder *order, const WriteOptions *look, int fd) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Buf out = {.arena = ctx->arena};
    ctx->listener = NULL;
    ctx->log->len = 0;
    bool made =
        order->qrs ? site_qrs(ctx, order->edition, look, FORMAT_PDF, &out) : write_pdf(ctx, order->edition, look, &out);
    Buf log = {.arena = ctx->arena};
    messages_pack(ctx->log, &log);
    _exit(!write_fully(fd, buf_str(&log)) || (made && !write_fully(fd, buf_str(&out))));
}

static bool press_start(Ctx *ctx, const PdfOrder *order, const WriteOptions *look, Press *press) {
    progress_end(ctx);
    fflush(NULL);
    press->fd = memfd_create("pdf", MFD_CLOEXEC);
    press->pid = press->fd < 0 ? -1 : fork();
    if (press->pid == 0) {
        press_run(ctx, order, look, press->fd);
    }
    if (press->pid < 0) {
        report(ctx, ERROR, (Where){order->name, 0}, "cannot start a process for it: %s", strerror(errno));
        if (press->fd >= 0) {
            close(press->fd);
        }
    }
    return press->pid > 0;
}

static bool press_finish(Ctx *ctx, const PdfOrder *order, Press press, Website *site) {
    int status = -1;
    while (waitpid(press.pid, &status, 0) < 0 && errno == EINTR) {
    }
    off_t size = status == 0 ? lseek(press.fd, 0, SEEK_END) : -1;
    char *bytes = size > 0 ? arena_alloc(ctx->arena, (size_t)size) : NULL;
    bool done = bytes && pread(press.fd, bytes, (size_t)size, 0) == size;
    close(press.fd);
    if (!done) {
        report(ctx, ERROR, (Where){order->name, 0}, "the process that was making it failed");
        return false;
    }
    Str pdf = {bytes, (size_t)size};
    messages_unpack(ctx, &pdf);
    PUSH(ctx->arena, &site->files, (SiteFile){order->name, pdf});
    return pdf.len > 0;
}

bool site_press(Ctx *ctx, const PdfOrders *orders, const WriteOptions *look, Website *site) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t at_once = (size_t)MIN(MAX(processors, 1) + 1, MOST_PRESSES);
    Press *presses = NEW_ARRAY(ctx->arena, Press, orders->len + 1);
    size_t started = 0;
    bool done = true;
    for (size_t finished = 0;; finished++) {
        while (done && started < MIN(orders->len, finished + at_once)) {
            done = press_start(ctx, &orders->at[started], look, &presses[started]);
            started += done;
        }
        if (finished == started) {
            progress_end(ctx);
            return done;
        }
        progress(ctx, orders->at[finished].name, finished, orders->len);
        done = press_finish(ctx, &orders->at[finished], presses[finished], site) && done;
    }
}
