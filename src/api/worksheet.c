// emend.h: all that a program needs to show an edition and settle its edits. docs/json.md lists the keys.
#include "api/call.h"
#include "core/path.h"
#include "core/unicode.h"
#include "core/words.h"
#include "desk/pieces.h"
#include "desk/trial.h"
#include "fixes/apply.h"
#include "read/base64.h"
#include "write/html/template.h"
#include "write/xml/view.h"

typedef struct Worksheet {
    Arena *arena;
    emend_edition *handle;
    const Edition *edition;
    XmlView *view;
    Str answers; // tidy
    const Rewrites *rewrites;
} Worksheet;

static void put_block(const Worksheet *sheet, json_t *object, const Block *block) {
    json_put(object, "block", view_nearest_anchor(sheet->view, block));
}

static void put_versions(const Worksheet *sheet, json_t *root) {
    const Book *book = sheet->edition->book;
    const Strs names = book_versions(book);
    json_t *versions = json_put_array(root, "versions");
    for (size_t i = 0; i < names.len; i++) {
        const VersionInfo info = book_version_info(sheet->arena, book, names.at[i]);
        json_t *version = json_push_object(versions);
        json_put(version, "name", info.name);
        json_put(version, "title", info.title);
        json_put(version, "date", info.date);
    }
}

// The modules that are on once this one has been turned on or off.
static Strs switched(const Worksheet *sheet, Str module) {
    const Edition *edition = sheet->edition;
    const bool is_on = names_have(&edition->modules, module);
    Choice wanted = {edition->version};
    if (!is_on) {
        PUSH(sheet->arena, &wanted.with, module);
    }
    for (const Str *other = edition->modules.at; other < edition->modules.at + edition->modules.len; other++) {
        if (!str_eq(*other, module) && !names_have(&book_module_info(edition->book, *other)->requires, module)) {
            PUSH(sheet->arena, &wanted.with, *other);
        }
    }
    return book_choice_nearest(sheet->arena, edition->book, &wanted).with;
}

static void put_modules(const Worksheet *sheet, json_t *root) {
    const Edition *edition = sheet->edition;
    const Strs names = book_modules(edition->book);
    json_t *modules = json_put_array(root, "modules");
    for (size_t i = 0; i < names.len; i++) {
        const ModuleInfo *info = book_module_info(edition->book, names.at[i]);
        const bool suits = book_choice_with(sheet->arena, edition->book, &(Choice){edition->version}, info->name);
        json_t *module = json_push_object(modules);
        json_put(module, "name", info->name);
        json_put(module, "title", info->title);
        json_set(module, "on", json_boolean(names_have(&edition->modules, info->name)));
        const Strs others = switched(sheet, info->name);
        json_put_strs(module, "switched", &others);
        json_set(module, "suits", json_boolean(suits));
    }
}

static void put_conflicts(const Worksheet *sheet, json_t *root) {
    json_t *conflicts = json_put_array(root, "conflicts");
    for (size_t i = 0; i < sheet->edition->conflicts.len; i++) {
        const Conflict *conflict = &sheet->edition->conflicts.at[i];
        json_t *object = json_push_object(conflicts);
        json_put(object, "text", conflict_message(sheet->arena, conflict));
        put_block(sheet, object, conflict->second->at);
    }
}

static json_t *json_fix(const emend_option *fix) {
    json_t *options = json_array();
    for (; fix->name; fix++) {
        json_t *pair = json_push(options, json_array());
        json_push(pair, json_str(str_of(fix->name)));
        json_push(pair, json_str(str_of(fix->value)));
    }
    return options;
}

static void put_candidate(const Worksheet *sheet, json_t *proposal, const Candidate *candidate) {
    put_block(sheet, proposal, candidate->at);
    json_put_flag(proposal, "is_note", candidate->edit->op == OP_ATTACH);
    json_set(proposal, "shown", json_pieces(sheet->arena, &candidate->rewrites));
}

static json_t *json_question(const Worksheet *sheet, const Outcome *outcome, const emend_question *question) {
    json_t *object = json_object();
    const Str word = str_of(question->word);
    const Strs kinds = split_words(sheet->arena, str_of(question->fixes));
    json_put(object, "matter", str_of(question->matter));
    json_put(object, "word", word);
    json_put_strs(object, "fixes", &kinds);
    json_t *proposals = json_put_array(object, "proposals");
    for (size_t i = 0; question->proposals[i]; i++) {
        const emend_proposal *offered = question->proposals[i];
        json_t *proposal = json_push_object(proposals);
        json_set(proposal, "fix", json_fix(offered->fix));
        json_put(proposal, "text", str_of(offered->text));
        json_put(proposal, "place", str_of(offered->place));
        if (word.len) {
            Rewrite respelling = {NULL, word, str_of(offered->text)};
            json_set(proposal, "shown", json_pieces(sheet->arena, &(Rewrites){&respelling, 1}));
        } else {
            put_candidate(sheet, proposal, &outcome->candidates.at[i]);
        }
    }
    return object;
}

static bool is_answered(const Worksheet *sheet, const SheetResult *result, const Edit *edit) {
    const FixPlaces places = fixes_answering(sheet->arena, book_all_fixes(sheet->edition->book), result->sheet, edit);
    for (size_t i = 0; i < places.len; i++) {
        if (str_eq(path_tidy(sheet->arena, places.at[i].file), sheet->answers)) {
            return true;
        }
    }
    return false;
}

