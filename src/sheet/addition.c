// The meaning of clauses that put text somewhere: new words, new units and moves.
#include "sheet/meaning.h"

#include "core/unicode.h"
#include "doc/number.h"
#include "doc/sentence.h"

// `Add "not" so that it reads "may not move"` changes "may move".
static const char *mean_result(const Builder *builder, const Clause *clause, Edit *edit) {
    Str result = without_edge_dots(tidy(builder, clause->result.text));
    size_t at = str_find(result, edit->new_text);
    Str after = str_from(result, at == NOT_FOUND ? 0 : at + edit->new_text.len);
    if (at == NOT_FOUND || str_find(after, edit->new_text) != NOT_FOUND ||
        words_in(result) < words_in(edit->new_text) + 2) {
        return NO_PLACE;
    }
    Str before = str_trim(str_slice(result, 0, at));
    after = str_trim(after);
    edit->op = OP_SUBSTITUTE;
    edit->old_text = str_trim(str_format(builder->arena, "%.*s%s%.*s", FMT(before),
                                         is_one_of(str_at(after, 0), ",.;:)") ? "" : " ", FMT(after)));
    edit->new_text = result;
    edit->line_count = 0;
    drop_generic(edit);
    return NULL;
}

// "As the third sentence" is after the second.
static void set_position(const Builder *builder, const Clause *clause, Edit *edit) {
    int32_t position = clause->position;
    if (position == 1 || position == -1) {
        edit->side = position == 1 ? SIDE_START : SIDE_END;
        return;
    }
    edit->side = position > 0 ? SIDE_AFTER : SIDE_BEFORE;
    if (clause->number.len) {
        narrow_to(builder, edit,
                  (Step){.unit = clause->adds,
                         .name = is_digit(clause->number.p[0])
                                     ? str_format(builder->arena, "%d", position - 1)
                                     : str_format(builder->arena, "%c", clause->number.p[0] - 1)});
        return;
    }
    narrow_to(builder, edit, (Step){.unit = clause->adds, .first = position > 0 ? position - 1 : position + 1});
}

static const char *mean_new_unit(const Builder *builder, const Clause *clause, Edit *edit) {
    edit->op = OP_ADD;
    edit->adds = clause->adds;
    edit->number = clause->number;
    edit->side = clause->side;
    Number number;
    bool ruled = clause->adds == UNIT_RULE || (!clause->adds && last_unit(edit) == UNIT_RULE);
    if (ruled && !edit->number.len && number_scan(edit->new_text, &number) && number.parts > 1) {
        edit->adds = UNIT_RULE;
        edit->number = number.bare;
    }
    if (clause->adds == UNIT_RULE && !edit->number.len && !clause->side && !clause->place.mentions.len &&
        last_unit(edit) == UNIT_RULE && clause->verb == VERB_ADD && is_word(clause->verb_at + 1, "new")) {
        edit->number = last_step(edit)->name;
    }
    if (edit->adds == UNIT_RULE && edit->number.len) {
        // The address of the entry says where only if the entry says before or after.
        edit->address.len = clause->relative ? edit->address.len : 0;
        edit->side = clause->relative ? edit->side : SIDE_NONE;
        return NULL;
    }
    if (clause->adds == UNIT_ITEM && clause->position && is_digit(str_at(edit->number, 0)) &&
        !is_digit(edit->new_text.p[0])) {
        edit->new_text = str_format(builder->arena, "%.*s. %.*s", FMT(edit->number), FMT(edit->new_text));
        edit->line_count = 0;
    }
    if (clause->position && !clause->relative) {
        set_position(builder, clause, edit);
    } else if (!edit->side) {
        if (clause->verb == VERB_INSERT && clause->adds != UNIT_ITEM && clause->adds != UNIT_ROW) {
            return NO_PLACE;
        }
        edit->side = clause->verb == VERB_PREPEND ? SIDE_START : SIDE_END;
    }
    if (edit->adds == UNIT_SENTENCE && edit->side >= SIDE_START) {
        edit->op = edit->side == SIDE_END ? OP_APPEND : OP_PREPEND;
        edit->adds = UNIT_NONE;
    }
    return edit->address.len ? NULL : NO_ADDRESS;
}

