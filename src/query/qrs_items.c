// The `qrs` section of book.yaml, read against an edition.
#include "query/qrs_items.h"

#include "book/model.h"
#include "book/play.h"
#include "book/yaml.h"
#include "core/file.h"
#include "core/suggest.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { FINGERPRINT_DIGITS = 8, MOST_NUMBERS = 2 };

typedef struct Listed {
    Where where;
    Str heading, table, term, steps, module, title, summary, as_of;
    Strs rules, with, without, also, fingerprints;
    bool optional;
} Listed;

// An edition, with what finds places in it.
typedef struct QrsFinder {
    Edition *edition;
    Amender *amender;
    const Tables *tables;
} QrsFinder;

typedef struct QrsLister {
    Ctx *ctx;
    QrsFinder now;
    Map earlier; // a choice in words, to its QrsFinder
    QrsList *qrs;
} QrsLister;

static bool read_listed(Ctx *ctx, const Yaml *node, Listed *listed) {
    *listed = (Listed){.where = node->where};
    if (node->kind == YAML_TEXT) {
        return yaml_texts(ctx, node, &listed->rules);
    }
    const YamlField fields[] = {
        {"heading", &listed->heading},
        {"rule", .texts = &listed->rules},
        {"table", &listed->table},
        {"term", &listed->term},
        {"steps", &listed->steps},
        {"module", &listed->module},
        {"title", &listed->title},
        {"summary", &listed->summary},
        {"with", .texts = &listed->with},
        {"without", .texts = &listed->without},
        {"also", .texts = &listed->also},
        {"as-of", &listed->as_of},
        {"fingerprint", .texts = &listed->fingerprints},
        {"optional", .flag = &listed->optional},
        {0},
    };
    if (!yaml_fields(ctx, node, fields)) {
        return false;
    }
    const int kinds = !!listed->heading.len + !!listed->rules.len + !!listed->table.len + !!listed->term.len +
                      !!listed->steps.len + !!listed->module.len;
    if (kinds != 1) {
        return fail(ctx, node->where, MSG_QRS_ITEM_KIND);
    }
    if (listed->module.len) {
        PUSH(ctx->arena, &listed->with, listed->module);
    }
    return true;
}

// A mistyped name would keep its item off the sheet without a word. Only a near miss in the book's own list counts:
// a sheet may come from the command line, and a book may drop a module of the one that it builds on.
static bool names_known(Ctx *ctx, const Book *book, const Listed *listed) {
    Strs known = {0};
    const Strs kinds[] = {book_modules(book), book_versions(book)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (size_t j = 0; j < kinds[i].len; j++) {
            PUSH(ctx->arena, &known, kinds[i].at[j]);
        }
    }
    PUSH(ctx->arena, &known, S("base"));
    const Strs lists[] = {listed->with, listed->without, listed->also};
    for (size_t i = 0; i < COUNT_OF(lists) && str_eq(listed->where.file, book_path(book)); i++) {
        for (size_t j = 0; j < lists[i].len; j++) {
            const Str name = lists[i].at[j];
            const Str meant = nearest_name(name, &known);
            if (!names_have(&known, name) && meant.len && is_alpha(str_last(name))) {
                return fail(ctx, listed->where, MSG_QRS_CONDITION_UNKNOWN, FMT(name), FMT(meant));
            }
        }
    }
    return true;
}

static size_t count_had(const Edition *edition, const Strs *names) {
    size_t count = 0;
    for (size_t i = 0; i < names->len; i++) {
        count += edition_has(edition, names->at[i]);
    }
    return count;
}

static bool finder_open(Ctx *ctx, Edition *edition, QrsFinder *finder) {
    *finder = (QrsFinder){edition, amender_new(ctx, edition->doc), edition_tables(ctx, edition)};
    return finder->tables != NULL;
}

static void add_range(Arena *arena, Block *first, const Block *last, QrsItem *item) {
    for (Block *block = first; block != last->next; block = block->next) {
        if (block->role != ROLE_EXAMPLE || block == first) {
            PUSH(arena, &item->blocks, block);
        }
    }
}

