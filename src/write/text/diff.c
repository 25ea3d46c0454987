// A comparison, a number map and a rule's history as text.
#include "write/diff.h"
#include "core/path.h"
#include "core/unicode.h"
#include "core/words.h"
#include "write/changes.h"
#include "write/play.h"

#define STRUCK "\033[31;9m"

typedef struct DiffPrinter {
    Arena *arena;
    Buf *out;
    bool colour;
    bool whole; // no unchanged words are left out
} DiffPrinter;

// The lines of a text after the first are indented.
static void put(const DiffPrinter *printer, Str text) {
    buf_print_parts(printer->out, text, '\n', "\n    ");
    buf_add(printer->out, str_last(text) == '\n' ? S("\n    ") : S(""));
}

static void put_styled(const DiffPrinter *printer, const char *style, Str text) {
    buf_add(printer->out, str_of(printer->colour ? style : NULL));
    put(printer, text);
    buf_add(printer->out, str_of(printer->colour && style ? PLAIN : NULL));
}

// Without colour, the text stands between two marks.
static void put_changed(const DiffPrinter *printer, const char *style, const char *open, Str text, const char *close) {
    if (text.len > 0) {
        buf_add(printer->out, str_of(printer->colour ? style : open));
        put(printer, text);
        buf_add(printer->out, str_of(printer->colour ? PLAIN : close));
    }
}

// An indented line. `style` may be NULL.
static void put_line(const DiffPrinter *printer, const char *style, Str text) {
    buf_add(printer->out, S("    "));
    put_styled(printer, style, text);
    buf_char(printer->out, '\n');
}

static void put_heading(const DiffPrinter *printer, const char *style, const char *text) {
    buf_char(printer->out, '\n');
    put_styled(printer, style, str_of(text));
    buf_char(printer->out, '\n');
}

static void put_stretches(const DiffPrinter *printer, const Stretches *stretches, bool whole) {
    Buf same = {.arena = printer->arena};
    for (size_t i = 0, first = 0; i < stretches->len; i++) {
        const Stretch *stretch = &stretches->at[i];
        if (stretch->kind == STRETCH_CHANGED) {
            put(printer, i > 0 ? stretch_gap(stretch) : S(""));
            put_changed(printer, STRUCK, "[-", stretch->old, "-]");
            put(printer, printer->colour && stretch->old.len > 0 && stretch->new.len > 0 ? S(" ") : S(""));
            put_changed(printer, GREEN, "{+", stretch->new, "+}");
            first = i + 1;
            continue;
        }
        buf_add(&same, stretch_gap(stretch));
        buf_add(&same, stretch->new);
        const bool last = i + 1 == stretches->len;
        if (last || stretch[1].kind == STRETCH_CHANGED) {
            put(printer, whole ? buf_str(&same) : context_of(printer->arena, buf_str(&same), first > 0 || last, !last));
            same.len = 0;
        }
    }
}

static void put_row(const DiffPrinter *printer, const TableChange *table, const RowChange *row) {
    buf_add(printer->out, S("    |"));
    for (size_t i = 0; i < table->columns; i++) {
        buf_char(printer->out, ' ');
        put_stretches(printer, &row->cells[i].stretches, true);
        buf_add(printer->out, S(" |"));
    }
    buf_char(printer->out, '\n');
}

// The first row stands above those that changed, to name their columns.
static void put_table(const DiffPrinter *printer, const TableChange *table) {
    for (size_t i = 0; (table->changed || printer->whole) && i < table->rows.len; i++) {
        if (i == 0 || table->rows.at[i].changed || printer->whole) {
            put_row(printer, table, &table->rows.at[i]);
        }
    }
}

static void put_comparison(const DiffPrinter *printer, const Comparison *comparison) {
    if (comparison->prose.len > 0) {
        buf_add(printer->out, S("    "));
        put_stretches(printer, &comparison->prose, printer->whole);
        buf_char(printer->out, '\n');
    }
    for (size_t i = 0; i < comparison->tables.len; i++) {
        put_table(printer, &comparison->tables.at[i]);
    }
}

