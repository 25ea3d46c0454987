// What an entry says that its words are of: "the cavalry allowance". If the book has that beside other words than
// those found, the edit is not made.
#include "amend/locate/align.h"
#include "amend/locate/field.h"
#include "amend/plan/choose.h"
#include "amend/plan/join.h"
#include "amend/plan/settle.h"
#include "core/unicode.h"
#include "core/words.h"

enum { MOST_TERMS = 24, STEM_BYTES = 5, MOST_NOUN_WORDS = 3, MOST_PARTS = 4000, LONGEST_FIGURE = 5, TOPIC_WORDS = 2 };

// As much of a sentence as goes with one figure, or a cell.
typedef struct Part {
    Block *block;
    Range range;
    uint32_t own;    // a bit for each term that it has, or its titles, or its row and column
    uint32_t before; // for each that stands earlier in its paragraph, or elsewhere in its sentence
    bool has_figure;
} Part;

typedef VEC(Part) Parts;

typedef struct Subject {
    Job *job;
    Strs words, stems;
    Parts parts;
    uint32_t anywhere;
} Subject;

static Str stem_of(Str word) {
    word.len -= word.len > 3 && str_last(word) == 's';
    word.len -= word.len > 3 && str_last(word) == 'e';
    return str_slice(word, 0, STEM_BYTES);
}

static uint32_t terms_in(const Subject *subject, Str text) {
    uint32_t terms = 0;
    for (Str rest = fold_name(subject->job->arena, text); rest.len;) {
        const size_t at = strs_find(&subject->stems, stem_of(str_next_word(&rest)));
        terms |= at == NOT_FOUND ? 0 : 1U << at;
    }
    return terms;
}

static bool has_figure(Str text) {
    for (Str rest = text; rest.len;) {
        const Str word = str_trim_set(str_next_word(&rest), "(),.;:");
        if (str_has_digit(word) ||
            str_in(word, "one two three four five six seven eight nine ten eleven twelve twenty")) {
            return true;
        }
    }
    return false;
}

// "3 hexes" could be of many things in a rule. A code such as "4-e056" could not.
static bool is_plain_figure(Str text) {
    for (Str rest = text; rest.len;) {
        const Str word = str_trim_set(str_next_word(&rest), "(),.;:");
        if (has_figure(word) && word.len <= LONGEST_FIGURE) {
            return true;
        }
    }
    return has_figure(text) && !is_digit(str_last(text));
}

static uint32_t title_terms(const Subject *subject, const Block *block) {
    Arena *arena = subject->job->arena;
    uint32_t terms = 0;
    if (block->kind == BLOCK_CELL) {
        const Block *head = block_top(block)->first->first;
        for (const Block *cell = block->parent->first; cell != block && head; cell = cell->next) {
            head = head->next;
        }
        terms = terms_in(subject, block_text(arena, block->parent->first, STAGE_NOW));
        terms |= head ? terms_in(subject, block_text(arena, head, STAGE_NOW)) : 0;
    }
    for (const Block *head = block_top(block); head; head = head->owner) {
        terms |= terms_in(subject, block_title(arena, head, STAGE_NOW));
    }
    return terms;
}

// Where the next clause of a sentence starts: after a comma, or at a conjunction.
static size_t clause_end(Str text, size_t from, size_t to) {
    for (size_t at = from + 1; at < to; at++) {
        Str rest = str_slice(text, at, to);
        const bool spaced = is_space(text.p[at]);
        if (text.p[at] == '\n' || (spaced && is_one_of(text.p[at - 1], ",;")) ||
            (spaced && str_in(str_next_word(&rest), "and but or while whereas"))) {
            return at;
        }
    }
    return to;
}

// "And an allowance of 3" is still about what the sentence began with; "and the infantry 3" is not.
static bool keeps_topic(Str clause) {
    Str word = str_next_word(&clause);
    word = str_in(word, "and but or") ? str_next_word(&clause) : word;
    return is_digit(str_at(word, 0)) || str_in(word, "a an its their has have may can must is are costs with at");
}

