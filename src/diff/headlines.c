#include "diff/headlines.h"

#include "core/words.h"
#include "diff/compare.h"
#include "diff/describe.h"

enum { LONGEST_OPEN = 900 }; // in bytes

// "Markers, paragraph 2", for a heading printed as "Markers:".
static Str plain_name(Arena *arena, const Passage *passage) {
    const Str name = passage_name(arena, passage);
    const size_t colon = str_find(name, S(":, paragraph "));
    if (colon == NOT_FOUND) {
        return str_trim_set(name, ": ");
    }
    return str_format(arena, "%.*s%.*s", FMT(str_slice(name, 0, colon)), FMT(str_from(name, colon + 1)));
}

static Str with_page(Arena *arena, const Diff *diff, const Pair *pair, Str name) {
    const Passage *passage = pair_latest(pair);
    const Str page = passage->number.len > 0 ? S("") : passage_page(pair->new ? &diff->new : &diff->old, passage);
    return page.len > 0 ? str_format(arena, "%.*s (%sp. %.*s)", FMT(name), pair->new ? "" : "old ", FMT(page)) : name;
}

static Str bare_label(Arena *arena, const Pair *pair) {
    const Passage *passage = pair->new ? pair_new_part(pair, 0) : pair->old;
    return passage->number.len > 0 ? pair_name(arena, pair) : plain_name(arena, passage);
}

Str pair_label(Arena *arena, const Diff *diff, const Pair *pair) {
    return with_page(arena, diff, pair, bare_label(arena, pair));
}

static const Passages *latest_passages(const DiffItem *item) { return item->new.len > 0 ? &item->new : &item->old; }

Str item_name(Arena *arena, const Diff *diff, const DiffItem *item) {
    const Passages *passages = latest_passages(item);
    if (passages->len == 0) {
        return S("Opening");
    }
    const Pair *first = passages->at[0]->pair;
    if (item->is_section || passages->len == 1) {
        return pair_label(arena, diff, first);
    }
    const Str name = bare_label(arena, first);
    const Str unit = str_slice(name, 0, str_rfind_char(name, ' '));
    return with_page(arena, diff, first,
                     str_format(arena, "%.*ss %u–%u", FMT(unit), passages->at[0]->ordinal, LAST(passages)->ordinal));
}

static size_t words_in(const Passages *passages) {
    Arena scratch = {0};
    size_t count = 0;
    for (size_t i = 0; i < passages->len; i++) {
        count += word_count(passage_text(&scratch, passages->at[i]), SIZE_MAX);
    }
    arena_free(&scratch);
    return count;
}

// "7 rules, 12.1 to 12.4.3", or else "430 words".
static Str extent_of(Arena *arena, const Passages *section) {
    Strs numbers = {0};
    for (size_t i = 1; i < section->len; i++) {
        if (section->at[i]->number.len > 0) {
            PUSH(arena, &numbers, section->at[i]->number);
        }
    }
    if (numbers.len == 0) {
        const size_t count = words_in(section);
        return str_format(arena, "%zu word%s", count, plural_s(count));
    }
    if (numbers.len == 1) {
        return str_format(arena, "rule %.*s", FMT(numbers.at[0]));
    }
    return str_format(arena, "rules %.*s %s %.*s", FMT(numbers.at[0]), numbers.len == 2 ? "and" : "to",
                      FMT(LAST(&numbers)));
}

// The section of its own rank that stands above a head, or else the head that it is first under; NULL at the start.
static const Passage *section_above(const Text *text, const Passage *head) {
    const Passage *above = NULL;
    for (size_t i = head->index; i-- > 0;) {
        const Passage *other = text->passages.at[i];
        if (other->end > head->index) {
            return above ? above : other;
        }
        above = other->end == head->index ? other : above;
    }
    return above;
}

