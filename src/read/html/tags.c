#include "read/html/tags.h"

#include "core/pattern.h"
#include "read/html/parse.h"

enum { MOST_OPEN_STYLES = 12, MOST_UNCLOSED = 20000, MOST_ATTRIBUTES = 1000 };

#define VOID_TAGS "br hr img input meta link col area base wbr source param embed track frame"
#define STYLE_TAGS "font b i u s em strong big small tt code strike"
#define HEADING_TAGS "h1 h2 h3 h4 h5 h6"
// Their content is not shown, and the end of a block may not end them.
#define SWALLOWING_TAGS                                                                                                \
    "script style title textarea iframe noframes noembed noscript template object select datalist button canvas "      \
    "audio video"

typedef struct Tag Tag;

// What all the tags of one name share.
typedef struct TagKind {
    Str name; // as Gumbo is to have it
    bool is_block, is_void, is_style, is_heading, swallows;
    bool is_implied;   // the parser knows where it ends
    bool is_raw;       // its content has no tags
    Tag *unpaired;     // the last start tag that waits for its end
    size_t open_count; // in the text written so far
} TagKind;

struct Tag {
    TagKind *kind;
    Str attributes;
    size_t from, to;
    Tag *next;
    Tag *partner;  // NULL if it was never closed, or closes nothing
    Tag *outer;    // what was `unpaired` before it
    size_t number; // its kind's `open_count`, once it is written
    bool closes, is_empty;
};

typedef VEC(Tag *) Tags;

typedef struct TagMender {
    Lines *lines;
    Arena *arena;
    Map kinds;
    Tags inlines; // unpaired start tags, while pairing; then the unclosed ones that are written and not yet ended
    Buf out;
    const Tag *block;   // the last tag of a block
    const Tag *heading; // one that is never closed, until it is ended
    const TagKind *table;
    size_t open_count;
    uint64_t steps; // through elements deeper than HTML_DEEPEST, were all the open ones nested
} TagMender;

bool tag_is_block(Str name) {
    return str_in(name, "p div li td tr th " HEADING_TAGS " ul ol dl dt dd menu dir table caption hr pre blockquote "
                        "center section article aside header footer main figure figcaption details summary address "
                        "fieldset legend form body hgroup xmp listing plaintext");
}

static Str name_for_gumbo(Str name) {
    PATTERN(MATHML_PREFIX, "m(?:ml)?:(?=[a-z])");
    name = str_from(name, pattern_length(&MATHML_PREFIX, name));
    if (str_in(name, "svg math")) { // Gumbo aborts on some misplaced tags within these
        return str_in(name, "svg") ? S("object") : S("mathml");
    }
    return str_in(name, "dialog") ? S("nav") : name; // is unknown to it, so its end tag would not close a paragraph
}

static TagKind *kind_of(TagMender *mender, Str typed) {
    TagKind *kind = map_get(&mender->kinds, typed);
    if (kind) {
        return kind;
    }
    const Str name = name_for_gumbo(str_lower(mender->arena, typed));
    kind = map_get(&mender->kinds, name);
    if (!kind) {
        kind = *map_slot(mender->arena, &mender->kinds, name) = NEW(mender->arena, TagKind);
        *kind = (TagKind){
            .name = name,
            .is_block = tag_is_block(name) || str_in(name, "html head nav thead tbody tfoot colgroup"),
            .is_void = str_in(name, VOID_TAGS),
            .is_style = str_in(name, STYLE_TAGS),
            .is_heading = str_in(name, HEADING_TAGS),
            .swallows = str_in(name, SWALLOWING_TAGS),
            .is_implied = str_in(name, "p li dd dt td th tr option"),
            .is_raw = str_in(name, "script style textarea xmp"),
        };
    }
    *map_slot(mender->arena, &mender->kinds, typed) = kind;
    return kind;
}

