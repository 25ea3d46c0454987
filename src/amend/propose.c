#include "amend/propose.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/english.h"
#include "amend/base/index.h"
#include "amend/decide.h"
#include "amend/glimpse.h"
#include "amend/locate/align.h"
#include "amend/locate/near.h"
#include "amend/locate/resolve.h"
#include "amend/locate/search.h"
#include "amend/locate/units.h"
#include "core/pattern.h"
#include "core/words.h"
#include "doc/figure.h"
#include "fixes/write.h"

enum {
    MOST_SHORT = 8, // bytes of a quotation
    MOST_CANDIDATES = 9,
    MOST_NAMESAKES = 3,
};

static Step step_for(Job *job, const Block *head) {
    return (Step){UNIT_NAMED, .name = block_title(job->doc->arena, head, STAGE_PRINTED)};
}

// An address that holds a place in the text: its rule, else its page, else its heading.
static Address address_of(Job *job, const Hit *hit) {
    Arena *arena = job->doc->arena;
    const Line *line = flat_line(job->doc, job_text(job, hit->block), hit->range.from);
    const Block *head = block_head(hit->block);
    Str label = line ? job->doc->print.pages.at[line->page].label : S("");
    Address address = {0};
    if (head && head->number.len && !head->same_number && rule_first(job->doc, head->number) == head) {
        PUSH(arena, &address, (Step){UNIT_RULE, .name = head->number});
    } else if (label.len) {
        int64_t number;
        if (str_to_int(label, &number)) {
            label = str_format(arena, "%lld", (long long)number - job->counting.page_offset);
        }
        PUSH(arena, &address, (Step){UNIT_PAGE, .name = label});
    } else if (head) {
        if (head->owner && index_named(job, NAME_EXACT, title_printed(job, head)).len > 1) {
            PUSH(arena, &address, step_for(job, head->owner));
        }
        PUSH(arena, &address, step_for(job, head));
    }
    return address;
}

// Whether the book has a name inside an address, as an instruction would have to give it.
static bool has_name(Job *job, const Address *outer, const Step *step) {
    Address address = {0};
    steps_add(job->arena, &address, outer, 0, SIZE_MAX);
    PUSH(job->arena, &address, (Step){UNIT_NAMED, .name = step->name});
    const Sites sites = place_resolve(job, &address, NULL);
    return sites.len && !sites.at[0].nameless;
}

// An edit as a fix would give it, which a person has seen.
static Edit as_fix(Job *job, const Edit *edit) {
    Edit fix = *edit;
    fix.address = (Address){0};
    for (size_t i = 0; i < edit->address.len; i++) {
        Step step = edit->address.at[i];
        if (step.unit == UNIT_NAMED) {
            // An instruction gives only a step's name, so that must be the one which the book has.
            step.name = step.called.len && index_named(job, NAME_EXACT, step.called).len ? step.called : step.name;
            step.hint = step.hint || (step.loose && !has_name(job, &fix.address, &step));
        }
        PUSH(job->doc->arena, &fix.address, step);
    }
    fix.or_else = NULL;
    fix.doubt = fix.stray = S("");
    fix.scope = SCOPE_RULES;
    fix.trial = false;
    fix.confirmed = true;
    return fix;
}

static Glimpse before_plan(Job *job, const Plan *plan) {
    const Action *action = &plan->actions.at[0];
    if (!action->block) {
        return (Glimpse){0};
    }
    const size_t end = action->kind == ACTION_INSERT ? job_text(job, action->block)->text.len : 0;
    return glimpse_at(job, action->block, action->kind == ACTION_SPLICE ? action->range : (Range){end, end});
}

static Str instruction_of(Job *job, const Edit *edit) {
    const Step *first = edit->address.len ? edit->address.at : &(Step){0};
    const bool is_whole =
        !first->hint && (first->unit == UNIT_PAGE || (first->unit == UNIT_RULE && char_count(first->name, '.')));
    const Str words = edit_instruction(job->arena, edit);
    return str_format(job->doc->arena, "%s%.*s", is_whole ? "" : FROM_THE_TOP, FMT(words));
}

