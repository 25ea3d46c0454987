// Turns what book.yaml says of a sheet's passages into edits, so that they are made and reported like any others.
#include "book/replay.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"

enum { LONGEST_RUN = 16384 }; // bytes of passages that are joined as one note

// An edit, or a paragraph of the author's commentary.
typedef struct SheetPassage {
    Edit *edit; // NULL for commentary
    Where where;
    Str text;
    Str words; // folded, for finding it
    const Line *lines;
    size_t line_count;
    size_t order; // as the sheet was read
    const Placement *placement;
    bool dropped; // a subheading whose passages have all gone elsewhere
} SheetPassage;

typedef VEC(SheetPassage) SheetPassages;

// The places of a Placement that this edition has.
typedef struct Settled {
    bool begun;
    VEC(Address) with, supersedes;
    Blocks legend; // superseded too
    Edit *run;     // the edit that its last passage went into, if the next may join it
    LineRun run_lines;
    Address home; // where its passages go, unless they name a rule
} Settled;

typedef struct Placer {
    Replay *replay;
    Arena *arena;
    const Issue *issue;
    PlacedSheet plan;
    SheetPassages passages;
    Settled *settled; // by placement
    Address previous; // of the last numbered passage
} Placer;

Block *choices_find(Replay *replay, const PlaceChoices *place, Address *address, Str *why) {
    for (size_t i = 0; i < place->choices.len; i++) {
        Block *first = NULL;
        Block *last = NULL;
        if (amend_locate(replay_amender(replay), &place->choices.at[i], &first, &last, why)) {
            *address = place->choices.at[i];
            return first;
        }
    }
    return NULL;
}

