// libxslt reads every stylesheet and document through load() below, which serves only TemplateFiles.
#include "write/html/template.h"

#include "core/file.h"
#include "core/pattern.h"
#include "core/sandbox.h"
#include "core/unicode.h"
#include "write/html/serialize.h"
#include "write/html/template_files.h"

#include <libexslt/exslt.h>
#include <libxml/parserInternals.h>
#include <libxml/xpathInternals.h>
#include <libxslt/documents.h>
#include <libxslt/extensions.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltInternals.h>
#include <libxslt/xsltutils.h>

// Imports resolve against these, so a bare name always means the user's file if there is one.
#define ANY_FILE "emend:/templates/"
#define SHIPPED_FILE "emend:/shipped/"

enum { LIMIT_STYLESHEET_SECONDS = 20, LIMIT_STYLESHEET_MEGABYTES = 2048 };
enum { MOST_COMPLAINT_BYTES = 2000, MOST_LOADS = 500 };

typedef struct Transform {
    Ctx *ctx;
    TemplateFiles files;
    const char *name;
    xmlDoc *tree;
    Buf complaints; // from libxslt, and from xsl:message
    Buf settled;    // for emend:settle
    size_t loads;
    bool failed;        // and said why
    unsigned megabytes; // that it may take
} Transform;

PRINTF_LIKE(2) static void complain(void *data, const char *format, ...) {
    Transform *run = data;
    if (run->complaints.len < MOST_COMPLAINT_BYTES) {
        va_list args;
        va_start(args, format);
        buf_vformat(&run->complaints, format, args);
        va_end(args);
    }
}

static void *checked(void *made) {
    if (!made) {
        out_of_memory();
    }
    return made;
}

static void refuse(Transform *run, Str what) {
    if (!run->failed) {
        report(run->ctx, (Where){run->files.user, 0}, MSG_STYLESHEET_IMPORT, FMT(what));
    }
    run->failed = true;
}

// A user's stylesheet imports the shipped one of its name, and so overrides only what it defines.
static void import_shipped(Transform *run, xmlDoc *doc, Str name) {
    xmlNode *root = xmlDocGetRootElement(doc);
    xmlNode *import = checked(xmlNewDocNode(doc, root->ns, BAD_CAST "import", NULL));
    xml_set(import, "href", str_format(run->ctx->arena, SHIPPED_FILE "%.*s", FMT(name)));
    if (root->children) {
        xmlAddPrevSibling(root->children, import);
    } else {
        xmlAddChild(root, import);
    }
}

// libxslt compares and frees names by their dictionary, so all the files of one stylesheet must share one.
static xmlDoc *parse_stylesheet(Transform *run, Str path, Str bytes, xmlDict *dict) {
    xmlDoc *trial = xml_parse(run->ctx, path, bytes);
    if (!trial) {
        return NULL;
    }
    xmlFreeDoc(trial);
    xmlParserCtxt *parser = checked(xmlNewParserCtxt());
    if (dict) {
        xmlDictFree(parser->dict);
        parser->dict = dict;
        xmlDictReference(dict);
    }
    const int options = XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_HUGE;
    xmlDoc *doc = xmlCtxtReadMemory(parser, bytes.p, (int)bytes.len, NULL, NULL, options);
    xmlFreeParserCtxt(parser);
    return checked(doc);
}

static xmlDoc *load_stylesheet(Transform *run, Str uri, xmlDict *dict) {
    Arena *arena = run->ctx->arena;
    bool shipped_only = str_starts(uri, S(SHIPPED_FILE));
    bool known = shipped_only || str_starts(uri, S(ANY_FILE));
    Str name = known ? str_from(uri, strlen(shipped_only ? SHIPPED_FILE : ANY_FILE)) : uri;
    const Str *own = known && !shipped_only ? map_get(&run->files.own, name) : NULL;
    Str shipped = known ? template_shipped_path(run->ctx, &run->files, name) : (Str){0};
    if ((!own && !shipped.len) || ++run->loads > MOST_LOADS) {
        refuse(run, name);
        return NULL;
    }
    Str bytes = own ? *own : (Str){0};
    Str path = own ? path_join(arena, run->files.user, name) : shipped;
    xmlDoc *doc = own || file_read(run->ctx, path, &bytes) ? parse_stylesheet(run, path, bytes, dict) : NULL;
    if (!doc) {
        run->failed = true;
        return NULL;
    }
    if (own && shipped.len) {
        import_shipped(run, doc, name);
    }
    // The query tells a shipped file from the user's, which libxslt would take for a circle of imports.
    xmlFree((xmlChar *)doc->URL);
    doc->URL = xmlCharStrdup(str_format(arena, ANY_FILE "%.*s%s", FMT(name), own ? "" : "?shipped").p);
    doc->_private = run;
    return doc;
}

