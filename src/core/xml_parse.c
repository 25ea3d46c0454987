// Parsing XML under emend's limits in place of libxml2's, which drops the rest of a file after a text of 10 MB and
// still calls it well-formed.
#include "core/xml.h"

#include "core/limits.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

enum { DEEPEST = 256, MOST_ATTRIBUTES = 1000 };

typedef struct Guard {
    Ctx *ctx;
    Str file;
    size_t depth;
    bool refused;
} Guard;

static Guard *guard_of(void *parser) { return ((xmlParserCtxt *)parser)->_private; }

// Stops the parser, and returns where it stood.
static Where stop(void *parser) {
    Guard *guard = guard_of(parser);
    const Where where = {guard->file, (uint32_t)MAX(xmlSAX2GetLineNumber(parser), 0)};
    guard->refused = true;
    xmlStopParser(parser);
    return where;
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int space_count,
                     const xmlChar **spaces, int count, int defaulted, const xmlChar **attributes) {
    Guard *guard = guard_of(parser);
    if (++guard->depth <= DEEPEST) {
        xmlSAX2StartElementNs(parser, name, prefix, uri, space_count, spaces, count, defaulted, attributes);
    } else if (!guard->refused) {
        ctx_limit(guard->ctx, stop(parser), "levels of nesting in XML", DEEPEST);
    }
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    guard_of(parser)->depth--;
    xmlSAX2EndElementNs(parser, name, prefix, uri);
}

static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *id, const xmlChar *url,
                      xmlChar *text) { // NOLINT(readability-non-const-parameter): libxml2 sets the type
    (void)name, (void)type, (void)id, (void)url, (void)text;
    Guard *guard = guard_of(parser);
    if (!guard->refused) {
        report(guard->ctx, stop(parser), MSG_XML_ENTITIES);
    }
}

static xmlParserCtxt *guarded_parser(Guard *guard) {
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (parser) {
        parser->_private = guard;
        parser->sax->startElementNs = on_start;
        parser->sax->endElementNs = on_end;
        parser->sax->entityDecl = on_entity;
        return parser;
    }
    out_of_memory();
}

// `tag` is what follows a "<".
static size_t count_attributes(Str tag) {
    size_t count = 0;
    for (size_t at = 0; at < tag.len && tag.p[at] != '>'; at++) {
        if (is_one_of(tag.p[at], "\"'")) {
            at += 1 + MIN(str_find_char(str_from(tag, at + 1), tag.p[at]), tag.len);
            count++;
        }
    }
    return count;
}

// libxml2 compares each attribute with all before it, ahead of any callback, so they are counted first.
static bool has_crowded_tag(Str bytes) {
    while (bytes.len) {
        const Str tag = str_cut(&bytes, '<');
        if (tag.len > MOST_ATTRIBUTES && !is_one_of(tag.p[0], "!?") && count_attributes(tag) > MOST_ATTRIBUTES) {
            return true;
        }
    }
    return false;
}

static void report_ill_formed(Ctx *ctx, Str file, const xmlError *error) {
    const Str cause = str_trim(str_of(error && error->message ? error->message : "it is empty"));
    const Where where = {file, error ? (uint32_t)MAX(error->line, 0) : 0};
    report(ctx, where, MSG_XML_MALFORMED, FMT(cause));
}

xmlDoc *xml_parse(Ctx *ctx, Str file, Str bytes) {
    if (bytes.len > LIMIT_FILE_BYTES) {
        ctx_limit(ctx, (Where){file, 0}, "the size of a file", LIMIT_FILE_BYTES);
        return NULL;
    }
    if (has_crowded_tag(bytes)) {
        ctx_limit(ctx, (Where){file, 0}, "attributes of an XML element", MOST_ATTRIBUTES);
        return NULL;
    }
    Guard guard = {.ctx = ctx, .file = file};
    xmlParserCtxt *parser = guarded_parser(&guard);
    const int options =
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES | XML_PARSE_HUGE;
    xmlDoc *doc = xmlCtxtReadMemory(parser, bytes.p ? bytes.p : "", (int)bytes.len, NULL, NULL, options);
    const xmlError *error = xmlCtxtGetLastError(parser);
    if (error && error->code == XML_ERR_NO_MEMORY) {
        out_of_memory(); // the tree may be there, but cut short
    }
    if (guard.refused) {
        xmlFreeDoc(doc);
        doc = NULL;
    } else if (!doc) {
        report_ill_formed(ctx, file, error);
    }
    xmlFreeParserCtxt(parser);
    return doc;
}