static void add_sentence(Subject *subject, Block *block, Range sentence, uint32_t titles) {
    const Str text = job_text(subject->job, block)->text;
    const uint32_t before = terms_in(subject, str_slice(text, 0, sentence.to));
    const size_t first = subject->parts.len;
    for (size_t from = sentence.from, to = from; to < sentence.to; from = to) {
        do {
            to = clause_end(text, to, sentence.to);
        } while (to < sentence.to && !has_figure(str_slice(text, from, to)));
        to = has_figure(str_slice(text, to, sentence.to)) ? to : sentence.to;
        const Str words = str_slice(text, from, to);
        Part part = {block, {from, to}, titles | terms_in(subject, words), before, has_figure(words)};
        if (subject->parts.len > first && keeps_topic(words)) {
            Str opening = range_text(text, sentence);
            for (int i = 0; i < TOPIC_WORDS; i++) {
                part.own |= terms_in(subject, str_next_word(&opening));
            }
        }
        subject->anywhere |= part.own;
        PUSH(subject->job->arena, &subject->parts, part);
    }
}

static Subject subject_in(Job *job, const Place *place, const Hits *hits, Str words) {
    Subject subject = {job};
    for (Str rest = fold_name(job->arena, words); rest.len && subject.words.len < MOST_TERMS;) {
        const Str word = str_next_word(&rest);
        const bool tells = word.len > 1 && !is_common_word(word) && !str_in(word, "should now note would will only");
        if (tells && !strs_have(&subject.stems, stem_of(word))) {
            PUSH(job->arena, &subject.words, word);
            PUSH(job->arena, &subject.stems, stem_of(word));
        }
    }
    Blocks blocks = place->unit != UNIT_NONE ? place_leaves(job, place) : (Blocks){0};
    for (size_t i = 0; place->unit == UNIT_NONE && i < hits->len; i++) {
        if (blocks.len == 0 || LAST(&blocks) != hits->at[i].block) {
            PUSH(job->arena, &blocks, hits->at[i].block);
        }
    }
    for (size_t b = 0; b < blocks.len && subject.parts.len < MOST_PARTS; b++) {
        Block *block = blocks.at[b];
        const Flat *flat = job_text(job, block);
        const Ranges sentences =
            block_lives(block, STAGE_NOW) ? sentences_of(job->arena, flat->text, flat->title) : (Ranges){0};
        const uint32_t titles = title_terms(&subject, block);
        for (size_t i = 0; i < sentences.len; i++) {
            add_sentence(&subject, block, sentences.at[i], titles);
        }
    }
    return subject;
}

static int support(const Part *part) { return __builtin_popcount(part->own); }

static const Part *part_of(const Subject *subject, const Hit *hit) {
    for (size_t i = 0; i < subject->parts.len; i++) {
        const Part *part = &subject->parts.at[i];
        if (part->block == hit->block && hit->range.from < part->range.to) {
            return part;
        }
    }
    return NULL;
}

// The part that the subject fits better than any other that has a hit, or NULL.
static const Part *best_part(const Subject *subject, const Hits *hits) {
    const Part *best = NULL;
    bool tied = false;
    for (size_t i = 0; i < hits->len; i++) {
        const Part *part = part_of(subject, &hits->at[i]);
        if (part && best && part != best && support(part) == support(best)) {
            tied = true;
        } else if (part && (!best || support(part) > support(best))) {
            best = part;
            tied = false;
        }
    }
    return tied ? NULL : best;
}

// A term that stands with other words of the place rather than with these, or NOT_FOUND.
static size_t term_elsewhere(const Subject *subject, const Part *found, bool of_figure) {
    const bool is_noun = subject->words.len <= MOST_NOUN_WORDS;
    for (size_t i = 0; i < subject->parts.len; i++) {
        const Part *other = &subject->parts.at[i];
        const uint32_t lacking = other->own & ~found->own;
        const uint32_t unseen = lacking & ~found->before;
        const bool competes = of_figure && other->has_figure && support(other) + is_noun > support(found);
        if (lacking && competes) {
            return (size_t)__builtin_ctz(lacking);
        }
        if (unseen && is_noun && (unseen & 1 || (found->own | found->before) == 0)) {
            return (size_t)__builtin_ctz(unseen);
        }
    }
    return NOT_FOUND;
}

static Site site_of_part(const Site *site, const Part *part, Range range) {
    const Place place = place_of_hit(&(Hit){part->block, range});
    return (Site){.places = {site->places[0], place}, .depth = 2, .floor = 1, .last_line = NO_LINE};
}

static void note_unread(const Subject *subject, Plan *plan) {
    for (size_t i = 0; i < subject->words.len; i++) {
        if (!(subject->anywhere >> i & 1)) {
            plan_unread(subject->job, plan, subject->words.at[i]);
        }
    }
}

