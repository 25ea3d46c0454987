// Edits and addresses in words.
#include "sheet/edit.h"

#include "core/unicode.h"
#include "doc/marks.h"

#include <stdlib.h>

bool is_close_reading(const Edit *edit, const Edit *other) {
    enum { CLOSE_COST = 1 };
    if (!other || other->guess) {
        return false;
    }
    return edit->op >= OP_ATTACH ? other == edit->or_else : other->cost <= edit->cost + CLOSE_COST;
}

const char *role_name(WordRole role) {
    static const char *const NAMES[] = {
        [WORD_NONE] = "",   [WORD_OPERATION] = "operation", [WORD_ADDRESS] = "address", [WORD_OLD] = "old",
        [WORD_NEW] = "new", [WORD_LABEL] = "label",         [WORD_REMARK] = "remark",   [WORD_UNREAD] = "unread",
    };
    return NAMES[role];
}

const char *op_name(Op op) {
    static const char *const NAMES[] = {
        [OP_INSERT] = "insert",   [OP_DELETE] = "delete",     [OP_SUBSTITUTE] = "substitute", [OP_APPEND] = "append",
        [OP_PREPEND] = "prepend", [OP_REPLACE] = "replace",   [OP_REMOVE] = "remove",         [OP_ADD] = "add",
        [OP_MOVE] = "move",       [OP_RENUMBER] = "renumber", [OP_ATTACH] = "attach",         [OP_REPEAT] = "repeat",
        [OP_MANUAL] = "manual",
    };
    return NAMES[op];
}

const char *unit_name(Unit unit) {
    static const char *const NAMES[] = {
        [UNIT_NONE] = "text",   [UNIT_PAGE] = "page",         [UNIT_COLUMN] = "column",
        [UNIT_RULE] = "rule",   [UNIT_NAMED] = "heading",     [UNIT_PARAGRAPH] = "paragraph",
        [UNIT_ITEM] = "item",   [UNIT_EXAMPLE] = "example",   [UNIT_FOOTNOTE] = "footnote",
        [UNIT_TITLE] = "title", [UNIT_TABLE] = "table",       [UNIT_ROW] = "row",
        [UNIT_CELL] = "cell",   [UNIT_SENTENCE] = "sentence", [UNIT_LINE] = "line",
        [UNIT_WORD] = "word",
    };
    return NAMES[unit];
}

const Step *address_step(const Address *address, Unit unit) {
    for (size_t i = 0; i < address->len; i++) {
        if (address->at[i].unit == unit) {
            return &address->at[i];
        }
    }
    return NULL;
}

// After `lead`, in whichever marks the text does not hold itself.
static void add_quoted(Buf *out, const char *lead, Str text) {
    const bool has_marks = str_find_char(text, '"') != NOT_FOUND || str_find(text, S("”")) != NOT_FOUND;
    buf_format(out, has_marks ? "%s«%.*s»" : "%s\"%.*s\"", lead, FMT(text));
}

static void add_count(Buf *out, const Step *step, const char *unit) {
    const bool back = step->first < 0;
    if (step->first == -1 && !step->last) {
        buf_format(out, "last %s", unit);
    } else if (back && step->last == -1) {
        buf_format(out, "last %d %ss", -step->first, unit);
    } else if (back && step->last) {
        buf_format(out, "%ss %d-%d from the end", unit, -step->last, -step->first);
    } else if (step->last) {
        buf_format(out, "%ss %d-%d", unit, step->first, step->last);
    } else {
        buf_format(out, "%s %d%s", unit, abs(step->first), back ? " from the end" : "");
    }
    if (step->other) {
        buf_format(out, "(%d)", step->other);
    }
}

static const char *step_word(const Step *step) {
    if (step->unit == UNIT_PARAGRAPH && step->first > 0) {
        return "para";
    }
    if (step->unit == UNIT_ITEM && !step->name.len) {
        return "bullet";
    }
    return step->unit == UNIT_CELL && step->name.len ? "column" : unit_name(step->unit);
}

static void add_match(Buf *out, const char *lead, int32_t nth, Str words) {
    buf_add(out, str_of(lead));
    if (nth > 0) {
        buf_format(out, "the %d%s ", nth, ordinal_ending((size_t)nth));
    }
    add_quoted(out, "", words);
}

