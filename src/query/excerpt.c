#include "query/excerpt.h"

#include "book/replay.h"
#include "core/suggest.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/number.h"
#include "doc/outline.h"
#include "query/concordance.h"

typedef struct ExcerptFinder {
    Ctx *ctx;
    Edition *edition;
    Excerpt *excerpt;
    CountedLine *counts; // by line index
    size_t page;         // NOT_FOUND unless the address starts from one
    uint8_t column;
} ExcerptFinder;

// As stated, else as the latest sheet was found to count.
static Counting counting_of(const Edition *edition) {
    const Book *book = edition->book;
    Counting counting = book->counting ? *book->counting : (Counting){0};
    for (size_t i = 0; i < edition->results.len; i++) {
        if (edition->results.at[i]->layer->kind == LAYER_SHEET) {
            counting = edition->results.at[i]->counting;
        }
    }
    return book->options.counting ? *book->options.counting : counting;
}

static void count_lines(ExcerptFinder *finder, const Paragraphs *paragraphs) {
    for (size_t i = 0; i < paragraphs->len; i++) {
        LineList lines = paragraph_lines(finder->ctx->arena, &paragraphs->at[i]);
        for (size_t j = 0; j < lines.len; j++) {
            finder->counts[lines.at[j]] = (CountedLine){NULL, (uint32_t)i + 1, (uint32_t)j + 1};
        }
    }
}

static void count_under(ExcerptFinder *finder, const Block *head) {
    if (head && finder->page == NOT_FOUND) {
        Paragraphs paragraphs = head_paragraphs(finder->ctx->arena, head, &finder->excerpt->counting);
        count_lines(finder, &paragraphs);
    }
}

static bool is_wanted(const ExcerptFinder *finder, const Line *line) {
    return finder->page == NOT_FOUND ||
           (line->page == finder->page && (!finder->column || !line->column || line->column == finder->column));
}

static Shown shown_of(const ExcerptFinder *finder, const Block *block) {
    Shown shown = {.block = block};
    const Line *lines = finder->edition->doc->print.lines.at;
    for (const Block *part = block; !block->born && part; part = block_walk_within(block, part)) {
        for (const Span *span = part->born ? NULL : part->spans; span; span = span->next) {
            if (!span->born && span->line != NO_LINE && is_wanted(finder, &lines[span->line]) &&
                (!shown.lines.len || LAST(&shown.lines).line < &lines[span->line])) {
                CountedLine counted = finder->counts[span->line];
                counted.line = &lines[span->line];
                PUSH(finder->ctx->arena, &shown.lines, counted);
            }
        }
    }
    return shown;
}

// What a sheet brought goes with the printed block before it.
static void take_blocks(ExcerptFinder *finder, const Block *first, const Block *last) {
    bool wanted = finder->page == NOT_FOUND;
    for (const Block *block = first; block && block != last->next; block = block->next) {
        if (block_is_head(block)) {
            count_under(finder, block);
        }
        Shown shown = shown_of(finder, block);
        if (finder->page != NOT_FOUND && (!block->born || block->flags & BLOCK_IS_CLOSING)) {
            wanted = shown.lines.len > 0;
        }
        if (wanted && block->kind != BLOCK_DIVIDER) {
            PUSH(finder->ctx->arena, &finder->excerpt->blocks, shown);
        }
    }
}

static bool find_page(ExcerptFinder *finder, const Address *address) {
    Ctx *ctx = finder->ctx;
    const Doc *doc = finder->edition->doc;
    const PageIndex *index = page_index_build(ctx->arena, doc);
    Str label = page_label(ctx->arena, address->at[0].name);
    finder->page = page_find(index, label);
    if (finder->page == NOT_FOUND) {
        Strs labels = {0};
        for (size_t i = 0; i < doc->print.pages.len; i++) {
            if (doc->print.pages.at[i].label.len) {
                PUSH(ctx->arena, &labels, doc->print.pages.at[i].label);
            }
        }
        Str range = labels.len ? str_format(ctx->arena, "its pages run from %.*s to %.*s", FMT(labels.at[0]),
                                            FMT(LAST(&labels)))
                               : S("it has no page numbers");
        return fail(ctx, (Where){.file = finder->edition->book->path}, MSG_PAGE_UNKNOWN, FMT(label), FMT(range));
    }
    const Step *column = address_step(address, UNIT_COLUMN);
    finder->column = column && column->first > 0 ? (uint8_t)column->first : 0;
    Paragraphs paragraphs =
        page_paragraphs(ctx->arena, index, finder->page, finder->column, &finder->excerpt->counting);
    count_lines(finder, &paragraphs);
    return true;
}

