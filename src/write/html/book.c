// An edition as one page, and as a print edition.
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/xml/tree.h"

static bool render(Ctx *ctx, const Edition *edition, const WriteOptions *options, const char *stylesheet, Buf *out) {
    xmlNode *root = xml_rulebook(ctx, edition, options);
    return root && template_run(ctx, options->templates, stylesheet, root, out);
}

bool write_html(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    return render(ctx, edition, options, "html.xsl", out);
}

bool write_pdf(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    const size_t start = out->len;
    return render(ctx, edition, options, "pdf.xsl", out) &&
           typeset(ctx, str_format(ctx->arena, "typesetting version %.*s", FMT(edition->version)), out, start);
}
