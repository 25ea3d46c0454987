#include "diff/tokens.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"

#define KEY_START 0xCBF29CE484222325U

static void token_take(DiffToken *token, char c) {
    token->key = (token->key ^ (unsigned char)to_lower(c)) * 0x100000001B3U;
    token->spelling = token->spelling * 3 + is_upper(c);
}

// Takes a character that is not ASCII, as it folds.
static void token_take_rune(DiffToken *token, Rune rune) {
    char room[16];
    Buf folded = {.p = room, .cap = sizeof room};
    fold_rune(&folded, rune_lower(rune));
    for (size_t i = 0; i < folded.len; i++) {
        token_take(token, room[i]);
    }
    token->spelling += rune_is_upper(rune);
}

static bool is_invisible(Rune rune) { return rune == 0xAD || rune == 0xFEFF || (rune >= 0x200B && rune <= 0x200D); }

// "1/2" for ½; NULL for what is no fraction.
static const char *fraction_of(Rune rune) {
    static const char *const LATIN[] = {"1/4", "1/2", "3/4"};
    static const char *const OTHERS[] = {"1/3", "2/3", "1/5", "2/5", "3/5", "4/5",
                                         "1/6", "5/6", "1/8", "3/8", "5/8", "7/8"};
    if (rune >= 0xBC && rune <= 0xBE) {
        return LATIN[rune - 0xBC];
    }
    return rune >= 0x2153 && rune <= 0x215E ? OTHERS[rune - 0x2153] : NULL;
}

// A fraction is one token, as ½ or as 1/2. Returns `at` if none starts there.
static size_t read_fraction(Str text, size_t at, DiffToken *token) {
    size_t end = at;
    const char *fraction = fraction_of(rune_next(text, &end));
    if (fraction) {
        token->key = word_key(str_of(fraction));
    } else {
        const Rune slash = is_digit(text.p[at]) && end < text.len ? rune_next(text, &end) : 0;
        const char under = str_at(text, end++);
        const bool goes_on =
            is_alnum(str_at(text, end)) || (str_at(text, end) == '.' && is_digit(str_at(text, end + 1)));
        if ((slash != '/' && slash != 0x2044) || !is_digit(under) || goes_on) {
            return at;
        }
        token->key = word_key((Str){(const char[]){text.p[at], '/', under}, 3});
    }
    token->kind = TOKEN_FIGURE;
    return end;
}

static bool parts_thousands(Str text, size_t at) {
    return text.p[at] == ',' && is_digit(str_at(text, at + 2)) && is_digit(str_at(text, at + 3)) &&
           !is_digit(str_at(text, at + 4));
}

// A word runs on through the stop or comma inside a figure (1.5, 702.9a, 1,000) and through an apostrophe.
static size_t read_word(Str text, size_t at, DiffToken *token) {
    token->kind = TOKEN_WORD;
    while (at < text.len) {
        const char c = text.p[at];
        if (is_alpha(c)) {
            token_take(token, c);
            at++;
            continue;
        }
        size_t next = at;
        const Rune rune = rune_next(text, &next);
        const bool inside_figure =
            (c == '.' || c == ',') && token->kind == TOKEN_FIGURE && is_digit(str_at(text, next));
        const bool apostrophe = (rune == '\'' || rune == 0x2019) && is_alpha(str_at(text, next));
        if (is_digit(c) || inside_figure) {
            token->kind = TOKEN_FIGURE;
            if (!parts_thousands(text, at)) {
                token_take(token, c);
            }
        } else if (apostrophe) {
            token_take(token, '\'');
        } else if (rune >= 0x80 && !fraction_of(rune) && (rune_is_word(rune) || is_invisible(rune))) {
            const bool is_figure = !rune_is_letter(rune) && (rune < 0xC0 || rune >= 0x2070) && !is_invisible(rune);
            token->kind = is_figure ? TOKEN_FIGURE : token->kind;
            token_take_rune(token, rune);
        } else {
            break;
        }
        at = next;
    }
    return at;
}

// A mark is one character, but "--" is a dash and "..." an ellipsis.
static size_t read_mark(Str text, size_t at, DiffToken *token) {
    const char c = text.p[at];
    if ((unsigned char)c >= 0x80) {
        const Rune rune = rune_next(text, &at);
        token_take_rune(token, rune == 0xD7 ? 'x' : rune); // a times sign
        return at;
    }
    const size_t dots = str_starts(str_from(text, at), S("...")) ? 3 : 1;
    for (size_t i = 0; i < dots; i++) {
        token_take(token, c);
    }
    at += dots;
    while (c == '-' && str_at(text, at) == '-') {
        at++;
    }
    return at;
}

uint64_t word_key(Str word) {
    DiffToken token = {.key = KEY_START};
    for (size_t i = 0; i < word.len; i++) {
        token_take(&token, word.p[i]);
    }
    return token.key;
}

static size_t read_token(Str text, size_t at, Rune rune, DiffToken *token) {
    if (rune < 0x80 && is_alpha((char)rune)) {
        return read_word(text, at, token);
    }
    if (rune == '.' && is_digit(str_at(text, at + 1)) && (at == 0 || is_one_of(text.p[at - 1], " \n(+-"))) {
        token_take(token, '0'); // .5 is 0.5
        token_take(token, '.');
        return read_word(text, at + 1, token);
    }
    if (rune < 0x80 && !is_digit((char)rune)) {
        return read_mark(text, at, token);
    }
    const size_t end = read_fraction(text, at, token);
    if (end > at) {
        return end;
    }
    return rune_is_word(rune) ? read_word(text, at, token) : read_mark(text, at, token);
}

