#include "sheet/builder.h"

Edit *edit_clone(Arena *arena, const Edit *edit) {
    return memcpy(arena_alloc(arena, sizeof *edit), edit, sizeof *edit);
}

Edit *edit_new(const EditBuilder *builder, Op op, Str source) {
    const Line *line = text_line(builder->text, source);
    return edit_clone(builder->arena,
                      &(Edit){op, builder->entry, line ? line->source_line : builder->entry->where.line});
}

void edit_set_text(const EditBuilder *builder, Edit *edit, Str slice) {
    text_give(builder->arena, builder->text, text_unstruck(builder->arena, builder->text, slice), edit);
}

Str edit_seek(const EditBuilder *builder, const Clause *clause, const VerbOperand *operand, Edit *edit) {
    edit->nth = operand->nth;
    edit->times = operand->times;
    edit->all = operand->all || clause->all;
    edit->quoting = edit->quoting ? edit->quoting : operand->quoting;
    return builder_text(builder, operand->text);
}

Edit *edit_for_person(Arena *arena, Edit *reading) {
    return edit_clone(arena,
                      &(Edit){OP_MANUAL, reading->entry, reading->line, reading->address, .new_text = reading->new_text,
                              .label = reading->label, .reason = reading->reason, .problem = reading->doubt,
                              .stuck_at = reading->stuck_at, .part = reading->part, .or_else = reading});
}

void entry_keep(EditBuilder *builder, Edit *edit) {
    const bool quotes_words = edit->op == OP_INSERT || edit->op == OP_DELETE || edit->op == OP_SUBSTITUTE;
    if (builder->text->hides_set_off && !quotes_words && edit->op != OP_MANUAL) {
        edit->doubt = S("this sheet's new text is set off, which only emend's own PDF shows; use the file that it was "
                        "printed from");
    }
    edit = edit->doubt.len && !builder->heritage.settles ? edit_for_person(builder->arena, edit) : edit;
    for (Edit *reading = edit; reading; reading = reading->or_else) {
        reading->part = (uint32_t)(builder->edits->len - builder->entry_start + 1);
    }
    PUSH(builder->arena, builder->edits, edit);
}
