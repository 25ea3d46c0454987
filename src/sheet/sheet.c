// One file to its sheets: modules are cut off first, and each part is read as a list or as an overlay.
#include "sheet/sheet.h"

#include "sheet/masthead.h"
#include "sheet/restore.h"

#include "core/file.h"
#include "core/pattern.h"
#include "sheet/date.h"
#include "sheet/exact.h"
#include "sheet/list.h"
#include "sheet/overlay.h"
#include "sheet/set_off.h"

enum { LONGEST_MODULE_HEADING = 120 };

// The "3" of a heading "Module 3 - Disorder", or empty.
static Str module_number(const Line *line) {
    PATTERN(MODULE, "(?i:module) \\s*[:.-]*(\\d[^\\s]*?|[A-Z])[:.-]*(?:\\s+(.*))?");
    Groups heading;
    if (line->text.len > LONGEST_MODULE_HEADING || line->kind == LINE_ROW ||
        !pattern_is(&MODULE, line->text, &heading)) {
        return (Str){0};
    }
    const bool titled = !is_lower(str_at(heading.at[2], 0)) && str_last(heading.at[2]) != '.';
    return line->kind == LINE_HEADING || (titled && line->gap >= GAP_BLOCK) ? heading.at[1] : (Str){0};
}

// A second "Module 5" is module-5b.
static Str module_name(Arena *arena, Map *seen, Str number) {
    const Str name = str_format(arena, "module-%.*s", FMT(str_lower(arena, number)));
    void **slot = map_slot(arena, seen, name);
    size_t *count = *slot = *slot ? *slot : NEW(arena, size_t);
    if (++*count > 'z' - 'a' + 1) {
        return str_format(arena, "%.*s-%zu", FMT(name), *count);
    }
    return *count == 1 ? name : str_format(arena, "%.*s%c", FMT(name), (char)('a' + *count - 1));
}

static void read_part(SheetReader *reader, size_t from, size_t to) {
    if (is_overlay(reader, from, to)) {
        read_overlay(reader, from, to);
    } else if (reader->sheet->module.len || reader->is_module) {
        read_module_prose(reader, from, to);
    } else {
        read_entry_list(reader, from, to);
    }
}

// A module ends at a divider. What follows, up to the next module, is the author's commentary on the whole.
static void read_module(SheetReader *reader, Map *seen, size_t from, size_t to) {
    const Line *lines = reader->text.lines;
    Sheet *main = reader->sheets.at[0];
    Sheet *module = reader_start_sheet(reader);
    module->module = module->version = module_name(reader->ctx->arena, seen, module_number(&lines[from]));
    module->title = lines[from].text;
    reader_add_remark(reader, REMARK_TITLE, from, from + 1);
    size_t end = from + 1;
    while (end < to && (lines[end].kind != LINE_DIVIDER || end == from + 1)) {
        end++;
    }
    read_part(reader, from + 1, end);
    reader_resume_sheet(reader, main);
    for (size_t at = end; at < to; at = end) {
        for (end = at + 1; end < to && lines[at].kind != LINE_DIVIDER && lines[end].kind != LINE_DIVIDER;) {
            end++;
        }
        reader_add_remark(reader, lines[at].kind == LINE_DIVIDER ? REMARK_FURNITURE : REMARK_COMMENTARY, at, end);
    }
}

static bool starts_module(const Line *line, bool is_exact) {
    return !(is_exact && line_is_set_off(line)) && module_number(line).len;
}

static void read_parts(SheetReader *reader, bool is_exact) {
    Map seen = {0};
    const SheetText *text = &reader->text;
    reader_start_sheet(reader);
    for (size_t at = 0, end = 0; at < text->count && !reader->failed; at = end) {
        for (end = at + 1; end < text->count && !starts_module(&text->lines[end], is_exact);) {
            end++;
        }
        if (starts_module(&text->lines[at], is_exact)) {
            read_module(reader, &seen, at, end);
        } else if (is_exact) {
            read_exact_list(reader, at, end);
        } else {
            read_part(reader, at, end);
        }
    }
}

// A title with no entries under it is a footer of the sheet before, or the masthead of the one after.
static void fold_into(Arena *arena, Sheet *sheet, const Sheet *empty) {
    for (size_t i = 0; i < empty->remarks.len; i++) {
        PUSH(arena, &sheet->remarks, empty->remarks.at[i]);
    }
    if (!sheet->date.len && !sheet->module.len) {
        sheet->date = empty->date;
        sheet->or_date = empty->or_date;
    }
}

// Appends the sheets that have entries. False if none has.
static bool gather(Arena *arena, const Sheets *read, Sheets *sheets) {
    const size_t before = sheets->len;
    Sheet *first = read->at[0];
    for (size_t i = 0; i < read->len; i++) {
        if (read->at[i]->edits.len) {
            PUSH(arena, sheets, read->at[i]);
        } else if (i > 0) {
            fold_into(arena, sheets->len > before ? LAST(sheets) : first, read->at[i]);
        }
    }
    if (sheets->len > before && !first->edits.len) {
        fold_into(arena, sheets->at[before], first);
    }
    return sheets->len > before;
}