// The one figure of a part.
static bool sole_figure(Job *job, const Part *part, Range *figure) {
    const Str text = job_text(job, part->block)->text;
    size_t count = 0;
    for (Str rest = range_text(text, part->range); rest.len;) {
        const Str word = str_trim_set(str_next_word(&rest), "(),.;:");
        if (has_figure(word)) {
            *figure = (Range){(size_t)(word.p - text.p), (size_t)(word.p - text.p) + word.len};
            count++;
        }
    }
    return count == 1;
}

// The figure in the only part that the subject fits best, with as much of its unit as the new text has too.
static bool figure_of_subject(const Subject *subject, Str new, Hit *hit, const Part **found) {
    const Part *best = NULL;
    bool tied = false;
    for (size_t i = 0; i < subject->parts.len; i++) {
        const Part *part = &subject->parts.at[i];
        if (part->has_figure && support(part) && (!best || support(part) >= support(best))) {
            tied = best && support(part) == support(best);
            best = part;
        }
    }
    if (!best || tied || !has_figure(str_next_word(&new)) || !sole_figure(subject->job, best, &hit->range)) {
        return false;
    }
    const Str text = job_text(subject->job, best->block)->text;
    Str rest = str_slice(text, hit->range.to, best->range.to);
    for (Str unit = str_next_word(&new); unit.len; unit = str_next_word(&new)) {
        const Str word = str_trim_set(str_next_word(&rest), ",.;:)");
        if (!str_ieq(str_slice(word, 0, 2), str_slice(unit, 0, 2))) {
            return false;
        }
        hit->range.to = (size_t)(word.p - text.p) + word.len;
    }
    hit->block = best->block;
    *found = best;
    return true;
}

void plan_about(Job *job, const Site *site, Str words, Plan *plan) {
    const Edit *edit = plan->edit;
    plan_quoting(job, site, plan);
    const bool ambiguous = plan->status == STATUS_FAILED && plan->hits.len > 1 && !plan->near && !plan->conflict;
    if ((status_needs_person(plan->status) && !ambiguous) || plan->hits.len == 0) {
        plan_unread(job, plan, status_needs_person(plan->status) ? words : S(""));
        return;
    }
    const Subject subject = subject_in(job, &site->places[site->floor], &plan->hits, words);
    const Part *part = best_part(&subject, &plan->hits);
    const bool of_figure = is_plain_figure(edit_quotation(edit));
    const bool is_narrowed = count_words(words) < count_words(edit->subject);
    const bool is_bare_guess = of_figure && edit->trial && !edit->quoting && count_words(edit->old_text) == 1 &&
                               subject.words.len && !is_narrowed;
    const size_t term = part ? term_elsewhere(&subject, part, of_figure) : NOT_FOUND;
    if (term != NOT_FOUND && !edit->all) {
        Hit meant = {0};
        if (of_figure && figure_of_subject(&subject, edit->new_text, &meant, &part)) {
            plan_suggest(job, plan, site_of_part(site, part, meant.range).places[1]);
        }
        plan_end(job, plan, STATUS_FAILED, "the book has \"%.*s\" beside other words than \"%.*s\"",
                 FMT(subject.words.at[term]), FMT(utf8_shorten(job->arena, edit_quotation(edit), 60)));
    } else if (plan->status == STATUS_APPLIED && is_bare_guess && part && (part->own | part->before) == 0) {
        plan_end(job, plan, STATUS_FAILED, "nothing beside \"%.*s\" shows that it is the figure meant",
                 FMT(edit->old_text));
    } else if (ambiguous && part && !edit->nth && !edit->times) {
        const Site narrow = site_of_part(site, part, part->range);
        Plan chosen = {.edit = edit};
        plan_quoting(job, &narrow, &chosen);
        *plan = status_needs_person(chosen.status) ? *plan : chosen;
    }
    note_unread(&subject, plan);
}

static bool is_value(const Place *place) {
    return place->label || (place->unit == UNIT_CELL && place->first == place->last);
}

// Of a row of two cells, the label and the value.
static Site value_site(Site site) {
    Place *place = &site.places[site.depth - 1];
    const Block *second = place->unit == UNIT_ROW && place->first->first ? place->first->first->next : NULL;
    if (second && !second->next) {
        place->unit = UNIT_CELL;
        place->cell = 2;
    }
    *place = place_only_cell(place);
    return site;
}

