// A comparison, a number map and a rule's history as text.

#include "core/path.h"
#include "core/unicode.h"
#include "core/words.h"
#include "write/changes.h"
#include "write/diff_lines.h"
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

static void put_stretches(const DiffPrinter *printer, const Stretches *all, bool whole) {
    const Stretches stretches = whole ? *all : stretches_in_brief(printer->arena, all);
    for (size_t i = 0; i < stretches.len; i++) {
        const Stretch *stretch = &stretches.at[i];
        put(printer, i > 0 ? stretch_gap(stretch) : S(""));
        if (stretch->kind != STRETCH_CHANGED) {
            put(printer, stretch->new);
            continue;
        }
        put_changed(printer, STRUCK, "[-", stretch->old, "-]");
        put(printer, printer->colour && stretch->old.len > 0 && stretch->new.len > 0 ? S(" ") : S(""));
        put_changed(printer, GREEN, "{+", stretch->new, "+}");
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

// `lead` may be empty.
static void put_comparison(const DiffPrinter *printer, Str lead, const Comparison *comparison) {
    if (lead.len + comparison->prose.len > 0) {
        buf_add(printer->out, S("    "));
        put_styled(printer, lead.len > 0 ? BOLD : NULL, lead);
        put(printer, lead.len > 0 && comparison->prose.len > 0 ? S(" ") : S(""));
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

static void put_detail(const DiffPrinter *printer, const Diff *diff, const DiffItem *item, Pair *pair) {
    const Comparison *comparison = pair_compare(diff, pair);
    if (pair->parts.len == 0 || comparison->changed || printer->whole || item->is_section) {
        put_comparison(printer, detail_lead(printer->arena, item, pair), comparison);
    }
    if (!item->is_section) {
        put_parts(printer, pair);
    }
}

static void put_item(const DiffPrinter *printer, const Diff *diff, const DiffItem *item) {
    const char *colour = YELLOW;
    if (item->old.len + item->new.len > 0 && (item->old.len == 0 || item->new.len == 0)) {
        colour = item->old.len == 0 ? GREEN : RED;
    }
    buf_char(printer->out, '\n');
    put_styled(printer, BOLD, item_name(printer->arena, diff, item));
    buf_add(printer->out, S(": "));
    put_styled(printer, colour, item_description(printer->arena, diff, item));
    put(printer, item_changes_figure(diff, item) ? S("; a figure changed") : S(""));
    buf_char(printer->out, '\n');
    if (!printer->whole && item_is_folded(diff, item)) {
        put_line(printer, DIM, S("--all gives its text."));
        return;
    }
    for (size_t i = 0; i < item->details.len; i++) {
        put_detail(printer, diff, item, item->details.at[i]);
    }
}

// All but the rules stand under a heading.
static void put_items(const DiffPrinter *printer, const Diff *diff, const DiffItems *items, Matter matter) {
    bool is_headed = matter == MATTER_RULES;
    for (size_t i = 0; i < items->len; i++) {
        if (items->at[i].matter != matter || !item_matters(&items->at[i])) {
            continue;
        }
        if (!is_headed) {
            put_heading(printer, BOLD, str_format(printer->arena, "── %s ──", matter_title(matter)).p);
            is_headed = true;
        }
        put_item(printer, diff, &items->at[i]);
    }
}

static void put_list(const DiffPrinter *printer, const char *style, const char *heading, const Strs *lines) {
    if (lines->len > 0) {
        put_heading(printer, style, heading);
    }
    for (size_t i = 0; i < lines->len; i++) {
        put_line(printer, NULL, lines->at[i]);
    }
}

static void put_changes(const DiffPrinter *printer, const Diff *diff) {
    Arena *arena = printer->arena;
    const DiffItems items = diff_items(arena, diff);
    const Strs summary = items_summary(arena, diff, &items);
    buf_format(printer->out, "%.*s\n", FMT(str_join(arena, &summary, S("\n"))));
    DiffLists lists = diff_lists(arena, diff, printer->whole);
    put_list(printer, BOLD RED, "Check these first", &lists.alerts);
    put_list(printer, BOLD, "Changed throughout", &lists.renamings);
    put_items(printer, diff, &items, MATTER_RULES);
    put_list(printer, BOLD, "New numbers", &lists.numbers);
    const size_t places = lists.followed;
    if (!printer->whole && places > 0) {
        PUSH(arena, &lists.citations,
             str_format(arena, "In %zu place%s, which --all lists.", places, plural_s(places)));
    }
    put_list(printer, BOLD, "Citations that followed their rules", &lists.citations);
    for (Matter matter = MATTER_EXAMPLES; matter < MATTERS; matter++) {
        put_items(printer, diff, &items, matter);
    }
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
            put_comparison(&printer, S(""), pair_compare(timeline->diffs.at[event->edition - 1], event->pair));
        }
        put_sources(&printer, timeline, event);
    }
}
