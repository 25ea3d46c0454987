#include "diff/tidy.h"

enum { LONGEST_BRIDGE = 3, LONGEST_SLIDE = 200 }; // in words, and in tokens

static const char AMOUNT_WORDS[] = "zero two three four five six seven eight nine ten eleven twelve fifteen twenty "
                                   "thirty forty fifty hundred half third quarter once twice double triple doubled "
                                   "tripled halved";

void add_phrase(Arena *arena, DiffPhrases *phrases, DiffPhrase phrase) {
    if (phrase.old_from == phrase.old_to && phrase.new_from == phrase.new_to) {
        return;
    }
    if (phrases->len > 0 && LAST(phrases).kind == phrase.kind) {
        LAST(phrases).old_to = phrase.old_to;
        LAST(phrases).new_to = phrase.new_to;
        LAST(phrases).figure |= phrase.figure;
    } else {
        PUSH(arena, phrases, phrase);
    }
}

// How good a place is for a phrase to start or end.
enum { BOUNDARY_NONE, BOUNDARY_WORD, BOUNDARY_MARK, BOUNDARY_SENTENCE, BOUNDARY_PARAGRAPH, BOUNDARY_TEXT };

// That of the place before this token.
static int boundary_score(const DiffWording *wording, uint32_t at) {
    if (at == 0 || at == wording->tokens.len) {
        return BOUNDARY_TEXT;
    }
    const DiffToken *token = &wording->tokens.at[at];
    const char *text = wording->text.p;
    if (token->from == token[-1].to) {
        return BOUNDARY_NONE;
    }
    if (text[token->from - 1] == '\n') {
        return BOUNDARY_PARAGRAPH;
    }
    if (is_one_of(text[token[-1].from], ".!?")) {
        return BOUNDARY_SENTENCE;
    }
    return token[-1].kind == TOKEN_MARK ? BOUNDARY_MARK : BOUNDARY_WORD;
}

static bool same_token(const DiffToken *a, const DiffToken *b) {
    return a->key == b->key && a->spelling == b->spelling;
}

// Phrasing that only came or went can often be marked a few tokens earlier or later. Prefers whole sentences.
static void slide(const Phrasing *words, DiffPhrase *before, DiffPhrase *phrase, DiffPhrase *after) {
    const bool came = phrase->old_from == phrase->old_to;
    const DiffWording *wording = came ? words->new : words->old;
    const DiffToken *tokens = wording->tokens.at;
    const uint32_t from = came ? phrase->new_from : phrase->old_from;
    const uint32_t to = came ? phrase->new_to : phrase->old_to;
    int least = 0;
    int most = 0;
    while (-least < (int)MIN(before->old_to - before->old_from, LONGEST_SLIDE) &&
           same_token(&tokens[from + least - 1], &tokens[to + least - 1])) {
        least--;
    }
    while (most < (int)MIN(after->old_to - after->old_from, LONGEST_SLIDE) &&
           same_token(&tokens[from + most], &tokens[to + most])) {
        most++;
    }
    int best = 0;
    int best_score = -1;
    for (int shift = least; shift <= most; shift++) {
        const int score = boundary_score(wording, from + shift) + boundary_score(wording, to + shift);
        if (score >= best_score) {
            best = shift;
            best_score = score;
        }
    }
    before->old_to = phrase->old_from += best;
    before->new_to = phrase->new_from += best;
    after->old_from = phrase->old_to += best;
    after->new_from = phrase->new_to += best;
}

static void slide_all(const Phrasing *words, DiffPhrases *phrases) {
    for (size_t i = 1; i + 1 < phrases->len; i++) {
        DiffPhrase *phrase = &phrases->at[i];
        const bool is_alone =
            phrase->kind == STRETCH_CHANGED && phrase[-1].kind == STRETCH_SAME && phrase[1].kind == STRETCH_SAME;
        if (is_alone && (phrase->old_from == phrase->old_to || phrase->new_from == phrase->new_to)) {
            slide(words, phrase - 1, phrase, phrase + 1);
        }
    }
}

