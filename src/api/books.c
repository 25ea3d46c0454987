// emend.h: opening a book, making an edition of it, and drafting its book.yaml.
#include "api/call.h"
#include "book/manifest_draft.h"

emend_book *emend_open(emend_session *session, const char *path, const emend_option *options) {
    IN_C_LOCALE;
    if (!session ||
        !options_known(
            session->ctx, options,
            "sheet= fixes= counting= encoding= page-map= force allow-outside words-only tracked= author= uncounted")) {
        return NULL;
    }
    Ctx *ctx = session->ctx;
    Arena *arena = ctx->arena;
    BookOptions wanted = {
        .sheets = option_values(arena, options, "sheet"),
        .fixes = option_values(arena, options, "fixes"),
        .read = {.page_map = option_value(arena, options, "page-map"),
                 .encoding = option_value(arena, options, "encoding"),
                 .allow_outside = option_given(options, "allow-outside"),
                 .words_only = option_given(options, "words-only"),
                 .uncounted = option_given(options, "uncounted"),
                 .authors = option_values(arena, options, "author")},
        .force = option_given(options, "force"),
    };
    size_t tracked = 0;
    if (!option_word(ctx, options, "tracked", "accept reject unedited", &tracked)) {
        return NULL;
    }
    wanted.read.tracked = option_given(options, "tracked") ? (Tracked)(TRACKED_ACCEPT + tracked) : TRACKED_UNSAID;
    Counting *counting = option_given(options, "counting") ? NEW(arena, Counting) : NULL;
    wanted.counting = counting;
    if (counting && !counting_parse(ctx, NOWHERE, option_value(arena, options, "counting"), counting)) {
        return NULL;
    }
    emend_book *book = NEW(arena, emend_book);
    *book = (emend_book){ctx, .named = str_copy(arena, str_of(path)), .tracked = wanted.read.tracked};
    book->book = book_open(ctx, book->named, &wanted);
    return book->book ? book : NULL;
}

emend_edition *emend_amend(emend_book *book, const emend_option *options) {
    IN_C_LOCALE;
    if (!book || !options_known(book->ctx, options, "since= propose nearest" CHOICE_OPTIONS)) {
        return NULL;
    }
    Ctx *ctx = book->ctx;
    emend_edition *made = NEW(ctx->arena, emend_edition);
    *made = (emend_edition){ctx, .named = book->named, .tracked = book->tracked,
                            .choice = options_choice(ctx->arena, options),
                            .since_name = option_value(ctx->arena, options, "since")};
    if (option_given(options, "nearest")) {
        made->choice = book_choice_nearest(ctx->arena, book->book, &made->choice);
    }
    made->edition = book_edition(ctx, book->book, &made->choice);
    if (!made->edition ||
        (made->since_name.len && !edition_trace_back(ctx, made->edition, made->since_name, &made->since))) {
        return NULL;
    }
    if (option_given(options, "propose")) {
        edition_propose(made->edition);
    }
    return made;
}

static const char *const *string_list(Arena *arena, Strs texts) {
    const char **list = NEW_ARRAY(arena, const char *, texts.len + 1);
    for (size_t i = 0; i < texts.len; i++) {
        list[i] = str_c(arena, texts.at[i]);
    }
    return list;
}

const emend_facts *emend_describe(emend_edition *edition) {
    if (!edition) {
        return NULL;
    }
    Arena *arena = edition->ctx->arena;
    const Book *book = edition->edition->book;
    emend_facts *facts = NEW(arena, emend_facts);
    *facts = (emend_facts){.path = str_c(arena, book_path(book)),
                           .title = str_c(arena, edition->edition->title),
                           .version = str_c(arena, edition->edition->version),
                           .versions = string_list(arena, book_versions(book)),
                           .modules = string_list(arena, book_modules(book)),
                           .fixes = string_list(arena, book_fixes(book)),
                           .unsettled = edition_unsettled(edition->edition)};
    return facts;
}

void emend_report(emend_edition *edition) {
    IN_C_LOCALE;
    if (edition) {
        edition_report(edition->ctx, edition->edition);
    }
}

emend_status emend_draft(emend_session *session, const char *rulebook, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text",
                         "sheet= module= commentary= fixes= recipe= title= base-version= counting= encoding= page-map= "
                         "base= extends= force"};
    Task task;
    if (!task_start(&task, CTX_OF(session), NULL, options, takes, out)) {
        return EMEND_FAILED;
    }
    Arena *arena = &session->arena;
    Strs base = {0};
    const Strs more = option_values(arena, options, "base");
    if (*rulebook) {
        PUSH(arena, &base, str_of(rulebook));
    }
    for (size_t i = 0; i < more.len; i++) {
        PUSH(arena, &base, more.at[i]);
    }
    const ManifestDraft draft = {
        .extends = task_value(&task, "extends"),
        .force = task_has(&task, "force"),
        .recipe = task_value(&task, "recipe"),
        .title = task_value(&task, "title"),
        .version = task_value(&task, "base-version"),
        .base = base,
        .counting = task_value(&task, "counting"),
        .encoding = task_value(&task, "encoding"),
        .page_map = task_value(&task, "page-map"),
        .sheets = option_values(arena, options, "sheet"),
        .modules = option_values(arena, options, "module"),
        .commentaries = option_values(arena, options, "commentary"),
        .fixes = option_values(arena, options, "fixes"),
    };
    return draft_text(task.ctx, &draft, &task.out) ? task_finish(&task, false, out) : EMEND_FAILED;
}
