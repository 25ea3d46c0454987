#include "sheet/actions.h"

#include "core/unicode.h"
#include "core/words.h"
#include "sheet/addition.h"
#include "sheet/repeat.h"
#include "sheet/respell.h"

static const char *const DOUBTS[] = {
    [DOUBT_PROSE] = "it may be a change to the text, or only a note",
    [DOUBT_ROUGH] = "it says only roughly where",
    [DOUBT_GUESS] = "it was not understood",
    [DOUBT_MORE] = "words follow that could change what it means",
    [DOUBT_LIMIT] = "words follow that could change what it means",
    [DOUBT_CHOICE] = "it is only offered as a choice",
};

static const StepMention *object_of(const Clause *clause) {
    const StepMention *object = NULL;
    for (size_t i = 0; i < clause->mentions.len; i++) {
        object = clause->mentions.at[i].object ? &clause->mentions.at[i] : object;
    }
    return object;
}

// "The sentence" adds nothing to a quotation of it.
static void drop_bare_steps(Address *address) {
    size_t kept = 0;
    for (size_t i = 0; i < address->len; i++) {
        const Step *step = &address->at[i];
        const bool is_text = step->unit == UNIT_PARAGRAPH || step->unit == UNIT_ITEM || step->unit >= UNIT_SENTENCE;
        if (!is_text || !step_is_bare(step)) {
            address->at[kept++] = *step;
        }
    }
    address->len = kept;
}

// A line only shows where the paragraph is that the verb names.
static const char *stop_at_object(const StepMention *object, Address *address) {
    const Step *named = object->steps.at;
    // A name beside the rule that is to go is its title or its section's, and no part of it.
    for (size_t i = 0; named->unit == UNIT_RULE && i + 1 < address->len; i++) {
        if (address->at[i].unit == UNIT_RULE && address->at[i + 1].unit == UNIT_NAMED) {
            const Step rule = address->at[i];
            address->at[i] = address->at[i + 1];
            address->at[i + 1] = rule;
        }
    }
    const size_t steps = address->len;
    const int rank = named->unit == UNIT_NONE ? unit_rank(UNIT_FOOTNOTE) : unit_rank(named->unit);
    while (address->len && unit_rank(LAST(address).unit) > rank && named->unit != UNIT_NAMED) {
        address->len--;
    }
    const bool lost = address->len < steps && (address->len == 0 || step_is_bare(&LAST(address)));
    return lost ? "its address is of less than what it says to change" : NULL;
}

static void set_old(const EditBuilder *builder, const Clause *clause, const VerbOperand *old, Edit *edit) {
    edit->old_text = edit_seek(builder, clause, old, edit);
    if (clause->upto.len) {
        edit->old_text =
            str_format(builder->arena, "%.*s ... %.*s", FMT(edit->old_text), FMT(builder_text(builder, clause->upto)));
    }
    if (clause->cue.len) {
        edit->context = text_joined(builder->arena, clause->cue, " ", edit->old_text);
    }
    // "The comma after 'boats'"
    if (clause->anchors.len) {
        const Str word = str_trim_set(builder_text(builder, clause->anchors.at[0].text), ".,");
        const Str first = clause->side == SIDE_AFTER ? word : edit->old_text;
        const Str second = clause->side == SIDE_AFTER ? edit->old_text : word;
        edit->context = str_format(builder->arena, "%.*s%s%.*s", FMT(first), old->is_mark ? "" : " ", FMT(second));
    }
    const StepMention *object = object_of(clause);
    if (object && !step_is_bare(object->steps.at) && !unit_is_outer(mention_unit(object))) {
        edit->op = edit->op == OP_DELETE ? OP_REMOVE : OP_REPLACE;
    }
}

static const char *set_rest(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    edit->to_end = true;
    edit->side = clause->side ? clause->side : SIDE_AFTER;
    if (clause->anchors.len) {
        edit->anchor = edit_seek(builder, clause, clause->anchors.at, edit);
    }
    return clause->anchors.len || (clause->side && edit->address.len) ? NULL : "it does not say where the rest starts";
}

static void set_new(const EditBuilder *builder, const VerbOperand *new, Edit *edit) {
    edit_set_text(builder, edit, new->text);
    edit->quoting = new->quoting;
    edit->goes_on = new->goes_on;
    if (new->is_block && str_in(last_word(edit->new_text), "the a an and or of")) {
        edit->doubt = S("its new text breaks off");
    }
    if (str_find(edit->new_text, S("unchanged]")) != NOT_FOUND ||
        str_find(edit->new_text, S("unchanged)")) != NOT_FOUND) {
        edit->doubt = S("its new text says that some of the old stays");
    }
    edit->stop_follows = is_one_of(new->follows, ".(");
}