// A number means that rule's own text, under whatever number it has now. Anything else is an address.
static bool find_rule(Arena *arena, const QrsFinder *finder, Str name, QrsItem *item, Str *why) {
    Block *first = rule_now(finder->edition->doc, name);
    first = first ? first : rule_first(finder->edition->doc, name);
    Block *last = first ? head_last_own(first) : NULL;
    Address address = {0};
    *why = S("it is neither a rule's number nor an address");
    if (!first &&
        !(address_parse(arena, name, &address) && amend_locate(finder->amender, &address, &first, &last, why))) {
        return false;
    }
    first = block_top(first);
    if (first == last && first->kind == BLOCK_HEADING) {
        last = head_last_within(first);
    }
    const Block *rule = block_rule(first);
    const Str number = rule ? block_number(rule) : S("");
    if (number.len && !str_in(number, str_c(arena, item->number))) {
        item->number = str_trim(str_format(arena, "%.*s %.*s", FMT(item->number), FMT(number)));
    }
    if (item->blocks.len == 0 && first->kind == BLOCK_HEADING) {
        item->title = block_title(arena, first, STAGE_NOW);
        item->headed = item->title.len;
    }
    last = block_top(last);
    // An address counts what was printed, so the entries that a sheet added to its list lie just past it.
    while (last->next && last->next->born && last->next->kind == BLOCK_ITEM && !block_is_head(last->next)) {
        last = last->next;
    }
    add_range(arena, first, last, item);
    return true;
}

static bool find_steps(Arena *arena, const QrsFinder *finder, Str name, QrsItem *item, Str *why) {
    if (!find_rule(arena, finder, name, item, why)) {
        return false;
    }
    if (item->blocks.len) {
        *item = qrs_steps(arena, item->blocks.at[0]);
    }
    *why = S("it has no list of steps");
    return item->blocks.len > 0;
}

static bool is_by(const Change *change, Str module) {
    return change && change->layer->kind == LAYER_MODULE && str_eq(change->layer->name, module);
}

// What a module added or reworded.
static bool find_module(Arena *arena, const Doc *doc, Str name, QrsItem *item) {
    const Block *numbered = NULL;
    size_t numbers = 0;
    for (Block *block = doc->first; block; block = block_walk(block)) {
        bool touched = is_by(block->born, name);
        for (const Span *span = block->spans; span; span = span->next) {
            touched |= is_by(span->born, name) || is_by(span->died, name);
        }
        Block *top = block_top(block);
        if (!touched || !qrs_takes(top) || top->flags & BLOCK_IS_CLOSING ||
            (item->blocks.len && LAST(&item->blocks) == top)) {
            continue;
        }
        PUSH(arena, &item->blocks, top);
        const Block *rule = block_rule(top);
        if (rule && !(numbered && block_is_under(rule, numbered)) && numbers++ < MOST_NUMBERS) {
            item->number = str_trim(str_format(arena, "%.*s %.*s", FMT(item->number), FMT(block_number(rule))));
            numbered = rule;
        }
    }
    return item->blocks.len > 0;
}

static bool find_term(Arena *arena, const Doc *doc, Str name, QrsItem *item) {
    const Str wanted = fold_name(arena, name);
    for (Block *block = doc->first; block; block = block->next) {
        if (block->role == ROLE_TERM && str_eq(fold_name(arena, block_title(arena, block, STAGE_NOW)), wanted)) {
            const Block *last = block;
            while (last->next && last->next->role != ROLE_TERM && !block_is_head(last->next)) {
                last = last->next;
            }
            add_range(arena, block, last, item);
        }
    }
    return item->blocks.len > 0;
}

// Gives the item every block that it names, removed ones too.
static bool find(Arena *arena, const QrsFinder *finder, const Listed *listed, QrsItem *item, Str *why) {
    *item = (QrsItem){QRS_RULE};
    if (listed->table.len) {
        const Table *table = table_find(arena, finder->tables, listed->table, why);
        *item = table ? qrs_table(arena, table) : *item;
        return table != NULL;
    }
    if (listed->term.len) {
        *why = S("the glossary has no such term");
        return find_term(arena, finder->edition->doc, listed->term, item);
    }
    if (listed->steps.len) {
        return find_steps(arena, finder, listed->steps, item, why);
    }
    if (listed->module.len) {
        *why = S("that module changes nothing");
        return find_module(arena, finder->edition->doc, listed->module, item);
    }
    for (size_t i = 0; i < listed->rules.len; i++) {
        Str cause;
        if (!find_rule(arena, finder, listed->rules.at[i], item, &cause) && (!listed->optional || !item->blocks.len)) {
            *why = cause;
            return false;
        }
    }
    return true;
}

