// One question of `emend review`: the entry, the place, the candidates, and the answer.
#include "cli/review.h"
#include "core/unicode.h"
#include "fixes/parse.h"

#include <stdio.h>

typedef struct Key {
    char letter;
    const char *help;
    const char *prompt; // for the text that it needs, if any
} Key;

static const Key KEYS[] = {
    {'y', "it is right as it is", NULL},
    {'w', "type the word that was meant", "The word"},
    {'e', "reword the entry", "The instruction, such as: 9.2: Change \"old\" to \"new\""},
    {'p', "give it another place", "The address, such as: page 13, para 2"},
    {'c', "say which of the page's paragraphs the sheet means", "Its number in 'emend show', or its first words"},
    {'b', "correct a misread word of the book", "The correction, such as: 9.2: Change \"tum\" to \"turn\""},
    {'n', "keep the entry as a note, word for word", NULL},
    {'s', "skip the entry: leave it out for good", NULL},
    {'l', "leave it for later (so does an empty line)", NULL},
    {'q', "quit; every answer so far is saved", NULL},
    {'?', "show this help", NULL},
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

// Messages have made their own text safe, and may have colours.
static void show_log(Ctx *ctx) {
    fputs(messages_text(ctx->arena, ctx->log).p, stdout);
    fflush(stdout);
    ctx->log->len = 0;
}

static size_t count_choices(const Question *question) {
    return question->suspect ? question->suspect->likely.len : question->outcome->candidates.len;
}

static void show_question(Ctx *ctx, const Question *question) {
    const Outcome *outcome = question->outcome;
    if (question->matter == MATTER_UNSETTLED) {
        amend_report_outcome(ctx, outcome, false);
    } else if (question->matter == MATTER_SUSPECT) {
        amend_report_suspect(ctx, outcome, question->suspect, true);
    } else {
        amend_report_position(ctx, outcome);
    }
    show_log(ctx);
    review_say(ctx->arena, "%s", count_choices(question) ? "\n" : "");
    for (size_t i = 0; i < count_choices(question); i++) {
        if (question->suspect) {
            review_say(ctx->arena, "  %zu) %.*s\n", i + 1, FMT(question->suspect->likely.at[i]));
            continue;
        }
        const Candidate *candidate = &outcome->candidates.at[i];
        if (candidate->edit->op == OP_ATTACH) {
            review_say(ctx->arena, "  %zu) %.*s\n", i + 1, FMT(candidate->instruction));
            continue;
        }
        review_say(ctx->arena, "  %zu) %.*s (%.*s:%u)\n     - %.*s\n     + %.*s\n", i + 1,
                   FMT(address_text(ctx->arena, &candidate->edit->address)), FMT(candidate->where.file),
                   candidate->where.line, FMT(candidate->before), FMT(candidate->after));
    }
}

static bool counts_paragraphs(const Edit *edit) {
    const Step *paragraph = address_step(&edit->address, UNIT_PARAGRAPH);
    return paragraph && paragraph > edit->address.at && paragraph[-1].unit == UNIT_PAGE && paragraph->first > 0;
}

static bool is_offered(const Question *question, char letter) {
    static const char *const offered[] = {
        [MATTER_UNSETTLED] = "epcbnslq?", [MATTER_SUSPECT] = "ywlq?", [MATTER_POSITION] = "yepcnslq?"};
    return is_one_of(letter, offered[question->matter]) &&
           (letter != 'c' || counts_paragraphs(question->outcome->edit));
}

static void show_prompt(Arena *arena, const Question *question, size_t number, size_t total) {
    static const char *const verbs[] = {[MATTER_UNSETTLED] = "Settle this edit",
                                        [MATTER_SUSPECT] = "Which word is meant",
                                        [MATTER_POSITION] = "Is this right"};
    Buf keys = {.arena = arena};
    if (count_choices(question)) {
        buf_format(&keys, count_choices(question) > 1 ? ",1-%zu" : ",%zu", count_choices(question));
    }
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (is_offered(question, KEYS[i].letter)) {
            buf_format(&keys, ",%c", KEYS[i].letter);
        }
    }
    review_say(arena, "\n(%zu/%zu) %s [%.*s]? ", number, total, verbs[question->matter],
               FMT(str_from(buf_str(&keys), 1)));
}