static bool follows_new(const Clause *clause, const VerbOperand *old) {
    return clause->news.len && old->text.p > clause->news.at[0].text.p;
}

// In "should be wearing Leather Armour, not Mail" the new words are only the name.
static void match_name(const Clause *clause, const VerbOperand *old, Edit *edit) {
    // "Substitute Province M for H"
    const Str label = last_word(edit->new_text);
    if (old->traits & TRAIT_LETTER && old->text.len == 1 && label.len == 1) {
        edit->new_text = label;
    }
    if (!follows_new(clause, old) || !(old->traits & TRAIT_CAPITAL)) {
        return;
    }
    Str name = edit->new_text;
    while (rune_is_lower(rune_at(name, 0))) {
        str_next_word(&name);
        name = str_trim(name);
    }
    edit->new_text = name.len ? name : edit->new_text;
}

// Unquoted words in lower case may describe the new text, or run on past it, unless they are much like the old.
static bool outruns(const Clause *clause, const VerbOperand *old, const Edit *edit) {
    enum { MOST_MORE = 2, MOST_WORDS = 99 };
    if (clause->news.len == 0 || clause->news.at[0].quoting || !rune_is_lower(rune_at(edit->new_text, 0))) {
        return false;
    }
    return old->quoting || word_count(edit->new_text, MOST_WORDS) > word_count(old->text, MOST_WORDS) + MOST_MORE;
}

// Words without a figure that are to become one are more likely what the figure is of.
static bool sets_value(const VerbOperand *old, const Edit *edit) {
    const bool is_wordy = !old->quoting && !(old->traits & TRAIT_NUMBER) && !str_has_digit(edit->old_text);
    return is_wordy && str_has_digit(str_slice(edit->new_text, 0, strlen("–1")));
}

static const char *act_substitute(const EditBuilder *builder, const Clause *clause, const VerbOperand *old,
                                  Edit *edit) {
    edit->op = OP_SUBSTITUTE;
    set_old(builder, clause, old, edit);
    const bool both_quoted = clause->news.len && old->quoting && clause->news.at[0].quoting;
    if (!both_quoted || clause->subject.len || follows_new(clause, old)) {
        share_unit(builder->arena, edit);
    }
    if (!old->quoting && !edit->quoting) {
        match_name(clause, old, edit);
    }
    if (clause->trial && sets_value(old, edit)) {
        edit->doubt = str_of(DOUBTS[DOUBT_GUESS]);
    } else if (clause->trial && outruns(clause, old, edit)) {
        edit->doubt = S("it is not certain which are the new words");
    }
    const Str again = clause->news.len == 1 ? clause->news.at[0].subject : S("");
    return again.len && !str_eq(again, clause->subject) ? DOUBTS[DOUBT_GUESS] : act_respell(builder, clause, edit);
}

static const char *act_change(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit) {
    if (clause->news.len) {
        set_new(builder, &clause->news.at[MIN(index, clause->news.len - 1)], edit);
    }
    edit->op = OP_REPLACE;
    if (clause->rest) {
        return set_rest(builder, clause, edit);
    }
    if (clause->olds.len) {
        return act_substitute(builder, clause, &clause->olds.at[MIN(index, clause->olds.len - 1)], edit);
    }
    const StepMention *object = object_of(clause);
    const bool is_large = !object || unit_rank(mention_unit(object)) <= unit_rank(UNIT_PARAGRAPH);
    edit->restates = clause->verb == VERB_READ && (is_large || clause->manner == MANNER_RESULT);
    return act_respell(builder, clause, edit);
}

static const char *act_delete(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit) {
    edit->op = OP_REMOVE;
    if (clause->rest) {
        return set_rest(builder, clause, edit);
    }
    if (clause->olds.len) {
        edit->op = OP_DELETE;
        set_old(builder, clause, &clause->olds.at[index], edit);
        return act_respell(builder, clause, edit);
    }
    // "Remove the card" is more likely a rule of the game than the end of the card's entry.
    const StepMention *object = object_of(clause);
    if (object && object->steps.at[0].loose && object->steps.at[0].first == 0) {
        edit->doubt = str_of(DOUBTS[DOUBT_GUESS]);
        edit->trial = true;
    }
    return NULL;
}