static int by_line(const void *left, const void *right) {
    const SheetPassage *a = left;
    const SheetPassage *b = right;
    if (a->where.line != b->where.line) {
        return a->where.line < b->where.line ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static SheetPassages passages_of(Arena *arena, const Sheet *sheet) {
    SheetPassages all = {0};
    for (size_t i = 0; i < sheet->edits.len; i++) {
        Edit *edit = sheet->edits.at[i];
        PUSH(arena, &all,
             (SheetPassage){edit, edit->entry->where, edit->entry->text, {0}, edit->lines, edit->line_count, i});
    }
    for (size_t i = 0; i < sheet->remarks.len; i++) {
        const Remark *remark = &sheet->remarks.at[i];
        if (remark->kind == REMARK_COMMENTARY && remark->line_count) {
            PUSH(arena, &all,
                 (SheetPassage){
                     NULL, remark->where, remark->text, {0}, remark->lines, remark->line_count, sheet->edits.len + i});
        }
    }
    if (all.len > sheet->edits.len) {
        sort_items(all.at, all.len, sizeof *all.at, by_line);
    }
    return all;
}

// An edit that book.yaml asks for, with an entry that says so.
static Edit *add_edit(Placer *placer, const Placement *placement, Op op, Address address, Str entry_text) {
    Entry *entry = NEW(placer->arena, Entry);
    *entry = (Entry){.where = placement->where, .last_line = placement->where.line, .text = entry_text};
    Edit *edit = NEW(placer->arena, Edit);
    *edit = (Edit){.op = op, .entry = entry, .line = placement->where.line, .address = address};
    PUSH(placer->arena, &placer->plan.sheet->edits, edit);
    return edit;
}

static void complain(Placer *placer, const Placement *placement, Str entry_text, Str problem) {
    add_edit(placer, placement, OP_MANUAL, (Address){0}, entry_text)->problem = problem;
}

// book.yaml speaks of the sheet as published, whatever a person has typed for a passage since. May be NULL.
static const Edit *published_edit(const SheetPassage *passage) {
    return passage->edit && passage->edit->published ? passage->edit->published : passage->edit;
}

// Prose can be moved; an edit that finds its own words cannot.
static bool is_prose(const SheetPassage *passage) {
    const Edit *edit = published_edit(passage);
    return !edit || edit->op == OP_ATTACH || edit->op == OP_MANUAL || edit->op == OP_ADD;
}

static Str rule_of(const Address *address) {
    const Step *step = address_step(address, UNIT_RULE);
    return step ? step->name : S("");
}

static bool has_number(const SheetPassage *passage, Str number) {
    const Edit *edit = published_edit(passage);
    return edit && is_prose(passage) && (str_eq(edit->number, number) || str_eq(rule_of(&edit->address), number));
}

static bool opens_with(Arena *arena, SheetPassage *passage, Str words) {
    if (!passage->words.len) {
        passage->words = str_format(arena, "%.*s ", FMT(fold_name(arena, str_slice(passage->text, 0, 1024))));
    }
    return is_prose(passage) && str_starts(passage->words, words);
}

// The first passage from `from` on that has this number, or the only one that opens with these words. NOT_FOUND after
// complaining.
static size_t find_passage(Placer *placer, const Placement *placement, Str name, size_t from) {
    Arena *arena = placer->arena;
    Str words = str_format(arena, "%.*s ", FMT(fold_name(arena, name)));
    size_t found = NOT_FOUND;
    size_t count = 0;
    for (size_t i = from; i < placer->passages.len; i++) {
        if (has_number(&placer->passages.at[i], name)) {
            return i;
        }
        if (opens_with(arena, &placer->passages.at[i], words) && !count++) {
            found = i;
        }
    }
    if (count == 1 || (count && from)) {
        return found;
    }
    Str file = placer->issue->sheet->file;
    complain(
        placer, placement, str_format(arena, "passage: %.*s", FMT(name)),
        count ? str_format(arena, "%zu passages of %.*s open with '%.*s'; give more words", count, FMT(file), FMT(name))
              : str_format(arena, "no passage of %.*s is numbered or opens with '%.*s'", FMT(file), FMT(name)));
    return NOT_FOUND;
}

static void select_passages(Placer *placer, const Placement *placement) {
    SheetPassages *all = &placer->passages;
    size_t first = find_passage(placer, placement, placement->first, 0);
    size_t last =
        first != NOT_FOUND && placement->last.len ? find_passage(placer, placement, placement->last, first) : first;
    for (size_t i = first; last != NOT_FOUND && i < all->len; i++) {
        Str name = placement->last.len ? placement->last : placement->first;
        bool within = i <= last || has_number(&all->at[i], name);
        if (within && is_prose(&all->at[i])) {
            all->at[i].placement = placement;
        }
    }
}

// A note that names no rule, and that book.yaml has not placed yet.
static bool is_homeless(const SheetPassage *passage) {
    return !passage->placement && passage->edit && passage->edit->op == OP_ATTACH && !passage->edit->address.len;
}

static bool is_subheading(const SheetPassage *passage) {
    return is_homeless(passage) && passage->line_count == 1 && passage->lines[0].kind == LINE_HEADING;
}

// A module's own subheading goes where the prose under it goes. Over a numbered entry it would be left heading nothing.
static void settle_subheadings(SheetPassages *all) {
    bool all_placed = true; // of the passages from here to the next subheading
    for (size_t i = all->len; i-- > 0;) {
        SheetPassage *passage = &all->at[i];
        const Edit *edit = passage->edit;
        if (!is_subheading(passage)) {
            all_placed &= passage->placement || (edit && (edit->address.len || edit->number.len));
            continue;
        }
        const SheetPassage *under = i + 1 < all->len && all->at[i + 1].edit ? &all->at[i + 1] : NULL;
        if (under && under->placement && under->placement->with.len) {
            passage->placement = under->placement;
        } else {
            passage->dropped = under && all_placed && (under->dropped || !is_subheading(under));
        }
        all_placed = true;
    }
}

// A later placement overrules an earlier one, and the one that names no passage takes what is left.
static void assign_placements(Placer *placer, bool reprints) {
    const Issue *issue = placer->issue;
    const Placement *rest = NULL;
    for (size_t i = 0; i < issue->placements.len; i++) {
        const Placement *placement = &issue->placements.at[i];
        size_t edits = placer->plan.sheet->edits.len;
        if (placement->first.len) {
            select_passages(placer, placement);
        } else if (!placement->from) {
            rest = placement;
        }
        if ((placement->treatment == TREAT_AS_REPRINT) != reprints) {
            placer->plan.sheet->edits.len = edits; // its complaints belong to the other pass
        }
    }
    settle_subheadings(&placer->passages);
    for (size_t i = 0; rest && i < placer->passages.len; i++) {
        if (is_homeless(&placer->passages.at[i])) {
            placer->passages.at[i].placement = rest;
        }
    }
}

// Whether an earlier passage of the same sheet brings the rule.
static bool sheet_adds_rule(const Placer *placer, Str number) {
    const Sheet *planned = placer->plan.sheet;
    for (size_t i = 0; number.len && i < planned->edits.len; i++) {
        if (str_eq(planned->edits.at[i]->number, number)) {
            return true;
        }
    }
    return false;
}

static bool settle_place(Placer *placer, const Placement *placement, const PlaceChoices *place, Address *address) {
    Str why = {0};
    if (choices_find(placer->replay, place, address, &why)) {
        return true;
    }
    *address = place->choices.at[0];
    if (sheet_adds_rule(placer, rule_of(address))) {
        return true;
    }
    if (!place->optional) {
        Str name = address_text(placer->arena, address);
        complain(placer, placement, name,
                 str_format(placer->arena, "nothing can be placed at %.*s: %.*s", FMT(name), FMT(why)));
    }
    return false;
}

// An address as far as its rule or heading.
static Address head_address(Address address) {
    for (size_t i = address.len; i-- > 0;) {
        if (address.at[i].unit == UNIT_RULE || address.at[i].unit == UNIT_NAMED) {
            return (Address){address.at, i + 1, i + 1};
        }
    }
    return address;
}

// The paragraphs that came with a rule's last table and follow it. A sheet may have brought them, so no address would
// do.
static void settle_legend(Placer *placer, const Placement *placement, const PlaceChoices *place, Settled *settled) {
    Address address = place->choices.at[0];
    const Block *head = choices_find(placer->replay, place, &address, &(Str){0});
    const Block *table = NULL;
    for (const Block *block = head ? head->next : NULL; block && !block_is_head(block); block = block->next) {
        table = block->kind == BLOCK_TABLE && !block->died ? block : table;
    }
    size_t before = settled->legend.len;
    for (Block *block = table ? table->next : NULL; block && !block_is_head(block) && block->born == table->born;
         block = block->next) {
        if (!block->died) {
            PUSH(placer->arena, &settled->legend, block);
        }
    }
    if (settled->legend.len > before && !settled->home.len) {
        settled->home = address;
    } else if (settled->legend.len == before && !place->optional) {
        Str name = address_text(placer->arena, &address);
        complain(placer, placement, name,
                 str_format(placer->arena, "%.*s has no table with a legend under it", FMT(name)));
    }
}

static Settled *settle(Placer *placer, const Placement *placement) {
    Settled *settled = &placer->settled[placement - placer->issue->placements.at];
    Address address;
    for (size_t i = 0; !settled->begun && i < placement->with.len; i++) {
        if (settle_place(placer, placement, &placement->with.at[i], &address)) {
            PUSH(placer->arena, &settled->with, address);
        }
    }
    for (size_t i = 0; !settled->begun && i < placement->supersedes.len; i++) {
        const PlaceChoices *place = &placement->supersedes.at[i];
        if (place->legend) {
            settle_legend(placer, placement, place, settled);
        } else if (settle_place(placer, placement, place, &address)) {
            PUSH(placer->arena, &settled->supersedes, address);
        }
    }
    if (settled->with.len) {
        settled->home = settled->with.at[0];
    }
    return settled;
}

static void mark_superseding(Placer *placer, const Edit *edit) {
    *map_slot(placer->arena, &placer->plan.superseding, pointer_key(placer->arena, edit->entry)) = placer;
}

// Removes what a placement supersedes, from `from` on, and points to it from the other rules that it belongs with.
static void begin(Placer *placer, const Placement *placement, Settled *settled, size_t from) {
    Arena *arena = placer->arena;
    for (size_t i = from; i < settled->supersedes.len; i++) {
        Str text = str_format(arena, "supersedes: %.*s", FMT(address_text(arena, &settled->supersedes.at[i])));
        mark_superseding(placer, add_edit(placer, placement, OP_REMOVE, settled->supersedes.at[i], text));
    }
    for (size_t i = 1; i < settled->with.len; i++) {
        Str rule = rule_of(&settled->home);
        Str text = str_format(arena, "See also %.*s.", FMT(rule.len ? rule : address_text(arena, &settled->home)));
        add_edit(placer, placement, OP_ATTACH, settled->with.at[i], text)->new_text = text;
    }
    settled->begun = true;
}

// The passage as an edit of its own, free to be given another place.
static Edit *copy_as_edit(Placer *placer, const SheetPassage *passage) {
    Edit *edit = NEW(placer->arena, Edit);
    Entry *entry = NEW(placer->arena, Entry);
    *entry = passage->edit ? *passage->edit->entry : (Entry){passage->where, passage->where.line, passage->text};
    if (passage->edit && passage->edit->op != OP_MANUAL) {
        *edit = *passage->edit;
        edit->entry = entry;
        return edit;
    }
    *edit = (Edit){.op = OP_ATTACH, .entry = entry, .line = passage->where.line};
    edit->part = passage->edit ? passage->edit->part : 0;
    edit->new_text = fold(placer->arena, passage->text);
    edit->lines = passage->lines;
    edit->line_count = passage->line_count;
    edit->address = passage->edit ? passage->edit->address : edit->address;
    return edit;
}

static void move_edit(Edit *edit, Op op, Address address) {
    edit->op = op;
    edit->address = address;
    edit->number = (Str){0};
    edit->overlay = false;
    edit->or_else = NULL;
}

// A passage's number only said which rule it is about, so it goes when the passage becomes a part of that rule.
static void drop_number(Arena *arena, Edit *edit, Str rule) {
    Number number;
    if (number_scan(edit->new_text, &number) && str_eq(number.bare, rule)) {
        edit->new_text = str_trim(str_from(edit->new_text, number.length));
    }
    Str text = edit->line_count ? edit->lines[0].text : S("");
    if (number_scan(text, &number) && str_eq(number.bare, rule) && number.length + 1 < text.len) {
        Line *lines = NEW_ARRAY(arena, Line, edit->line_count);
        memcpy(lines, edit->lines, edit->line_count * sizeof *lines);
        lines[0] = line_slice(arena, &edit->lines[0], number.length + (text.p[number.length] == ' '), text.len);
        edit->lines = lines;
    }
}

// Appends a passage as paragraphs of its own: its printed lines if it has kept them, else its text.
static void add_lines(Arena *arena, LineRun *run, const Line *lines, size_t count, Str text) {
    for (size_t i = 0; i < count; i++) {
        PUSH(arena, run, lines[i]);
        LAST(run).gap = i ? lines[i].gap : (uint8_t)MAX(lines[i].gap, GAP_BLOCK);
    }
    while (!count && text.len) {
        PUSH(arena, run, (Line){.text = str_cut(&text, '\n'), .gap = GAP_BLOCK});
    }
}

// Paragraphs that follow each other to one place stand there as one note.
static bool join_run(Placer *placer, Settled *settled, const Edit *edit) {
    Arena *arena = placer->arena;
    Edit *run = settled->run;
    const Sheet *sheet = placer->plan.sheet;
    const bool follows_run = sheet->edits.len && run == LAST(&sheet->edits);
    const bool stands_alone = edit->label.len || edit->entry->fix.len;
    if (!run || !follows_run || stands_alone || run->entry->text.len + edit->entry->text.len > LONGEST_RUN) {
        return false;
    }
    if (!settled->run_lines.len) {
        add_lines(arena, &settled->run_lines, run->lines, run->line_count, run->new_text);
    }
    add_lines(arena, &settled->run_lines, edit->lines, edit->line_count, edit->new_text);
    Entry *entry = (Entry *)run->entry; // a copy; see copy_as_edit
    entry->text = str_format(arena, "%.*s\n%.*s", FMT(entry->text), FMT(edit->entry->text));
    entry->last_line = edit->entry->last_line;
    entry->parts = 0;
    run->new_text = str_format(arena, "%.*s\n%.*s", FMT(run->new_text), FMT(edit->new_text));
    run->lines = settled->run_lines.at;
    run->line_count = settled->run_lines.len;
    return true;
}

static void plan_placed(Placer *placer, const SheetPassage *passage) {
    const Placement *placement = passage->placement;
    Settled *settled = settle(placer, placement);
    Edit *edit = copy_as_edit(placer, passage);
    Str own_rule = edit->number.len ? edit->number : rule_of(&edit->address);
    const bool only_supersedes =
        !placement->with.len && settled->supersedes.len && placement->treatment != TREAT_AS_REPRINT;
    const bool takes_place =
        !settled->begun && only_supersedes && (!own_rule.len || str_eq(own_rule, rule_of(&settled->supersedes.at[0])));
    if (takes_place) {
        move_edit(edit, OP_REPLACE, settled->supersedes.at[0]);
        if (edit->address.len > 1) {
            drop_number(placer->arena, edit, own_rule);
        }
        mark_superseding(placer, edit);
        settled->home = head_address(edit->address);
    } else if (settled->with.len || (settled->home.len && !own_rule.len)) {
        move_edit(edit, OP_ATTACH, settled->home);
    }
    bool joinable = edit->op == OP_ATTACH && !own_rule.len;
    if (joinable && join_run(placer, settled, edit)) {
        return;
    }
    settled->run = joinable ? edit : NULL;
    settled->run_lines = (LineRun){0};
    if (!settled->begun) {
        begin(placer, placement, settled, takes_place);
        *map_slot(placer->arena, &placer->plan.legends, pointer_key(placer->arena, edit->entry)) = &settled->legend;
    }
    PUSH(placer->arena, &placer->plan.sheet->edits, edit);
}

// A passage that bears another book's number only quotes that book, and stays with the passage before it.
static void plan_as_read(Placer *placer, Edit *edit) {
    const CitesRules *cites = &placer->issue->cites;
    bool quoted = false;
    for (size_t i = 0; edit->overlay && i < cites->len; i++) {
        quoted |= ranges_have(&cites->at[i].only, edit->number, placer->replay->edition->doc->order);
    }
    if (quoted) {
        edit = copy_as_edit(placer, &(SheetPassage){.edit = edit});
        move_edit(edit, OP_ATTACH, placer->previous);
    } else if (edit->overlay) {
        placer->previous = edit->address;
    }
    PUSH(placer->arena, &placer->plan.sheet->edits, edit);
}

static void plan_aside(Placer *placer, const SheetPassage *passage, bool continues) {
    Asides *asides = &placer->plan.asides;
    if (!continues || LAST(asides).placement != passage->placement) {
        PUSH(placer->arena, asides,
             (Aside){.placement = passage->placement, .where = passage->where, .text = passage->text});
    }
    add_lines(placer->arena, &LAST(asides).lines, passage->lines, passage->line_count,
              fold(placer->arena, passage->text));
}

// Rules that are brought in follow a line that says whose they are.
static void plan_import(Placer *placer, const Placement *placement) {
    Arena *arena = placer->arena;
    const RuleRange *rules = &placement->rules;
    Str name = str_eq(rules->first, rules->last)
                   ? str_format(arena, "Rule %.*s", FMT(rules->first))
                   : str_format(arena, "Rules %.*s to %.*s", FMT(rules->first), FMT(rules->last));
    name = str_format(arena, "%.*s of %.*s", FMT(name), FMT(placement->from->title));
    if (!placement->from->files.len) {
        PUSH(arena, &placer->replay->wanted, placement);
        return;
    }
    Settled *settled = settle(placer, placement);
    begin(placer, placement, settled, 0);
    Edit *edit = add_edit(placer, placement, OP_ATTACH, settled->home, name);
    edit->new_text = str_format(arena, "%.*s:", FMT(name));
    *map_slot(arena, &placer->plan.imports, pointer_key(arena, edit->entry)) = (void *)placement;
}

PlacedSheet place_passages(Replay *replay, const Issue *issue, bool reprints) {
    Arena *arena = replay->ctx->arena;
    Placer placer = {.replay = replay, .arena = arena, .issue = issue, .passages = passages_of(arena, issue->sheet)};
    placer.settled = NEW_ARRAY(arena, Settled, issue->placements.len + 1);
    Sheet *sheet = placer.plan.sheet = NEW(arena, Sheet);
    *sheet = *issue->sheet;
    sheet->edits.at = NULL;
    sheet->edits.len = sheet->edits.cap = 0;
    assign_placements(&placer, reprints);
    bool in_aside = false;
    for (size_t i = 0; i < placer.passages.len; i++) {
        const SheetPassage *passage = &placer.passages.at[i];
        Treatment treatment = passage->placement ? passage->placement->treatment : TREAT_AS_READ;
        bool supersedes = passage->placement && passage->placement->supersedes.len;
        const bool is_answered = passage->edit && (passage->edit->skipped || passage->edit->typed);
        const bool is_comment =
            treatment == TREAT_AS_COMMENTARY || (treatment == TREAT_AS_READ && !passage->edit && !supersedes);
        const bool aside = is_comment && !is_answered;
        if (passage->dropped || (treatment == TREAT_AS_REPRINT) != reprints) {
            continue;
        }
        if (aside) {
            plan_aside(&placer, passage, in_aside);
        } else if (passage->placement && !is_answered) {
            plan_placed(&placer, passage);
        } else {
            plan_as_read(&placer, passage->edit);
        }
        in_aside = aside;
    }
    for (size_t i = 0; !reprints && i < issue->placements.len; i++) {
        if (issue->placements.at[i].from) {
            plan_import(&placer, &issue->placements.at[i]);
        }
    }
    return placer.plan;
}
