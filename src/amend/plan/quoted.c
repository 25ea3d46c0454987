#include "amend/plan/quoted.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/english.h"
#include "amend/plan/choose.h"
#include "amend/plan/join.h"
#include "amend/plan/replace.h"
#include "core/words.h"
#include "doc/marks.h"

// Narrows the site to the quoted words that the edit's own stand in.
static bool enter_context(Job *job, Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    Edit outer = {.op = OP_SUBSTITUTE, .old_text = edit->context, .quoting = edit->quoting};
    const size_t at = edit->op == OP_SUBSTITUTE ? str_find(edit->context, edit->old_text) : NOT_FOUND;
    if (at != NOT_FOUND) {
        outer.new_text = with_splice(job->arena, edit->context, (Range){at, at + edit->old_text.len}, edit->new_text);
    }
    if (!find_words(job, site, &outer, plan)) {
        return false;
    }
    Place place = place_of_hit(plan->hits.at);
    // "The sentence beginning 'In either...'" leaves its end open.
    const bool is_open = quote_of(job->arena, edit->context).open_end;
    const Ranges sentences = is_open ? flat_sentences(job_text(job, place.first)) : (Ranges){0};
    for (size_t i = 0; i < sentences.len; i++) {
        place.to = sentences.at[i].from < place.to ? MAX(place.to, sentences.at[i].to) : place.to;
    }
    *site = site_of(site, place);
    plan->hits = (Hits){0};
    return true;
}

// A name or a figure, which is one more of a list and does not go on from the one before.
static bool is_list_item(Str words) { return !is_continuation(words) && !ends_sentence(words); }

// Whether words are one whole item of a labelled list: "Skills: Rowing, Sounding".
static bool is_listed(const Flat *flat, Range range) {
    const Str before = str_trim(str_slice(flat->text, 0, range.from));
    const Str after = str_trim_set(str_from(flat->text, range.to), ".");
    const Span *opening = flat_piece(flat, flat->title)->span;
    const bool labelled = flat_has_title(flat) || opening->style & STYLE_BOLD;
    const bool is_first = range.from == flat->body || before.len == str_trim(opening->text).len;
    const bool has_next = str_at(after, 0) == ',';
    const bool is_item = str_last(before) == ',' ? has_next || after.len == 0 : is_first && has_next;
    return labelled && is_item && !is_continuation(range_text(flat->text, range));
}

static void insert_at(Job *job, Plan *plan, const Hit *hit, Str words) {
    const Edit *edit = plan->edit;
    const Flat *flat = job_text(job, hit->block);
    Seam seam = {.words = words,
                 .side = edit->side == SIDE_BEFORE && !edit->anchor2.len ? SIDE_BEFORE : SIDE_AFTER,
                 .recased = hit->recased};
    size_t at = seam.side == SIDE_BEFORE ? MAX(hit->range.from, flat->title) : hit->range.to;
    // Between "a" and "b" in "a, b", new words that bring their own comma go after the one that is there.
    if (edit->anchor2.len && is_one_of(str_at(flat->text, at), ",;") && str_last(words) == flat->text.p[at]) {
        at++;
    } else if (edit->anchor2.len && is_list_item(words) && is_one_of(str_at(flat->text, at), ",;")) {
        seam.words = str_format(job->arena, "%c %.*s", flat->text.p[at], FMT(words));
    } else if (is_list_item(words) && str_last(words) != ',' && is_listed(flat, hit->range)) {
        seam.words = str_format(job->arena, seam.side == SIDE_BEFORE ? "%.*s," : ", %.*s", FMT(words));
    }
    seam.cut = (Range){at, at};
    if (plan->hits.len == 1 && sentence_copies(flat, words).len) {
        plan_already(plan, CAUSE_HAS_SENTENCE);
        return;
    }
    join_words(job, plan, hit->block, seam);
}

// "a ... b" to "c ... d" changes the two ends, and what is between them stays.
static void substitute_ends(Job *job, Plan *plan, const Hit *hit, const Quote *old, const Strs *new) {
    const Flat *flat = job_text(job, hit->block);
    size_t from = hit->range.from;
    for (size_t i = 0; i < new->len; i++) {
        const Quote part = {.whole = i + 1 == new->len ? without_stop(old->parts.at[i]) : old->parts.at[i]};
        const Hits hits = match_all(flat, (Range){from, hit->range.to}, part);
        if (hits.len == 0) {
            plan_manual(plan, CAUSE_ELLIPSIS_DOUBTFUL);
            return;
        }
        from = hits.at[0].range.to;
        join_words(job, plan, hit->block,
                   (Seam){hits.at[0].range, new->at[i], .recased = hits.at[0].recased, .quoted = true});
    }
}