static const char *act_move(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    Addresses targets;
    if (!addresses_of(builder->scratch, &clause->target, &edit->address, true, &targets) || targets.len != 1) {
        return "it does not say where to";
    }
    Address around = edit->address;
    around.len = address_step(targets.at, UNIT_NAMED) ? 0 : around.len;
    const Address target = address_inherit(builder->scratch, &around, targets.at);
    edit->op = OP_MOVE;
    edit->side = clause->side;
    edit->target = builder_address(builder, &target);
    return NULL;
}

// Neighbours change places when the second moves before the first.
static const char *act_swap(const EditBuilder *builder, Edit *edit) {
    Step *step = edit->address.len ? &LAST(&edit->address) : NULL;
    if (!step || step->first == 0 || step->last != step->first + 1) {
        return "only neighbours can be made to change places";
    }
    edit->op = OP_MOVE;
    edit->side = SIDE_BEFORE;
    step->last = 0;
    edit->target = builder_address(builder, &edit->address);
    step->first++;
    return NULL;
}

// How many rules a range has whose ends differ only in their last figure; 0 for any other.
static size_t range_length(Str first, Str last) {
    const bool alike = first.len && first.len == last.len && str_starts(last, str_slice(first, 0, first.len - 1));
    return alike && str_last(last) > str_last(first) ? (size_t)(str_last(last) - str_last(first)) + 1 : 0;
}

static Str later_number(Arena *arena, Str first, size_t steps) {
    return str_format(arena, "%.*s%c", (int)first.len - 1, first.p, (char)(str_last(first) + (char)steps));
}

static const char *act_renumber(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit) {
    edit->op = OP_RENUMBER;
    edit->number = builder_text(builder, clause->number);
    if (clause->upto.len == 0) {
        return NULL;
    }
    Step *step = edit->address.len ? &LAST(&edit->address) : &(Step){0};
    const size_t count = range_length(clause->number, clause->upto);
    if (count == 0 || count != range_length(step->name, step->last_name)) {
        return "it renumbers several rules at once";
    }
    *step = (Step){UNIT_RULE, .name = later_number(builder->arena, step->name, index)};
    edit->number = later_number(builder->arena, clause->number, index);
    return NULL;
}

static const char *act(const EditBuilder *builder, const Clause *clause, size_t index, const Edits *so_far,
                       Edit *edit) {
    switch (clause->verb) {
    case VERB_CHANGE:
    case VERB_READ:
        return act_change(builder, clause, index, edit);
    case VERB_DELETE:
        return act_delete(builder, clause, index, edit);
    case VERB_INSERT:
        set_new(builder, &clause->news.at[index], edit);
        return act_insert(builder, clause, index, edit);
    case VERB_MOVE:
        return act_move(builder, clause, edit);
    case VERB_SWAP:
        return act_swap(builder, edit);
    case VERB_RENUMBER:
        return act_renumber(builder, clause, index, edit);
    case VERB_REPEAT:
        return act_repeat(builder, clause, so_far, edit);
    case VERB_NOTE:
        edit_make_note(edit);
        return NULL;
    default:
        return "it asks for a change, but does not word it";
    }
}

size_t clause_edit_count(const Clause *clause) {
    if (clause->verb == VERB_RENUMBER) {
        return MAX(range_length(clause->number, clause->upto), 1);
    }
    if (clause->verb == VERB_INSERT) {
        return clause->anchors.len > 1 && clause->anchors.len == clause->news.len ? clause->news.len : 1;
    }
    if (clause->verb == VERB_DELETE || clause->news.len <= 1) {
        return MAX(clause->olds.len, 1);
    }
    return clause->olds.len == 0 || clause->olds.len == clause->news.len ? clause->news.len : 0;
}

static Str subject_of(const EditBuilder *builder, const Clause *clause, size_t index) {
    const Str own = index < clause->olds.len ? clause->olds.at[index].subject : S("");
    const Str paired = index < clause->news.len ? clause->news.at[index].subject : S("");
    const Str subject = own.len ? own : paired;
    return builder_text(builder, subject.len ? subject : clause->subject);
}

static bool has_evidence(const Edit *edit) { return edit->old_text.len || edit->anchor.len || edit->restates; }

// Words alone can be looked for in the whole book, but a count must have somewhere to start.
static bool can_be_found(const Edit *edit) {
    const Step *first = edit->address.len ? edit->address.at : NULL;
    const bool by_address = first && (unit_is_outer(first->unit) || first->begins.len || first->contains.len);
    return by_address || has_evidence(edit) || edit->number.len || edit->subject.len;
}