// What is shown is the result of the instruction as `review` saves it, so that taking it can do nothing else.
static void offer(Job *job, Outcome *outcome, const Edit *edit, const Plan *plan) {
    if (!plan_stands(plan) || plan->actions.len == 0 || outcome->candidates.len >= MOST_CANDIDATES) {
        return;
    }
    const Str instruction = instruction_of(job, edit);
    const Edit *saved = fix_read_back(job->doc->arena, outcome->edit, instruction);
    const Plan result = saved ? plan_edit(job, saved) : (Plan){.status = STATUS_FAILED};
    if (!plan_stands(&result) || result.actions.len == 0 || (saved->op == OP_ATTACH) != (edit->op == OP_ATTACH)) {
        return;
    }
    const Glimpse after = glimpse_after(job, &result);
    for (size_t i = 0; i < outcome->candidates.len; i++) {
        const Candidate *other = &outcome->candidates.at[i];
        if (str_eq(other->after, after.text) && other->where.line == after.where.line) {
            return;
        }
    }
    const Action *first = result.actions.at;
    PUSH(job->doc->arena, &outcome->candidates,
         (Candidate){instruction, saved, after.where, before_plan(job, &result).text, after.text,
                     first->block ? first->block : first->parent, glimpse_rewrites(job, &result)});
}

// The edit as it would have to read to mean these words.
static void offer_words(Job *job, Outcome *outcome, const Edit *reading, const Hit *hit, bool as_printed) {
    Edit edit = as_fix(job, reading);
    edit.address = address_of(job, hit);
    edit.subject = edit.context = edit.anchor2 = S("");
    edit.restates = edit.all = false;
    edit.nth = 0;
    edit.times = 0;
    edit.op = edit.op == OP_REPLACE ? OP_SUBSTITUTE : edit.op;
    edit.op = edit.op == OP_REMOVE ? OP_DELETE : edit.op;
    if (as_printed) {
        Str *quoted = edit.op == OP_INSERT ? &edit.anchor : &edit.old_text;
        *quoted = str_copy(job->doc->arena, hit_text(job, hit));
    }
    Plan plan = plan_reading(job, &edit);
    const Hits matches = plan.hits;
    for (size_t i = 0; plan.status == STATUS_FAILED && i < matches.len && edit.nth == 0; i++) {
        if (hits_coincide(&matches.at[i], hit)) {
            edit.nth = (int32_t)i + 1;
            plan = plan_reading(job, &edit);
        }
    }
    if (plan.hits.len == 1 && hits_coincide(plan.hits.at, hit) && !edit.to_end) {
        offer(job, outcome, &edit, &plan);
    }
}

// The same for an edit that quotes nothing, with a paragraph named by its first words.
static void offer_paragraph(Job *job, Outcome *outcome, Block *block) {
    PATTERN(OPENING, "(?:\\s*[^\\s]+){1,6}");
    const Flat flat = flat_of(job->doc->arena, block, job->counting.stage);
    const Str body = str_from(flat.text, flat.body);
    const Str opening = without_stop(str_slice(body, 0, pattern_length(&OPENING, body)));
    Edit edit = as_fix(job, outcome->edit);
    const Address stated = edit.address;
    edit.address = address_of(job, &(Hit){block});
    const bool by_paragraph = address_step(&stated, UNIT_PARAGRAPH) != NULL;
    if (by_paragraph) {
        PUSH(job->doc->arena, &edit.address, (Step){UNIT_PARAGRAPH, .begins = opening});
    } else if (edit.address.len && LAST(&edit.address).unit == UNIT_PAGE) {
        PUSH(job->doc->arena, &edit.address, step_for(job, block));
    }
    steps_add_units(job->doc->arena, &edit.address, &stated, ~0U << UNIT_ITEM); // those inside a paragraph
    const bool is_named =
        edit.address.len && (LAST(&edit.address).name.len || LAST(&edit.address).unit > UNIT_PARAGRAPH);
    if (by_paragraph ? opening.len > 0 : is_named) {
        const Plan plan = plan_reading(job, &edit);
        offer(job, outcome, &edit, &plan);
    }
}

