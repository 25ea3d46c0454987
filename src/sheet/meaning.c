// What a clause asks for: which operation its verb, operands and place add up to, if any is certain.
#include "sheet/meaning.h"

#include "core/suggest.h"
#include "core/unicode.h"
#include "doc/sentence.h"

size_t words_in(Str text) {
    size_t count = 0;
    while (str_next_word(&text).len) {
        count++;
    }
    return count;
}

static size_t dots_at_start(Str text) {
    size_t length = 0;
    while (is_one_of(str_at(text, length), ". ")) {
        length++;
    }
    return str_starts(text, S("…"))                                     ? strlen("…")
           : str_starts(text, S("...")) || str_starts(text, S(". . .")) ? length
                                                                        : 0;
}

static size_t dots_at_end(Str text) {
    size_t length = 0;
    while (is_one_of(str_at(text, text.len - 1 - length), ". ")) {
        length++;
    }
    return str_ends(text, S("…")) ? strlen("…") : str_ends(text, S("...")) || str_ends(text, S(". . .")) ? length : 0;
}

static bool has_edge_dots(Str text) { return dots_at_start(text) || dots_at_end(text); }
Str without_edge_dots(Str text) { return str_trim(str_slice(text, dots_at_start(text), text.len - dots_at_end(text))); }

Str first_words(Str text) {
    text = without_edge_dots(text);
    return str_trim(str_slice(text, 0, MIN(str_find(text, S("...")), str_find(text, S("…")))));
}

void narrow_to(const Builder *builder, Edit *edit, Step step) {
    size_t at = edit->address.len;
    while (at > 0 && unit_rank(edit->address.at[at - 1].unit) > unit_rank(step.unit)) {
        at--;
    }
    Address address = {0};
    for (size_t i = 0; i <= edit->address.len; i++) {
        PUSH(builder->arena, &address, i == at ? step : edit->address.at[i - (i > at)]);
    }
    edit->address = address;
}

void drop_generic(Edit *edit) {
    while (edit->address.len && step_is_generic(last_step(edit)) && last_unit(edit) != UNIT_TITLE &&
           unit_rank(last_unit(edit)) >= unit_rank(UNIT_PARAGRAPH)) {
        edit->address.len--;
    }
    // An exception may be only a bracket in its rule, and "Strike and Escort ... in both places" two headings.
    for (size_t i = 1; i < edit->address.len; i++) {
        Step *step = &edit->address.at[i];
        step->loose |= step->unit == UNIT_NAMED && i + 1 == edit->address.len && !edit->nth && !edit->all &&
                       (str_in(step->name, "exc exception") ||
                        (edit->times == 2 && str_find(step->name, S(" and ")) != NOT_FOUND));
    }
}

// Paragraphs that are each quoted lose the marks between them.
static Str without_inner_marks(Arena *arena, Str text, bool closed) {
    Buf out = {.arena = arena};
    while (text.len) {
        Str paragraph = str_cut(&text, '\n');
        size_t from = 0;
        size_t to = paragraph.len;
        Rune first = rune_at(paragraph, 0);
        if (out.len && (first == '"' || first == 0x201c || first == 0x2018 || (closed && first == '\''))) {
            rune_next(paragraph, &from);
        }
        if (closed && text.len) {
            rune_prev(paragraph, &to);
        }
        buf_repeat(&out, '\n', out.len > 0);
        buf_add(&out, str_slice(paragraph, from, to));
    }
    return buf_str(&out);
}

// Bullets without the marks that quote each of them. Empty if one is not quoted.
static Str without_item_marks(Arena *arena, Str text) {
    Strs items = {0};
    while (text.len) {
        Str item = str_cut(&text, '\n');
        size_t from = 0;
        size_t to = item.len;
        Rune open = rune_next(item, &from);
        Rune close = rune_prev(item, &to);
        bool paired = open == '"' ? close == open : (open == 0x2018 || open == 0x201c) && close == open + 1;
        if (!paired || to <= from || str_find(str_slice(item, from, to), str_slice(item, 0, from)) != NOT_FOUND) {
            return (Str){0};
        }
        PUSH(arena, &items, str_slice(item, from, to));
    }
    return str_join(arena, &items, S("\n"));
}

