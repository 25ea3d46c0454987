#include "amend/base/index.h"

#include "amend/base/blocks.h"
#include "amend/base/prose.h"
#include "core/suggest.h"
#include "core/words.h"
#include "doc/number.h"

// Bytes of a name: in a short one no slip can be told from another word, and a long one may have two.
enum { SHORT_NAME = 5, LONG_NAME = 10 };

const PageIndex *index_pages(Amender *amender) {
    if (!amender->pages) {
        amender->pages = page_index_build(amender->doc->arena, amender->doc);
    }
    return amender->pages;
}

const Paragraphs *index_paragraphs(Amender *amender, size_t page, uint8_t column, const Counting *counting) {
    Arena *arena = amender->doc->arena;
    const size_t facts[] = {page,           column, counting->headings, counting->bullets, counting->skip_carried,
                            counting->stage};
    const Str key = {(const char *)facts, sizeof facts};
    Paragraphs *found = map_get(&amender->paragraphs, key);
    if (!found) {
        found = NEW(arena, Paragraphs);
        *found = page_paragraphs(arena, index_pages(amender), page, column, counting);
        *map_slot(arena, &amender->paragraphs, str_copy(arena, key)) = found;
    }
    return found;
}

static Str loose_name(Arena *arena, Str name) {
    if (is_one_of(str_last(name), ")]")) {
        name = str_slice(name, 0, str_find(name, str_last(name) == ']' ? S(" [") : S(" (")));
    } else if (str_ends(name, S("'s")) || str_ends(name, S("’s"))) {
        name.len--; // folding drops the apostrophe
    }
    Buf out = {.arena = arena};
    for (Str rest = fold_name(arena, name); rest.len;) {
        const Str word = str_next_word(&rest);
        if (!str_in(word, "the and section chapter rule rules table chart")) {
            buf_add(&out, str_slice(word, 0, word.len - (word.len > 3 && str_last(word) == 's')));
        }
    }
    const Str loose = buf_str(&out);
    const bool quick = str_in(loose, "qr qrs qrsheet quickreference quickreferencesheet quickreferencecard "
                                     "referencesheet playsheet");
    return quick ? S("qrs") : loose;
}

static Str label_name(Arena *arena, Str text) {
    const Str word = str_next_word(&text);
    const Str figure = str_trim_set(str_next_word(&text), ".:)");
    if (!is_alpha(str_at(word, 0)) || word.len < 3 || !is_digit(str_last(figure))) {
        return S("");
    }
    const Str folded = fold(arena, figure);
    return str_lower(arena, str_format(arena, "%.3s %.*s", word.p, FMT(folded)));
}

Str name_key(Arena *arena, NameKind kind, Str name) {
    static Str (*const forms[])(Arena *, Str) = {
        [NAME_EXACT] = fold_name, [NAME_LOOSE] = loose_name, [NAME_LABEL] = label_name, [NAME_MARKER] = str_copy};
    const Str words = forms[kind](arena, name);
    Buf key = {.arena = arena};
    if (words.len) {
        buf_char(&key, (char)('0' + kind));
        buf_add(&key, words);
    }
    return buf_str(&key);
}

bool same_name(Arena *arena, Str a, Str b) { return str_eq(loose_name(arena, a), loose_name(arena, b)); }

static void add_key(Arena *arena, Strs *keys, NameKind kind, Str name) {
    const Str key = name.len ? name_key(arena, kind, name) : name;
    if (key.len) {
        PUSH(arena, keys, key);
    }
}

// "Chapter 3: Combat" is known by either half, and "Bat, Giant" as "Giant Bat" too.
static void add_halves(Arena *arena, Strs *keys, Str title) {
    const Str folded = fold(arena, title);
    const size_t cut = MIN(MIN(str_find(folded, S(": ")), str_find(folded, S(" - "))), str_find(folded, S(". ")));
    if (cut != NOT_FOUND) {
        add_key(arena, keys, NAME_LOOSE, str_slice(folded, 0, cut));
        add_key(arena, keys, NAME_LOOSE, str_from(folded, cut + 2));
    }
    const size_t comma = char_count(folded, ',') == 1 ? str_find_char(folded, ',') : NOT_FOUND;
    if (comma != NOT_FOUND) {
        add_key(arena, keys, NAME_LOOSE, with_words(arena, str_from(folded, comma + 1), str_slice(folded, 0, comma)));
    }
}

