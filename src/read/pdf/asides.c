// What stands beside or between the text of a column without being part of it: a diagram's labels, a note or a
// heading in the margin. Each is lifted out of the lines that it shares a height with.
#include "read/pdf/rows.h"

enum { NEIGHBOURS = 3, MOST_PIECES = 32 };

static const float PIECE_GAP = 1.0F;

typedef struct Finder {
    const Layout *layout;
    const Rows *rows;
    float body; // sizes well under this are a label's
} Finder;

static size_t piece_end(const Row *row, size_t from) {
    size_t end = from + 1 + (from == 0 && row_is_marked(row));
    for (; end < row->words.len; end++) {
        const Word *word = row->words.at[end], *before = row->words.at[end - 1];
        bool differs = word->block != before->block && !sizes_alike(word->size, before->size);
        if (row_gap(row, end) > (differs ? PIECE_GAP / 2 : PIECE_GAP) && !sign_is_leader(before->text)) {
            break;
        }
    }
    return end;
}

// The part of the row that is running text: its longest piece, if that has some words.
static bool main_piece(const Finder *finder, const Row *row, Row *main) {
    size_t most = 0;
    for (size_t i = 0, end; row->kind == LINE_TEXT && i < row->words.len; i = end) {
        end = piece_end(row, i);
        Row piece = row_part(row, i, end);
        if (end - i > most && piece.size >= finder->body * 0.93F) {
            most = end - i;
            *main = piece;
        }
    }
    return most >= 3;
}

// Whether lines of running text pass the piece by, none of the near ones reaching over or under it.
static bool is_beside_text(const Finder *finder, size_t at, const Row *piece) {
    const Rows *rows = finder->rows;
    size_t passing = 0, level = 0, reaching = 0;
    bool differs = false;
    for (size_t i = at - MIN(at, NEIGHBOURS); i < MIN(at + NEIGHBOURS + 1, rows->len); i++) {
        Row main;
        float distance = fabsf(rows->at[i].mid - piece->mid);
        if (distance > rows->at[i].pitch * 2.3F || rows->at[i].words.len > 200 ||
            !main_piece(finder, &rows->at[i], &main)) {
            continue;
        }
        if (main.words.at == piece->words.at) {
            continue;
        }
        if (main.right > piece->left && main.left < piece->right) {
            reaching +=
                finder->layout->rough || (distance < main.pitch * 1.3F && main.words.len > piece->words.len + 1);
        } else if (main.words.len > piece->words.len || main.size > piece->size * 1.06F) {
            passing++;
            level += distance < main.size * 0.9F;
            differs |= !sizes_alike(main.size, piece->size) && distance < main.size * 0.9F;
        }
    }
    bool is_small = differs && !finder->layout->rough && piece->size < finder->body * 0.93F;
    return level > 0 && (is_small ? passing >= 1 : passing >= 2 && !reaching);
}

// A number or a term that hangs before its line, in which it is to be read.
static bool leads_line(const Row *row, const Row *piece) {
    Str last = row_last(piece)->text;
    bool is_number =
        piece->words.len <= 2 && (sign_is_marker(last) || sign_is_digits(last) || sign_may_be_bullet(last));
    bool has_codes = row_is_marked(piece) && piece->words.len <= 3 && piece->words.at[1]->text.len + last.len <= 4;
    bool is_level = sizes_alike(piece->size, row->size) && fabsf(row_first(piece)->mid - row->mid) < row->size * 0.2F;
    return is_number || has_codes || (is_level && (!(piece->style & STYLE_BOLD) || sign_ends_sentence(last)));
}

// Small, narrow, and not where the column's lines start.
static bool is_label(const Finder *finder, const Row *row, const Row *piece) {
    const Region *region = row->region;
    float measure = fmaxf(region->right - region->left, 18 * finder->body);
    bool is_narrow = piece->right - piece->left < measure * 0.55F;
    return !finder->layout->rough && piece->size < finder->body * 0.93F && is_narrow && !row_is_marked(piece) &&
           piece->left > region->left + finder->body * 0.3F;
}

static bool goes_on_from(const Layout *layout, const Rows *text, const Row *piece) {
    const Row *above = text->len ? &LAST(text) : NULL;
    return above && above->kind == LINE_TEXT && sizes_alike(above->size, piece->size) &&
           row_is_tight(layout, above, piece) && piece->left < above->right && piece->right > above->left;
}