static xmlDoc *load(const xmlChar *uri, xmlDict *dict, int options, void *asker, xsltLoadType type) {
    (void)options;
    if (type == XSLT_LOAD_STYLESHEET) {
        return load_stylesheet(((xsltStylesheet *)asker)->doc->_private, str_of((const char *)uri), dict);
    }
    if (type == XSLT_LOAD_DOCUMENT) {
        refuse(((xsltTransformContext *)asker)->_private, str_of((const char *)uri));
    }
    return NULL;
}

// The text goes inside <style> or <script>, which "</" could close.
static void add_asset(Buf *out, Str text) {
    text = str_starts(text, S("\xEF\xBB\xBF")) ? str_from(text, 3) : text;
    for (size_t at = str_find(text, S("</")); at != NOT_FOUND; at = str_find(text, S("</"))) {
        buf_add(out, str_slice(text, 0, at));
        buf_add(out, S("<\\/"));
        text = str_from(text, at + 2);
    }
    buf_add(out, text);
    buf_char(out, '\n');
}

// All the shipped files come before all the user's, whose rules then win the cascade.
static Str assets(Transform *run, Str names) {
    Arena *arena = run->ctx->arena;
    Buf shipped = {.arena = arena};
    Buf own = {.arena = arena};
    for (Str name = str_next_word(&names); name.len; name = str_next_word(&names)) {
        Str path = template_shipped_path(run->ctx, &run->files, name);
        const Str *users = map_get(&run->files.own, name);
        Str bytes = {0};
        if (!path.len && !users) {
            refuse(run, name);
        } else if (path.len && !file_read(run->ctx, path, &bytes)) {
            run->failed = true;
        } else if (users && utf8_invalid_at(*users) != NOT_FOUND) {
            report(run->ctx, (Where){path_join(arena, run->files.user, name), 0}, MSG_TEMPLATE_NOT_UTF8);
            run->failed = true;
        }
        add_asset(&shipped, bytes);
        add_asset(&own, users ? *users : S(""));
    }
    buf_add(&shipped, buf_str(&own));
    buf_trim(&shipped);
    return buf_str(&shipped);
}

static void asset_function(xmlXPathParserContext *parser, int count) {
    if (count != 1) {
        xmlXPathSetArityError(parser);
        return;
    }
    xmlChar *names = xmlXPathPopString(parser);
    Str text = assets(xsltXPathGetTransformContext(parser)->_private, str_of((const char *)names));
    xmlFree(names);
    valuePush(parser, xmlXPathNewCString(text.p));
}

// emend:settle() turns the element that was just made into its HTML, and gives no text. So a large book's page is never
// a whole tree, whose making and freeing would take a fifth of the run. A user's XSLT may still want the element.
static void settle_function(xmlXPathParserContext *parser, int count) {
    (void)count;
    xsltTransformContext *context = xsltXPathGetTransformContext(parser);
    Transform *run = context->_private;
    xmlNode *element = run->files.has_xslt ? NULL : context->insert->last;
    if (element && element->type == XML_ELEMENT_NODE) {
        run->settled.len = 0;
        html_serialize(element, &run->settled);
        xmlNode *text = checked(xmlNewDocText(element->doc, BAD_CAST buf_str(&run->settled).p));
        text->name = xmlStringTextNoenc;
        xmlFreeNode(xmlReplaceNode(element, text));
        context->lasttext = NULL; // which lay within the element
    }
    valuePush(parser, xmlXPathNewCString(""));
}

static int append_bytes(void *out, const char *bytes, int count) {
    buf_add(out, (Str){bytes, (size_t)count});
    return count;
}

static void serialize(xmlDoc *result, xsltStylesheet *style, Buf *out) {
    const xmlNode *root = xmlDocGetRootElement(result);
    if (xml_is(root, "html")) {
        buf_add(out, S("<!DOCTYPE html>\n"));
        html_serialize(root, out);
        return;
    }
    xmlOutputBuffer *sink = checked(xmlOutputBufferCreateIO(append_bytes, NULL, out, NULL));
    xsltSaveResultTo(sink, result, style);
    xmlOutputBufferClose(sink);
}

