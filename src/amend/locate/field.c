#include "amend/locate/field.h"

#include "amend/base/blocks.h"
#include "amend/base/prose.h"

enum { MOST_LABEL_WORDS = 3, MOST_LABEL_BYTES = 40, MOST_VALUE_WORDS = 25, MOST_STOPPED_WORDS = 4 };

// The length of a label that starts at a piece, with its colon; else 0.
static size_t label_at(const Flat *flat, size_t index) {
    const Piece *piece = &flat->pieces.at[index];
    const Str rest = str_slice(flat->text, piece->at, piece->at + MOST_LABEL_BYTES);
    const Str before = str_trim_set(str_slice(flat->text, piece->at - MIN(piece->at, 3), piece->at), " ");
    const bool starts_line = piece_starts_line(piece) || str_last(before) == '\n';
    const bool bold = piece->span->style & STYLE_BOLD;
    if (!is_upper(str_at(rest, 0)) || !(starts_line || (bold && is_one_of(str_last(before), ";,|")))) {
        return 0;
    }
    size_t length = 0;
    for (size_t i = index; i < flat->pieces.len && flat->pieces.at[i].span->style & STYLE_BOLD; i++) {
        length += flat->pieces.at[i].span->text.len;
        if (i + 1 < flat->pieces.len && flat->pieces.at[i + 1].span->line != piece->span->line) {
            break;
        }
    }
    length = bold ? length + (str_at(rest, length) == ':') : str_find_char(rest, ':') + 1;
    const bool on_its_line = length && flat_piece(flat, piece->at + length - 1)->span->line == piece->span->line;
    return on_its_line && count_words(str_slice(rest, 0, length)) <= MOST_LABEL_WORDS ? length : 0;
}

// The label that a block starts with, a run-in title or bold words; else empty.
static Range first_label(const Flat *flat) {
    const Block *block = flat->block;
    if (block->number.len || block_trails(block) || (block->kind != BLOCK_PARAGRAPH && block->kind != BLOCK_ITEM)) {
        return (Range){0, 0};
    }
    const Piece *piece = flat_piece(flat, flat->title);
    const bool bold = flat->body == flat->title && piece && piece->span->style & STYLE_BOLD;
    return (Range){flat->title, bold ? piece->at + piece->span->text.len : flat->body};
}

// Gives a field the value that runs from its label to `end`.
static void close_field(Str text, StatField *field, size_t end) {
    Range value = range_trim(text, (Range){field->label.to, end});
    value.to -= end < text.len && value.from < value.to && is_one_of(text.p[value.to - 1], ";,|");
    field->value = range_trim(text, value);
}

StatFields fields_of(const Flat *flat) {
    StatFields fields = {0};
    const Range first = first_label(flat);
    if (first.from >= first.to) {
        return fields;
    }
    PUSH(flat->arena, &fields, (StatField){first});
    for (size_t i = 1; i < flat->pieces.len; i++) {
        const size_t at = flat->pieces.at[i].at;
        const size_t length = at > LAST(&fields).label.to ? label_at(flat, i) : 0;
        if (length) {
            close_field(flat->text, &LAST(&fields), at);
            PUSH(flat->arena, &fields, (StatField){{at, at + length}});
        }
    }
    close_field(flat->text, &LAST(&fields), flat->text.len);
    return fields;
}

static bool has_label(Job *job, const Block *block) {
    const Range label = block ? first_label(job_text(job, block)) : (Range){0, 0};
    return label.from < label.to;
}

// The first value tells: it is no sentence, or a very short one among other labels.
bool block_is_stats(Job *job, const Block *block) {
    if (!has_label(job, block)) {
        return false;
    }
    const Flat flat = flat_of(job->arena, block, STAGE_PRINTED);
    const StatFields fields = fields_of(&flat);
    const Str value = fields.len ? range_text(flat.text, fields.at[0].value) : S("");
    if (value.len == 0 || str_last(value) == ':' || count_words(value) > MOST_VALUE_WORDS ||
        sentences_of(job->arena, value, 0).len > 1) {
        return false;
    }
    const bool titled = str_last(str_trim(range_text(flat.text, fields.at[0].label))) == '.';
    // Bold words may only be the subject of a sentence.
    if (flat.body == flat.title && fields.len == 1 && is_lower(value.p[0])) {
        return false;
    }
    return !ends_sentence(value) ||
           (!titled && count_words(value) <= MOST_STOPPED_WORDS && (fields.len > 1 || has_label(job, block->prev)));
}