// Of the numbers that are a slip of the finger away, the one that starts most alike and stands just before.
static Str nearest_number(Arena *arena, const Doc *doc, Str typed) {
    Strs numbers = rule_numbers(arena, doc);
    Str best = {0};
    size_t best_score = 0;
    for (size_t i = 0; i < numbers.len; i++) {
        size_t distance = edit_distance(typed, numbers.at[i], 2);
        size_t shared = 0;
        while (shared < typed.len && str_at(numbers.at[i], shared) == typed.p[shared]) {
            shared++;
        }
        size_t score = distance > 2 || (distance == 2 && !shared) ? 0 : (3 - distance) * 512 + MIN(shared, 100) * 4;
        score += score && is_digit(str_last(numbers.at[i])) == is_digit(str_last(typed)) ? 2 : 0;
        score += score && number_compare(numbers.at[i], typed, doc->order) < 0;
        if (score > best_score || (score == best_score && score % 2)) {
            best = numbers.at[i];
            best_score = score;
        }
    }
    return best;
}

static Str nearest_heading(Arena *arena, const Doc *doc, Str typed) {
    Strs titles = {0};
    for (const Block *block = doc->first; block; block = block->next) {
        Str title = block->died || block->role == ROLE_CONTENTS ? S("") : block_title(arena, block, STAGE_NOW);
        if (title.len) {
            PUSH(arena, &titles, title);
        }
    }
    return nearest_name(typed, &titles);
}

// The modules that are off and that add or touch the rule, found by turning on all that can be.
static Strs modules_touching(ExcerptFinder *finder, Str number) {
    const Edition *edition = finder->edition;
    Arena *arena = finder->ctx->arena;
    Choice choice = {.as_of = edition->version, .with = edition->modules};
    Strs names = {0};
    book_choice_fill(arena, edition->book, &choice);
    Ctx quiet = ctx_trial(finder->ctx, finder->ctx->arena);
    const Edition *full =
        number.len && choice.with.len > edition->modules.len ? book_edition(&quiet, edition->book, &choice) : NULL;
    const Block *rule = full ? rule_first(full->doc, number) : NULL;
    const Touches *touches = rule ? &concordance_of(arena, full->doc, NULL, STAGE_PRINTED)[rule->id] : NULL;
    for (size_t i = 0; touches && i < touches->len; i++) {
        const Layer *layer = touches->at[i].change->layer;
        if (layer->kind == LAYER_MODULE && !names_have(&edition->modules, layer->name) &&
            !names_have(&names, layer->name)) {
            PUSH(arena, &names, layer->name);
        }
    }
    return names;
}

static void report_missing(ExcerptFinder *finder, const Address *address, Str why) {
    Ctx *ctx = finder->ctx;
    const Doc *doc = finder->edition->doc;
    const Step *step = &address->at[0];
    Where where = {.file = finder->edition->book->path};
    if (step->unit == UNIT_RULE && !rule_first(doc, step->name)) {
        Strs modules = modules_touching(finder, step->name);
        Str nearest = nearest_number(ctx->arena, doc, step->name);
        Str advice = nearest.len ? str_format(ctx->arena, "; did you mean '%.*s'?", FMT(nearest)) : S("");
        if (modules.len) {
            advice = str_format(ctx->arena, "; module '%.*s' adds it", FMT(modules.at[0]));
        }
        report(ctx, where, MSG_RULE_UNKNOWN, FMT(step->name), FMT(advice));
        return;
    }
    Str nearest = step->unit == UNIT_NAMED ? nearest_heading(ctx->arena, doc, step->name) : S("");
    if (nearest.len && !str_ieq(nearest, step->name)) {
        report(ctx, where, MSG_HEADING_UNKNOWN, FMT(step->name), FMT(nearest));
    } else {
        report(ctx, where, MSG_PLACE_UNKNOWN, FMT(finder->excerpt->name), FMT(why));
    }
}

static void take_citers(ExcerptFinder *finder, const Block *head) {
    const Links *links = finder->edition->links;
    Map seen = {0};
    for (size_t i = 0; i < links->citers[head->id].len; i++) {
        Block *citer = links->citers[head->id].at[i];
        void **slot = map_slot(finder->ctx->arena, &seen, pointer_key(finder->ctx->arena, citer));
        if (!*slot) {
            *slot = citer;
            PUSH(finder->ctx->arena, &finder->excerpt->citers, citer);
        }
    }
}

