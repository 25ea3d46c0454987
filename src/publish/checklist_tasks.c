#include "publish/checklist_tasks.h"

#include "core/unicode.h"
#include "doc/number.h"
#include "write/changes.h"

enum { LOOK_BACK = 200, FAR_END = 1000000 };

// A count from the end comes after every other.
static int64_t count_of(const Address *address, Unit unit) {
    const Step *step = address_step(address, unit);
    const int64_t count = step ? step->first : 0;
    return count < 0 ? FAR_END + count : count;
}

// Roman pages come first, and what has no page last.
static int64_t page_of(const Address *address) {
    const Step *page = address_step(address, UNIT_PAGE);
    int64_t number = 0;
    if (!page) {
        return INT64_MAX;
    }
    if (str_to_int(page->name, &number)) {
        return number;
    }
    return roman_value(page->name) ? roman_value(page->name) - FAR_END : INT64_MAX - 1;
}

static Str rule_of(const Edit *edit) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    const Str addressed = rule ? rule->name : S("");
    return edit->adds == UNIT_RULE && edit->number.len ? edit->number : addressed;
}

static int compare(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int compare_heads(const PenTask *a, const PenTask *b) {
    int order = compare(page_of(&a->edit.address), page_of(&b->edit.address));
    Str left = rule_of(&a->edit);
    Str right = rule_of(&b->edit);
    order = order ? order : compare(!left.len, !right.len);
    return order || !left.len ? order : number_compare(left, right, a->numbering);
}

static int by_head(const void *left, const void *right) {
    int order = compare_heads(left, right);
    return order ? order : compare((int64_t)((const PenTask *)left)->order, (int64_t)((const PenTask *)right)->order);
}

// Without the book, places under headings can only keep the order of the sheets.
static int by_place(const void *left, const void *right) {
    static const Unit UNITS[] = {UNIT_COLUMN, UNIT_PARAGRAPH, UNIT_ITEM, UNIT_SENTENCE, UNIT_LINE};
    const Address *a = &((const PenTask *)left)->edit.address;
    const Address *b = &((const PenTask *)right)->edit.address;
    bool named = address_step(a, UNIT_NAMED) || !a->len;
    int order = compare_heads(left, right);
    order = order ? order : compare(named, address_step(b, UNIT_NAMED) || !b->len);
    for (size_t i = 0; i < COUNT_OF(UNITS) && !order && !named; i++) {
        order = compare(count_of(a, UNITS[i]), count_of(b, UNITS[i]));
    }
    return order ? order : by_head(left, right);
}

// Whether one address is the other, or lies inside it.
static bool is_same_place(Arena *arena, Address a, Address b) {
    a.len = b.len = MIN(a.len, b.len);
    return a.len && str_eq(address_text(arena, &a), address_text(arena, &b));
}

// The only place where whole words stand in a text, or NOT_FOUND.
static size_t find_once(Str text, Str words) {
    size_t found = NOT_FOUND;
    for (size_t at = 0, next; words.len && (next = str_find(str_from(text, at), words)) != NOT_FOUND; at += next + 1) {
        bool whole =
            !(rune_is_word(rune_before(text, at + next)) && rune_is_word(rune_at(words, 0))) &&
            !(rune_is_word(rune_at(text, at + next + words.len)) && rune_is_word(rune_before(words, words.len)));
        if (whole && found != NOT_FOUND) {
            return NOT_FOUND;
        }
        found = whole ? at + next : found;
    }
    return found;
}

static Str join(Arena *arena, Str left, Str right) {
    left = str_trim(left);
    right = str_trim(right);
    bool tight = !left.len || !right.len || is_one_of(right.p[0], ",.;:)");
    return str_format(arena, "%.*s%s%.*s", FMT(left), tight ? "" : " ", FMT(right));
}

// What stands in place of the words that an edit quotes, once it is made.
static Str result_of(Arena *arena, const Edit *edit) {
    if (edit->op != OP_INSERT) {
        return edit->new_text;
    }
    return edit->side == SIDE_AFTER ? join(arena, edit->anchor, edit->new_text)
                                    : join(arena, edit->new_text, edit->anchor);
}

// Makes an edit give this result, still as an insertion if its anchor is untouched.
static void set_result(Edit *edit, Str result) {
    edit->new_text = result;
    edit->line_count = 0;
    if (edit->op == OP_INSERT) {
        bool after = edit->side == SIDE_AFTER;
        if (after ? str_starts(result, edit->anchor) : str_ends(result, edit->anchor)) {
            edit->new_text = str_trim(after ? str_from(result, edit->anchor.len)
                                            : str_slice(result, 0, result.len - edit->anchor.len));
            return;
        }
        edit->op = OP_SUBSTITUTE;
        edit->old_text = edit->anchor;
        edit->anchor = edit->anchor2 = (Str){0};
    }
    edit->op = edit->op == OP_SUBSTITUTE && !result.len ? OP_DELETE : edit->op;
}

// Works a later edit into an earlier one, if the words that it quotes are the earlier one's doing.
static bool combine(Arena *arena, Edit *earlier, const Edit *later) {
    Str sought = later->op == OP_INSERT ? later->anchor : later->old_text;
    const Str printed = earlier->op == OP_INSERT ? earlier->anchor : earlier->old_text;
    const bool is_simple = later->op <= OP_SUBSTITUTE && !later->all && !later->times && !later->nth;
    if (!is_simple || earlier->op >= OP_MOVE || earlier->entry == later->entry ||
        find_once(printed, sought) != NOT_FOUND) {
        return false;
    }
    Str result = result_of(arena, earlier);
    size_t at = find_once(result, sought);
    if (at == NOT_FOUND) {
        return false;
    }
    set_result(earlier, join(arena, join(arena, str_slice(result, 0, at), result_of(arena, later)),
                             str_from(result, at + sought.len)));
    return true;
}

static Str words_of(Arena *arena, const Edit *edit) {
    Str words = edit_instruction(arena, edit);
    return words.len ? words : edit->entry->text;
}

// Whether an earlier task of another sheet takes this one in: as a reissue of it, or by combining.
static bool absorb(Arena *arena, PenTask *earlier, const PenTask *task) {
    if (str_eq(earlier->sources.at[0], task->sources.at[0]) ||
        !is_same_place(arena, earlier->edit.address, task->edit.address)) {
        return false;
    }
    bool reissued =
        earlier->edit.op == task->edit.op && str_eq(words_of(arena, &earlier->edit), words_of(arena, &task->edit));
    if (!reissued && !combine(arena, &earlier->edit, &task->edit)) {
        return false;
    }
    names_add(arena, &earlier->sources, task->sources.at[0]);
    return true;
}

static bool does_nothing(const Edit *edit) {
    return edit->op == OP_SUBSTITUTE ? str_eq(edit->old_text, edit->new_text)
                                     : edit->op == OP_INSERT && !edit->new_text.len;
}

// A sheet lists its entries in the book's order, so 9.17 before 9.2 shows that the book counts in decimals.
static NumberOrder numbering_of(const Sheets *sheets) {
    int64_t votes = 0;
    for (size_t i = 0; i < sheets->len; i++) {
        Str before = {0};
        for (size_t k = 0; k < sheets->at[i]->edits.len; k++) {
            Str rule = rule_of(sheets->at[i]->edits.at[k]);
            if (before.len && rule.len) {
                votes += (number_compare(before, rule, ORDER_DECIMAL) < 0) -
                         (number_compare(before, rule, ORDER_INTEGER) < 0);
            }
            before = rule.len ? rule : before;
        }
    }
    return votes > 0 ? ORDER_DECIMAL : ORDER_INTEGER;
}

PenTasks checklist_tasks(Arena *arena, const Sheets *sheets) {
    NumberOrder numbering = numbering_of(sheets);
    PenTasks all = {0};
    for (size_t i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->at[i];
        for (size_t k = 0; k < sheet->edits.len; k++) {
            PenTask task = {*sheet->edits.at[k], .order = all.len, .numbering = numbering};
            PUSH(arena, &task.sources, sheet->version);
            if (!task.edit.skipped) {
                PUSH(arena, &all, task);
            }
        }
    }
    sort_items(all.at, all.len, sizeof *all.at, by_head);
    size_t kept = 0;
    for (size_t i = 0; i < all.len; i++) {
        bool absorbed = false;
        for (size_t k = kept;
             !absorbed && k-- > kept - MIN(kept, LOOK_BACK) && !compare_heads(&all.at[k], &all.at[i]);) {
            absorbed = absorb(arena, &all.at[k], &all.at[i]);
        }
        if (!absorbed) {
            all.at[kept++] = all.at[i];
        }
    }
    all.len = 0;
    for (size_t i = 0; i < kept; i++) {
        if (!does_nothing(&all.at[i].edit)) {
            all.at[all.len++] = all.at[i];
        }
    }
    sort_items(all.at, all.len, sizeof *all.at, by_place);
    return all;
}
