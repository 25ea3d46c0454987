// Attaches a commentary to an edition, passage by passage, following each rule from the version that it names.
#include "book/replay.h"
#include "commentary/article.h"
#include "diff/diff.h"
#include "doc/flat.h"
#include "doc/number.h"
#include "doc/outline.h"

typedef struct Attacher {
    Replay *replay;
    Arena *arena;
    Version own; // whose numbers the commentary uses where it names none
    const Layer *layer;
    Map diffs;   // a consulted Doc, by pointer_key, to its Diff with the edition's text
    bool failed; // a version could not be read, which was reported
} Attacher;

// One version's text, for looking up the rules that a commentary means. No `doc` if the book has no such version.
typedef struct Consulted {
    Version version;
    const Doc *doc;
} Consulted;

static Consulted consult(Attacher *attacher, Str name) {
    Book *book = attacher->replay->edition->book;
    Consulted consulted = {attacher->own};
    if (attacher->failed || (name.len && !version_named(attacher->arena, book, name, &consulted.version))) {
        return (Consulted){0};
    }
    const Str key = str_format(attacher->arena, "%td %zu", consulted.version.printing - book->printings.at,
                               consulted.version.issues);
    consulted.doc = map_get(&book->consulted, key);
    if (!consulted.doc) {
        const Edition *edition = edition_plain(attacher->replay->ctx, book, consulted.version);
        attacher->failed = !edition;
        consulted.doc = *map_slot(attacher->arena, &book->consulted, key) = edition ? edition->doc : NULL;
    }
    return consulted;
}

static const Doc *version_text(void *attacher, Str version) { return consult(attacher, version).doc; }

static bool is_this_printing(const Attacher *attacher, Consulted consulted) {
    return consulted.doc && consulted.version.printing == attacher->replay->version.printing;
}

// What a reference comes to in this edition.
typedef struct Meaning {
    Block *rule;        // NULL if the edition does not have it
    Block *home;        // that rule, else the nearest one around its old place
    const Block *meant; // the rule in the version that the reference names; NULL if that has none
    Str version;        // the name of that version, unless the edition has the rule under the same number
} Meaning;

// A rule that was rewritten beyond recognition is no longer the one that the author had in mind.
static bool is_same_rule(const Block *old, const Block *new) {
    if (old->kind == BLOCK_HEADING && new->kind == BLOCK_HEADING) {
        return true;
    }
    Arena scratch = {0};
    Str title = block_title(&scratch, old, STAGE_NOW);
    Str before = quotable_text(&scratch, old);
    Str after = quotable_text(&scratch, new);
    bool same = (title.len && str_ieq(title, block_title(&scratch, new, STAGE_NOW))) ||
                quotation_resembles(&scratch, before, after) || quotation_resembles(&scratch, after, before);
    arena_free(&scratch);
    return same;
}

static Block *counterpart(Attacher *attacher, Consulted consulted, const Block *rule) {
    const Replay *replay = attacher->replay;
    const Doc *doc = replay->edition->doc;
    if (is_this_printing(attacher, consulted)) {
        Block *same = rule->number.len
                          ? rule_first(doc, rule->number)
                          : head_named(attacher->arena, doc, block_title(attacher->arena, rule, STAGE_NOW));
        while (same && same->died) {
            same = same->same_number;
        }
        return same;
    }
    void **diff = map_slot(attacher->arena, &attacher->diffs, pointer_key(attacher->arena, consulted.doc));
    if (!*diff) {
        *diff = diff_docs(replay->ctx, consulted.doc, doc, NULL);
    }
    Block *paired = *diff ? (Block *)diff_successor(*diff, rule) : NULL;
    return paired && is_same_rule(rule, paired) ? paired : NULL;
}

// The deepest of the edition's headings that would hold a rule of this number.
static Block *section_for(const Doc *doc, Str number) {
    for (size_t length = number.len; length-- > 1;) {
        Block *rule = rule_now(doc, str_slice(number, 0, length));
        if (!rule && number.p[length - 1] == '.') {
            rule = rule_now(doc, str_format(doc->arena, "%.*s0", (int)length, number.p));
        }
        if (rule && number_encloses(rule->number, number, doc->order)) {
            return rule;
        }
    }
    return NULL;
}