// Old text that ends in an ellipsis runs to the end of its sentence, if it starts one and a whole one replaces it.
static bool close_open_end(Job *job, Plan *plan, Hit *hit, Str words) {
    const Ranges sentences = flat_sentences(job_text(job, hit->block));
    for (size_t i = 0; i < sentences.len && (words.len == 0 || is_sentence(words)); i++) {
        const bool may_be_all = i == 0 && sentences.len > 1 && sentences_of(job->arena, words, 0).len > 1;
        if (sentences.at[i].from == hit->range.from && hit->range.to <= sentences.at[i].to && !may_be_all) {
            hit->range.to = sentences.at[i].to;
            plan_note(plan, S("the ellipsis was taken to run to the end of the sentence"));
            return true;
        }
    }
    return plan_manual(plan, CAUSE_OLD_TEXT_END);
}

// Whether words that new text shares with the book beside the old text must be the same ones, and no repetition.
static bool restates(Str words) {
    return count_words(words) > 1 ? !is_digit(words.p[0]) : is_common_word(words) && !str_in(words, "that had");
}

// New text may start or end with words that stand beside the old text, which are then not to be doubled.
static Range with_restated(const Flat *flat, Range range, Str words) {
    const Str old = range_text(flat->text, range);
    const Str before = str_trim(str_slice(flat->text, flat->body, range.from));
    const Str after = str_trim(str_from(flat->text, range.to));
    Range wider = range;
    words = without_stop(words);
    for (size_t at = 0; at < words.len; at++) {
        if (words.p[at] != ' ') {
            continue;
        }
        const Str head = str_slice(words, 0, at);
        const Str tail = str_from(words, at + 1);
        const size_t start = before.len - MIN(before.len, head.len);
        const bool has_head = str_ieq(str_from(before, start), head) && !is_alnum(str_at(before, start - 1));
        const bool has_tail = str_starts(after, tail) && !is_alnum(str_at(after, tail.len));
        const bool leads_figure =
            has_head && is_digit(str_at(old, 0)) && is_digit(str_at(tail, 0)) && !str_has_digit(head);
        if (has_head && (restates(head) || leads_figure) && !str_istarts(old, head)) {
            wider.from = range_of(flat->text, before).from + start;
        }
        if (has_tail && wider.to == range.to && restates(tail) && !str_ends(without_stop(old), tail)) {
            wider.to = range_of(flat->text, after).from + tail.len;
        }
    }
    return wider;
}

// An ellipsis that only the new text has stands for old words, if the word beside it is among them. Those stay.
static void keep_elided(Job *job, Plan *plan, Hit *hit, const Quote *new) {
    const Flat *flat = job_text(job, hit->block);
    Str opening = new->parts.at[0];
    const Str edges[] = {str_next_word(&opening), last_word(LAST(&new->parts))};
    const bool open[] = {new->open_start, new->open_end};
    for (size_t end = 0; end < COUNT_OF(edges); end++) {
        const Quote word = quote_of(job->arena, str_trim_set(edges[end], ",.;:"));
        const Hits hits = open[end] && word.whole.len ? match_all(flat, hit->range, word) : (Hits){0};
        if (hits.len == 1) {
            hit->range =
                end ? (Range){hit->range.from, hits.at->range.to} : (Range){hits.at->range.from, hit->range.to};
        } else if (open[end] && count_words(range_text(flat->text, hit->range)) > count_words(new->whole)) {
            plan_manual(plan, CAUSE_ELLIPSIS_DOUBTFUL);
        }
    }
}

