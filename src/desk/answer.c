#include "desk/answer.h"

#include "amend/base/blocks.h"
#include "amend/base/prose.h"
#include "core/pattern.h"
#include "core/words.h"
#include "desk/quoting.h"
#include "write/changes.h"

typedef VEC(Address) Scopes;

// One person's typing, while wordings are tried for it.
typedef struct Attempt {
    const Ctx *ctx;
    Arena *arena;
    const Question *question;
    Str typed;
    Str expected;         // the whole book, as it is to read
    const Change *harmed; // by the last wording that was tried
    Strs tried;
} Attempt;

static Address address_of(Arena *arena, Step step) {
    Address address = {0};
    PUSH(arena, &address, step);
    return address;
}

// An address is of use only if a fixes file gives it back.
static void add_scope(Arena *arena, Scopes *scopes, Step step) {
    const Address address = address_of(arena, step);
    Address read = {0};
    if (step.name.len && address_parse(arena, address_text(arena, &address), &read) && read.len == 1 &&
        read.at->unit == step.unit && str_eq(read.at->name, step.name) && !read.at->last_name.len) {
        PUSH(arena, scopes, address);
    }
}

static Step page_step(const Doc *doc, const Block *block) {
    const Block *top = block_top(block);
    while (top->prev && block_line_index(doc, top) == NO_LINE) {
        top = top->prev;
    }
    return (Step){UNIT_PAGE, .name = line_page_label(doc, block_line_index(doc, top))};
}

static Step heading_step(Arena *arena, const Block *block) {
    const Block *head = block_top(block);
    while (head && head->kind != BLOCK_HEADING) {
        head = head->owner;
    }
    return (Step){UNIT_NAMED, .name = head ? block_title(arena, head, STAGE_PRINTED) : S("")};
}

// The surest first: another reader of a PDF finds the same numbers and pages, and may miss a heading.
static Scopes scopes_of(Arena *arena, const Doc *doc, const Block *block) {
    Scopes scopes = {0};
    const Block *rule = block_rule(block);
    add_scope(arena, &scopes, (Step){UNIT_RULE, .name = rule ? rule->number : S("")});
    add_scope(arena, &scopes, page_step(doc, block));
    add_scope(arena, &scopes, heading_step(arena, block));
    PUSH(arena, &scopes, (Address){0});
    return scopes;
}

// A dash that starts a new paragraph makes it a bullet, and is then no part of its words.
static Str without_bullets(Arena *arena, Str text) {
    PATTERN(BULLET, "[-•] ");
    Buf out = {.arena = arena};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (is_one_of(str_at(line, 0), "-\xE2")) {
            pattern_take(&BULLET, &line, NULL);
        }
        buf_add(&out, line);
        buf_char(&out, '\n');
    }
    return buf_str(&out);
}

static Str book_text(Arena *arena, const Doc *doc, Stage stage) {
    const Leaves leaves = leaves_in(arena, doc, &(Address){0}, stage);
    return without_bullets(arena, leaves_text(arena, &leaves, true));
}

static Str book_retyped(Arena *arena, const Doc *doc, const Selection *selection, Str typed) {
    const Leaves leaves = leaves_in(arena, doc, &(Address){0}, selection->stage);
    return without_bullets(arena, leaves_retyped(arena, &leaves, selection, typed, true));
}

// A later edit may find its words now that it did not before. Then the text is judged as it was when the fix was made.
static bool proves(Attempt *attempt, const Selection *selection, const Fix *fix) {
    const Str wording = fix_text(attempt->arena, fix);
    if (strs_have(&attempt->tried, wording)) {
        return false;
    }
    PUSH(attempt->arena, &attempt->tried, wording);
    Arena scratch = {0};
    const Trial trial = try_fix(attempt->ctx, &scratch, attempt->question, fix);
    bool is_right = trial.made && !trial.harmed && !status_needs_person(trial.made->status);
    if (is_right && trial.helps) {
        is_right = str_eq(book_text(&scratch, trial.edition->doc, trial.made->layer->stage),
                          book_retyped(&scratch, attempt->question->edition->doc, selection, attempt->typed));
    } else if (is_right) {
        is_right = str_eq(book_text(&scratch, trial.edition->doc, STAGE_NOW), attempt->expected);
    }
    attempt->harmed = trial.harmed;
    arena_free(&scratch);
    return is_right;
}

