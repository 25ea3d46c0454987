// Replays a book's fixes, sheets and modules over a fresh document.
#include "book/model.h"
#include "core/file.h"
#include "core/suggest.h"

typedef struct Replay {
    Ctx *ctx;
    Edition *edition;
    Amender *amender;
} Replay;

static void add_source(Replay *replay, Str path) {
    Edition *edition = replay->edition;
    for (size_t i = 0; i < edition->sources.len; i++) {
        if (str_eq(edition->sources.at[i].path, path)) {
            return;
        }
    }
    for (size_t i = 0; i < edition->book->read.len; i++) {
        if (str_eq(edition->book->read.at[i].path, path)) {
            PUSH(replay->ctx->arena, &edition->sources, edition->book->read.at[i]);
            return;
        }
    }
}

static void lay(Replay *replay, const Sheet *sheet, LayerKind kind, Str name) {
    Edition *edition = replay->edition;
    const Book *book = edition->book;
    if (!replay->amender) {
        replay->amender = amender_new(replay->ctx, edition->doc);
    }
    Layer layer = {.kind = kind, .name = name, .title = sheet->title, .date = sheet->date, .file = sheet->file};
    AmendOptions options = {.counting = book->options.counting, .fixes = &book->fixes, .force = book->options.force};
    SheetResult *result = amend_sheet(replay->amender, sheet, doc_add_layer(edition->doc, &layer), &options);
    PUSH(replay->ctx->arena, &edition->results, result);
    add_source(replay, sheet->file);
}

static bool is_chosen(const Choice *choice, Str name) {
    for (size_t i = 0; i < choice->with.len; i++) {
        if (str_ieq(choice->with.at[i], name)) {
            return true;
        }
    }
    return false;
}

Edition *book_edition(Ctx *ctx, Book *book, const Choice *choice) {
    Version version;
    if (!version_find(ctx, book, choice->as_of, &version)) {
        return NULL;
    }
    for (size_t i = 0; i < choice->with.len; i++) {
        Str name = choice->with.at[i];
        if (!module_named(book, name)) {
            report(ctx, ERROR, (Where){.file = book->path}, "there is no module '%.*s'%s", FMT(name),
                   did_you_mean(ctx->arena, name, &book->module_names));
            return NULL;
        }
    }
    Doc *doc = read_doc(ctx, &version.printing->files, &book->options.read);
    if (!doc) {
        return NULL;
    }
    Edition *edition = NEW(ctx->arena, Edition);
    *edition = (Edition){.book = book, .doc = doc, .version = version_name(version)};
    edition->title = doc->title.len ? doc->title : path_stem(book->path);
    for (size_t i = 0; i < doc->print.files.len; i++) {
        PUSH(ctx->arena, &edition->sources, doc->print.files.at[i]);
    }
    Replay replay = {.ctx = ctx, .edition = edition};
    for (size_t i = 0; i < book->fix_files.len; i++) {
        add_source(&replay, book->fix_files.at[i]);
    }
    if (book->fixes.base.edits.len) {
        lay(&replay, &book->fixes.base, LAYER_FIXES, S("fixes"));
    }
    for (size_t i = 0; i < version.issues; i++) {
        const Sheet *sheet = version.printing->issues.at[i].sheet;
        lay(&replay, sheet, LAYER_SHEET, sheet->version);
    }
    for (size_t i = 0; i < book->modules.len; i++) {
        const Module *module = book->modules.at[i];
        if (is_chosen(choice, module->name)) {
            PUSH(ctx->arena, &edition->modules, module->name);
            for (size_t j = 0; j < module->sheets.len; j++) {
                lay(&replay, module->sheets.at[j], LAYER_MODULE, module->name);
            }
        }
    }
    return edition;
}

const Links *edition_link(Ctx *ctx, Edition *edition) {
    if (!edition->links) {
        edition->links = links_find(ctx->arena, edition->doc, NULL);
        links_mark(edition->doc, edition->links);
    }
    return edition->links;
}

bool edition_stage(Ctx *ctx, const Edition *edition, Str version, Stage *stage) {
    Version found;
    if (!version_find(ctx, edition->book, version, &found)) {
        return false;
    }
    *stage = STAGE_PRINTED;
    size_t sheets = 0;
    for (size_t i = 0; i < edition->results.len; i++) {
        const Layer *layer = edition->results.at[i]->layer;
        if (layer->kind == LAYER_FIXES || (layer->kind == LAYER_SHEET && sheets++ < found.issues)) {
            *stage = layer->stage;
        }
    }
    return true;
}

bool edition_has(const Edition *edition, Str module_or_version) {
    const Strs *versions = &edition->book->version_names;
    for (size_t i = 0; i < versions->len; i++) {
        if (str_ieq(versions->at[i], module_or_version)) {
            return true;
        }
        if (str_eq(versions->at[i], edition->version)) {
            break;
        }
    }
    return str_ieq(module_or_version, S("base")) || is_chosen(&(Choice){.with = edition->modules}, module_or_version);
}
