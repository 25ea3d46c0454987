// Reads a commentary: what each paragraph cites, which paragraphs are quotations, and which rule each goes with.
#include "commentary/article.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/number.h"
#include "doc/outline.h"
#include "link/link.h"

enum { SHORTEST_QUOTATION = 4 }; // words, inside a sentence
enum { MOST_ANNOUNCED = 32 };    // rules that one sentence leads into
enum { LONGEST_LEAD = 80 };      // bytes from a citation to the quotation that it introduces

typedef struct ArticleReader {
    Arena *arena;
    const Rulebook *rulebook;
    Article *article;
} ArticleReader;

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

// Citations are judged as they would be at the end of the rulebook, in a copy of it that is then thrown away.
static void find_references(ArticleReader *reader, Doc *rules) {
    Arena *arena = reader->arena;
    Article *article = reader->article;
    Map paragraphs = {0};
    for (size_t i = 0; i < article->paragraphs.len; i++) {
        Block *copy = block_copy(rules, article->paragraphs.at[i].block);
        block_demote(copy);
        copy->role = ROLE_COMMENTARY;
        block_insert(rules, NULL, rules->last, copy);
        *map_slot(arena, &paragraphs, pointer_key(arena, copy)) = &article->paragraphs.at[i];
    }
    const Links *links = links_find(arena, rules, NULL);
    for (size_t i = 0; i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        Comment *paragraph = map_get_pointer(&paragraphs, citation->in);
        if (!paragraph || (citation->book.len && !str_starts(citation->book, S("version ")))) {
            continue;
        }
        if (!paragraph->references.len || LAST(&paragraph->references).to <= citation->from) {
            PUSH(arena, &paragraph->references,
                 (Reference){.from = citation->from, .to = citation->to, .number = citation->cites});
        }
    }
}

static void add_paragraph(ArticleReader *reader, Block *block) {
    Arena *arena = reader->arena;
    Comment paragraph = {.block = block, .where = block_where(reader->article->doc, block)};
    paragraph.text = block->kind == BLOCK_TABLE ? S("") : flat_of(arena, block, STAGE_NOW).text;
    Number number;
    if (number_scan(paragraph.text, &number) && number.parts > 1) {
        size_t from = (size_t)(number.bare.p - paragraph.text.p);
        PUSH(arena, &paragraph.references,
             (Reference){.from = from, .to = from + number.bare.len, .number = number.bare});
    }
    PUSH(arena, &reader->article->paragraphs, paragraph);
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

static bool resembles(ArticleReader *reader, const Reference *reference, Str text) {
    const Doc *rules = reader->rulebook->text_of(reader->rulebook->data, reference->version);
    Arena scratch = {0};
    const Block *rule = rules ? head_named(&scratch, rules, reference->number) : NULL;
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

static void set_quoted(ArticleReader *reader, Comment *paragraph, const Reference *rule, size_t from) {
    paragraph->quoted = true;
    PUSH(reader->arena, &paragraph->quotations, (Quotation){*rule, str_from(paragraph->text, from)});
    for (size_t i = 0; i < paragraph->references.len; i++) {
        Reference *inner = &paragraph->references.at[i];
        inner->version = inner->version.len ? inner->version : rule->version;
    }
}

// Judges one paragraph. `lead` is the paragraph that led into the run of quotations that it may continue.
static void find_block_quotation(ArticleReader *reader, Comment *paragraph, const Comment *above, const Comment *lead) {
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
static void find_inline_quotations(ArticleReader *reader, Comment *paragraph) {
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
            PUSH(reader->arena, &paragraph->quotations, (Quotation){*rule, quoted});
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

static void find_quotations(ArticleReader *reader) {
    const Comment *lead = NULL;
    const Comment *announcer = NULL; // "3.1 and 3.2 state:" still leads to 3.2 after words that 3.1 has lost
    const Comment *above = NULL;
    for (size_t i = 0; i < reader->article->paragraphs.len; i++) {
        Comment *paragraph = &reader->article->paragraphs.at[i];
        if (paragraph->block->kind != BLOCK_HEADING || paragraph->block->number.len) {
            lead = !lead && is_announced_by(paragraph, announcer) ? announcer : lead;
            find_block_quotation(reader, paragraph, above, lead);
        } else {
            announcer = NULL;
        }
        if (!paragraph->quoted) {
            find_inline_quotations(reader, paragraph);
            lead = ends_in_colon(paragraph) ? paragraph : NULL;
            if (lead && announces_quotation(lead->text)) {
                announcer = lead;
            } else if (paragraph->references.len) {
                announcer = NULL;
            }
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
static void find_subjects(Article *article) {
    Comment *all = article->paragraphs.at;
    const Reference *current = NULL;
    size_t waiting = NOT_FOUND; // the first paragraph that waits for a later one's subject
    for (size_t i = 0; i < article->paragraphs.len; i++) {
        all[i].next_is_quoted = i + 1 < article->paragraphs.len && all[i + 1].quoted;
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

const Article *article_read(Arena *arena, const Doc *doc, const Rulebook *rulebook) {
    Article *article = NEW(arena, Article);
    article->doc = doc;
    ArticleReader reader = {arena, rulebook, article};
    for (Block *block = doc->first; block; block = block->next) {
        if (!block->died) {
            add_paragraph(&reader, block);
        }
    }
    find_references(&reader, rulebook->scratch);
    const Doc *rules = rulebook->text_of(rulebook->data, S(""));
    for (size_t i = 0; rules && i < article->paragraphs.len; i++) {
        references_qualify(arena, rulebook->versions, rules, &article->paragraphs.at[i]);
    }
    find_quotations(&reader);
    find_subjects(article);
    return article;
}