static void show_help(Arena *arena, const Question *question) {
    review_say(arena, "%s", count_choices(question) ? "1 - take the candidate of that number\n" : "");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (is_offered(question, KEYS[i].letter)) {
            review_say(arena, "%c - %s\n", KEYS[i].letter, KEYS[i].help);
        }
    }
    review_say(arena, "Words after the answer are saved as its reason: s the map has this right\n");
}

static void choose(const Question *question, size_t index, Fix *fix) {
    if (question->suspect) {
        fix->kind = FIX_WORD;
        fix->text = question->suspect->likely.at[index];
    } else {
        fix->kind = FIX_READ;
        fix->text = question->outcome->candidates.at[index].instruction;
    }
}

static void name_paragraph(const Edit *edit, Fix *fix) {
    int64_t number;
    const bool counted = str_to_int(fix->text, &number) && number > 0 && number < INT32_MAX;
    fix->paragraph = (ParagraphFix){
        .page = address_step(&edit->address, UNIT_PAGE)->name,
        .sheet_paragraph = address_step(&edit->address, UNIT_PARAGRAPH)->first,
        .book_paragraph = counted ? (int32_t)number : 0,
        .begins = counted ? S("") : str_trim_set(fix->text, "\""),
    };
}

// False if the text that the key needs was not given.
static bool press(Arena *arena, const Question *question, const Key *key, Fix *fix) {
    static const FixKind kinds[] = {FIX_CONFIRM,   FIX_WORD, FIX_READ, FIX_PLACE,
                                    FIX_PARAGRAPH, FIX_BASE, FIX_NOTE, FIX_SKIP};
    fix->kind = kinds[key - KEYS];
    if (key->prompt) {
        review_say(arena, "%s\n> ", key->prompt);
        if (!read_line(arena, &fix->text) || fix->text.len == 0) {
            return false;
        }
    }
    if (fix->kind == FIX_PARAGRAPH) {
        name_paragraph(question->outcome->edit, fix);
    }
    return true;
}

// An answer that would spoil the fixes file is not saved.
static bool reads_back(Ctx *ctx, const Fix *fix) {
    const Str text = str_format(ctx->arena, "emend fixes 1\n\n%.*s", FMT(fix_text(ctx->arena, fix)));
    Fixes trial = {0};
    if (utf8_invalid_at(text) != NOT_FOUND) {
        review_say(ctx->arena, "Not saved: the answer is not UTF-8.\n");
        return false;
    }
    Ctx quiet = ctx_trial(ctx, ctx->arena);
    if (fixes_parse(&quiet, S("answer"), text, &trial)) {
        return true;
    }
    // The place of the fault is in a file that the user has not seen.
    review_say(ctx->arena, "Not saved: %s.\n", quiet.log->at[0].text);
    return false;
}

static const Key *key_for(const Question *question, Str word) {
    for (size_t i = 0; i < COUNT_OF(KEYS) && word.len == 1; i++) {
        if (KEYS[i].letter == to_lower(word.p[0]) && is_offered(question, KEYS[i].letter)) {
            return &KEYS[i];
        }
    }
    return NULL;
}

Answer review_ask(Ctx *ctx, const Question *question, size_t number, size_t total, Fix *fix) {
    Arena *arena = ctx->arena;
    show_question(ctx, question);
    for (;;) {
        Str line;
        show_prompt(arena, question, number, total);
        if (!read_line(arena, &line)) {
            review_say(arena, "\n");
            return ANSWER_QUIT;
        }
        const Str word = str_next_word(&line);
        const Key *key = key_for(question, word);
        int64_t choice;
        *fix = (Fix){.sheet = question->result->sheet, .edit = question->outcome->edit, .reason = str_trim(line)};
        fix->wrong = question->suspect ? question->suspect->word : S("");
        if (word.len == 0 || (key && is_one_of(key->letter, "lq"))) {
            return key && key->letter == 'q' ? ANSWER_QUIT : ANSWER_LATER;
        }
        if (str_to_int(word, &choice) && choice >= 1 && choice <= (int64_t)count_choices(question)) {
            choose(question, (size_t)choice - 1, fix);
        } else if (!key) {
            review_say(arena, "'%.*s' is no answer to this question; ? lists them.\n",
                       FMT(utf8_shorten(arena, word, 20)));
            continue;
        } else if (key->letter == '?') {
            show_help(arena, question);
            continue;
        } else if (!press(arena, question, key, fix)) {
            continue;
        }
        if (reads_back(ctx, fix)) {
            return ANSWER_FIX;
        }
    }
}
