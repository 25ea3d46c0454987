#include "amend/plan/fresh.h"

#include "core/pattern.h"
#include "core/words.h"
#include "doc/footnote.h"
#include "doc/number.h"
#include "shape/shape.h"

Blocks fresh_from_text(Job *job, Str text) {
    PATTERN(BULLET, "[-•] ");
    VEC(Line) lines = {0};
    for (Str rest = str_copy(job->doc->arena, text); rest.len;) {
        Str line = str_trim_set(str_cut(&rest, '\n'), " ");
        if (char_count(line, '\t')) {
            PUSH(job->arena, &lines, (Line){line, .kind = LINE_ROW});
        } else if (pattern_take(&BULLET, &line, NULL)) {
            PUSH(job->arena, &lines, (Line){line, .kind = LINE_BULLET, .level = 1, .gap = GAP_BLOCK});
        } else if (line.len) {
            PUSH(job->arena, &lines, (Line){line, .gap = GAP_BLOCK});
        }
    }
    return lines.len ? shape_fragment(job->amender->ctx, job->doc, lines.at, lines.len) : (Blocks){0};
}

static size_t skip_signs(Str text, size_t at) {
    while (at < text.len && !is_alnum(text.p[at])) {
        at++;
    }
    return at;
}

// Whether the lines have the text's letters and figures. They have not once a fix has changed a word.
static bool spell_alike(const Line *lines, size_t count, Str text) {
    size_t at = skip_signs(text, 0);
    for (size_t i = 0; i < count; i++) {
        const Str line = lines[i].text;
        for (size_t k = skip_signs(line, 0); k < line.len; k = skip_signs(line, k + 1)) {
            if (line.p[k] != str_at(text, at)) {
                return false;
            }
            at = skip_signs(text, at + 1);
        }
    }
    return at >= text.len;
}

Blocks fresh_blocks(Job *job, const Edit *edit) {
    const bool is_as_printed = edit->new_text.len == 0 || edit->op == OP_ATTACH;
    if (edit->line_count && (is_as_printed || spell_alike(edit->lines, edit->line_count, edit->new_text))) {
        return shape_fragment(job->amender->ctx, job->doc, edit->lines, edit->line_count);
    }
    return fresh_from_text(job, edit->new_text);
}

// The structure pass may take a bold line for a heading, or a heading for a caption.
static void keep_as_set(Block *block, const Line *line) {
    const bool is_marked = block->spans && block->spans->flags & SPAN_MARKER;
    if (line->kind == LINE_HEADING) {
        block->kind = BLOCK_HEADING;
        block->level = MAX(line->level, 1);
    } else if (line->kind == LINE_BULLET || (line->kind == LINE_TEXT && is_marked)) {
        block->kind = BLOCK_ITEM;
        block->level = MAX(line->level, 1);
    } else if (block->kind == BLOCK_HEADING) {
        block->kind = BLOCK_PARAGRAPH;
        block->level = 0;
    }
}

Blocks fresh_as_set(Job *job, const Edit *edit) {
    // It would also join a lone number to the line below, but for a divider between them.
    VEC(Line) lines = {0};
    VEC(const Line *) starts = {0};
    for (const Line *line = edit->lines; line < edit->lines + edit->line_count; line++) {
        if (line->kind == LINE_DIVIDER) {
            continue;
        }
        if (line->gap != GAP_NONE) {
            PUSH(job->arena, &starts, line);
        }
        PUSH(job->arena, &lines, *line);
        if (line->kind != LINE_ROW && word_count(line->text, 2) <= 2 && str_has_digit(line->text)) {
            PUSH(job->arena, &lines, (Line){.kind = LINE_DIVIDER, .gap = GAP_BLOCK});
        }
    }
    Blocks blocks = lines.len ? shape_fragment(job->amender->ctx, job->doc, lines.at, lines.len) : (Blocks){0};
    size_t kept = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        blocks.at[kept] = blocks.at[i];
        kept += blocks.at[i]->kind != BLOCK_DIVIDER;
    }
    blocks.len = kept;
    for (size_t i = 0; blocks.len == starts.len && i < blocks.len; i++) {
        keep_as_set(blocks.at[i], starts.at[i]);
    }
    return blocks;
}

