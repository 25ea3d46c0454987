#include "sheet/typeset.h"

#include "sheet/line_maker.h"

#include <math.h>

// In points.
enum { MARGIN = 68, FOOT = 60, SET_OFF = 20, LIST_STEP = 16, ROW_PITCH = 13, TABLE_PITCH = 26 };
static const float LARGEST_CELL_TYPE = 8.8F;

// What a line's indent says, in sixteenths of a point. Each level of heading adds one to INDENT_BLOCK.
enum { INDENT_WRAPS, INDENT_BREAKS, INDENT_CUTS, INDENT_BLOCK, INDENT_UNITS = 16, DEEPEST_HEADING = 6 };

enum { KEPT_STYLES = STYLE_BOLD | STYLE_ITALIC };

typedef struct SetWord {
    const Line *line;
    size_t from, to; // of that line's text
    float left, right, mid, size;
    bool glued; // to the word before
} SetWord;

typedef VEC(SetWord) SetWords;

// The words that stand side by side on a page.
typedef struct SetLine {
    const SetWord *words;
    size_t count;
} SetLine;

typedef VEC(SetLine) SetLines;

static int order_of(float a, float b) { return (a > b) - (a < b); }

static int by_height(const void *left, const void *right) {
    const SetWord *a = left;
    const SetWord *b = right;
    return a->line->page != b->line->page ? (a->line->page > b->line->page) - (a->line->page < b->line->page)
                                          : order_of(a->mid, b->mid);
}

static int by_left(const void *a, const void *b) {
    return order_of(((const SetWord *)a)->left, ((const SetWord *)b)->left);
}

static SetWords words_of(Arena *arena, const Print *print) {
    SetWords words = {0};
    for (const Line *line = print->lines.at; line < print->lines.at + print->lines.len; line++) {
        for (size_t i = 0; i < line->word_count; i++) {
            const WordBox *box = &line->words[i];
            if (box->top < print->pages.at[line->page].height - FOOT) {
                PUSH(arena, &words,
                     (SetWord){line, box->from, box->to, box->left - MARGIN, box->right - MARGIN,
                               (box->top + box->bottom) / 2, box->bottom - box->top});
            }
        }
    }
    return words;
}

static SetLines lines_of(Arena *arena, const Print *print) {
    const SetWords words = words_of(arena, print);
    sort_items(words.at, words.len, sizeof *words.at, by_height);
    SetLines lines = {0};
    for (size_t at = 0, end = 0; at < words.len; at = end) {
        const SetWord first = words.at[at];
        while (end < words.len && words.at[end].line->page == first.line->page &&
               words.at[end].mid - first.mid <= first.size / 2) {
            end++;
        }
        sort_items(words.at + at, end - at, sizeof *words.at, by_left);
        for (size_t i = at + 1; i < end; i++) {
            words.at[i].glued = words.at[i].left - words.at[i - 1].right < words.at[i].size / 10;
        }
        PUSH(arena, &lines, (SetLine){words.at + at, end - at});
    }
    return lines;
}

static void add_word(LineMaker *maker, Str joint, const SetWord *word) {
    maker_add(maker, joint, word->line, word->from, word->to, KEPT_STYLES);
}

// Tables

static bool is_row(const SetLine *line) {
    for (size_t i = 0; i < line->count; i++) {
        if (line->words[i].size > LARGEST_CELL_TYPE) {
            return false;
        }
    }
    return line->words->left >= SET_OFF;
}

// How far a line is below the one before. A row never runs on to another page, and a table never starts one after
// another table.
static float pitch_of(const SetLine *line) {
    const SetWord *word = line->words;
    const SetWord *above = line[-1].words;
    return word->line->page == above->line->page ? word->mid - above->mid : ROW_PITCH + 1;
}

// The words that start columns, from left to right. Cells are set flush left, and further apart than any words.
static SetWords columns_of(Arena *arena, const SetLine *lines, size_t count) {
    SetWords starts = {0};
    for (const SetLine *line = lines; line < lines + count; line++) {
        for (const SetWord *word = line->words; word < line->words + line->count; word++) {
            if (word == line->words || word->left - word[-1].right > word->size * 0.8F) {
                PUSH(arena, &starts, *word);
            }
        }
    }
    sort_items(starts.at, starts.len, sizeof *starts.at, by_left);
    SetWords columns = {0};
    for (size_t i = 0; i < starts.len; i++) {
        if (i == 0 || starts.at[i].left - LAST(&columns).left > 1) {
            PUSH(arena, &columns, starts.at[i]);
        }
    }
    return columns;
}

