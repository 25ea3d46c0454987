#include "errata/address.h"

#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"

#include <assert.h>

enum { OPENING_WORDS = 6, LOOK_AROUND = 200 }; // the latter in blocks

Str in_marks(const Draft *draft, Str text) {
    const bool is_typed = draft->options->form == FORMAT_TEXT && str_find_char(text, '"') == NOT_FOUND;
    return str_format(draft->arena, is_typed ? "\"%.*s\"" : "“%.*s”", FMT(on_one_line(draft->arena, text)));
}

Str errata_quote(const Draft *draft, Str text) {
    const bool has_brackets = str_find_char(text, '[') != NOT_FOUND || str_find_char(text, ']') != NOT_FOUND;
    return draft->options->by_page && !has_brackets ? str_format(draft->arena, "[%.*s]", FMT(text))
                                                    : in_marks(draft, text);
}

static const Passage *head_of(const Passage *passage) {
    return passage->kind == PASSAGE_PARAGRAPH || passage->kind == PASSAGE_CONTENTS ? passage->parent : passage;
}

// It shows that a bare 3 or A2 is no count.
static const char *rule_word(Arena *arena, const Block *rule) {
    static const char *const WORDS[] = {"Article ", "Chapter ", "Section ", "Law ", "Clause ", "Regulation "};
    const Str text = block_text(arena, rule, STAGE_NOW);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (str_istarts(text, str_of(WORDS[i]))) {
            return WORDS[i];
        }
    }
    return str_find_char(rule->number, '.') == NOT_FOUND ? "Rule " : "";
}

Block *head_named_for(const Draft *draft, const Block *block) {
    const Passage *head = head_of(passage_of(&draft->diff->old, block));
    while (head && head->kind == PASSAGE_TERM) {
        head = head->parent;
    }
    return head && block_is_under(block, head->blocks[0]) ? head->blocks[0] : NULL;
}

// A heading that the book has twice is named by the one above it too, and so on upwards.
Str head_address(const Draft *draft, const Block *block) {
    Arena *arena = draft->arena;
    Str path = {0};
    for (const Passage *head = head_of(passage_of(&draft->diff->old, block)); head; head = head->parent) {
        const Str title = block_title(arena, head->blocks[0], STAGE_NOW);
        const char *comma = path.len > 0 ? ", u" : "";
        path = str_from(path, 1);
        if (head->kind == PASSAGE_RULE) {
            const char *word = rule_word(arena, head->blocks[0]);
            return str_format(arena, "%s%.*s%s%.*s", word, FMT(head->blocks[0]->number), comma, FMT(path));
        }
        path = str_format(arena, "Under %.*s%s%.*s", FMT(in_marks(draft, title)), comma, FMT(path));
        if (map_get(&draft->headings, fold_name(arena, title)) != draft->diff) {
            break;
        }
    }
    return path;
}

static bool opens_so(Arena *arena, const Block *other, const Block *owner, Str opening) {
    return other && !other->died && other->owner == owner && str_istarts(block_words(arena, other, STAGE_NOW), opening);
}

static bool opens_another(Arena *arena, const Block *block, Str opening) {
    const Block *before = block->prev;
    const Block *after = block->next;
    for (size_t i = 0; i < LOOK_AROUND && (before || after); i++) {
        if (opens_so(arena, before, block->owner, opening) || opens_so(arena, after, block->owner, opening)) {
            return true;
        }
        before = before && before != block->owner ? before->prev : NULL;
        after = after && !block_is_head(after) ? after->next : NULL;
    }
    return false;
}

// Its first few words, or as many as tell it from its neighbours.
static Str opening_of(Arena *arena, const Block *block) {
    const Str text = block_words(arena, block, STAGE_NOW);
    Str rest = text;
    for (size_t count = 1; rest.len > 0; count++) {
        str_next_word(&rest);
        const Str opening = str_trim_set(str_slice(text, 0, text.len - rest.len), " \n.,;:");
        if (str_trim(rest).len == 0 || (count % OPENING_WORDS == 0 && !opens_another(arena, block, opening))) {
            return fold(arena, opening);
        }
    }
    return text;
}

static Str nth_table(const Draft *draft, const Block *table) {
    static const char *const ORDINALS[] = {"first", "second", "third"};
    size_t before = 0;
    for (const Block *block = table->prev; block && block != table->owner; block = block->prev) {
        before += block->kind == BLOCK_TABLE && !block->died;
    }
    bool alone = before == 0;
    for (const Block *block = table->next; alone && block && (!table->owner || block_is_under(block, table->owner));
         block = block->next) {
        alone = block->kind != BLOCK_TABLE;
    }
    if (alone) {
        return S("the table");
    }
    return before < COUNT_OF(ORDINALS) ? str_format(draft->arena, "the %s table", ORDINALS[before])
                                       : str_format(draft->arena, "the %zuth table", before + 1);
}

Str block_address(const Draft *draft, const Block *block) {
    if (block->kind == BLOCK_TABLE) {
        return nth_table(draft, block);
    }
    if (block->kind == BLOCK_HEADING && block->role != ROLE_CONTENTS) {
        return S("the heading");
    }

    const char *unit = is_bullet(block) ? "bullet" : "paragraph";
    return str_format(draft->arena, "the %s beginning %.*s", block->kind == BLOCK_FOOTNOTE ? "footnote" : unit,
                      FMT(errata_quote(draft, opening_of(draft->arena, block))));
}

Str page_of(const Draft *draft, const Block *block) {
    const Doc *doc = draft->diff->old.doc;
    const Line *line = block_line(doc, block);
    const Str label = line ? doc->print.pages.at[line->page].label : S("");
    return label.len ? str_format(draft->arena, "P.%.*s.", FMT(label)) : label;
}

Str page_address(const Draft *draft, const Block *block, size_t at) {
    Arena *arena = draft->arena;
    const Print *print = &draft->diff->old.doc->print;
    const Flat flat = flat_of(arena, block->first ? block->first->first : block, STAGE_NOW);
    const Piece *piece = flat_piece(&flat, at == NOT_FOUND ? 0 : at);
    const uint32_t line = piece ? piece->span->line : NO_LINE;
    const Str label = line == NO_LINE ? S("") : print->pages.at[print->lines.at[line].page].label;
    if (label.len == 0) {
        return (Str){0};
    }
    assert(draft->pages);
    const Paragraphs counted = page_paragraphs(arena, draft->pages, print->lines.at[line].page, 0, &(Counting){0});
    for (size_t i = 0; i < counted.len; i++) {
        const LineList lines = paragraph_lines(arena, &counted.at[i]);
        for (size_t j = 0; j < lines.len; j++) {
            if (lines.at[j] == line && at == NOT_FOUND) {
                return counted.at[i].first == block ? str_format(arena, "P.%.*s. Para %zu.", FMT(label), i + 1) : S("");
            }
            if (lines.at[j] == line) {
                return str_format(arena, "P.%.*s. Para %zu. Line %zu.", FMT(label), i + 1, j + 1);
            }
        }
    }
    return at == NOT_FOUND ? S("") : str_format(arena, "P.%.*s.", FMT(label));
}
