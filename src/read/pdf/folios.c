// Finds the printed page numbers: numbers at the edge that rise with the leaves. Leaves without one follow their
// neighbours.
#include "core/pattern.h"
#include "read/pdf/margins.h"
#include "read/pdf/signs.h"

// Numbers that keep the same distance from their leaf's position, at the same edge.
typedef struct Series {
    uint32_t count, sure;
    uint32_t first, last; // leaves
    float inset;
} Series;

typedef struct FolioGuess {
    EdgeLine *line;
    const Word *word;
    Folio folio;
    Series *series;
    bool sure; // it stands alone, or after "Page"
} FolioGuess;

typedef VEC(FolioGuess) FolioGuesses;

PATTERN(FOLIO, "(?x) [][()|-]*+ [–—]?"                         // ornaments
               "(?: ([A-Za-z]{1,7}) | ([A-Z]-?)? (\\d{1,4}) )" // xii, 12, A-12
               "(?: /\\d+ )? [–—]? [][()|-]*");                // of so many

bool folio_parse(Str word, Folio *folio) {
    Groups found;
    if (!pattern_is(&FOLIO, word, &found)) {
        return false;
    }
    int64_t value = roman_value(found.at[1]);
    str_to_int(found.at[3], &value);
    *folio = (Folio){.prefix = found.at[2], .value = (int32_t)value, .roman = found.at[1].len};
    return value > 0 && (!folio->roman || value < 90);
}