static void add_stretch(Buf *out, const Step *step) {
    add_match(out, step->ends.len ? "the text from " : "the paragraph beginning ", step->nth, step->begins);
    if (step->ends.len) {
        add_match(out, " to ", step->nth_end, step->ends);
    }
}

static void add_step(Buf *out, const Step *step) {
    if (step->is_stretch) {
        add_stretch(out, step);
        return;
    }
    const char *unit = step_word(step);
    const bool is_label = step->unit > UNIT_TABLE || (step->unit == UNIT_TABLE && !is_digit(str_at(step->name, 0)));
    if (step->unit == UNIT_NAMED) {
        add_quoted(out, "under ", step->name);
    } else if (step->name.len && is_label) {
        buf_add(out, str_of(unit));
        add_quoted(out, " ", step->name);
    } else if (step->name.len && step->last_name.len) {
        buf_format(out, "%ss %.*s to %.*s", unit, FMT(step->name), FMT(step->last_name));
    } else if (step->name.len) {
        buf_format(out, "%s %.*s", unit, FMT(step->name));
    } else if (step->first) {
        add_count(out, step, unit);
    } else {
        buf_format(out, "the %s", unit);
    }
    if (step->begins.len) {
        add_quoted(out, " beginning ", step->begins);
    } else if (step->contains.len) {
        add_quoted(out, " containing ", step->contains);
    }
}

static Str steps_text(Arena *arena, const Address *address, bool hints) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < address->len; i++) {
        const Step *step = &address->at[i];
        if (hints || !step->hint || step->unit != UNIT_NAMED) {
            buf_add(&out, out.len ? S(", ") : S(""));
            buf_add(&out, hints && step->hint ? S("perhaps ") : S(""));
            add_step(&out, step);
        }
    }
    return buf_str(&out);
}

Str address_text(Arena *arena, const Address *address) { return steps_text(arena, address, false); }

// `the second "of"`, `each "of"`
static void add_sought(Buf *out, const Edit *edit, Str words) {
    if (edit->nth > 0) {
        buf_format(out, "the %d%s ", edit->nth, ordinal_ending((size_t)edit->nth));
    } else if (edit->nth) {
        buf_add(out, edit->nth == -1 ? S("the last ") : S("the penultimate "));
    }
    add_quoted(out, edit->all && !edit->nth ? "each " : "", words);
}

static const char *const SIDES[] = {[SIDE_NONE] = "at the end of",
                                    [SIDE_BEFORE] = "before",
                                    [SIDE_AFTER] = "after",
                                    [SIDE_START] = "at the start of",
                                    [SIDE_END] = "at the end of"};

// The operations on quoted words, which follow their address.
static void add_word_edit(Buf *out, const Edit *edit) {
    if (edit->context.len) {
        add_quoted(out, "in ", edit->context);
        buf_add(out, S(", "));
    }
    if (edit->op == OP_INSERT) {
        add_quoted(out, "insert ", edit->new_text);
        buf_format(out, " %s ", edit->anchor2.len ? "between" : SIDES[edit->side]);
        add_sought(out, edit, edit->anchor);
        if (edit->anchor2.len) {
            add_quoted(out, " and ", edit->anchor2);
        }
    } else {
        buf_add(out, edit->op == OP_DELETE ? S("delete ") : S("change "));
        add_sought(out, edit, edit->old_text);
        if (edit->op == OP_SUBSTITUTE) {
            add_quoted(out, " to ", edit->new_text);
        }
    }
    if (edit->times) {
        buf_format(out, " (%u times)", edit->times);
    }
}

// A step as the object of a verb.
static Str object_text(Arena *arena, const Step *step) {
    Buf out = {.arena = arena};
    if (step->unit == UNIT_NAMED) {
        add_quoted(&out, "the section ", step->name);
    } else {
        buf_add(&out, step->first == -1 || (step->first < 0 && step->last == -1) ? S("the ") : S(""));
        add_step(&out, step);
    }
    return buf_str(&out);
}

static void add_rest(Buf *out, const Edit *edit, Str unit) {
    if (edit->side == SIDE_START) {
        buf_add(out, S("from "));
    } else {
        buf_add(out, edit->side == SIDE_AFTER ? S("everything after ") : S("everything before "));
    }
    if (edit->anchor.len) {
        add_quoted(out, "", edit->anchor);
    }
    buf_format(out, "%.*s%s", FMT(unit), edit->side == SIDE_START ? " to the end" : "");
}

