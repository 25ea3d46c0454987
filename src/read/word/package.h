// The parts of a Word document, within the limits on archives.
#pragma once

#include "read/lines.h"

#include <libxml/tree.h>
#include <zip.h>

typedef struct WordPackage {
    Lines *lines; // whose `failed` is set after any refusal
    zip_t *zip;
    size_t unpacked;
    VEC(xmlDoc *) trees;
    Str folder;  // of the main part
    Map targets; // the id of each of its relationships to that element
} WordPackage;

// Returns the document's body, or NULL after saying what else the archive is. Close the package either way.
xmlNode *package_open(WordPackage *package, Lines *lines, Str bytes);
void package_close(WordPackage *package);

// The root of a part that lies beside the main one, or NULL.
xmlNode *package_part(WordPackage *package, const char *name);
xmlNode *package_custom_properties(WordPackage *package); // the same

// Where a relationship leads, as written; empty if there is none.
Str package_target(const WordPackage *package, Str id);
const Picture *package_picture(WordPackage *package, Str id);
