// A book's versions, found by name or by date.
#include "book/model.h"
#include "core/suggest.h"

Str version_name(Version version) {
    if (version.issues) {
        return version.printing->issues.at[version.issues - 1]->sheet->version;
    }
    return version.printing->name.len ? version.printing->name : S("base");
}

static Str version_date(Version version) {
    return version.issues ? version.printing->issues.at[version.issues - 1]->sheet->date : version.printing->date;
}

typedef VEC(Version) Versions;

static Versions all_versions(Arena *arena, const Book *book) {
    Versions all = {0};
    for (size_t i = 0; i < book->printings.len; i++) {
        for (size_t issues = 0; issues <= book->printings.at[i].issues.len; issues++) {
            PUSH(arena, &all, (Version){&book->printings.at[i], issues});
        }
    }
    return all;
}

Strs version_names(Arena *arena, const Book *book) {
    Versions all = all_versions(arena, book);
    Strs names = {0};
    Map seen = {0};
    for (size_t i = 0; i < all.len; i++) {
        Str name = version_name(all.at[i]);
        void **slot = map_slot(arena, &seen, name);
        if (!*slot) {
            *slot = &all.at[i];
            PUSH(arena, &names, name);
        }
    }
    return names;
}

static bool find_by_date(Ctx *ctx, const Book *book, const Versions *all, Str limit, Version *version) {
    size_t found = 0;
    bool any_dated = false;
    for (size_t i = 0; i < all->len; i++) {
        Str date = version_date(all->at[i]);
        any_dated |= date.len > 0;
        found = date.len && date_compare(date, limit) <= 0 ? i : found;
    }
    if (!any_dated) {
        return false;
    }
    if (found + 1 < all->len && !version_date(all->at[found + 1]).len) {
        report(ctx, (Where){.file = book->path}, MSG_VERSION_UNDATED, FMT(version_name(all->at[found + 1])),
               FMT(limit));
    }
    *version = all->at[found];
    return true;
}

// Sheets that share a name give one version, after the last of them.
static bool find_by_name(const Book *book, const Versions *all, Str name, Version *version) {
    *version = (Version){&book->printings.at[0], 0};
    if (str_ieq(name, S("base"))) {
        return true;
    }
    for (size_t i = all->len; i-- > 0;) {
        if (str_ieq(version_name(all->at[i]), name)) {
            *version = all->at[i];
            return true;
        }
    }
    const Printing *first = version->printing;
    return first->issues.len && str_ieq(first->issues.at[0]->sheet->base, name);
}

bool version_named(Arena *arena, const Book *book, Str name, Version *version) {
    Versions all = all_versions(arena, book);
    return find_by_name(book, &all, name, version);
}

bool version_find(Ctx *ctx, const Book *book, Where where, Str name, Version *version) {
    Versions all = all_versions(ctx->arena, book);
    if (!name.len) {
        *version = (Version){&LAST(&book->printings), LAST(&book->printings).issues.len};
        return true;
    }
    if (find_by_name(book, &all, name, version) ||
        (date_is_iso(name) && find_by_date(ctx, book, &all, name, version))) {
        return true;
    }
    Strs names = version_names(ctx->arena, book);
    report(ctx, where, MSG_VERSION_UNKNOWN, FMT(name), did_you_mean(ctx->arena, name, &names));
    return fail(ctx, where, MSG_VERSION_LIST, FMT(str_join(ctx->arena, &names, S(", "))));
}

bool version_reaches(const Book *book, Str version, Str earlier) {
    for (size_t i = 0; i < book->version_names.len; i++) {
        if (str_ieq(book->version_names.at[i], earlier)) {
            return true;
        }
        if (str_ieq(book->version_names.at[i], version)) {
            break;
        }
    }
    return str_ieq(earlier, S("base"));
}

Strs book_versions(const Book *book) { return book->version_names; }

VersionInfo book_version_info(Arena *arena, const Book *book, Str version) {
    Version found;
    if (!version_named(arena, book, version, &found)) {
        return (VersionInfo){.name = version};
    }
    return (VersionInfo){.name = version_name(found),
                         .title = found.issues ? found.printing->issues.at[found.issues - 1]->sheet->title : S(""),
                         .date = version_date(found)};
}
