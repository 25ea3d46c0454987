// What is kept while a book's sheets, modules and commentaries are laid over one document. For src/book only.
#pragma once

#include "book/finding.h"
#include "book/model.h"

typedef VEC(Line) LineRun;

// Passages of a sheet that are commentary, and stand together.
typedef struct Aside {
    const Layer *layer;
    const Placement *placement; // NULL if book.yaml says nothing of them
    Where where;
    Str text;
    LineRun lines;
} Aside;

typedef VEC(Aside) Asides;

typedef struct Replay {
    Ctx *ctx;
    Edition *edition;
    Version version;
    Amender *amender;                  // see replay_amender
    VEC(const CitesRules *) citings;   // by stage, from 1; NULL where a layer has none
    Stage base_stage;                  // after the fixes and reprints
    VEC(Stage) stages;                 // after each of the version's sheets; 0 for one that was replaced
    VEC(const Placement *) wanted;     // rules to bring in from books that the user has not given
    Asides asides;                     // they wait until the rule text is whole
    Map brought;                       // another book's block, by pointer_key, to its copy here
    Map origins;                       // a Change, by pointer_key, to the OtherBook whose rules it brought in
    Map mentions;                      // a block of commentary, by pointer_key, to its Mentions
    Block *comment_head, *comment_end; // where the last passage of commentary went
    Block *comment_section;            // the latest closing section of commentary
    Findings findings;                 // what a commentary or a placement got wrong
} Replay;

// A number in a commentary, and what it means in this edition.
typedef struct Mention {
    size_t from;   // in the block's text
    Block *target; // NULL if the edition lacks that rule
    Str version;   // set if it is a rule of another version, or the name of one
} Mention;

// Those of one paragraph.
typedef struct Mentions {
    Where where;
    VEC(Mention) all;
} Mentions;

Amender *replay_amender(Replay *replay);
const Layer *replay_layer(Replay *replay, const Layer *layer, const CitesRules *cites);

// One version's text, with no modules and no commentary.
Edition *edition_plain(Ctx *ctx, Book *book, Version version);

// A sheet as book.yaml would have it, ready for amend_sheet.
typedef struct PlacedSheet {
    Sheet *sheet;
    Map superseding; // the entries, by pointer_key, whose edits supersede what they remove
    Map legends;     // an entry to the Blocks that its passage supersedes
    Map imports;     // an entry to the Placement whose rules follow it
    Asides asides;
} PlacedSheet;

// With `reprints`, plans only the passages that reprint the base; otherwise all the rest.
PlacedSheet place_passages(Replay *replay, const Issue *issue, bool reprints);

// Finishes what amend_sheet began. False after reporting that another book could not be read.
bool place_finish(Replay *replay, const PlacedSheet *plan, const SheetResult *result, const CitesRules *cites);

// The first block of a place, with the choice that was taken; or NULL with the reason.
Block *choices_find(Replay *replay, const PlaceChoices *place, Address *address, Str *why);

// Reads the user's copy of another book, once. NULL after reporting why.
const Doc *other_book_read(Ctx *ctx, const Book *book, OtherBook *other);

// Its rule of that number, where "4" is also 4.0. NULL if there is none, or the book has not been read.
const Block *other_rule(Arena *arena, const OtherBook *other, Str number);

// Puts the rules that a placement names after the blocks of `change`. False after reporting one that is not there.
bool import_rules(Replay *replay, const Placement *placement, const Change *change);

// The other book whose rule `number` means in that block, or NULL.
OtherBook *cited_book(const Doc *doc, const CitesRules *cites, const Block *in, Str number);
OtherBook *other_book_titled(const Book *book, Str title);

bool ranges_have(const RuleRanges *ranges, Str number, NumberOrder order);

// Adds a passage of commentary after the blocks of `head`, or with no head to its layer's closing section.
void comment_add(Replay *replay, const Change *template, Block *head, const Blocks *blocks);
void asides_attach(Replay *replay);
bool commentary_attach(Replay *replay, Commentary *commentary);

void conflicts_find(Replay *replay);
