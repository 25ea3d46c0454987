// The parts of a Word document, and the archive that holds them.
#pragma once

#include "core/xml.h"

typedef struct WordPart {
    Str name; // "word/styles.xml"
    Str type; // its content type
    Str bytes;
} WordPart;

typedef struct WordArchive {
    Arena *arena;
    VEC(WordPart) parts;
    xmlNode *own_links, *main_links; // the relationships of the archive, and those of the main part
    size_t link_count;
} WordArchive;

#define OFFICE_SCHEMAS "http://schemas.openxmlformats.org/officeDocument/2006/"
#define PACKAGE_SCHEMAS "http://schemas.openxmlformats.org/package/2006/"

// Finish it, to free it.
WordArchive archive_new(Arena *arena);

// The root of a new tree, with a namespace: `xmlns` is "xmlns" or "xmlns:w".
xmlNode *part_root(const char *name, const char *xmlns, const char *uri);

// The same for a part that holds text.
xmlNode *part_text_root(const char *name);

// The bytes of a tree, which is freed.
Str part_bytes(Arena *arena, xmlNode *root);

// Adds a part that the archive itself leads to.
void archive_add_own(WordArchive *archive, WordPart part, const char *relationship);

// These return the id by which the main part leads to what they add.
Str archive_add_beside(WordArchive *archive, const char *kind, Str bytes); // "styles", "comments"
Str archive_add_picture(WordArchive *archive, Str type, Str bytes);
Str archive_add_url(WordArchive *archive, Str url);

// The same parts give the same bytes.
void archive_finish(WordArchive *archive, xmlNode *main, Buf *out);

// Appends an element with a "w:val".
xmlNode *word_add(xmlNode *parent, const char *name, const char *value);
xmlNode *word_add_int(xmlNode *parent, const char *name, int64_t value);
