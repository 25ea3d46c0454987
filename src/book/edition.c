// Replays a book's fixes, sheets, modules and commentaries over a fresh document.
#include "book/replay.h"
#include "core/file.h"
#include "diff/mark.h"
#include "shape/shape.h"

#include <assert.h>

Amender *replay_amender(Replay *replay) {
    if (!replay->amender) {
        replay->amender = amender_new(replay->ctx, replay->edition->doc);
    }
    return replay->amender;
}

const Layer *replay_layer(Replay *replay, const Layer *layer, const CitesRules *cites) {
    assert(replay->citings.len == replay->edition->doc->layers.len);
    PUSH(replay->ctx->arena, &replay->citings, cites);
    return doc_add_layer(replay->edition->doc, layer);
}

void edition_add_source(Edition *edition, const SourceFile *file) {
    for (size_t i = 0; i < edition->sources.len; i++) {
        if (str_eq(edition->sources.at[i].path, file->path)) {
            return;
        }
    }
    PUSH(edition->doc->arena, &edition->sources, *file);
}

static void add_source(Edition *edition, Str path) {
    const SourceFile *file = map_get(&edition->book->read, path);
    if (file) {
        edition_add_source(edition, file);
    }
}

// The stage at which the text is that version of its own printing. A sheet that was replaced counts as not issued.
static Stage stage_of(const Replay *replay, Version version) {
    Stage stage = replay->base_stage;
    for (size_t i = 0; i < MIN(version.issues, replay->stages.len); i++) {
        stage = MAX(stage, replay->stages.at[i]);
    }
    return stage;
}

static bool lay(Replay *replay, const Issue *issue, LayerKind kind, Str name) {
    Ctx *ctx = replay->ctx;
    Edition *edition = replay->edition;
    const Book *book = edition->book;
    const Sheet *sheet = issue->sheet;
    AmendOptions options = {.counting = book->options.counting, .fixes = &book->fixes, .force = book->options.force};
    if (!options.counting && sheet != &book->fixes.base) {
        options.counting = issue->counting ? issue->counting : book->counting;
    }
    if (kind == LAYER_MODULE) {
        options.builds_on = book_module_info(book, name)->requires;
    }
    Version addressed;
    if (issue->addresses.len && version_find(ctx, book, issue->where, issue->addresses, &addressed)) {
        options.addresses = stage_of(replay, addressed);
    }
    PlacedSheet plan = place_passages(replay, issue, kind == LAYER_FIXES && sheet != &book->fixes.base);
    Layer template = {.kind = kind, .name = name, .title = sheet->title, .date = sheet->date, .file = sheet->file};
    const Layer *layer = replay_layer(replay, &template, &issue->cites);
    SheetResult *result = amend_sheet(replay_amender(replay), plan.sheet, layer, &options);
    PUSH(ctx->arena, &edition->results, result);
    add_source(edition, sheet->file);
    return place_finish(replay, &plan, result, &issue->cites);
}

static bool lay_reprints(Replay *replay, const Issues *issues) {
    for (size_t i = 0; i < issues->len; i++) {
        bool any = false;
        for (size_t j = 0; j < issues->at[i]->placements.len; j++) {
            any |= issues->at[i]->placements.at[j].treatment == TREAT_AS_REPRINT;
        }
        if (any && !lay(replay, issues->at[i], LAYER_FIXES, S("reprint"))) {
            return false;
        }
    }
    return true;
}

// What mends the user's copy of the base, and so belongs to every version.
static bool lay_base(Replay *replay) {
    Book *book = replay->edition->book;
    if (book->fixes.base.edits.len) {
        Issue *fixes = NEW(replay->ctx->arena, Issue);
        fixes->sheet = &book->fixes.base;
        if (!lay(replay, fixes, LAYER_FIXES, S("fixes"))) {
            return false;
        }
    }
    bool ok = lay_reprints(replay, &replay->version.printing->issues);
    for (size_t i = 0; ok && i < book->modules.len; i++) {
        ok = lay_reprints(replay, &book->modules.at[i]->issues);
    }
    replay->base_stage = (Stage)replay->edition->doc->layers.len;
    return ok;
}

static bool is_replaced(Version version, size_t index) {
    const Issues *issues = &version.printing->issues;
    for (size_t i = index + 1; i < version.issues; i++) {
        if (names_have(&issues->at[i]->replaces, issues->at[index]->sheet->version)) {
            return true;
        }
    }
    return false;
}

static bool lay_sheets(Replay *replay) {
    for (size_t i = 0; i < replay->version.issues; i++) {
        const Issue *issue = replay->version.printing->issues.at[i];
        bool replaced = is_replaced(replay->version, i);
        if (!replaced && !lay(replay, issue, LAYER_SHEET, issue->sheet->version)) {
            return false;
        }
        PUSH(replay->ctx->arena, &replay->stages, replaced ? 0 : (Stage)replay->edition->doc->layers.len);
    }
    return true;
}

static bool lay_modules(Replay *replay) {
    const Edition *edition = replay->edition;
    for (size_t i = 0; i < edition->modules.len; i++) {
        const Module *module = module_named(edition->book, edition->modules.at[i]);
        for (size_t j = 0; j < module->issues.len; j++) {
            if (!lay(replay, module->issues.at[j], LAYER_MODULE, module->info.name)) {
                return false;
            }
        }
    }
    return true;
}

