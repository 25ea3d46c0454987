#include "amend/locate/survey.h"

#include "amend/base/edits.h"
#include "amend/locate/figures.h"
#include "amend/locate/pick.h"
#include "amend/locate/resolve.h"
#include "amend/locate/search.h"

enum {
    LEAST_EVIDENCE = 5, // quotations, to leave the plain convention
    LEAST_AGREEING = 3, // to shift one page
    LEAST_LOST = 2,     // to doubt that a page is the one meant
    LEAST_TO_JUDGE = 10,
    MOST_OFFSET = 40, // pages
    MOST_SHIFT = 3,   // paragraphs
};

typedef struct Witness {
    const Edit *edit;
    Reach reach;
    bool exists; // its page and paragraph, rule or heading
} Witness;

typedef VEC(Witness) Witnesses;

// The witnesses of one page, column, rule or heading.
typedef struct WitnessedArea {
    Witnesses witnesses;
    PageShift shift;
} WitnessedArea;

static Witness testify(Job *job, const Edit *edit) {
    Witness witness = {edit, REACH_NONE, false};
    for (const Edit *reading = edit; reading; reading = reading->or_else) {
        job_reset(job);
        const Sites sites = edit_quotation(reading).len ? place_resolve(job, &reading->address, NULL) : (Sites){0};
        for (size_t i = 0; i < sites.len && (reading == edit || !sites.at[i].unread.len); i++) {
            const Site *site = &sites.at[i];
            const Reach reach = find_reach(job, site, reading);
            witness.exists |= site->depth > 1 && (!site->missing.len || unit_is_text(site->missing_unit));
            witness.reach = MIN(witness.reach, reach);
        }
    }
    // "Delete line 3" can be read as quoting "line 3", but that the book lacks those words says nothing.
    witness.exists &= edit_quotation(edit).len || witness.reach != REACH_NONE;
    // A label says nothing of how the text is counted, nor that the sheet is for another book.
    const FigureSearch figures = witness.reach == REACH_NONE ? figures_for(job, edit) : (FigureSearch){0};
    witness.exists &= !(figures.found.len && figures.mention == FIGURE_NAMED) &&
                      !figures_have(job, &figures.found, edit_quotation(edit), false);
    return witness;
}

static void hear_again(Job *job, Witnesses *witnesses) {
    for (size_t i = 0; i < witnesses->len; i++) {
        witnesses->at[i] = testify(job, witnesses->at[i].edit);
    }
}

static bool is_count(const Step *step) {
    return step->unit >= UNIT_PARAGRAPH && step->first != 0 && !step_words(step).len;
}

static bool counts_place(const Step *step) {
    return is_count(step) && (step->unit == UNIT_PARAGRAPH || step->unit == UNIT_LINE);
}

static bool counts_on(const Edit *edit) {
    for (size_t i = 0; i < edit->address.len; i++) {
        if (edit->address.at[i].unit == UNIT_PAGE || counts_place(&edit->address.at[i])) {
            return true;
        }
    }
    return false;
}

static const size_t WORTH[REACH_NONE + 1] = {[REACH_STATED] = 3, [REACH_PARAGRAPH] = 2};

// 0, 1, -1, 2, -2...
static int32_t outwards(int32_t step) { return step % 2 ? (step + 1) / 2 : -step / 2; }

typedef struct CountingTrial {
    Counting counting;
    size_t score, found, gained;
} CountingTrial;

static CountingTrial try_counting(Job *job, const Witnesses *sample, Counting counting) {
    CountingTrial trial = {counting};
    job->counting = counting;
    for (size_t i = 0; i < sample->len; i++) {
        const Reach reach = testify(job, sample->at[i].edit).reach;
        trial.score += WORTH[reach];
        trial.found += reach <= REACH_PARAGRAPH;
        trial.gained += WORTH[reach] > WORTH[sample->at[i].reach];
    }
    return trial;
}

