// Cross-references of an edition, with those that mean another book or another version set apart.
#include "book/replay.h"
#include "doc/flat.h"

static OtherBook *other_book_at(const Replay *replay, const Block *in, const Span *span, Str number) {
    const Edition *edition = replay->edition;
    const Change *born = span && span->born ? span->born : in->born;
    born = born ? born : block_top(in)->born;
    OtherBook *other = born ? map_get_pointer(&replay->origins, born) : NULL;
    if (!other && born && born->layer->stage <= replay->citings.len) {
        other = cited_book(edition->doc, replay->citings.at[born->layer->stage - 1], in, number);
    }
    return other ? other : cited_book(edition->doc, &edition->book->cites, in, number);
}

static Str other_book_title(const void *data, const Block *in, const Span *span, Str number) {
    const OtherBook *other = other_book_at(data, in, span, number);
    return other ? other->title : S("");
}

OtherBook *other_book_titled(const Book *book, Str title) {
    for (size_t i = 0; title.len && i < book->others.len; i++) {
        if (book->others.at[i]->title.p == title.p) {
            return book->others.at[i];
        }
    }
    return NULL;
}

static void adjust(const void *data, Citation *citation) {
    const Replay *replay = data;
    Arena *arena = replay->edition->doc->arena;
    const OtherBook *other = other_book_titled(replay->edition->book, citation->book);
    if (other) {
        citation->target = map_get_pointer(&replay->brought, other_rule(arena, other, citation->cites));
        return;
    }
    const Mentions *mentions = map_get_pointer(&replay->mentions, citation->in);
    for (size_t i = 0; mentions && i < mentions->all.len; i++) {
        const Mention *mention = &mentions->all.at[i];
        if (mention->from >= citation->from && mention->from < citation->to) {
            citation->target = mention->target;
            citation->book = mention->version.len ? str_format(arena, "version %.*s", FMT(mention->version)) : S("");
        }
    }
}

const Links *edition_citations(Ctx *ctx, Edition *edition) {
    if (!edition->links) {
        LinkOptions options = {.other_book = other_book_title, .adjust = adjust, .data = edition->replay};
        edition->links = links_find(ctx->arena, edition->doc, edition->replay ? &options : NULL);
    }
    return edition->links;
}

const Links *edition_link(Ctx *ctx, Edition *edition) {
    const Links *links = edition_citations(ctx, edition);
    if (!edition->marked) {
        links_mark(edition->doc, links);
        edition->marked = true;
    }
    return links;
}