static Strs block_keys(Arena *arena, const Block *block) {
    Strs keys = {0};
    if (block->role == ROLE_CONTENTS || block_is_remark(block) || block->flags & BLOCK_IS_CLOSING || !block->spans) {
        return keys;
    }
    // A title that was amended is known by its printed words too.
    Str seen = {0};
    const Stage stages[] = {STAGE_PRINTED, STAGE_NOW};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const Str title =
            block->kind == BLOCK_CAPTION ? block_words(arena, block, stages[i]) : block_title(arena, block, stages[i]);
        if (title.len && !str_eq(title, seen)) {
            add_key(arena, &keys, NAME_EXACT, title);
            add_key(arena, &keys, NAME_LOOSE, title);
            add_halves(arena, &keys, title);
            seen = title;
        }
    }
    const Str text = block_text(arena, block, STAGE_PRINTED);
    if (seen.len && block->spans->flags & (SPAN_NUMBER | SPAN_MARKER) && block->kind == BLOCK_HEADING) {
        add_key(arena, &keys, NAME_EXACT, text);
    }
    add_key(arena, &keys, NAME_LABEL, text);
    add_key(arena, &keys, NAME_MARKER, block_marker(arena, block, STAGE_PRINTED));
    return keys;
}

bool block_has_name(Job *job, const Block *block, Str key) {
    const Strs keys = block_keys(job->arena, block);
    return strs_have(&keys, key);
}

static void file_under(Arena *arena, Map *map, Str key, Block *block) {
    Blocks *list = map_get(map, key);
    if (!list) {
        list = NEW(arena, Blocks);
        *map_slot(arena, map, str_copy(arena, key)) = list;
    }
    if (list->len == 0 || LAST(list) != block) {
        PUSH(arena, list, block);
    }
}

static void add_names(Job *job, Block *block) {
    const Strs keys = block_keys(job->arena, block);
    for (size_t i = 0; i < keys.len; i++) {
        if (keys.at[i].p[0] == '0' + NAME_LOOSE && !map_get(&job->amender->names, keys.at[i])) {
            PUSH(job->doc->arena, &job->amender->loose_names, str_copy(job->doc->arena, keys.at[i]));
        }
        file_under(job->doc->arena, &job->amender->names, keys.at[i], block);
    }
}

static int by_id(const void *a, const void *b) { return order_of((*(Block *const *)a)->id, (*(Block *const *)b)->id); }

static Blocks distinct(Arena *arena, const Blocks *list) {
    Blocks copy = {0};
    for (size_t i = 0; list && i < list->len; i++) {
        PUSH(arena, &copy, list->at[i]);
    }
    sort_items(copy.at, copy.len, sizeof *copy.at, by_id);
    size_t kept = 0;
    for (size_t i = 0; i < copy.len; i++) {
        copy.at[kept] = copy.at[i];
        kept += kept == 0 || copy.at[kept - 1] != copy.at[kept];
    }
    return (Blocks){copy.at, kept, copy.cap};
}

Blocks index_keyed(Job *job, Str key) {
    if (!job->amender->has_names) {
        job->amender->has_names = true;
        for (Block *block = job->doc->first; block; block = block->next) {
            add_names(job, block);
        }
    }
    return distinct(job->arena, map_get(&job->amender->names, key));
}

Blocks index_like(Job *job, Str name) {
    const Str key = name_key(job->arena, NAME_LOOSE, name);
    const Blocks same = index_keyed(job, key);
    const Strs *known = &job->amender->loose_names;
    size_t least = key.len > LONG_NAME ? 3 : 2;
    Str nearest = S("");
    const bool may_be_slip = same.len == 0 && key.len > SHORT_NAME && !is_digit(str_last(key));
    for (size_t i = 0; may_be_slip && i < known->len; i++) {
        const Str other = known->at[i];
        const size_t distance = edit_distance(key, other, least - 1);
        nearest = distance < least ? other : nearest;
        least = MIN(least, distance);
    }
    return nearest.len ? index_keyed(job, nearest) : same;
}

