// A comparison as a change list in Markdown.
#include "write/diff_lines.h"
#include "write/markdown/line.h"
#include "write/play.h"

typedef struct ListWriter {
    Arena *arena;
    Buf *out;
    const Diff *diff;
    bool whole;  // no unchanged words are left out
    MdRuns line; // of a quoted passage, so far
    bool is_bullet;
} ListWriter;

// A line of its own: `opening` is markup, and `text` is not.
static void put_line(const ListWriter *writer, const char *opening, Str text) {
    buf_add(writer->out, str_of(opening));
    markdown_text(writer->out, text);
    buf_char(writer->out, '\n');
}

// Each paragraph of a quotation follows an empty line of it, or of the list if it is the first.
static void start_quoted(const ListWriter *writer) {
    const bool is_first = !str_ends(buf_str(writer->out), S("\n>\n"));
    buf_add(writer->out, is_first ? S("\n") : S(""));
}

static void end_line(ListWriter *writer) {
    if (writer->line.len > 0) {
        start_quoted(writer);
        buf_add(writer->out, writer->is_bullet ? S("> - ") : S("> "));
        markdown_line(writer->arena, writer->out, &writer->line, false);
        buf_add(writer->out, S("\n>\n"));
    }
    writer->line.len = 0;
    writer->is_bullet = false;
}

static void end_quotation(const ListWriter *writer) {
    if (str_ends(buf_str(writer->out), S("\n>\n"))) {
        writer->out->len -= strlen(">\n");
    }
}

static void add_words(ListWriter *writer, Str words, Str styles, const char *tag) {
    for (size_t from = 0, to = 0; from < words.len; from = to) {
        to = emphasis_end(words, styles, from);
        if (words.p[from] == '\n') {
            end_line(writer);
            continue;
        }
        writer->is_bullet |= opens_bullet(styles, from) && writer->line.len == 0;
        PUSH(writer->arena, &writer->line, (MdRun){str_slice(words, from, to), emphasis_at(styles, from), .tag = tag});
    }
}

// Where all is new, it reads better unmarked.
static void add_stretches(ListWriter *writer, const Stretches *stretches, bool marks_new) {
    for (size_t i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &stretches->at[i];
        const bool changed = stretch->kind == STRETCH_CHANGED;
        add_words(writer, stretch_gap(stretch), S(""), NULL);
        if (changed) {
            add_words(writer, stretch->old, stretch->old_styles, "del");
            add_words(writer, stretch->old.len > 0 && stretch->new.len > 0 ? S(" ") : S(""), S(""), NULL);
        }
        add_words(writer, stretch->new, stretch->new_styles, changed && marks_new ? "ins" : NULL);
    }
}

static void put_row(ListWriter *writer, const TableChange *table, const RowChange *row, bool marks_new) {
    buf_add(writer->out, S("> |"));
    for (size_t i = 0; i < table->columns; i++) {
        MdRuns runs = {0};
        const Stretches *stretches = &row->cells[i].stretches;
        for (size_t j = 0; j < stretches->len; j++) {
            const Stretch *stretch = &stretches->at[j];
            const bool changed = stretch->kind == STRETCH_CHANGED;
            PUSH(writer->arena, &runs, (MdRun){stretch_gap(stretch)});
            PUSH(writer->arena, &runs, (MdRun){changed ? stretch->old : S(""), .tag = "del"});
            PUSH(writer->arena, &runs, (MdRun){changed && stretch->new.len > 0 ? S(" ") : S("")});
            PUSH(writer->arena, &runs, (MdRun){stretch->new, .tag = changed &&marks_new ? "ins" : NULL});
        }
        buf_char(writer->out, ' ');
        markdown_line(writer->arena, writer->out, &runs, true);
        buf_add(writer->out, S(" |"));
    }
    buf_char(writer->out, '\n');
}

// The first row stands above those that changed, to name their columns.
static void put_table(ListWriter *writer, const TableChange *table, bool whole, bool marks_new) {
    if (table->rows.len == 0 || !(table->changed || whole)) {
        return;
    }
    start_quoted(writer);
    put_row(writer, table, &table->rows.at[0], marks_new);
    buf_add(writer->out, S("> |"));
    for (size_t i = 0; i < table->columns; i++) {
        buf_add(writer->out, S(" --- |"));
    }
    buf_char(writer->out, '\n');
    for (size_t i = 1; i < table->rows.len; i++) {
        if (table->rows.at[i].changed || whole) {
            put_row(writer, table, &table->rows.at[i], marks_new);
        }
    }
    buf_add(writer->out, S(">\n"));
}

