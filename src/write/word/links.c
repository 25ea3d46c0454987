// Bookmarks at rules and headings, and the links that lead to them or out of the book.
#include "core/pattern.h"
#include "doc/flat.h"
#include "write/word/writer.h"

// Word takes 40 letters, figures and underscores, whatever their case: "Rule_9_16", "H2_Setting_up".
static Str bookmark_name(Arena *arena, Map *taken, const Block *block) {
    enum { LONGEST = 28 };
    const Str words = block->number.len ? block_number(block) : block_title(arena, block, STAGE_NOW);
    Buf name = {.arena = arena};
    if (block->kind == BLOCK_HEADING) {
        buf_format(&name, OWN_HEADING_BOOKMARK "%d", MIN(MAX(block->level, 1), LIST_LEVELS));
    } else {
        buf_add(&name, block->number.len ? S("Rule") : S("At"));
    }
    const size_t stem = name.len;
    for (size_t i = 0; i < words.len && name.len + 1 < LONGEST; i++) {
        buf_repeat(&name, '_', is_alnum(words.p[i]) && !is_alnum(str_at(words, i - 1)));
        buf_repeat(&name, words.p[i], is_alnum(words.p[i]));
    }
    void **slot = map_slot(arena, taken, str_lower(arena, buf_str(&name)));
    if (*slot || name.len == stem) {
        buf_format(&name, "__%u", block->id);
    }
    *slot = taken;
    return buf_str(&name);
}

void name_bookmarks(WordWriter *writer) {
    const Doc *doc = writer->copy.doc;
    bool *cited = NEW_ARRAY(writer->arena, bool, (size_t)doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        for (const Span *span = block->spans; span; span = span->next) {
            if (span->link && span->link->kind == LINK_RULE) {
                cited[block_top(span->link->target)->id] = true;
            }
        }
    }
    Map taken = {0};
    writer->bookmarks = NEW_ARRAY(writer->arena, Str, (size_t)doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        const bool is_paragraph = block->kind != BLOCK_TABLE && block->kind != BLOCK_FOOTNOTE;
        const bool is_in_force = !block->died && block->role != ROLE_COMMENTARY;
        if (block->kind == BLOCK_HEADING || (is_paragraph && is_in_force && cited[block->id])) {
            writer->bookmarks[block->id] = bookmark_name(writer->arena, &taken, block);
        }
    }
}

size_t open_bookmark(WordWriter *writer, xmlNode *paragraph, Str name) {
    xmlNode *node = xml_add(paragraph, "w:bookmarkStart");
    xml_set_int(node, "w:id", (int64_t)++writer->annotations);
    xml_set(node, "w:name", name);
    return writer->annotations;
}

void close_bookmark(xmlNode *paragraph, size_t id) {
    xml_set_int(xml_add(paragraph, "w:bookmarkEnd"), "w:id", (int64_t)id);
}

// Word refuses a whole file for one address that is no URI.
static bool has_host(Str url) {
    PATTERN(HOST, "(?i)(?:https?://|mailto:[\\w.+-]+@)\\w[\\w-]*(?:\\.[\\w-]+)*(?::\\d{1,4})?(?:[/?#].*)?");
    return pattern_is(&HOST, url, NULL);
}

static Str escaped_url(Arena *arena, Str url) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < url.len; i++) {
        const char c = url.p[i];
        const bool is_escape = c == '%' && is_alnum(str_at(url, i + 1)) && is_alnum(str_at(url, i + 2));
        if (is_alnum(c) || is_escape || is_one_of(c, "-._~:/?#@!$&'()*+,;=")) {
            buf_char(&out, c);
        } else {
            buf_format(&out, "%%%02X", (unsigned char)c);
        }
    }
    return buf_str(&out);
}

static Str bookmark_of(const WordWriter *writer, const Link *link) {
    const Block *target = block_top(link->target);
    return target->died || target->role == ROLE_COMMENTARY ? S("") : writer->bookmarks[target->id];
}

// A link on every use of a glossary's term would only be in an editor's way.
bool link_leads_on(const WordWriter *writer, const Link *link) {
    if (!link || link->kind == LINK_TERM) {
        return false;
    }
    return link->kind == LINK_URL ? has_host(link->url) : bookmark_of(writer, link).len > 0;
}

xmlNode *add_hyperlink(WordWriter *writer, xmlNode *paragraph, const Link *link) {
    xmlNode *node = xml_add(paragraph, "w:hyperlink");
    if (link->kind == LINK_URL) {
        xml_set(node, "r:id", archive_add_url(&writer->archive, escaped_url(writer->arena, link->url)));
    } else {
        xml_set(node, "w:anchor", bookmark_of(writer, link));
    }
    return node;
}

Str link_field(const WordWriter *writer, const Link *link) {
    const bool is_url = link->kind == LINK_URL;
    const Str target = is_url ? escaped_url(writer->arena, link->url) : bookmark_of(writer, link);
    return str_format(writer->arena, " HYPERLINK %s\"%.*s\" ", is_url ? "" : "\\l ", FMT(target));
}

static void add_field_sign(xmlNode *parent, Str type) {
    xml_set(xml_add(add_run(parent, NULL), "w:fldChar"), "w:fldCharType", type);
}

void open_field(xmlNode *parent, Str instruction) {
    add_field_sign(parent, S("begin"));
    xmlNode *node = xml_add(add_run(parent, NULL), "w:instrText");
    xml_set(node, "xml:space", S("preserve"));
    xml_add_text(node, instruction);
    add_field_sign(parent, S("separate"));
}

void close_field(xmlNode *parent) { add_field_sign(parent, S("end")); }
