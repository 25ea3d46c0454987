#include "sheet/entry.h"

#include "core/limits.h"
#include "sheet/prose.h"

#include <assert.h>

static const char MAY_BE_A_NOTE[] = "it may be a change to the text, or only a note";

// An entry while it is read.
typedef struct Study {
    Builder *builder;
    Chart chart;
    const Parse *parse; // the likeliest that makes sense
    Reading reading;    // of that
    Edits edits;        // its edits, with those of the other parses as their other readings
    Heritage next;
} Study;

static Chart chart_of(const Builder *builder, Str text, bool inches) {
    const LexOptions options = {builder->text, .inches = inches};
    return chart_new(builder->scratch, lex(builder->scratch, str_slice(text, 0, LIMIT_ENTRY_BYTES), options));
}

static bool has_inch_marks(Str text) {
    for (size_t i = 1; i < text.len; i++) {
        if (is_digit(text.p[i - 1]) && (text.p[i] == '"' || str_starts(str_from(text, i), S("”")))) {
            return true;
        }
    }
    return false;
}

static Parses parse_entry(const Builder *builder, Str text, Chart *chart) {
    *chart = chart_of(builder, text, false);
    const Parses parses = chart_recall(builder->shapes, chart, GOAL_ENTRY);
    if (!has_inch_marks(text)) {
        return parses;
    }
    Chart other = chart_of(builder, text, true);
    const Parses others = chart_recall(builder->shapes, &other, GOAL_ENTRY);
    if (others.len == 0 || (parses.len && parses.at[0].cost <= others.at[0].cost)) {
        return parses;
    }
    *chart = other;
    return others;
}

static bool same_reading(Arena *arena, const Edit *a, const Edit *b) {
    return a->op == b->op && str_eq(a->subject, b->subject) && str_eq(a->new_text, b->new_text) &&
           str_eq(a->old_text, b->old_text) && str_eq(edit_instruction(arena, a), edit_instruction(arena, b));
}

static void add_reading(Arena *scratch, Edit *first, Edit *other) {
    Edit *last = first;
    for (; last->or_else; last = last->or_else) {
        if (same_reading(scratch, last, other)) {
            return;
        }
    }
    if (other->op != OP_MANUAL && !same_reading(scratch, last, other)) {
        last->or_else = other;
    }
}

static bool in_doubt(const Edits *edits) { return edits->len && edits->at[0]->doubt.len; }

// A parse that finds fewer or more edits than the likeliest is another story, and cannot stand in for one of them.
static void read_parses(Study *study, const Parses *parses) {
    const Builder *builder = study->builder;
    for (size_t i = 0; i < parses->len; i++) {
        const Parse *parse = &parses->at[i];
        if (study->parse && parse->cost > study->parse->cost + COST_WINDOW) {
            return;
        }
        const Reading reading = reading_of(builder->scratch, &study->chart.tokens, parse);
        Edits edits;
        Heritage next;
        if (!reading_edits(builder, &reading, &edits, &next)) {
            continue;
        }
        const bool is_surer =
            study->parse && parse->cost == study->parse->cost && in_doubt(&study->edits) && !in_doubt(&edits);
        if (!study->parse || is_surer) {
            study->parse = parse;
            study->reading = reading;
            study->edits = edits;
            study->next = next;
            continue;
        }
        for (size_t k = 0; k < edits.len && edits.len == study->edits.len; k++) {
            add_reading(builder->scratch, study->edits.at[k], edits.at[k]);
        }
    }
}

// Whether no rule of a game could be worded so.
static bool is_plain_instruction(const Study *study) {
    const Clause *first = study->reading.clauses.at;
    const bool marks_words = first->side && first->news.len && first->news.at[0].traits & (TRAIT_PARENS | TRAIT_QUOTE);
    for (size_t i = 0; i < study->edits.len; i++) {
        if ((!study->edits.at[i]->trial || marks_words) && first->verb != VERB_MANUAL) {
            return !study->reading.prefaced;
        }
    }
    return false;
}

Edit *edit_for_person(Arena *arena, Edit *reading) {
    Edit *edit = NEW(arena, Edit);
    *edit = (Edit){OP_MANUAL,
                   reading->entry,
                   reading->line,
                   reading->address,
                   .new_text = reading->new_text,
                   .label = reading->label,
                   .reason = reading->reason,
                   .problem = reading->doubt,
                   .stuck_at = reading->stuck_at,
                   .part = reading->part,
                   .or_else = reading};
    return edit;
}

