// Writing files whole or not at all. The path "-" is standard output. Each returns false after reporting why.
#pragma once

#include "core/file.h"

// Whether `path` may be written: its folder exists, and it is neither a folder nor one of the inputs.
bool file_may_write(Ctx *ctx, const Strs *inputs, Str path);

// Writes the file whole or not at all, and leaves nothing else behind, even if the process is killed.
bool file_write(Ctx *ctx, Str path, Str bytes);

// Whether writing `path` would stay in that folder, whatever links it follows. Reports nothing.
bool file_stays_inside(Ctx *ctx, Str path, Str folder);

// Several outputs that must all be written or none: stage each, then commit or drop them.
typedef struct Staged Staged;
typedef VEC(Staged *) Outputs;
bool outputs_stage(Ctx *ctx, Outputs *outputs, const Strs *inputs, Str path, Str bytes);
bool outputs_commit(Ctx *ctx, Outputs *outputs);
void outputs_drop(Outputs *outputs);

bool folder_make(Ctx *ctx, Str path); // with its parents

// Writes to a descriptor until all is written. False with errno set, and nothing reported.
bool write_fully(int fd, Str bytes);
