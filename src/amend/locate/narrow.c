#include "amend/locate/narrow.h"

#include "amend/base/english.h"
#include "amend/base/index.h"
#include "amend/locate/named.h"
#include "core/words.h"

enum { MOST_NAME_WORDS = 14, MOST_NAMES = 4, MOST_NAMESAKES = 16, MOST_TRIES = 4000 };

typedef struct Narrowing {
    Job *job;
    Strs words;
    uint32_t minor; // a bit for each word that names nothing by itself
    Sites best;
    int most; // words that each of those has used
    size_t tries;
} Narrowing;

static Str without_possessive(Str word) {
    const char *const ENDINGS[] = {"'s", "’s", "'", "’", ",", ":"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        word.len -= str_ends(word, str_of(ENDINGS[i])) ? strlen(ENDINGS[i]) : 0;
    }
    return word;
}

static Str span_text(const Narrowing *n, size_t from, size_t to) {
    const Str last = without_possessive(n->words.at[to - 1]);
    const Str span = {n->words.at[from].p, (size_t)(last.p + last.len - n->words.at[from].p)};
    return str_at(span, 0) == '(' && str_last(span) == ')' ? str_slice(span, 1, span.len - 1) : span;
}

static bool is_same_place(const Place *a, const Place *b) {
    return a->first == b->first && a->last == b->last && a->cell == b->cell && a->from == b->from;
}

// "The Hollow Mast invention" under "Inventions".
static bool is_in_titles(Job *job, const Place *place, Str word) {
    const Str key = str_from(name_key(job->arena, NAME_LOOSE, word), 1);
    for (const Block *head = place->head ? place->head : block_top(place->first); head; head = head->owner) {
        const Str title = name_key(job->arena, NAME_LOOSE, title_printed(job, head));
        if (key.len == 0 || (key.len > 2 && str_find(title, key) != NOT_FOUND)) {
            return true;
        }
    }
    return false;
}

static void record(Narrowing *n, const Site *site, uint32_t used) {
    const int count = __builtin_popcount(used & ~n->minor);
    n->best.len = count > n->most ? 0 : n->best.len;
    n->most = MAX(n->most, count);
    bool is_new = count == n->most && count > 0;
    for (size_t i = 0; i < n->best.len; i++) {
        is_new = is_new && !is_same_place(site_place(&n->best.at[i]), site_place(site));
    }
    if (!is_new) {
        return;
    }
    PUSH(n->job->arena, &n->best, *site);
    // A row of a column is a cell, whichever was named first.
    Place *place = site_place(&LAST(&n->best));
    place->unit = place->unit == UNIT_ROW && place->cell ? UNIT_CELL : place->unit;
    for (size_t i = 0; i < n->words.len; i++) {
        const Str word = str_trim_set(without_possessive(n->words.at[i]), "()");
        if (!((used | n->minor) >> i & 1) && !is_in_titles(n->job, site_place(site), word)) {
            LAST(&n->best).unread = with_words(n->job->arena, LAST(&n->best).unread, word);
        }
    }
}

static bool row_has(Job *job, const Place *place, Str name) {
    for (const Block *cell = place_is_in_row(place) ? place->first->first : NULL; cell; cell = cell->next) {
        if (str_ieq(job_text(job, cell)->text, name)) {
            return true;
        }
    }
    return false;
}

static void descend(Narrowing *n, const Site *site, uint32_t used, int names) {
    record(n, site, used);
    for (size_t length = n->words.len; length > 0 && names < MOST_NAMES; length--) {
        for (size_t from = 0; from + length <= n->words.len && n->tries < MOST_TRIES; from++) {
            const uint32_t span = ((1U << length) - 1) << from;
            const uint32_t ends = 1U << from | 1U << (from + length - 1);
            if (span & used || ends & n->minor) {
                continue;
            }
            n->tries++;
            const Step step = {UNIT_NAMED, .name = span_text(n, from, from + length), .marked = true};
            Walk walk = {n->job};
            walk_exact(&walk, site, &step);
            const Sites inner = walk.sites;
            for (size_t i = 0; i < inner.len && inner.len <= MOST_NAMESAKES; i++) {
                // The head of the first column says what the rows are: "for Grade 12".
                descend(n, site_place(&inner.at[i])->cell == 1 ? site : &inner.at[i], used | span, names + 1);
            }
            if (inner.len == 0 && row_has(n->job, site_place(site), step.name)) {
                descend(n, site, used | span, names + 1);
            }
        }
    }
}

Sites place_narrow(Job *job, const Site *site, Str words) {
    Narrowing n = {job, split_words(job->arena, words)};
    if (n.words.len > MOST_NAME_WORDS) {
        return (Sites){0};
    }
    for (size_t i = 0; i < n.words.len; i++) {
        const Str word = n.words.at[i];
        const bool is_label = is_upper(word.p[0]) && (word.len == 1 || i > 0);
        const bool is_minor = count_words(word) == 0 || is_common_word(word) ||
                              str_in(word, "under beside against characteristic score stat value");
        n.minor |= (uint32_t)(is_minor && !is_label) << i;
    }
    descend(&n, site, 0, 0);
    return n.best;
}