void entry_keep(Builder *builder, Edit *edit) {
    assert(edit);
    edit = edit->doubt.len && !builder->heritage.settles ? edit_for_person(builder->arena, edit) : edit;
    for (Edit *reading = edit; reading; reading = reading->or_else) {
        reading->part = (uint32_t)(builder->edits->len - builder->entry_start + 1);
        reading->line_count = reading->lines ? reading->line_count : 0;
    }
    PUSH(builder->arena, builder->edits, edit);
}

static Scope scope_of(const Builder *builder, const Reading *reading) {
    return reading->part.len ? reading->scope : builder->heritage.scope;
}

static void keep_all(Builder *builder, const Reading *reading, const Edits *edits, const Heritage *next) {
    const Heritage *heritage = &builder->heritage;
    const Str label = text_keep(builder->arena, builder->text, reading->label, false);
    const Str part =
        reading->part.len ? text_keep(builder->arena, builder->text, reading->part, false) : heritage->part;
    for (size_t i = 0; i < edits->len; i++) {
        for (Edit *edit = edits->at[i]; edit; edit = edit->or_else) {
            edit->label = label.len || edit->op != OP_ATTACH ? label : heritage->label;
            edit->gist = reading->gist ? reading->gist : heritage->gist;
            edit->scope = scope_of(builder, reading);
            edit->scope_name = edit->scope ? part : S("");
        }
        entry_keep(builder, edits->at[i]);
    }
    builder->heritage = *next;
}

static void doubt_all(const Edits *edits, const char *why) {
    for (size_t i = 0; i < edits->len; i++) {
        for (Edit *edit = edits->at[i]; edit; edit = edit->or_else) {
            edit->doubt = edit->doubt.len ? edit->doubt : str_of(why);
        }
    }
}

// After a sentence that says what is wrong, an order that quotes nothing may be a rule of the game.
static void doubt_unquoted(const Edits *edits) {
    for (size_t i = 0; i < edits->len; i++) {
        const Edit *edit = edits->at[i];
        if (edit->op == OP_REMOVE && edit->old_text.len == 0) {
            doubt_all(&(Edits){&edits->at[i], 1, 1}, MAY_BE_A_NOTE);
        }
    }
}

static void keep_instructions(Study *study) {
    Builder *builder = study->builder;
    builder->entry->roles = reading_roles(builder->arena, &study->chart.tokens, study->parse, WORD_NONE);
    if (builder->heritage.withheld) {
        doubt_all(&study->edits, "it stands under a heading that withdraws or limits it");
    }
    keep_all(builder, &study->reading, &study->edits, &study->next);
}

// What is about the map or the counters changes no rule, however it is worded.
static void keep_for_pieces(Study *study, Prose *prose) {
    Builder *builder = study->builder;
    Reading *reading = &prose->reading;
    Edit *note = edit_new(builder, OP_ATTACH, builder->entry->text);
    const bool headed = reading->part.len && reading->head.mentions.len == 0 && prose->body.len;
    const Str words = headed ? prose->body : tokens_text(&study->chart.tokens, 0, study->chart.tokens.len - 1);
    note->new_text = text_keep(builder->arena, builder->text, words, false);
    text_keep_lines(builder->arena, builder->text, words, note);
    reading->label = headed ? reading->part : S("");
    Heritage next = builder->heritage;
    next.previous = next.section;
    keep_all(builder, reading, &(Edits){&note, 1, 1}, &next);
    note->label = note->label.len ? note->label : builder->heritage.part;
}

static void keep_notes(Study *study, Prose *prose) {
    Builder *builder = study->builder;
    Heritage next;
    const Edits notes = prose_notes(builder, prose, &study->chart.tokens, &next);
    if (study->edits.len == 1 && notes.len == 1 && study->edits.at[0]->op != OP_MANUAL && !prose->question) {
        doubt_all(&study->edits, MAY_BE_A_NOTE);
        notes.at[0]->or_else = study->edits.at[0];
    }
    if (prose->question) {
        prose->reading.label = prose->reading.label.len ? prose->reading.label : S("Q&A");
        prose->reading.gist = GIST_QUESTION;
    }
    keep_all(builder, &prose->reading, &notes, &next);
}