static void offer_paragraphs(Job *job, const Site *site, Outcome *outcome) {
    const Step *step = address_step(&outcome->edit->address, UNIT_PARAGRAPH);
    if (!step || site->depth == 1) {
        return;
    }
    const Places units = units_of(job, site_floor(site), step);
    const int64_t stated = MIN(index_of_count(step->first, units.len), (int64_t)units.len - 1);
    static const int8_t steps[] = {0, 1, -1, 2, -2};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (stated + steps[i] >= 0 && stated + steps[i] < (int64_t)units.len) {
            offer_paragraph(job, outcome, units.at[stated + steps[i]].first);
        }
    }
}

// The sites of as much of an address as the book has.
static Sites known_sites(Job *job, Address address) {
    Sites sites = place_resolve(job, &address, NULL);
    while (sites.len == 0 && address.len > 0) {
        address.len--;
        sites = place_resolve(job, &address, NULL);
    }
    return sites;
}

static Block *known_block(Job *job, const Edit *edit, const Sites *sites) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    if (sites->len && sites->at[0].depth > 1) {
        return site_place(&sites->at[0])->first;
    }
    Block *before = NULL;
    Block *after = NULL;
    if (rule && rule->name.len) {
        index_neighbours(job, rule->name, &before, &after);
    }
    return before ? before : after;
}

static void point_at(Job *job, Outcome *outcome, const Hit *hit) {
    if (outcome->nearest.len == 0) {
        outcome->excerpt = glimpse_at(job, hit->block, hit->range);
        outcome->nearest = hit->range.from < hit->range.to
                               ? str_slice(outcome->excerpt.text, outcome->excerpt.from, outcome->excerpt.to)
                               : outcome->excerpt.text;
    }
}

// The reading's new text in place of just this text of the book, which may be of several paragraphs.
static void offer_place(Job *job, Outcome *outcome, const Edit *reading, const Place *place) {
    const Blocks leaves = living(place_leaves(job, place));
    Strs old = {0};
    Hit first = {0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Str text = job_text(job, leaves.at[i])->text;
        const Range range = range_trim(text, place_range(job, place, leaves.at[i]));
        if (range.from < range.to) {
            first = first.block ? first : (Hit){leaves.at[i], range};
            PUSH(job->arena, &old, range_text(text, range));
        }
    }
    Edit edit = *reading;
    edit.op = edit_removes(reading) ? OP_DELETE : OP_SUBSTITUTE;
    edit.old_text = str_join(job->doc->arena, &old, S("\n"));
    edit.new_text = without_edges(job->arena, edit.new_text);
    edit.anchor = S("");
    edit.to_end = false;
    edit.quoting = QUOTED_MARKS;
    if (first.block) {
        point_at(job, outcome, &first);
        offer_words(job, outcome, &edit, &first, false);
    }
}

// A quotation from memory, or from another printing, has whole words that the book has not.
static void offer_reworded(Job *job, const Edit *reading, const Site *site, Outcome *outcome) {
    const Str old = edit_quotation(reading);
    const Place *place = site_floor(site);
    const Resemblance found = ends_sentence(old) ? align_sentences(job, place, old) : align_words(job, place, old);
    if (found.score < ALIKE || count_words(old) < WORDS_BEYOND_PARAGRAPH || reading->to_end) {
        return;
    }
    if (reading->op != OP_INSERT) {
        offer_place(job, outcome, reading, &found.place);
    } else if (found.place.first == found.place.last) {
        offer_words(job, outcome, reading, &(Hit){found.place.first, {found.place.from, found.place.to}}, true);
    }
}

static void offer_each(Job *job, Outcome *outcome, const Edit *reading, Hits hits, bool as_printed) {
    for (size_t i = 0; i < MIN(hits.len, MOST_CANDIDATES); i++) {
        point_at(job, outcome, &hits.at[i]);
        offer_words(job, outcome, reading, &hits.at[i], as_printed);
    }
}