// Shows where a split or merger has its seams.
static void put_parts(const DiffPrinter *printer, const Pair *pair) {
    Arena *arena = printer->arena;
    for (size_t i = 0; i < pair->parts.len; i++) {
        const Passage *part = pair->parts.at[i];
        Str text = passage_text(arena, part);
        const Str opening = context_of(arena, str_cut(&text, '\n'), true, true);
        put_line(printer, NULL,
                 str_format(arena, "%s %.*s: %.*s", pair->kind == PAIR_SPLIT ? "Now" : "Was",
                            FMT(passage_name(arena, part)), FMT(opening)));
    }
}

static void put_pair(const DiffPrinter *printer, const Diff *diff, Pair *pair) {
    static const char *const colours[PAIR_KINDS] = {[PAIR_ADDED] = GREEN, [PAIR_REMOVED] = RED};
    const Comparison *comparison = pair_compare(diff, pair);
    buf_char(printer->out, '\n');
    put_styled(printer, BOLD, pair_name(printer->arena, pair));
    buf_add(printer->out, S(": "));
    put_styled(printer, colours[pair->kind] ? colours[pair->kind] : YELLOW, pair_description(printer->arena, pair));
    put(printer, pair->old && pair->new && comparison->figures ? S("; a figure changed") : S(""));
    buf_char(printer->out, '\n');
    if (pair->parts.len == 0 || comparison->changed || printer->whole) {
        put_comparison(printer, comparison);
    }
    put_parts(printer, pair);
}

static void put_shifts(const DiffPrinter *printer, const Diff *diff) {
    Arena *arena = printer->arena;
    const Shifts shifts = diff_shifts(arena, diff);
    if (shifts.len > 0) {
        put_heading(printer, BOLD, "New numbers");
    }
    for (size_t i = 0; i < shifts.len; i++) {
        const Shift *shift = &shifts.at[i];
        for (size_t at = shift->first; (printer->whole || shift->count <= 3) && at <= shift->last; at++) {
            const Pair *pair = diff->pairs.at[at];
            if (pair_renumbers(pair)) {
                put_line(printer, NULL,
                         str_format(arena, "%.*s → %.*s", FMT(pair->old->number), FMT(pair->new->number)));
            }
        }
        if (!printer->whole && shift->count > 3) {
            put_line(printer, NULL,
                     str_format(arena, "%.*s → %.*s (%zu rules)", FMT(shift_range(arena, diff, shift, true)),
                                FMT(shift_range(arena, diff, shift, false)), shift->count));
        }
    }
}

static void put_references(const DiffPrinter *printer, const Diff *diff) {
    if (diff->counts[PAIR_REFERENCES] == 0) {
        return;
    }
    put_heading(printer, BOLD, "Citations that followed their rules");
    if (!printer->whole) {
        const size_t count = diff->counts[PAIR_REFERENCES];
        put_line(printer, NULL,
                 str_format(printer->arena, "In %zu place%s, which --all lists.", count, plural_s(count)));
    }
    for (size_t i = 0; printer->whole && i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        if (pair->kind == PAIR_REFERENCES) {
            put_line(printer, NULL,
                     str_format(printer->arena, "%.*s: %.*s", FMT(pair_name(printer->arena, pair)),
                                FMT(pair_followed(printer->arena, diff, pair))));
        }
    }
}

static void put_renamings(const DiffPrinter *printer, const Diff *diff) {
    const Renamings renamings = diff_renamings(printer->arena, diff);
    if (renamings.len > 0) {
        put_heading(printer, BOLD, "Changed throughout");
    }
    for (size_t i = 0; i < renamings.len; i++) {
        const Renaming *renaming = &renamings.at[i];
        put_line(printer, NULL,
                 str_format(printer->arena, "%.*s → %.*s (%zu places)", FMT(renaming->old), FMT(renaming->new),
                            renaming->places));
    }
}

