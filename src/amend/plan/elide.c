#include "amend/plan/elide.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/english.h"
#include "amend/locate/search.h"
#include "amend/plan/join.h"
#include "doc/marks.h"

#include <assert.h>

enum { LEAST_WORDS = 2, MOST_WORDS = 12 };

// The first or last `count` words.
static Str edge_words(Str text, size_t count, bool at_end) {
    size_t at = at_end ? text.len : 0;
    for (; count > 0; count--) {
        const size_t space =
            at_end ? str_rfind_char(str_slice(text, 0, at), ' ') : str_find_char(str_from(text, at + 1), ' ');
        if (space == NOT_FOUND) {
            return count == 1 ? text : S("");
        }
        at = at_end ? space : at + 1 + space;
    }
    return at_end ? str_from(text, at + 1) : str_slice(text, 0, at);
}

// The one place where the longest run of the text's first or last words stands.
static bool find_join(Job *job, const Site *site, Str text, bool at_end, Hit *join) {
    bool found = false;
    for (size_t count = LEAST_WORDS; count <= MOST_WORDS; count++) {
        const Str words = edge_words(text, count, at_end);
        const Hits hits = find_in(job, site, site_place(site), quote_bare(job->arena, words));
        if (hits.len == 0) {
            break;
        }
        found = hits.len == 1 && (count > 3 || has_telling_word(words, ",.;:"));
        *join = hits.at[0];
    }
    return found;
}

// The edge of a text without an ellipsis there is the edge of the sentence that it joins, if that is not in doubt.
static bool find_edge(Job *job, const Site *site, Str text, bool at_end, const Hit *other, Hit *edge) {
    const Place *place = site_place(site);
    const Flat *flat = job_text(job, other->block);
    const Ranges sentences = flat_sentences(flat);
    Range bounds = place_range(job, place, other->block);
    bounds.from = MAX(bounds.from, MIN(flat->body, other->range.from));
    *edge = (Hit){other->block, range_trim(flat->text, bounds)};
    if (unit_is_text(place->unit)) {
        return place->first == place->last;
    }
    const size_t at = at_end ? other->range.from : other->range.to - 1;
    size_t i = 0;
    while (i + 1 < sentences.len && sentences.at[i].to <= at) {
        i++;
    }
    const bool outermost = at_end ? i + 1 >= sentences.len : i == 0;
    if (outermost) {
        return true;
    }
    Hit join;
    if (find_join(job, site, text, at_end, &join) && join.block == other->block) {
        *edge = join;
        const size_t end = join.range.to;
        const bool closes =
            !count_words(str_slice(flat->text, end, end + 2)) && ends_sentence(str_slice(flat->text, 0, end + 1));
        return at_end ? closes : opens_sentence(flat, join.range.from);
    }
    edge->range = sentences.at[i];
    return sentences_of(job->arena, text, 0).len == 1 && (at_end ? ends_sentence(text) : !is_continuation(text));
}

static bool plan_part(Job *job, const Site *site, Plan *plan, Str text, bool open_start, bool open_end) {
    assert(open_start || open_end);
    if (open_start && open_end && find_in(job, site, site_place(site), quote_bare(job->arena, text)).len) {
        return true;
    }
    Hit start = {0};
    Hit end = {0};
    if ((open_start && !find_join(job, site, text, false, &start)) ||
        (open_end && !find_join(job, site, text, true, &end))) {
        return false;
    }
    if ((!open_start && !find_edge(job, site, text, false, &end, &start)) ||
        (!open_end && !find_edge(job, site, text, true, &start, &end))) {
        return false;
    }
    const bool crosses =
        open_end && (start.range.from > end.range.from || (open_start && start.range.to > end.range.to));
    if (start.block != end.block || start.range.from >= end.range.to || crosses) {
        return false;
    }
    const Str words = open_end ? without_stop(text) : text;
    join_words(job, plan, start.block,
               (Seam){{start.range.from, end.range.to}, words, .recased = open_start && start.recased, .quoted = true});
    return true;
}

void plan_elided(Job *job, const Site *site, Plan *plan) {
    const Strs parts = ellipsis_parts(job->arena, plan->edit->new_text);
    bool joined = false;
    for (size_t i = 0; i < parts.len; i++) {
        if (parts.at[i].len == 0) {
            continue;
        }
        joined = parts.len > 1 && plan_part(job, site, plan, parts.at[i], i > 0, i + 1 < parts.len);
        if (!joined) {
            break;
        }
    }
    if (!joined) {
        plan_manual(plan, CAUSE_ELLIPSIS_JOIN);
    }
}
