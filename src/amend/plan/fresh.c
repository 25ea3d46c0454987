#include "amend/plan/fresh.h"

#include "doc/number.h"
#include "shape/shape.h"

static Line line_of(Str text) {
    Line line = {.text = text, .gap = GAP_BLOCK};
    const size_t sign = str_starts(text, S("- ")) ? 2 : str_starts(text, S("• ")) ? strlen("• ") : 0;
    if (str_find_char(text, '\t') != NOT_FOUND) {
        line.kind = LINE_ROW;
        line.gap = GAP_NONE;
    } else if (sign) {
        line.text = str_from(text, sign);
        line.kind = LINE_BULLET;
        line.level = 1;
    }
    return line;
}

static Blocks shaped(Job *job, const Line *lines, size_t count) {
    return count ? shape_fragment(job->amender->ctx, job->doc, lines, count) : (Blocks){0};
}

Blocks fresh_from_text(Job *job, Str text) {
    VEC(Line) lines = {0};
    for (Str rest = str_copy(job->doc->arena, text); rest.len;) {
        const Str line = str_trim_set(str_cut(&rest, '\n'), " ");
        if (line.len) {
            PUSH(job->arena, &lines, line_of(line));
        }
    }
    return shaped(job, lines.at, lines.len);
}

// Whether the lines have the text's letters and figures. They have not once a fix has changed a word.
static bool spell_alike(const Line *lines, size_t count, Str text) {
    size_t at = 0;
    for (size_t i = 0; i <= count; i++) {
        const Str line = i < count ? lines[i].text : S("");
        for (size_t k = 0; k < line.len || (i == count && k == 0); k++) {
            while (at < text.len && !is_alnum(text.p[at])) {
                at++;
            }
            if (is_alnum(str_at(line, k)) && line.p[k] != str_at(text, at++)) {
                return false;
            }
        }
    }
    return at >= text.len;
}

Blocks fresh_blocks(Job *job, const Edit *edit) {
    if (edit->line_count && (edit->new_text.len == 0 || edit->op == OP_ATTACH ||
                             spell_alike(edit->lines, edit->line_count, edit->new_text))) {
        return shaped(job, edit->lines, edit->line_count);
    }
    return fresh_from_text(job, edit->new_text);
}

Block *fresh_plain(Job *job, BlockKind kind, Str text) {
    Block *block = block_new(job->doc, kind);
    if (text.len) {
        span_insert(job->doc, block, NULL, &(Span){.text = str_copy(job->doc->arena, text), .line = NO_LINE});
    }
    return block;
}

void fresh_unnumber(const Blocks *blocks) {
    for (size_t i = 0; i < blocks->len; i++) {
        Block *block = blocks->at[i];
        for (Span *span = block->spans; span && block->number.len; span = span->next) {
            span->flags &= (uint16_t)~SPAN_LEAD;
        }
        block->number = S("");
    }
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
            const Str close = str_from(lead, at + model->number.len);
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
