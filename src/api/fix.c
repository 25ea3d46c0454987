// emend.h: the fixes that answer an edit's questions.
#include "api/call.h"
#include "core/unicode.h"
#include "desk/answer.h"
#include "write/xml/tree.h"

#include <assert.h>

#define HALF "The deletion goes with the new text that is to follow it."

// The text is the paragraph's number in `emend show`, or its first words.
static ParagraphFix paragraph_meant(const Edit *edit, Str text) {
    int64_t number = 0;
    const bool counted = str_to_int(text, &number) && number > 0 && number < INT32_MAX;
    return (ParagraphFix){
        .page = address_step(&edit->address, UNIT_PAGE)->name,
        .sheet_paragraph = address_step(&edit->address, UNIT_PARAGRAPH)->first,
        .book_paragraph = counted ? (int32_t)number : 0,
        .begins = counted ? S("") : str_trim_set(text, "\""),
    };
}

static bool take_fix(const Task *task, Fix *fix) {
    static const char *const kinds[] = {[FIX_READ] = "read",   [FIX_PLACE] = "place",         [FIX_WORD] = "word",
                                        [FIX_NOTE] = "note",   [FIX_SKIP] = "skip",           [FIX_CONFIRM] = "confirm",
                                        [FIX_TYPED] = "words", [FIX_PARAGRAPH] = "paragraph", [FIX_BASE] = "base"};
    size_t count = task_has(task, "undo");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (task_has(task, kinds[kind])) {
            fix->kind = (FixKind)kind;
            fix->text = task_value(task, kinds[kind]);
            count++;
        }
    }
    const bool by_paragraph = fix->kind == FIX_PARAGRAPH;
    const bool is_typed = fix->kind == FIX_TYPED;
    const bool has_place = task_has(task, "block") ? is_typed || (fix->kind == FIX_NOTE && !fix->text.len) : !is_typed;
    const bool has_strays = !is_typed && options_given(task->options, "before old last-block after also misread");
    if (count != 1 || !fix->edit->entry || !has_place || has_strays ||
        (by_paragraph && !counts_paragraphs(fix->edit))) {
        return false;
    }
    if (by_paragraph) {
        fix->paragraph = paragraph_meant(fix->edit, fix->text);
    }
    fix->typing = (Typing){.also = task_has(task, "also"), .misread = task_has(task, "misread")};
    return true;
}

// A fix that would spoil its file is not added. The place of the fault is in a text that the user has not seen.
static bool reads_back(Ctx *ctx, const Fix *fix) {
    if (utf8_invalid_at(fix_text(ctx->arena, fix)) != NOT_FOUND) {
        return fail(ctx, NOWHERE, MSG_ANSWER_NOT_UTF8);
    }
    Ctx trial = ctx_trial(ctx, ctx->arena);
    if (fixes_add(&trial, S(""), S(""), fix, &(Str){0})) {
        return true;
    }
    assert(trial.log->len > 0);
    Message fault = trial.log->at[0];
    fault.line = 0;
    report_again(ctx, &fault);
    return false;
}

// Leaves `*block` alone if the option is absent.
static bool take_block(const Task *task, const XmlView *view, const char *option, const Block **block) {
    const Str id = task_value(task, option);
    *block = task_has(task, option) ? view_block_named(view, id) : *block;
    return *block || !task_has(task, option) || fail(task->ctx, NOWHERE, MSG_BLOCK_UNKNOWN, FMT(id));
}

// Words the fix for what was done at a block of the worksheet.
static emend_status place_fix(const Task *task, const Question *question, Fix *fix) {
    const XmlView *view = xml_view_worksheet(task->ctx->arena, question->edition, NULL);
    Selected selected = {
        .before = task_value(task, "before"), .old = task_value(task, "old"), .after = task_value(task, "after")};
    if (!take_block(task, view, "block", &selected.block) ||
        !take_block(task, view, "last-block", &selected.last_block)) {
        return EMEND_FAILED;
    }
    const bool done = fix->kind == FIX_TYPED ? answer_with_words(task->ctx, question, &selected, fix->text, fix)
                                             : answer_with_note(task->ctx, question, selected.block, fix);
    return done ? EMEND_WELL : EMEND_NEEDS_PERSON;
}

