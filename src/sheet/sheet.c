// One file to its sheets: modules are cut off first, and each part is read as a list or as an overlay.
#include "sheet/sheet.h"

#include "sheet/masthead.h"
#include "sheet/restore.h"

#include "core/file.h"
#include "sheet/list.h"
#include "sheet/overlay.h"

enum { LONGEST_MODULE_HEADING = 120 };

// The "3" of a heading "Module 3 - Disorder", or empty.
static Str module_number(const Line *line) {
    Str rest = line->text;
    if (!str_istarts(rest, S("module ")) || rest.len > LONGEST_MODULE_HEADING || line->kind == LINE_ROW) {
        return (Str){0};
    }
    str_next_word(&rest);
    Str number = str_trim_set(str_next_word(&rest), ":.-");
    rest = str_trim(rest);
    bool titled = !rest.len || (!is_lower(rest.p[0]) && str_last(rest) != '.');
    bool numbered = is_digit(str_at(number, 0)) || (number.len == 1 && is_upper(number.p[0]));
    return numbered && (line->kind == LINE_HEADING || (titled && line->gap >= GAP_BLOCK)) ? number : (Str){0};
}

// A second "Module 5" is module-5b.
static Str module_name(Arena *arena, Map *seen, Str number) {
    Str name = str_format(arena, "module-%.*s", FMT(str_lower(arena, number)));
    void **slot = map_slot(arena, seen, name);
    size_t *count = *slot = *slot ? *slot : NEW(arena, size_t);
    size_t earlier = (*count)++;
    return !earlier       ? name
           : earlier < 26 ? str_format(arena, "%.*s%c", FMT(name), (char)('a' + earlier))
                          : str_format(arena, "%.*s-%zu", FMT(name), earlier + 1);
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

static void read_parts(SheetReader *reader) {
    Map seen = {0};
    const SheetText *text = &reader->text;
    reader_start_sheet(reader);
    for (size_t at = 0, end = 0; at < text->count && !reader->failed; at = end) {
        for (end = at + 1; end < text->count && !module_number(&text->lines[end]).len;) {
            end++;
        }
        if (module_number(&text->lines[at]).len) {
            read_module(reader, &seen, at, end);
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

static bool parse(Ctx *ctx, const Print *print, const SheetHooks *hooks, bool is_module, Sheets *sheets) {
    SheetReader reader = {ctx, hooks, .is_module = is_module};
    const Lines printed = lines_single_spaced(ctx->arena, lines_without_margin(ctx->arena, print));
    const Lines lines = lines_unflattened(ctx->arena, &reader.scratch, printed);
    reader.text = sheet_text(ctx->arena, print, lines);
    if (hooks) {
        hooks->before_file(hooks->context, &reader);
    }
    read_parts(&reader);
    arena_free(&reader.scratch);
    arena_free(&reader.shapes.arena);
    if (reader.failed) {
        return false;
    }
    size_t before = sheets->len;
    const Sheet *leading = NULL;
    for (size_t i = 0; i < reader.sheets.len; i++) {
        Sheet *sheet = reader.sheets.at[i];
        if (sheet->edits.len) {
            PUSH(ctx->arena, sheets, sheet);
        } else if (sheets->len > before) {
            fold_into(ctx->arena, LAST(sheets), sheet);
        } else if (!leading) {
            leading = sheet;
        } else {
            fold_into(ctx->arena, reader.sheets.at[0], sheet);
        }
    }
    if (sheets->len == before) {
        report(ctx, ERROR, (Where){reader.sheets.at[0]->file, 0},
               "no entries found; an entry names a page, a rule or a heading, and says what to change there");
        return false;
    }
    if (leading) {
        fold_into(ctx->arena, sheets->at[before], leading);
    }
    // A PDF's running head, which is among no lines, may have the only date.
    if (sheets->len == before + 1 && !LAST(sheets)->date.len && print->title.len) {
        const Masthead masthead = masthead_read(ctx->arena, ctx->arena, print->title);
        masthead_apply(&(Masthead){masthead.date, masthead.or_date}, false, LAST(sheets));
    }
    for (size_t i = before; i < sheets->len; i++) {
        Sheet *sheet = sheets->at[i];
        sheet->version = sheet->version.len ? sheet->version : sheet->date.len ? sheet->date : path_stem(sheet->file);
        sheet->version = sheet->version.len ? sheet->version : S("sheet");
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