// The offset that puts most quotations on their page at all, whatever the paragraphs are.
static int32_t likeliest_offset(Job *job, const Witnesses *sample, Counting plain) {
    int32_t best = 0;
    size_t most = 0;
    for (int32_t step = 0; step <= 2 * MOST_OFFSET && job->amender->has_pages; step++) {
        job->counting = plain;
        job->counting.page_offset = outwards(step);
        size_t votes = 0;
        for (size_t i = 0; i < sample->len; i += 1 + sample->len / 40) {
            const Edit *edit = sample->at[i].edit;
            const Reach reach = address_step(&edit->address, UNIT_PAGE) ? testify(job, edit).reach : REACH_NONE;
            votes += reach == REACH_NONE ? 0 : 3 + WORTH[reach];
        }
        best = votes > most ? job->counting.page_offset : best;
        most = MAX(most, votes);
    }
    return best;
}

static Counting find_counting(Job *job, const Witnesses *all, Counting plain, SheetResult *result) {
    Witnesses sample = {0};
    CountingTrial best = {plain};
    size_t astray = 0;
    for (size_t i = 0; i < all->len; i += 1 + all->len / SURVEY_SAMPLE) {
        PUSH(job->doc->arena, &sample, all->at[i]);
        best.score += WORTH[all->at[i].reach];
        astray += all->at[i].reach != REACH_STATED;
    }
    if (astray < LEAST_EVIDENCE) {
        return plain;
    }
    const int32_t offset = likeliest_offset(job, &sample, plain);
    // In the order of their number of departures from the plain one, so that the simplest wins a tie.
    static const uint8_t choices[] = {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15};
    for (size_t i = 0; i < COUNT_OF(choices) * (offset ? 2 : 1); i++) {
        const uint8_t bits = choices[i % COUNT_OF(choices)];
        const Counting counting = {bits & 1,   bits & 2, bits & 4, bits & 8, i < COUNT_OF(choices) ? 0 : offset,
                                   plain.stage};
        const CountingTrial trial = i ? try_counting(job, &sample, counting) : best;
        if (trial.score > best.score && trial.gained >= LEAST_EVIDENCE && trial.found * 2 > sample.len) {
            best = trial;
        }
    }
    if (best.gained) {
        Arena *arena = job->doc->arena;
        const Str name = counting_name(arena, &best.counting);
        PUSH(arena, &result->notes,
             str_format(arena,
                        "counting as '%.*s', which puts %zu of %zu quotations where the sheet says; --counting states "
                        "another way",
                        FMT(name), best.found, sample.len));
    }
    return best.counting;
}

// The steps before the first counted paragraph or line, and that step.
static const Step *split_address(Arena *arena, const Address *address, Str *outer) {
    size_t i = 0;
    while (i < address->len && !counts_place(&address->at[i])) {
        i++;
    }
    *outer = address_text(arena, &(Address){address->at, i, i});
    return i < address->len ? &address->at[i] : NULL;
}

static int32_t paragraph_of(Job *job, const Edit *edit) {
    const Step *step = address_step(&edit->address, UNIT_PARAGRAPH);
    return step && is_count(step) ? job_count(job, step) : 0;
}

static Reach reach_if_shifted(Job *job, const Edit *edit, int32_t shift) {
    Edit moved = *edit;
    Step steps[SITE_DEPTH];
    moved.or_else = NULL;
    moved.address = (Address){steps, MIN(edit->address.len, COUNT_OF(steps)), COUNT_OF(steps)};
    for (size_t i = 0; i < moved.address.len; i++) {
        steps[i] = edit->address.at[i];
        if (steps[i].unit == UNIT_PARAGRAPH) {
            steps[i] = (Step){.unit = UNIT_PARAGRAPH, .first = paragraph_of(job, edit) + shift};
        }
    }
    return paragraph_of(job, edit) + shift > 0 ? testify(job, &moved).reach : REACH_NONE;
}

