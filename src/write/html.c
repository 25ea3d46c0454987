// An edition as one page, and as a print edition.
#include "write/template.h"
#include "write/weasy.h"
#include "write/xml.h"

static bool render(Ctx *ctx, const Edition *edition, const WriteOptions *options, const char *stylesheet, Buf *out) {
    xmlNode *root = xml_rulebook(ctx, edition, options);
    if (!root) {
        return false;
    }
    bool done = template_run(ctx, options->templates, stylesheet, root, out);
    xmlFreeDoc(root->doc);
    return done;
}

bool write_html(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    return render(ctx, edition, options, "html.xsl", out);
}

bool write_pdf(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    Buf html = {.arena = ctx->arena};
    if (!render(ctx, edition, options, "pdf.xsl", &html)) {
        return false;
    }
    Typesetting job = {.html = buf_str(&html),
                       .doing = str_format(ctx->arena, "typesetting version %.*s", FMT(edition->version))};
    if (!typeset(ctx, &job)) {
        return false;
    }
    buf_add(out, job.pdf);
    return true;
}
