// The action for new text: by an anchor, at an edge, or as a new unit.
#include "sheet/actions.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/marks.h"
#include "doc/number.h"
#include "doc/sentence.h"

static const char *by_anchor(const Builder *builder, const Clause *clause, size_t index, Edit *edit) {
    const bool between = clause->anchors.len == 2 && clause->news.len == 1;
    edit->op = OP_INSERT;
    const Side side = clause->sides.at[index] ? clause->sides.at[index] : clause->side;
    edit->side = side == SIDE_BEFORE || side == SIDE_START ? SIDE_BEFORE : SIDE_AFTER;
    edit_set_sought(builder, clause, &clause->anchors.at[index], &edit->anchor, edit);
    if (between) {
        edit->anchor2 = text_keep(builder->arena, builder->text, clause->anchors.at[1].text, false);
    }
    // A quotation that opens the entry's sentence takes its capital from that.
    const Str words = edit->new_text;
    const bool opens_entry = clause->source.p + strlen("“") >= clause->news.at[index].text.p;
    if (opens_entry && edit->side == SIDE_AFTER && is_upper(str_at(words, 0)) && is_lower(str_at(words, 1)) &&
        word_count(words, 2) > 1 && is_lower(last_word(words).p[0]) && !ends_sentence(words)) {
        edit->new_text = str_format(builder->arena, "%c%.*s", to_lower(words.p[0]), FMT(str_from(words, 1)));
    }
    return clause->anchors.len > clause->news.len + between ? "it names more than one place for the new words" : NULL;
}

// The number is the verb's, or starts the new text, or is the entry's own.
static Str rule_number(const Clause *clause, const Edit *edit) {
    const bool beside = clause->side == SIDE_BEFORE || clause->side == SIDE_AFTER;
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    Number number;
    if (clause->adds == UNIT_RULE && clause->number.len) {
        return clause->number;
    }
    const bool numbered = number_opens_rule(edit->new_text, &number);
    const bool at_rule = rule && (rule == &LAST(&edit->address) || rule[1].loose);
    if (numbered &&
        (clause->adds == UNIT_RULE || (clause->adds != UNIT_SENTENCE && at_rule && !str_eq(rule->name, number.bare)))) {
        return number.bare;
    }
    return clause->adds == UNIT_RULE && clause->manner == MANNER_NEW && rule && !beside ? rule->name : S("");
}

static void as_rule(Str number, Edit *edit) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    edit->adds = UNIT_RULE;
    edit->number = number;
    edit->side = edit->side == SIDE_BEFORE || edit->side == SIDE_AFTER ? edit->side : SIDE_NONE;
    if (rule && !edit->side) {
        edit->address.len = 0;
    }
}

// "As the third sentence" is after the second.
static void at_count(Arena *arena, int32_t count, Edit *edit) {
    if (edit->address.len && LAST(&edit->address).unit == edit->adds) {
        edit->address.len--;
    }
    if (count == -1) {
        edit->side = SIDE_END;
        return;
    }
    edit->side = count == 1 || count < 0 ? SIDE_BEFORE : SIDE_AFTER;
    PUSH(arena, &edit->address, (Step){edit->adds, .first = count == 1 ? 1 : count + (count < 0 ? 1 : -1)});
}

// "Add item d" is after item c.
static void after_marker(Arena *arena, Str marker, Edit *edit) {
    int64_t number = 0;
    const bool counted = str_to_int(marker, &number);
    edit->number = str_copy(arena, marker);
    if (counted && !str_starts(edit->new_text, marker)) {
        edit->new_text = str_format(arena, "%.*s. %.*s", FMT(marker), FMT(edit->new_text));
        edit->line_count = 0;
    }
    if (!edit->side && (number > 1 || (marker.len == 1 && is_alpha(marker.p[0]) && to_lower(marker.p[0]) != 'a'))) {
        const Str before =
            counted ? str_format(arena, "%lld", (long long)number - 1) : str_format(arena, "%c", marker.p[0] - 1);
        edit->side = SIDE_AFTER;
        PUSH(arena, &edit->address, (Step){UNIT_ITEM, .name = before});
    }
}

static void as_unit(const Builder *builder, const Clause *clause, Edit *edit) {
    const bool beside = edit->side == SIDE_BEFORE || edit->side == SIDE_AFTER;
    const bool marked = str_at(edit->new_text, 0) == '(' && str_at(edit->new_text, 2) == ')';
    if (clause->target.len && !beside) {
        at_count(builder->arena, clause->target.at[0].steps.at[0].first, edit);
    } else if (clause->adds == UNIT_ITEM && clause->number.len) {
        after_marker(builder->arena, clause->number, edit);
    } else if (clause->adds == UNIT_NAMED) {
        edit->number = text_keep(builder->arena, builder->text, clause->number, false);
    } else if (!beside && (edit->adds == UNIT_SENTENCE || (edit->adds == UNIT_NONE && !marked))) {
        edit->op = edit->side == SIDE_START ? OP_PREPEND : OP_APPEND;
        edit->side = edit->adds == UNIT_SENTENCE && !edit->side ? SIDE_END : edit->side;
        edit->side = edit->op == OP_PREPEND ? SIDE_NONE : edit->side;
        edit->adds = UNIT_NONE;
        return;
    }
    edit->adds = edit->adds || beside ? edit->adds : UNIT_PARAGRAPH;
    edit->side = edit->side || edit->adds == UNIT_LINE ? edit->side : SIDE_END;
}

const char *act_insert(const Builder *builder, const Clause *clause, size_t index, Edit *edit) {
    // "A comma and 'or rafts'"
    if (clause->news.len == 2 && clause->anchors.len < 2) {
        if (!clause->news.at[0].is_mark) {
            return "it does not say where each of the new texts goes";
        }
        const Str words = text_keep(builder->arena, builder->text, clause->news.at[1].text, false);
        edit->new_text = str_format(builder->arena, "%.*s %.*s", FMT(edit->new_text), FMT(words));
    }
    if (clause->anchors.len) {
        return by_anchor(builder, clause, index, edit);
    }
    // Words between two ellipses are the passage as it will read.
    if (!clause->side && starts_with_ellipsis(edit->new_text) &&
        (str_ends(edit->new_text, S("...")) || str_ends(edit->new_text, S("…")))) {
        edit->op = OP_REPLACE;
        return NULL;
    }
    if (!edit->quoting && str_find(edit->new_text, S(" ... ")) != NOT_FOUND) {
        edit->doubt = S("its new text has a gap");
    }
    if (clause->trial && !edit->quoting && !clause->side && is_upper(str_at(clause->reason, 0))) {
        edit->doubt = S("it is not certain where its new words end");
    }
    edit->op = OP_ADD;
    edit->side = clause->side;
    edit->adds = clause->adds == UNIT_RULE ? UNIT_NONE : clause->adds;
    const Str number = rule_number(clause, edit);
    if (number.len) {
        as_rule(str_copy(builder->arena, number), edit);
    } else {
        as_unit(builder, clause, edit);
    }
    return NULL;
}