static void put_detail(ListWriter *writer, const DiffItem *item, Pair *pair) {
    const Comparison *comparison = pair_compare(writer->diff, pair);
    const bool whole = writer->whole || item->kind == ITEM_REWRITTEN;
    const bool marks_new = pair->kind != PAIR_ADDED || (item->is_section && item->kind != ITEM_ADDED);
    const Str lead = detail_lead(writer->arena, item, pair);
    if (lead.len > 0) {
        PUSH(writer->arena, &writer->line, (MdRun){lead, STYLE_BOLD});
        PUSH(writer->arena, &writer->line, (MdRun){S(" ")});
    }
    const Stretches stretches = whole ? comparison->prose : stretches_in_brief(writer->arena, &comparison->prose);
    add_stretches(writer, &stretches, marks_new);
    end_line(writer);
    for (size_t i = 0; i < comparison->tables.len; i++) {
        put_table(writer, &comparison->tables.at[i], whole, marks_new);
    }
}

static void put_item(ListWriter *writer, const DiffItem *item) {
    Arena *arena = writer->arena;
    const Diff *diff = writer->diff;
    put_line(writer, "\n### ",
             str_format(arena, "%.*s: %.*s%s", FMT(item_name(arena, diff, item)),
                        FMT(item_description(arena, diff, item)),
                        item_changes_figure(diff, item) ? "; a figure changed" : ""));
    if (!writer->whole && item_is_folded(diff, item)) {
        return;
    }
    const bool is_long = item_is_long(diff, item);
    buf_add(writer->out, is_long ? S("\n<details><summary>The text</summary>\n") : S(""));
    for (size_t i = 0; i < item->details.len; i++) {
        put_detail(writer, item, item->details.at[i]);
    }
    end_quotation(writer);
    buf_add(writer->out, is_long ? S("\n</details>\n") : S(""));
}

static void put_items(ListWriter *writer, const DiffItems *items, Matter matter) {
    bool is_headed = false;
    for (size_t i = 0; i < items->len; i++) {
        if (items->at[i].matter != matter || !item_matters(&items->at[i])) {
            continue;
        }
        if (!is_headed) {
            put_line(writer, "\n## ", str_of(matter_title(matter)));
            is_headed = true;
        }
        put_item(writer, &items->at[i]);
    }
}

static void put_list(const ListWriter *writer, const char *heading, const Strs *lines) {
    if (lines->len > 0) {
        buf_format(writer->out, "\n## %s\n\n", heading);
    }
    for (size_t i = 0; i < lines->len; i++) {
        put_line(writer, "- ", lines->at[i]);
    }
}

static void put_changes(ListWriter *writer) {
    Arena *arena = writer->arena;
    const Diff *diff = writer->diff;
    const DiffItems items = diff_items(arena, diff);
    const Strs summary = items_summary(arena, diff, &items);
    put_line(writer, "\n", str_join(arena, &summary, S(" ")));
    const DiffLists lists = diff_lists(arena, diff, writer->whole);
    put_list(writer, "Check these first", &lists.alerts);
    put_list(writer, "Changed throughout", &lists.renamings);
    put_items(writer, &items, MATTER_RULES);
    put_list(writer, "New numbers", &lists.numbers);
    put_list(writer, "Citations that followed their rules", &lists.citations);
    for (Matter matter = MATTER_EXAMPLES; matter < MATTERS; matter++) {
        put_items(writer, &items, matter);
    }
}

static void put_odds(const ListWriter *writer, const OddsComparison *odds) {
    put_line(writer, "\n## Odds of ", odds->run);
    buf_add(writer->out, S("\n| Result | Before | Now |\n| --- | --- | --- |\n"));
    for (size_t i = 0; i < odds->outcomes.len; i++) {
        const OddsPair *outcome = &odds->outcomes.at[i];
        buf_add(writer->out, S("| "));
        markdown_text(writer->out, fields_text(writer->arena, &outcome->result));
        buf_format(writer->out, " | %.*s | %.*s |\n", FMT(odds_percent(writer->arena, outcome->before)),
                   FMT(odds_percent(writer->arena, outcome->after)));
    }
}

void write_diff_markdown(Ctx *ctx, const DiffView *view, Buf *out) {
    ListWriter writer = {ctx->arena, out, view->diff, view->all};
    const DiffTitle title = diff_title(ctx->arena, view);
    put_line(&writer, "# ", title.book);
    put_line(&writer, "\n", str_format(ctx->arena, "Changes from %.*s to %.*s.", FMT(title.old), FMT(title.new)));
    if (view->diff->unrelated) {
        put_line(&writer, "\n", S("These books are unrelated: they have almost no words in common."));
    }
    if (view->all || !view->diff->unrelated) {
        put_changes(&writer);
    }
    for (size_t i = 0; i < view->odds.len; i++) {
        put_odds(&writer, &view->odds.at[i]);
    }
}