static Meaning meaning_of(Attacher *attacher, const Reference *reference) {
    const Replay *replay = attacher->replay;
    const Consulted consulted = consult(attacher, reference->version);
    Meaning meaning = {.version = consulted.doc ? version_name(consulted.version) : reference->version};
    meaning.meant = consulted.doc ? head_named(attacher->arena, consulted.doc, reference->number) : NULL;
    // The author's own word on what a rule is called elsewhere is better than any pairing.
    const Consulted other = reference->other_number.len ? consult(attacher, reference->other_version) : (Consulted){0};
    const bool named_here = is_this_printing(attacher, other) && !is_this_printing(attacher, consulted);
    const Block *named = named_here ? rule_now(other.doc, reference->other_number) : NULL;
    if (named) {
        meaning.rule = counterpart(attacher, other, named);
    } else if (meaning.meant) {
        meaning.rule = counterpart(attacher, consulted, meaning.meant);
    } else if (!reference->version.len && is_this_printing(attacher, consulted)) {
        meaning.rule = rule_now(replay->edition->doc, reference->number); // a module or a later sheet added it
    }
    meaning.home = meaning.rule;
    for (const Block *outer = meaning.meant; !meaning.home && outer && outer->owner; outer = outer->owner) {
        meaning.home = counterpart(attacher, consulted, outer->owner);
    }
    if (!meaning.home) {
        meaning.home = section_for(replay->edition->doc, reference->number);
    }
    const bool dangles = consulted.doc && !meaning.meant && !meaning.rule;
    const bool same_number =
        meaning.rule && (!meaning.rule->number.len || str_eq(block_number(meaning.rule), reference->number));
    if (dangles || same_number) {
        meaning.version = S("");
    }
    return meaning;
}

static bool is_other_books(const Attacher *attacher, const Comment *paragraph, const Reference *reference) {
    const Replay *replay = attacher->replay;
    const Doc *doc = replay->edition->doc;
    return cited_book(doc, replay->citings.at[attacher->layer->stage - 1], paragraph->block, reference->number) != NULL;
}

// A quotation of a version that it names is held to that version; any other, to the text as it has become since.
static Str check_quotation(Attacher *attacher, const Comment *paragraph, const Quotation *quotation) {
    Replay *replay = attacher->replay;
    const Edition *edition = replay->edition;
    const Reference *reference = &quotation->rule;
    const Consulted consulted = consult(attacher, reference->version);
    Meaning meaning = meaning_of(attacher, reference);
    if (!consulted.doc || (!meaning.meant && !meaning.rule) || is_other_books(attacher, paragraph, reference)) {
        return S("");
    }
    Str version = version_name(consulted.version);
    bool current = !reference->version.len && version_reaches(edition->book, edition->version, version);
    const Block *rule = current || !meaning.meant ? meaning.rule : meaning.meant;
    Arena scratch = {0};
    Str difference = rule ? quotation_difference(&scratch, quotation->text, quotable_text(&scratch, rule))
                          : S("the rule has been removed");
    Str message = {0};
    if (difference.len) {
        message = str_format(attacher->arena, "the quotation of %.*s does not match version %.*s: %.*s",
                             FMT(reference->number), FMT(current ? edition->version : version), FMT(difference));
        PUSH(attacher->arena, &replay->findings,
             (Finding){.kind = "quotation",
                       .where = paragraph->where,
                       .in = meaning.home ? block_place_name(attacher->arena, meaning.home) : S(""),
                       .cites = reference->number,
                       .message = message});
    }
    arena_free(&scratch);
    return message;
}