static void add_cell(LineMaker *maker, const SetLine *lines, size_t count, float left, float right) {
    const size_t start = maker->text.len;
    for (const SetLine *line = lines; line < lines + count; line++) {
        for (const SetWord *word = line->words; word < line->words + line->count; word++) {
            if (word->left >= left && word->left < right) {
                add_word(maker, maker->text.len == start || word->glued ? S("") : S(" "), word);
            }
        }
    }
}

static void add_table(LineMaker *maker, Arena *scratch, const SetLine *lines, size_t count, SheetLines *out) {
    const SetWords columns = columns_of(scratch, lines, count);
    for (size_t at = 0, end = 0; at < count; at = end) {
        for (end = at + 1; end < count && pitch_of(&lines[end]) < ROW_PITCH;) {
            end++;
        }
        const Line *source = lines[at].words->line;
        const bool is_head =
            at == 0 && (source->flags & LINE_HEADER_ROW || style_at(source, lines[at].words->from) & STYLE_BOLD);
        maker->line = (Line){.page = source->page,
                             .source_line = source->source_line,
                             .kind = LINE_ROW,
                             .gap = at == 0 ? GAP_BLOCK : GAP_NONE,
                             .flags = (uint8_t)(LINE_QUOTED | (is_head ? LINE_HEADER_ROW : 0))};
        for (size_t i = 0; i < columns.len; i++) {
            buf_repeat(&maker->text, '\t', i > 0);
            add_cell(maker, lines + at, end - at, columns.at[i].left,
                     i + 1 < columns.len ? columns.at[i + 1].left : INFINITY);
        }
        maker_end(maker, out);
    }
}

// Text

// A bullet hangs outside its item's edge. The reader has dropped most.
static const SetWord *past_bullet(const SetLine *line) {
    const SetWord *word = line->words;
    const bool hangs = word->left > SET_OFF && fmodf(word->left - SET_OFF + 0.5F, LIST_STEP) > 2;
    return word + (hangs && line->count > 1 && str_eq(str_slice(word->line->text, word->from, word->to), S("•")));
}

static Line block_at(const SetWord *word, long edge, long indent) {
    Line line = {.page = word->line->page, .source_line = word->line->source_line, .gap = GAP_BLOCK};
    line.flags = edge >= SET_OFF ? LINE_QUOTED : 0;
    if (indent > INDENT_BLOCK) {
        line.kind = LINE_HEADING;
        line.level = (uint8_t)MIN(indent - INDENT_BLOCK, (long)DEEPEST_HEADING);
    } else if (edge >= SET_OFF + LIST_STEP) {
        line.kind = LINE_BULLET;
        line.level = (uint8_t)MIN((edge - SET_OFF) / LIST_STEP, (long)UINT8_MAX);
    }
    return line;
}

static void add_text(LineMaker *maker, const SetLine *line, SheetLines *out) {
    static const char *const JOINTS[INDENT_BLOCK] = {[INDENT_WRAPS] = " ", [INDENT_BREAKS] = "\n", [INDENT_CUTS] = ""};
    const SetWord *first = past_bullet(line);
    const long units = lroundf(fminf(fmaxf(first->left, 0), UINT16_MAX) * INDENT_UNITS);
    const long indent = units % INDENT_UNITS;
    if (indent >= INDENT_BLOCK || maker->text.len == 0) {
        maker_end(maker, out);
        maker->line = block_at(first, units / INDENT_UNITS, indent);
        add_word(maker, S(""), first);
    } else {
        add_word(maker, str_of(JOINTS[indent]), first);
    }
    for (const SetWord *word = first + 1; word < line->words + line->count; word++) {
        add_word(maker, word->glued ? S("") : S(" "), word);
    }
}

bool is_typeset_by_emend(const Line *line) {
    return line->word_count && fabsf((line->words->left - MARGIN) * INDENT_UNITS - INDENT_BLOCK) < 0.1F;
}

SheetLines typeset_lines(Arena *arena, Arena *scratch, const Print *print) {
    arena_reset(scratch);
    const SetLines lines = lines_of(scratch, print);
    SheetLines out = {0};
    LineMaker maker = {.text.arena = arena};
    for (size_t at = 0, end = 1; at < lines.len; at = end++) {
        if (!is_row(&lines.at[at])) {
            add_text(&maker, &lines.at[at], &out);
            continue;
        }
        while (end < lines.len && is_row(&lines.at[end]) && pitch_of(&lines.at[end]) < TABLE_PITCH) {
            end++;
        }
        maker_end(&maker, &out);
        add_table(&maker, scratch, lines.at + at, end - at, &out);
    }
    maker_end(&maker, &out);
    return out;
}