static void set_new(const Builder *builder, const Operand *new, Edit *edit) {
    edit->new_text = tidy(builder, new->text);
    edit->quoting = (Quoting) new->quoting;
    if (new->mark) {
        edit->new_text = str_format(builder->arena, "%c %.*s", new->mark, FMT(edit->new_text));
        return;
    }
    if (new->form == FORM_QUOTED && str_find_char(new->text, '\n') != NOT_FOUND) {
        Str plain = without_inner_marks(builder->arena, edit->new_text, new->last.len > 0);
        if (plain.len != edit->new_text.len) {
            edit->new_text = plain;
            return;
        }
    }
    Str items = new->form == FORM_BLOCK ? without_item_marks(builder->arena, edit->new_text) : (Str){0};
    if (items.len) {
        edit->new_text = items;
    } else if (new->form >= FORM_BARE || new->form == FORM_QUOTED) {
        text_keep_lines(builder->arena, builder->text, new->text, edit);
    }
}

// A row typed with bars between its cells.
static Str with_tabs(Arena *arena, Str row) {
    Strs cells = {0};
    for (row = str_trim_set(row, "| "); row.len;) {
        Str cell = str_trim(str_cut(&row, '|'));
        PUSH(arena, &cells, cell);
    }
    return str_join(arena, &cells, S("\t"));
}

void set_count(const Clause *clause, const Operand *operand, Edit *edit) {
    edit->nth = operand->nth ? operand->nth : clause->nth;
    edit->times = operand->times ? operand->times : clause->times;
    edit->all = (edit->all || operand->all || clause->all) && !edit->times && !edit->nth;
    if (!edit->nth && !edit->times && !edit->all && clause->side >= SIDE_START && !verb_adds(clause->verb)) {
        edit->nth = clause->side == SIDE_END ? -1 : 1;
    }
}

static bool holds_words(Arena *arena, Str text, Str words) {
    Str name = fold_name(arena, words);
    if (!name.len) {
        return str_find(text, words) != NOT_FOUND;
    }
    return str_find(str_format(arena, " %.*s ", FMT(fold_name(arena, text))), str_format(arena, " %.*s ", FMT(name))) !=
           NOT_FOUND;
}

void set_context(const Builder *builder, Str context, Str wanted, Edit *edit) {
    context = tidy(builder, context);
    if (wanted.len && holds_words(builder->arena, context, first_words(wanted))) {
        edit->context = without_edge_dots(context);
    } else if (edit->address.len && step_is_generic(last_step(edit)) &&
               unit_rank(last_unit(edit)) > unit_rank(UNIT_TABLE)) {
        last_step(edit)->contains = first_words(context);
    } else {
        narrow_to(builder, edit, (Step){.unit = UNIT_NAMED, .name = str_trim_set(context, ".,:")});
    }
}

// `Delete "a" after "b"` finds "b a".
static void set_old(const Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                    Edit *edit) {
    Arena *arena = builder->arena;
    edit->old_text = tidy(builder, old->text);
    if (old->last.len) {
        edit->old_text = str_format(arena, "%.*s ... %.*s", FMT(without_edge_dots(edit->old_text)),
                                    FMT(without_edge_dots(tidy(builder, old->last))));
    }
    set_count(clause, old, edit);
    if (clause->context.form && clause->context.text.p != old->text.p) {
        set_context(builder, clause->context.text, edit->old_text, edit);
    }
    drop_generic(edit);
    if (anchor) {
        Str near = tidy(builder, anchor->text);
        // Beside a named mark, a stop inside the quotation is the sheet's own.
        near.len -= old->form == FORM_MARK && anchor->quoting == QUOTED_MARKS && near.len > 1 &&
                    is_one_of(str_last(near), ".,");
        Str first = clause->side == SIDE_AFTER ? near : edit->old_text;
        Str second = clause->side == SIDE_AFTER ? edit->old_text : near;
        edit->context =
            str_format(arena, "%.*s%s%.*s", FMT(first), is_one_of(second.p[0], ",.;:)") ? "" : " ", FMT(second));
    }
}