static bool try_shift(Job *job, WitnessedArea *area, int32_t shift) {
    size_t agreeing = 0;
    int32_t from = INT32_MAX;
    int32_t last_against = 0;
    for (size_t i = 0; i < area->witnesses.len; i++) {
        const Witness *witness = &area->witnesses.at[i];
        const int32_t paragraph = paragraph_of(job, witness->edit);
        const bool fits = paragraph > 0 && reach_if_shifted(job, witness->edit, shift) <= REACH_PARAGRAPH;
        if (fits && witness->reach > REACH_PARAGRAPH) {
            agreeing++;
            from = MIN(from, paragraph);
        } else if (!fits && witness->reach <= REACH_PARAGRAPH) {
            last_against = MAX(last_against, paragraph);
        }
    }
    if (agreeing < LEAST_AGREEING || last_against >= from) {
        return false;
    }
    area->shift.by = shift;
    area->shift.from = from;
    return true;
}

static void find_shift(Job *job, Survey *survey, WitnessedArea *area, Str name, SheetResult *result) {
    size_t astray = 0;
    for (size_t i = 0; i < area->witnesses.len; i++) {
        astray += area->witnesses.at[i].reach == REACH_BEYOND;
    }
    const Address *address = &area->witnesses.at[0].edit->address;
    const Address outer = {address->at, 1 + (address->len > 1 && address->at[1].unit == UNIT_COLUMN), 2};
    if (astray < LEAST_AGREEING || address->at[0].unit != UNIT_PAGE || address->len <= outer.len ||
        address->at[outer.len].unit != UNIT_PARAGRAPH) {
        return;
    }
    for (int32_t step = 1; step <= 2 * MOST_SHIFT && !try_shift(job, area, outwards(step));) {
        step++;
    }
    const Sites sites = place_resolve(job, &outer, NULL);
    if (area->shift.by && sites.len == 1) {
        Arena *arena = job->doc->arena;
        *map_slot(arena, &survey->shifts, page_key(arena, site_place(&sites.at[0]))) = &area->shift;
        PUSH(arena, &result->notes,
             str_format(arena,
                        "on %.*s the sheet's paragraph %d is the book's paragraph %d, and so on from there, as three "
                        "or more quotations agree",
                        FMT(name), area->shift.from, area->shift.from + area->shift.by));
        hear_again(job, &area->witnesses);
    }
}

static void survey_areas(Job *job, Survey *survey, const Witnesses *witnesses, SheetResult *result) {
    Arena *arena = job->doc->arena;
    Strs names = {0};
    for (size_t i = 0; i < witnesses->len; i++) {
        Str name;
        if (split_address(arena, &witnesses->at[i].edit->address, &name)) {
            void **slot = map_slot(arena, &survey->areas, name);
            if (!*slot) {
                *slot = NEW(arena, WitnessedArea);
                PUSH(arena, &names, name);
            }
            WitnessedArea *area = *slot;
            PUSH(arena, &area->witnesses, witnesses->at[i]);
        }
    }
    for (size_t i = 0; i < names.len; i++) {
        find_shift(job, survey, map_get(&survey->areas, names.at[i]), names.at[i], result);
    }
}

static void index_fixes(Job *job, Survey *survey) {
    const Fixes *fixes = job->layer->kind == LAYER_FIXES ? NULL : job->options->fixes;
    survey->fixes = (Map){0};
    for (size_t i = 0; fixes && i < fixes->paragraphs.len; i++) {
        const ParagraphFix *fix = &fixes->paragraphs.at[i];
        Step page = {.unit = UNIT_PAGE, .name = fix->page};
        const Sites sites = place_resolve(job, &(Address){&page, 1, 1}, NULL);
        if (sites.len && sites.at[0].depth > 1) {
            *map_slot(job->doc->arena, &survey->fixes,
                      fix_key(job->doc->arena, site_place(&sites.at[0])->page, fix->sheet_paragraph)) = (void *)fix;
        }
    }
}

// A fix's own words say nothing of the book that the sheet is for.
static bool may_testify(const Edit *edit) { return !edit->skipped && !edit->typed; }