// Climbs from the narrowest place that holds the selection to the whole book.
static bool word_at(Attempt *attempt, const Selection *selection, Fix *fix) {
    Arena *arena = attempt->arena;
    const Doc *doc = attempt->question->edition->doc;
    const Scopes scopes = scopes_of(arena, doc, selection->first);
    for (const Address *scope = scopes.at; scope < scopes.at + scopes.len; scope++) {
        bool holds_all = true;
        for (const Block *block = selection->first; holds_all; block = block_walk(block)) {
            holds_all = block_is_in(arena, doc, block, scope);
            if (block == selection->last) {
                break;
            }
        }
        if (!holds_all) {
            continue;
        }
        const Leaves leaves = leaves_in(arena, doc, scope, selection->stage);
        fix->typing.within = *scope;
        for (int counted = 0; counted < 2; counted++) {
            if (quote_change(arena, &leaves, selection, attempt->typed, counted, &fix->typing) &&
                proves(attempt, selection, fix)) {
                return true;
            }
            if (attempt->harmed) {
                return false; // any other wording would do the same
            }
        }
    }
    return false;
}

// The base as its fixes leave it.
static Stage base_stage(const Edition *edition) {
    const Layer *first = edition->results.at[0]->layer;
    return first->stage - !book_all_fixes(edition->book)->base.edits.len;
}

// The last sheet or module that had a hand in the selected blocks, if it is later than `own`; else that.
static const Layer *last_hand(Arena *arena, const Selection *selection, const Layer *own) {
    const Layer *last = own;
    for (const Block *block = selection->first;; block = block_walk(block)) {
        const Changes changes = block_changes_as_read(arena, block_top(block), last->stage);
        for (size_t i = 0; i < changes.len; i++) {
            last = changes.at[i]->layer->stage > last->stage ? changes.at[i]->layer : last;
        }
        if (block == selection->last) {
            return last;
        }
    }
}

static bool word_typing(Attempt *attempt, const Selection *now, Fix *fix) {
    Arena *arena = attempt->arena;
    const Layer *own = attempt->question->result->layer;
    const Stage stage = fix->typing.misread ? base_stage(attempt->question->edition) : own->stage;
    Selection then;
    if (selection_at(arena, now, stage, &then) && word_at(attempt, &then, fix)) {
        return true;
    }
    const Layer *later = fix->typing.misread ? own : last_hand(arena, now, own);
    fix->typing.after = later->name;
    return later != own && selection_at(arena, now, later->stage, &then) && word_at(attempt, &then, fix);
}

static bool is_commentary(const Block *block) { return block_top(block)->role == ROLE_COMMENTARY; }

// The worksheet leaves out the book's own list of contents, which a selection may so take in unseen.
static bool crosses_listing(const Selection *selection) {
    const bool is_of_it = (selection->first->flags | selection->last->flags) & BLOCK_IS_LISTING;
    for (const Block *block = selection->first; block != selection->last && !is_of_it; block = block_walk(block)) {
        if (block->flags & BLOCK_IS_LISTING) {
            return true;
        }
    }
    return false;
}

static bool retype(Ctx *ctx, Attempt *attempt, const Selected *selected, Fix *fix) {
    Arena *arena = attempt->arena;
    const Edition *edition = attempt->question->edition;
    Selection now;
    if (!selection_find(arena, selected, &now)) {
        return fail(ctx, NOWHERE, MSG_SELECTION_ABSENT);
    }
    if (is_commentary(now.first) || is_commentary(now.last)) {
        return fail(ctx, NOWHERE, MSG_WORDS_IN_COMMENTARY);
    }
    if (crosses_listing(&now)) {
        return fail(ctx, NOWHERE, MSG_WORDS_UNPROVED);
    }
    if (fix->typing.misread && !selection_at(arena, &now, base_stage(edition), &(Selection){0})) {
        return fail(ctx, NOWHERE, MSG_WORDS_NOT_PRINTED);
    }
    attempt->expected = book_retyped(arena, edition->doc, &now, attempt->typed);
    if (str_eq(attempt->expected, book_text(arena, edition->doc, STAGE_NOW))) {
        return fail(ctx, NOWHERE, MSG_WORDS_IDLE);
    }
    if (word_typing(attempt, &now, fix)) {
        return true;
    }
    if (attempt->harmed) {
        return fail(ctx, NOWHERE, MSG_WORDS_HARM, FMT(attempt->harmed->where.file), attempt->harmed->where.line);
    }
    return fail(ctx, NOWHERE, MSG_WORDS_UNPROVED);
}

