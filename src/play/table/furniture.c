// Grids that are no tables to a player: a list of contents, an index, a form to fill in.
#include "play/table/printing.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "play/names.h"

PATTERN(CONTENTS, "(?i)(?:table of )?contents?");
PATTERN(INDEX, "(?i)(?:(?:alphabetical|general|rules?) )?index");
PATTERN(LAST_FIGURE, "(?<![\\d+-])\\d{1,4}$");
PATTERN(RULED_LINE, "[_.…()\\[\\]☐□○ ]*");

// The figure that a row ends with, or 0.
static int64_t page_of(const GridRow *row) {
    size_t end = row->cells.len;
    while (end > 1 && grid_text(row, end - 1).len == 0) {
        end--;
    }
    Groups found;
    int64_t page = 0;
    if (pattern_find(&LAST_FIGURE, grid_folded(row, end - 1), 0, &found)) {
        str_to_int(found.at[0], &page);
    }
    return page;
}

// The contents of a game's box are counted too, but their figures do not keep rising.
bool grid_is_contents(const CellGrid *grid, const Block *block) {
    const Str heading = block->owner ? block_title(grid->arena, block->owner, STAGE_NOW) : S("");
    const bool is_index = pattern_is(&INDEX, heading, NULL);
    if (!is_index && !pattern_is(&CONTENTS, heading, NULL)) {
        return block->role == ROLE_CONTENTS;
    }
    size_t paged = 0;
    int64_t last = 0;
    bool falls = false;
    for (size_t i = 0; i < grid->rows.len; i++) {
        const int64_t page = page_of(&grid->rows.at[i]);
        paged += page > 0;
        falls |= page > 0 && page < last;
        last = MAX(last, page);
    }
    return paged * 3 >= grid->rows.len * 2 && (is_index || !falls);
}

// "Item | Cost | Item | Cost", with nothing under it.
static bool repeats_heads(const GridRow *row, size_t width) {
    for (size_t period = 2; period * 2 <= width; period++) {
        size_t c = period;
        while (c < width && starts_with_letter(grid_text(row, c)) &&
               str_eq(grid_text(row, c), grid_text(row, c - period))) {
            c++;
        }
        if (c == width && width % period == 0 && !str_eq(grid_text(row, 0), grid_text(row, 1))) {
            return true;
        }
    }
    return false;
}

bool grid_is_blank_form(const CellGrid *grid) {
    if (grid->body + 1 == grid->rows.len && repeats_heads(&LAST(&grid->rows), grid->width)) {
        return true;
    }
    for (size_t i = grid->body; i < grid->rows.len; i++) {
        for (size_t c = 1; c < grid->width; c++) {
            const Str text = grid_text(&grid->rows.at[i], c);
            if (text.len > 0 && !pattern_is(&RULED_LINE, text, NULL)) {
                return false;
            }
        }
    }
    return grid->width > 1;
}
