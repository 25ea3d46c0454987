#include "write/explain.h"

#include "core/unicode.h"
#include "core/words.h"
#include "write/text/terminal.h"

enum { MARGIN = 7, LONGEST_SHOWN = 48 };

typedef struct Pen {
    Buf *out;
    bool colour;
} Pen;

#define ALERT "\033[1;31m"

static void add(const Pen *pen, const char *style, Str text) {
    const bool styled = pen->colour && style;
    buf_add(pen->out, str_of(styled ? style : ""));
    buf_printable(pen->out, text);
    buf_add(pen->out, str_of(styled ? PLAIN : ""));
}

static void add_pointer(const Pen *pen, Str before, Str word) {
    buf_repeat(pen->out, ' ', MARGIN + utf8_width(before));
    add(pen, ALERT, S("^"));
    for (size_t i = 1; i < utf8_width(word); i++) {
        add(pen, ALERT, S("~"));
    }
    buf_char(pen->out, '\n');
}

// Lines of the sheet under their number, with a pointer at `stuck` if that is a slice of them.
static void add_source(const Pen *pen, const char *style, uint32_t number, Str text, Str stuck) {
    buf_format(pen->out, "%*u  ", MARGIN - 2, number);
    for (bool first = true; first || text.len; first = false) {
        Str line = str_cut(&text, '\n');
        if (!line.len && !first) {
            continue;
        }
        buf_repeat(pen->out, ' ', first ? 0 : MARGIN);
        add(pen, style, line);
        buf_char(pen->out, '\n');
        uintptr_t offset = (uintptr_t)stuck.p - (uintptr_t)line.p;
        if (stuck.p && offset <= line.len) {
            add_pointer(pen, str_slice(line, 0, offset), str_slice(line, offset, offset + stuck.len));
        }
    }
}

// A note under an entry, whose later paragraphs line up with its first.
static void add_note(const Pen *pen, const char *style, const char *lead, Str text) {
    for (bool first = true; text.len; first = false) {
        buf_repeat(pen->out, ' ', MARGIN + (first ? 0 : 2));
        add(pen, style, first ? str_of(lead) : S(""));
        add(pen, style, str_cut(&text, '\n'));
        buf_char(pen->out, '\n');
    }
}

static Str repeat_words(Arena *arena, const Edit *edit) {
    Buf out = {.arena = arena};
    buf_format(&out, "%.*s: repeat the edit%s of line%s", FMT(address_text(arena, &edit->address)),
               plural_s(edit->repeats.len), plural_s(edit->repeats.len));
    for (size_t i = 0; i < edit->repeats.len; i++) {
        const Repeat *repeat = &edit->repeats.at[i];
        buf_format(&out, "%s %u", i ? "," : "", repeat->edit->line);
        if (repeat->within.len) {
            buf_format(&out, " (%.*s)", FMT(address_text(arena, &repeat->within)));
        }
    }
    return buf_str(&out);
}

static Str edit_words(Arena *arena, const Edit *edit) {
    Str place = address_text(arena, &edit->address);
    if (edit->skipped) {
        return S("skipped");
    }
    switch (edit->op) {
    case OP_MANUAL:
        return str_format(arena, "%.*s%sfor a person: %.*s", FMT(place), place.len ? ": " : "", FMT(edit->problem));
    case OP_REPEAT:
        return repeat_words(arena, edit);
    case OP_ATTACH:
        if (edit->overlay) {
            return str_format(arena, "%.*s: a new rule, or a note on it if the book has that number", FMT(place));
        }
        return str_format(arena, "%.*s: attach as a note%s%.*s%s", FMT(place.len ? place : S("closing section")),
                          edit->label.len ? " (" : "", FMT(edit->label), edit->label.len ? ")" : "");
    default:
        return edit->adds == UNIT_NAMED && edit->number.len
                   ? str_format(arena, "%.*s: add the term \"%.*s\"", FMT(place), FMT(edit->number))
                   : edit_instruction(arena, edit);
    }
}

