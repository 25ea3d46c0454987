#include "diff/describe.h"

#include "core/unicode.h"
#include "diff/compare.h"

#include <assert.h>

enum { MOST_NAMED = 12 };
enum { SHORTEST_RENAMED = 4, FEWEST_RENAMED = 5 }; // in bytes, and in places

Str pair_name(Arena *arena, const Pair *pair) {
    const Passage *passage = pair->new ? pair_new_part(pair, 0) : pair->old;
    const Str title = passage->blocks[0]->kind == BLOCK_HEADING ? passage_title(arena, passage) : S("");
    return title.len > 0 ? str_format(arena, "%.*s %.*s", FMT(passage->number), FMT(title))
                         : passage_name(arena, passage);
}

// "a, b and c"
static Str listed(Arena *arena, const Strs *names) {
    assert(names->len > 0);
    const size_t before = names->len > MOST_NAMED ? MOST_NAMED : names->len - 1;
    const Str last = names->len > MOST_NAMED ? str_format(arena, "%zu more", names->len - before) : LAST(names);
    const Str others = str_join(arena, &(Strs){names->at, before}, S(", "));
    return before > 0 ? str_format(arena, "%.*s and %.*s", FMT(others), FMT(last)) : last;
}

// Paragraphs under one heading are named by it once.
static Str parts_named(Arena *arena, const Passages *parts) {
    Strs names = {0};
    for (size_t i = 0; i < parts->len; i++) {
        const Passage *part = parts->at[i];
        const bool again =
            i > 0 && part->ordinal > 0 && parts->at[i - 1]->ordinal > 0 && part->parent == parts->at[i - 1]->parent;
        PUSH(arena, &names, again ? str_format(arena, "%u", part->ordinal) : passage_name(arena, part));
    }
    return listed(arena, &names);
}

Str pair_description(Arena *arena, const Pair *pair) {
    if (!pair->old || !pair->new) {
        return str_of(pair_kind_name(pair->kind));
    }
    const Str was = passage_name(arena, pair->old);
    const bool renamed =
        pair->moved ? !str_eq(was, passage_name(arena, pair->new)) : !str_eq(pair->old->number, pair->new->number);
    const Str from = renamed ? str_format(arena, " from %.*s", FMT(was)) : S("");
    switch (pair->kind) {
    case PAIR_SPLIT:
        return str_format(arena, "split%.*s into %.*s", FMT(from), FMT(parts_named(arena, &pair->parts)));
    case PAIR_MERGED:
        return str_format(arena, "merged from %.*s", FMT(parts_named(arena, &pair->parts)));
    case PAIR_MOVED:
    case PAIR_RENUMBERED:
        return str_format(arena, "%s%.*s", pair_kind_name(pair->kind), FMT(from));
    default:
        break;
    }
    const char *what = pair->kind == PAIR_REFERENCES ? "citations updated" : pair_kind_name(pair->kind);
    if (!pair->moved && !renamed) {
        return str_of(what);
    }
    return str_format(arena, "%s and %s%.*s", what, pair->moved ? "moved" : "renumbered", FMT(from));
}

// "10.25 (Looking down)"
static Str name_with_title(Arena *arena, const Passage *passage) {
    const Str name = passage_name(arena, passage);
    const Str title = passage_title(arena, passage);
    return title.len > 0 ? str_format(arena, "%.*s (%.*s)", FMT(name), FMT(title)) : name;
}

static Str removal_alert(Arena *arena, const Pair *pair, const Strs *citers) {
    Buf out = {.arena = arena};
    buf_format(&out, "%.*s was removed", FMT(name_with_title(arena, pair->old)));
    if (citers->len > 0) {
        buf_format(&out, ", but %.*s still cite%s it", FMT(listed(arena, citers)), citers->len == 1 ? "s" : "");
    }
    if (pair->reused_by) {
        const Passage *was = pair->reused_by->match;
        buf_add(&out, citers->len > 0 ? S(". Its number now means ") : S(", and its number now means "));
        if (was) {
            buf_format(&out, "the old %.*s", FMT(name_with_title(arena, was)));
        } else {
            const Str title = passage_title(arena, pair->reused_by);
            buf_format(&out, title.len > 0 ? "a new rule (%.*s)" : "a new rule%.*s", FMT(title));
        }
    }
    buf_char(&out, '.');
    return buf_str(&out);
}

