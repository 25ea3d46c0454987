// The files that the host has. The library reads files, and never writes one.
#pragma once

#include "core/ctx.h"
#include "core/path.h"

typedef enum FileKind {
    FILE_MISSING,
    FILE_PLAIN,
    FILE_FOLDER,
    FILE_STREAM, // a pipe or a device, whose reading may never end
} FileKind;

// Reads a file once, and remembers it in `ctx->inputs`. The bytes end with a '\0' that `len` does not count.
bool file_read(Ctx *ctx, Str path, Str *bytes);

// Makes these the bytes of that path, whatever the host has.
void file_provide(Ctx *ctx, Str path, Str bytes);

FileKind file_kind(Ctx *ctx, Str path);
bool file_exists(Ctx *ctx, Str path); // plain, or a stream
bool folder_exists(Ctx *ctx, Str path);

// The names in a folder, sorted, without the hidden ones. False after reporting why not.
bool folder_list(Ctx *ctx, Str folder, Strs *names);

Str path_real(Ctx *ctx, Str path);                   // absolute, with links followed; empty if it does not exist
bool path_is_inside(Ctx *ctx, Str path, Str folder); // after following links; false if either is missing

// The folder that holds the shipped templates/, sources/ and amendments/. Empty if there is none.
Str data_folder(Ctx *ctx);

Str sha256_hex(Arena *arena, Str bytes);
