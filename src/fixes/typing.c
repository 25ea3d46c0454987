#include "fixes/typing.h"

#include "core/unicode.h"

Edit *typing_edit(Arena *arena, const Typing *typing, const Entry *entry, size_t order) {
    Edit *edit = NEW(arena, Edit);
    *edit = (Edit){typing->new.len ? OP_SUBSTITUTE : OP_DELETE,
                   entry,
                   entry->where.line,
                   typing->within,
                   .old_text = typing->old,
                   .new_text = typing->new,
                   .nth = typing->which,
                   .typed = (uint32_t)order + 1,
                   .waits_for = typing->after,
                   .confirmed = true};
    return edit;
}

Str typing_text(Arena *arena, const Typing *typing) {
    const Str old = fold(arena, typing->old);
    if (!typing->new.len) {
        return str_format(arena, "\"%.*s\" deleted", FMT(old));
    }
    return str_format(arena, "\"%.*s\" retyped as \"%.*s\"", FMT(old), FMT(fold(arena, typing->new)));
}
