// Reads a commentary: what each paragraph cites, which paragraphs are quotations, and which rule each goes with.
#include "commentary/article.h"
#include "book/replay.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/number.h"
#include "doc/outline.h"

enum { SHORTEST_QUOTATION = 4 }; // words, inside a sentence
enum { MOST_ANNOUNCED = 32 };    // rules that one sentence leads into
enum { LONGEST_LEAD = 80 };      // bytes from a citation to the quotation that it introduces

typedef struct Reader {
    Ctx *ctx;
    Book *book;
    Reading *reading;
} Reader;

Block *head_named(Arena *arena, const Doc *doc, Str name) {
    Block *rule = rule_now(doc, name);
    for (Block *block = doc->first; !rule && block && !is_digit(str_at(name, 0)); block = block->next) {
        if (block->kind == BLOCK_HEADING && !block->died && block->role == ROLE_RULE &&
            str_ieq(block_title(arena, block, STAGE_NOW), name)) {
            rule = block;
        }
    }
    return rule;
}

static bool version_meant(const Book *book, const Reading *reading, Str name, Version *version) {
    *version = reading->version;
    return !name.len || version_named(reading->doc->arena, book, name, version);
}

const Consulted *reading_consult(const Book *book, const Reading *reading, const Reference *reference) {
    Version version;
    bool known = version_meant(book, reading, reference->version, &version);
    for (size_t i = 0; known && i < reading->consulted.len; i++) {
        const Consulted *consulted = &reading->consulted.at[i];
        if (consulted->version.printing == version.printing && consulted->version.issues == version.issues) {
            return consulted;
        }
    }
    return NULL;
}

static bool consult(Reader *reader, const Reference *reference) {
    Version version;
    if (!version_meant(reader->book, reader->reading, reference->version, &version) ||
        reading_consult(reader->book, reader->reading, reference)) {
        return true;
    }
    const Edition *edition = edition_plain(reader->ctx, reader->book, version);
    if (edition) {
        PUSH(reader->ctx->arena, &reader->reading->consulted, (Consulted){version, edition->doc});
    }
    return edition != NULL;
}

// Citations are judged as they would be at the end of the rulebook, in a copy of it that is then thrown away.
static void find_references(Reader *reader, Doc *rules) {
    Arena *arena = reader->ctx->arena;
    Reading *reading = reader->reading;
    Map paragraphs = {0};
    for (size_t i = 0; i < reading->paragraphs.len; i++) {
        Block *copy = block_copy(rules, reading->paragraphs.at[i].block);
        block_demote(copy);
        copy->role = ROLE_COMMENTARY;
        block_insert(rules, NULL, rules->last, copy);
        *map_slot(arena, &paragraphs, key_of(arena, copy)) = &reading->paragraphs.at[i];
    }
    const Links *links = links_find(arena, rules, NULL);
    for (size_t i = 0; i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        Comment *paragraph = map_get_pointer(&paragraphs, citation->in);
        if (paragraph && (!citation->book.len || str_starts(citation->book, S("version "))) &&
            !(paragraph->references.len && LAST(&paragraph->references).to > citation->from)) {
            PUSH(arena, &paragraph->references,
                 (Reference){.from = citation->from, .to = citation->to, .number = citation->cites});
        }
    }
}

static void add_paragraph(Reader *reader, Block *block) {
    Arena *arena = reader->ctx->arena;
    Comment paragraph = {.block = block, .where = block_where(reader->reading->doc, block)};
    paragraph.text = block->kind == BLOCK_TABLE ? S("") : flat_of(arena, block, STAGE_NOW).text;
    Number number;
    if (number_scan(paragraph.text, &number) && number.parts > 1) {
        size_t from = (size_t)(number.bare.p - paragraph.text.p);
        PUSH(arena, &paragraph.references,
             (Reference){.from = from, .to = from + number.bare.len, .number = number.bare});
    }
    PUSH(arena, &reader->reading->paragraphs, paragraph);
}

static bool announces_quotation(Str text) {
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        if (str_in(str_trim_set(word, ",:"), "state states stated say says said read reads indicate indicates provide "
                                             "provides quote quoting wording")) {
            return true;
        }
    }
    return false;
}

static const Reference *last_reference(const Comment *paragraph, size_t before) {
    for (size_t i = paragraph->references.len; i-- > 0;) {
        if (!paragraph->references.at[i].aside && paragraph->references.at[i].to <= before) {
            return &paragraph->references.at[i];
        }
    }
    return NULL;
}

