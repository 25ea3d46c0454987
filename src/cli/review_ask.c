#include "cli/review.h"
#include "core/unicode.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Key {
    char letter;
    const char *fix; // its kind; NULL for a key that every question takes
    const char *help;
    const char *prompt; // for the text that it needs, if any
} Key;

static const Key KEYS[] = {
    {'y', "confirm", "it is right as it is", NULL},
    {'w', "word", "type the word that was meant", "The word"},
    {'e', "read", "reword the entry", "The instruction, such as: 9.2: Change \"old\" to \"new\""},
    {'p', "place", "give it another place", "The address, such as: page 13, para 2"},
    {'c', "paragraph", "say which of the page's paragraphs the sheet means",
     "Its number in 'emend show', or its first words"},
    {'b', "base", "correct a misread word of the book", "The correction, such as: 9.2: Change \"tum\" to \"turn\""},
    {'n', "note", "keep the entry as a note, word for word", NULL},
    {'s', "skip", "skip the entry: leave it out for good", NULL},
    {'l', NULL, "leave it for later (so does an empty line)", NULL},
    {'q', NULL, "quit; every answer so far is saved", NULL},
    {'?', NULL, "show this help", NULL},
};

void review_say(Arena *arena, const char *format, ...) {
    Buf text = {.arena = arena};
    Buf out = {.arena = arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    buf_printable(&out, buf_str(&text));
    fputs(buf_str(&out).p, stdout);
    fflush(stdout);
}

// False at the end of the input.
static bool read_line(Arena *arena, Str *line) {
    Buf text = {.arena = arena};
    int c;
    while ((c = getchar()) != EOF && c != '\n') {
        buf_char(&text, (char)c);
    }
    *line = str_trim(buf_str(&text));
    return c != EOF || line->len > 0;
}

static size_t count_choices(const emend_question *question) {
    size_t count = 0;
    while (question->proposals[count]) {
        count++;
    }
    return count;
}

void review_show(Arena *arena, const emend_question *question) {
    Buf shown = {.arena = arena};
    for (size_t i = 0; question->messages[i]; i++) {
        message_render(question->messages[i], takes_colour(STDOUT_FILENO), &shown);
    }
    fputs(buf_str(&shown).p, stdout); // messages have made their own text safe
    review_say(arena, "%s", question->proposals[0] ? "\n" : "");
    for (size_t i = 0; question->proposals[i]; i++) {
        const emend_proposal *proposal = question->proposals[i];
        if (*proposal->before || *proposal->after) {
            review_say(arena, "  %zu) %s (%s:%u)\n     - %s\n     + %s\n", i + 1, proposal->place, proposal->file,
                       proposal->line, proposal->before, proposal->after);
        } else {
            review_say(arena, "  %zu) %s\n", i + 1, proposal->text);
        }
    }
}

static bool is_offered(const emend_question *question, const Key *key) {
    return !key->fix || str_in(str_of(key->fix), question->fixes);
}

static const char *what_is_asked(const emend_question *question) {
    if (strcmp(question->matter, "suspect") == 0) {
        return "Which word is meant";
    }
    return strcmp(question->matter, "position") == 0 ? "Is this right" : "Settle this edit";
}

static void show_prompt(Arena *arena, const emend_question *question, size_t number, size_t total) {
    Buf keys = {.arena = arena};
    if (count_choices(question)) {
        buf_format(&keys, count_choices(question) > 1 ? ",1-%zu" : ",%zu", count_choices(question));
    }
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (is_offered(question, &KEYS[i])) {
            buf_format(&keys, ",%c", KEYS[i].letter);
        }
    }
    review_say(arena, "\n(%zu/%zu) %s [%.*s]? ", number, total, what_is_asked(question),
               FMT(str_from(buf_str(&keys), 1)));
}

static void show_help(Arena *arena, const emend_question *question) {
    review_say(arena, "%s", count_choices(question) ? "1 - take the candidate of that number\n" : "");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (is_offered(question, &KEYS[i])) {
            review_say(arena, "%c - %s\n", KEYS[i].letter, KEYS[i].help);
        }
    }
    review_say(arena, "Words after the answer are saved as its reason: s the map has this right\n");
}

static const Key *key_for(const emend_question *question, Str word) {
    for (size_t i = 0; i < COUNT_OF(KEYS) && word.len == 1; i++) {
        if (KEYS[i].letter == to_lower(word.p[0]) && is_offered(question, &KEYS[i])) {
            return &KEYS[i];
        }
    }
    return NULL;
}

// False if the text that the key needs was not given.
static bool press(Arena *arena, const Key *key, emend_option *fix) {
    Str text = {0};
    if (key->prompt) {
        review_say(arena, "%s\n> ", key->prompt);
        if (!read_line(arena, &text) || text.len == 0) {
            return false;
        }
    }
    *fix = (emend_option){key->fix, str_c(arena, text)};
    return true;
}

Answer review_ask(Arena *arena, const emend_question *question, size_t number, size_t total, emend_option *fix) {
    for (;;) {
        Str line;
        show_prompt(arena, question, number, total);
        if (!read_line(arena, &line)) {
            review_say(arena, "\n");
            return ANSWER_QUIT;
        }
        const Str word = line.len ? str_next_word(&line) : S("l");
        const Key *key = key_for(question, word);
        int64_t choice;
        fix[1] = (emend_option){"wrong", question->word};
        fix[2] = (emend_option){"why", str_c(arena, str_trim(line))};
        if (str_to_int(word, &choice) && choice >= 1 && choice <= (int64_t)count_choices(question)) {
            fix[0] = question->proposals[choice - 1]->fix[0];
            return ANSWER_FIX;
        }
        if (!key) {
            review_say(arena, "'%.*s' is no answer to this question; ? lists them.\n",
                       FMT(utf8_shorten(arena, word, 20)));
        } else if (key->letter == '?') {
            show_help(arena, question);
        } else if (!key->fix) {
            return key->letter == 'q' ? ANSWER_QUIT : ANSWER_LATER;
        } else if (press(arena, key, &fix[0])) {
            return ANSWER_FIX;
        }
    }
}