// An end tag takes the last start tag of its name. That of a block gives up on the inline ones within the block.
static void pair(TagMender *mender, Tag *tag) {
    TagKind *kind = tag->kind;
    Tags *inlines = &mender->inlines;
    if (!tag->closes) {
        tag->outer = kind->unpaired;
        kind->unpaired = tag;
        if (!kind->is_block) {
            PUSH(mender->arena, inlines, tag);
        }
    } else if (kind->unpaired) {
        tag->partner = kind->unpaired;
        tag->partner->partner = tag;
        kind->unpaired = tag->partner->outer;
        for (; kind->is_block && inlines->len && LAST(inlines)->from > tag->partner->from; inlines->len--) {
            const Tag *inner = LAST(inlines);
            inner->kind->unpaired = inner->partner ? inner->kind->unpaired : inner->outer;
        }
    }
}

// The length of what an element without tags holds; 0 if it is never closed.
static size_t raw_length(TagMender *mender, TagKind *kind, Str rest) {
    const size_t length = str_ifind(rest, str_format(mender->arena, "</%.*s", FMT(kind->name)));
    kind->is_raw = length != NOT_FOUND; // no later one will be closed either
    return kind->is_raw ? length : 0;
}

// As XHTML means it: <script/> would otherwise swallow the page.
static bool ends_itself(Str attributes) {
    return str_last(attributes) == '/' && (attributes.len == 1 || is_one_of(attributes.p[attributes.len - 2], "\"' "));
}

static Tag *paired_tags(TagMender *mender, Str text) {
    PATTERN(TAG, "<!--|<(/?)([A-Za-z][\\w:-]*+)((?:[^>=]++|=\\s*+(?:\"[^\"]*+\"|'[^']*+')?+)*+)>?");
    PATTERN(COMMENT_END, "--!?>");
    Tag *first = NULL;
    Tag **end = &first;
    Groups found;
    bool comments_end = true;
    for (size_t at = 0; at < text.len && pattern_find(&TAG, text, at, &found);) {
        at = found.to;
        if (!found.at[2].len) {
            Groups comment_end;
            comments_end = comments_end && pattern_find(&COMMENT_END, text, at - strlen("--"), &comment_end);
            if (comments_end) {
                at = comment_end.to;
                continue;
            }
            found.at[2] = S("wbr"); // shows nothing, in place of the start of a comment that would swallow the page
        }
        Tag *tag = *end = NEW(mender->arena, Tag);
        *tag = (Tag){kind_of(mender, found.at[2]), found.at[3], found.from, found.to, .closes = found.at[1].len};
        tag->is_empty = !tag->closes && ends_itself(tag->attributes);
        end = &tag->next;
        if (!tag->is_empty && !tag->kind->is_void) {
            pair(mender, tag);
            at += tag->kind->is_raw && !tag->closes ? raw_length(mender, tag->kind, str_from(text, at)) : 0;
        }
    }
    mender->inlines.len = 0;
    return first;
}

// Gumbo takes quadratic time over deep nesting and long lists of attributes, so both are measured first.
static void count_attributes(Lines *lines, Str attributes) {
    PATTERN(ATTRIBUTE, "[\\s/]*+[^\\s/][^\\s/=]*+(?:\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+'|[^\\s]*+))?");
    size_t count = 0;
    while (count <= MOST_ATTRIBUTES && attributes.len > MOST_ATTRIBUTES - count &&
           pattern_take(&ATTRIBUTE, &attributes, NULL)) {
        count++;
    }
    if (count > MOST_ATTRIBUTES) {
        lines_limit(lines, "attributes of an HTML element", MOST_ATTRIBUTES);
    }
}

// Counts a tag, and the text before it.
static void count_steps(TagMender *mender, size_t text_bytes) {
    enum { MOST_STEPS = 200000000, BYTES_PER_STEP = 16 };
    const size_t open = mender->open_count;
    mender->steps += (uint64_t)(open - MIN(open, (size_t)HTML_DEEPEST)) * (1 + text_bytes / BYTES_PER_STEP);
    if (open > MOST_UNCLOSED || mender->steps > MOST_STEPS) {
        lines_limit(mender->lines, "unclosed HTML elements", open > MOST_UNCLOSED ? MOST_UNCLOSED : HTML_DEEPEST);
    }
}