// The length of the dot leader at `at`, or 0. Three dots are one only if they lead to a figure that ends the line.
static size_t leader_length(Str text, size_t at, Rune rune) {
    PATTERN(LEADER, "(?:[.·] ?){5,}+|(?:… ?){2,}+\\.*|(?:(?:[.·] ?){3,}+|… ?)(?=\\d+(?:[\\n\\t]|$))");
    const bool may_lead =
        rune == U'…' || rune == U'·' || (rune == '.' && (str_at(text, at + 1) == '.' || str_at(text, at + 2) == '.'));
    return may_lead ? pattern_length(&LEADER, str_from(text, at)) : 0;
}

// Appends the text less its first `skip` bytes, which are a rule number.
static void add_tokens(Arena *arena, DiffWording *wording, Str text, size_t skip, size_t title_end,
                       Citations citations) {
    if (wording->text.len > 0) {
        buf_char(&wording->text, '\n');
    }
    const size_t base = wording->text.len - skip;
    buf_add(&wording->text, str_from(text, skip));
    for (size_t at = skip, next = 0; at < text.len;) {
        size_t end = at;
        const Rune rune = rune_next(text, &end);
        if (rune <= ' ' || (rune >= 0x80 && (rune_is_space(rune) || is_invisible(rune)))) {
            at = end;
            continue;
        }
        const size_t leader = leader_length(text, at, rune);
        if (leader > 0) {
            at += leader;
            continue;
        }
        while (next < citations.len && (citations.at[next].from < at || citations.at[next].by_name)) {
            next++;
        }
        DiffToken token = {.key = KEY_START};
        if (next < citations.len && citations.at[next].from == at) {
            token =
                (DiffToken){word_key(citations.at[next].cites), .kind = TOKEN_FIGURE, .citation = &citations.at[next]};
            end = token.citation->to;
        } else {
            end = read_token(text, at, rune, &token);
        }
        token.from = (uint32_t)(base + at);
        token.to = (uint32_t)(base + end);
        token.titled = at < title_end;
        PUSH(arena, &wording->tokens, token);
        at = end;
    }
}

// Notes where printed lines end in or at the tokens from `first` on, which are those of this text.
static void note_joints(DiffWording *wording, size_t first, const Flat *flat) {
    const size_t base = wording->text.len - flat->text.len;
    size_t at = first;
    for (size_t i = 1; i < flat->pieces.len; i++) {
        const Span *before = flat->pieces.at[i - 1].span;
        const size_t joint = base + flat->pieces.at[i].at;
        while (at < wording->tokens.len && wording->tokens.at[at].to < joint) {
            at++;
        }
        DiffToken *token = at < wording->tokens.len ? &wording->tokens.at[at] : NULL;
        if (token && token->from < joint && before->line != flat->pieces.at[i].span->line) {
            token->at_joint = str_last(before->text) == '-';
            token->broken_at = before->flags & SPAN_BROKEN ? (uint8_t)(joint - token->from) : 0;
        }
    }
}

// Notes the emphasis of the text just added, which was this one's end. A heading is bold.
static void add_styles(DiffWording *wording, const Flat *flat, size_t skip) {
    const size_t base = wording->text.len - flat->text.len;
    const int all = flat->block->kind == BLOCK_HEADING ? STYLE_BOLD : 0;
    for (size_t i = 0; i < flat->pieces.len; i++) {
        const Piece *piece = &flat->pieces.at[i];
        const char style = (char)((piece->span->style & EMPHASIS) | all);
        const size_t end = piece->at + piece->span->text.len;
        if (i == 0 && flat->block->kind == BLOCK_ITEM && flat->title == 0) {
            buf_repeat(&wording->styles, '\0', base - wording->styles.len);
            buf_char(&wording->styles, (char)(style | OPENS_BULLET));
        }
        while (style != 0 && end > skip && wording->styles.len < base + end) {
            buf_char(&wording->styles, (char)(wording->styles.len < base + MAX(piece->at, skip) ? 0 : style));
        }
    }
}

size_t emphasis_end(Str words, Str styles, size_t from) {
    size_t to = from + 1;
    while (to < words.len && words.p[to] != '\n' && words.p[from] != '\n' &&
           emphasis_at(styles, to) == emphasis_at(styles, from)) {
        to++;
    }
    return to;
}

DiffWording wording_of(Arena *arena, Arena *scratch, const Text *text, Block *const *blocks, size_t count) {
    DiffWording wording = {.text.arena = arena, .styles.arena = arena};
    Arena *room = scratch ? scratch : arena;
    for (size_t i = 0; i < count; i++) {
        const Block *block = blocks[i];
        if (block->first) {
            add_tokens(room, &wording, block_text(room, block, STAGE_NOW), 0, 0, (Citations){0});
            continue;
        }
        const Flat flat = flat_of(room, block, STAGE_NOW);
        const size_t skip = block->number.len > 0 ? flat.title : 0;
        const size_t title_end = block->kind == BLOCK_HEADING ? flat.text.len : flat.body;
        const size_t first = wording.tokens.len;
        add_tokens(room, &wording, flat.text, skip, title_end, citations_in(text, block));
        note_joints(&wording, first, &flat);
        if (scratch) {
            add_styles(&wording, &flat, skip);
        }
    }
    return wording;
}

uint64_t wording_key(DiffWording wording) {
    uint64_t key = 0;
    for (size_t i = 0; i < wording.tokens.len; i++) {
        key = key_mix(key, wording.tokens.at[i].key);
    }
    return key;
}