static void split_row(const Finder *finder, size_t at, Rows *text, Rows *asides) {
    const Layout *layout = finder->layout;
    const Row *row = &finder->rows->at[at];
    bool is_long_line = row->right - row->left > (row->region->right - row->region->left) * 0.6F;
    if (is_long_line && piece_end(row, 0) == row->words.len) {
        PUSH(layout->arena, text, *row);
        return;
    }
    Row kept = *row, main;
    kept.words = (WordList){0};
    bool has_text = main_piece(finder, row, &main);
    for (size_t i = 0, end, count = 0; i < row->words.len; i = end, count++) {
        end = count < MOST_PIECES ? piece_end(row, i) : row->words.len;
        Row piece = row_part(row, i, end);
        bool is_whole = end - i == row->words.len;
        bool leads = i == 0 && !is_whole && (has_text || row->size >= finder->body * 0.93F) && leads_line(row, &piece);
        bool trails = i > 0 && sizes_alike(piece.size, row->size) && row_gap(row, i) < 3 &&
                      fabsf(row_first(&piece)->mid - row->mid) < row->size * 0.15F && kept.words.len && has_text;
        bool is_long = piece.right - piece.left > (row->region->right - row->region->left) * 0.6F;
        piece.mid = is_whole ? row->mid : row_first(&piece)->mid;
        if (!leads && !trails && !is_long && !goes_on_from(layout, text, &piece) &&
            ((!has_text && is_label(finder, row, &piece)) || is_beside_text(finder, at, &piece))) {
            PUSH(layout->arena, asides, piece);
            continue;
        }
        for (size_t k = i; k < end; k++) {
            PUSH(layout->arena, &kept.words, row->words.at[k]);
        }
    }
    if (kept.words.len) {
        row_measure(&kept);
        PUSH(layout->arena, text, kept);
    }
}

// The lines of one label.
typedef struct Aside {
    Rows lines;
    bool is_heading;
} Aside;

typedef VEC(Aside) Asides;

static Asides gather_lines(const Finder *finder, const Rows *pieces) {
    Arena *arena = finder->layout->arena;
    Asides asides = {0};
    for (size_t i = 0; i < pieces->len; i++) {
        const Row *piece = &pieces->at[i];
        Aside *own = NULL;
        for (size_t a = asides.len; !own && a > 0 && a + MOST_PIECES > asides.len; a--) {
            const Row *above = &LAST(&asides.at[a - 1].lines);
            bool follows = piece->mid - above->mid < piece->size * 1.5F && piece->left < above->right &&
                           piece->right > above->left && sizes_alike(piece->size, above->size);
            own = follows ? &asides.at[a - 1] : NULL;
        }
        if (!own) {
            bool stands_out = piece->style & STYLE_BOLD || piece->size > finder->body * 1.1F;
            PUSH(arena, &asides, (Aside){.is_heading = stands_out && piece->right < piece->region->left});
            own = &LAST(&asides);
        }
        PUSH(arena, &own->lines, *piece);
    }
    return asides;
}

static void add_aside(Arena *arena, const Aside *aside, Rows *out) {
    for (size_t i = 0; i < aside->lines.len; i++) {
        Row row = aside->lines.at[i];
        row.kind = aside->is_heading ? LINE_HEADING : LINE_CAPTION;
        row.gap = i ? GAP_NONE : GAP_BLOCK;
        PUSH(arena, out, row);
    }
}

static void make_captions(const Layout *layout, Rows *rows) {
    for (size_t i = 0; i < rows->len; i++) {
        Row *row = &rows->at[i];
        if (row->kind == LINE_TEXT) {
            row->kind = LINE_CAPTION;
            row->gap =
                i > 0 && row[-1].kind == LINE_CAPTION && row_is_tight(layout, row - 1, row) ? GAP_NONE : GAP_BLOCK;
        }
    }
}

void pdf_find_asides(const Layout *layout, Rows *rows) {
    if (!rows->len || rows->at[0].region->is_aside) {
        make_captions(layout, rows);
        return;
    }
    Finder finder = {layout, rows, fminf(layout->body, layout->leaves.at[rows->at[0].region->leaf].body)};
    Rows text = {0}, pieces = {0}, out = {0};
    for (size_t i = 0; i < rows->len; i++) {
        if (rows->at[i].kind == LINE_TEXT) {
            split_row(&finder, i, &text, &pieces);
        } else {
            PUSH(layout->arena, &text, rows->at[i]);
        }
    }
    // A heading goes before the line that it is level with, and a label waits for a space between paragraphs.
    Asides asides = gather_lines(&finder, &pieces);
    size_t next = 0;
    for (size_t i = 0; i < text.len; i++) {
        const Row *row = &text.at[i];
        bool is_break =
            i == 0 || (row->kind == LINE_TEXT && !row_is_tight(layout, row - 1, row)) || row->gap == GAP_BLOCK;
        for (; next < asides.len; next++) {
            const Aside *aside = &asides.at[next];
            float lead = row->mid - aside->lines.at[0].mid;
            if (aside->is_heading ? lead < -row->size * 0.6F : !is_break || lead < row->size * 0.6F) {
                break;
            }
            add_aside(layout->arena, aside, &out);
        }
        PUSH(layout->arena, &out, *row);
    }
    while (next < asides.len) {
        add_aside(layout->arena, &asides.at[next++], &out);
    }
    *rows = out;
}
