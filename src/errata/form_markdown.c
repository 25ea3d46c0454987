// The sheet as Markdown, where new text is a block quotation.
#include "errata/forms.h"

#include "write/markdown/line.h"

// Each line of a block, or all as one.
static void add_words(Arena *arena, const Block *block, Str line_end, bool numbered, Buf *out) {
    MdRuns runs = {0};
    bool is_blank = true;
    bool is_owed = false; // a line end
    for (const Span *span = block->spans; span; span = span->next) {
        for (Str rest = span->text; rest.len;) {
            const size_t end = line_end.len ? str_find_char(rest, '\n') : NOT_FOUND;
            const Str text = str_slice(rest, 0, end);
            rest = end == NOT_FOUND ? S("") : str_from(rest, end + 1);
            if (is_owed && str_trim(text).len) {
                markdown_line(arena, out, &runs, numbered);
                buf_add(out, line_end);
                runs.len = 0;
                is_owed = numbered = false;
            }
            PUSH(arena, &runs, (MdRun){text, span->style, span->link});
            is_blank &= str_trim(text).len == 0;
            is_owed |= end != NOT_FOUND && !is_blank;
        }
    }
    markdown_line(arena, out, &runs, numbered);
}

static void add_ruling(const Block *row, Str cell_text, Buf *out) {
    buf_add(out, S("> "));
    for (const Block *cell = row->first; cell; cell = cell->next) {
        buf_add(out, cell_text);
    }
    buf_add(out, S("|\n"));
}

// Markdown wants exactly one header row, so a table without gets an empty one.
static void add_table(Arena *arena, const Block *table, Buf *out) {
    for (const Block *row = table->first; row; row = row->next) {
        const bool is_header = row->flags & BLOCK_IS_HEADER;
        if (!row->prev && !is_header) {
            add_ruling(row, S("| "), out);
            add_ruling(row, S("| --- "), out);
        }
        buf_add(out, row->prev && is_header ? S("> | <!-- header -->") : S("> |"));
        for (const Block *cell = row->first; cell; cell = cell->next) {
            const bool is_dash = cell->spans && !cell->spans->next && str_eq(cell->spans->text, S("-"));
            buf_add(out, is_dash && !cell->spans->style ? S(" \\") : S(" "));
            add_words(arena, cell, S(""), true, out);
            buf_add(out, S(" |"));
        }
        buf_char(out, '\n');
        if (!row->prev && is_header) {
            add_ruling(row, S("| --- "), out);
        }
    }
}

static void add_text(Arena *arena, const Block *block, Buf *out) {
    const int depth = needs_bullet(block) ? block->level : 0;
    const Str margin = str_format(arena, "%s%*s", is_set_off(block) ? "> " : "", 2 * depth, "");
    buf_add(out, str_slice(margin, 0, margin.len - (depth ? strlen("- ") : 0)));
    buf_add(out, depth ? S("- ") : S(""));
    if (block->kind == BLOCK_HEADING) {
        buf_repeat(out, '#', block->level);
        buf_char(out, ' ');
        add_words(arena, block, S(""), true, out);
    } else {
        add_words(arena, block, str_format(arena, "\\\n%.*s", FMT(margin)), block->kind == BLOCK_ITEM && !depth, out);
    }
    buf_char(out, '\n');
}

void sheet_as_markdown(Arena *arena, const Doc *sheet, Buf *out) {
    for (const Block *block = sheet->first; block; block = block->next) {
        const bool in_quotation = is_set_off(block) && is_set_off(block->prev);
        if (!in_quotation || !needs_bullet(block) || !needs_bullet(block->prev)) {
            buf_add(out, in_quotation ? S(">\n") : str_slice(S("\n"), 0, block->prev != NULL));
        }
        (block->kind == BLOCK_TABLE ? add_table : add_text)(arena, block, out);
    }
}
