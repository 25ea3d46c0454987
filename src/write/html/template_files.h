// The files of templates/ and of a user's folder: all that a stylesheet can read.
#pragma once

#include "core/ctx.h"
#include "core/map.h"

typedef struct TemplateFiles {
    Str shipped, user; // the folders; `user` may be empty
    Map own;           // the name of each .xsl and .css in the user's folder, to its Str
    bool has_xslt;     // among those
} TemplateFiles;

// Reads the user's files, and warns of any that can have no effect. False after reporting why.
bool template_files_open(Ctx *ctx, Str user_folder, TemplateFiles *files);

// A shipped file's path, or empty if there is no such file or `name` is more than a bare name.
Str template_shipped_path(Ctx *ctx, const TemplateFiles *files, Str name);
