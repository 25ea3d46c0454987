#include "core/message.h"

#include "core/ctx.h"
#include "core/unicode.h"

#include <assert.h>

enum { EXCERPT_BYTES = 110, EXCERPT_LEAD = 36, PROGRESS_RUNES = 56 };

void report_again(Ctx *ctx, const Message *message) {
    ctx->errors += message->severity == EMEND_ERROR;
    if (ctx->log && message->severity != EMEND_PROGRESS) {
        Message kept = *message;
        kept.name = str_c(ctx->arena, str_of(message->name));
        kept.file = str_c(ctx->arena, str_of(message->file));
        kept.text = str_c(ctx->arena, str_of(message->text));
        PUSH(ctx->arena, ctx->log, kept);
    } else if (ctx->listener) {
        ctx->listener(ctx->listener_data, message);
    }
}

void report_all(Ctx *ctx, const Messages *messages) {
    for (size_t i = 0; i < messages->len; i++) {
        report_again(ctx, &messages->at[i]);
    }
}

// Each message is four strings with their terminators, the first of its figures. An empty string ends them.
void messages_pack(const Messages *messages, Buf *out) {
    for (size_t i = 0; i < messages->len; i++) {
        const Message *m = &messages->at[i];
        buf_format(out, "%d %u %zu %zu%c%s%c%s%c%s%c", (int)m->severity, m->line, m->from, m->to, 0, m->name, 0,
                   m->file, 0, m->text, 0);
    }
    buf_char(out, '\0');
}

static size_t take_figure(Str *figures) {
    int64_t figure = 0;
    str_to_int(str_next_word(figures), &figure);
    return (size_t)figure;
}

void messages_unpack(Ctx *ctx, Str *bytes) {
    for (Str figures; (figures = str_cut(bytes, '\0')).len;) {
        Message message = {.severity = (emend_severity)take_figure(&figures)};
        message.line = (unsigned)take_figure(&figures);
        message.from = take_figure(&figures);
        message.to = take_figure(&figures);
        message.name = str_c(ctx->arena, str_cut(bytes, '\0'));
        message.file = str_c(ctx->arena, str_cut(bytes, '\0'));
        message.text = str_c(ctx->arena, str_cut(bytes, '\0'));
        report_again(ctx, &message);
    }
}

static const char *printable(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    buf_printable(&out, text);
    return buf_str(&out).p;
}

void vreport(Ctx *ctx, Where where, const char *name, emend_severity severity, const char *format, va_list args) {
    Arena scratch = {0};
    Buf text = {.arena = &scratch};
    buf_vformat(&text, format, args);
    report_again(ctx, &(Message){name, severity, printable(&scratch, where.file), where.line,
                                 printable(&scratch, buf_str(&text))});
    arena_free(&scratch);
}

void report(Ctx *ctx, Where where, const char *name, emend_severity severity, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vreport(ctx, where, name, severity, format, args);
    va_end(args);
}

void ctx_limit(Ctx *ctx, Where where, const char *what, size_t limit) {
    const size_t mebibyte = (size_t)1 << 20;
    if (limit >= mebibyte && limit % mebibyte == 0) {
        report(ctx, where, MSG_OVER_SIZE_LIMIT, what, limit / mebibyte);
    } else {
        report(ctx, where, MSG_OVER_LIMIT, what, limit);
    }
}

static size_t rune_start(Str text, size_t at) {
    while (at > 0 && (str_at(text, at) & 0xC0) == 0x80) {
        at--;
    }
    return MIN(at, text.len);
}

// Adds the text on one line, and returns the length of that line so far.
static size_t add_inline(Buf *out, Str text) {
    const size_t start = out->len;
    buf_printable(out, text);
    for (size_t i = start; i < out->len; i++) {
        out->p[i] = (char)(is_space(out->p[i]) ? ' ' : out->p[i]);
    }
    return out->len;
}

void report_excerpt(Ctx *ctx, uint32_t line, Str text, size_t from, size_t to) {
    to = MIN(to, text.len);
    from = MIN(from, to);
    const bool cut = to > EXCERPT_BYTES && from > EXCERPT_LEAD;
    const size_t start = cut ? rune_start(text, from - EXCERPT_LEAD) : 0;
    const size_t end = rune_start(text, start + EXCERPT_BYTES);
    to = MIN(to, end);
    from = MIN(from, to);

    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    Message quote = {"quote", EMEND_QUOTE, "", line};
    buf_add(&out, cut ? S("…") : S(""));
    quote.from = add_inline(&out, str_slice(text, start, from));
    quote.to = add_inline(&out, str_slice(text, from, to));
    add_inline(&out, str_slice(text, to, end));
    buf_add(&out, end < text.len ? S("…") : S(""));
    quote.text = buf_str(&out).p;
    report_again(ctx, &quote);
    arena_free(&scratch);
}

void progress(Ctx *ctx, Str what, size_t done, size_t total) {
    Arena scratch = {0};
    Buf out = {.arena = &scratch};
    if (total) {
        buf_format(&out, "[%zu/%zu] ", done, total);
    }
    add_inline(&out, utf8_shorten(&scratch, what, PROGRESS_RUNES));
    report_again(ctx, &(Message){"progress", EMEND_PROGRESS, "", 0, buf_str(&out).p});
    arena_free(&scratch);
}

void progress_end(Ctx *ctx) { report_again(ctx, &(Message){"progress", EMEND_PROGRESS, "", 0, ""}); }

static void add_colour(Buf *out, bool colour, const char *code) {
    if (colour) {
        buf_format(out, "\033[%sm", code);
    }
}

static void render_quote(const Message *quote, bool colour, Buf *out) {
    const Str text = str_of(quote->text);
    const size_t start = out->len;
    if (quote->line) {
        buf_format(out, "%5u ", quote->line);
    } else {
        buf_add(out, S("      "));
    }
    const size_t margin = out->len - start;
    buf_format(out, "| %s", quote->text);
    const size_t width = utf8_width(str_slice(text, quote->from, quote->to));
    if (width) {
        buf_char(out, '\n');
        buf_repeat(out, ' ', margin);
        buf_char(out, '|');
        buf_repeat(out, ' ', utf8_width(str_slice(text, 0, quote->from)) + 1);
        add_colour(out, colour, "1;32");
        buf_char(out, '^');
        buf_repeat(out, '~', width - 1);
        add_colour(out, colour, "0");
    }
}

static void render_label(const Message *message, bool colour, Buf *out) {
    static const struct {
        const char *name, *colour;
    } looks[] = {
        [EMEND_ERROR] = {"error", "1;31"}, [EMEND_WARNING] = {"warning", "1;35"}, [EMEND_NOTE] = {"note", "1;36"}};
    assert(message->severity < COUNT_OF(looks));
    add_colour(out, colour, "1");
    buf_add(out, str_of(*message->file ? message->file : "emend"));
    if (message->line) {
        buf_format(out, ":%u", message->line);
    }
    buf_add(out, S(": "));
    add_colour(out, colour, looks[message->severity].colour);
    buf_format(out, "%s: ", looks[message->severity].name);
    add_colour(out, colour, "0");
}

void message_render(const Message *message, bool colour, Buf *out) {
    if (message->severity == EMEND_QUOTE) {
        render_quote(message, colour, out);
    } else {
        if (message->severity <= EMEND_NOTE) {
            render_label(message, colour, out);
        }
        buf_add(out, str_of(message->text));
    }
    buf_char(out, '\n');
}

Str messages_text(Arena *arena, const Messages *messages) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < messages->len; i++) {
        message_render(&messages->at[i], false, &out);
    }
    return buf_str(&out);
}
