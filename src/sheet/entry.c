#include "sheet/entry.h"

#include "core/limits.h"
#include "core/pattern.h"
#include "sheet/placing.h"
#include "sheet/prose.h"

#include <assert.h>

static const char MAY_BE_A_NOTE[] = "it may be a change to the text, or only a note";

// An entry while it is read.
typedef struct Study {
    EditBuilder *builder;
    Chart chart;
    const Parse *parse;   // the likeliest that makes sense
    EntryReading reading; // of that
    Edits edits;          // its edits, with those of the other parses as their other readings
    Address next;         // that the entry after inherits from those
} Study;

static Chart entry_chart(const EditBuilder *builder, Str text, bool inches) {
    return chart_of(builder->scratch, str_slice(text, 0, LIMIT_ENTRY_BYTES), (LexOptions){builder->text, inches});
}

static Parses parse_entry(const EditBuilder *builder, Str text, Chart *chart) {
    PATTERN(INCH_MARK, "\\d[\"”]");
    *chart = entry_chart(builder, text, false);
    const Parses parses = chart_recall(builder->shapes, chart, GOAL_ENTRY);
    if (!pattern_find(&INCH_MARK, text, 0, NULL)) {
        return parses;
    }
    Chart other = entry_chart(builder, text, true);
    const Parses others = chart_recall(builder->shapes, &other, GOAL_ENTRY);
    if (others.len == 0 || (parses.len && parses.at[0].cost <= others.at[0].cost)) {
        return parses;
    }
    *chart = other;
    return others;
}

static bool same_reading(Arena *arena, const Edit *a, const Edit *b) {
    const bool same_words =
        str_eq(a->subject, b->subject) && str_eq(a->new_text, b->new_text) && str_eq(a->old_text, b->old_text);
    return a->op == b->op && same_words && str_eq(edit_instruction(arena, a), edit_instruction(arena, b));
}

static void add_reading(Arena *scratch, Edit *known, Edit *other) {
    while (other->op != OP_MANUAL && !same_reading(scratch, known, other)) {
        if (!known->or_else) {
            known->or_else = other;
            return;
        }
        known = known->or_else;
    }
}

static bool in_doubt(const Edits *edits) { return edits->len && edits->at[0]->doubt.len; }

