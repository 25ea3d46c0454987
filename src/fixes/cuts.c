#include "fixes/cuts.h"

#include "core/unicode.h"

// Spaces and dashes are left out, since line ends and bullets change them.
static void add_letters(Buf *out, Str folded) {
    for (size_t i = 0; i < folded.len; i++) {
        if (!is_space(folded.p[i]) && folded.p[i] != '-') {
            buf_char(out, folded.p[i]);
        }
    }
}

// `starts` has the offset in `sheet` of each line, and of its end.
static void mark_entry(Str sheet, const size_t *starts, Str entry, LineCut *cuts) {
    for (size_t from = 0; entry.len && starts[from] < sheet.len; from++) {
        if (starts[from] == starts[from + 1] || !str_starts(str_from(sheet, starts[from]), entry)) {
            continue;
        }
        size_t to = from;
        while (starts[to] < starts[from] + entry.len) {
            to++;
        }
        if (starts[to] == starts[from] + entry.len) {
            cuts[from].end = MAX(cuts[from].end, to);
            cuts[from].before = cuts[to].before = true;
        }
    }
}

const LineCut *fixes_find_cuts(const Fixes *fixes, SheetReader *reader) {
    const SheetText *text = &reader->text;
    Arena *scratch = &reader->scratch;
    LineCut *cuts = NEW_ARRAY(reader->ctx->arena, LineCut, text->count + 1);
    size_t *starts = NEW_ARRAY(scratch, size_t, text->count + 1);
    Buf sheet = {.arena = scratch};
    for (size_t i = 0; i < text->count; i++) {
        add_letters(&sheet, fold(scratch, text->lines[i].text));
        starts[i + 1] = sheet.len;
    }
    for (size_t i = 0; i < fixes->entries.len; i++) {
        Buf entry = {.arena = scratch};
        add_letters(&entry, fixes->entries.at[i]->entry);
        mark_entry(buf_str(&sheet), starts, buf_str(&entry), cuts);
    }
    return cuts;
}
