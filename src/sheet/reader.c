#include "sheet/reader.h"

#include "core/limits.h"

#include <assert.h>

void reader_resume_sheet(SheetReader *reader, Sheet *sheet) {
    reader->sheet = sheet;
    reader->builder =
        (EditBuilder){reader->ctx->arena, &reader->scratch, &reader->text, &reader->shapes, &sheet->edits};
    reader->builder.entry_start = reader->builder.last_start = sheet->edits.len;
}

Sheet *reader_start_sheet(SheetReader *reader) {
    Sheet *sheet = NEW(reader->ctx->arena, Sheet);
    const Print *print = reader->text.print;
    sheet->file = print->files.len ? print->files.at[0].path : (Str){0};
    PUSH(reader->ctx->arena, &reader->sheets, sheet);
    reader_resume_sheet(reader, sheet);
    return sheet;
}

Look reader_look(SheetReader *reader, size_t from, size_t to) {
    return look_of(&reader->shapes, &reader->scratch, &reader->text, text_of_lines(&reader->text, from, to));
}

Opening reader_opening(SheetReader *reader, size_t from, size_t to) {
    arena_reset(&reader->scratch);
    return entry_opening(&reader->builder, text_of_lines(&reader->text, from, to));
}

void reader_add_remark(SheetReader *reader, RemarkKind kind, size_t from, size_t to) {
    const SheetText *text = &reader->text;
    Remark remark = {kind, line_where(text->print, &text->lines[from]), text_of_lines(text, from, to),
                     &text->lines[from], to - from};
    PUSH(reader->ctx->arena, &reader->sheet->remarks, remark);
}

Entry *reader_start_entry(SheetReader *reader, size_t from, size_t to) {
    const SheetText *text = &reader->text;
    Entry *entry = NEW(reader->ctx->arena, Entry);
    entry->where = line_where(text->print, &text->lines[from]);
    entry->last_line = text->lines[to - 1].source_line;
    entry->line_count = to - from;
    entry->text = text_of_lines(text, from, to);
    Edit whole = {0};
    text_give(reader->ctx->arena, text, entry->text, &whole);
    entry->words = whole.new_text;
    entry->lines = whole.line_count == entry->line_count ? whole.lines : NULL;
    EditBuilder *builder = &reader->builder;
    builder->entry = entry;
    reader->inherited = builder->heritage;
    builder->last_start = builder->entry_start;
    builder->entry_start = builder->edits->len;
    return entry;
}

void reader_end_entry(SheetReader *reader) {
    EditBuilder *builder = &reader->builder;
    Entry *entry = builder->entry;
    assert(builder->edits->len > builder->entry_start);
    reader->edit_count += builder->edits->len - builder->entry_start;
    if (entry->text.len > LIMIT_ENTRY_BYTES) {
        ctx_limit(reader->ctx, entry->where, "bytes in one entry", LIMIT_ENTRY_BYTES);
        reader->failed = true;
    } else if (reader->edit_count > LIMIT_EDITS) {
        ctx_limit(reader->ctx, entry->where, "edits", LIMIT_EDITS);
        reader->failed = true;
    } else {
        entry->address = builder->edits->at[builder->entry_start]->address;
        entry->parts = (uint32_t)(builder->edits->len - builder->entry_start);
        if (reader->hooks) {
            reader->hooks->after_entry(reader->hooks->context, reader, entry);
        }
    }
}

void reader_add_entry(SheetReader *reader, size_t from, size_t to) {
    const Entry *entry = reader_start_entry(reader, from, to);
    arena_reset(&reader->scratch);
    entry_build(&reader->builder, entry->text);
    reader_end_entry(reader);
}