// A parse that finds fewer or more edits than the likeliest is another story, and cannot stand in for one of them.
static void read_parses(Study *study, const Parses *parses) {
    const EditBuilder *builder = study->builder;
    for (size_t i = 0; i < parses->len; i++) {
        const Parse *parse = &parses->at[i];
        if (study->parse && parse->cost > study->parse->cost + COST_WINDOW) {
            return;
        }
        const EntryReading reading = reading_of(builder->scratch, &study->chart.tokens, parse);
        Edits edits;
        Address next;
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

// The role of each stretch of the text. What follows the parse is prose.
static Roles roles_of(Arena *arena, const Tokens *tokens, const Parse *parse, WordRole of_prose) {
    static const WordRole ROLES[TAGS] = {
        [TAG_CLAUSE] = WORD_OPERATION, [TAG_LABEL] = WORD_LABEL,     [TAG_MARKER] = WORD_LABEL,
        [TAG_REMARK] = WORD_REMARK,    [TAG_PREFACE] = WORD_REMARK,  [TAG_STRAY] = WORD_UNREAD,
        [TAG_PLACE] = WORD_ADDRESS,    [TAG_STEP] = WORD_ADDRESS,    [TAG_SUBJECT] = WORD_ADDRESS,
        [TAG_CUE] = WORD_ADDRESS,      [TAG_CONTEXT] = WORD_ADDRESS, [TAG_ANCHOR] = WORD_ADDRESS,
        [TAG_OLD] = WORD_OLD,          [TAG_UPTO] = WORD_OLD,        [TAG_REFERENCE] = WORD_ADDRESS,
        [TAG_NEW] = WORD_NEW,          [TAG_NUMBER] = WORD_NEW,      [TAG_PAIRED] = WORD_ADDRESS,
    };
    Roles roles = {0};
    for (size_t at = 0, start = 0; at + 1 < tokens->len; at++) {
        WordRole role = at < parse->end ? WORD_NONE : of_prose;
        for (size_t i = 0; i < parse->facts.len && parse->facts.at[i].from <= at; i++) {
            const Fact *fact = &parse->facts.at[i];
            role = at < fact->to && ROLES[fact->tag] ? ROLES[fact->tag] : role;
        }
        const bool closes =
            tokens->at[at].traits & TRAIT_SIGN && tokens->at[at].traits & TRAIT_TIGHT && role <= WORD_OPERATION;
        // What no fact speaks of is in the head, and joins its parts.
        role = role ? role : WORD_ADDRESS;
        if (roles.len == 0 || (role != LAST(&roles).role && !closes)) {
            PUSH(arena, &roles, (RoleSpan){.role = role});
            start = at;
        }
        LAST(&roles).text = tokens_text(tokens, start, at + 1);
    }
    return roles;
}

static Scope scope_of(const EditBuilder *builder, const EntryReading *reading) {
    return reading->part.len ? reading->scope : builder->heritage.scope;
}

static void keep_all(EditBuilder *builder, const EntryReading *reading, const Edits *edits) {
    const Heritage *heritage = &builder->heritage;
    const Str label = builder_text(builder, reading->label);
    const Str part = reading->part.len ? builder_text(builder, reading->part) : heritage->part;
    for (size_t i = 0; i < edits->len; i++) {
        for (Edit *edit = edits->at[i]; edit; edit = edit->or_else) {
            edit->label = label.len || edit->op != OP_ATTACH ? label : heritage->label;
            edit->gist = reading->gist ? reading->gist : heritage->gist;
            edit->scope = scope_of(builder, reading);
            edit->scope_name = edit->scope ? part : S("");
        }
        entry_keep(builder, edits->at[i]);
    }
}

static void add_doubt(Edit *edit, const char *why) {
    for (; edit; edit = edit->or_else) {
        edit->doubt = edit->doubt.len ? edit->doubt : str_of(why);
    }
}

static void keep_instructions(Study *study) {
    EditBuilder *builder = study->builder;
    builder->entry->roles = roles_of(builder->arena, &study->chart.tokens, study->parse, WORD_NONE);
    for (size_t i = 0; i < study->edits.len && builder->heritage.withheld; i++) {
        add_doubt(study->edits.at[i], "it stands under a heading that withdraws or limits it");
    }
    keep_all(builder, &study->reading, &study->edits);
    builder->heritage.previous = study->next;
}

// Instructions that could be prose too, though not a note.
static void keep_unsure(Study *study, const Prose *prose) {
    // After a sentence that says what is wrong, an order that quotes nothing may be a rule of the game.
    for (size_t i = 0; i < study->edits.len && study->reading.prefaced && study->reading.gist == GIST_EXPLAINS; i++) {
        if (study->edits.at[i]->op == OP_REMOVE && study->edits.at[i]->old_text.len == 0) {
            add_doubt(study->edits.at[i], MAY_BE_A_NOTE);
        }
    }
    if (study->edits.len == 1) {
        prose_guess(study->builder, prose, study->edits.at[0]);
    }
    keep_instructions(study);
}

// What is about the map or the counters changes no rule, however it is worded.
static void keep_for_pieces(EditBuilder *builder, Prose *prose) {
    EntryReading *reading = &prose->reading;
    Edit *note = edit_new(builder, OP_ATTACH, builder->entry->text);
    const bool headed = reading->part.len && reading->head.mentions.len == 0 && prose->body.len;
    text_give(builder->arena, builder->text,
              headed ? prose->body : tokens_text(prose->tokens, 0, prose->tokens->len - 1), note);
    reading->label = headed ? reading->part : S("");
    keep_all(builder, reading, &(Edits){&note, 1, 1});
    note->label = note->label.len ? note->label : builder->heritage.part;
    builder->heritage.previous = builder->heritage.section;
}

static void keep_notes(Study *study, Prose *prose) {
    const Edits notes = prose_notes(study->builder, prose);
    if (prose->question) {
        prose->reading.label = prose->reading.label.len ? prose->reading.label : S("Q&A");
        prose->reading.gist = GIST_QUESTION;
    } else if (study->edits.len == 1 && notes.len == 1 && study->edits.at[0]->op != OP_MANUAL) {
        add_doubt(study->edits.at[0], MAY_BE_A_NOTE);
        notes.at[0]->or_else = study->edits.at[0];
    }
    keep_all(study->builder, &prose->reading, &notes);
}

static void keep_prose(Study *study) {
    EditBuilder *builder = study->builder;
    Prose prose = prose_of(builder, &study->chart);
    const bool for_pieces = scope_of(builder, &prose.reading) == SCOPE_PIECES;
    const char *problem = for_pieces ? NULL : prose_problem(builder, &prose);
    builder->entry->roles = roles_of(builder->arena, prose.tokens, &prose.head, problem ? WORD_UNREAD : WORD_NEW);
    if (for_pieces) {
        keep_for_pieces(builder, &prose);
    } else if (!problem) {
        keep_notes(study, &prose);
    } else if (study->parse) {
        keep_unsure(study, &prose);
    } else {
        Edit *edit = prose_manual(builder, &prose, problem);
        keep_all(builder, &prose.reading, &(Edits){&edit, 1, 1});
    }
}

void entry_build(EditBuilder *builder, Str text) {
    if (builder->heritage.settles && str_istarts(text, S(FROM_THE_TOP))) {
        builder->heritage = (Heritage){.settles = true};
        text = str_from(text, strlen(FROM_THE_TOP));
    }
    Study study = {builder};
    const Parses parses = parse_entry(builder, text, &study.chart);
    read_parses(&study, &parses);
    const bool is_meant = builder->heritage.settles && !study.reading.label.len;
    if (study.parse && (is_meant || is_plain_instruction(&study)) &&
        scope_of(builder, &study.reading) != SCOPE_PIECES) {
        keep_instructions(&study);
    } else {
        keep_prose(&study);
    }
}

Edits entry_read_alone(Arena *arena, const Entry *entry, Str instruction) {
    Arena scratch = {0};
    Shapes shapes = {0};
    Edits edits = {0};
    EditBuilder builder = {
        arena, &scratch, &(SheetText){0}, &shapes, &edits, .entry = NEW(arena, Entry), .heritage.settles = true};
    *builder.entry = *entry;
    entry_build(&builder, instruction);
    arena_free(&scratch);
    arena_free(&shapes.arena);
    assert(edits.len);
    return edits;
}

bool entry_build_reading(EditBuilder *builder, const EntryReading *reading) {
    Edits edits;
    if (!reading_edits(builder, reading, &edits, &builder->heritage.previous)) {
        return false;
    }
    keep_all(builder, reading, &edits);
    return true;
}

static const Step *innermost_step(const EntryReading *reading) {
    const StepMentions *lists[] = {&reading->head.mentions, &LAST(&reading->clauses).mentions};
    const Step *innermost = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i]->len; k++) {
            const Step *step = &LAST(&lists[i]->at[k].steps);
            innermost = !innermost || unit_rank(step->unit) >= unit_rank(innermost->unit) ? step : innermost;
        }
    }
    return innermost;
}