// Whether one word and a hyphenated pair are the same, where a line ended at the joint in either.
static bool is_rebroken(const DiffWording *whole, const DiffToken *word, const DiffWording *parted,
                        const DiffToken *parts) {
    const Str text = token_text(whole, word);
    const Str head = token_text(parted, &parts[0]);
    const bool same_letters = str_starts(text, head) && str_eq(str_from(text, head.len), token_text(parted, &parts[2]));
    const bool is_hyphen = str_eq(token_text(parted, &parts[1]), S("-"));
    const bool ends_line = parts[1].at_joint || parted->text.p[parts[1].to] == '\n';
    return word->kind == TOKEN_WORD && same_letters && is_hyphen && (ends_line || word->broken_at == head.len);
}

static bool is_kept(const DiffPhrase *phrase) {
    return phrase->kind == STRETCH_SAME && phrase->old_from < phrase->old_to;
}

static bool is_lone_hyphen(const DiffWording *wording, uint32_t from, uint32_t to) {
    if (to - from != 1 || from == 0 || to == wording->tokens.len) {
        return false;
    }
    const DiffToken *token = &wording->tokens.at[from];
    const bool is_tight = token[-1].to == token->from && token->to == token[1].from;
    return is_tight && token[-1].kind != TOKEN_MARK && token[1].kind != TOKEN_MARK &&
           wording->text.p[token->from] == '-';
}

// A hyphen that came or went between two words is shown with them.
static void widen_hyphens(const Phrasing *words, DiffPhrases *phrases) {
    for (size_t i = 1; i + 1 < phrases->len; i++) {
        DiffPhrase *phrase = &phrases->at[i];
        const bool came =
            phrase->old_from == phrase->old_to && is_lone_hyphen(words->new, phrase->new_from, phrase->new_to);
        const bool went =
            phrase->new_from == phrase->new_to && is_lone_hyphen(words->old, phrase->old_from, phrase->old_to);
        if ((came || went) && is_kept(phrase - 1) && is_kept(phrase + 1)) {
            phrase[-1].old_to = --phrase->old_from;
            phrase[-1].new_to = --phrase->new_from;
            phrase[1].old_from = ++phrase->old_to;
            phrase[1].new_from = ++phrase->new_to;
        }
    }
}

// Whether a hyphen at a line's end is the word's own cannot be told from the page, so it is no change.
static void forgive_hyphens(const Phrasing *words, DiffPhrases *phrases) {
    for (size_t i = 0; i < phrases->len; i++) {
        DiffPhrase *phrase = &phrases->at[i];
        const uint32_t was = phrase->old_to - phrase->old_from;
        const uint32_t now = phrase->new_to - phrase->new_from;
        if (MIN(was, now) != 1 || MAX(was, now) != 3) {
            continue;
        }
        const DiffToken *old = &words->old->tokens.at[phrase->old_from];
        const DiffToken *new = &words->new->tokens.at[phrase->new_from];
        if (was == 1 ? is_rebroken(words->old, old, words->new, new) : is_rebroken(words->new, new, words->old, old)) {
            phrase->kind = STRETCH_SAME;
        }
    }
}

static bool has_figure(const DiffWording *wording, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to; i++) {
        const DiffToken *token = &wording->tokens.at[i];
        const DiffToken *next = i + 1 < wording->tokens.len ? token + 1 : token;
        const Str text = token_text(wording, token);
        const bool sign = is_one_of(text.p[0], "+-") && next->from == token->to && next->kind == TOKEN_FIGURE;
        if (token->kind == TOKEN_FIGURE ? !token->citation : sign || (to - from <= 4 && str_in(text, AMOUNT_WORDS))) {
            return true;
        }
    }
    return false;
}