static void search_near(Job *job, const Edit *reading, const Site *site, Outcome *outcome) {
    const Quote quote = quote_bare(job->arena, edit_quotation(reading));
    // In a short quotation, one misread pair of letters is too much of it to be found by distance.
    const Strs meant =
        quote.whole.len <= MOST_SHORT && site->depth > 1 ? misread_from(job->arena, quote.whole) : (Strs){0};
    for (size_t i = 0; i < meant.len; i++) {
        offer_each(job, outcome, reading, find_in(job, site, site_place(site), quote_of(job->arena, meant.at[i])),
                   true);
    }
    // Outwards: the words themselves where they may not be taken, and words like them.
    for (size_t i = site->depth; i-- > 0;) {
        const Place *place = &site->places[i];
        const bool tells = i > 0 || count_words(quote.whole) > 1 || site->depth == 1;
        const Hits hits = tells ? find_in(job, NULL, place, quote) : (Hits){0};
        offer_each(job, outcome, reading, hits, false);
        const NearMisses nears = hits.len == 0 && i >= site->floor ? nears_in(job, place, quote) : (NearMisses){0};
        for (size_t n = 0; n < MIN(nears.len, 3) && near_is_close(&nears.at[n], quote); n++) {
            point_at(job, outcome, &nears.at[n].hit);
            if (quote.parts.len == 1) {
                offer_words(job, outcome, reading, &nears.at[n].hit, true);
            }
        }
    }
    offer_reworded(job, reading, site, outcome);
    const NearMisses nears = outcome->nearest.len == 0 ? nears_in(job, site_place(site), quote) : (NearMisses){0};
    if (nears.len) {
        point_at(job, outcome, &nears.at[0].hit);
    }
}

// What a plan has in mind: the text that it would rather change, or its own result.
static void offer_plan(Job *job, Outcome *outcome, const Edit *reading, const Plan *plan) {
    Edit meant = *reading;
    meant.new_text = plan->suggested_text.len ? plan->suggested_text : meant.new_text;
    for (size_t i = 0; i < plan->suggested.len; i++) {
        offer_place(job, outcome, &meant, &plan->suggested.at[i]);
    }
    if (plan->status != STATUS_APPLIED) {
        return;
    }
    const Action *action = plan->actions.at;
    const bool by_subject = reading->subject.len && plan->actions.len == 1 && action->kind == ACTION_SPLICE;
    if (by_subject && plan->hits.len == 1) {
        offer_words(job, outcome, reading, plan->hits.at, false);
    } else {
        offer(job, outcome, reading, plan);
    }
}

static void offer_reading(Job *job, Outcome *outcome, const Edit *reading) {
    const Edit edit = as_fix(job, reading);
    const Plan plan = plan_reading(job, &edit);
    // A guess is worth a person's time only if the book bears it out.
    if (!reading->guess || plan.borne_out || edit_quotation(reading).len || plan.suggested.len) {
        offer_plan(job, outcome, &edit, &plan);
    }
}

// The reading under each heading that one of its names may be a slip for, or stand for on another page.
static void offer_namesakes(Job *job, Outcome *outcome, const Edit *reading) {
    const Address *address = &reading->address;
    for (size_t at = address->len; at-- > 0;) {
        const Step *step = &address->at[at];
        const Blocks heads = step->unit == UNIT_NAMED && !step->hint ? index_like(job, step->name) : (Blocks){0};
        for (size_t i = 0; i < heads.len && heads.len <= MOST_NAMESAKES; i++) {
            Edit edit = *reading;
            edit.address = address_of(job, &(Hit){heads.at[i]});
            const Step title = step_for(job, heads.at[i]);
            if (edit.address.len == 0 || !str_eq(LAST(&edit.address).name, title.name)) {
                PUSH(job->doc->arena, &edit.address, title);
            }
            steps_add(job->doc->arena, &edit.address, address, at + 1, SIZE_MAX);
            offer_reading(job, outcome, &edit);
        }
    }
}

