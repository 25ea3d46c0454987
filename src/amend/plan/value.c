// "The page reference should be 32": a new citation, where the entry does not quote the old one.
#include "amend/plan/join.h"
#include "amend/plan/settle.h"
#include "core/words.h"
#include "doc/number.h"

static const char PAGE_WORDS[] = "p pp pg page pages";

// The numbers in a place that cite a rule, or else a page. With `worded`, each has the word before it.
static Hits citations_in(Job *job, const Place *place, bool of_rule, bool worded) {
    Hits hits = {0};
    const Blocks leaves = place_leaves(job, place);
    for (size_t i = 0; i < leaves.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range range = place_range(job, place, leaves.at[i]);
        range.from = MIN(MAX(range.from, flat->title), range.to);
        Str rest = block_lives(leaves.at[i], STAGE_NOW) ? range_text(flat->text, range) : S("");
        for (Str before = {0}; rest.len;) {
            const Str word = str_trim_set(str_next_word(&rest), "()[],.;:");
            const bool is_citation =
                str_has_digit(word) && (of_rule ? number_is_dotted(word) : str_in(before, PAGE_WORDS));
            if (is_citation) {
                const char *start = worded && !of_rule ? before.p : word.p;
                const Range found = {(size_t)(start - flat->text.p), (size_t)(word.p - flat->text.p) + word.len};
                PUSH(job->arena, &hits, (Hit){leaves.at[i], found});
            }
            before = word;
        }
    }
    return hits;
}

bool plan_citation(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const Str new = str_trim_set(edit->new_text, "().");
    const Str number = last_word(new);
    if (str_ifind(edit->subject, S("refer")) == NOT_FOUND || !str_has_digit(number) || word_count(new, 2) > 2 ||
        site->depth == 1) {
        return false;
    }
    const bool of_rule = number_is_dotted(number);
    const Hits hits = citations_in(job, site_place(site), of_rule, number.len < new.len);
    // On a whole page the citation that is meant may be one that emend cannot see as such.
    const bool is_plain = word_count(edit->subject, 3) <= 3 && site_place(site)->unit > UNIT_COLUMN;
    if (hits.len == 1 && is_plain) {
        join_words(job, plan, hits.at[0].block, (Seam){hits.at[0].range, of_rule ? number : new, .quoted = true});
        plan->borne_out = true;
        return true;
    }
    for (size_t i = 0; i < hits.len; i++) {
        plan_suggest(job, plan, place_of_hit(&hits.at[i]));
    }
    plan_end(job, plan, STATUS_MANUAL, "it does not say which reference is wrong");
    return true;
}