// Its goal comes from the inside out: "to the end of para 2 in rule 5.2".
static void add_move(Buf *out, const Edit *edit, Str unit) {
    if (edit->side == SIDE_START || edit->side == SIDE_END) {
        buf_format(out, "move %.*s to the %s of ", FMT(unit), edit->side == SIDE_END ? "end" : "start");
    } else {
        buf_format(out, "move %.*s %s ", FMT(unit), SIDES[edit->side]);
    }
    for (size_t i = edit->target.len; i-- > 0;) {
        buf_format(out, "%.*s%s", FMT(object_text(out->arena, &edit->target.at[i])), i ? " in " : "");
    }
}

static void add_addition(Buf *out, const Edit *edit, Str unit) {
    buf_add(out, S("add"));
    if (edit->adds == UNIT_NAMED) {
        buf_add(out, S(" a new entry"));
    } else if (edit->adds) {
        buf_format(out, " a new %s", edit->adds == UNIT_ITEM && !edit->number.len ? "bullet" : unit_name(edit->adds));
    }
    if (edit->number.len && edit->adds != UNIT_NAMED) {
        buf_format(out, " %.*s", FMT(edit->number));
    }
    const Side side = edit->op == OP_PREPEND ? SIDE_START : edit->side;
    if (unit.len) {
        buf_format(out, " %s %.*s", side ? SIDES[side] : "to", FMT(unit));
    }
}

// The operations on a whole unit, which name its last step.
static void add_unit_edit(Buf *out, const Edit *edit, Str unit) {
    const Str verb = edit->op == OP_REMOVE ? S("delete ") : S("replace ");
    if (edit->to_end) {
        buf_add(out, verb);
        add_rest(out, edit, unit);
    } else if (edit->op == OP_REPLACE || edit->op == OP_REMOVE) {
        buf_format(out, "%.*s%.*s", FMT(verb), FMT(unit));
        if (edit->old_text.len) {
            add_quoted(out, ", which reads ", edit->old_text);
        }
    } else if (edit->op == OP_MOVE) {
        add_move(out, edit, unit);
    } else if (edit->op == OP_RENUMBER) {
        buf_format(out, "renumber %.*s as %.*s", FMT(unit), FMT(edit->number));
        buf_format(out, "%s%.*s", edit->last_number.len ? " to " : "", FMT(edit->last_number));
    } else {
        add_addition(out, edit, unit);
    }
    if (edit->new_text.len) {
        add_quoted(out, edit->op == OP_REPLACE ? " with: " : ": ", edit->new_text);
    }
}

Str edit_action(Arena *arena, const Edit *edit, Address *around) {
    Buf out = {.arena = arena};
    *around = edit->address;
    if (edit->subject.len) {
        add_quoted(&out, "as to ", edit->subject);
        buf_add(&out, S(", "));
    }
    if (edit->op == OP_REPLACE && (edit->restates || edit->subject.len)) {
        add_quoted(&out, "should read: ", edit->new_text);
    } else if (edit->op <= OP_SUBSTITUTE) {
        add_word_edit(&out, edit);
    } else if (edit->op < OP_ATTACH) {
        const bool names_unit = around->len && !(edit->to_end && edit->anchor.len);
        add_unit_edit(&out, edit, names_unit ? object_text(arena, &around->at[--around->len]) : S(""));
    }
    return buf_str(&out);
}

Str edit_instruction(Arena *arena, const Edit *edit) {
    Address around;
    Str action = edit_action(arena, edit, &around);
    if (edit->op == OP_ATTACH) {
        action = S("keep as a note");
    }
    if (!action.len || !around.len) {
        return action;
    }
    return str_format(arena, "%.*s: %.*s", FMT(steps_text(arena, &around, true)), FMT(action));
}

void edit_make_note(Edit *edit) {
    const Entry *entry = edit->entry;
    edit->op = OP_ATTACH;
    edit->confirmed = true;
    edit->new_text = entry->words;
    edit->lines = entry->lines;
    edit->line_count = entry->lines ? entry->line_count : 0;
}

void edit_borrow_lines(Arena *arena, Edit *edit, const Edit *readings) {
    for (const Edit *reading = readings; reading && !edit->lines; reading = reading->or_else) {
        if (reading->lines && str_eq(fold(arena, reading->new_text), fold(arena, edit->new_text))) {
            edit->new_text = reading->new_text;
            edit->lines = reading->lines;
            edit->line_count = reading->line_count;
        }
    }
}
