// A comparison of two editions, as bytes. A writer that returns false has reported why.
#pragma once

#include "book/play.h"
#include "diff/brief.h"
#include "diff/headlines.h"
#include "query/history.h"
#include "write/write.h"

typedef struct DiffView {
    const Diff *diff;
    const Edition *old, *new;
    Str old_name, new_name;
    Str title, old_version, new_version; // as the user gave them; may be empty
    Str old_page, new_page; // pages that write_html made of each, for rule numbers to link into; may be empty
    Str home;               // the page to go back to; may be empty
    VEC(OddsComparison) odds;
    bool side_by_side;
    bool all; // unfold renumberings, give rules whole, and list the changes of unrelated books
    bool colour;
} DiffView;

void write_diff_text(Ctx *ctx, const DiffView *view, Buf *out);
void write_diff_markdown(Ctx *ctx, const DiffView *view, Buf *out);
void write_diff_json(Ctx *ctx, const DiffView *view, Buf *out);
void write_diff_map(const DiffView *view, Buf *out);
bool write_diff_html(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out);
bool write_diff_pdf(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out);

// For `emend show --history`: each event with its source and its changed words.
void write_history_text(Ctx *ctx, const Timeline *timeline, const History *history, bool colour, Buf *out);

// The same as a JSON array, which the caller owns.
struct json_t *history_json(Ctx *ctx, const Timeline *timeline, const History *history);
