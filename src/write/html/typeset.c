#include "write/html/typeset.h"

#include "core/request.h"
#include "core/words.h"

bool typeset_to_fit(Ctx *ctx, Str doing, Fitting *fitting, Buf *out, size_t start) {
    Request request = {ctx, "typeset"};
    request_give(&request, "html", str_from(buf_str(out), start));
    request_give(&request, "doing", doing);
    request_give_number(&request, "most-pages", fitting->most_pages);
    request_give_number(&request, "least-size", (size_t)(fitting->least_size * 100 + 0.5));
    request_give_number(&request, "most-size", (size_t)(fitting->most_size * 100 + 0.5));
    const bool done = request_send(&request);
    fitting->fits = request_number(request_answer(&request, "pages")) <= fitting->most_pages;
    fitting->overflow = split_words(ctx->arena, request_answer(&request, "overflow"));
    out->len = start;
    buf_add(out, request_answer(&request, "pdf"));
    return done;
}

bool typeset(Ctx *ctx, Str doing, Buf *out, size_t start) {
    return typeset_to_fit(ctx, doing, &(Fitting){0}, out, start);
}