static Str whence(Arena *arena, const Diff *diff, const DiffItem *item) {
    const Passage *old = item->old.at[0];
    const Passage *new = item->new.at[0];
    if (old->number.len > 0 && !str_eq(old->number, new->number)) {
        return str_format(arena, "from %.*s", FMT(old->number));
    }
    const Str page = passage_page(&diff->old, old);
    if (page.len > 0 && !str_eq(page, passage_page(&diff->new, new))) {
        return str_format(arena, "from p. %.*s", FMT(page));
    }
    const Passage *above = section_above(&diff->new, new);
    if (!above) {
        return S("to the start");
    }
    return str_format(arena, "to %s %.*s", above->end > new->index ? "the start of" : "after",
                      FMT(bare_label(arena, above->pair)));
}

static Str describe_move(Arena *arena, const Diff *diff, const DiffItem *item) {
    const size_t changes = item->details.len;
    const Str with =
        changes > 0 ? str_format(arena, ", with %zu change%s", changes, plural_s(changes)) : S(", in the same words");
    return str_format(arena, "section moved %.*s%.*s", FMT(whence(arena, diff, item)), FMT(with));
}

static Str describe_rewriting(Arena *arena, const DiffItem *item) {
    const Pair *head = item->new.at[0]->pair;
    const Str was = bare_label(arena, &(Pair){.old = head->old});
    const bool renamed = !str_ieq(was, bare_label(arena, head));
    return str_format(arena, "section %srewritten, %zu words in place of %zu%s%.*s", head->moved ? "moved and " : "",
                      words_in(&item->new), words_in(&item->old), renamed ? "; it was " : "",
                      FMT(renamed ? was : S("")));
}

static bool has_both_sides(const Comparison *comparison) {
    const ByteCounts bytes = comparison_bytes(comparison);
    return bytes.same > 0 || (bytes.gone > 0 && bytes.come > 0);
}

static const char *fate_of(const Comparison *comparison) {
    if (has_both_sides(comparison)) {
        return "changed";
    }
    return comparison_bytes(comparison).gone > 0 ? "removed" : "added";
}

Str item_description(Arena *arena, const Diff *diff, const DiffItem *item) {
    switch (item->kind) {
    case ITEM_ADDED:
    case ITEM_REMOVED: {
        const char *fate = item->kind == ITEM_ADDED ? "added" : "removed";
        return item->is_section
                   ? str_format(arena, "section %s, %.*s", fate, FMT(extent_of(arena, latest_passages(item))))
                   : str_of(fate);
    }
    case ITEM_MOVED:
        return item->is_section ? describe_move(arena, diff, item) : pair_description(arena, item->pairs.at[0]);
    case ITEM_REWRITTEN:
        return describe_rewriting(arena, item);
    case ITEM_LABELS:
        return str_format(arena, "labels %s", fate_of(item->details.at[0]->comparison));
    default:
        break;
    }
    Pair *pair = item->details.at[0];
    if (pair->kind == PAIR_REFERENCES && pair_is_contents(pair)) {
        return pair_compare(diff, pair)->changed ? S("entries changed") : S("page numbers changed");
    }
    const bool trails_rule = item->matter == MATTER_EXAMPLES && pair_matter(pair) == MATTER_RULES;
    return trails_rule ? str_format(arena, "example %s", fate_of(pair->comparison)) : pair_description(arena, pair);
}

bool pair_changes_figure(const Diff *diff, Pair *pair) {
    return pair->old && pair->new &&pair_compare(diff, pair)->figures &&has_both_sides(pair->comparison);
}

// The item has named the section and its page.
static Str label_within(Arena *arena, const DiffItem *section, const Pair *detail) {
    const Passage *passage = pair_latest(detail);
    const Passage *head = detail->new ? section->new.at[0] : section->old.at[0];
    const bool is_its_own = passage->kind == PASSAGE_PARAGRAPH && passage->parent == head;
    return is_its_own ? str_format(arena, "Paragraph %u", passage->ordinal) : bare_label(arena, detail);
}

