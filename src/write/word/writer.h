// What the files of the Word writer share. read/word/own.h has the conventions by which emend reads the result back.
#pragma once

#include "read/word/own.h"
#include "write/changes.h"
#include "write/word/copy.h"
#include "write/word/package.h"

enum { LIST_LEVELS = 9 };

// What the file tracks of a paragraph or a run.
typedef struct Track {
    const Change *born, *died;
    bool is_whole; // the paragraph or table itself comes or goes
    bool is_move;
    bool is_hidden; // it is in neither the old text nor the new, and no reader saw it between them
} Track;

// A paragraph that has been written.
typedef struct WordPlace {
    xmlNode *node;
    Track track;
} WordPlace;

// A list whose markers Word counts.
typedef struct CountedList {
    Str pattern;   // "(%2)"
    char style;    // as lines_counter takes it
    uint8_t level; // from 0
    int64_t start, next;
} CountedList;

// A footnote that Word sets at the foot of the page.
typedef struct WordNote {
    const Block *block;
    size_t id; // which is its number too
} WordNote;

typedef struct WordWriter {
    Arena *arena;
    WordCopy copy;
    View view;
    Stage since;   // changes after this stage are tracked
    int64_t width; // of a column of text, in twips
    int64_t height;
    WordArchive archive;
    xmlNode *body;
    WordPlace last;     // the latest paragraph of the body
    size_t annotations; // changes, bookmarks and comments are counted together
    Strs authors;

    uint32_t *moves; // by block id: the id of the block that left, for both ends of a tracked move
    Str *bookmarks;  // by block id; empty for a block that nothing leads to
    Map pictures;    // bytes to the Str of their relationship
    size_t drawings;

    VEC(CountedList) lists;
    size_t open_lists[LIST_LEVELS]; // 1 + an index in `lists`, or 0

    Map notes; // by pointer_key: a footnote's block, and the span of its mark, to its WordNote
    VEC(WordNote *) notes_in_order;
    bool in_note;

    xmlNode *comments; // NULL before the first
    bool *commented;   // by change id
} WordWriter;

// tracking.c
Track track_of(const WordWriter *writer, Track outer, const Change *born, const Change *died);
Track block_track(const WordWriter *writer, const Block *block); // of one that is no row or cell
static inline bool is_tracked(Track track) { return track.born || track.died; }
void find_moves(WordWriter *writer);
xmlNode *add_signed(WordWriter *writer, xmlNode *parent, const char *name, const Change *change);
xmlNode *add_tracked(WordWriter *writer, xmlNode *paragraph, Track track); // what the next run goes in
void track_mark(WordWriter *writer, xmlNode *properties, Track track);     // of a paragraph's mark, or of a row
size_t open_move(WordWriter *writer, xmlNode *paragraph, const Block *block, Track track);
void close_move(xmlNode *parent, size_t id, Track track);

// blocks.c
void add_blocks(WordWriter *writer);
OwnStyle role_style(const Block *block); // OWN_OTHER for the book's own rules
xmlNode *add_styled(WordWriter *writer, xmlNode *parent, OwnStyle style, Track track); // an empty paragraph

// runs.c
void add_style(xmlNode *properties, const char *element, Str name);
xmlNode *add_run(xmlNode *parent, const char *style_name); // the name may be NULL
void add_run_text(xmlNode *run, Str text, bool is_deleted);
void add_runs(WordWriter *writer, xmlNode *paragraph, const Block *block, Track track, size_t skipped_bytes);

// links.c
void name_bookmarks(WordWriter *writer);
size_t open_bookmark(WordWriter *writer, xmlNode *paragraph, Str name);
void close_bookmark(xmlNode *paragraph, size_t id);
bool link_leads_on(const WordWriter *writer, const Link *link);
xmlNode *add_hyperlink(WordWriter *writer, xmlNode *paragraph, const Link *link);
Str link_field(const WordWriter *writer, const Link *link);
void open_field(xmlNode *parent, Str instruction);
void close_field(xmlNode *parent);

// lists.c
typedef struct ListPlace {
    size_t list;          // its w:numId; 0 for an item whose number or marker is typed
    size_t marker_length; // in bytes, of what Word now supplies
} ListPlace;
ListPlace list_place(WordWriter *writer, const Block *item, bool may_count);
Str numbering_part(const WordWriter *writer);

// table.c: returns the paragraph of its first cell that stays, if there is one.
WordPlace add_table(WordWriter *writer, const Block *block, Track track);

// picture.c
bool picture_fits_word(const Block *block);
void add_picture(WordWriter *writer, xmlNode *run, const Block *block);

// footnotes.c
void find_footnotes(WordWriter *writer);
void add_note_reference(WordWriter *writer, xmlNode *paragraph, const WordNote *note);
void add_note_place(WordWriter *writer, const WordNote *note);
Str footnotes_part(WordWriter *writer);

// comments.c
bool wants_source(const WordWriter *writer, const Change *change);
size_t open_source(WordWriter *writer, xmlNode *paragraph, const Change *change);
void close_comment(WordWriter *writer, WordPlace place, size_t id);
void comment_source(WordWriter *writer, WordPlace place, const Change *change); // at the paragraph's end
void comment_unapplied(WordWriter *writer, WordPlace place, const Change *change);
void comment_commentary(WordWriter *writer, WordPlace place, const Block *first); // with the rest of its passage