static bool is_foreign(Job *job, SheetResult *result) {
    const Sheet *sheet = job->sheet;
    size_t judged = 0;
    size_t found = 0;
    for (size_t i = 0; i < sheet->edits.len && sheet->edits.len >= LEAST_TO_JUDGE; i++) {
        const Witness witness = may_testify(sheet->edits.at[i]) ? testify(job, sheet->edits.at[i]) : (Witness){0};
        judged += witness.exists;
        found += witness.exists && witness.reach <= REACH_PARAGRAPH;
        if (found * 3 >= judged + sheet->edits.len - 1 - i) {
            return false;
        }
    }
    if (judged < LEAST_TO_JUDGE || found * 3 >= judged) {
        return false;
    }
    PUSH(job->doc->arena, &result->notes,
         str_format(job->doc->arena,
                    "this sheet seems to be for another book or printing: only %zu of %zu quotations are where it says",
                    found, judged));
    return true;
}

static bool is_on_page(const Address *address) { return address->len && address->at[0].unit == UNIT_PAGE; }

static bool names_words(const Address *address) {
    for (const Step *step = address->at; step < address->at + address->len; step++) {
        if ((step->unit == UNIT_NAMED && !step->hint) || step_words(step).len) {
            return true;
        }
    }
    return false;
}

// Nothing but the page's number says that it is the right page.
static bool trusts_page(const Address *address) {
    return is_on_page(address) && !names_words(address) && !address_step(address, UNIT_RULE);
}

static bool any_trusts_page(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->edits.len; i++) {
        const Edit *edit = sheet->edits.at[i];
        if (edit->op < OP_ATTACH && !edit_quotation(edit).len && trusts_page(&edit->address)) {
            return true;
        }
    }
    return false;
}

typedef struct PageTally {
    size_t judged, found;
} PageTally;

// A page that the book lacks says nothing: its owner may have only a part of it.
static bool has_page(Job *job, const Address *address) {
    job_reset(job);
    const Sites sites = place_resolve(job, &(Address){address->at, 1, 1}, NULL);
    return sites.len && sites.at[0].depth > 1;
}

// The entries are heard as published, so that settling some does not make the rest seem safe.
static void tally_names(Job *job, PageTally *tally) {
    const Entry *heard = NULL;
    for (size_t i = 0; i < job->sheet->edits.len; i++) {
        const Entry *entry = job->sheet->edits.at[i]->entry;
        const bool is_new = entry && entry != heard;
        heard = entry;
        if (is_new && is_on_page(&entry->address) && names_words(&entry->address) && has_page(job, &entry->address)) {
            const Sites sites = place_resolve(job, &entry->address, NULL);
            const bool is_elsewhere = !sites.len || sites.at[0].missing.len || sites.at[0].astray.len;
            const bool is_there = !is_elsewhere && !sites.at[0].nameless;
            tally->judged += is_elsewhere || is_there;
            tally->found += is_there;
        }
    }
}

// A sheet that quotes too little to be refused whole may still name headings that are on other pages.
static bool are_pages_astray(Job *job, const Witnesses *witnesses, SheetResult *result) {
    PageTally tally = {0};
    tally_names(job, &tally);
    for (const Witness *witness = witnesses->at; witness < witnesses->at + witnesses->len; witness++) {
        const Address *address = &witness->edit->address;
        if (trusts_page(address) && has_page(job, address)) {
            tally.judged++;
            tally.found += witness->reach != REACH_NONE;
        }
    }
    if (tally.judged - tally.found < LEAST_EVIDENCE || 2 * tally.found >= tally.judged) {
        return false;
    }
    PUSH(job->doc->arena, &result->notes,
         str_format(job->doc->arena,
                    "this sheet's pages may be those of another printing: only %zu of %zu headings and quotations are "
                    "on the page that it says",
                    tally.found, tally.judged));
    return true;
}

Str survey_doubt_page(const Job *job, const Edit *edit, const Address *address) {
    if (!job->survey->pages_astray || edit->confirmed || !trusts_page(address)) {
        return S("");
    }
    return S("it quotes nothing, and most of what the sheet names is not on the pages that it says");
}

bool removes_by_count(const Edit *edit) {
    const bool takes_away = (edit_removes(edit) || edit->op == OP_MOVE) && !edit->confirmed;
    return takes_away && !edit_quotation(edit).len && edit->address.len && is_count(&LAST(&edit->address));
}