Str detail_lead(Arena *arena, const DiffItem *item, const Pair *detail) {
    if (!item->is_section) {
        return (Str){0};
    }
    const bool came_from_elsewhere = detail->old && !passages_hold(&item->old, detail->old);
    if (item->kind == ITEM_MOVED || came_from_elsewhere || detail->parts.len > 0) {
        return str_format(arena, "%.*s, %.*s:", FMT(label_within(arena, item, detail)),
                          FMT(pair_description(arena, detail)));
    }
    if (pair_renumbers(detail)) {
        return str_format(arena, "%.*s (was %.*s)", FMT(detail->new->number), FMT(detail->old->number));
    }
    return pair_latest(detail)->number;
}

bool item_is_long(const Diff *diff, const DiffItem *item) {
    size_t size = 0;
    for (size_t i = 0; item->is_section && item->kind != ITEM_MOVED && i < item->details.len; i++) {
        const ByteCounts bytes = comparison_bytes(pair_compare(diff, item->details.at[i]));
        size += bytes.same + bytes.gone + bytes.come;
    }
    return size > LONGEST_OPEN;
}

bool item_is_folded(const Diff *diff, const DiffItem *item) {
    return (item->matter != MATTER_RULES || item->kind == ITEM_REMOVED) && item_is_long(diff, item);
}

static void add_count(Arena *arena, ItemCounts *counts, const char *kind, bool of_sections, size_t count) {
    if (count == 0) {
        return;
    }
    const Str words = strcmp(kind, "references") == 0 ? S("with citations updated") : str_of(kind);
    PUSH(arena, counts,
         (ItemCount){kind, count, of_sections ? str_format(arena, "section%s %s", plural_s(count), kind) : words});
}

ItemCounts items_count(Arena *arena, const DiffItems *items) {
    size_t passages[PAIR_KINDS] = {0};
    size_t sections[ITEM_KINDS] = {0};
    for (size_t i = 0; i < items->len && items->at[i].matter == MATTER_RULES; i++) {
        const DiffItem *item = &items->at[i];
        if (item->is_section) {
            sections[item->kind]++;
        } else {
            passages[item->details.at[0]->kind] += item->pairs.len;
        }
    }
    ItemCounts counts = {0};
    for (ItemKind kind = ITEM_ADDED; kind <= ITEM_REWRITTEN; kind++) {
        add_count(arena, &counts, item_kind_name(&(DiffItem){kind}), true, sections[kind]);
    }
    for (PairKind kind = PAIR_ADDED; kind < PAIR_KINDS; kind++) {
        add_count(arena, &counts, pair_kind_name(kind), false, passages[kind]);
    }
    return counts;
}

static void add_sentence(Arena *arena, Strs *sentences, const char *opening, const Strs *parts) {
    if (parts->len > 0) {
        PUSH(arena, sentences, str_format(arena, "%s%.*s.", opening, FMT(str_join(arena, parts, S(", ")))));
    }
}

Strs items_summary(Arena *arena, const Diff *diff, const DiffItems *items) {
    size_t by_matter[MATTERS] = {0};
    for (size_t i = 0; i < items->len; i++) {
        by_matter[items->at[i].matter] += item_matters(&items->at[i]);
    }
    Strs apart = {0};
    Strs left_out = {0};
    for (Matter matter = MATTER_EXAMPLES; matter < MATTERS; matter++) {
        const Str title = str_lower(arena, str_of(matter_title(matter)));
        if (by_matter[matter] > 0) {
            PUSH(arena, &apart, str_format(arena, "%.*s (%zu)", FMT(title), by_matter[matter]));
        } else if (diff->new.without & matter_bit(matter)) {
            PUSH(arena, &left_out, title);
        }
    }
    const ItemCounts counts = items_count(arena, items);
    Strs rules = {0};
    for (size_t i = 0; i < counts.len; i++) {
        PUSH(arena, &rules, str_format(arena, "%zu %.*s", counts.at[i].count, FMT(counts.at[i].words)));
    }
    if (rules.len == 0) {
        PUSH(arena, &rules, items->len + left_out.len > 0 ? S("No changes to the rules") : S("No changes"));
    }
    Strs sentences = {0};
    add_sentence(arena, &sentences, "", &rules);
    add_sentence(arena, &sentences, "Listed apart: ", &apart);
    add_sentence(arena, &sentences, "Not compared: ", &left_out);
    return sentences;
}
