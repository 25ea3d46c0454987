#include "core/ctx.h"

#include "core/unicode.h"

#include <stdio.h>

enum { EXCERPT_BYTES = 110, EXCERPT_LEAD = 36, PROGRESS_RUNES = 56 };

static void send(Ctx *ctx, Buf *message) {
    buf_char(message, '\n');
    if (ctx->log) {
        buf_add(ctx->log, buf_str(message));
    } else {
        progress_end(ctx);
        fwrite(message->p, 1, message->len, stderr);
    }
}

static void add_colour(const Ctx *ctx, Buf *out, const char *code) {
    if (ctx->colour) {
        buf_format(out, "\033[%sm", code);
    }
}

__attribute__((format(printf, 2, 0))) static void add_message(Buf *out, const char *format, va_list args) {
    Buf text = {.arena = out->arena};
    buf_vformat(&text, format, args);
    buf_printable(out, buf_str(&text));
}

void report(Ctx *ctx, Severity severity, Where where, const char *format, ...) {
    static const struct {
        const char *name, *colour;
    } looks[] = {[NOTE] = {"note", "1;36"}, [WARNING] = {"warning", "1;35"}, [ERROR] = {"error", "1;31"}};

    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    add_colour(ctx, &out, "1");
    buf_printable(&out, where.file.len ? where.file : S("emend"));
    if (where.line) {
        buf_format(&out, ":%u", where.line);
    }
    buf_add(&out, S(": "));
    add_colour(ctx, &out, looks[severity].colour);
    buf_format(&out, "%s: ", looks[severity].name);
    add_colour(ctx, &out, "0");
    va_list args;
    va_start(args, format);
    add_message(&out, format, args);
    va_end(args);
    send(ctx, &out);
    arena_free(&scratch);
    ctx->errors += severity == ERROR;
}

static size_t rune_start(Str text, size_t at) {
    while (at > 0 && (str_at(text, at) & 0xC0) == 0x80) {
        at--;
    }
    return MIN(at, text.len);
}

// Adds the text on one line, and returns the columns that it takes.
static size_t add_inline(Buf *out, Str text) {
    const size_t start = out->len;
    buf_printable(out, text);
    for (size_t i = start; i < out->len; i++) {
        out->p[i] = (char)(is_space(out->p[i]) ? ' ' : out->p[i]);
    }
    return utf8_width(str_from(buf_str(out), start));
}

void report_excerpt(Ctx *ctx, uint32_t line, Str text, size_t from, size_t to) {
    to = MIN(to, text.len);
    from = MIN(from, to);
    const bool cut = text.len > EXCERPT_BYTES && to > EXCERPT_BYTES && from > EXCERPT_LEAD;
    const size_t start = cut ? rune_start(text, from - EXCERPT_LEAD) : 0;
    const size_t end = rune_start(text, start + EXCERPT_BYTES);
    to = MIN(to, end);
    from = MIN(from, to);

    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    if (line) {
        buf_format(&out, "%5u | ", line);
    } else {
        buf_add(&out, S("      | "));
    }
    const size_t margin = out.len - 2;
    size_t before = add_inline(&out, cut ? S("…") : S(""));
    before += add_inline(&out, str_slice(text, start, from));
    const size_t width = add_inline(&out, str_slice(text, from, to));
    add_inline(&out, str_slice(text, to, end));
    buf_add(&out, end < text.len ? S("…") : S(""));
    if (width) {
        buf_char(&out, '\n');
        buf_repeat(&out, ' ', margin);
        buf_char(&out, '|');
        buf_repeat(&out, ' ', before + 1);
        add_colour(ctx, &out, "1;32");
        buf_char(&out, '^');
        buf_repeat(&out, '~', width - 1);
        add_colour(ctx, &out, "0");
    }
    send(ctx, &out);
    arena_free(&scratch);
}

void report_plain(Ctx *ctx, const char *format, ...) {
    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    va_list args;
    va_start(args, format);
    add_message(&out, format, args);
    va_end(args);
    send(ctx, &out);
    arena_free(&scratch);
}

void ctx_limit(Ctx *ctx, Where where, const char *what, size_t limit) {
    const size_t mebibyte = (size_t)1 << 20;
    if (limit >= mebibyte && limit % mebibyte == 0) {
        report(ctx, ERROR, where, "over the limit on %s, which is %zu MiB", what, limit / mebibyte);
    } else {
        report(ctx, ERROR, where, "over the limit on %s, which is %zu", what, limit);
    }
}

void progress(Ctx *ctx, Str what, size_t done, size_t total) {
    if (!ctx->terminal) {
        return;
    }
    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    buf_add(&out, S("\r\033[K"));
    if (total) {
        buf_format(&out, "[%zu/%zu] ", done, total);
    }
    add_inline(&out, utf8_shorten(&scratch, what, PROGRESS_RUNES));
    fwrite(out.p, 1, out.len, stderr);
    arena_free(&scratch);
    ctx->progressed = true;
}

void progress_end(Ctx *ctx) {
    if (ctx->progressed) {
        fputs("\r\033[K", stderr);
        ctx->progressed = false;
    }
}

Ctx ctx_quiet(const Ctx *ctx) {
    Ctx quiet = {.arena = ctx->arena, .log = NEW(ctx->arena, Buf)};
    quiet.log->arena = ctx->arena;
    for (size_t i = 0; i < ctx->inputs.len; i++) {
        PUSH(ctx->arena, &quiet.inputs, ctx->inputs.at[i]);
    }
    return quiet;
}