// Everything on one side of words or of a unit, or between words.
static const char *mean_rest(const Builder *builder, const Clause *clause, const Operand *anchor, Edit *edit) {
    if (!clause->side || clause->side == SIDE_END || (!anchor && !edit->address.len)) {
        return "it does not say where the rest starts";
    }
    if (anchor && clause->anchor2.form) {
        Str first = tidy(builder, anchor->text);
        Str last = str_trim_set(tidy(builder, clause->anchor2.text), ".");
        edit->op = OP_SUBSTITUTE;
        edit->old_text = str_format(builder->arena, "%.*s ... %.*s", FMT(first), FMT(last));
        edit->new_text = str_format(builder->arena, "%.*s %.*s%s%.*s", FMT(first), FMT(edit->new_text),
                                    edit->new_text.len ? " " : "", FMT(last));
        edit->line_count = 0;
        drop_generic(edit);
        return NULL;
    }
    edit->to_end = true;
    edit->side = clause->side;
    if (anchor) {
        edit->anchor = without_edge_dots(tidy(builder, anchor->text));
        edit->nth = anchor->nth;
        if (edit->address.len && last_unit(edit) >= UNIT_PARAGRAPH && step_is_generic(last_step(edit)) &&
            last_unit(edit) != UNIT_LINE) {
            last_step(edit)->contains = edit->anchor;
        }
    }
    return NULL;
}

// Whether a whole unit may go or be replaced on the strength of this address.
static const char *check_whole(const Clause *clause, const Edit *edit) {
    bool sided = clause->side && !has_edge_dots(edit->new_text);
    if (clause->relative || clause->anchors.len || sided || clause->all || clause->nth || clause->times) {
        return NO_OLD;
    }
    Unit unit = last_unit(edit);
    if (unit == UNIT_NONE || unit == UNIT_PAGE || unit == UNIT_COLUMN) {
        return has_edge_dots(edit->new_text) && unit ? NULL : unit ? NO_OLD : NO_ADDRESS;
    }
    return NULL;
}

// A few words, or words in lower case, are not a whole rule or paragraph but a part that the entry does not mark.
static bool is_fragment(const Clause *clause, const Edit *edit) {
    Str new = edit->new_text;
    Unit unit = last_unit(edit);
    const Step *step = last_step(edit);
    if (has_edge_dots(new) || unit == UNIT_WORD || unit == UNIT_CELL || unit == UNIT_TITLE ||
        str_find_char(new, '\t') != NOT_FOUND) {
        return false;
    }
    bool few = words_in(new) < FEW_WORDS && !ends_sentence(new) && !clause->object;
    bool listed = unit == UNIT_LINE || unit == UNIT_ITEM || unit == UNIT_ROW || str_ends(step->called, S(" line")) ||
                  (clause->object && str_ends(step->called, S(" entry")));
    if (listed) {
        return few && unit == UNIT_LINE && !step->contains.len;
    }
    // "6.4b" may be an item of a list that is one sentence.
    bool marked = str_at(new, 1) == ')' || str_at(new, 1) == '.' ||
                  (unit == UNIT_RULE && is_lower(str_last(step->name)) && str_last(new) == ';');
    return few || (rune_is_lower(rune_at(new, 0)) && !marked &&
                   !(clause->object && ends_sentence(new) && unit == UNIT_PARAGRAPH));
}

// The "cost" of "cost of the Maul", "Maul's cost" and "cost value".
static Str property_of(const Builder *builder, const Clause *clause, const Edit *edit) {
    Str topic = tidy(builder, clause->topic);
    Str name = clause->owned && edit->address.len ? last_step(edit)->name : (Str){0};
    topic = str_from(topic, name.len && str_starts(topic, name) && str_at(topic, name.len) == ' ' ? name.len + 1 : 0);
    size_t owner = MIN(str_find(topic, S("'s ")), str_find(topic, S("’s ")));
    topic = owner == NOT_FOUND ? topic : str_from(topic, owner + str_find_char(str_from(topic, owner), ' ') + 1);
    topic = str_slice(topic, 0, MIN(str_find(topic, S(" of ")), str_find(topic, S(" for "))));
    size_t space = str_rfind_char(topic, ' ');
    return space != NOT_FOUND &&
                   str_in(str_from(topic, space + 1), "value characteristic rating stat score entry column")
               ? str_slice(topic, 0, space)
               : topic;
}