static void change_at(Job *job, Plan *plan, Hit hit, const Quote *old) {
    const Edit *edit = plan->edit;
    const Flat *flat = job_text(job, hit.block);
    const Quote new = quote_of(job->arena, edit->new_text);
    Str words = edit_removes(edit) ? S("") : without_edges(job->arena, edit->new_text);
    if (old->open_end && !old->open_start && !new.open_end && !close_open_end(job, plan, &hit, words)) {
        return;
    }
    if ((new.open_start && !old->open_start) || (new.open_end && !old->open_end)) {
        keep_elided(job, plan, &hit, &new);
    }
    if (!plan_stands(plan)) {
        return;
    }
    const bool literal = ellipsis_parts(job->arena, range_text(flat->text, hit.range)).len > 1;
    if (new.parts.len > 1 && !literal) {
        const Strs parts = ellipsis_parts(job->arena, words);
        if (parts.len == old->parts.len) {
            substitute_ends(job, plan, &hit, old, &parts);
        } else {
            plan_manual(plan, CAUSE_ELLIPSIS_DOUBTFUL);
        }
        return;
    }
    // A quotation that takes in the rule's number leaves it standing.
    if (hit.range.from < flat->title) {
        const Str number = str_trim(str_slice(flat->text, hit.range.from, flat->title));
        words = str_starts(words, number) ? str_trim(str_from(words, number.len)) : words;
        hit.range.from = flat->title;
    }
    const Range cut = plan->hits.len == 1 ? with_restated(flat, hit.range, words) : hit.range;
    if (cut.to - cut.from > hit.range.to - hit.range.from) {
        plan_note(plan, S("the new text repeats words beside the old, which were not doubled"));
    }
    const bool recased = cut.from == hit.range.from ? hit.recased : flat->text.p[cut.from] != words.p[0];
    join_words(job, plan, hit.block, (Seam){cut, words, .recased = recased, .quoted = true});
}

// Old text of several paragraphs: each must stand whole in its block, but for the start of the first and the end of
// the last. False if there is no such plan.
static bool change_across(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    Str rest = edit->old_text;
    if (!find_words(job, site, &(Edit){.op = OP_DELETE, .old_text = str_cut(&rest, '\n')}, plan)) {
        return false;
    }
    Place place = place_of_hit(plan->hits.at);
    place.several = true;
    while (rest.len) {
        const Str words = fold(job->arena, str_trim_set(str_cut(&rest, '\n'), "- "));
        const bool at_end = count_words(str_from(job_text(job, place.last)->text, place.to)) == 0;
        place.last = block_after(place.last);
        if (!at_end || !place.last || place.last->parent) {
            return false;
        }
        const Flat *flat = job_text(job, place.last);
        place.to = MIN(match_here(flat, 0, words), match_here(flat, flat->title, words));
        if (place.to == NOT_FOUND) {
            return false;
        }
    }
    plan_cut(job, &place, edit_removes(edit) ? S("") : edit->new_text, plan);
    return plan_stands(plan);
}

static void plan_words(Job *job, Site site, Plan *plan) {
    const Edit *edit = plan->edit;
    if (edit->context.len && !enter_context(job, &site, plan)) {
        return;
    }
    if (!find_words(job, &site, edit, plan)) {
        Plan across = {job->arena, edit};
        if (plan->unfound && edit->op != OP_INSERT && has_break(edit->old_text) && change_across(job, &site, &across)) {
            *plan = across;
        }
        return;
    }
    const Quote old = quote_of(job->arena, edit->old_text);
    for (size_t i = 0; i < plan->hits.len && plan_stands(plan); i++) {
        plan->at = plan->actions.len ? plan->at : plan->hits.at[i].block;
        if (edit->op == OP_INSERT) {
            insert_at(job, plan, &plan->hits.at[i], without_edges(job->arena, edit->new_text));
        } else {
            change_at(job, plan, plan->hits.at[i], &old);
        }
    }
}

// An entry that quotes a whole unit, and says to replace or remove it, is checked against the unit.
static bool reads_as_quoted(Job *job, const Site *site, const Edit *edit) {
    const Str text = site->missing.len || site->depth == 1 ? S("") : place_text(job, site_place(site));
    const Flat *flat = job_text(job, site_place(site)->first);
    const Str body = site_place(site)->partial ? text : str_from(text, flat->body - flat->title);
    return text.len && (same_words(job->arena, text, edit->old_text) || same_words(job->arena, body, edit->old_text));
}

void plan_quoting(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool whole = edit->op == OP_REPLACE || edit->op == OP_REMOVE;
    if (edit->to_end || (whole && reads_as_quoted(job, site, edit))) {
        plan_replace(job, site, plan);
    } else {
        plan_words(job, *site, plan);
    }
    plan_note(plan, plan_stands(plan) ? site->liberty : S(""));
    plan_check(job, plan);
}