static const char *mean_insert(const Builder *builder, const Clause *clause, const Operand *anchor, Edit *edit) {
    edit->op = OP_INSERT;
    edit->side = clause->side;
    edit->anchor = without_edge_dots(tidy(builder, anchor->text));
    edit->anchor = edit->anchor.len ? edit->anchor : anchor->text;
    edit->anchor2 = without_edge_dots(tidy(builder, clause->anchor2.text));
    edit->quoting = clause->new.form == FORM_BLOCK ? QUOTED_MARKS : edit->quoting;
    // `"With a bow" has been added after "hits"` has its capital from the sheet's sentence.
    Str new = edit->new_text;
    if (clause->passive && clause->new.text.p < clause->verb_at->text.p && edit->side == SIDE_AFTER &&
        !ends_sentence(new) && is_upper(new.p[0]) && !rune_is_upper(rune_at(new, str_find_char(new, ' ') + 1)) &&
        str_in(str_slice(new, 0, str_find_char(new, ' ')),
               "a an the and or but not with without unless if when while until in on at to for of by from that which "
               "except only as")) {
        edit->new_text = str_format(builder->arena, "%c%.*s", to_lower(new.p[0]), FMT(str_from(new, 1)));
        edit->line_count = 0;
    }
    set_count(clause, anchor, edit);
    if (clause->context.form) {
        set_context(builder, clause->context.text, edit->anchor, edit);
    }
    drop_generic(edit);
    if (clause->adds && clause->adds != UNIT_SENTENCE && clause->adds != UNIT_LINE) {
        // A paragraph or a bullet goes beside the one that holds the words.
        Unit unit = clause->adds == UNIT_ITEM || clause->adds == UNIT_ROW ? clause->adds : UNIT_PARAGRAPH;
        if (last_unit(edit) != unit) {
            narrow_to(builder, edit, (Step){.unit = unit});
        }
        *(unit == UNIT_ROW ? &last_step(edit)->name : &last_step(edit)->contains) = edit->anchor;
        edit->op = OP_ADD;
        edit->adds = clause->adds;
        edit->number = clause->number;
        edit->anchor = edit->anchor2 = (Str){0};
    }
    return NULL;
}

const char *mean_add(const Builder *builder, const Clause *clause, const Operand *anchor, Edit *edit) {
    if (anchor) {
        return mean_insert(builder, clause, anchor, edit);
    }
    if (clause->result.form && !clause->side) {
        return mean_result(builder, clause, edit);
    }
    if (clause->context.form) {
        set_context(builder, clause->context.text, (Str){0}, edit);
    }
    if (clause->all || clause->times || clause->nth) {
        return NO_PLACE;
    }
    if (clause->adds || clause->relative) {
        return mean_new_unit(builder, clause, edit);
    }
    edit->side = clause->side                   ? clause->side
                 : clause->verb == VERB_APPEND  ? SIDE_END
                 : clause->verb == VERB_PREPEND ? SIDE_START
                                                : SIDE_NONE;
    edit->op = edit->side == SIDE_START ? OP_PREPEND : OP_APPEND;
    Str new = edit->new_text;
    // "(c) ..." is one more item.
    if (edit->op == OP_APPEND && unit_rank(last_unit(edit)) <= unit_rank(UNIT_PARAGRAPH) && str_at(new, 0) == '(' &&
        (str_at(new, 2) == ')' || str_at(new, 3) == ')') && str_find_char(new, ' ') <= strlen("(ii)")) {
        edit->op = OP_ADD;
        edit->adds = UNIT_PARAGRAPH;
        edit->side = SIDE_END;
    }
    bool closes =
        is_one_of(new.p[0], "([") || str_in(str_slice(new, 0, str_find_char(new, ' ')), "unless except provided");
    bool item = is_one_of(str_at(new, 1), ".)") && str_at(new, 2) == ' ';
    bool sentence = item || (closes && last_unit(edit) == UNIT_SENTENCE) ||
                    (!rune_is_lower(rune_at(new, 0)) && (ends_sentence(new) || words_in(new) >= FEW_WORDS));
    if (!edit->side && (clause->verb == VERB_INSERT || !(sentence || edit->quoting == QUOTED_BRACKETS))) {
        return NO_PLACE;
    }
    return edit->address.len ? NULL : NO_ADDRESS;
}

const char *mean_move(const Builder *builder, const Clause *clause, const Operand *old, Edit *edit) {
    edit->op = OP_MOVE;
    edit->side = clause->side ? clause->side : SIDE_END;
    if (old) {
        Str words = tidy(builder, old->text);
        drop_generic(edit);
        if (!clause->object && !(ends_sentence(words) && is_upper(words.p[0]))) {
            return "it moves words, not a whole sentence";
        }
        narrow_to(builder, edit, (Step){.unit = UNIT_SENTENCE, .contains = str_trim_set(first_words(words), ".")});
    }
    Addresses targets;
    const Place *target = &clause->target;
    if (!edit->address.len || !place_addresses(builder->arena, target->mentions.at, target->mentions.len, &targets) ||
        targets.len != 1) {
        return NO_ADDRESS;
    }
    Address around = edit->address;
    around.len--;
    Address whole = address_inherit(builder->arena, &around, &targets.at[0]);
    edit->target =
        address_keep(builder, targets.at[0].len && targets.at[0].at[0].unit == UNIT_NAMED ? &targets.at[0] : &whole);
    // Before a heading is before its section.
    edit->target.len -= edit->side == SIDE_BEFORE && edit->target.len > 1 && LAST(&edit->target).unit == UNIT_TITLE;
    return edit->target.len ? NULL : NO_ADDRESS;
}
