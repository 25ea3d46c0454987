// Where the entries that fixes quote start and end among a sheet's lines.
#include "fixes/parse.h"
#include "sheet/reader.h"

#include "core/unicode.h"

typedef struct FixedCut {
    size_t start; // of the line's letters among those of the sheet
    size_t end;   // the line after an entry that starts here, or 0
    bool before;  // an entry starts or ends just before the line
} FixedCut;

// Spaces and dashes are left out, since line ends and bullets change them.
static void add_letters(Buf *out, Str folded) {
    for (size_t i = 0; i < folded.len; i++) {
        if (!is_space(folded.p[i]) && folded.p[i] != '-') {
            buf_char(out, folded.p[i]);
        }
    }
}

// The line whose letters start at an offset, or NOT_FOUND.
static size_t line_at(const Reader *reader, size_t offset) {
    size_t low = 0;
    size_t high = reader->text.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (reader->cuts[middle].start < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return reader->cuts[low].start == offset ? low : NOT_FOUND;
}

static void mark_entry(Reader *reader, Str sheet, Str entry) {
    for (size_t at = 0, next; entry.len && (next = str_find(str_from(sheet, at), entry)) != NOT_FOUND; at += next + 1) {
        size_t from = line_at(reader, at + next);
        const size_t to = line_at(reader, at + next + entry.len);
        if (from == NOT_FOUND || to == NOT_FOUND) {
            continue;
        }
        while (reader->cuts[from + 1].start == reader->cuts[from].start) {
            from++;
        }
        reader->cuts[from].end = MAX(reader->cuts[from].end, to);
        reader->cuts[from].before = reader->cuts[to].before = true;
    }
}

void reader_find_cuts(Reader *reader) {
    const SheetText *text = &reader->text;
    if (!reader->fixes || reader->fixes->by_entry.len == 0) {
        return;
    }
    Arena *scratch = &reader->scratch;
    Buf sheet = {.arena = scratch};
    reader->cuts = NEW_ARRAY(reader->ctx->arena, FixedCut, text->count + 1);
    for (size_t i = 0; i < text->count; i++) {
        add_letters(&sheet, fold(scratch, text->lines[i].text));
        reader->cuts[i + 1].start = sheet.len;
    }
    for (size_t i = 0; i < reader->fixes->entries.len; i++) {
        Buf entry = {.arena = scratch};
        add_letters(&entry, reader->fixes->entries.at[i]->entry);
        mark_entry(reader, buf_str(&sheet), buf_str(&entry));
    }
}

bool reader_must_cut(const Reader *reader, size_t line) { return reader->cuts && reader->cuts[line].before; }

size_t reader_fixed_end(const Reader *reader, size_t line) { return reader->cuts ? reader->cuts[line].end : 0; }