static bool changes_figure(const Phrasing *words, const DiffPhrase *phrase) {
    return has_figure(words->old, phrase->old_from, phrase->old_to) ||
           has_figure(words->new, phrase->new_from, phrase->new_to);
}

static size_t phrase_size(const DiffPhrase *phrase) {
    return MAX(phrase->old_to - phrase->old_from, phrase->new_to - phrase->new_from);
}

// Whether the few words between two changes are better read as part of one.
static bool bridges(const Phrasing *words, const DiffPhrase *before, const DiffPhrase *between,
                    const DiffPhrase *after) {
    if (before->kind != STRETCH_CHANGED || between->kind != STRETCH_SAME || after->kind != STRETCH_CHANGED) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = between->new_from; i < between->new_to && count <= LONGEST_BRIDGE; i++) {
        count += words->new->tokens.at[i].kind != TOKEN_MARK;
        if (boundary_score(words->new, i + 1) >= (count > 0 ? BOUNDARY_SENTENCE : BOUNDARY_PARAGRAPH)) {
            return false;
        }
    }
    const size_t smaller = MIN(phrase_size(before), phrase_size(after));
    return count <= LONGEST_BRIDGE && (count <= 1 || count <= smaller);
}

static DiffPhrases join_phrases(const Phrasing *words, const DiffPhrases *phrases) {
    DiffPhrases joined = {0};
    for (size_t i = 0; i < phrases->len; i++) {
        DiffPhrase phrase = phrases->at[i];
        phrase.figure = phrase.kind == STRETCH_CHANGED && changes_figure(words, &phrase);
        add_phrase(words->arena, &joined, phrase);
        while (joined.len >= 3 && bridges(words, &LAST(&joined) - 2, &LAST(&joined) - 1, &LAST(&joined))) {
            joined.len -= 2;
            add_phrase(words->arena, &joined, joined.at[joined.len + 1]);
        }
    }
    return joined;
}

// The first token from `at` to `last` that starts a paragraph, or UNALIGNED.
static uint32_t next_paragraph(const DiffWording *wording, uint32_t at, uint32_t last) {
    while (at <= last && boundary_score(wording, at) != BOUNDARY_PARAGRAPH) {
        at++;
    }
    return at <= last ? at : UNALIGNED;
}

static void add_part(const Phrasing *words, DiffPhrases *parts, DiffPhrase part) {
    if (phrase_size(&part) > 0) {
        part.figure = changes_figure(words, &part);
        PUSH(words->arena, parts, part);
    }
}

// Where a change runs over a paragraph's end in both texts, it is a change to each paragraph.
static DiffPhrases part_at_paragraphs(const Phrasing *words, const DiffPhrases *phrases) {
    DiffPhrases parts = {0};
    for (size_t i = 0; i < phrases->len; i++) {
        DiffPhrase rest = phrases->at[i];
        for (uint32_t passed = 0; rest.kind == STRETCH_CHANGED; passed = 1) {
            const uint32_t old = next_paragraph(words->old, rest.old_from + passed, rest.old_to);
            const uint32_t new = next_paragraph(words->new, rest.new_from + passed, rest.new_to);
            if (old == UNALIGNED || new == UNALIGNED) {
                break;
            }
            add_part(words, &parts, (DiffPhrase){rest.old_from, old, rest.new_from, new, STRETCH_CHANGED});
            rest.old_from = old;
            rest.new_from = new;
        }
        if (rest.old_from == phrases->at[i].old_from && rest.new_from == phrases->at[i].new_from) {
            PUSH(words->arena, &parts, rest);
        } else {
            add_part(words, &parts, rest);
        }
    }
    return parts;
}

DiffPhrases phrases_tidy(const Phrasing *words, DiffPhrases *phrases) {
    slide_all(words, phrases);
    widen_hyphens(words, phrases);
    forgive_hyphens(words, phrases);
    const DiffPhrases joined = join_phrases(words, phrases);
    return part_at_paragraphs(words, &joined);
}
