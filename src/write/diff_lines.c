#include "write/diff_lines.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"

enum { COVER_BLOCKS = 12, LONGEST_EDITION = 60, LONGEST_LISTED_SHIFT = 3 };

// The line at the start of a book that says which edition it is; empty if none does.
static Str edition_line(Arena *arena, const Edition *edition) {
    PATTERN(EDITION, "(?i)(?:[^ ]+ ){1,2}(?:edition|printing)(?: rules)?|(?:version|revision|edition):? .*\\d.*");
    const Block *block = edition->doc->first;
    for (size_t i = 0; block && i < COVER_BLOCKS; i++, block = block->next) {
        const Str text = block->died ? S("") : block_text(arena, block, STAGE_NOW);
        if (text.len <= LONGEST_EDITION && pattern_is(&EDITION, text, NULL)) {
            return text;
        }
    }
    return (Str){0};
}

// A file's title often names an edition, and a later file may have kept it.
static Str without_edition(Str title, Str edition) {
    PATTERN(JOINT, "[ ,:(–—-]+$");
    const size_t at = edition.len > 0 ? str_ifind(title, edition) : NOT_FOUND;
    Groups joint;
    const Str before = str_slice(title, 0, at);
    return at != NOT_FOUND && pattern_find(&JOINT, before, 0, &joint) && joint.from > 0
               ? str_slice(before, 0, joint.from)
               : title;
}

DiffTitle diff_title(Arena *arena, const DiffView *view) {
    DiffTitle title = {.old = view->old_name, .new = view->new_name};
    Str old = view->old->title;
    Str new = view->new->title;
    const Str old_edition = edition_line(arena, view->old);
    const Str new_edition = edition_line(arena, view->new);
    if (old_edition.len > 0 && new_edition.len > 0 && !str_eq(old_edition, new_edition)) {
        title.old = str_format(arena, "%.*s (%.*s)", FMT(old_edition), FMT(title.old));
        title.new = str_format(arena, "%.*s (%.*s)", FMT(new_edition), FMT(title.new));
        old = without_edition(old, old_edition);
        new = without_edition(without_edition(new, new_edition), old_edition);
    }
    const bool is_one = str_eq(fold_name(arena, old), fold_name(arena, new));
    title.book = is_one ? new : str_format(arena, "%.*s → %.*s", FMT(old), FMT(new));
    title.latest = new;
    if (view->title.len > 0) {
        title.book = title.latest = view->title;
    }
    if (view->new_version.len > 0) {
        title.old = view->old_version;
        title.new = view->new_version;
    }
    return title;
}

static void list_shift(Arena *arena, const Diff *diff, const Shift *shift, bool all, Strs *lines) {
    if (!all && shift->count > LONGEST_LISTED_SHIFT) {
        PUSH(arena, lines,
             str_format(arena, "%.*s → %.*s (%zu rules)", FMT(shift_range(arena, diff, shift, true)),
                        FMT(shift_range(arena, diff, shift, false)), shift->count));
        return;
    }
    for (size_t at = shift->first; at <= shift->last; at++) {
        const Pair *pair = diff->pairs.at[at];
        if (pair_renumbers(pair)) {
            PUSH(arena, lines, str_format(arena, "%.*s → %.*s", FMT(pair->old->number), FMT(pair->new->number)));
        }
    }
}

DiffLists diff_lists(Arena *arena, const Diff *diff, bool all) {
    DiffLists lists = {0};
    const Alerts alerts = diff_alerts(arena, diff);
    for (size_t i = 0; i < alerts.len; i++) {
        PUSH(arena, &lists.alerts, alerts.at[i].text);
    }
    const Renamings renamings = diff_renamings(arena, diff);
    for (size_t i = 0; i < renamings.len; i++) {
        const Renaming *renaming = &renamings.at[i];
        PUSH(arena, &lists.renamings,
             str_format(arena, "%.*s → %.*s (%zu places)", FMT(renaming->old), FMT(renaming->new), renaming->places));
    }
    const Shifts shifts = diff_shifts(arena, diff);
    for (size_t i = 0; i < shifts.len; i++) {
        list_shift(arena, diff, &shifts.at[i], all, &lists.numbers);
    }
    for (size_t i = 0; i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        lists.followed += pair_only_follows(pair);
        if (all && pair_only_follows(pair)) {
            PUSH(arena, &lists.citations,
                 str_format(arena, "%.*s: %.*s", FMT(pair_label(arena, diff, pair)),
                            FMT(pair_followed(arena, diff, pair))));
        }
    }
    return lists;
}