static bool resembles(Reader *reader, const Reference *reference, Str text) {
    const Consulted *consulted = reading_consult(reader->book, reader->reading, reference);
    Arena scratch = {0};
    const Block *rule = consulted ? head_named(&scratch, consulted->doc, reference->number) : NULL;
    bool alike = rule && quotation_resembles(&scratch, text, quotable_text(&scratch, rule));
    arena_free(&scratch);
    return alike;
}

// A quoted rule is in the version that the words leading into it give that number, or else the first that they name.
static void take_version(Reference *quoted, const Comment *lead) {
    for (size_t i = lead->references.len; i-- > 0;) {
        const Reference *named = &lead->references.at[i];
        if (!named->aside && str_eq(named->number, quoted->number)) {
            quoted->version = named->version;
            quoted->other_number = named->other_number;
            quoted->other_version = named->other_version;
            return;
        }
    }
    const Reference *last = last_reference(lead, SIZE_MAX);
    if (last && last->version.len) {
        quoted->version = last->version;
    }
    for (size_t i = lead->versions.len; !last && i-- > 0;) {
        quoted->version = lead->versions.at[i].version;
    }
}

static bool ends_in_colon(const Comment *paragraph) { return str_last(str_trim(paragraph->text)) == ':'; }

static void set_quoted(Reader *reader, Comment *paragraph, const Reference *rule, size_t from) {
    paragraph->quoted = true;
    PUSH(reader->ctx->arena, &paragraph->quotations, (Quotation){*rule, str_from(paragraph->text, from)});
    for (size_t i = 0; i < paragraph->references.len; i++) {
        Reference *inner = &paragraph->references.at[i];
        inner->version = inner->version.len ? inner->version : rule->version;
    }
}

// Judges one paragraph. `lead` is the paragraph that led into the run of quotations that it may continue.
static void find_block_quotation(Reader *reader, Comment *paragraph, const Comment *above, const Comment *lead) {
    Reference *first = paragraph->references.len ? &paragraph->references.at[0] : NULL;
    if (first && first->from <= 1 && is_digit(str_last(first->number))) {
        Str words = str_trim_set(str_from(paragraph->text, first->to), " ].:");
        if (rune_is_upper(rune_at(words, 0))) {
            if (lead) {
                take_version(first, lead);
            }
            if (lead || (paragraph->block->flags & BLOCK_IS_QUOTED) || resembles(reader, first, words)) {
                set_quoted(reader, paragraph, first, (size_t)(words.p - paragraph->text.p));
            }
        }
        return;
    }
    if (!above) {
        return;
    }
    bool marked = (paragraph->block->flags & BLOCK_IS_QUOTED) != 0;
    const Reference *rule = above->quoted ? &above->quotations.at[0].rule : last_reference(above, SIZE_MAX);
    if (!rule || (!above->quoted && !ends_in_colon(above) && !marked)) {
        return;
    }
    bool announced = above->quoted ? ends_in_colon(above) : announces_quotation(str_from(above->text, rule->to));
    if (announced || marked || resembles(reader, rule, paragraph->text)) {
        set_quoted(reader, paragraph, rule, 0);
    }
}

// Rule 9.3 says "four points may fire".
static void find_inline_quotations(Reader *reader, Comment *paragraph) {
    const Str text = paragraph->text;
    size_t opened = NOT_FOUND;
    size_t next = 0;
    const Reference *rule = NULL;
    for (size_t at = 0; at < text.len;) {
        size_t from = at;
        Rune rune = rune_next(text, &at);
        if (rune != '"' && rune != 0x201C && rune != 0x201D) {
            continue;
        }
        if (opened == NOT_FOUND) {
            for (; next < paragraph->references.len && paragraph->references.at[next].to <= from; next++) {
                rule = paragraph->references.at[next].aside ? rule : &paragraph->references.at[next];
            }
            opened = at;
            continue;
        }
        Str quoted = str_slice(text, opened, from);
        if (rule && opened - rule->to < LONGEST_LEAD && announces_quotation(str_slice(text, rule->to, opened)) &&
            word_count(quoted, SHORTEST_QUOTATION) >= SHORTEST_QUOTATION) {
            PUSH(reader->ctx->arena, &paragraph->quotations, (Quotation){*rule, quoted});
        }
        opened = NOT_FOUND;
    }
}