static const char *mean_replace(const Builder *builder, const Clause *clause, Edit *edit) {
    edit->op = OP_REPLACE;
    if (clause->context.form) {
        set_context(builder, clause->context.text, (Str){0}, edit);
    }
    if (clause->verb == VERB_TITLE && last_unit(edit) != UNIT_TITLE) {
        Step *column = (Step *)address_step(&edit->address, UNIT_COLUMN);
        if (column) {
            Step cell = *column;
            cell.unit = UNIT_CELL;
            memmove(column, column + 1, (size_t)(last_step(edit) - column) * sizeof *column);
            edit->address.len--;
            narrow_to(builder, edit, (Step){.unit = UNIT_TABLE});
            narrow_to(builder, edit, cell);
        }
        narrow_to(builder, edit, (Step){.unit = UNIT_TITLE});
    }
    if (clause->verb == VERB_ENDS && !dots_at_start(edit->new_text)) {
        edit->new_text = str_format(builder->arena, "… %.*s", FMT(edit->new_text));
    } else if (clause->verb == VERB_BEGINS && !dots_at_end(edit->new_text)) {
        edit->new_text = str_format(builder->arena, "%.*s …", FMT(edit->new_text));
    }
    bool tabled = last_unit(edit) == UNIT_NAMED &&
                  (address_step(&edit->address, UNIT_TABLE) ||
                   ((clause->owned || is_upper(str_at(clause->topic, 0))) && figure_end(edit->new_text)) ||
                   str_ends(clause->topic, S(" value")) || str_ends(clause->topic, S(" characteristic")));
    Str property = property_of(builder, clause, edit);
    bool labelled = clause->new.form == FORM_QUOTED &&last_unit(edit) == UNIT_NAMED &&
                    !clause->owned &&words_in(property) == 1 && !str_in(property, "text name") &&
                    str_ends(clause->topic, property) && !address_step(&edit->address, UNIT_TABLE);
    if (labelled) {
        // `Duration should read "1 minute"` gives all of a labelled line.
        narrow_to(builder, edit,
                  (Step){.unit = UNIT_NAMED,
                         .name = property,
                         .called = str_format(builder->arena, "%.*s line", FMT(property))});
        return check_whole(clause, edit);
    }
    if (clause->topic.len && (last_unit(edit) == UNIT_ROW || tabled)) {
        last_step(edit)->loose = false;
        narrow_to(builder, edit, (Step){.unit = UNIT_CELL, .name = property});
    } else if (clause->topic.len && last_unit(edit) != UNIT_CELL && !str_eq(clause->topic, S("text"))) {
        return NO_OLD;
    }
    const char *problem = check_whole(clause, edit);
    bool unquoted = clause->new.form == FORM_BARE &&last_unit(edit) != UNIT_CELL &&last_unit(edit) !=
                    UNIT_WORD &&last_unit(edit) != UNIT_TITLE;
    bool halved = (clause->verb == VERB_SUBSTITUTE || clause->verb == VERB_REPLACES) && !clause->object &&
                  !clause->follows && !ends_sentence(edit->new_text);
    return problem ? problem : unquoted || halved || is_fragment(clause, edit) ? NO_OLD : NULL;
}

// Whether unquoted words before "should read" are like the words after it, and so are text and not a name.
static bool is_like(Str old, Str new) {
    for (Str rest = old, word; (word = str_next_word(&rest)).len;) {
        if (word.len > 2 && str_ifind(new, word) != NOT_FOUND) {
            return true;
        }
    }
    size_t most = (MAX(old.len, new.len) + 1) / 2 + (old.len == 3);
    return edit_distance(old, new, most) <= most || (is_digit(old.p[0]) && is_digit(new.p[0]));
}