static void note_layers(Arena *arena, const Block *block, Strs *names) {
    const Changes changes = block_changes_as_read(arena, block, STAGE_PRINTED);
    for (size_t i = 0; i < changes.len; i++) {
        const Layer *layer = changes.at[i]->layer;
        if (layer->kind != LAYER_FIXES && !strs_have(names, layer->name)) {
            PUSH(arena, names, layer->name);
        }
    }
}

// Notes who amended the item, and drops the blocks that are not in force.
static void settle(Arena *arena, QrsItem *item) {
    size_t kept = 0;
    for (size_t i = 0; i < item->blocks.len; i++) {
        Block *block = item->blocks.at[i];
        if (block->role != ROLE_COMMENTARY) {
            note_layers(arena, block, &item->amended);
        }
        if (qrs_takes(block)) {
            item->blocks.at[kept++] = block;
        }
    }
    item->blocks.len = kept;
}

static Str fingerprint(Arena *arena, const QrsItem *item) {
    Buf words = {.arena = arena};
    for (size_t i = 0; i < item->blocks.len; i++) {
        buf_add(&words, block_words(arena, item->blocks.at[i], STAGE_NOW));
        buf_char(&words, ' ');
    }
    return str_slice(sha256_hex(arena, fold(arena, buf_str(&words))), 0, FINGERPRINT_DIGITS);
}

// The edition that a summary was written for: its version, with those of its modules that are on now.
static const QrsFinder *finder_then(QrsLister *lister, const Listed *listed) {
    Arena *arena = lister->ctx->arena;
    const Edition *now = lister->now.edition;
    const Strs versions = book_versions(now->book);
    const Str named = str_format(arena, "%.*s %.*s", FMT(str_join(arena, &listed->with, S(" "))),
                                 FMT(str_join(arena, &listed->also, S(" "))));
    Choice choice = {.as_of = versions.at[0]};
    for (size_t i = 0; i < versions.len; i++) {
        choice.as_of =
            str_in(versions.at[i], named.p) && edition_has(now, versions.at[i]) ? versions.at[i] : choice.as_of;
    }
    choice.as_of = listed->as_of.len ? listed->as_of : choice.as_of;
    for (size_t i = 0; i < now->modules.len; i++) {
        if (str_in(now->modules.at[i], named.p)) {
            book_choice_with(arena, now->book, &choice, now->modules.at[i]);
        }
    }
    const Str key = str_format(arena, "%.*s %.*s", FMT(choice.as_of), FMT(str_join(arena, &choice.with, S(" "))));
    QrsFinder *finder = map_get(&lister->earlier, key);
    if (!finder) {
        Edition *edition = book_edition(lister->ctx, now->book, &choice);
        finder = NEW(arena, QrsFinder);
        if (!edition || !finder_open(lister->ctx, edition, finder)) {
            report(lister->ctx, listed->where, MSG_SUMMARY_HERE);
            return NULL;
        }
        *map_slot(arena, &lister->earlier, key) = finder;
    }
    return finder;
}

static Str listed_name(Arena *arena, const Listed *listed) {
    // Only one of these is set.
    return str_format(arena, "%.*s%.*s%.*s%.*s%.*s", FMT(str_join(arena, &listed->rules, S(", "))), FMT(listed->table),
                      FMT(listed->term), FMT(listed->steps), FMT(listed->module));
}

static void add_finding(QrsLister *lister, const Listed *listed, const char *kind, Str message) {
    Arena *arena = lister->ctx->arena;
    const Str name = listed_name(arena, listed);
    PUSH(arena, &lister->qrs->findings, (Finding){kind, listed->where, name, message, name});
}

