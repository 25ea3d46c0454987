#include "amend/locate/subject.h"

#include "amend/base/english.h"
#include "core/pattern.h"
#include "core/words.h"
#include "doc/marks.h"

enum { MOST_TERMS = 24, STEM_BYTES = 5, MOST_NOUN_WORDS = 3, MOST_PARTS = 4000, TOPIC_WORDS = 2 };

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

bool has_figure(Str text) {
    while (text.len) {
        const Str word = next_bare_word(&text);
        const int value = number_word(word);
        if (str_has_digit(word) || (value && (value <= 12 || value == 20))) {
            return true;
        }
    }
    return false;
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
    PATTERN(CLAUSE, "\\n|(?<=[,;])\\s|\\s+(?i:and|but|or|while|whereas)(?![^\\s])");
    Groups found = {.from = to};
    size_t next = from;
    rune_next(text, &next);
    pattern_find(&CLAUSE, str_slice(text, 0, to), MIN(next, to), &found);
    return found.from;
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
        SubjectPart part = {block, {from, to}, titles | terms_in(subject, words), before, has_figure(words)};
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

Subject subject_in(Job *job, const Place *place, const Hits *hits, Str words) {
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

static const SubjectPart *part_of(const Subject *subject, const Hit *hit) {
    for (size_t i = 0; i < subject->parts.len; i++) {
        const SubjectPart *part = &subject->parts.at[i];
        if (part->block == hit->block && hit->range.from < part->range.to) {
            return part;
        }
    }
    return NULL;
}

// The best of some parts, while they are weighed.
typedef struct BestPart {
    const SubjectPart *part;
    bool tied;
} BestPart;

static void weigh(BestPart *best, const SubjectPart *part) {
    if (part && part != best->part && (!best->part || support(part) >= support(best->part))) {
        *best = (BestPart){part, best->part && support(part) == support(best->part)};
    }
}

const SubjectPart *best_part(const Subject *subject, const Hits *hits) {
    BestPart best = {0};
    for (size_t i = 0; i < hits->len; i++) {
        weigh(&best, part_of(subject, &hits->at[i]));
    }
    return best.tied ? NULL : best.part;
}

size_t term_elsewhere(const Subject *subject, const SubjectPart *found, bool of_figure) {
    const bool is_noun = subject->words.len <= MOST_NOUN_WORDS;
    for (size_t i = 0; i < subject->parts.len; i++) {
        const SubjectPart *other = &subject->parts.at[i];
        const uint32_t lacking = other->own & ~found->own;
        const uint32_t unseen = lacking & ~found->before;
        const bool competes = of_figure && other->has_figure && support(other) + is_noun > support(found);
        if (lacking && competes) {
            return (size_t)__builtin_ctz(lacking);
        }
        const bool has_none = (found->own | found->before) == 0;
        if (unseen && is_noun && (unseen & 1 || has_none)) {
            return (size_t)__builtin_ctz(unseen);
        }
    }
    return NOT_FOUND;
}

// The one figure of a part.
static bool sole_figure(Job *job, const SubjectPart *part, Range *figure) {
    const Str text = job_text(job, part->block)->text;
    size_t count = 0;
    for (Str rest = range_text(text, part->range); rest.len;) {
        const Str word = next_bare_word(&rest);
        if (has_figure(word)) {
            *figure = range_of(text, word);
            count++;
        }
    }
    return count == 1;
}

const SubjectPart *figure_of_subject(const Subject *subject, Str new, Hit *hit) {
    BestPart weighed = {0};
    for (size_t i = 0; i < subject->parts.len; i++) {
        const SubjectPart *part = &subject->parts.at[i];
        weigh(&weighed, part->has_figure && support(part) ? part : NULL);
    }
    const SubjectPart *best = weighed.part;
    if (!best || weighed.tied || !has_figure(str_next_word(&new)) || !sole_figure(subject->job, best, &hit->range)) {
        return NULL;
    }
    const Str text = job_text(subject->job, best->block)->text;
    Str rest = str_slice(text, hit->range.to, best->range.to);
    for (Str unit = str_next_word(&new); unit.len; unit = str_next_word(&new)) {
        const Str word = str_trim_set(str_next_word(&rest), ",.;:)");
        if (!str_ieq(str_slice(word, 0, 2), str_slice(unit, 0, 2))) {
            return NULL;
        }
        hit->range.to = range_of(text, word).to;
    }
    hit->block = best->block;
    return best;
}

CuedFigures figures_in(Arena *arena, Str text) {
    CuedFigures figures = {0};
    for (Str before = {0}; text.len;) {
        const Str word = next_bare_word(&text);
        if (str_has_digit(word) && !is_alpha(str_last(word))) {
            PUSH(arena, &figures, (CuedFigure){before, word});
        }
        before = word;
    }
    return figures;
}

static bool tells_figure(Str cue) {
    return cue.len > 1 && is_alpha(cue.p[0]) && !is_common_word(cue) &&
           !str_in(cue, "see rule case page section table turn step only than also");
}

Hits others_after_cue(Job *job, const Place *place, CuedFigure figure) {
    Hits others = {0};
    const Blocks leaves = tells_figure(figure.cue) ? living(place_leaves(job, place)) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Str text = job_text(job, leaves.at[i])->text;
        const CuedFigures printed = figures_in(job->arena, text);
        for (size_t k = 0; k < printed.len; k++) {
            if (!str_ieq(printed.at[k].cue, figure.cue)) {
                continue;
            }
            if (same_words(job->arena, printed.at[k].value, figure.value)) {
                return (Hits){0};
            }
            PUSH(job->arena, &others, (Hit){leaves.at[i], range_of(text, printed.at[k].value)});
        }
    }
    return others;
}
