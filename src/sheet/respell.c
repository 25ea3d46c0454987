#include "sheet/respell.h"

#include "core/pattern.h"
#include "core/words.h"
#include "doc/marks.h"
#include "sheet/quotes.h"

enum { MOST_LETTERS = 4 };

// The figure or the number word that starts a text, or nothing.
static Str figure_of(Str text) {
    PATTERN(FIGURE, "[-–−+$]?\\d");
    const Str word = str_slice(text, 0, str_find_char(text, ' '));
    return pattern_length(&FIGURE, word) || number_word(word) ? word : S("");
}

// The unit of a figure as it stands after another: "hexes" is "hex" after 1.
static Str unit_after(Arena *arena, Str figure, Str other, Str unit) {
    const bool one = str_in(figure, "1 one");
    if (one == str_in(other, "1 one") || !is_lower(str_last(unit)) || unit.len < strlen(" hex")) {
        return unit;
    }
    if (!one) {
        return text_joined(arena, unit, "",
                           is_one_of(str_last(unit), "xs") || str_ends(unit, S("ch")) ? S("es") : S("s"));
    }
    unit.len -= str_ends(unit, S("xes")) || str_ends(unit, S("ches")) ? 2 : str_last(unit) == 's';
    return unit;
}

void share_unit(Arena *arena, Edit *edit) {
    Str old = figure_of(edit->old_text);
    Str new = figure_of(edit->new_text);
    Str old_unit = str_from(edit->old_text, old.len);
    Str new_unit = str_from(edit->new_text, new.len);
    // In "9 + (INT/5), not 11" the rest of the sum is no unit.
    const Str unit = old_unit.len ? old_unit : new_unit;
    const bool is_sum = unit.len > 1 && is_one_of(str_at(str_trim(unit), 0), "+*(");
    if (!old.len || !new.len || !old_unit.len == !new_unit.len || is_sum) {
        return;
    }
    edit->line_count = 0;
    if (old_unit.len) {
        edit->new_text = text_joined(arena, new, "", unit_after(arena, new, old, old_unit));
    } else if (address_step(&edit->address, UNIT_TABLE) && word_count(new_unit, 1) == 1) {
        edit->new_text = new;
    } else {
        edit->old_text = text_joined(arena, old, "", unit_after(arena, old, new, new_unit));
    }
}

// The entry may quote the word as it is, or as it should be.
static bool change_case(Arena *arena, Str word, bool capital, Edit *edit) {
    Str upper = str_format(arena, "%c%.*s", to_upper(word.p[0]), FMT(str_from(word, 1)));
    Str lower = str_format(arena, "%c%.*s", to_lower(word.p[0]), FMT(str_from(word, 1)));
    edit->old_text = capital ? lower : upper;
    edit->new_text = capital ? upper : lower;
    return word_count(word, 1) == 1 && is_alpha(word.p[0]) && !is_upper(str_last(word));
}

// Only where the part stands once in the word, or ends it.
static bool change_part(Arena *arena, Str word, Str part, Str new, Edit *edit) {
    size_t at = str_ends(word, part) ? word.len - part.len : str_find(word, part);
    edit->old_text = word;
    edit->new_text =
        str_format(arena, "%.*s%.*s%.*s", FMT(str_slice(word, 0, at)), FMT(new), FMT(str_from(word, at + part.len)));
    return at != NOT_FOUND && str_find(str_from(word, at + 1), part) == NOT_FOUND;
}

// "The hyphen in 're-roll'"
static bool is_part_of_word(const Clause *clause, const Edit *edit) {
    const Str word = str_trim_set(clause->context, ".,");
    const bool letters = is_one_of(str_at(edit->old_text, 0), "-'") || is_alpha(str_at(edit->old_text, 0));
    return word_count(word, 1) == 1 && clause->anchors.len == 0 && edit->old_text.len < MIN(word.len, MOST_LETTERS) &&
           letters;
}