// "The sidebar" that has no name, and "the paragraph after the example" where nothing is to go after anything.
static bool is_rough(const Clause *clause, const Edit *edit) {
    const bool named = address_step(&edit->address, UNIT_NAMED) || address_step(&edit->address, UNIT_RULE);
    const bool idle_side = clause->side && clause->verb <= VERB_DELETE && !clause->rest && clause->anchors.len == 0;
    return idle_side || (!named && mentions_have(&clause->mentions, UNIT_NONE));
}

static void add_doubt(const Clause *clause, Doubt doubt, Edit *edit) {

    if (doubt && !(doubt == DOUBT_ROUGH && has_evidence(edit))) {
        edit->doubt = str_of(DOUBTS[doubt]);
        edit->stuck_at = clause->doubted;
    }
}

// In "1 printed hit point, not 2" the book may have the figure without those words, which then say what it is of.
static void add_bare_figure(Arena *arena, const Clause *clause, Edit *edit) {
    const Str figure = clause->olds.len == 1 ? clause->olds.at[0].text : S("");
    const bool has_grown = edit->old_text.len > figure.len && str_starts(edit->old_text, figure) && !clause->upto.len;
    if (edit->op != OP_SUBSTITUTE || !str_has_digit(figure) || !has_grown) {
        return;
    }
    Edit *bare = edit_clone(arena, edit);
    Str unit = edit->new_text;
    bare->new_text = str_next_word(&unit);
    bare->old_text = str_slice(edit->old_text, 0, figure.len);
    bare->subject = str_trim(text_joined(arena, edit->subject, "", unit));
    bare->trial = true;
    bare->doubt = edit->doubt.len ? edit->doubt : S("the book has the figure without those words");
    edit->or_else = bare;
}

static bool ends_in_count(const Address *address) {
    return address->len && LAST(address).first && LAST(address).unit > UNIT_NAMED;
}

Edit *clause_edit(const EditBuilder *builder, const EntryReading *reading, const Clause *clause, const Address *address,
                  size_t index, const Edits *so_far) {
    Arena *arena = builder->arena;
    Edit *edit = edit_new(builder, OP_MANUAL, clause->source);
    edit->address = builder_address(builder, address);
    edit->subject = subject_of(builder, clause, index);
    const bool is_glossed = clause->stray.len == 0 && clause->olds.len;
    edit->stray = builder_text(builder, is_glossed ? clause->gloss : clause->stray);
    edit->context = builder_text(builder, clause->context);
    edit->trial = clause->trial;
    const Str letter = str_trim_set(reading->marker, "().");
    edit->listed = letter.len == 1 && is_alpha(letter.p[0]) ? builder_text(builder, letter) : S("");
    edit->cost = reading->cost;
    const StepMention *object = object_of(clause);
    // "The round entry to 120, watch to 4": a later value has a subject in place of the object.
    const bool has_own_subject = index > 0 && index < clause->news.len && clause->news.at[index].subject.len;
    if (object && has_own_subject && edit->address.len) {
        edit->address.len--;
        object = NULL;
    }
    const char *problem =
        object && !clause_quotes_words(clause) && !clause->rest ? stop_at_object(object, &edit->address) : NULL;
    problem = problem ? problem : act(builder, clause, index, so_far, edit);
    if (clause_quotes_words(clause) && !edit->to_end) {
        drop_bare_steps(&edit->address);
        edit->all |= edit->address.len && LAST(&edit->address).unit == UNIT_RULE && LAST(&edit->address).last_name.len;
    }
    if (!problem && edit->op != OP_ATTACH && !can_be_found(edit)) {
        problem = "it does not say on which page, or under which rule or heading";
    }
    add_doubt(&reading->head, reading->head.doubt, edit);
    const bool rough = is_rough(clause, edit);
    // "2 points instead of 1" is a correction by itself, and a rule of the game after other prose.
    const Doubt doubt = clause->doubt == DOUBT_PROSE && !reading->prefaced ? DOUBT_NONE : clause->doubt;
    add_doubt(clause, doubt || !rough ? doubt : DOUBT_ROUGH, edit);
    // What is counted inside a place that has no name cannot be counted outside it.
    while (rough && !edit->doubt.len && ends_in_count(&edit->address)) {
        edit->address.len--;
    }
    if (problem) {
        *edit = (Edit){OP_MANUAL,
                       edit->entry,
                       edit->line,
                       edit->address,
                       .new_text = edit->new_text,
                       .problem = str_of(problem),
                       .cost = edit->cost,
                       .trial = edit->trial};
    }
    const Str reason = clause->reason.len ? clause->reason : reading->head.reason;
    edit->reason = builder_text(builder, reason);
    add_bare_figure(arena, clause, edit);
    return edit;
}