Opening entry_opening(const EditBuilder *builder, Str text) {
    Chart chart;
    const Parses parses = parse_entry(builder, text, &chart);
    if (parses.len == 0) {
        return (Opening){0};
    }
    const EntryReading reading = reading_of(builder->scratch, &chart.tokens, parses.at);
    const Clause *clause = &LAST(&reading.clauses);
    const VerbOperands *texts = clause->news.len ? &clause->news : &clause->olds;
    const Step *step = innermost_step(&reading);
    const Unit unit = clause->adds || !step ? clause->adds : step->unit;
    const bool is_sure = (!clause->trial || clause->side) && clause->verb != VERB_MANUAL;
    const bool lacks_text = clause->doubt && str_last(text) == ':';
    Opening opening = {is_sure && !lacks_text, reading.prefaced, clause->verb == VERB_DELETE};
    opening.in_block = texts->len && LAST(texts).is_block && clause->reason.len == 0;
    opening.small = clause->anchors.len || (unit >= UNIT_TITLE && unit != UNIT_TABLE && unit != UNIT_ROW);
    const bool is_range = step && (step->last || step->last_name.len);
    opening.several = clause->plural || (is_range && !clause->adds);
    opening.single = unit == UNIT_PARAGRAPH || unit == UNIT_ITEM || unit == UNIT_ROW;
    return opening;
}

bool title_read(const EditBuilder *builder, Str text, EntryReading *reading, Address *address) {
    Chart chart = entry_chart(builder, text, false);
    const Parses parses = chart_recall(builder->shapes, &chart, GOAL_HEADING);
    for (size_t i = 0; i < parses.len; i++) {
        *reading = reading_of(builder->scratch, &chart.tokens, &parses.at[i]);
        Addresses addresses;
        if (reading_addresses(builder, reading, &addresses)) {
            *address = reading->head.mentions.len ? builder_address(builder, &LAST(&addresses)) : (Address){0};
            return true;
        }
    }
    return false;
}