// A guess has no record of the marks around its new text, so the entry is searched for them.
static bool is_in_marks(Arena *arena, const Edit *edit) {
    Str words = fold(arena, edit->new_text);
    const Str first = str_next_word(&words);
    const Str entry = fold(arena, edit->entry ? edit->entry->text : S(""));
    for (const char *mark = "\"'["; *mark && first.len; mark++) {
        if (str_find(entry, str_format(arena, "%c%.*s", *mark, FMT(first))) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// Of an entry that was not understood, only what it has in quotation marks is likely to be meant for the book.
static void put_quotations(Arena *arena, json_t *object, const Edit *edit) {
    const bool is_understood = edit->op < OP_ATTACH && !edit->trial;
    while (edit && !is_understood && (edit->op >= OP_ATTACH || !is_in_marks(arena, edit))) {
        edit = edit->or_else;
    }
    if (edit) {
        json_put(object, "old", edit->old_text);
        json_put(object, "new", edit->new_text);
    }
}

static void put_outcome(const Worksheet *sheet, json_t *object, const SheetResult *result, const Outcome *outcome) {
    const Change *change = outcome->change;
    const Rewrites *made = &sheet->rewrites[change->id];
    json_put(object, "key", outcome_key(sheet->arena, result, outcome));
    json_put(object, "change", change_anchor(sheet->arena, change));
    json_put(object, "status", str_of(status_name(change->status)));
    json_put(object, "cause", str_of(outcome->cause));
    json_put(object, "message", change->message);
    json_put(object, "entry", change->entry);
    json_put_int(object, "line", change->where.line);
    json_put(object, "place", change->place);
    json_put(object, "label", change->label);
    put_block(sheet, object, change->at);
    put_quotations(sheet->arena, object, outcome->edit);
    json_put(object, "fix", change->fix);
    json_put(object, "fix_reason", change->fix_reason);
    json_put_flag(object, "answered", sheet->answers.len && is_answered(sheet, result, outcome->edit));
    json_put_flag(object, "skipped", outcome->edit->skipped);
    json_put_flag(object, "by_position", outcome->by_position);
    if (made->len) {
        json_set(object, "shown", json_pieces(sheet->arena, made));
    }
}

static json_t *json_result(const SheetResult *result) {
    const Layer *layer = result->layer;
    json_t *object = json_object();
    json_put(object, "name", layer->name);
    json_put(object, "title", layer->title);
    json_put(object, "file", layer->file);
    json_put(object, "kind", str_of(xml_name(NAMES_LAYER_KIND, layer->kind)));
    json_put_flag(object, "foreign", result->foreign);
    json_put_strs(object, "notes", &result->notes);
    return object;
}

static void put_edits(const Worksheet *sheet, json_t *root) {
    json_t *sheets = json_put_array(root, "sheets");
    json_t *edits = json_put_array(root, "edits");
    for (size_t i = 0, index = 0; i < sheet->edition->results.len; i++) {
        const SheetResult *result = sheet->edition->results.at[i];
        json_push(sheets, json_result(result));
        for (size_t k = 0; k < result->outcomes.len; k++, index++) {
            json_t *edit = json_push_object(edits);
            json_put_int(edit, "index", (int64_t)index);
            json_put_int(edit, "sheet", (int64_t)i);
            put_outcome(sheet, edit, result, &result->outcomes.at[k]);
            json_t *questions = json_put_array(edit, "questions");
            for (const emend_question *const *one = emend_outcome_at(sheet->handle, index)->questions; *one; one++) {
                json_push(questions, json_question(sheet, &result->outcomes.at[k], *one));
            }
        }
    }
}

static void put_pictures(json_t *root, const PictureFiles *files) {
    json_t *pictures = json_set(root, "pictures", json_object());
    Arena scratch = {0};
    for (size_t i = 0; i < files->contents.len; i++) {
        arena_reset(&scratch);
        const Str data = base64_encode(&scratch, files->contents.at[i]);
        json_put(pictures, files->names_in_order.at[i].p,
                 str_format(&scratch, "data:%.*s;base64,%.*s", FMT(files->types.at[i]), FMT(data)));
    }
    arena_free(&scratch);
}

static bool has_pdf(const Print *print) {
    for (size_t i = 0; i < print->files.len; i++) {
        if (print->files.at[i].format == FORMAT_PDF) {
            return true;
        }
    }
    return false;
}

emend_status emend_worksheet(emend_edition *edition, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    Task task;
    if (!task_start(&task, CTX_OF(edition), NULL, options, (Takes){"text", "pictures answers="}, out)) {
        return EMEND_FAILED;
    }
    Arena *arena = task.ctx->arena;
    Edition *made = edition->edition;
    edition_link(task.ctx, made);
    PictureFiles pictures = {0};
    const Str answers = task_value(&task, "answers");
    const Worksheet sheet = {arena,
                             edition,
                             made,
                             xml_view_worksheet(arena, made, &pictures),
                             answers.len ? path_tidy(arena, answers) : answers,
                             rewrites_by_change(arena, made->doc)};
    Buf html = {.arena = arena};
    if (!template_run(task.ctx, S(""), "desk.xsl", xml_worksheet(sheet.view, made), &html)) {
        return EMEND_FAILED;
    }
    json_t *root = json_object();
    json_put(root, "title", made->title);
    json_put(root, "version", made->version);
    json_set(root, "has_pdf", json_boolean(has_pdf(&made->doc->print)));
    put_versions(&sheet, root);
    put_modules(&sheet, root);
    put_conflicts(&sheet, root);
    put_edits(&sheet, root);
    json_put(root, "html", buf_str(&html));
    if (task_has(&task, "pictures")) {
        put_pictures(root, &pictures);
    }
    json_finish(root, &task.out);
    return task_finish(&task, edition_unsettled(made) > 0, out);
}