static void write_tag(TagMender *mender, TagKind *kind, Str attributes, bool closes) {
    if (!kind->is_void && !kind->is_implied) {
        const size_t change = closes ? -(size_t)(kind->open_count > 0) : 1;
        kind->open_count += change;
        mender->open_count += change;
    }
    // Outside a table these would be dropped, and their words fused.
    const bool is_stray_cell = !mender->table->open_count && str_in(kind->name, "td th tr");
    buf_add(&mender->out, closes ? S("</") : S("<"));
    buf_add(&mender->out, is_stray_cell ? S("p") : kind->name);
    buf_add(&mender->out, attributes);
    buf_char(&mender->out, '>');
}

static void write_end(TagMender *mender, TagKind *kind) { write_tag(mender, kind, S(""), true); }

// A browser would carry what was never closed through the rest of the page. It ends where a block or a line does, but
// not while an end tag would be taken for that of a later element.
static void end_unclosed(TagMender *mender, const Tag *tag) {
    Tags *inlines = &mender->inlines;
    const bool is_boundary = tag->kind->is_block || str_eq(tag->kind->name, S("br"));
    for (; inlines->len && LAST(inlines)->kind->open_count <= LAST(inlines)->number; inlines->len--) {
        const bool ends_at_any_tag = LAST(inlines)->kind->swallows && !str_in(tag->kind->name, "option optgroup");
        if (!is_boundary && !ends_at_any_tag) {
            break;
        }
        write_end(mender, LAST(inlines)->kind);
    }
    if (mender->heading && tag->kind->is_block) {
        write_end(mender, mender->heading->kind);
        mender->heading = NULL;
    }
}

// The parser ignores the end of a <span> or an unknown element while a paragraph within it is open.
static bool ends_round_paragraph(const Tag *tag, const Tag *block) {
    const bool is_within = tag->closes && tag->partner && block && block->from > tag->partner->from;
    return is_within && !tag->kind->is_block && !tag->kind->is_style && !block->closes && !block->partner &&
           str_in(block->kind->name, "p li dd dt");
}

// Prose may have "<Select a unit>" or "<title>". A real one stands in the page's head, or has options.
static bool is_mere_word(const TagMender *mender, const Tag *tag) {
    const bool in_head = !mender->block || str_in(mender->block->kind->name, "html head");
    const bool has_content = (in_head && str_in(tag->kind->name, "title style script")) ||
                             (tag->next && str_in(tag->next->kind->name, "option optgroup"));
    return tag->kind->swallows && !tag->partner && !has_content;
}

static void add_start(TagMender *mender, Tag *tag) {
    TagKind *kind = tag->kind;
    if (kind->is_style && kind->open_count >= MOST_OPEN_STYLES) { // each would be copied into every later paragraph
        write_end(mender, kind);
    }
    write_tag(mender, kind, tag->attributes, false);
    tag->number = kind->open_count;
    if (kind->is_void) {
        return;
    }
    if (tag->is_empty || is_mere_word(mender, tag)) {
        write_end(mender, kind);
    } else if (!tag->partner && kind->is_heading) {
        mender->heading = tag;
    } else if (!tag->partner && !kind->is_block && !kind->is_implied) {
        PUSH(mender->arena, &mender->inlines, tag);
    }
}

Str tags_mended(Lines *lines, Arena *scratch, Str text) {
    TagMender mender = {lines, scratch, .out.arena = scratch};
    mender.table = kind_of(&mender, S("table"));
    size_t copied = 0;
    for (Tag *tag = paired_tags(&mender, text); tag && !lines->failed; tag = tag->next) {
        buf_add(&mender.out, str_slice(text, copied, tag->from));
        count_steps(&mender, tag->from - copied);
        count_attributes(lines, tag->attributes);
        end_unclosed(&mender, tag);
        if (ends_round_paragraph(tag, mender.block)) {
            write_end(&mender, mender.block->kind);
            mender.block = tag;
        }
        if (tag->closes) {
            write_tag(&mender, tag->kind, tag->attributes, true);
        } else {
            add_start(&mender, tag);
        }
        mender.block = tag->kind->is_block ? tag : mender.block;
        copied = tag->to;
    }
    buf_add(&mender.out, str_from(text, copied));
    count_steps(&mender, text.len - copied);
    return buf_str(&mender.out);
}
