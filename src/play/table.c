// A document's tables: what each is called, and finding one by that.
#include "play/table.h"

#include "core/suggest.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/number.h"
#include "doc/outline.h"
#include "doc/sentence.h"
#include "play/names.h"
#include "play/table/grid.h"

enum { LONGEST_CAPTION = 100, MOST_NAMED = 6, MOST_SKIPPED = 50 };

typedef VEC(Table *) TableList;

static const Block *neighbour(const Block *block, bool below) {
    for (int skipped = 0; block && skipped < MOST_SKIPPED; skipped++) {
        block = below ? block->next : block->prev;
        if (block && block_lives(block, STAGE_NOW) && block->kind != BLOCK_DIVIDER) {
            return block;
        }
    }
    return NULL;
}

static bool is_a(const Block *block, BlockKind kind) { return block && block->kind == kind; }

static bool could_be_caption(Arena *arena, const Block *block) {
    if (!is_a(block, BLOCK_PARAGRAPH)) {
        return is_a(block, BLOCK_HEADING) || is_a(block, BLOCK_CAPTION);
    }
    const Str words = block_words(arena, block, STAGE_NOW);
    const bool titled = str_istarts(words, S("table")) || !ends_sentence(words);
    return words.len <= LONGEST_CAPTION && titled && str_find_char(words, '=') == NOT_FOUND;
}

static bool says_table(Arena *arena, Str text) {
    const Str words = fold_name(arena, text);
    return words_have(words, S("table")) || words_have(words, S("chart"));
}

static const Block *find_caption(Arena *arena, const Block *table) {
    const Block *above = neighbour(table, false);
    const Block *below = neighbour(table, true);
    if (!is_a(above, BLOCK_CAPTION) && is_a(below, BLOCK_CAPTION) && !is_a(neighbour(below, true), BLOCK_TABLE)) {
        return below;
    }
    return could_be_caption(arena, above) ? above : NULL;
}

// Takes "[9.25] RANGE CHART" apart.
static void set_title(Table *table, Str title) {
    Number number;
    // The "D66" of "D66 Events" is no rule's number.
    if (number_scan(title, &number) &&
        (number.enclosed || (number.parts > 1 && (is_digit(number.bare.p[0]) || number_is_dotted(number.bare))))) {
        table->rule = number.bare;
        title = str_from(title, number.length);
    }
    table->title = str_trim_set(title, " :");
}

static void name_from_context(Arena *arena, Table *table) {
    const Block *rule = block_rule(table->block);
    table->rule = rule ? block_number(rule) : S("");
    table->caption = find_caption(arena, table->block);
    if (table->caption) {
        set_title(table, block_words(arena, table->caption, STAGE_NOW));
    }
    // "BREAKDOWN TABLE", and under it a line that says what the columns are.
    const Block *higher = table->caption && !block_is_head(table->caption) ? neighbour(table->caption, false) : NULL;
    if (could_be_caption(arena, higher) && !says_table(arena, table->title) &&
        says_table(arena, block_words(arena, higher, STAGE_NOW))) {
        table->columns.title = table->title;
        set_title(table, block_words(arena, higher, STAGE_NOW));
    }
    for (const Block *head = table->block->owner; head && table->title.len == 0; head = head->owner) {
        table->title = block_title(arena, head, STAGE_NOW);
    }
}

// The paragraph just above the table, or above its caption.
static Str lead_in(Arena *arena, const Table *table) {
    const Block *above = neighbour(table->block, false);
    if (above == table->caption && is_a(above, BLOCK_CAPTION)) {
        above = neighbour(above, false);
    }
    return is_a(above, BLOCK_PARAGRAPH) ? fold(arena, block_words(arena, above, STAGE_NOW)) : S("");
}

static void understand(Arena *arena, const Doc *doc, Table *table, const TableFacts *facts) {
    *table = (Table){.block = table->block, .index = table->index, .alias = facts->alias};
    name_from_context(arena, table);
    CellGrid grid = grid_read(arena, doc, table->block, facts);
    if (grid.rows.len > 0) {
        grid_trim_labels(&grid);
        grid_divide(&grid);
        grid_nest_labels(&grid);
    }
    const Str own_title = table_build(table, &grid);
    if (says_table(arena, own_title) || table->title.len == 0) {
        set_title(table, own_title);
    } else if (table->columns.title.len == 0) {
        table->columns.title = own_title;
    }
    if (table->problem.len == 0) {
        table_infer_dice(table, lead_in(arena, table));
        axis_fill_between(&table->rows, facts->between);
        axis_fill_between(&table->columns, facts->between);
        table_find_faults(arena, table);
        table_read_legend(arena, table, &grid.notes);
    }
}

const Table *table_of(const Tables *tables, const Block *block) {
    return block->id <= tables->block_count ? tables->by_block[block->id] : NULL;
}

Str table_name(Arena *arena, const Table *table) {
    if (table->rule.len == 0 && table->title.len == 0) {
        return str_format(arena, "#%u", table->index);
    }
    return str_trim(str_format(arena, "%.*s %.*s", FMT(table->rule), FMT(utf8_shorten(arena, table->title, 60))));
}

// How well a name fits a table; the best kind of fit that any table has decides.
typedef enum Fit { FIT_NONE, FIT_ABOVE, FIT_WORDS, FIT_PHRASE, FIT_UNDER_RULE, FIT_TITLE, FIT_RULE, FIT_ALIAS } Fit;