// Every rule that has or had the number, so that a removed or a doubled one can be seen too.
static bool take_rule(ExcerptFinder *finder, Str number) {
    const Doc *doc = finder->edition->doc;
    const Block *now = rule_now(doc, number);
    const Block *rule = now && now->renumbered.len ? now : rule_first(doc, number);
    finder->excerpt->head = now ? now : rule;
    for (const Block *covered = NULL; rule; rule = rule->renumbered.len ? NULL : rule->same_number) {
        if (!covered || !block_is_under(rule, covered)) {
            take_blocks(finder, rule, head_last_within(rule));
            covered = rule;
        }
    }
    return finder->excerpt->head != NULL;
}

// Every heading and glossary entry of that name, since a reader need not choose between them as an edit must.
static bool take_named(ExcerptFinder *finder, Str name) {
    Arena *arena = finder->ctx->arena;
    Str wanted = fold_name(arena, name);
    for (const Block *block = finder->edition->doc->first; block && wanted.len; block = block->next) {
        bool named = !block->died &&
                     (block->role == ROLE_TERM || (block->kind == BLOCK_HEADING && block->role != ROLE_CONTENTS));
        if (!named || !str_eq(fold_name(arena, block_title(arena, block, STAGE_NOW)), wanted)) {
            continue;
        }
        const Block *last = block_is_head(block) ? head_last_within(block) : block;
        while (!block_is_head(block) && last->next && last->next->role != ROLE_TERM && !block_is_head(last->next)) {
            last = last->next;
        }
        finder->excerpt->head = finder->excerpt->head ? finder->excerpt->head : block;
        count_under(finder, block_is_head(block) ? NULL : block);
        finder->excerpt->name = name;
        take_blocks(finder, block, last);
        block = last;
    }
    return finder->excerpt->head != NULL;
}

// For an address of one step.
static bool take_whole(ExcerptFinder *finder, const Step *step) {
    if (step->unit == UNIT_PAGE) {
        take_blocks(finder, finder->edition->doc->first, finder->edition->doc->last);
        return true;
    }
    if (step->unit == UNIT_RULE) {
        return take_rule(finder, step->name);
    }
    return step->unit == UNIT_NAMED && take_named(finder, step->name);
}

static bool take_located(ExcerptFinder *finder, const Address *address) {
    Block *first = NULL;
    Block *last = NULL;
    Str why = {0};
    if (!amend_locate(replay_amender(finder->edition->replay), address, &first, &last, &why)) {
        report_missing(finder, address, why);
        return false;
    }
    first = block_top(first);
    if (finder->page == NOT_FOUND) {
        finder->excerpt->head = block_is_head(first) ? first : first->owner;
        count_under(finder, finder->excerpt->head);
    }
    last = block_top(last);
    while (last->next && last->next->born && !block_is_head(last->next) && last->next->role >= ROLE_ATTACHED) {
        last = last->next;
    }
    take_blocks(finder, first, last);
    return true;
}

bool edition_excerpt(Ctx *ctx, Edition *edition, Str text, Excerpt *excerpt) {
    const Doc *doc = edition->doc;
    Address address = {0};
    if (!address_parse(ctx->arena, text, &address) || !address.len) {
        return fail(ctx, NOWHERE, MSG_ADDRESS_MALFORMED, FMT(text));
    }
    *excerpt = (Excerpt){.name = address_text(ctx->arena, &address), .counting = counting_of(edition)};
    ExcerptFinder finder = {ctx, edition, excerpt, NEW_ARRAY(ctx->arena, CountedLine, doc->print.lines.len + 1),
                            NOT_FOUND};
    const Step *step = &address.at[0];
    if (step->unit == UNIT_PAGE && !find_page(&finder, &address)) {
        return false;
    }
    bool single = !step->last_name.len && address.len == 1U + (finder.column > 0);
    if (step->unit == UNIT_PAGE && step->last_name.len) {
        return fail(ctx, NOWHERE, MSG_SHOW_ONE_PAGE);
    }
    if (!(single && take_whole(&finder, step)) && !take_located(&finder, &address)) {
        return false;
    }
    if (excerpt->head) {
        edition_citations(ctx, edition);
        take_citers(&finder, excerpt->head);
        excerpt->other_modules = modules_touching(&finder, excerpt->head->number);
    }
    return true;
}