Alerts diff_alerts(Arena *arena, const Diff *diff) {
    const Passages *old = &diff->old.passages;
    Strs *citers = NEW_ARRAY(arena, Strs, old->len + 1);
    for (size_t i = 0; i < diff->stale.len; i++) {
        PUSH(arena, &citers[diff->stale.at[i].meant->index], passage_name(arena, diff->stale.at[i].in));
    }
    Alerts alerts = {0};
    for (size_t i = 0; i < old->len; i++) {
        const Pair *pair = old->at[i]->pair;
        if (pair->kind == PAIR_REMOVED && (pair->reused_by || citers[i].len > 0)) {
            PUSH(arena, &alerts, (Alert){old->at[i], removal_alert(arena, pair, &citers[i])});
        }
    }
    for (size_t i = 0; i < old->len; i++) {
        const Passage *meant = old->at[i];
        if (meant->match && citers[i].len > 0) {
            const Str was = passage_name(arena, meant);
            const Str text = str_format(arena, "%.*s is now %.*s, but %.*s still cite%s %.*s.", FMT(was),
                                        FMT(passage_name(arena, meant->match)), FMT(listed(arena, &citers[i])),
                                        citers[i].len == 1 ? "s" : "", FMT(was));
            PUSH(arena, &alerts, (Alert){meant, text});
        }
    }
    return alerts;
}

Shifts diff_shifts(Arena *arena, const Diff *diff) {
    Shifts shifts = {0};
    bool open = false;
    for (size_t i = 0; i < diff->pairs.len; i++) {
        const Pair *pair = diff->pairs.at[i];
        if (!pair_renumbers(pair)) {
            open &= (pair->new ? pair->new : pair->old)->kind != PASSAGE_RULE;
        } else if (open && !pair->moved) {
            LAST(&shifts).last = i;
            LAST(&shifts).count++;
        } else {
            PUSH(arena, &shifts, (Shift){i, i, 1});
            open = !pair->moved;
        }
    }
    return shifts;
}

Str shift_range(Arena *arena, const Diff *diff, const Shift *shift, bool old) {
    const Pair *first = diff->pairs.at[shift->first];
    const Pair *last = diff->pairs.at[shift->last];
    const Str from = (old ? first->old : first->new)->number;
    const Str to = (old ? last->old : last->new)->number;
    return first == last ? from : str_format(arena, "%.*s–%.*s", FMT(from), FMT(to));
}

static void add_followed(Arena *arena, Strs *parts, const Stretches *stretches) {
    for (size_t i = 0; i < stretches->len; i++) {
        if (stretches->at[i].kind == STRETCH_FOLLOWED) {
            PUSH(arena, parts, str_format(arena, "%.*s → %.*s", FMT(stretches->at[i].old), FMT(stretches->at[i].new)));
        }
    }
}

Str pair_followed(Arena *arena, const Diff *diff, Pair *pair) {
    if (pair_is_contents(pair)) {
        return S("entries changed");
    }
    const Comparison *comparison = pair_compare(diff, pair);
    Strs parts = {0};
    add_followed(arena, &parts, &comparison->prose);
    for (size_t i = 0; i < comparison->tables.len; i++) {
        const TableChange *table = &comparison->tables.at[i];
        for (size_t cell = 0; cell < table->rows.len * table->columns; cell++) {
            add_followed(arena, &parts, &table->rows.at[cell / table->columns].cells[cell % table->columns].stretches);
        }
    }
    return str_join(arena, &parts, S(", "));
}

Renamings diff_renamings(Arena *arena, const Diff *diff) {
    Map seen = {0};
    VEC(Renaming *) all = {0};
    for (size_t i = 0; i < diff->pairs.len; i++) {
        const Comparison *comparison = diff->pairs.at[i]->kind == PAIR_REWORDED ? diff->pairs.at[i]->comparison : NULL;
        for (size_t j = 0; comparison && j < comparison->prose.len; j++) {
            const Stretch *stretch = &comparison->prose.at[j];
            if (stretch->kind != STRETCH_CHANGED || stretch->figure || stretch->old.len < SHORTEST_RENAMED ||
                stretch->new.len == 0) {
                continue;
            }
            const Renaming found = {fold(arena, stretch->old), fold(arena, stretch->new), 0};
            void **slot = map_slot(arena, &seen, str_format(arena, "%.*s\n%.*s", FMT(found.old), FMT(found.new)));
            Renaming *renaming = *slot;
            if (!renaming) {
                *slot = renaming = NEW(arena, Renaming);
                *renaming = found;
                PUSH(arena, &all, renaming);
            }
            renaming->places++;
        }
    }
    Renamings renamings = {0};
    for (size_t i = 0; i < all.len; i++) {
        if (all.at[i]->places >= FEWEST_RENAMED) {
            PUSH(arena, &renamings, *all.at[i]);
        }
    }
    return renamings;
}