static Fit fit_of(Arena *arena, const Table *table, Str name, Str words) {
    int64_t index = 0;
    if (str_at(name, 0) == '#' && str_to_int(str_from(name, 1), &index)) {
        return index == table->index ? FIT_ALIAS : FIT_NONE;
    }
    const Str bare = str_trim_set(name, "[]. ");
    if (str_ieq(name, table->alias)) {
        return FIT_ALIAS;
    }
    if (bare.len > 0 && str_ieq(bare, table->rule)) {
        return FIT_RULE;
    }
    const Str title = fold_name(arena, table->title);
    const Str named = fold_name(arena, table_name(arena, table));
    const bool plus_table = words_start(title, words) && str_in(str_from(title, words.len + 1), "table chart");
    if (plus_table || (words.len > 0 && (str_eq(words, title) || str_eq(words, named)))) {
        return FIT_TITLE;
    }
    Buf context = {.arena = arena};
    buf_format(&context, "%.*s %.*s", FMT(table->title), FMT(table->columns.title));
    for (const Block *head = table->block->owner; head; head = head->owner) {
        if (bare.len > 0 && str_ieq(bare, block_number(head))) {
            return FIT_UNDER_RULE;
        }
        buf_format(&context, " %.*s", FMT(block_title(arena, head, STAGE_NOW)));
    }
    if (words_include(title, words)) {
        return words_have(title, words) ? FIT_PHRASE : FIT_WORDS;
    }
    // "9.1" is a rule's number, not the words 9 and 1.
    return !is_digit(str_at(bare, 0)) && words_include(fold_name(arena, buf_str(&context)), words) ? FIT_ABOVE
                                                                                                   : FIT_NONE;
}

static Stage stage_of(const Table *table) { return table->block->born ? table->block->born->layer->stage : 0; }

// A sheet or module that prints a rule's table again means it to be used in place of the earlier one. One that a
// commentary quotes gives way to the rules' own.
static bool supersedes(const Table *later, const Table *earlier) {
    if (later->block->role == ROLE_COMMENTARY || earlier->block->role == ROLE_COMMENTARY) {
        return later->block->role != ROLE_COMMENTARY;
    }
    return stage_of(later) > stage_of(earlier) && later->rule.len > 0 && str_eq(later->rule, earlier->rule) &&
           (later->columns.len == earlier->columns.len || str_ieq(later->title, earlier->title));
}

static TableList best_fits(Arena *arena, const Tables *tables, Str name) {
    TableList fits = {0};
    const Str words = fold_name(arena, name);
    Fit best = FIT_ABOVE;
    for (size_t i = 0; name.len > 0 && i < tables->all.len; i++) {
        Table *table = tables->all.at[i];
        const Fit fit = fit_of(arena, table, name, words);
        if (fit < best || (fit == best && fits.len > 0 && supersedes(LAST(&fits), table))) {
            continue;
        }
        if (fit > best) {
            fits.len = 0;
        } else if (fits.len > 0 && supersedes(table, LAST(&fits))) {
            fits.len--;
        }
        best = fit;
        PUSH(arena, &fits, table);
    }
    return fits;
}

static Str why_none(Arena *arena, const Tables *tables, Str name) {
    Strs names = {0};
    for (size_t i = 0; i < tables->all.len; i++) {
        PUSH(arena, &names, tables->all.at[i]->title);
        PUSH(arena, &names, tables->all.at[i]->alias);
        for (Str rest = fold_name(arena, tables->all.at[i]->title); rest.len > 0;) {
            PUSH(arena, &names, str_next_word(&rest));
        }
    }
    return str_format(arena, "no table is called \"%.*s\"%s", FMT(name),
                      tables->all.len == 0 ? "; the book has no tables" : did_you_mean(arena, name, &names));
}

const Table *table_find(Arena *arena, const Tables *tables, Str name, Str *why) {
    const TableList fits = best_fits(arena, tables, name);
    if (fits.len <= 1) {
        *why = fits.len == 0 ? why_none(arena, tables, name) : S("");
        return fits.len == 0 ? NULL : fits.at[0];
    }
    Buf text = {.arena = arena};
    buf_format(&text, "\"%.*s\" fits %zu tables; name one by its number:", FMT(name), fits.len);
    for (size_t i = 0; i < MIN(fits.len, MOST_NAMED); i++) {
        buf_format(&text, "%s #%u (%.*s)", i > 0 ? "," : "", fits.at[i]->index, FMT(table_name(arena, fits.at[i])));
    }
    buf_add(&text, fits.len > MOST_NAMED ? S(", ...") : S(""));
    *why = buf_str(&text);
    return NULL;
}

Tables *tables_read(Arena *arena, const Doc *doc, const TableFactsList *facts) {
    Tables *tables = NEW(arena, Tables);
    *tables = (Tables){.doc = doc, .block_count = doc->block_count};
    tables->by_block = NEW_ARRAY(arena, Table *, tables->block_count + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->kind == BLOCK_TABLE && block_lives(block, STAGE_NOW)) {
            Table *table = NEW(arena, Table);
            *table = (Table){.block = block, .index = (uint32_t)tables->all.len + 1};
            understand(arena, doc, table, &(TableFacts){0});
            PUSH(arena, &tables->all, table);
            tables->by_block[block->id] = table;
        }
    }
    for (size_t i = 0; facts && i < facts->len; i++) {
        const TableList fits = best_fits(arena, tables, facts->at[i].table);
        if (fits.len == 1) {
            understand(arena, doc, fits.at[0], &facts->at[i]);
        }
    }
    return tables;
}
