#include "amend/messages.h"

#include "amend/base/edits.h"
#include "core/unicode.h"

enum { MOST_LINES = 4, MOST_PLACES = 3 };

// Quotes the lines of an entry, and underlines the first sight of `words` on or after the edit's own line.
static void quote_entry(Ctx *ctx, const Edit *edit, Str words) {
    if (!edit->entry) {
        return;
    }
    Str rest = edit->entry->text;
    uint32_t line = edit->entry->where.line;
    for (size_t shown = 0; rest.len && shown < MOST_LINES; line++) {
        const Str text = str_cut(&rest, '\n');
        const bool is_slice = words.p >= text.p && words.p < text.p + text.len;
        const size_t found = words.len && line >= edit->line ? str_find(text, words) : NOT_FOUND;
        const size_t at = is_slice ? (size_t)(words.p - text.p) : found;
        if (line + 1 < edit->line && rest.len) {
            continue;
        }
        report_excerpt(ctx, line, text, at == NOT_FOUND ? 0 : at, at == NOT_FOUND ? 0 : MIN(text.len, at + words.len));
        words = at == NOT_FOUND ? words : S("");
        shown++;
    }
}

static void quote_book(Ctx *ctx, const Outcome *outcome, bool others) {
    const Glimpse *excerpt = &outcome->excerpt;
    if (excerpt->text.len == 0) {
        return;
    }
    const bool words = excerpt->from < excerpt->to && !outcome->conflict;
    if (words) {
        report(ctx, excerpt->where, MSG_NEAREST_TEXT, FMT(utf8_shorten(ctx->arena, outcome->nearest, 80)));
    } else {
        report(ctx, excerpt->where, MSG_BOOK_READS);
    }
    report_excerpt(ctx, excerpt->where.line, excerpt->text, excerpt->from, excerpt->to);
    size_t shown = 0;
    for (size_t i = 1; i < outcome->candidates.len && words && others && shown++ < MOST_PLACES; i++) {
        const Candidate *candidate = &outcome->candidates.at[i];
        report(ctx, candidate->where, MSG_OTHER_PLACE, FMT(candidate->before));
    }
}

void amend_report_outcome(Ctx *ctx, const Outcome *outcome, bool others) {
    const Change *change = outcome->change;
    const Edit *edit = outcome->edit;
    const bool failed = change->status == STATUS_FAILED;
    const char *colon = change->place.len ? ": " : "";
    if (failed) {
        report(ctx, change->where, MSG_EDIT_FAILED, FMT(change->place), colon, FMT(change->message));
    } else {
        report(ctx, change->where, MSG_EDIT_MANUAL, FMT(change->place), colon, FMT(change->message));
    }
    quote_entry(ctx, edit, failed ? edit_quotation(edit) : edit->stuck_at);
    if (outcome->conflict) {
        const Str entry = fold(ctx->arena, outcome->conflict->entry);
        report(ctx, outcome->conflict->where, MSG_OTHER_EDIT, FMT(outcome->conflict->layer->name));
        report_excerpt(ctx, outcome->conflict->where.line, entry, 0, 0);
    }
    quote_book(ctx, outcome, others);
}

void amend_report_suspect(Ctx *ctx, const Outcome *outcome, const Suspect *suspect, bool quoted) {
    report(ctx, outcome->change->where, MSG_WORD_SUSPECT, FMT(suspect->word),
           outcome->change->status == STATUS_APPLIED ? "went" : "would go", FMT(suspect->likely.at[0]));
    if (quoted) {
        quote_entry(ctx, outcome->edit, suspect->word);
    }
}

void amend_report_position(Ctx *ctx, const Outcome *outcome) {
    const Glimpse *result = &outcome->excerpt;
    report(ctx, outcome->change->where, MSG_APPLIED_BY_POSITION, FMT(outcome->change->place));
    quote_entry(ctx, outcome->edit, S(""));
    report(ctx, result->where, MSG_BOOK_NOW_READS);
    report_excerpt(ctx, result->where.line, result->text, result->from, result->to);
}

void amend_report(Ctx *ctx, const SheetResult *result) {
    const Where where = {result->sheet->file, result->outcomes.len ? result->outcomes.at[0].change->where.line : 0};
    for (size_t i = 0; i < result->notes.len; i++) {
        if (!result->foreign) {
            report(ctx, where, MSG_SHEET_COUNTING, FMT(result->notes.at[i]));
        } else if (i + 1 < result->notes.len) {
            report(ctx, where, MSG_FOREIGN_SIGN, FMT(result->notes.at[i]));
        } else {
            report(ctx, where, MSG_FOREIGN_REFUSED, FMT(result->notes.at[i]));
        }
    }
    for (size_t i = 0; i < result->outcomes.len && !result->foreign; i++) {
        const Outcome *outcome = &result->outcomes.at[i];
        if (status_needs_person(outcome->change->status)) {
            amend_report_outcome(ctx, outcome, true);
        }
        for (size_t s = 0; s < outcome->doubts.len && outcome->change->status == STATUS_APPLIED; s++) {
            amend_report_suspect(ctx, outcome, &outcome->doubts.at[s], false);
        }
    }
}