// The deletion that an edit's new text is to follow, if that was held back or skipped with it; else NULL.
static const Edit *first_half(const Question *question) {
    const Outcome *outcome = question->outcome;
    const Outcome *before = outcome > question->result->outcomes.at ? outcome - 1 : NULL;
    if (!before || before->edit->entry != outcome->edit->entry) {
        return NULL;
    }
    const bool is_held = str_eq(str_of(before->cause), S("follower-unplaced"));
    const bool went_with_it = before->edit->skipped && str_find(before->change->fix_reason, S(HALF)) != NOT_FOUND;
    return is_held || went_with_it ? before->edit : NULL;
}

static emend_status undo(const Task *task, const Question *question, Str *text) {
    Ctx *ctx = task->ctx;
    const Str file = task_value(task, "output");
    const size_t length = text->len;
    const Edit *half = question->outcome->edit->skipped ? first_half(question) : NULL;
    if (!fixes_drop(ctx, file, *text, question->result->sheet, question->outcome->edit, text) ||
        (half && !fixes_drop(ctx, file, *text, question->result->sheet, half, text))) {
        return EMEND_FAILED;
    }
    return text->len != length || fail(ctx, NOWHERE, MSG_UNDO_IDLE) ? EMEND_WELL : EMEND_NEEDS_PERSON;
}

static emend_status add(const Task *task, const Question *question, Fix *fix, Str *text) {
    Ctx *ctx = task->ctx;
    const Str file = task_value(task, "output");
    const bool is_of_base = fix->kind == FIX_TYPED && (fix->typing.misread || question_is_of_base(question));
    if (fix->kind < FIX_PARAGRAPH && !is_of_base && !fix->edit->entry->parts) {
        report(ctx, NOWHERE, MSG_FIX_OUT_OF_REACH);
        return EMEND_NEEDS_PERSON;
    }
    const emend_status status = task_has(task, "block") ? place_fix(task, question, fix) : EMEND_WELL;
    if (status != EMEND_WELL) {
        return status;
    }
    if (!reads_back(ctx, fix)) {
        return EMEND_NEEDS_PERSON;
    }
    // To skip only the new text would let the deletion through.
    const Edit *half = fix->kind == FIX_SKIP ? first_half(question) : NULL;
    if (half && !half->skipped && !fixes_add(ctx, file, *text, &(Fix){FIX_SKIP, fix->sheet, half, S(HALF)}, text)) {
        return EMEND_FAILED;
    }
    return fixes_add(ctx, file, *text, fix, text) ? EMEND_WELL : EMEND_FAILED;
}

emend_status emend_fix(emend_edition *edition, size_t index, const emend_option *options, emend_bytes *fixes) {
    IN_C_LOCALE;
    const Takes takes = {"text", "read= place= word= paragraph= base= note= skip= confirm wrong= why= undo "
                                 "words= block= before= old= last-block= after= also misread"};
    Task task;
    if (!task_start(&task, CTX_OF(edition), NULL, options, takes, &(emend_bytes){0})) {
        return EMEND_FAILED;
    }
    Question question = {edition->edition, &edition->choice};
    question.outcome = outcome_at(edition, index, &question.result);
    if (!question.outcome) {
        report(task.ctx, NOWHERE, MSG_FIX_UNSUITED);
        return EMEND_FAILED;
    }
    Fix fix = {.sheet = question.result->sheet,
               .edit = question.outcome->edit,
               .wrong = task_value(&task, "wrong"),
               .reason = task_value(&task, "why")};
    if (!take_fix(&task, &fix)) {
        report(task.ctx, question.outcome->change->where, MSG_FIX_UNSUITED);
        return EMEND_FAILED;
    }
    // A correction of the base is nothing but its fix.
    const bool undoes = task_has(&task, "undo") || (fix.kind == FIX_SKIP && question_is_of_base(&question));
    Str text = {fixes->data, fixes->size};
    const emend_status status = undoes ? undo(&task, &question, &text) : add(&task, &question, &fix, &text);
    if (status == EMEND_WELL) {
        *fixes = (emend_bytes){text.p, text.len};
    }
    return status;
}