// Whether a paragraph opens with a number that `lead` cites.
static bool is_announced_by(const Comment *paragraph, const Comment *lead) {
    const Reference *first = paragraph->references.len ? &paragraph->references.at[0] : NULL;
    for (size_t i = 0; lead && first && first->from <= 1 && i < MIN(lead->references.len, MOST_ANNOUNCED); i++) {
        if (str_eq(lead->references.at[i].number, first->number)) {
            return true;
        }
    }
    return false;
}

static void find_quotations(Reader *reader) {
    const Comment *lead = NULL;
    const Comment *announcer = NULL; // "3.1 and 3.2 state:" still leads to 3.2 after words that 3.1 has lost
    const Comment *above = NULL;
    for (size_t i = 0; i < reader->reading->paragraphs.len; i++) {
        Comment *paragraph = &reader->reading->paragraphs.at[i];
        if (paragraph->block->kind != BLOCK_HEADING || paragraph->block->number.len) {
            lead = !lead && is_announced_by(paragraph, announcer) ? announcer : lead;
            find_block_quotation(reader, paragraph, above, lead);
        } else {
            announcer = NULL;
        }
        if (!paragraph->quoted) {
            find_inline_quotations(reader, paragraph);
            lead = ends_in_colon(paragraph) ? paragraph : NULL;
            announcer = lead && announces_quotation(lead->text) ? lead : paragraph->references.len ? NULL : announcer;
        }
        above = paragraph;
    }
}

// What it quotes; else the rule under discussion if it cites that again; else the first that it cites.
static const Reference *own_subject(const Comment *paragraph, const Reference *current) {
    if (paragraph->quotations.len) {
        return &paragraph->quotations.at[0].rule;
    }
    if (ends_in_colon(paragraph) && paragraph->next_is_quoted) {
        return NULL;
    }
    const Reference *first = NULL;
    for (size_t i = 0; i < paragraph->references.len; i++) {
        const Reference *reference = &paragraph->references.at[i];
        if (current && str_eq(reference->number, current->number) && str_eq(reference->version, current->version)) {
            return current;
        }
        first = first || reference->aside ? first : reference;
    }
    return first;
}

// A paragraph that cites nothing goes with the one before it, or at the start of a section with the first that does.
static void find_subjects(Reading *reading) {
    Comment *all = reading->paragraphs.at;
    const Reference *current = NULL;
    size_t waiting = NOT_FOUND; // the first paragraph that waits for a later one's subject
    for (size_t i = 0; i < reading->paragraphs.len; i++) {
        all[i].next_is_quoted = i + 1 < reading->paragraphs.len && all[i + 1].quoted;
        if (all[i].block->kind == BLOCK_HEADING && !all[i].quoted) {
            current = NULL;
            waiting = i ? i : NOT_FOUND; // the title is no part of a passage
        }
        const Reference *own = own_subject(&all[i], current);
        if (!own && waiting == NOT_FOUND && all[i].next_is_quoted) {
            waiting = i;
        }
        current = own ? own : current;
        all[i].subject = current;
        for (; own && waiting < i; waiting++) {
            all[waiting].subject = own;
        }
        waiting = own ? NOT_FOUND : waiting;
    }
}

Reading *reading_make(Ctx *ctx, Book *book, const Commentary *commentary) {
    Reading *reading = NEW(ctx->arena, Reading);
    Reader reader = {ctx, book, reading};
    Str file = commentary->file;
    reading->doc =
        read_doc(ctx, &(Strs){&file, 1, 1}, &(ReadOptions){.allow_outside = book->options.read.allow_outside});
    if (!reading->doc || !version_find(ctx, book, commentary->where, commentary->version, &reading->version)) {
        return NULL;
    }
    Edition *scratch = edition_plain(ctx, book, reading->version);
    if (!scratch || !consult(&reader, &(Reference){0})) {
        return NULL;
    }
    for (Block *block = reading->doc->first; block; block = block->next) {
        if (!block->died) {
            add_paragraph(&reader, block);
        }
    }
    find_references(&reader, scratch->doc);
    for (size_t i = 0; i < reading->paragraphs.len; i++) {
        Comment *paragraph = &reading->paragraphs.at[i];
        references_qualify(ctx->arena, book, reading->consulted.at[0].doc, paragraph);
        for (size_t j = 0; j < paragraph->versions.len; j++) {
            if (!consult(&reader, &paragraph->versions.at[j])) {
                return NULL;
            }
        }
    }
    find_quotations(&reader);
    find_subjects(reading);
    return reading;
}
