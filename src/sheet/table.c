// A sheet as a table: its header row says what each column holds, and each row is put into words for the grammar.
#include "sheet/reader.h"

enum { MOST_COLUMNS = 12 };

typedef struct Table {
    Column columns[MOST_COLUMNS];
    size_t count;
    Str cells[COLUMN_IGNORED + 1]; // of the row being read, by what they hold
    Str above[COLUMN_IGNORED + 1]; // the last address given, for a row that leaves it blank
} Table;

static bool has_column(const Table *table, Column column) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->columns[i] == column) {
            return true;
        }
    }
    return false;
}

static bool read_header(Reader *reader, Str row, Table *table) {
    while (row.len && table->count < MOST_COLUMNS) {
        Cursor c = cursor_new(&reader->scratch[0], reader->vocabulary, str_cut(&row, '\t'), false);
        int32_t column = COLUMN_OTHER;
        bool known = take_term(&c, T_COLUMN, &column) && (c.at == c.end || is_sign(c.at, ":(/"));
        table->columns[table->count++] = known ? (Column)column : COLUMN_OTHER;
    }
    if (has_column(table, COLUMN_OLD) && !has_column(table, COLUMN_NEW)) {
        for (size_t i = table->count; i-- > 0 && !has_column(table, COLUMN_NEW);) {
            table->columns[i] = table->columns[i] == COLUMN_CHANGE ? COLUMN_NEW : table->columns[i];
        }
    }
    bool says = has_column(table, COLUMN_NEW) || has_column(table, COLUMN_CHANGE) || has_column(table, COLUMN_ANSWER);
    bool placed = has_column(table, COLUMN_PAGE) || has_column(table, COLUMN_RULE) || has_column(table, COLUMN_PLACE);
    return says && (placed || has_column(table, COLUMN_OLD) || has_column(table, COLUMN_QUESTION));
}

static bool is_blank(Str cell) { return !cell.len || str_in(cell, "- -- – — n/a \" 〃 ditto"); }

static void read_cells(Arena *arena, Str row, Table *table) {
    memset(table->cells, 0, sizeof table->cells);
    for (size_t i = 0; row.len; i++) {
        Str cell = str_trim(str_cut(&row, '\t'));
        Str *kept = &table->cells[i < table->count ? table->columns[i] : COLUMN_OTHER];
        if (!is_blank(cell)) {
            *kept = kept->len ? str_format(arena, "%.*s, %.*s", FMT(*kept), FMT(cell)) : cell;
        }
    }
    for (Column column = COLUMN_PAGE; column <= COLUMN_RULE; column++) {
        bool outermost = column == COLUMN_PAGE || (column == COLUMN_RULE && !has_column(table, COLUMN_PAGE));
        table->cells[column] = table->cells[column].len || !outermost ? table->cells[column] : table->above[column];
        table->above[column] = table->cells[column];
    }
}

// A cell under "Line" holds "3", "last" or "line 3".
static void add_address(Reader *reader, const Table *table, Buf *out) {
    static const char *const UNITS[] = {
        [COLUMN_PAGE] = "page",           [COLUMN_COLUMN] = "column",     [COLUMN_RULE] = "rule", [COLUMN_PLACE] = "",
        [COLUMN_PARAGRAPH] = "paragraph", [COLUMN_SENTENCE] = "sentence", [COLUMN_LINE] = "line"};
    for (Column column = COLUMN_PAGE; column <= COLUMN_LINE; column++) {
        Str cell = table->cells[column];
        Cursor c = cursor_new(&reader->scratch[0], reader->vocabulary, cell, false);
        int32_t count = 0;
        if (!cell.len) {
            continue;
        }
        buf_add(out, out->len ? S(", ") : S(""));
        bool worded =
            column == COLUMN_PLACE || is_term(c.at, T_UNIT) || (column == COLUMN_RULE && c.at->kind == TOKEN_WORD);
        if (take_ordinal(&c, &count) && c.at == c.end) {
            buf_format(out, "%.*s %s", FMT(cell), UNITS[column]);
        } else if (worded || count) {
            buf_add(out, cell);
        } else {
            bool several =
                str_find_char(cell, ',') != NOT_FOUND && is_digit(str_last(cell)) && !find_term(c.first, c.end, T_UNIT);
            buf_format(out, "%s%s %.*s", UNITS[column], several ? "s" : "", FMT(cell));
        }
    }
    if (table->cells[COLUMN_LABEL].len) {
        buf_format(out, " (%.*s)", FMT(table->cells[COLUMN_LABEL]));
    }
    buf_add(out, out->len ? S(": ") : S(""));
}

// The cell without quotation marks around the whole of it.
static Str unquoted(Reader *reader, Str cell) {
    Cursor c = cursor_new(&reader->scratch[0], reader->vocabulary, cell, false);
    return c.end - c.first == 1 && c.first->kind == TOKEN_QUOTE && cell.p[0] != '[' ? c.first->key : cell;
}

