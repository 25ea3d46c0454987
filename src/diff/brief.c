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

Str context_of(Arena *arena, Str words, bool start, bool end) {
    const size_t head = start ? head_end(arena, words) : 0;
    const size_t tail = end ? tail_start(arena, words) : words.len;
    if (tail < head + FEWEST_CUT) { // a few words read better than a mark for them
        return words;
    }
    const char *before = start && !end && words.p[head] == '\n' ? "\n" : " ";
    const char *after = end && words.p[tail - 1] == '\n' ? "\n" : " ";
    return str_format(arena, "%.*s%s…%s%.*s", FMT(str_slice(words, 0, head)), start ? before : "", end ? after : "",
                      FMT(str_from(words, tail)));
}

Stretches stretches_in_brief(Arena *arena, const Stretches *stretches) {
    Stretches brief = {0};
    for (size_t i = 0; i < stretches->len;) {
        if (stretches->at[i].kind == STRETCH_CHANGED) {
            PUSH(arena, &brief, stretches->at[i]);
            i++;
            continue;
        }
        Buf same = {.arena = arena};
        for (; i < stretches->len && stretches->at[i].kind != STRETCH_CHANGED; i++) {
            buf_add(&same, stretch_gap(&stretches->at[i]));
            buf_add(&same, stretches->at[i].new);
        }
        const bool is_last = i == stretches->len;
        const Str words = context_of(arena, buf_str(&same), brief.len > 0 || is_last, !is_last);
        PUSH(arena, &brief, (Stretch){STRETCH_SAME, words, words});
    }
    return brief;
}