static bool apply(Transform *run, xsltStylesheet *style, Buf *out) {
    xsltTransformContext *context = checked(xsltNewTransformContext(style, run->tree));
    xsltSecurityPrefs *prefs = checked(xsltNewSecurityPrefs());
    xsltSetSecurityPrefs(prefs, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
    xsltSetSecurityPrefs(prefs, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
    xsltSetSecurityPrefs(prefs, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(prefs, context);
    context->_private = run;
    xsltRegisterExtFunction(context, BAD_CAST "asset", BAD_CAST "urn:emend", asset_function);
    xsltRegisterExtFunction(context, BAD_CAST "settle", BAD_CAST "urn:emend", settle_function);
    xmlDoc *result = xsltApplyStylesheetUser(style, run->tree, NULL, NULL, NULL, context);
    bool done = result && context->state == XSLT_STATE_OK && !run->failed;
    if (done) {
        serialize(result, style, out);
    }
    xmlFreeDoc(result);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(prefs);
    return done;
}

// libxslt names a stylesheet by its URI; users know it by its path.
static void report_complaints(Transform *run, bool failed) {
    PATTERN(PLACE, "file " ANY_FILE "([^\\s?]*)(\\?shipped)?(?: [^\\s]+ ([^\\s]+))?");
    Arena *arena = run->ctx->arena;
    Where where = {run->files.has_xslt ? run->files.user : run->files.shipped, 0};
    Buf text = {.arena = arena};
    // What follows these words is a stack trace, and advice for users of xsltproc.
    Str all = buf_str(&run->complaints);
    for (Str rest = str_slice(all, 0, str_find(all, S("You can adjust"))); rest.len;) {
        Str line = str_trim(str_cut(&rest, '\n'));
        Groups place;
        if (!pattern_find(&PLACE, line, 0, &place)) {
            buf_format(&text, "%s%.*s", text.len && line.len ? "; " : "", FMT(line));
        } else if (!where.line) {
            int64_t number = 0;
            str_to_int(place.at[3], &number);
            where = (Where){path_join(arena, place.at[2].p ? run->files.shipped : run->files.user, place.at[1]),
                            (uint32_t)number};
        }
    }
    Str said = text.len ? utf8_shorten(arena, buf_str(&text), 400) : S("the stylesheet failed");
    if (failed) {
        report(run->ctx, where, MSG_STYLESHEET_FAILED, FMT(said));
    } else {
        report(run->ctx, where, MSG_STYLESHEET_WARNS, FMT(said));
    }
}

static bool transform(Transform *run, Buf *out) {
    // These are the whole process's, and a program that holds the library may have its own.
    const xsltDocLoaderFunc loader = xsltDocDefaultLoader;
    const xmlGenericErrorFunc handlers[] = {xsltGenericError, xmlGenericError};
    void *const handlers_data[] = {xsltGenericErrorContext, xmlGenericErrorContext};
    xsltSetLoaderFunc(load);
    xsltSetGenericErrorFunc(run, complain);
    xmlSetGenericErrorFunc(run, complain);
    exsltCommonRegister();
    exsltFuncRegister();
    exsltMathRegister();
    exsltSetsRegister();
    exsltStrRegister();

    xmlDoc *source = load_stylesheet(run, str_format(run->ctx->arena, ANY_FILE "%s", run->name), NULL);
    xsltStylesheet *style = source ? xsltParseStylesheetDoc(source) : NULL;
    bool done = style && !style->errors && !run->failed && apply(run, style, out);
    if (style) {
        xsltFreeStylesheet(style);
    } else {
        xmlFreeDoc(source);
    }
    xsltSetLoaderFunc(loader);
    xsltSetGenericErrorFunc(handlers_data[0], handlers[0]);
    xmlSetGenericErrorFunc(handlers_data[1], handlers[1]);
    // libxml2 may go on with a string cut short.
    if (str_ifind(buf_str(&run->complaints), S("memory allocation failed")) != NOT_FOUND) {
        ctx_limit(run->ctx, (Where){run->files.user, 0}, "a stylesheet's memory in MB", run->megabytes);
        return false;
    }
    if (!run->failed && (!done || run->complaints.len)) {
        report_complaints(run, !done);
    }
    return done;
}

static bool transform_job(Ctx *ctx, Sandbox *sandbox, size_t job, Buf *out) {
    (void)job;
    Transform run = *(const Transform *)sandbox->data;
    run.ctx = ctx;
    run.megabytes = sandbox->megabytes;
    return transform(&run, out);
}

// A user's XSLT is a program, which may loop or eat memory.
static bool transform_apart(Transform *run, Buf *out) {
    Ctx *ctx = run->ctx;
    const Where where = {run->files.user};
    Sandbox sandbox = {transform_job, run, {&S(""), 1}, LIMIT_STYLESHEET_SECONDS, LIMIT_STYLESHEET_MEGABYTES};
    progress_end(ctx);
    if (sandbox_run(ctx, &sandbox)) {
        buf_add(out, sandbox.outputs.at[0]);
    } else if (sandbox.unstarted.len) {
        report(ctx, where, MSG_STYLESHEET_UNSTARTED, FMT(sandbox.unstarted));
    } else if (sandbox.stopped.len) {
        report(ctx, where, MSG_STYLESHEET_STOPPED, sandbox.late ? LIMIT_STYLESHEET_SECONDS : LIMIT_STYLESHEET_MEGABYTES,
               sandbox.late ? "seconds of processor time" : "MB of memory");
    }
    return sandbox.outputs.len > 0;
}

bool template_run(Ctx *ctx, Str folder, const char *name, xmlNode *root, Buf *out) {
    Transform run = {.ctx = ctx,
                     .name = name,
                     .megabytes = LIMIT_STYLESHEET_MEGABYTES,
                     .tree = root->doc,
                     .complaints = {ctx->arena},
                     .settled = {ctx->arena}};
    const bool done = template_files_open(ctx, folder, &run.files) &&
                      (run.files.has_xslt ? transform_apart(&run, out) : transform(&run, out));
    xmlFreeDoc(run.tree);
    return done;
}