static Doc *read_printing(Ctx *ctx, const Book *book, Printing *printing) {
    ReadOptions options = book_read_options(book, printing->files.at[0]);
    options.page_map = book->options.read.page_map.len ? book->options.read.page_map : printing->page_map;
    options.words_only = book->options.read.words_only;
    // Each edition reads the files afresh, and what is to be said of them has been said.
    Messages *log = ctx->log;
    Messages repeated = {0};
    ctx->log = printing->was_read ? &repeated : log;
    Doc *doc = printing->print ? shape_doc(ctx, printing->print) : read_doc(ctx, &printing->files, &options);
    ctx->log = log;
    if (!doc) {
        report_all(ctx, &repeated);
    }
    printing->was_read = doc != NULL;
    for (size_t i = 0; doc && !printing->print && i < doc->print.files.len; i++) {
        if (doc->print.files.at[i].format == FORMAT_PDF) {
            printing->print = &doc->print;
        }
    }
    return doc;
}

// A base in emend's own XML may already be the result of some sheets, and then goes by the name of the last.
static void name_printing(Arena *arena, Book *book, Printing *printing, const Doc *doc) {
    for (size_t i = doc->layers.len; !printing->name.len && i-- > 0;) {
        if (doc->layers.at[i]->kind == LAYER_SHEET) {
            printing->name = doc->layers.at[i]->name;
            book->version_names = version_names(arena, book);
        }
    }
}

Edition *edition_plain(Ctx *ctx, Book *book, Version version) {
    Doc *doc = read_printing(ctx, book, version.printing);
    if (!doc) {
        return NULL;
    }
    name_printing(ctx->arena, book, version.printing, doc);
    Edition *edition = NEW(ctx->arena, Edition);
    Replay *replay = NEW(ctx->arena, Replay);
    *edition = (Edition){.book = book, .doc = doc, .version = version_name(version), .replay = replay};
    *replay = (Replay){.ctx = ctx, .edition = edition, .version = version};
    edition->title = book->title.len ? book->title : doc->title;
    edition->title = edition->title.len ? edition->title : path_stem(version.printing->files.at[0]);
    // A base in emend's own XML comes with layers.
    for (size_t i = 0; i < doc->layers.len; i++) {
        PUSH(ctx->arena, &replay->citings, NULL);
    }
    for (size_t i = 0; i < doc->print.files.len; i++) {
        edition_add_source(edition, &doc->print.files.at[i]);
    }
    for (size_t i = 0; i < book->own_files.len; i++) {
        add_source(edition, book->own_files.at[i]);
    }
    return lay_base(replay) && lay_sheets(replay) ? edition : NULL;
}

Edition *book_edition(Ctx *ctx, Book *book, const Choice *choice) {
    Version version;
    Strs modules;
    if (!version_find(ctx, book, (Where){.file = book->path}, choice->as_of, &version) ||
        !modules_choose(ctx, book, &choice->with, version_name(version), &modules)) {
        return NULL;
    }
    Edition *edition = edition_plain(ctx, book, version);
    if (!edition) {
        return NULL;
    }
    edition->modules = modules;
    if (!lay_modules(edition->replay)) {
        return NULL;
    }
    conflicts_find(edition->replay);
    asides_attach(edition->replay);
    for (size_t i = 0; i < book->commentaries.len; i++) {
        if (!commentary_attach(edition->replay, &book->commentaries.at[i])) {
            return NULL;
        }
    }
    return edition;
}

void edition_propose(Edition *edition) {
    const Layer *unconfirmed = NULL;
    for (size_t i = 0; i < edition->results.len; i++) {
        amend_propose(replay_amender(edition->replay), edition->results.at[i], &unconfirmed);
    }
}

// Gives the edition an earlier printing's text as its history, under a first layer that stands for the new printing.
static bool mark_since(Replay *replay, Version earlier) {
    Ctx *ctx = replay->ctx;
    Edition *edition = replay->edition;
    const Edition *old = edition_plain(ctx, edition->book, earlier);
    Diff *diff = old ? diff_docs(ctx, old->doc, edition->doc, NULL) : NULL;
    if (!diff) {
        return false;
    }
    const Printing *printing = replay->version.printing;
    diff_mark(
        diff, edition->doc,
        &(Layer){.kind = LAYER_SHEET, .name = printing->name, .date = printing->date, .file = printing->files.at[0]});
    PUSH(ctx->arena, &replay->citings, NULL);
    for (size_t i = replay->citings.len - 1; i > 0; i--) {
        replay->citings.at[i] = replay->citings.at[i - 1];
    }
    replay->citings.at[0] = NULL;
    for (size_t i = 0; i < old->sources.len; i++) {
        edition_add_source(edition, &old->sources.at[i]);
    }
    return true;
}

bool edition_trace_back(Ctx *ctx, Edition *edition, Str version, Stage *stage) {
    assert(!edition->links);
    Replay *replay = edition->replay;
    Where where = {.file = edition->book->path};
    Version found;
    if (!version_find(ctx, edition->book, where, version, &found)) {
        return false;
    }
    Str name = version_name(found);
    if (!version_reaches(edition->book, edition->version, name)) {
        return fail(ctx, where, MSG_SINCE_TOO_LATE, FMT(name), FMT(edition->version));
    }
    if (found.printing != replay->version.printing) {
        *stage = STAGE_PRINTED;
        return mark_since(replay, found);
    }
    if (found.issues && !replay->stages.at[found.issues - 1]) {
        report(ctx, where, MSG_SHEET_REPLACED, FMT(name));
    }
    *stage = stage_of(replay, found);
    return true;
}

bool edition_has(const Edition *edition, Str module_or_version) {
    return names_have(&edition->modules, module_or_version) ||
           version_reaches(edition->book, edition->version, module_or_version);
}
