// Reading and writing whole files, and taking paths apart. "-" is standard input or output.
#pragma once

#include "core/ctx.h"

// Reads a file once, and remembers it in `ctx->inputs`. The bytes end with a '\0' that `len` does not count.
bool file_read(Ctx *ctx, Str path, Str *bytes);

// Whether `path` may be written: its folder exists, and it is neither a folder nor a file that was read.
bool file_may_write(Ctx *ctx, Str path);

// Writes the file whole or not at all, and leaves nothing else behind, even if the process is killed.
// Refuses what file_may_write refuses.
bool file_write(Ctx *ctx, Str path, Str bytes);

// The same for a file that is meant to be both read and written, such as a fixes file.
bool file_rewrite(Ctx *ctx, Str path, Str bytes);

// Several outputs that must all be written or none: stage each, then commit or drop them.
typedef struct Staged Staged;
typedef VEC(Staged *) Outputs;
bool outputs_stage(Ctx *ctx, Outputs *outputs, Str path, Str bytes);
bool outputs_commit(Ctx *ctx, Outputs *outputs);
void outputs_drop(Outputs *outputs);

// Writes to a descriptor until all is written. False with errno set.
bool write_fully(int fd, Str bytes);

bool file_exists(Str path);
bool folder_exists(Str path);
bool folder_make(Ctx *ctx, Str path); // with its parents

Str sha256_hex(Arena *arena, Str bytes);

Str path_folder(Str path); // "." if there is none
Str path_name(Str path);
Str path_stem(Str path);
Str path_extension(Str path);                            // without the dot
Str path_join(Arena *arena, Str folder, Str name);       // `name` itself if it is absolute or `folder` is "."
Str path_real(Arena *arena, Str path);                   // absolute, with links followed; empty if it does not exist
bool path_is_inside(Arena *arena, Str path, Str folder); // after following links; false if either is missing

// The folder that holds templates/, sources/ and amendments/, found from where the program is. Empty if none is.
Str data_folder(Arena *arena);