static const char *mean_swap(const Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                             Edit *edit) {
    if (clause->rest) {
        edit->op = OP_REPLACE;
        return mean_rest(builder, clause, anchor, edit);
    }
    bool subject = old && old->form == FORM_BARE && clause->verb >= VERB_READ &&
                   old->text.p < clause->verb_at->text.p && clause->verb_at->kind == TOKEN_WORD && !clause->reference &&
                   !clause->literal && !is_word(clause->verb_at, "read");
    // In `"Engage" should read: "A whole sentence."` the quotation is a heading.
    bool heading = old && old->form == FORM_QUOTED && clause->verb == VERB_READ && !clause->literal &&
                   old->text.p < clause->verb_at->text.p && !anchor && is_upper(old->text.p[0]) &&
                   words_in(old->text) < FEW_WORDS && !ends_sentence(old->text) && ends_sentence(edit->new_text) &&
                   words_in(edit->new_text) > words_in(old->text) + FEW_WORDS - 1 &&
                   !str_starts(edit->new_text, str_format(builder->arena, "%.*s ", FMT(old->text)));
    if (heading || (subject && clause->new.form != FORM_BARE)) {
        narrow_to(builder, edit,
                  (Step){.unit = UNIT_NAMED,
                         .name = str_trim_set(tidy(builder, old->text), ",:"),
                         .loose = !heading && last_unit(edit) == UNIT_RULE && is_upper(old->text.p[0]) &&
                                  ends_sentence(edit->new_text)});
        old = NULL;
    } else if (subject && !is_like(old->text, clause->new.text) && last_unit(edit) != UNIT_LINE) {
        return NO_OLD;
    }
    if (!old) {
        return mean_replace(builder, clause, edit);
    }
    if (clause->object && has_edge_dots(old->text) && !has_edge_dots(edit->new_text) &&
        unit_rank(last_unit(edit)) > unit_rank(UNIT_TABLE)) {
        last_step(edit)->contains = first_words(tidy(builder, old->text));
        return mean_replace(builder, clause, edit);
    }
    edit->op = OP_SUBSTITUTE;
    // A change to a run of rules is to each of them.
    edit->all |= last_unit(edit) == UNIT_RULE && last_step(edit)->last_name.len && old->form == FORM_QUOTED;
    set_old(builder, clause, old, anchor, edit);
    Str property = clause->reference ? ((Str){0}) : property_of(builder, clause, edit);
    bool tabled = address_step(&edit->address, UNIT_TABLE) || is_upper(str_at(property, 0));
    if (property.len && words_in(property) <= 2 &&
        (last_unit(edit) == UNIT_ROW || (last_unit(edit) == UNIT_NAMED && tabled && figure_end(edit->old_text)))) {
        narrow_to(builder, edit, (Step){.unit = UNIT_CELL, .name = property, .loose = true});
    }
    bool bare = old->form == FORM_BARE && clause->new.form == FORM_BARE && !clause->literal;
    if (!anchor && (clause->contrasts || (bare && (clause->topic.len || clause->verb != VERB_CHANGE)))) {
        share_unit(builder->arena, edit);
    }
    if (clause->lead.len) {
        edit->context = str_format(builder->arena, "%.*s %.*s", FMT(clause->lead), FMT(edit->old_text));
    }
    if (dots_at_start(edit->old_text) && dots_at_start(edit->new_text)) {
        edit->old_text = str_trim(str_from(edit->old_text, dots_at_start(edit->old_text)));
        edit->new_text = str_trim(str_from(edit->new_text, dots_at_start(edit->new_text)));
        edit->line_count = 0;
    }
    if (dots_at_end(edit->old_text) && dots_at_end(edit->new_text)) {
        edit->old_text = str_trim(str_slice(edit->old_text, 0, edit->old_text.len - dots_at_end(edit->old_text)));
        edit->new_text = str_trim(str_slice(edit->new_text, 0, edit->new_text.len - dots_at_end(edit->new_text)));
        edit->line_count = 0;
    }
    // The stop that ends a block may be the sheet's own, like one inside a closing quotation mark.
    edit->quoting = clause->new.form == FORM_BLOCK && old->form != FORM_BLOCK ? QUOTED_MARKS : edit->quoting;
    return clause->relative ? NO_OLD : NULL;
}

