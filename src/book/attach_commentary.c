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
    const Reading *reading;
    const Layer *layer;
    const Diff **diffs; // by consulted version, from its text to the edition's; made on demand
} Attacher;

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

static Block *counterpart(Attacher *attacher, const Consulted *consulted, const Block *rule) {
    const Replay *replay = attacher->replay;
    const Doc *doc = replay->edition->doc;
    if (consulted->version.printing == replay->version.printing) {
        Block *same = rule->number.len
                          ? rule_first(doc, rule->number)
                          : head_named(attacher->arena, doc, block_title(attacher->arena, rule, STAGE_NOW));
        while (same && same->died) {
            same = same->same_number;
        }
        return same;
    }
    const Diff **diff = &attacher->diffs[consulted - attacher->reading->consulted.at];
    if (!*diff) {
        *diff = diff_docs(replay->ctx, consulted->doc, doc, NULL);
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
    const Book *book = replay->edition->book;
    const Consulted *consulted = reading_consult(book, attacher->reading, reference);
    Meaning meaning = {.version = consulted ? version_name(consulted->version) : reference->version};
    meaning.meant = consulted ? head_named(attacher->arena, consulted->doc, reference->number) : NULL;
    // The author's own word on what a rule is called elsewhere is better than any pairing.
    const Reference second = {.number = reference->other_number, .version = reference->other_version};
    const Consulted *other = second.number.len ? reading_consult(book, attacher->reading, &second) : NULL;
    const Block *named = other && other->version.printing == replay->version.printing &&
                                 (!consulted || consulted->version.printing != replay->version.printing)
                             ? rule_now(other->doc, second.number)
                             : NULL;
    if (named) {
        meaning.rule = counterpart(attacher, other, named);
    } else if (meaning.meant) {
        meaning.rule = counterpart(attacher, consulted, meaning.meant);
    } else if (!reference->version.len && consulted && consulted->version.printing == replay->version.printing) {
        meaning.rule = rule_now(replay->edition->doc, reference->number); // a module or a later sheet added it
    }
    meaning.home = meaning.rule;
    for (const Block *outer = meaning.meant; !meaning.home && outer && outer->owner; outer = outer->owner) {
        meaning.home = counterpart(attacher, consulted, outer->owner);
    }
    if (!meaning.home) {
        meaning.home = section_for(replay->edition->doc, reference->number);
    }
    bool dangles = consulted && !meaning.meant && !meaning.rule;
    if (dangles ||
        (meaning.rule && (!meaning.rule->number.len || str_eq(block_number(meaning.rule), reference->number)))) {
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
    const Consulted *consulted = reading_consult(edition->book, attacher->reading, reference);
    Meaning meaning = meaning_of(attacher, reference);
    if (!consulted || (!meaning.meant && !meaning.rule) || is_other_books(attacher, paragraph, reference)) {
        return S("");
    }
    Str version = version_name(consulted->version);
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
    *map_slot(attacher->arena, &replay->mentions, key_of(attacher->arena, copy)) = mentions;
    return copy;
}

typedef struct Note {
    Change change;
    Block *home;
    Blocks blocks;
} Note;

static Note note_for(Attacher *attacher, const Comment *paragraph) {
    Note note = {.change = {.layer = attacher->layer, .where = paragraph->where, .entry = paragraph->text}};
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

bool commentary_attach(Replay *replay, Commentary *commentary) {
    Ctx *ctx = replay->ctx;
    if (!commentary->reading) {
        commentary->reading = reading_make(ctx, replay->edition->book, commentary);
    }
    const Reading *reading = commentary->reading;
    if (!reading) {
        return false;
    }
    edition_add_source(replay->edition, &reading->doc->print.files.at[0]);
    Layer layer = {.kind = LAYER_COMMENTARY, .name = commentary->name, .file = commentary->file};
    layer.title = commentary->title.len ? commentary->title : reading->doc->title;
    Attacher attacher = {replay, ctx->arena, reading, replay_layer(replay, &layer, &commentary->cites),
                         NEW_ARRAY(ctx->arena, const Diff *, reading->consulted.len)};
    VEC(Note) notes = {0};
    for (size_t i = 0; i < reading->paragraphs.len; i++) {
        const Comment *paragraph = &reading->paragraphs.at[i];
        Note note = note_for(&attacher, paragraph);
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
    return true;
}
