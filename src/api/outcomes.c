// emend.h: what became of each edit, and the questions that it leaves.
#include "api/call.h"

#include <assert.h>

typedef enum Matter { MATTER_UNSETTLED, MATTER_SUSPECT, MATTER_POSITION } Matter;

bool counts_paragraphs(const Edit *edit) {
    const Step *paragraph = address_step(&edit->address, UNIT_PARAGRAPH);
    return paragraph && paragraph > edit->address.at && paragraph[-1].unit == UNIT_PAGE && paragraph->first > 0;
}

static const emend_message *const *question_messages(const Ctx *ctx, const Outcome *outcome, Matter matter,
                                                     const Suspect *suspect) {
    Messages log = {0};
    Ctx kept = {.arena = ctx->arena, .log = &log};
    if (matter == MATTER_UNSETTLED) {
        amend_report_outcome(&kept, outcome, false);
    } else if (matter == MATTER_SUSPECT) {
        amend_report_suspect(&kept, outcome, suspect, true);
    } else {
        amend_report_position(&kept, outcome);
    }
    const emend_message **list = NEW_ARRAY(ctx->arena, const emend_message *, log.len + 1);
    for (size_t i = 0; i < log.len; i++) {
        list[i] = &log.at[i];
    }
    return list;
}

static const emend_option *fix_options(Arena *arena, const char *kind, const char *text, const char *wrong) {
    emend_option *options = NEW_ARRAY(arena, emend_option, 3);
    options[0] = (emend_option){kind, text};
    options[1] = (emend_option){wrong ? "wrong" : NULL, wrong};
    return options;
}

static emend_proposal proposal_of(Arena *arena, const Candidate *candidate) {
    const bool is_note = candidate->edit->op == OP_ATTACH;
    const char *text = str_c(arena, candidate->instruction);
    return (emend_proposal){.fix = fix_options(arena, "read", text, NULL),
                            .text = text,
                            .place = str_c(arena, address_text(arena, &candidate->edit->address)),
                            .file = str_c(arena, candidate->where.file),
                            .line = candidate->where.line,
                            .before = is_note ? "" : str_c(arena, candidate->before),
                            .after = is_note ? "" : str_c(arena, candidate->after)};
}

static const emend_proposal *const *question_proposals(Arena *arena, const Outcome *outcome, const Suspect *suspect) {
    const size_t count = suspect ? suspect->likely.len : outcome->candidates.len;
    const emend_proposal **list = NEW_ARRAY(arena, const emend_proposal *, count + 1);
    for (size_t i = 0; i < count; i++) {
        emend_proposal *proposal = NEW(arena, emend_proposal);
        if (suspect) {
            const char *word = str_c(arena, suspect->likely.at[i]);
            *proposal = (emend_proposal){
                fix_options(arena, "word", word, str_c(arena, suspect->word)), word, "", "", 0, "", ""};
        } else {
            *proposal = proposal_of(arena, &outcome->candidates.at[i]);
        }
        list[i] = proposal;
    }
    return list;
}

static const emend_question *question_of(const Ctx *ctx, const Outcome *outcome, Matter matter,
                                         const Suspect *suspect) {
    static const struct {
        const char *name, *fixes;
    } matters[] = {[MATTER_UNSETTLED] = {"unsettled", "read place base note skip"},
                   [MATTER_SUSPECT] = {"suspect", "confirm word"},
                   [MATTER_POSITION] = {"position", "confirm read place note skip"}};
    assert((matter == MATTER_SUSPECT) == (suspect != NULL));
    Arena *arena = ctx->arena;
    const Edit *edit = outcome->edit;
    const Where where = edit->entry ? edit->entry->where : outcome->change->where;
    const Str entry = edit->entry ? edit->entry->text : S(""); // several may stand on one line
    const char *word = suspect ? str_c(arena, suspect->word) : "";
    const bool by_paragraph = !suspect && counts_paragraphs(edit);
    emend_question *question = NEW(arena, emend_question);
    *question = (emend_question){
        .id = str_format(arena, "%.*s:%u:%.*s:%u:%d:%s", FMT(where.file), where.line, FMT(entry), edit->part,
                         (int)matter, word)
                  .p,
        .matter = matters[matter].name,
        .word = word,
        .fixes = str_format(arena, "%s%s", matters[matter].fixes, by_paragraph ? " paragraph" : "").p,
        .messages = question_messages(ctx, outcome, matter, suspect),
        .proposals = question_proposals(arena, outcome, suspect),
    };
    return question;
}

static const emend_question *const *questions_of(const Ctx *ctx, const SheetResult *result, const Outcome *outcome) {
    const emend_question **list = NEW_ARRAY(ctx->arena, const emend_question *, outcome->doubts.len + 3);
    if (result->foreign || result->layer->kind == LAYER_FIXES) {
        return list;
    }
    size_t count = 0;
    for (; count < outcome->doubts.len; count++) {
        list[count] = question_of(ctx, outcome, MATTER_SUSPECT, &outcome->doubts.at[count]);
    }
    if (status_needs_person(outcome->change->status)) {
        list[count++] = question_of(ctx, outcome, MATTER_UNSETTLED, NULL);
    }
    if (outcome->by_position && !outcome->edit->confirmed) {
        list[count] = question_of(ctx, outcome, MATTER_POSITION, NULL);
    }
    return list;
}

static emend_outcome *show_outcome(Ctx *ctx, const SheetResult *result, const Outcome *outcome) {
    Arena *arena = ctx->arena;
    const Change *change = outcome->change;
    emend_outcome *shown = NEW(arena, emend_outcome);
    *shown = (emend_outcome){.status = status_name(change->status),
                             .file = str_c(arena, change->where.file),
                             .line = change->where.line,
                             .entry = str_c(arena, change->entry),
                             .place = str_c(arena, change->place),
                             .cause = outcome->cause ? outcome->cause : "",
                             .message = str_c(arena, change->message),
                             .questions = questions_of(ctx, result, outcome)};
    return shown;
}

const Outcome *outcome_at(const emend_edition *edition, size_t index, const SheetResult **result) {
    for (size_t i = 0; edition && i < edition->edition->results.len; i++) {
        *result = edition->edition->results.at[i];
        if (index < (*result)->outcomes.len) {
            return &(*result)->outcomes.at[index];
        }
        index -= (*result)->outcomes.len;
    }
    return NULL;
}

const emend_outcome *emend_outcome_at(emend_edition *edition, size_t index) {
    const SheetResult *result = NULL;
    const Outcome *outcome = outcome_at(edition, index, &result);
    emend_outcome *shown = outcome ? map_get_pointer(&edition->shown, outcome) : NULL;
    if (outcome && !shown) {
        Arena *arena = edition->ctx->arena;
        shown = show_outcome(edition->ctx, result, outcome);
        *map_slot(arena, &edition->shown, pointer_key(arena, outcome)) = shown;
    }
    return shown;
}