static void put_changes(const DiffPrinter *printer, const Diff *diff) {
    const Alerts alerts = diff_alerts(printer->arena, diff);
    if (alerts.len > 0) {
        put_heading(printer, BOLD RED, "Check these first");
    }
    for (size_t i = 0; i < alerts.len; i++) {
        put_line(printer, NULL, alerts.at[i].text);
    }
    put_renamings(printer, diff);
    for (size_t i = 0; i < diff->pairs.len; i++) {
        if (pair_matters(diff->pairs.at[i])) {
            put_pair(printer, diff, diff->pairs.at[i]);
        }
    }
    put_shifts(printer, diff);
    put_references(printer, diff);
}

void write_diff_text(Ctx *ctx, const DiffView *view, Buf *out) {
    const DiffPrinter printer = {ctx->arena, out, view->colour, view->all};
    put_styled(&printer, BOLD, str_format(ctx->arena, "%.*s → %.*s", FMT(view->old_name), FMT(view->new_name)));
    buf_char(out, '\n');
    if (view->diff->unrelated) {
        buf_add(out, S("These books are unrelated: they have almost no words in common."));
        buf_add(out, view->all ? S("\n") : S(" --all lists every difference.\n"));
    }
    if (view->all || !view->diff->unrelated) {
        buf_format(out, "%.*s.\n", FMT(diff_summary(ctx->arena, view->diff)));
        put_changes(&printer, view->diff);
    }
    for (size_t i = 0; i < view->odds.len; i++) {
        buf_char(out, '\n');
        write_odds_comparison(&view->odds.at[i], view->old_name, view->new_name, out);
    }
}

void write_diff_map(const DiffView *view, Buf *out) {
    buf_add(out, S("old\tnew\tchange\n"));
    for (size_t i = 0; i < view->diff->pairs.len; i++) {
        const Pair *pair = view->diff->pairs.at[i];
        for (size_t part = 0; (view->all || pair->kind != PAIR_SAME) && part < pair_part_count(pair); part++) {
            const Str from = pair->old ? pair_old_part(pair, part)->number : S("");
            const Str to = pair->new ? pair_new_part(pair, part)->number : S("");
            if (from.len + to.len > 0) {
                buf_format(out, "%.*s\t%.*s\t%s\n", FMT(from), FMT(to), pair_kind_name(pair->kind));
            }
        }
    }
}

static void put_sources(const DiffPrinter *printer, const Timeline *timeline, const HistoryEvent *event) {
    for (size_t i = 0; i < event->changes.len; i++) {
        const Change *change = event->changes.at[i];
        const Str entry = utf8_shorten(printer->arena, fold(printer->arena, change->entry), 160);
        put_line(
            printer, DIM,
            str_format(printer->arena, "Source: %.*s: %.*s", FMT(change_source(printer->arena, change)), FMT(entry)));
    }
    if (event->changes.len == 0) {
        const Where where = history_event_where(timeline, event);
        put_line(printer, DIM,
                 str_format(printer->arena, where.line > 0 ? "Source: %.*s:%u" : "Source: %.*s",
                            FMT(path_name(where.file)), where.line));
    }
}

void write_history_text(Ctx *ctx, const Timeline *timeline, const History *history, bool colour, Buf *out) {
    const DiffPrinter printer = {ctx->arena, out, colour, true};
    for (size_t i = 0; i < history->len; i++) {
        const HistoryEvent *event = &history->at[i];
        const Str name = passage_name(ctx->arena, event->passage ? event->passage : event->pair->old);
        buf_add(out, i > 0 ? S("\n") : S(""));
        put_styled(&printer, BOLD,
                   str_format(ctx->arena, "%.*s in %.*s", FMT(name), FMT(timeline->names.at[event->edition])));
        buf_add(out, S(": "));
        put_styled(&printer, YELLOW, history_event_text(ctx->arena, event));
        buf_char(out, '\n');
        if (!event->pair) {
            put_line(&printer, NULL, passage_text(ctx->arena, event->passage));
        } else if (event->pair->kind == PAIR_REFERENCES) {
            put_line(&printer, NULL, pair_followed(ctx->arena, timeline->diffs.at[event->edition - 1], event->pair));
        } else if (pair_matters(event->pair)) {
            put_comparison(&printer, pair_compare(timeline->diffs.at[event->edition - 1], event->pair));
        }
        put_sources(&printer, timeline, event);
    }
}
