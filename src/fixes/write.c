#include "fixes/write.h"

#include "fixes/parse.h"
#include "sheet/entry.h"

#include <assert.h>

// A value's later lines are indented. They are paragraphs, with a lone full stop between, except in a quoted entry.
static void add_value(Buf *out, const char *key, Str value) {
    const Str between = strcmp(key, "entry") == 0 ? S("\n  ") : S("\n  .\n  ");
    value = str_trim(value);
    buf_format(out, "%s:", key);
    for (bool first = true; value.len; first = false) {
        const Str line = str_trim(str_cut(&value, '\n'));
        if (line.len) {
            buf_add(out, first || str_eq(line, S(".")) ? S(" ") : between);
            buf_add(out, line);
        }
    }
    buf_char(out, '\n');
}

static void add_paragraph_fix(Buf *out, const ParagraphFix *fix) {
    add_value(out, "page", fix->page);
    buf_format(out, "paragraph: %d\n", fix->sheet_paragraph);
    if (fix->book_paragraph) {
        buf_format(out, "is: %d\n", fix->book_paragraph);
    } else {
        add_value(out, "begins", fix->begins);
    }
}

static void add_entry_fix(Buf *out, const Fix *fix) {
    static const char *const KEYS[] = {[FIX_READ] = "read", [FIX_PLACE] = "place", [FIX_WORD] = "word",
                                       [FIX_NOTE] = "note", [FIX_SKIP] = "skip",   [FIX_CONFIRM] = "confirm"};
    const Entry *entry = fix->edit->entry;
    add_value(out, "entry", entry->text);
    if (entry->address.len) {
        add_value(out, "at", address_text(out->arena, &entry->address));
    }
    if (entry->parts > 1) {
        buf_format(out, "edit: %u\n", fix->edit->part);
    }
    const Str swap = str_format(out->arena, "%.*s -> %.*s", FMT(fix->wrong), FMT(fix->text));
    add_value(out, KEYS[fix->kind], fix->kind == FIX_WORD ? swap : fix->text);
}

Str fix_text(Arena *arena, const Fix *fix) {
    Buf out = {.arena = arena};
    if (fix->kind == FIX_PARAGRAPH) {
        add_paragraph_fix(&out, &fix->paragraph);
    } else if (fix->kind == FIX_BASE) {
        add_value(&out, "base", fix->text);
    } else {
        add_entry_fix(&out, fix);
    }
    if (fix->reason.len) {
        add_value(&out, "why", fix->reason);
    }
    return buf_str(&out);
}

bool fixes_add(Ctx *ctx, Str file, Str before, const Fix *fix, Str *after) {
    Buf all = {.arena = ctx->arena};
    buf_add(&all, before);
    buf_trim(&all);
    if (!all.len) {
        buf_format(&all, FIXES_HEADER "%d", FIXES_VERSION);
    }
    buf_format(&all, "\n\n%.*s", FMT(fix_text(ctx->arena, fix)));
    *after = buf_str(&all);
    return fixes_parse(ctx, file, *after, &(Fixes){0});
}

Edit *fix_read_back(Arena *arena, const Edit *published, Str instruction) {
    Buf saved = {.arena = arena};
    while (instruction.len) {
        buf_add(&saved, saved.len ? S("\n\n") : S(""));
        buf_add(&saved, str_cut(&instruction, '\n'));
    }
    const Edits edits = entry_read_alone(arena, published->entry ? published->entry : &(Entry){0}, buf_str(&saved));
    assert(edits.len && edits.at[0]);
    for (Edit *edit = edits.at[0]; edit; edit = edit->or_else) {
        edit->line = published->line;
        edit->label = published->label;
        edit->confirmed = true;
        edit_borrow_lines(arena, edit, published);
    }
    return edits.len == 1 && edits.at[0]->op != OP_MANUAL ? edits.at[0] : NULL;
}
