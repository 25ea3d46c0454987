#include "sheet/addition.h"

#include "core/pattern.h"
#include "core/words.h"
#include "doc/marks.h"
#include "doc/number.h"

static bool is_beside(Side side) { return side == SIDE_BEFORE || side == SIDE_AFTER; }

static bool is_capitalised_phrase(Str words) {
    PATTERN(PHRASE, "(?s)[A-Z][a-z].* [a-z][^ ]*+");
    return pattern_is(&PHRASE, words, NULL) && !ends_sentence(words);
}

static const char *by_anchor(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit) {
    const bool between = clause->anchors.len == 2 && clause->news.len == 1;
    edit->op = OP_INSERT;
    const Side side = clause->anchors.at[index].side ? clause->anchors.at[index].side : clause->side;
    edit->side = side == SIDE_BEFORE || side == SIDE_START ? SIDE_BEFORE : SIDE_AFTER;
    edit->anchor = edit_seek(builder, clause, &clause->anchors.at[index], edit);
    if (between) {
        edit->anchor2 = builder_text(builder, clause->anchors.at[1].text);
    }
    // A quotation that opens the entry's sentence takes its capital from that.
    const Str words = edit->new_text;
    const bool opens_entry = clause->source.p + strlen("“") >= clause->news.at[index].text.p;
    if (opens_entry && edit->side == SIDE_AFTER && is_capitalised_phrase(words)) {
        edit->new_text = str_format(builder->arena, "%c%.*s", to_lower(words.p[0]), FMT(str_from(words, 1)));
    }
    return clause->anchors.len > clause->news.len + between ? "it names more than one place for the new words" : NULL;
}

// The number is the verb's, or starts the new text, or is the entry's own.
static Str rule_number(const Clause *clause, const Edit *edit) {

    const Step *rule = address_step(&edit->address, UNIT_RULE);
    Number number;
    if (clause->adds == UNIT_RULE && clause->number.len) {
        return clause->number;
    }
    const bool at_rule = rule && (rule == &LAST(&edit->address) || rule[1].loose) && clause->adds != UNIT_SENTENCE;
    if (number_opens_rule(edit->new_text, &number) &&
        (clause->adds == UNIT_RULE || (at_rule && !str_eq(rule->name, number.bare)))) {
        return number.bare;
    }
    return clause->adds == UNIT_RULE && clause->manner == MANNER_NEW && rule && !is_beside(clause->side) ? rule->name
                                                                                                         : S("");
}

static void as_rule(Str number, Edit *edit) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    edit->adds = UNIT_RULE;
    edit->number = number;
    edit->side = is_beside(edit->side) ? edit->side : SIDE_NONE;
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
    PUSH(arena, &edit->address, (Step){edit->adds, .first = count < 0 ? count + 1 : count - (count != 1)});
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
    const bool is_later_letter = marker.len == 1 && is_alpha(marker.p[0]) && to_lower(marker.p[0]) != 'a';
    if (!edit->side && (number > 1 || is_later_letter)) {
        const Str before =
            counted ? str_format(arena, "%lld", (long long)number - 1) : str_format(arena, "%c", marker.p[0] - 1);
        edit->side = SIDE_AFTER;
        PUSH(arena, &edit->address, (Step){UNIT_ITEM, .name = before});
    }
}

static void as_unit(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    const bool beside = is_beside(edit->side);
    const bool marked = str_at(edit->new_text, 0) == '(' && str_at(edit->new_text, 2) == ')';
    if (clause->target.len && !beside) {
        at_count(builder->arena, clause->target.at[0].steps.at[0].first, edit);
    } else if (clause->adds == UNIT_ITEM && clause->number.len) {
        after_marker(builder->arena, clause->number, edit);
    } else if (clause->adds == UNIT_NAMED) {
        edit->number = builder_text(builder, clause->number);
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

const char *act_insert(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit) {
    // "A comma and 'or rafts'"
    if (clause->news.len == 2 && clause->anchors.len < 2) {
        if (!clause->news.at[0].is_mark) {
            return "it does not say where each of the new texts goes";
        }
        const Str words = builder_text(builder, clause->news.at[1].text);
        edit->new_text = str_format(builder->arena, "%.*s %.*s", FMT(edit->new_text), FMT(words));
    }
    if (clause->anchors.len) {
        return by_anchor(builder, clause, index, edit);
    }
    // Words between two ellipses are the passage as it will read.
    if (!clause->side && starts_with_ellipsis(edit->new_text) && ends_with_ellipsis(edit->new_text)) {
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
