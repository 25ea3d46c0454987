// An edition as one page, and as a print edition.
#include "write/heap.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/xml/tree.h"

enum { TREE_BYTES_PER_BYTE = 40 };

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
    size_t bytes = 0;
    for (size_t i = 0; i < edition->sources.len; i++) {
        bytes += edition->sources.at[i].bytes.len;
    }
    heap_expect(bytes * TREE_BYTES_PER_BYTE);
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