// Gives the item its summary, if the rule still reads as it did when that was written.
static bool summarise(QrsLister *lister, const Listed *listed, QrsItem *item) {
    Arena *arena = lister->ctx->arena;
    const Str print = fingerprint(arena, item);
    bool current = str_in(print, str_join(arena, &listed->fingerprints, S(" ")).p);
    Str remedy = str_format(arena, "give it 'fingerprint: %.*s'", FMT(print));
    bool older = false; // than the version that the summary was written for
    if (listed->fingerprints.len == 0) {
        const QrsFinder *then = finder_then(lister, listed);
        if (!then) {
            return false;
        }
        older = !edition_has(lister->now.edition, then->edition->version);
        QrsItem old;
        Str why;
        find(arena, then, listed, &old, &why);
        settle(arena, &old);
        current = str_eq(print, fingerprint(arena, &old));
        const Str by = item->amended.len ? LAST(&item->amended) : lister->now.edition->version;
        remedy = str_format(arena, "add '%.*s' to its 'also'", FMT(by));
    }
    if (!current && !older) {
        add_finding(lister, listed, "summary",
                    str_format(arena,
                               "%.*s has changed since its summary was written; reword that if need be, and %.*s",
                               FMT(listed_name(arena, listed)), FMT(remedy)));
    }
    item->summary.len = current ? 0 : item->summary.len;
    for (Str rest = listed->summary; current && rest.len;) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (line.len) {
            PUSH(arena, &item->summary, line);
        }
    }
    return true;
}

static bool add_listed(QrsLister *lister, const Listed *listed) {
    Arena *arena = lister->ctx->arena;
    const Edition *edition = lister->now.edition;
    if (count_had(edition, &listed->with) < listed->with.len || count_had(edition, &listed->without)) {
        return true;
    }
    QrsItem item = {QRS_HEADING, .title = listed->heading};
    Str why = {0};
    if (!listed->heading.len && !find(arena, &lister->now, listed, &item, &why)) {
        if (!listed->optional) {
            add_finding(lister, listed, "dangling",
                        str_format(arena, "the quick-reference sheet lists %.*s: %.*s", FMT(listed_name(arena, listed)),
                                   FMT(why)));
        }
        return true;
    }
    settle(arena, &item);
    item.title = listed->title.len ? listed->title : item.title;
    if (item.blocks.len && listed->summary.len && !summarise(lister, listed, &item)) {
        return false;
    }
    QrsItems *items = &lister->qrs->items;
    if (item.kind == QRS_HEADING && items->len && LAST(items).kind == QRS_HEADING) {
        items->len--;
    }
    if (item.kind == QRS_HEADING || item.blocks.len) {
        PUSH(arena, items, item);
    }
    return true;
}

// The section is a list of items, or a map that holds one.
static bool read_section(Ctx *ctx, const Edition *edition, QrsList *qrs, Yamls *nodes) {
    const Yaml *section = book_section(edition->book, "qrs");
    int64_t pages = 0;
    if (section && section->kind == YAML_MAP) {
        if (!yaml_keys(ctx, section, "pages items") || !yaml_int(ctx, yaml_get(section, "pages"), 1, 99, &pages)) {
            return false;
        }
        section = yaml_get(section, "items");
    }
    *qrs = (QrsList){.pages = (uint32_t)pages};
    *nodes = yaml_list(ctx->arena, section);
    return true;
}

bool edition_qrs_list(Ctx *ctx, Edition *edition, QrsList *qrs) {
    QrsLister lister = {.ctx = ctx, .qrs = qrs};
    Yamls nodes;
    if (!read_section(ctx, edition, qrs, &nodes) || !finder_open(ctx, edition, &lister.now)) {
        return false;
    }
    if (nodes.len == 0) {
        qrs->items = qrs_pick(ctx->arena, lister.now.tables);
        for (size_t i = 0; i < qrs->items.len; i++) {
            settle(ctx->arena, &qrs->items.at[i]);
        }
    }
    for (size_t i = 0; i < nodes.len; i++) {
        Listed listed;
        if (!read_listed(ctx, nodes.at[i], &listed) || !names_known(ctx, edition->book, &listed) ||
            !add_listed(&lister, &listed)) {
            return false;
        }
    }
    qrs->items.len -= qrs->items.len && LAST(&qrs->items).kind == QRS_HEADING;
    return true;
}