static Str bars_to_tabs(Arena *arena, Str text) {
    Strs rows = {0};
    while (text.len) {
        Strs cells = {0};
        for (Str row = str_trim_set(str_trim(str_cut(&text, '\n')), "|"); row.len;) {
            PUSH(arena, &cells, str_trim(str_cut(&row, '|')));
        }
        PUSH(arena, &rows, str_join(arena, &cells, S("\t")));
    }
    return str_join(arena, &rows, S("\n"));
}

Blocks fresh_table(Job *job, const Edit *edit, const Block *model) {
    const Blocks fresh = fresh_blocks(job, edit);
    if (!char_count(edit->new_text, '|') || (fresh.len && fresh.at[0]->kind == BLOCK_TABLE)) {
        return fresh;
    }
    const bool is_sheets_stop = edit->quoting == QUOTED_MARKS && !edit->stop_follows &&
                                str_last(edit->new_text) == '.' && str_last(text_now(job, model)) != '.';
    return fresh_from_text(job,
                           bars_to_tabs(job->arena, str_slice(edit->new_text, 0, edit->new_text.len - is_sheets_stop)));
}

Blocks fresh_rows(Job *job, Blocks fresh, const Block *header) {
    Blocks rows = {0};
    for (Block *row = fresh.len == 1 ? fresh.at[0]->first : NULL; row; row = row->next) {
        if (!header || !str_ieq(text_now(job, row), text_now(job, header))) {
            row->flags &= (uint8_t)~BLOCK_IS_HEADER;
            PUSH(job->arena, &rows, row);
        }
    }
    return rows;
}

Blocks fresh_unnumber(Blocks blocks) {
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        for (Span *span = block->spans; span && block->number.len; span = span->next) {
            span->flags &= (uint16_t)~SPAN_LEAD;
        }
        block->number = S("");
    }
    return blocks;
}

void fresh_drop(Block *block, size_t count) {
    while (block->spans && count >= block->spans->text.len) {
        count -= block->spans->text.len;
        block->spans = block->spans->next;
    }
    if (block->spans) {
        block->spans->text = str_from(block->spans->text, count);
    }
}

size_t number_prefix(Str text, Str number) {
    Number found;
    if (number.len == 0 || !number_scan(text, &found) || !str_ieq(found.bare, number)) {
        return 0;
    }
    size_t end = found.length + (str_at(text, found.length) == ':');
    // "2 dice are rolled" does not start with the number of rule 2.
    if (found.parts < 2 && !found.enclosed && !found.stopped && is_lower(str_at(text, end + 1))) {
        return 0;
    }
    while (str_at(text, end) == ' ') {
        end++;
    }
    return end;
}

void fresh_number(Job *job, Block *block, Str number, const Block *model) {
    Arena *arena = job->doc->arena;
    Span span = {.text = str_format(arena, "%.*s ", FMT(number)), .line = NO_LINE, .flags = SPAN_NUMBER};
    if (model) {
        const Flat flat = flat_of(job->arena, model, STAGE_PRINTED);
        const Str lead = str_trim(str_slice(flat.text, 0, flat.title));
        const size_t at = str_find(lead, model->number);
        if (at != NOT_FOUND) {
            // Magic closes "702.9." with a stop, but not "702.9a".
            const bool alike = is_digit(str_last(number)) == is_digit(str_last(model->number));
            // The model's footnote mark is its own.
            Str close = str_from(lead, at + model->number.len);
            close = str_from(close, mark_length(close, 0));
            close.len = marks_start(close);
            span.text = str_format(arena, "%.*s%.*s%.*s ", FMT(str_slice(lead, 0, at)), FMT(number),
                                   FMT(alike || !str_eq(close, S(".")) ? close : S("")));
            span.style = model->kind == block->kind ? flat_piece(&flat, at)->span->style : 0;
        }
    }
    fresh_drop(block, number_prefix(flat_of(job->arena, block, STAGE_NOW).text, number));
    for (Span *other = block->spans; other; other = other->next) {
        other->flags &= (uint16_t) ~(SPAN_NUMBER | SPAN_MARKER);
    }
    span_insert(job->doc, block, NULL, &span);
    block->number = str_copy(arena, number);
}
