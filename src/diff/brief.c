#include "diff/brief.h"

#include "core/words.h"
#include "doc/sentence.h"

enum { CONTEXT_WORDS = 14, LONGEST_CLAUSE = 32 }; // the second in words: the rest of a sentence that is given whole
enum { FEWEST_CUT = 56, LOOK_AROUND = 600 };      // in bytes

// Where the words end that are given after a change.
static size_t head_end(Arena *arena, Str words) {
    const Str line = str_slice(words, 0, MIN(str_find_char(words, '\n'), LOOK_AROUND));
    const Ranges sentences = sentences_of(arena, line, 0);
    const size_t end = sentences.len > 0 ? sentences.at[0].to : 0;
    if (word_count(str_slice(line, 0, end), LONGEST_CLAUSE) <= LONGEST_CLAUSE) {
        return end;
    }
    Str rest = line;
    for (size_t count = 0; count < CONTEXT_WORDS; count++) {
        str_next_word(&rest);
    }
    return line.len - rest.len;
}

// Where those start that are given before one.
static size_t tail_start(Arena *arena, Str words) {
    const size_t near = words.len - MIN(words.len, LOOK_AROUND);
    const Ranges sentences = sentences_of(arena, words, MAX(str_rfind_char(words, '\n') + 1, near));
    const size_t start = sentences.len > 0 ? LAST(&sentences).from : words.len;
    if (word_count(str_from(words, start), LONGEST_CLAUSE) <= LONGEST_CLAUSE) {
        return start;
    }
    size_t at = words.len;
    for (size_t count = 0; count < CONTEXT_WORDS; count++) {
        at = str_rfind_char(str_slice(words, 0, at), ' ');
    }
    return at + 1;
}

// The bytes [from, to) of unchanged words that are left out, and what stands for them. Empty if none are.
typedef struct Omission {
    size_t from, to;
    Str mark;
} Omission;

static Omission omission_in(Arena *arena, Str words, bool start, bool end) {
    const size_t head = start ? head_end(arena, words) : 0;
    const size_t tail = end ? tail_start(arena, words) : words.len;
    if (tail < head + FEWEST_CUT) { // a few words read better than a mark for them
        return (Omission){0};
    }
    const char *before = start && words.p[head] == '\n' ? "\n" : " ";
    const char *after = end && words.p[tail - 1] == '\n' ? "\n" : " ";
    return (Omission){head, tail, str_format(arena, "%s…%s", start ? before : "", end ? after : "")};
}

Str context_of(Arena *arena, Str words, bool start, bool end) {
    const Omission omission = omission_in(arena, words, start, end);
    return str_format(arena, "%.*s%.*s%.*s", FMT(str_slice(words, 0, omission.from)), FMT(omission.mark),
                      FMT(str_from(words, omission.to)));
}

static void add_same(Arena *arena, Stretches *brief, Str words, Str styles) {
    if (words.len > 0) {
        PUSH(arena, brief, (Stretch){STRETCH_SAME, words, words, .old_styles = styles, .new_styles = styles});
    }
}

// Adds the unchanged stretches from `*at` on, and moves past them.
static void add_unchanged(Arena *arena, Stretches *brief, const Stretches *stretches, size_t *at) {
    Buf text = {.arena = arena};
    Buf styles = {.arena = arena};
    const bool is_first = *at == 0;
    for (; *at < stretches->len && stretches->at[*at].kind != STRETCH_CHANGED; ++*at) {
        const Stretch *stretch = &stretches->at[*at];
        buf_add(&text, stretch_gap(stretch));
        buf_repeat(&styles, '\0', text.len - styles.len);
        buf_add(&text, stretch->new);
        buf_add(&styles, str_slice(stretch->new_styles, 0, stretch->new.len));
    }
    const bool is_last = *at == stretches->len;
    const Str words = buf_str(&text);
    const Omission omission = omission_in(arena, words, !is_first || is_last, !is_last);
    add_same(arena, brief, str_slice(words, 0, omission.from), buf_str(&styles));
    add_same(arena, brief, omission.mark, S(""));
    add_same(arena, brief, str_from(words, omission.to), str_from(buf_str(&styles), omission.to));
}

Stretches stretches_in_brief(Arena *arena, const Stretches *stretches) {
    Stretches brief = {0};
    for (size_t at = 0; at < stretches->len;) {
        if (stretches->at[at].kind == STRETCH_CHANGED) {
            PUSH(arena, &brief, stretches->at[at]);
            at++;
        } else {
            add_unchanged(arena, &brief, stretches, &at);
        }
    }
    return brief;
}
