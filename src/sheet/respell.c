// Changes whose old or new words emend must spell out itself: figures without their unit, capitals, parts of words.
#include "sheet/meaning.h"

static const char NUMBER_WORDS[] = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
                                   "fifteen sixteen seventeen eighteen nineteen twenty";

size_t figure_end(Str text) {
    size_t sign =
        str_starts(text, S("–")) || str_starts(text, S("−")) ? strlen("–") : is_one_of(str_at(text, 0), "+-$");
    size_t end = MIN(str_find_char(text, ' '), text.len);
    return is_digit(str_at(text, sign)) || str_in(str_slice(text, 0, end), NUMBER_WORDS) ? end : 0;
}

// The unit of a figure as it stands after another: "hexes" is "hex" after 1.
static Str unit_after(Arena *arena, Str figure, Str other, Str unit) {
    bool one = str_in(figure, "1 one");
    if (one == str_in(other, "1 one") || !is_lower(str_last(unit)) || unit.len < strlen(" hex")) {
        return unit;
    }
    if (!one) {
        return str_format(arena, "%.*s%s", FMT(unit),
                          is_one_of(str_last(unit), "xs") || str_ends(unit, S("ch")) ? "es" : "s");
    }
    return str_slice(unit, 0,
                     unit.len - (str_ends(unit, S("xes")) || str_ends(unit, S("ches")) ? 2 : str_last(unit) == 's'));
}

void share_unit(Arena *arena, Edit *edit) {
    Str old = str_slice(edit->old_text, 0, figure_end(edit->old_text));
    Str new = str_slice(edit->new_text, 0, figure_end(edit->new_text));
    Str old_unit = str_from(edit->old_text, old.len);
    Str new_unit = str_from(edit->new_text, new.len);
    if (!old.len || !new.len || !old_unit.len == !new_unit.len) {
        return;
    }
    edit->line_count = 0;
    if (old_unit.len) {
        edit->new_text = str_format(arena, "%.*s%.*s", FMT(new), FMT(unit_after(arena, new, old, old_unit)));
    } else if (address_step(&edit->address, UNIT_TABLE) && words_in(new_unit) == 1) {
        edit->new_text = new;
    } else {
        edit->old_text = str_format(arena, "%.*s%.*s", FMT(old), FMT(unit_after(arena, old, new, new_unit)));
    }
}

// The entry may quote the word as it is, or as it should be.
static bool change_case(Arena *arena, Str word, bool capital, Edit *edit) {
    Str upper = str_format(arena, "%c%.*s", to_upper(word.p[0]), FMT(str_from(word, 1)));
    Str lower = str_format(arena, "%c%.*s", to_lower(word.p[0]), FMT(str_from(word, 1)));
    edit->old_text = capital ? lower : upper;
    edit->new_text = capital ? upper : lower;
    return words_in(word) == 1 && is_alpha(word.p[0]) && !is_upper(str_last(word));
}

// Only where the part stands once in the word, or ends it.
static bool change_part(Arena *arena, Str word, Str part, Str new, Edit *edit) {
    size_t at = str_ends(word, part) ? word.len - part.len : str_find(word, part);
    edit->old_text = word;
    edit->new_text =
        str_format(arena, "%.*s%.*s%.*s", FMT(str_slice(word, 0, at)), FMT(new), FMT(str_from(word, at + part.len)));
    return at != NOT_FOUND && str_find(str_from(word, at + 1), part) == NOT_FOUND;
}

bool is_respelling(const Clause *clause, const Operand *old) {
    Str word = str_trim_set(clause->context.text, ".,");
    return clause->manner || (old && !clause->anchors.len && clause->context.form == FORM_QUOTED && !clause->led &&
                              words_in(word) == 1 && old->text.len < word.len && old->text.len < FEW_WORDS &&
                              (old->form == FORM_MARK ? is_one_of(old->text.p[0], "-'") : is_alpha(old->text.p[0])));
}

const char *mean_respelling(const Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                            Edit *edit) {
    Arena *arena = builder->arena;
    const Operand *quoted = clause->manner ? old : &clause->context;
    Str word = quoted && quoted->form == FORM_QUOTED ? str_trim_set(tidy(builder, quoted->text), ".,") : (Str){0};
    if (!word.len || !old || anchor || (clause->manner && (clause->new.form || clause->context.form))) {
        return NO_OLD;
    }
    Str part = clause->manner                                                     ? S(" ")
               : str_eq(old->text, S("'")) && str_find(word, S("’")) != NOT_FOUND ? S("’")
                                                                                  : old->text;
    bool sure = clause->manner == VERB_CAPITAL || clause->manner == VERB_SMALL
                    ? change_case(arena, word, clause->manner == VERB_CAPITAL, edit)
                    : change_part(arena, word, part, clause->manner == VERB_HYPHEN ? S("-") : clause->new.text, edit);
    edit->op = OP_SUBSTITUTE;
    edit->quoting = QUOTED_BRACKETS;
    set_count(clause, quoted, edit);
    drop_generic(edit);
    return sure ? NULL : "it does not say which letters change";
}

void undouble(Arena *arena, bool sure, Edit *edit) {
    Edit *reading = edit;
    if (!sure) {
        reading = NEW(arena, Edit);
        *reading = *edit;
        edit->or_else = reading;
    }
    reading->op = OP_SUBSTITUTE;
    reading->new_text = str_trim_set(edit->old_text, ".,");
    reading->old_text = str_format(arena, "%.*s %.*s", FMT(reading->new_text), FMT(reading->new_text));
}