// A copy of the paragraph for the edition, with what each of its numbers means there.
static Block *copy_paragraph(Attacher *attacher, const Comment *paragraph) {
    Replay *replay = attacher->replay;
    Block *copy = block_copy(replay->edition->doc, paragraph->block);
    copy->flags |= paragraph->quoted ? BLOCK_IS_QUOTED : 0;
    Mentions *mentions = NEW(attacher->arena, Mentions);
    mentions->where = paragraph->where;
    for (size_t i = 0; i < paragraph->references.len; i++) {
        Meaning meaning = meaning_of(attacher, &paragraph->references.at[i]);
        PUSH(attacher->arena, &mentions->all,
             (Mention){paragraph->references.at[i].from, meaning.rule, meaning.version});
    }
    for (size_t i = 0; i < paragraph->versions.len; i++) {
        PUSH(attacher->arena, &mentions->all,
             (Mention){paragraph->versions.at[i].from, NULL, paragraph->versions.at[i].version});
    }
    *map_slot(attacher->arena, &replay->mentions, pointer_key(attacher->arena, copy)) = mentions;
    return copy;
}

typedef struct Attachment {
    Change change;
    Block *home;
    Blocks blocks;
} Attachment;

static Attachment note_for(Attacher *attacher, const Comment *paragraph) {
    Attachment note = {.change = {.layer = attacher->layer, .where = paragraph->where, .entry = paragraph->text}};
    const Reference *subject = paragraph->subject;
    Meaning meaning =
        subject && !is_other_books(attacher, paragraph, subject) ? meaning_of(attacher, subject) : (Meaning){0};
    note.home = meaning.home;
    note.change.label = subject && meaning.version.len
                            ? str_format(attacher->arena, "Commentary on %.*s of version %.*s", FMT(subject->number),
                                         FMT(meaning.version))
                            : S("Commentary");
    return note;
}

static const Article *read_article(Attacher *attacher, Str file) {
    Ctx *ctx = attacher->replay->ctx;
    Book *book = attacher->replay->edition->book;
    const ReadOptions options = book_read_options(book, file);
    const Doc *doc = read_doc(ctx, &(Strs){&file, 1, 1}, &options);
    const Edition *scratch = doc ? edition_plain(ctx, book, attacher->own) : NULL;
    return scratch
               ? article_read(ctx->arena, doc, &(Rulebook){&book->version_names, scratch->doc, version_text, attacher})
               : NULL;
}

bool commentary_attach(Replay *replay, Commentary *commentary) {
    Ctx *ctx = replay->ctx;
    Attacher attacher = {replay, ctx->arena};
    if (!version_find(ctx, replay->edition->book, commentary->where, commentary->version, &attacher.own)) {
        return false;
    }
    if (!commentary->article) {
        commentary->article = read_article(&attacher, commentary->file);
    }
    const Article *article = commentary->article;
    if (!article) {
        return false;
    }
    edition_add_source(replay->edition, &article->doc->print.files.at[0]);
    Layer layer = {.kind = LAYER_COMMENTARY, .name = commentary->name, .file = commentary->file};
    layer.title = commentary->title.len ? commentary->title : article->doc->title;
    attacher.layer = replay_layer(replay, &layer, &commentary->cites);
    VEC(Attachment) notes = {0};
    for (size_t i = 0; i < article->paragraphs.len; i++) {
        const Comment *paragraph = &article->paragraphs.at[i];
        Attachment note = note_for(&attacher, paragraph);
        if (!notes.len || LAST(&notes).home != note.home || !str_eq(LAST(&notes).change.label, note.change.label)) {
            PUSH(ctx->arena, &notes, note);
        }
        PUSH(ctx->arena, &LAST(&notes).blocks, copy_paragraph(&attacher, paragraph));
        for (size_t j = 0; j < paragraph->quotations.len; j++) {
            Str message = check_quotation(&attacher, paragraph, &paragraph->quotations.at[j]);
            LAST(&notes).change.message = message.len ? message : LAST(&notes).change.message;
        }
    }
    for (size_t i = 0; i < notes.len; i++) {
        comment_add(replay, &notes.at[i].change, notes.at[i].home, &notes.at[i].blocks);
    }
    return !attacher.failed;
}