static bool parse(Ctx *ctx, const Print *print, const SheetHooks *hooks, bool is_module, Sheets *sheets) {
    SheetReader reader = {ctx, hooks, .is_module = is_module};
    const Line *declaration = exact_declaration(&reader.scratch, print);
    const SheetLines exact =
        declaration ? exact_lines(ctx->arena, &reader.scratch, print, declaration) : (SheetLines){0};
    reader.text = sheet_text(ctx->arena, print, exact.len ? exact : restored_lines(ctx->arena, &reader.scratch, print));
    if (hooks) {
        hooks->before_file(hooks->context, &reader);
    }
    reader.text.hides_set_off = declaration && exact.len == 0;
    read_parts(&reader, exact.len > 0);
    arena_free(&reader.scratch);
    arena_free(&reader.shapes.arena);
    if (reader.failed) {
        return false;
    }
    const size_t before = sheets->len;
    if (!gather(ctx->arena, &reader.sheets, sheets)) {
        return fail(ctx, (Where){reader.sheets.at[0]->file, 0}, MSG_SHEET_EMPTY);
    }
    // A PDF's running head, which is among no lines, may have the only date.
    if (sheets->len == before + 1 && !LAST(sheets)->date.len && print->title.len) {
        const Masthead masthead = masthead_read(ctx->arena, ctx->arena, print->title);
        masthead_apply(&(Masthead){masthead.date, masthead.or_date}, false, LAST(sheets));
    }
    for (size_t i = before; i < sheets->len; i++) {
        Sheet *sheet = sheets->at[i];
        const Str names[] = {sheet->date, path_stem(sheet->file), S("sheet")};
        for (size_t k = 0; !sheet->version.len; k++) {
            sheet->version = names[k];
        }
        if (hooks) {
            hooks->after_sheet(hooks->context, sheet);
        }
    }
    return true;
}

bool sheets_parse(Ctx *ctx, const Print *print, const SheetHooks *hooks, Sheets *sheets) {
    return parse(ctx, print, hooks, false, sheets);
}

bool sheets_parse_module(Ctx *ctx, const Print *print, const SheetHooks *hooks, Sheets *sheets) {
    return parse(ctx, print, hooks, true, sheets);
}

// Only sheets of one year can change places.
static bool order_is_sure(Ctx *ctx, const Sheet *doubtful, const Sheet *other) {
    const bool is_before = date_compare(doubtful->date, other->date) < 0;
    const bool or_before = date_compare(doubtful->or_date, other->or_date.len ? other->or_date : other->date) < 0;
    if (is_before == or_before || !str_starts(other->date, str_slice(doubtful->date, 0, strlen("1991")))) {
        return true;
    }
    report(ctx, doubtful->remarks.len ? doubtful->remarks.at[0].where : (Where){doubtful->file, 0},
           MSG_SHEET_DATE_DOUBTFUL, FMT(doubtful->date), FMT(doubtful->or_date), FMT(other->date));
    return fail(ctx, (Where){doubtful->file, 0}, MSG_SHEET_DATE_ADVICE, FMT(doubtful->version), FMT(doubtful->date));
}

typedef struct DatedSheet {
    Sheet *sheet;
    size_t given;
} DatedSheet;

static int by_date(const void *left, const void *right) {
    const DatedSheet *a = left;
    const DatedSheet *b = right;
    const int order = str_compare(a->sheet->date, b->sheet->date);
    return order ? order : (a->given > b->given) - (a->given < b->given);
}

bool sheets_order(Ctx *ctx, Sheets *sheets) {
    enum { NEIGHBOURS = 64 };
    VEC(DatedSheet) dated = {0};
    for (size_t i = 0; i < sheets->len; i++) {
        if (sheets->at[i]->date.len) {
            PUSH(ctx->arena, &dated, (DatedSheet){sheets->at[i], i});
        }
    }
    sort_items(dated.at, dated.len, sizeof *dated.at, by_date);
    for (size_t i = 0; i < dated.len; i++) {
        const Sheet *sheet = dated.at[i].sheet;
        for (size_t k = i - MIN(i, NEIGHBOURS); sheet->or_date.len && k < MIN(i + NEIGHBOURS, dated.len); k++) {
            if (k != i && !order_is_sure(ctx, sheet, dated.at[k].sheet)) {
                return false;
            }
        }
    }
    for (size_t i = 0, next = 0; next < dated.len; i++) {
        if (sheets->at[i]->date.len) {
            sheets->at[i] = dated.at[next++].sheet;
        }
    }
    return true;
}

bool address_parse(Arena *arena, Str text, Address *address) {
    Arena scratch = {0};
    Chart chart = chart_of(&scratch, str_trim(text), (LexOptions){0});
    const Parses parses = chart_parses(&chart, GOAL_ADDRESS, 0, true);
    bool read = false;
    for (size_t i = 0; i < parses.len && !read; i++) {
        const EntryReading reading = reading_of(&scratch, &chart.tokens, &parses.at[i]);
        Addresses addresses;
        read = addresses_of(&scratch, &reading.head.mentions, &(Address){0}, true, &addresses) && addresses.len == 1 &&
               addresses.at[0].len;
        if (read) {
            *address = address_keep(arena, &(SheetText){0}, addresses.at);
        }
    }
    arena_free(&scratch);
    return read;
}