bool answer_with_words(Ctx *ctx, const Question *question, const Selected *selected, Str typed, Fix *fix) {
    if (utf8_invalid_at(typed) != NOT_FOUND) {
        return fail(ctx, NOWHERE, MSG_ANSWER_NOT_UTF8);
    }
    // The person saw what stands of the edit, and typed on that.
    const bool is_settled =
        !status_needs_person(question->outcome->change->status) && !question->outcome->edit->skipped;
    Typing *typing = &fix->typing;
    fix->kind = FIX_TYPED;
    typing->misread |= question_is_of_base(question);
    typing->also = !typing->misread && (question_stands(question) || (typing->also && is_settled));
    Arena scratch = {0};
    const bool done = retype(ctx, &(Attempt){ctx, &scratch, question, typed}, selected, fix);
    if (done) {
        typing->old = str_copy(ctx->arena, typing->old);
        typing->new = str_copy(ctx->arena, typing->new);
        Step step = typing->within.len ? typing->within.at[0] : (Step){0};
        step.name = str_copy(ctx->arena, step.name);
        typing->within = typing->within.len ? address_of(ctx->arena, step) : (Address){0};
    }
    arena_free(&scratch);
    return done;
}

// The text that a note follows.
static const Block *text_above(const Block *block) {
    block = block_top(block);
    while (block->prev && (block_is_remark(block) || block->kind == BLOCK_PICTURE)) {
        block = block->prev;
    }
    return block;
}

static Scopes note_places(Arena *arena, const Doc *doc, const Block *block) {
    PATTERN(OPENING, "(?:\\s*[^\\s]+){1,8}");
    const Str words = block_words(arena, block, STAGE_PRINTED);
    const Str opening = without_stop(single_spaced(arena, str_slice(words, 0, pattern_length(&OPENING, words)), false));
    const Block *head = block_head(block);
    const Step own = head && head->number.len ? (Step){UNIT_RULE, .name = head->number} : heading_step(arena, block);
    const Step above = head && head->owner ? heading_step(arena, head->owner) : (Step){0};
    const Step page = page_step(doc, block);
    const Step paragraph = {UNIT_PARAGRAPH, .begins = opening};
    const Step ways[][2] = {{{0}, own},        {page, own},      {above, own},
                            {page, paragraph}, {own, paragraph}, {{0}, paragraph}};
    Scopes places = {0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Address address = ways[i][0].name.len ? address_of(arena, ways[i][0]) : (Address){0};
        if ((address.len || !ways[i][0].unit) && (ways[i][1].name.len || ways[i][1].begins.len)) {
            PUSH(arena, &address, ways[i][1]);
            PUSH(arena, &places, address);
        }
    }
    return places;
}

// Blocks that edits bring have other ids in another edition, so the nearest printed one stands for them.
static uint32_t printed_id(const Block *block) {
    while (block && block->born) {
        block = block->prev;
    }
    return block ? block->id : 0;
}

// Whether a note of another edition stands after that block, and under its head.
static bool is_note_of(const Block *note, const Block *block) {
    const Block *head = block_head(block);
    for (const Block *above = block_top(note)->prev; above; above = above->prev) {
        if (printed_id(above) == printed_id(head ? head : block)) {
            return true;
        }
        if (block_is_head(above) &&
            (above->flags & BLOCK_IS_CLOSING || above->kind == BLOCK_HEADING || !head || head->kind != BLOCK_HEADING)) {
            return false;
        }
    }
    return false;
}

bool answer_with_note(Ctx *ctx, const Question *question, const Block *block, Fix *fix) {
    Arena *arena = ctx->arena;
    block = text_above(block);
    const bool is_closing = block->flags & BLOCK_IS_CLOSING;
    const Scopes places = is_closing ? (Scopes){&(Address){0}, 1} : note_places(arena, question->edition->doc, block);
    fix->kind = FIX_READ;
    for (size_t i = 0; i < places.len; i++) {
        const Str instruction = edit_instruction(arena, &(Edit){OP_ATTACH, .address = places.at[i]});
        fix->text = str_format(arena, FROM_THE_TOP "%.*s", FMT(instruction));
        Arena scratch = {0};
        const Trial trial = try_fix(ctx, &scratch, question, fix);
        const bool is_kept = trial.made && !status_needs_person(trial.made->status) && trial.made->at;
        const bool is_right = is_kept && !trial.harmed && (is_closing || is_note_of(trial.made->at, block));
        arena_free(&scratch);
        if (is_right) {
            return true;
        }
    }
    return fail(ctx, NOWHERE, MSG_NOTE_HOMELESS);
}
