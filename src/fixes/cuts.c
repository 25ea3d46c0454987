#include "fixes/cuts.h"

#include "core/unicode.h"

// A sheet as its letters alone.
typedef struct Lettering {
    Buf letters;
    size_t *starts; // of each line among them, and of their end
    size_t line_count;
} Lettering;

// Spaces and dashes are left out, since line ends and bullets change them.
static void add_letters(Buf *out, Str folded) {
    for (size_t i = 0; i < folded.len; i++) {
        if (!is_space(folded.p[i]) && folded.p[i] != '-') {
            buf_char(out, folded.p[i]);
        }
    }
}

// The first line whose letters start at or after an offset.
static size_t line_from(const Lettering *sheet, size_t offset) {
    size_t low = 0;
    for (size_t high = sheet->line_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (sheet->starts[middle] < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void mark_entry(Lettering *sheet, Str entry, LineCut *cuts) {
    const Str all = buf_str(&sheet->letters);
    for (size_t at = 0, next; entry.len && (next = str_find(str_from(all, at), entry)) != NOT_FOUND; at++) {
        at += next;
        const size_t from = line_from(sheet, at + 1) - 1; // past lines without letters
        const size_t to = line_from(sheet, at + entry.len);
        if (sheet->starts[from] == at && sheet->starts[to] == at + entry.len) {
            cuts[from].end = MAX(cuts[from].end, to);
            cuts[from].before = cuts[to].before = true;
        }
    }
}

const LineCut *fixes_find_cuts(const Fixes *fixes, SheetReader *reader) {
    const SheetText *text = &reader->text;
    Arena *scratch = &reader->scratch;
    LineCut *cuts = NEW_ARRAY(reader->ctx->arena, LineCut, text->count + 1);
    Lettering sheet = {{.arena = scratch}, NEW_ARRAY(scratch, size_t, text->count + 1), text->count};
    for (size_t i = 0; i < text->count; i++) {
        add_letters(&sheet.letters, fold(scratch, text->lines[i].text));
        sheet.starts[i + 1] = sheet.letters.len;
    }
    for (size_t i = 0; i < fixes->entries.len; i++) {
        Buf entry = {.arena = scratch};
        add_letters(&entry, fixes->entries.at[i]->entry);
        mark_entry(&sheet, buf_str(&entry), cuts);
    }
    return cuts;
}
