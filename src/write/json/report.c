// The outcome of every edit, as JSON.
#include "write/json/book.h"

#include "doc/outline.h"
#include "write/json/edits.h"

static void put_found(Arena *arena, const Doc *doc, const Block *block, json_t *edit) {
    json_t *found = json_object();
    const Where where = block_where(doc, block);
    const Line *line = block_line(doc, block);
    json_put(found, "file", where.file);
    json_put_int(found, "line", where.line);
    json_put(found, "page", line ? doc->print.pages.at[line->page].label : S(""));
    json_put(found, "in", block_place_name(arena, block));
    json_object_set_new(edit, "at", found);
}

static json_t *json_outcome(Arena *arena, const Doc *doc, const Outcome *outcome) {
    const Change *change = outcome->change;
    json_t *edit = json_edit(arena, outcome->edit);
    json_put_int(edit, "id", change->id);
    json_put(edit, "status", str_of(status_name(change->status)));
    json_put(edit, "message", change->message);
    json_put(edit, "nearest", outcome->nearest);
    if (outcome->conflict) {
        json_put_int(edit, "conflicts_with", outcome->conflict->id);
    }
    if (outcome->suspects.len) {
        json_put_strs(edit, "suspect_words", &outcome->suspects);
    }
    if (outcome->unread.len) {
        json_put_strs(edit, "unread", &outcome->unread);
    }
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
    json_put(root, "title", edition->title);
    json_put(root, "version", edition->version);
    json_put_strs(root, "modules", &edition->modules);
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
        json_t *sheet = json_sheet(arena, result->sheet);
        json_array_append_new(sheets, sheet);
        json_put(sheet, "counting", counting_name(arena, &result->counting));
        json_t *edits = json_put_array(sheet, "edits");
        for (size_t j = 0; j < result->outcomes.len; j++) {
            json_array_append_new(edits, json_outcome(arena, edition->doc, &result->outcomes.at[j]));
        }
    }
    return root;
}

void write_report(Ctx *ctx, const Edition *edition, Stage since, Buf *out) {
    json_finish(json_report(ctx->arena, edition, since), out);
}