Str survey_doubt_removal(const Job *job, const Edit *edit) {
    if (!job->survey->later_printing || !removes_by_count(edit)) {
        return S("");
    }
    return S("it quotes nothing, and the book was printed with the sheet's other changes, so this one may have been "
             "made too");
}

Survey *survey_sheet(Job *job, SheetResult *result) {
    Arena *arena = job->doc->arena;
    Survey *survey = NEW(arena, Survey);
    Counting counting = job->options->counting ? *job->options->counting : (Counting){0};
    counting.stage = MAX(job->options->addresses, job->amender->corrected);
    job->counting = counting;
    job->survey = survey;
    index_fixes(job, survey);
    Witnesses witnesses = {0};
    for (size_t i = 0; i < job->sheet->edits.len; i++) {
        const Edit *edit = job->sheet->edits.at[i];
        if (may_testify(edit) && edit_quotation(edit).len && counts_on(edit)) {
            const Witness witness = testify(job, edit);
            PUSH(arena, &witnesses, witness);
        }
    }
    if (!job->options->counting) {
        job->counting = find_counting(job, &witnesses, counting, result);
    }
    if (result->notes.len) {
        index_fixes(job, survey);
        hear_again(job, &witnesses);
    }
    survey_areas(job, survey, &witnesses, result);
    result->counting = job->counting;
    result->foreign = !job->options->force && job->layer->kind != LAYER_FIXES && is_foreign(job, result);
    survey->pages_astray = !job->options->force && !result->foreign && any_trusts_page(job->sheet) &&
                           are_pages_astray(job, &witnesses, result);
    return survey;
}

static Str doubt_from(Job *job, const Witness *witness, const char *what) {
    return str_format(job->arena,
                      "it quotes nothing, and the count of %s there is in doubt: the words for %.*s are elsewhere",
                      what, FMT(address_text(job->arena, &witness->edit->address)));
}

Str survey_doubt(Job *job, const Address *address, const Site *site) {
    Str name;
    const Step *step = split_address(job->arena, address, &name);
    const WitnessedArea *area = step ? map_get(&job->survey->areas, name) : NULL;
    if (!area) {
        return S("");
    }
    const int32_t paragraph = step->unit == UNIT_PARAGRAPH ? job_count(job, step) : 0;
    const Step *line = address_step(address, UNIT_LINE);
    bool confirmed = paragraph == 0 || (site->depth > 1 && site->places[1].unit == UNIT_PAGE &&
                                        fix_for(job, &site->places[1], paragraph));
    const Witness *astray = NULL;
    int32_t last_sure = 0;
    size_t lost = 0;
    for (size_t i = 0; i < area->witnesses.len; i++) {
        const Witness *witness = &area->witnesses.at[i];
        const int32_t its = paragraph_of(job, witness->edit);
        const bool both_by_line = line && is_count(line) && address_step(&witness->edit->address, UNIT_LINE);
        const bool is_off_line = witness->reach == REACH_PARAGRAPH || (its == 0 && witness->reach == REACH_BEYOND);
        if (both_by_line && its == paragraph && is_off_line) {
            return doubt_from(job, witness, "lines");
        }
        lost += witness->reach == REACH_NONE;
        confirmed = confirmed || (its == paragraph && witness->reach <= REACH_PARAGRAPH);
        astray = its && witness->reach == REACH_BEYOND ? witness : astray;
        last_sure = its < area->shift.from && witness->reach <= REACH_PARAGRAPH ? MAX(last_sure, its) : last_sure;
    }
    if (confirmed) {
        return S("");
    }
    if (astray) {
        return doubt_from(job, astray, "paragraphs");
    }
    if (lost >= LEAST_LOST && lost == area->witnesses.len && address->at[0].unit == UNIT_PAGE) {
        return S("it quotes nothing, and none of the sheet's quotations for that page is on it");
    }
    if (area->shift.by && paragraph > last_sure && paragraph < area->shift.from) {
        return S("it quotes nothing, and the count of paragraphs on that page goes astray somewhere near it");
    }
    return S("");
}