static bool is_one_of_these(Str cell, const char *words) { return str_in(str_trim_set(cell, "()[].*"), words); }

// A column such as "Error" may quote the book or describe the fault, and "Correction" may be text or an instruction.
static void add_change(Reader *reader, const Table *table, Buf *out) {
    Str old = unquoted(reader, table->cells[COLUMN_OLD]);
    Str new = table->cells[COLUMN_NEW];
    Reading reading = read_entry(&reader->scratch[0], reader->vocabulary, new, false, LABEL_NONE);
    bool instructs = reading.gist == GIST_EDITS && clause_is_firm(reading.clauses.at) && !reading.preface.len;
    const Clause *clause = instructs ? reading.clauses.at : NULL;
    if (clause && old.len && verb_swaps(clause->verb) && !clause->olds.len && !clause->object &&
        !reading.head.mentions.len) {
        new = clause->new.text;
    } else if (instructs) {
        buf_add(out, new);
        return;
    }
    if (old.len && (!new.len || is_one_of_these(new, "delete deleted remove removed omit nothing none"))) {
        buf_format(out, "%s " OWN_OPEN "%.*s" OWN_CLOSE ".",
                   new.len || is_blank(table->cells[COLUMN_REASON]) ? "delete" : "reword", FMT(old));
    } else if (old.len) {
        buf_format(out, "change " OWN_OPEN "%.*s" OWN_CLOSE " to " OWN_OPEN "%.*s" OWN_CLOSE ".", FMT(old),
                   FMT(unquoted(reader, new)));
    } else {
        buf_format(out, "%s " OWN_OPEN "%.*s" OWN_CLOSE ".", has_column(table, COLUMN_OLD) ? "insert" : "should read",
                   FMT(unquoted(reader, new)));
    }
}

static void read_row(Reader *reader, Table *table, size_t at) {
    Arena *arena = reader->ctx->arena;
    const Str *cells = table->cells;
    Buf words = {.arena = arena};
    arena_reset(&reader->scratch[0]);
    read_cells(arena, reader->text.lines[at].text, table);
    add_address(reader, table, &words);
    if (cells[COLUMN_QUESTION].len) {
        buf_format(&words, "Q: %.*s\nA: %.*s", FMT(cells[COLUMN_QUESTION]), FMT(cells[COLUMN_ANSWER]));
    } else if (cells[COLUMN_OLD].len || cells[COLUMN_NEW].len) {
        add_change(reader, table, &words);
    } else if (cells[COLUMN_CHANGE].len || cells[COLUMN_REASON].len) {
        buf_add(&words, cells[cells[COLUMN_CHANGE].len ? COLUMN_CHANGE : COLUMN_REASON]);
    } else if (str_find_char(str_trim(reader->text.lines[at].text), '\t') != NOT_FOUND) {
        buf_add(&words, S("change"));
    } else {
        reader_add_remark(reader, REMARK_HEADING, at, at + 1);
        return;
    }
    Reading reading = read_entry(&reader->scratch[0], reader->vocabulary, buf_str(&words), false, LABEL_NONE);
    Str remark = cells[COLUMN_REASON].len ? cells[COLUMN_REASON] : cells[COLUMN_OTHER];
    Cursor c = cursor_new(&reader->scratch[0], reader->vocabulary,
                          cells[COLUMN_OTHER].len ? cells[COLUMN_OTHER] : remark, false);
    if (reading.gist == GIST_EDITS && is_term(c.first, T_HEDGE)) {
        reading.gist = GIST_PROSE;
        reading.problem = "another cell of its row could change what it means";
    }
    reading.reason = reading.reason.len ? reading.reason : remark;
    reader->builder.heritage.previous = reader->builder.heritage.section;
    Entry *entry = reader_start_entry(reader, at, at + 1);
    build_entry(&reader->builder, &reading);
    reader_end_entry(reader, entry);
}

size_t read_entry_table(Reader *reader, size_t from, size_t to) {
    const Line *lines = reader->text.lines;
    if (lines[from].kind != LINE_ROW) {
        return from;
    }
    Table table = {0};
    if (!read_header(reader, lines[from].text, &table)) {
        return from;
    }
    reader_add_remark(reader, REMARK_HEADING, from, from + 1);
    size_t at = from + 1;
    for (; at < to && lines[at].kind == LINE_ROW && !reader->failed; at++) {
        bool another = (lines[at].flags & LINE_HEADER_ROW) || lines[at].gap >= GAP_BLOCK;
        if (another && !str_eq(lines[at].text, lines[from].text) && read_header(reader, lines[at].text, &(Table){0})) {
            break;
        }
        if (str_eq(lines[at].text, lines[from].text)) {
            reader_add_remark(reader, REMARK_FURNITURE, at, at + 1);
        } else {
            read_row(reader, &table, at);
        }
    }
    return at;
}