static const char *mean_delete(const Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                               Edit *edit) {
    edit->op = OP_REMOVE;
    if (clause->rest) {
        return old ? NO_OLD : mean_rest(builder, clause, anchor, edit);
    }
    Unit unit = last_unit(edit);
    bool whole = clause->object &&
                 (unit == UNIT_SENTENCE || unit == UNIT_PARAGRAPH || unit == UNIT_ITEM || unit == UNIT_EXAMPLE);
    Str words = old ? tidy(builder, old->text) : (Str){0};
    if (old && whole && !anchor && !old->last.len && !last_step(edit)->last &&
        (unit != UNIT_SENTENCE || sentences_of(builder->arena, first_words(words), 0).len == 1) &&
        str_find_char(words, '\n') == NOT_FOUND) {
        last_step(edit)->contains = str_trim_set(first_words(words), ".,");
        return NULL;
    }
    if (old) {
        edit->op = OP_DELETE;
        edit->quoting = old->form == FORM_BLOCK ? QUOTED_MARKS : (Quoting)old->quoting;
        set_old(builder, clause, old, anchor, edit);
        if (old->spare && old->form == FORM_QUOTED && is_alnum(words.p[0]) && !anchor && !edit->context.len &&
            words_in(words) <= FEW_WORDS) {
            undouble(builder->arena, old->doubled, edit);
        }
        return clause->relative ? "it was not understood" : NULL;
    }
    // "Remove the Pinned card" may be a rule of the game.
    Str called = unit == UNIT_NAMED ? last_step(edit)->called : (Str){0};
    bool named = called.len && !str_in(str_from(called, str_rfind_char(called, ' ') + 1),
                                       "section entry paragraph rule line ability trait feat talent stratagem sidebar");
    if (clause->topic.len || clause->context.form || (clause->weak && clause->object && named)) {
        return "it does not say which words to delete";
    }
    return check_whole(clause, edit);
}

// What stands between two words goes, and they stay.
static const char *mean_between(const Builder *builder, const Clause *clause, const Operand *old, Edit *edit) {
    if (!old || !old->last.len || last_unit(edit) != UNIT_LINE) {
        return "it does not say whether the words at each end go too";
    }
    Str new = edit->new_text;
    Str last = tidy(builder, old->last);
    edit->op = OP_SUBSTITUTE;
    set_old(builder, clause, old, NULL, edit);
    edit->new_text = str_format(builder->arena, "%.*s%s%.*s %.*s", FMT(tidy(builder, old->text)),
                                !new.len || is_one_of(new.p[0], ",.;:") ? "" : " ", FMT(new), FMT(last));
    edit->line_count = 0;
    return NULL;
}

const char *give_meaning(Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                         Edit *edit) {
    if (clause->problem && !(old && old->last.len) && !clause->rest) {
        return clause->problem;
    }
    if (is_respelling(clause, old)) {
        return mean_respelling(builder, clause, old, anchor, edit);
    }
    if (clause->new.form == FORM_MARK && is_one_of(clause->new.text.p[0], "-'")) {
        return NO_PLACE;
    }
    if (clause->new.form) {
        Operand new = clause->new;
        if (text_is_struck(builder->text, new.text)) {
            // Struck words show what a replaced unit had. In an addition they could mean anything.
            new.text = text_unstruck(builder->arena, builder->text, new.text);
            if (!verb_swaps(clause->verb) || !new.text.len) {
                return "its new text has words struck out";
            }
        }
        bool item = clause->adds == UNIT_ITEM || (last_unit(edit) == UNIT_ITEM && !old);
        new.text = item &&str_starts(new.text, S("•")) ? str_trim(str_from(new.text, strlen("•"))) : new.text;
        set_new(builder, &new, edit);
    }
    if (clause->exclusive && !clause->rest) {
        return mean_between(builder, clause, old, edit);
    }
    if ((clause->adds == UNIT_ROW || last_unit(edit) == UNIT_ROW) && !old &&
        str_find_char(edit->new_text, '|') != NOT_FOUND) {
        edit->new_text = with_tabs(builder->arena, edit->new_text);
        edit->line_count = 0;
    }
    if (verb_swaps(clause->verb) || (verb_adds(clause->verb) && old)) {
        return mean_swap(builder, clause, old, anchor, edit);
    }
    switch (clause->verb) {
    case VERB_DELETE:
        return mean_delete(builder, clause, old, anchor, edit);
    case VERB_MOVE:
        return mean_move(builder, clause, old, edit);
    case VERB_RENUMBER:
        edit->op = OP_RENUMBER;
        edit->number = clause->number;
        const Step *rule = address_step(&edit->address, UNIT_RULE);
        if ((clause->reletters && last_unit(edit) != UNIT_ITEM) ||
            (clause->parent.len && !(rule && str_eq(rule->name, clause->parent)))) {
            return "it moves text to another rule as it renumbers it";
        }
        return (last_unit(edit) == UNIT_RULE || last_unit(edit) == UNIT_ITEM) && !last_step(edit)->last_name.len
                   ? NULL
                   : "it does not say which rule to renumber";
    default:
        return mean_add(builder, clause, anchor, edit);
    }
}