// The next run of letters and figures, in lower case.
static Str next_key(Str text, size_t *at, Buf *key) {
    key->len = 0;
    while (*at < text.len && (key->len == 0 || is_alnum(text.p[*at]))) {
        if (is_alnum(text.p[*at])) {
            buf_char(key, to_lower(text.p[*at]));
        }
        ++*at;
    }
    return buf_str(key);
}

static void add_words(Job *job, Block *block) {
    const Str text = fold(job->arena, flat_of(job->arena, block, STAGE_NOW).text);
    Buf key = {.arena = job->arena};
    for (size_t at = 0; next_key(text, &at, &key).len;) {
        file_under(job->doc->arena, &job->amender->words, buf_str(&key), block);
    }
}

Blocks index_holding(Job *job, Str words) {
    if (!job->amender->has_words) {
        job->amender->has_words = true;
        for (Block *block = job->doc->first; block; block = block_walk(block)) {
            add_words(job, block);
        }
    }
    // A word that the book lacks may be one that a hyphen divides there, so it decides nothing.
    const Blocks *fewest = NULL;
    Buf key = {.arena = job->arena};
    for (size_t at = 0; next_key(words, &at, &key).len;) {
        const Blocks *list = map_get(&job->amender->words, buf_str(&key));
        fewest = list && (!fewest || list->len < fewest->len) ? list : fewest;
    }
    return distinct(job->arena, fewest);
}

static int by_number(const void *a, const void *b, NumberOrder order) {
    const int sign = number_compare((*(Block *const *)a)->number, (*(Block *const *)b)->number, order);
    return sign ? sign : by_id(a, b);
}

static int by_decimal(const void *a, const void *b) { return by_number(a, b, ORDER_DECIMAL); }
static int by_integer(const void *a, const void *b) { return by_number(a, b, ORDER_INTEGER); }

static bool is_rule(const Block *block) { return block->number.len && block->role != ROLE_CONTENTS; }

// How many rules have this number or a lower one.
static size_t rules_up_to(const Job *job, Str number) {
    const Blocks *rules = &job->amender->rules;
    size_t low = 0;
    size_t high = rules->len;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (number_compare(rules->at[middle]->number, number, job->doc->order) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void index_neighbours(Job *job, Str number, Block **before, Block **after) {
    Blocks *rules = &job->amender->rules;
    if (!job->amender->has_rules) {
        job->amender->has_rules = true;
        for (Block *block = job->doc->first; block; block = block->next) {
            if (is_rule(block)) {
                PUSH(job->doc->arena, rules, block);
            }
        }
        sort_items(rules->at, rules->len, sizeof *rules->at,
                   job->doc->order == ORDER_DECIMAL ? by_decimal : by_integer);
    }
    size_t low = rules_up_to(job, number);
    // A rule that is to give up this number comes after the one that takes it.
    while (low > 0 && str_eq(rules->at[low - 1]->number, number) && !rules->at[low - 1]->died) {
        low--;
    }
    *before = low ? rules->at[low - 1] : NULL;
    *after = low < rules->len ? rules->at[low] : NULL;
}

void index_block(Job *job, Block *block, bool is_new) {
    Amender *amender = job->amender;
    if (amender->has_names && !block->parent) {
        add_names(job, block);
    }
    if (amender->has_words) {
        add_words(job, block);
    }
    if (amender->has_rules && is_new && is_rule(block)) {
        const size_t at = rules_up_to(job, block->number);
        PUSH(job->doc->arena, &amender->rules, block);
        memmove(amender->rules.at + at + 1, amender->rules.at + at, (amender->rules.len - 1 - at) * sizeof(Block *));
        amender->rules.at[at] = block;
    }
    for (Block *child = block->first; is_new && child; child = child->next) {
        index_block(job, child, true);
    }
}
