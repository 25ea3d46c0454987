// Words that are in the file but not on the page: clipped from a larger drawing, covered, or in the paper's colour.
//
// Most have no ink in their box. The rest lie over words that do show, and lose to them.
#include "core/pattern.h"
#include "read/pdf/ink.h"
#include "read/pdf/signs.h"

enum { FAINTEST_TYPE = 10, MOST_COMPARED = 3000, MOST_ROUNDS = 5, TALLEST_TEXT = 40 };

// Where small letters have their ink, which the lines above and below do not reach.
static PdfBox core_of(PdfBox box) {
    const float cut = (box.bottom - box.top) * 0.3F;
    return (PdfBox){box.left, box.top + cut, box.right, box.bottom - cut};
}

static int faintest_type(const Sight *sight) { return MIN(FAINTEST_TYPE + 6 * sight->texture, 28); }

static bool has_edge(const Sight *sight, const uint8_t *edges, Patch patch) {
    for (int y = patch.top; y < patch.bottom; y++) {
        for (int x = patch.left; x < patch.right; x++) {
            if (edges[sight_index(sight, x, y)] >= faintest_type(sight)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_spelt(const Word *word) { return is_alnum(word->text.p[0]) && is_alnum(str_last(word->text)); }

static bool is_blank(const Sight *sight, const Word *word) {
    const PdfBox box = word->shown;
    const float height = box.bottom - box.top;
    if (fminf(height, WIDTH(&box)) * sight->scale < 1.5F) {
        return false; // too small to see at this scale, or the font's box is nonsense
    }
    // A rule may pass through the box, but only letters have upright edges. A long word must show at both ends.
    const bool is_filled = WIDTH(&box) < (float)word->text.len * height * 0.6F; // and not widened by a tab
    if (is_spelt(word) && WIDTH(&box) > height * 2 && is_filled) {
        const Patch all = sight_patch(sight, box);
        Patch start = all, end = all;
        start.right -= (all.right - all.left) * 4 / 10;
        end.left += (all.right - all.left) * 4 / 10;
        return !has_edge(sight, sight->across, start) || !has_edge(sight, sight->across, end);
    }
    const Patch all = sight_patch(sight, is_spelt(word) ? box : box_grown(box, 1));
    return !has_edge(sight, sight->across, all) && (is_spelt(word) || !has_edge(sight, sight->down, all));
}

// The colour beside the word, where it is flattest.
static Colour ground_of(const Sight *sight, const Word *word) {
    const Patch core = sight_patch(sight, core_of(word->shown));
    const int xs[] = {core.right, core.left - 2, core.right + 1}, ys[] = {core.top, core.bottom};
    Colour ground = {0};
    int least = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(xs) * COUNT_OF(ys) && least; i++) {
        const int x = MIN(MAX(xs[i / 2], 0), sight->raster.width - 1), y = MIN(ys[i % 2], sight->raster.height - 1);
        const int edges = sight->across[sight_index(sight, x, y)] + sight->down[sight_index(sight, x, y)];
        if (edges < least) {
            least = edges;
            ground = colour_at(&sight->raster, x, y);
        }
    }
    return ground;
}

// A drawing's words are drawn one after the other, so those next to hidden ones may be hidden too.
static bool *find_near_hidden(const Sight *sight, const Words *words, const bool *hidden) {
    enum { REACH = 2 };
    uint32_t last = 0;
    for (size_t i = 0; i < words->len; i++) {
        last = MAX(last, words->at[i].order);
    }
    bool *near = NEW_ARRAY(sight->scratch, bool, last + REACH + 1);
    for (size_t i = 0; i < words->len; i++) {
        const uint32_t order = words->at[i].order;
        if (hidden[i] && order) {
            memset(near + order - MIN(order - 1, REACH), true, MIN(order - 1, REACH) + REACH + 1);
        }
    }
    return near;
}

// For each word, how much speaks against it, from 0 to 1: chiefly the share of those in its font that are hidden.
static const float *hidden_shares(const Sight *sight, const Words *words, const bool *hidden) {
    enum { FACES = 4096 };
    uint32_t uses[FACES] = {0}, gone[FACES] = {0};
    size_t shown = 0;
    for (size_t i = 0; i < words->len; i++) {
        uses[words->at[i].face % FACES]++;
        gone[words->at[i].face % FACES] += hidden[i];
        shown += !hidden[i];
    }
    const bool *near = find_near_hidden(sight, words, hidden);
    float *shares = NEW_ARRAY(sight->scratch, float, words->len);
    for (size_t i = 0; i < words->len; i++) {
        const size_t face = words->at[i].face % FACES;
        const bool is_rare = (size_t)(uses[face] - gone[face]) * 20 < shown && words->len - shown >= 3;
        shares[i] = face && gone[face] >= 2 ? (float)gone[face] / (float)uses[face] : 0;
        shares[i] = MAX(shares[i], is_rare && near[words->at[i].order] ? 0.5F : 0);
    }
    return shares;
}

// A fair part of what the page has in such a font is blank, as with the labels of a clipped drawing.
static bool is_suspect(float share) { return share >= 0.1F; }

// The share of the word's width in which it has ink that is no other word's.
static float own_ink(const Sight *sight, const Word *word) {
    const Patch core = sight_patch(sight, is_spelt(word) ? core_of(word->shown) : word->shown);
    int inked = 0;
    for (int x = core.left; x < core.right; x++) {
        bool has_ink = false;
        for (int y = core.top; y < core.bottom; y++) {
            const size_t at = sight_index(sight, x, y);
            has_ink |= !sight->taken[at] && sight->across[at] >= faintest_type(sight);
        }
        inked += has_ink;
    }
    return (float)inked / (float)MAX(core.right - core.left, 1);
}

static bool hide_suspects(Sight *sight, const Words *words, bool *hidden) {
    const float *shares = hidden_shares(sight, words, hidden);
    for (size_t i = 0; i < words->len; i++) {
        const PdfBox box = words->at[i].shown;
        if (!is_suspect(shares[i]) && !hidden[i] && box_height(box) < TALLEST_TEXT) {
            sight_take(sight, sight_patch(sight, (PdfBox){box.left - 1.5F, box.top, box.right + 1.5F, box.bottom}));
        }
    }
    bool found = false;
    for (size_t i = 0; i < words->len; i++) {
        if (!hidden[i] && is_suspect(shares[i]) && own_ink(sight, &words->at[i]) < (shares[i] > 0.4F ? 0.45F : 0.15F)) {
            found = hidden[i] = true;
        }
    }
    memset(sight->taken, 0, sight_index(sight, 0, sight->raster.height));
    return found;
}

// Words that were drawn in one go.
typedef struct Strand {
    Word **words;
    size_t count;
    PdfBox core;
} Strand;

static int ink_in_column(const Sight *sight, Colour ground, int x, Patch core) {
    int ink = 0;
    for (int y = core.top; y < core.bottom; y++) {
        ink += colour_distance(colour_at(&sight->raster, x, y), ground);
    }
    return ink;
}

// The share of the line's spaces that have no ink; negative if it has too few to tell.
static float clear_spaces(const Sight *sight, const Strand *strand) {
    int spaces = 0, clear = 0;
    for (size_t i = 1; i < strand->count; i++) {
        const Word *word = strand->words[i];
        PdfBox box = core_of(word->shown);
        box.right = box.left;
        box.left = strand->words[i - 1]->shown.right;
        const Patch space = sight_patch(sight, box);
        int least = INT32_MAX;
        for (int x = space.left; x < space.right; x++) {
            least = MIN(least, ink_in_column(sight, word->ground, x, space));
        }
        const bool counts = WIDTH(&box) * sight->scale >= 1.5F;
        spaces += counts;
        clear += counts && least < 12 * (space.bottom - space.top);
    }
    return spaces >= 2 ? (float)clear / (float)spaces : -1;
}

static bool are_rivals(Strand a, Strand b) {
    if (!box_meets(a.core, b.core) || str_eq(a.words[0]->text, b.words[0]->text)) {
        return false; // the same words twice are a shadow
    }
    const float high = a.core.bottom - a.core.top, other = b.core.bottom - b.core.top;
    const bool are_alike = high < other * 2 && other < high * 2;
    return are_alike && box_shared(a.core, b.core) > fminf(box_area(a.core), box_area(b.core)) * 0.5F;
}

// Of two lines in one place, the one whose spaces show is on top. If only one has spaces, those must not show.
static const Strand *loser_of(const Sight *sight, const Strand *earlier, const Strand *later) {
    const float own = clear_spaces(sight, earlier), other = clear_spaces(sight, later);
    if (own < 0 || other < 0) {
        return own >= 0 && own < 0.6F ? earlier : NULL;
    }
    if (fabsf(own - other) < 0.25F) {
        return NULL;
    }
    return own < other ? earlier : later;
}

static int by_drawing(const void *a, const void *b) {
    const Word *x = *(Word *const *)a, *y = *(Word *const *)b;
    if (x->order != y->order) {
        return x->order < y->order ? -1 : 1;
    }
    const int order = compare_floats(x->shown.left, y->shown.left);
    return order ? order : (x > y) - (x < y);
}

static void hide_covered(const Sight *sight, const Words *words, bool *hidden) {
    WordList drawn = {0};
    for (size_t i = 0; i < words->len; i++) {
        if (!hidden[i] && words->at[i].order) {
            PUSH(sight->scratch, &drawn, &words->at[i]);
        }
    }
    sort_items(drawn.at, drawn.len, sizeof(Word *), by_drawing);
    VEC(Strand) strands = {0};
    for (size_t i = 0; i < drawn.len && strands.len < MOST_COMPARED; i++) {
        if (i == 0 || drawn.at[i]->order != drawn.at[i - 1]->order) {
            PUSH(sight->scratch, &strands, (Strand){&drawn.at[i], 0, NO_BOX});
        }
        LAST(&strands).count++;
        LAST(&strands).core = box_joined(LAST(&strands).core, core_of(drawn.at[i]->shown));
    }
    for (size_t later = 0; later < strands.len; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            const bool clash = are_rivals(strands.at[earlier], strands.at[later]);
            const Strand *loser = clash ? loser_of(sight, &strands.at[earlier], &strands.at[later]) : NULL;
            for (size_t i = 0; loser && i < loser->count; i++) {
                hidden[loser->words[i] - words->at] = true;
            }
        }
    }
}

// A stop or a dash may be too faint to see, so it stays if the word that was drawn with it shows.
static void spare_signs(const Words *words, bool *hidden) {
    PATTERN(FAINT_SIGN, "[-.,:;'`´·‘’–—−_]{1,3}");
    for (size_t i = 0; i < words->len; i++) {
        const Word *word = &words->at[i];
        const bool after_shown =
            i > 0 && !hidden[i - 1] && word[-1].order == word->order && word[-1].strand == word->strand;
        const bool before_shown =
            i + 1 < words->len && !hidden[i + 1] && word[1].order == word->order && word[1].strand == word->strand;
        hidden[i] = hidden[i] && !((after_shown || before_shown) && pattern_is(&FAINT_SIGN, word->text, NULL));
    }
}

// Whether the paper shows on both sides of the word, as it would not if the ink in its box were a drawing's.
static bool stands_clear(const Sight *sight, const Word *word) {
    const Patch core = sight_patch(sight, core_of(word->shown));
    const int left = MAX(core.left - 1, 0), right = MIN(core.right, sight->raster.width - 1);
    const int most = 12 * (core.bottom - core.top), last = sight->raster.width - 1;
    const bool ends_have_ink = ink_in_column(sight, word->ground, MIN(core.left + 2, last), core) +
                                   ink_in_column(sight, word->ground, MIN(core.left + 1, last), core) >
                               most;
    return ends_have_ink && MAX(ink_in_column(sight, word->ground, left, core),
                                ink_in_column(sight, word->ground, right, core)) < most * 2;
}

static bool may_be_struck(const Sight *sight, const Word *word) {
    const Patch core = sight_patch(sight, core_of(word->shown));
    bool is_inked = core.right - core.left > 3;
    for (int x = core.left + 1; is_inked && x + 1 < core.right; x++) {
        is_inked = ink_in_column(sight, word->ground, x, core) > 50;
    }
    return is_inked;
}

void ink_check_words(Arena *arena, Sight *sight, PdfPage *scan) {
    Words *words = &scan->words;
    bool *hidden = NEW_ARRAY(sight->scratch, bool, words->len);
    size_t blanks = 0;
    for (size_t i = 0; i < words->len; i++) {
        words->at[i].ground = ground_of(sight, &words->at[i]);
        words->at[i].may_be_struck = may_be_struck(sight, &words->at[i]);
        hidden[i] = is_blank(sight, &words->at[i]);
        blanks += hidden[i];
    }
    // So many can only mean that the picture lacks a font, or that the text layer is not where its scan is.
    if (blanks * 10 > words->len * 9) {
        return;
    }
    for (int round = 0; blanks && round < MOST_ROUNDS; round++) {
        if (!hide_suspects(sight, words, hidden)) {
            break;
        }
    }
    spare_signs(words, hidden);
    hide_covered(sight, words, hidden);
    const float *shares = hidden_shares(sight, words, hidden);
    size_t kept = 0;
    for (size_t i = 0; i < words->len; i++) {
        words->at[i].is_doubtful = shares[i] > 0.7F && !stands_clear(sight, &words->at[i]);
        if (!hidden[i]) {
            words->at[kept++] = words->at[i];
        } else {
            PUSH(arena, &scan->unseen, words->at[i]);
        }
    }
    words->len = kept;
}
