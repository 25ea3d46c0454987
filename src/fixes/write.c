#include "fixes/write.h"

#include "fixes/apply.h"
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

static void add_typing(Buf *out, const Typing *typing) {
    if (typing->also) {
        add_value(out, "also", S(""));
    }
    if (typing->after.len) {
        add_value(out, "after", typing->after);
    }
    if (typing->within.len) {
        add_value(out, "in", address_text(out->arena, &typing->within));
    }
    if (typing->which) {
        buf_format(out, "which: %d\n", typing->which);
    }
    add_value(out, typing->misread ? "misread" : "old", typing->old);
    add_value(out, "new", typing->new);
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
    if (fix->kind == FIX_TYPED) {
        add_typing(out, &fix->typing);
        return;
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
    } else if (fix->typing.misread) {
        add_typing(&out, &fix->typing);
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

static bool has_line(const FixPlaces *places, size_t from, size_t to) {
    for (size_t i = 0; i < places->len; i++) {
        if (places->at[i].line > from && places->at[i].line <= to) {
            return true;
        }
    }
    return false;
}

// Of the lines [from, to) of a fix, those that are no part of it: comments, and a header that it follows closely.
static void add_remains(Buf *out, const Strs *lines, size_t from, size_t to) {
    bool in_value = false;
    for (size_t i = from; i < to; i++) {
        const Str line = lines->at[i];
        const bool goes_on = in_value && is_space(line.p[0]);
        const bool is_header = str_find(str_slice(line, 0, str_find_char(line, ':')), S(FIXES_HEADER)) != NOT_FOUND;
        if (!goes_on && (str_trim(line).p[0] == '#' || is_header)) {
            buf_format(out, "%.*s\n", FMT(line));
        } else {
            in_value = true;
        }
    }
}

bool fixes_drop(Ctx *ctx, Str file, Str before, const Sheet *sheet, const Edit *edit, Str *after) {
    Fixes fixes = {0};
    if (!fixes_parse(ctx, file, before, &fixes)) {
        return false;
    }
    const FixPlaces places = fixes_answering(ctx->arena, &fixes, sheet, edit);
    Strs lines = {0};
    for (Str rest = before; rest.len;) {
        PUSH(ctx->arena, &lines, str_cut(&rest, '\n'));
    }
    Buf out = {.arena = ctx->arena};
    for (size_t start = 0, to = 0; start < lines.len; start = to) {
        size_t from = start;
        while (from < lines.len && !str_trim(lines.at[from]).len) {
            from++;
        }
        for (to = from; to < lines.len && str_trim(lines.at[to]).len;) {
            to++;
        }
        const bool goes = has_line(&places, from, to);
        Buf remains = {.arena = ctx->arena};
        add_remains(&remains, &lines, from, goes ? to : from);
        // The blank lines above a fix go with it.
        const size_t kept = goes ? (remains.len ? from : start) : to;
        for (size_t i = start; i < kept; i++) {
            buf_format(&out, "%.*s\n", FMT(lines.at[i]));
        }
        buf_add(&out, buf_str(&remains));
    }
    *after = places.len ? buf_str(&out) : before;
    return true;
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
