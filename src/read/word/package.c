#include "read/word/package.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/xml.h"
#include "read/decode.h"
#include "read/sniff.h"

static Where where_of(const WordPackage *package) { return (Where){package->lines->print->files.at[0].path, 0}; }

static void refuse(WordPackage *package, const char *why) {
    if (!package->lines->failed) {
        report(package->lines->ctx, where_of(package), MSG_WORD_UNREADABLE, why);
    }
    package->lines->failed = true;
}

// Empty if there is no such part. No more is unpacked than the archive declares.
static Str unpack(WordPackage *package, Str name, size_t most) {
    Lines *lines = package->lines;
    zip_stat_t status;
    if (lines->failed || zip_stat(package->zip, str_c(lines->ctx->arena, name), 0, &status) != 0) {
        return (Str){0};
    }
    if (status.size > most || status.size > LIMIT_ARCHIVE_BYTES - package->unpacked) {
        lines_limit(lines, "bytes unpacked from an archive", status.size > most ? most : LIMIT_ARCHIVE_BYTES);
        return (Str){0};
    }
    package->unpacked += status.size;
    zip_file_t *file = zip_fopen_index(package->zip, status.index, 0);
    char *bytes = arena_alloc(lines->ctx->arena, (size_t)status.size + 1);
    const bool whole = file && zip_fread(file, bytes, status.size + 1) == (zip_int64_t)status.size &&
                       zip_fread(file, bytes + status.size, 1) == 0;
    if (file) {
        zip_fclose(file);
    }
    if (!whole) {
        refuse(package, status.encryption_method != ZIP_EM_NONE ? "this archive needs a password"
                                                                : "this Word document is damaged");
        return (Str){0};
    }
    bytes[status.size] = '\0';
    return (Str){bytes, (size_t)status.size};
}

static xmlNode *parse(WordPackage *package, Str name) {
    Ctx *ctx = package->lines->ctx;
    const Str bytes = unpack(package, name, LIMIT_TEXT_BYTES);
    if (!bytes.len) {
        return NULL;
    }
    xmlDoc *tree = xml_parse(ctx, str_format(ctx->arena, "%.*s (%.*s)", FMT(where_of(package).file), FMT(name)), bytes);
    if (!tree) {
        package->lines->failed = true;
        return NULL;
    }
    PUSH(ctx->arena, &package->trees, tree);
    return xmlDocGetRootElement(tree);
}

static Str part_name(const WordPackage *package, Str target) {
    return str_at(target, 0) == '/' ? str_from(target, 1)
                                    : path_join(package->lines->ctx->arena, package->folder, target);
}

xmlNode *package_part(WordPackage *package, const char *name) {
    return parse(package, part_name(package, str_of(name)));
}

xmlNode *package_custom_properties(WordPackage *package) { return parse(package, S("docProps/custom.xml")); }

static const char *other_kind(WordPackage *package) {
    if (zip_name_locate(package->zip, "xl/workbook.xml", 0) >= 0) {
        return "this is an Excel workbook; save it as text with tabs, or as PDF";
    }
    if (zip_name_locate(package->zip, "content.xml", 0) >= 0) {
        return "this is an OpenDocument file; save it as .docx, PDF or plain text";
    }
    if (zip_name_locate(package->zip, "META-INF/container.xml", 0) >= 0) {
        return "this is an EPUB book; convert it to .docx or HTML, as `pandoc` does";
    }
    return "this is a ZIP archive but no Word document; unpack it, and name the rulebook or sheet inside";
}

static Str main_part(WordPackage *package) {
    const xmlNode *root = parse(package, S("_rels/.rels"));
    for (const xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "Relationship") && str_ends(xml_attribute(node, "Type"), S("/officeDocument"))) {
            return str_trim_set(xml_attribute(node, "Target"), "/");
        }
    }
    return S("word/document.xml");
}

static void read_relationships(WordPackage *package, Str main) {
    Arena *arena = package->lines->ctx->arena;
    const xmlNode *root = package_part(package, str_format(arena, "_rels/%.*s.rels", FMT(path_name(main))).p);
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "Relationship")) {
            *map_slot(arena, &package->targets, xml_attribute(node, "Id")) = node;
        }
    }
    const xmlNode *title = xml_child(parse(package, S("docProps/core.xml")), "title");
    package->lines->print->title = str_trim(decode_clean(arena, xml_text(arena, title)));
}

xmlNode *package_open(WordPackage *package, Lines *lines, Str bytes) {
    *package = (WordPackage){.lines = lines};
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes.p, bytes.len, 0, &error);
    package->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    zip_error_fini(&error);
    if (!package->zip) {
        zip_source_free(source);
        refuse(package, "this Word document or ZIP archive is cut off or damaged; fetch or save it again");
        return NULL;
    }
    const Str main = main_part(package);
    xmlNode *body = xml_child(parse(package, main), "body");
    if (!body) {
        refuse(package, other_kind(package));
        return NULL;
    }
    package->folder = path_folder(main);
    read_relationships(package, main);
    return lines->failed ? NULL : body;
}

void package_close(WordPackage *package) {
    for (size_t i = 0; i < package->trees.len; i++) {
        xmlFreeDoc(package->trees.at[i]);
    }
    if (package->zip) {
        zip_discard(package->zip);
    }
}

Str package_target(const WordPackage *package, Str id) {
    const xmlNode *node = map_get(&package->targets, id);
    return node ? xml_attribute(node, "Target") : (Str){0};
}

const Picture *package_picture(WordPackage *package, Str id) {
    Lines *lines = package->lines;
    const Str target = package_target(package, id);
    Picture *picture = map_get(&lines->picture_files, target);
    if (!picture) {
        const Str bytes = unpack(package, part_name(package, target), LIMIT_ARCHIVE_BYTES);
        picture = NEW(lines->ctx->arena, Picture);
        picture->source = str_copy(lines->ctx->arena, target);
        lines->failed |= !sniff_picture(lines->ctx, where_of(package), bytes, picture);
        *map_slot(lines->ctx->arena, &lines->picture_files, picture->source) = picture;
    }
    return picture;
}
