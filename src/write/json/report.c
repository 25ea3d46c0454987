// The outcome of every edit, as JSON.
#include "write/json/book.h"

#include "doc/outline.h"
#include "write/changes.h"
#include "write/json/edits.h"

static void put_found(Arena *arena, const Doc *doc, const Block *block, json_t *edit) {
    json_t *found = json_set(edit, "at", json_object());
    const Where where = block_where(doc, block);
    json_put(found, "file", where.file);
    json_put_int(found, "line", where.line);
    json_put(found, "page", line_page_label(doc, block_line_index(doc, block)));
    json_put(found, "in", block_place_name(arena, block));
}

static json_t *json_outcome(Arena *arena, const Doc *doc, const Outcome *outcome) {
    const Change *change = outcome->change;
    json_t *edit = json_edit(arena, outcome->edit);
    json_put_int(edit, "id", change->id);
    json_put(edit, "status", str_of(status_name(change->status)));
    json_put(edit, "message", change->message);
    json_put(edit, "nearest", outcome->nearest);
    json_put_count(edit, "conflicts_with", outcome->conflict ? outcome->conflict->id : 0);
    json_put_any(edit, "suspect_words", &outcome->suspects);
    json_put_any(edit, "unread", &outcome->unread);
    json_t *proposals = status_needs_person(change->status) ? json_put_array(edit, "proposals") : NULL;
    for (size_t i = 0; proposals && i < outcome->candidates.len; i++) {
        const Candidate *candidate = &outcome->candidates.at[i];
        json_t *proposal = json_push_object(proposals);
        json_put(proposal, "instruction", candidate->instruction);
        json_put(proposal, "before", candidate->before.len ? candidate->before : S("(the end of the book)"));
        json_put(proposal, "after", candidate->after);
    }
    if (change->at) {
        put_found(arena, doc, change->at, edit);
    }
    return edit;
}

json_t *json_report(Arena *arena, const Edition *edition, Stage since) {
    json_t *root = json_object();
    json_put_edition(root, edition);
    json_t *sheets = json_put_array(root, "sheets");
    for (size_t i = 0; i < edition->results.len; i++) {
        const SheetResult *result = edition->results.at[i];
        // What needs a person is never left out.
        bool listed = result->layer->stage > since;
        for (size_t j = 0; j < result->outcomes.len && !listed; j++) {
            listed = status_needs_person(result->outcomes.at[j].change->status);
        }
        if (!listed) {
            continue;
        }
        json_t *sheet = json_push(sheets, json_sheet(arena, result->sheet));
        json_put(sheet, "counting", counting_name(arena, &result->counting));
        json_t *edits = json_put_array(sheet, "edits");
        for (size_t j = 0; j < result->outcomes.len; j++) {
            json_push(edits, json_outcome(arena, edition->doc, &result->outcomes.at[j]));
        }
    }
    return root;
}

void write_report(Ctx *ctx, const Edition *edition, Stage since, Buf *out) {
    json_finish(json_report(ctx->arena, edition, since), out);
}
