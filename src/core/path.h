// Taking paths apart and putting them together, as text. core/file.h asks the host what they lead to.
#pragma once

#include "core/str.h"

Str path_folder(Str path); // "." if there is none
Str path_name(Str path);
Str path_stem(Str path);
Str path_extension(Str path);                      // without the dot
Str path_join(Arena *arena, Str folder, Str name); // `name` itself if it is absolute or `folder` is "."
Str path_tidy(Arena *arena, Str path);             // without "." and "folder/..", which a link may give another meaning