// At as much of the entry's address as will do, or else in the closing section.
static void offer_note(Job *job, Outcome *outcome, bool placed) {
    const Edit *edit = outcome->edit;
    const size_t offered = outcome->candidates.len;
    Edit note = {OP_ATTACH, edit->entry, edit->line, placed ? as_fix(job, edit).address : (Address){0}};
    for (size_t steps = note.address.len + 1; edit->entry && steps-- > 0 && outcome->candidates.len == offered;) {
        note.address.len = steps;
        edit_make_note(&note);
        const Plan plan = plan_reading(job, &note);
        offer(job, outcome, &note, &plan);
    }
}

static void offer_hits(Job *job, const Plan *plan, Outcome *outcome) {
    const Edit *edit = outcome->edit;
    const bool quotes = edit_quotation(edit).len > 0;
    for (size_t i = 0; i < MIN(plan->hits.len, MOST_CANDIDATES); i++) {
        const Hit *hit = &plan->hits.at[i];
        point_at(job, outcome, hit);
        if (block_is_figure(hit->block)) {
            continue; // there is no address to propose for a label
        }
        if (quotes && !plan->near) {
            offer_words(job, outcome, edit, hit, false);
        } else if (plan->conflict && edit->op == OP_SUBSTITUTE && hit->range.from < hit->range.to) {
            // To prefer this edit is to change the other's words.
            offer_words(job, outcome, edit, hit, true);
        } else if (!quotes) {
            offer_paragraph(job, outcome, hit->block);
        }
    }
}

static void offer_nearby(Job *job, const Edit *reading, Outcome *outcome) {
    const Sites sites = known_sites(job, reading->address);
    if (sites.len == 0) {
        return;
    }
    if (edit_quotation(reading).len) {
        search_near(job, reading, sites.at, outcome);
        return;
    }
    if (reading->op == OP_REPLACE) {
        const Resemblance found = align_sentences(job, site_floor(sites.at), reading->new_text);
        if (found.score >= ALIKE) {
            offer_place(job, outcome, reading, &found.place);
        }
        Edit whole = *reading;
        whole.restates = false;
        offer_reading(job, outcome, &whole);
    }
    if (reading == outcome->edit) {
        offer_paragraphs(job, sites.at, outcome);
    }
}

static void offer_all(Job *job, const Plan *plan, Outcome *outcome) {
    const Edit *edit = outcome->edit;
    if (plan->for_elsewhere) {
        offer_note(job, outcome, false);
    }
    offer_plan(job, outcome, edit, plan);
    offer_hits(job, plan, outcome);
    for (const Edit *reading = edit; reading; reading = reading->or_else) {
        if (reading->op < OP_ATTACH && !plan->conflict) {
            offer_reading(job, outcome, reading);
        }
    }
    const Edit *likeliest = edit->op == OP_MANUAL && edit->or_else ? edit->or_else : edit;
    if (plan->hits.len == 0 && likeliest->op < OP_ATTACH) {
        offer_namesakes(job, outcome, likeliest);
        offer_nearby(job, likeliest, outcome);
    }
    if (plan->status == STATUS_MANUAL || outcome->candidates.len == 0) {
        offer_note(job, outcome, true);
    }
}

void propose(Job *job, const Plan *plan, Outcome *outcome) {
    const Sites sites = known_sites(job, outcome->edit->address);
    Block *at = outcome->change->at ? outcome->change->at : known_block(job, outcome->edit, &sites);
    outcome->change->at = at;
    offer_all(job, plan, outcome);
    if (!at) {
        return;
    }
    Block *shown = block_is_title(at) && at->next && !block_is_head(at->next) ? at->next : at;
    const bool stated = sites.len && site_place(sites.at)->first == at && !at->first && shown == at;
    const size_t from = stated ? place_range(job, site_place(sites.at), at).from : 0;
    point_at(job, outcome, &(Hit){shown, {from, from}});
}