static bool is_labelled_paragraph(Job *job, const Place *place) {
    const Flat *flat = job_text(job, place->first);
    return place->unit == UNIT_NAMED && place->first == place->last && !place->partial && flat->body > flat->title &&
           flat->body < flat->text.len;
}

// A new figure alone is for the first figure of a value, and not for its unit or the values after it.
static void replace_value(Job *job, const Site *site, const Place *value, Plan *plan) {
    const Str new = without_stop(plan->edit->new_text);
    const Blocks leaves = place_leaves(job, value);
    const Str text = leaves.len == 1 ? job_text(job, leaves.at[0])->text : S("");
    const Range range = leaves.len == 1 ? range_trim(text, place_range(job, value, leaves.at[0])) : (Range){0, 0};
    Str rest = range_text(text, range);
    const Str figure = str_trim_set(str_next_word(&rest), ",;");
    if (word_count(new, 1) > 1 || !str_has_digit(new) || !str_has_digit(figure) || str_trim(rest).len == 0) {
        plan_replace(job, site, plan);
        return;
    }
    const Hit first = {leaves.at[0], {range.from, range.from + figure.len}};
    if (is_one_of(str_at(text, first.range.to), ",;") || !str_has_digit(rest)) {
        join_words(job, plan, first.block, (Seam){first.range, new, .quoted = true});
    } else {
        plan_suggest(job, plan, place_of_hit(&first));
        plan_suggest(job, plan, *value);
        plan_end(job, plan, STATUS_MANUAL, "it is not certain whether the rest of that value stays");
    }
}

void plan_value(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    if (plan_citation(job, site, plan)) {
        return;
    }
    const Sites named = place_narrow(job, site, edit->subject);
    const Site inner = value_site(named.len == 1 ? named.at[0] : *site);
    const Place *place = site_place(&inner);
    const bool by_address = named.len == 0 && place->unit == UNIT_CELL;
    plan_unread(job, plan, by_address ? edit->subject : S(""));
    if (is_value(place) && (named.len == 1 || by_address)) {
        const Place value = place->label ? field_value(job, place, S("")) : *place;
        if (inner.unread.len > site->unread.len ||
            (!edit->quoting && has_figure(place_text(job, &value)) != has_figure(edit->new_text))) {
            plan_suggest(job, plan, value);
            plan_end(job, plan, STATUS_MANUAL, "it is not certain that this is the new value of \"%.*s\"",
                     FMT(edit->subject));
        } else {
            replace_value(job, &inner, &value, plan);
        }
        plan->borne_out = true;
        return;
    }
    if (named.len == 1 && edit->quoting && is_labelled_paragraph(job, place) && inner.unread.len == site->unread.len) {
        plan_replace(job, &inner, plan);
        plan->borne_out = true;
        return;
    }
    if (site->depth > 1 && plan_after_cue(job, site_place(site), plan)) {
        return;
    }
    const Subject subject = subject_in(job, place, &(Hits){0}, edit->subject);
    Hit hit = {0};
    const Part *part = NULL;
    if (figure_of_subject(&subject, edit->new_text, &hit, &part)) {
        const Site figure = site_of_part(site, part, hit.range);
        if ((size_t)support(part) == subject.words.len && site->depth > 1 && !is_value(place)) {
            join_words(job, plan, hit.block, (Seam){hit.range, without_stop(edit->new_text), .quoted = true});
            plan->borne_out = true;
            return;
        }
        plan_suggest(job, plan, figure.places[1]);
    } else if (edit->restates) {
        plan_restated(job, &inner, plan);
        if (plan->status != STATUS_APPLIED || plan->borne_out ||
            (named.len == 1 && inner.unread.len == site->unread.len)) {
            return;
        }
    } else if (is_sentence(edit->new_text)) {
        const Alignment found = align_sentences(job, place, edit->new_text);
        if (found.score >= ALIKE_FAINTLY) {
            plan_suggest(job, plan, found.place);
        }
    }
    plan->unfound = true;
    plan_end(job, plan, STATUS_MANUAL, "it does not say which words the new ones replace");
}

bool figure_for(Job *job, const Place *place, Str words, Str figure, Hit *hit) {
    const Subject subject = subject_in(job, place, &(Hits){0}, words);
    const Part *part = NULL;
    return figure_of_subject(&subject, figure, hit, &part) && 2 * (size_t)support(part) + 1 >= subject.words.len;
}