// [address: 5.2] [operation: Change] [old: "a"] ...
static Str roles_text(Arena *arena, const Roles *roles) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < roles->len; i++) {
        const Str words = fold(arena, roles->at[i].text);
        const bool is_text =
            roles->at[i].role == WORD_OLD || roles->at[i].role == WORD_NEW || roles->at[i].role == WORD_REMARK;
        buf_format(&out, "%s[%s: %.*s]", i ? " " : "", role_name(roles->at[i].role),
                   FMT(is_text ? utf8_shorten(arena, words, LONGEST_SHOWN) : words));
    }
    return buf_str(&out);
}

// Writes the entry of the edit at `at`, and returns the first edit of the next.
static size_t add_entry(const Pen *pen, const Sheet *sheet, size_t at) {
    Arena *arena = pen->out->arena;
    const Entry *entry = sheet->edits.at[at]->entry;
    Str stuck = {0};
    size_t end = at;
    for (; end < sheet->edits.len && sheet->edits.at[end]->entry == entry; end++) {
        stuck = stuck.p ? stuck : sheet->edits.at[end]->stuck_at;
    }
    add_source(pen, NULL, entry->where.line, entry->text, stuck);
    add_note(pen, DIM, "words: ", roles_text(arena, &entry->roles));
    add_note(pen, DIM, "fix: ", entry->fix);
    add_note(pen, DIM, "why: ", entry->fix_reason);
    for (size_t i = at; i < end; i++) {
        const Edit *edit = sheet->edits.at[i];
        bool manual = edit->op == OP_MANUAL && !edit->skipped;
        add_note(pen, manual ? ALERT : GREEN, manual ? "! " : "= ", edit_words(arena, edit));
        for (const Edit *other = edit->or_else; is_close_reading(edit, other); other = other->or_else) {
            add_note(pen, GREEN, "  or ", edit_words(arena, other));
        }
    }
    add_note(pen, DIM, "remark: ", sheet->edits.at[end - 1]->reason);
    return end;
}

static void add_remark(const Pen *pen, const Remark *remark) {
    static const char *const KINDS[] = {[REMARK_TITLE] = "title",
                                        [REMARK_PREAMBLE] = "preamble",
                                        [REMARK_HEADING] = "heading",
                                        [REMARK_COMMENTARY] = "commentary",
                                        [REMARK_FURNITURE] = "ignored"};
    Str text = str_format(pen->out->arena, "(%s) %.*s", KINDS[remark->kind], FMT(remark->text));
    add_source(pen, DIM, remark->where.line, str_trim(text), (Str){0});
}

static void add_sheet(const Pen *pen, const Sheet *sheet) {
    Buf head = {.arena = pen->out->arena};
    buf_format(&head, "%.*s: %s %.*s", FMT(sheet->file), sheet->module.len ? "module" : "version",
               FMT(sheet->module.len ? sheet->module : sheet->version));
    if (sheet->base.len) {
        buf_format(&head, ", from %.*s", FMT(sheet->base));
    }
    if (sheet->date.len && !str_eq(sheet->date, sheet->version)) {
        buf_format(&head, ", dated %.*s", FMT(sheet->date));
    }
    add(pen, BOLD, buf_str(&head));
    buf_char(pen->out, '\n');
    for (size_t edit = 0, remark = 0; edit < sheet->edits.len || remark < sheet->remarks.len;) {
        const uint32_t next = edit < sheet->edits.len ? sheet->edits.at[edit]->entry->where.line : UINT32_MAX;
        if (remark < sheet->remarks.len && sheet->remarks.at[remark].where.line < next) {
            add_remark(pen, &sheet->remarks.at[remark++]);
        } else {
            edit = add_entry(pen, sheet, edit);
        }
    }
    buf_char(pen->out, '\n');
}

void write_explanation(const Sheets *sheets, bool colour, Buf *out) {
    Pen pen = {out, colour};
    size_t edits = 0;
    size_t notes = 0;
    size_t manual = 0;
    for (size_t i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->at[i];
        add_sheet(&pen, sheet);
        edits += sheet->edits.len;
        for (size_t k = 0; k < sheet->edits.len; k++) {
            const Edit *edit = sheet->edits.at[k];
            notes += edit->op == OP_ATTACH;
            manual += edit->op == OP_MANUAL && !edit->skipped;
        }
    }
    buf_format(out, "%zu edit%s: %zu to apply, %zu to attach, %zu for a person\n", edits, plural_s(edits),
               edits - notes - manual, notes, manual);
}