static void keep_prose(Study *study, Prose *prose) {
    Builder *builder = study->builder;
    const Tokens *tokens = &study->chart.tokens;
    const char *problem = prose_problem(builder, prose);
    const bool for_pieces = scope_of(builder, &prose->reading) == SCOPE_PIECES;
    if (problem && study->parse && !for_pieces) {
        if (study->reading.prefaced && study->reading.gist == GIST_EXPLAINS) {
            doubt_unquoted(&study->edits);
        }
        if (study->edits.len == 1) {
            prose_guess(builder, prose, tokens, study->edits.at[0]);
        }
        keep_instructions(study);
        return;
    }
    builder->entry->roles =
        reading_roles(builder->arena, tokens, &prose->head, problem && !for_pieces ? WORD_UNREAD : WORD_NEW);
    if (for_pieces) {
        keep_for_pieces(study, prose);
    } else if (problem) {
        Heritage next;
        Edit *edit = prose_manual(builder, prose, tokens, problem, &next);
        keep_all(builder, &prose->reading, &(Edits){&edit, 1, 1}, &next);
    } else {
        keep_notes(study, prose);
    }
}

void entry_build(Builder *builder, Str text) {
    if (builder->heritage.settles && str_istarts(text, S(FROM_THE_TOP))) {
        builder->heritage = (Heritage){.settles = true};
        text = str_from(text, strlen(FROM_THE_TOP));
    }
    Study study = {builder};
    const Parses parses = parse_entry(builder, text, &study.chart);
    read_parses(&study, &parses);
    if (study.parse && (is_plain_instruction(&study) || (builder->heritage.settles && !study.reading.label.len)) &&
        scope_of(builder, &study.reading) != SCOPE_PIECES) {
        keep_instructions(&study);
        return;
    }
    Prose prose = prose_of(builder, &study.chart);
    keep_prose(&study, &prose);
}

Edits entry_read_alone(Arena *arena, const Entry *entry, Str instruction) {
    Arena scratch = {0};
    Shapes shapes = {0};
    Edits edits = {0};
    Builder builder = {
        arena, &scratch, &(SheetText){0}, &shapes, &edits, .entry = NEW(arena, Entry), .heritage.settles = true};
    *builder.entry = *entry;
    entry_build(&builder, instruction);
    arena_free(&scratch);
    arena_free(&shapes.arena);
    assert(edits.len);
    return edits;
}

bool entry_build_reading(Builder *builder, const Reading *reading) {
    Edits edits;
    Heritage next;
    if (!reading_edits(builder, reading, &edits, &next)) {
        return false;
    }
    keep_all(builder, reading, &edits, &next);
    return true;
}

static const Step *innermost_step(const Reading *reading) {
    const Mentions *lists[] = {&reading->head.mentions, &LAST(&reading->clauses).mentions};
    const Step *innermost = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i]->len; k++) {
            const Step *step = &LAST(&lists[i]->at[k].steps);
            innermost = !innermost || unit_rank(step->unit) >= unit_rank(innermost->unit) ? step : innermost;
        }
    }
    return innermost;
}

Opening entry_opening(const Builder *builder, Str text) {
    Chart chart;
    const Parses parses = parse_entry(builder, text, &chart);
    if (parses.len == 0) {
        return (Opening){0};
    }
    const Reading reading = reading_of(builder->scratch, &chart.tokens, parses.at);
    const Clause *clause = &LAST(&reading.clauses);
    const Operands *texts = clause->news.len ? &clause->news : &clause->olds;
    const Step *step = innermost_step(&reading);
    const Unit unit = clause->adds || !step ? clause->adds : step->unit;
    const bool is_sure = (!clause->trial || clause->side) && clause->verb != VERB_MANUAL;
    const bool lacks_text = clause->doubt && str_last(text) == ':';
    Opening opening = {is_sure && !lacks_text, reading.prefaced, clause->verb == VERB_DELETE};
    opening.in_block = texts->len && LAST(texts).is_block && clause->reason.len == 0;
    opening.small = unit >= UNIT_TITLE && unit != UNIT_TABLE && unit != UNIT_ROW;
    opening.small = opening.small || clause->anchors.len;
    opening.several = clause->plural || (step && !clause->adds && (step->last || step->last_name.len));
    opening.single = unit == UNIT_PARAGRAPH || unit == UNIT_ITEM || unit == UNIT_ROW;
    return opening;
}

bool title_read(const Builder *builder, Str text, Reading *reading, Address *address) {
    Chart chart = chart_of(builder, text, false);
    const Parses parses = chart_recall(builder->shapes, &chart, GOAL_HEADING);
    for (size_t i = 0; i < parses.len; i++) {
        *reading = reading_of(builder->scratch, &chart.tokens, &parses.at[i]);
        Addresses addresses;
        Heritage next;
        if (reading_addresses(builder, reading, &addresses, &next)) {
            *address = reading->head.mentions.len ? next.previous : (Address){0};
            return true;
        }
    }
    return false;
}