Str folio_label(Arena *arena, Folio folio, int32_t steps) {
    static const char *const units[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    static const char *const tens[] = {"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"};
    int32_t value = folio.value + steps;
    if (value < 1 || (folio.roman && value > 99)) {
        return (Str){0};
    }
    if (folio.roman) {
        return str_format(arena, "%s%s", tens[value / 10], units[value % 10]);
    }
    return page_label(arena, str_format(arena, "%.*s%d", FMT(folio.prefix), value));
}

static bool is_ornament(const Word *word) { return !sign_has_letter(word->text) && !is_digit(word->text.p[0]); }

// Whether the phrase's `at`th word may be a folio, going by its neighbours.
static bool may_be_folio(const EdgeLine *line, const Phrase *phrase, size_t at, bool *sure) {
    const Word *word = &phrase->words[at];
    bool first = at == 0, last = at + 1 == phrase->count;
    bool named = !first && str_in(word[-1].text, "page p. pg. seite pagina página");
    if (!first && str_in(word[-1].text, "of / chapter turn scenario part section version rule table figure")) {
        return false;
    }
    bool opens = first || (at == 1 && is_ornament(word - 1)), closes = last || is_ornament(word + 1);
    bool alone = opens && closes && phrase->count <= 3;
    bool counted = named && (last || str_in(word[1].text, "of / von de")) && phrase->count <= 4;
    *sure = (alone || counted) && line->depth == 0 && (line->count == 1 || edge_is_apart(line));
    bool is_set_off = first || last || named || is_ornament(word - 1);
    return *sure || (is_set_off && edge_is_apart(line) && line->count <= 5);
}

// A full line of the body's type is no running head, so the number beside it is a paragraph's or a table's.
static bool has_text(const Layout *layout, const EdgeLine *line) {
    for (size_t i = 0; i < line->count; i++) {
        const Phrase *phrase = &line->phrases[i];
        bool is_sentence = phrase->count >= 4 && str_last(phrase_last(phrase)->text) == '.';
        if ((phrase->count >= 9 || is_sentence) && sizes_alike(phrase->size, layout->body)) {
            return true;
        }
    }
    return false;
}

static void join_series(Layout *layout, Map *all, FolioGuess *guess) {
    const EdgeLine *line = guess->line;
    Folio folio = guess->folio;
    Str key = str_format(layout->arena, "%d %d %d %.*s", line->foot, folio.roman, folio.value - (int32_t)line->leaf,
                         FMT(folio.prefix));
    void **slot = map_slot(layout->arena, all, key);
    Series *series = *slot;
    bool strays = series && fabsf(series->inset - line->inset) > line->size * (layout->rough ? 3.0F : 1.0F);
    if (!series || (strays && series->count == 1)) {
        series = *slot = NEW(layout->arena, Series);
        series->first = line->leaf;
        series->inset = line->inset;
    } else if (strays && !guess->sure) {
        return;
    }
    series->count += series->count == 0 || series->last != line->leaf;
    series->sure += guess->sure;
    series->last = line->leaf;
    guess->series = series;
}

static FolioGuesses gather(Layout *layout, EdgeLines *lines) {
    FolioGuesses found = {0};
    Map series = {0};
    for (size_t i = 0; i < lines->len; i++) {
        EdgeLine *line = &lines->at[i];
        for (size_t p = 0; p < line->count; p++) {
            const Phrase *phrase = &line->phrases[p];
            for (size_t w = 0; w < phrase->count; w++) {
                FolioGuess guess = {.line = line, .word = &phrase->words[w]};
                bool is_note_mark = phrase->words[w].size < phrase->size * 0.85F;
                if (!is_note_mark && folio_parse(guess.word->text, &guess.folio) &&
                    may_be_folio(line, phrase, w, &guess.sure)) {
                    join_series(layout, &series, &guess);
                    PUSH(layout->arena, &found, guess);
                }
            }
        }
    }
    return found;
}

static bool is_believed(const Layout *layout, const FolioGuess *guess) {
    const Series *series = guess->series;
    if (!series) {
        return false;
    }
    if (series->count * 3 < layout->leaves.len * 2 + 3 && has_text(layout, guess->line)) {
        return false;
    }
    if (series->count == 1) {
        bool is_position = guess->folio.value == (int32_t)guess->line->leaf + 1;
        bool plain = !guess->folio.prefix.len;
        return guess->sure && plain && (is_position || (layout->leaves.len == 1 && !guess->folio.roman));
    }
    if (series->count * 5 < series->last - series->first) {
        return false;
    }
    return series->sure >= 2 || series->count >= 3 || series->count * 2 > layout->leaves.len;
}

// The guess of each leaf that has most others behind it, unless a longer series runs right past the leaf.
static const FolioGuess **choose(Layout *layout, const FolioGuesses *guesses) {
    const FolioGuess **chosen = NEW_ARRAY(layout->arena, const FolioGuess *, layout->leaves.len);
    for (size_t i = 0; i < guesses->len; i++) {
        const FolioGuess *guess = &guesses->at[i];
        const FolioGuess **best = &chosen[guess->line->leaf];
        if (is_believed(layout, guess) && (!*best || guess->series->count > (*best)->series->count)) {
            *best = guess;
        }
    }
    const FolioGuess *ruling = NULL;
    for (size_t i = 0; i < layout->leaves.len; i++) {
        if (!chosen[i]) {
            continue;
        }
        bool agrees = ruling && chosen[i]->folio.value - ruling->folio.value == (int32_t)(i - ruling->line->leaf);
        if (!ruling || ruling->series->last < i || chosen[i]->series->count >= ruling->series->count) {
            ruling = chosen[i];
        } else if (!agrees) {
            chosen[i] = NULL;
        }
    }
    return chosen;
}

static bool is_later(Folio before, Folio after) {
    return before.roman == after.roman && str_eq(before.prefix, after.prefix) && after.value > before.value;
}

// Labels the leaves [from, to), which lie between two folios or at an end. The later folio counts back first, since
// a chapter's opening page often shows none; the earlier one counts on over the rest while it meets no used number.
static void fill_gap(Layout *layout, size_t from, size_t to, const FolioGuess *before, const FolioGuess *after) {
    bool rises = before && after && is_later(before->folio, after->folio);
    int32_t taken = after ? after->folio.value : 0;
    for (; after && to > from && taken - 1 > (rises ? before->folio.value : 0); to--) {
        layout->leaves.at[to - 1].label = folio_label(layout->arena, after->folio, --taken - after->folio.value);
    }
    for (size_t i = from; before && !rises && i < to; i++) {
        layout->leaves.at[i].label = folio_label(layout->arena, before->folio, (int32_t)(i - from + 1));
    }
}

void pdf_find_folios(Layout *layout, EdgeLines *lines) {
    FolioGuesses guesses = gather(layout, lines);
    const FolioGuess **chosen = choose(layout, &guesses);
    const FolioGuess *before = NULL;
    size_t from = 0;
    for (size_t i = 0; i < layout->leaves.len; i++) {
        if (chosen[i]) {
            chosen[i]->line->folio = chosen[i]->word;
            layout->leaves.at[i].label = folio_label(layout->arena, chosen[i]->folio, 0);
            fill_gap(layout, from, i, before, chosen[i]);
            before = chosen[i];
            from = i + 1;
        }
    }
    const FolioGuess start = {0}; // without any folio, pages count from 1
    fill_gap(layout, from, layout->leaves.len, before ? before : &start, NULL);
}