static bool change_letters(Arena *arena, Manner manner, Edit *edit) {
    const Str word = str_trim_set(manner ? edit->old_text : edit->context, ".,");
    edit->op = OP_SUBSTITUTE;
    edit->quoting = QUOTED_BRACKETS;
    edit->context = S("");
    if (manner == MANNER_CAPITAL || manner == MANNER_SMALL) {
        return word.len && change_case(arena, word, manner == MANNER_CAPITAL, edit);
    }
    if (manner) {
        return change_part(arena, word, S(" "), manner == MANNER_HYPHENED ? S("-") : S(""), edit);
    }
    const bool curly = str_eq(edit->old_text, S("'")) && str_find(word, S("’")) != NOT_FOUND;
    return change_part(arena, word, curly ? S("’") : edit->old_text, edit->new_text, edit);
}

static void undouble(Arena *arena, Edit *edit) {
    edit->op = OP_SUBSTITUTE;
    edit->new_text = str_trim_set(edit->old_text, ".,");
    edit->old_text = str_format(arena, "%.*s %.*s", FMT(edit->new_text), FMT(edit->new_text));
}

// The entry gives the sentence with the words to delete in brackets. Those just before them say which are meant.
static void take_from_context(Arena *arena, Edit *edit) {
    const Str before = str_trim(
        str_slice(edit->context, 0, str_rfind_char(str_slice(edit->context, 0, str_find(edit->context, S(":"))), '(')));
    edit->context = str_format(arena, "%.*s %.*s", FMT(last_word(before)), FMT(edit->old_text));
}

static Str without_marks(Arena *arena, Str words) {
    const size_t end = opens_quotation(words, 0) ? quotation_end(words, 0, false) : NOT_FOUND;
    return end == NOT_FOUND ? words
                            : text_joined(arena, quotation_inside(str_slice(words, 0, end)), "", str_from(words, end));
}

static void keep_ends(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    const Str ends = str_format(builder->scratch, "%.*s %.*s", FMT(clause->olds.at[0].text), FMT(clause->upto));
    edit->op = OP_SUBSTITUTE;
    edit->new_text = builder_text(builder, ends);
}

static void leave_open(Arena *arena, bool at_end, Edit *edit) {
    const Str words = edit->new_text;
    if (at_end && !ends_with_ellipsis(words)) {
        edit->new_text = str_format(arena, "%.*s …", FMT(words));
    } else if (!at_end && !str_starts(words, S("…")) && !str_starts(words, S("."))) {
        edit->new_text = str_format(arena, "… %.*s", FMT(words));
    }
}

const char *act_respell(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    Arena *arena = builder->arena;
    switch (clause->manner) {
    case MANNER_UNDOUBLED:
        undouble(arena, edit);
        return NULL;
    case MANNER_SPARE:
        if (edit->op == OP_DELETE) {
            edit->or_else = edit_clone(arena, edit);
            undouble(arena, edit->or_else);
        }
        return NULL;
    case MANNER_BRACKETED:
        edit->old_text = str_ifind(edit->old_text, S("exc")) == 0 ? S("[EXC ... ]") : S("( ... )");
        return NULL;
    case MANNER_BETWEEN:
        keep_ends(builder, clause, edit);
        return NULL;
    case MANNER_UNMARKED:
        edit->old_text = without_marks(arena, edit->old_text);
        edit->new_text = without_marks(arena, edit->new_text);
        return NULL;
    case MANNER_INSIDE:
        take_from_context(arena, edit);
        return NULL;
    case MANNER_OPENING:
    case MANNER_ENDING:
        leave_open(arena, clause->manner == MANNER_OPENING, edit);
        return NULL;
    case MANNER_RESULT:
    case MANNER_NEW:
        return NULL;
    default:
        break;
    }
    const bool respells = clause->manner || is_part_of_word(clause, edit);
    return !respells || change_letters(arena, clause->manner, edit) ? NULL : "it does not say which letters change";
}
