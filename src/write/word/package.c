#include "write/word/package.h"

#include "write/xml/tree.h"

#include <zip.h>

#define WORD_TYPES "application/vnd.openxmlformats-officedocument.wordprocessingml."

xmlNode *part_root(const char *name, const char *xmlns, const char *uri) {
    xmlNode *root = xml_new_tree(name);
    root->doc->standalone = 1;
    xml_set(root, xmlns, str_of(uri));
    return root;
}

xmlNode *part_text_root(const char *name) {
    return part_root(name, "xmlns:w", "http://schemas.openxmlformats.org/wordprocessingml/2006/main");
}

Str part_bytes(Arena *arena, xmlNode *root) {
    Buf bytes = {.arena = arena};
    xml_dump_tree(root, false, &bytes);
    return buf_str(&bytes);
}

xmlNode *word_add(xmlNode *parent, const char *name, const char *value) {
    xmlNode *node = xml_add(parent, name);
    xml_set(node, "w:val", str_of(value));
    return node;
}

xmlNode *word_add_int(xmlNode *parent, const char *name, int64_t value) {
    xmlNode *node = xml_add(parent, name);
    xml_set_int(node, "w:val", value);
    return node;
}

WordArchive archive_new(Arena *arena) {
    return (WordArchive){.arena = arena,
                         .own_links = part_root("Relationships", "xmlns", PACKAGE_SCHEMAS "relationships"),
                         .main_links = part_root("Relationships", "xmlns", PACKAGE_SCHEMAS "relationships")};
}

static Str add_link(WordArchive *archive, xmlNode *links, const char *relationship, Str target) {
    const Str id = str_format(archive->arena, "rId%zu", ++archive->link_count);
    xmlNode *node = xml_add(links, "Relationship");
    xml_set(node, "Id", id);
    xml_set(node, "Type", str_of(relationship));
    xml_set(node, "Target", target);
    return id;
}

void archive_add_own(WordArchive *archive, WordPart part, const char *relationship) {
    PUSH(archive->arena, &archive->parts, part);
    add_link(archive, archive->own_links, relationship, part.name);
}

static Str add_in_folder(WordArchive *archive, const char *kind, WordPart part) {
    Arena *arena = archive->arena;
    PUSH(arena, &archive->parts, (WordPart){str_format(arena, "word/%.*s", FMT(part.name)), part.type, part.bytes});
    return add_link(archive, archive->main_links, str_format(arena, OFFICE_SCHEMAS "relationships/%s", kind).p,
                    part.name);
}

Str archive_add_beside(WordArchive *archive, const char *kind, Str bytes) {
    Arena *arena = archive->arena;
    const WordPart part = {str_format(arena, "%s.xml", kind), str_format(arena, WORD_TYPES "%s+xml", kind), bytes};
    return add_in_folder(archive, kind, part);
}

Str archive_add_picture(WordArchive *archive, Str type, Str bytes) {
    const Str ending = str_from(type, strlen("image/"));
    const Str name = str_format(archive->arena, "media/image%zu.%.*s", archive->parts.len + 1, FMT(ending));
    return add_in_folder(archive, "image", (WordPart){name, type, bytes});
}

Str archive_add_url(WordArchive *archive, Str url) {
    const Str id = add_link(archive, archive->main_links, OFFICE_SCHEMAS "relationships/hyperlink", url);
    xml_set(archive->main_links->last, "TargetMode", S("External"));
    return id;
}

static Str content_types(const WordArchive *archive) {
    static const char *const DEFAULTS[][2] = {{"rels", "application/vnd.openxmlformats-package.relationships+xml"},
                                              {"xml", "application/xml"}};
    xmlNode *root = part_root("Types", "xmlns", PACKAGE_SCHEMAS "content-types");
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        xmlNode *node = xml_add(root, "Default");
        xml_set(node, "Extension", str_of(DEFAULTS[i][0]));
        xml_set(node, "ContentType", str_of(DEFAULTS[i][1]));
    }
    for (size_t i = 0; i < archive->parts.len; i++) {
        xmlNode *node = xml_add(root, "Override");
        xml_set(node, "PartName", str_format(archive->arena, "/%.*s", FMT(archive->parts.at[i].name)));
        xml_set(node, "ContentType", archive->parts.at[i].type);
    }
    return part_bytes(archive->arena, root);
}

// An archive in memory can fail only for lack of it.
static void need(bool done) {
    if (!done) {
        out_of_memory();
    }
}

static void pack(zip_t *zip, const WordPart *part) {
    enum { FIRST_DAY = (1 << 5) | 1, USUAL_LEVEL = 6 }; // 1 January 1980
    zip_source_t *source = zip_source_buffer(zip, part->bytes.p, part->bytes.len, 0);
    const zip_int64_t index = source ? zip_file_add(zip, part->name.p, source, ZIP_FL_ENC_UTF_8) : -1;
    need(index >= 0);
    const bool is_packed = str_starts(part->type, S("image/"));
    need(zip_set_file_compression(zip, (zip_uint64_t)index, is_packed ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                  is_packed ? 0 : USUAL_LEVEL) == 0);
    need(zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DAY, 0) == 0);
}

static void copy_out(zip_source_t *source, Buf *out) {
    zip_stat_t status;
    need(zip_source_stat(source, &status) == 0 && zip_source_open(source) == 0);
    buf_reserve(out, (size_t)status.size);
    need(zip_source_read(source, out->p + out->len, status.size) == (zip_int64_t)status.size);
    out->len += status.size;
    zip_source_close(source);
}

void archive_finish(WordArchive *archive, xmlNode *main, Buf *out) {
    Arena *arena = archive->arena;
    archive_add_own(archive,
                    (WordPart){S("word/document.xml"), S(WORD_TYPES "document.main+xml"), part_bytes(arena, main)},
                    OFFICE_SCHEMAS "relationships/officeDocument");
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    need(zip != NULL);
    zip_source_keep(memory);
    // In Word's own order, by which programs tell the kind of file.
    pack(zip, &(WordPart){S("[Content_Types].xml"), .bytes = content_types(archive)});
    pack(zip, &(WordPart){S("_rels/.rels"), .bytes = part_bytes(arena, archive->own_links)});
    pack(zip, &(WordPart){S("word/_rels/document.xml.rels"), .bytes = part_bytes(arena, archive->main_links)});
    pack(zip, &LAST(&archive->parts));
    for (size_t i = 0; i + 1 < archive->parts.len; i++) {
        pack(zip, &archive->parts.at[i]);
    }
    need(zip_close(zip) == 0);
    copy_out(memory, out);
    zip_source_free(memory);
}
