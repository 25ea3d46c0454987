#include "amend/vocabulary.h"

#include "amend/match.h"
#include "core/suggest.h"

enum { LONGEST = 31, MOST_LIKELY = 3 };

typedef struct Word {
    Str text;       // as first met
    uint32_t hash;  // of its lower case
    uint32_t count; // 0 in an empty slot
    bool has_lower; // it stands somewhere without a capital
} Word;

// Its own table, since every word of the book passes through it and none may be copied.
struct Vocabulary {
    Word *slots;
    size_t len, cap;
    Map judged; // words that the book lacks, to Strs
};

static bool is_letter(char c) { return is_alpha(c) || (unsigned char)c >= 0x80; }

static uint32_t mix(uint32_t hash, char c) { return (hash ^ (uint32_t)(c | 0x20)) * 16777619U; }

static uint32_t hash_of(Str word) {
    uint32_t hash = 0;
    for (size_t i = 0; i < word.len; i++) {
        hash = mix(hash, word.p[i]);
    }
    return hash;
}

static Word *slot_for(const Vocabulary *words, Str text, uint32_t hash) {
    for (size_t i = hash ^ (hash >> 15);; i++) {
        Word *word = &words->slots[i & (words->cap - 1)];
        if (word->count == 0 || (word->hash == hash && word->text.len == text.len)) {
            return word;
        }
    }
}

static void grow(Arena *arena, Vocabulary *words) {
    const Vocabulary old = *words;
    words->cap = MAX(old.cap * 4, 1024);
    words->slots = NEW_ARRAY(arena, Word, words->cap);
    for (size_t i = 0; i < old.cap; i++) {
        if (old.slots[i].count) {
            *slot_for(words, old.slots[i].text, old.slots[i].hash) = old.slots[i];
        }
    }
}

static void add_words(Arena *arena, Vocabulary *words, Str text) {
    for (const char *at = text.p, *end = text.p + text.len; at < end; at++) {
        const char *start = at;
        uint32_t hash = 0;
        for (; at < end && (unsigned char)((*at | 0x20) - 'a') < 26; at++) {
            hash = mix(hash, *at);
        }
        if (at - start < 2) {
            continue;
        }
        Word *word = slot_for(words, (Str){start, (size_t)(at - start)}, hash);
        word->has_lower = word->has_lower || is_lower(*start);
        if (word->count++ == 0) {
            word->text = (Str){start, (size_t)(at - start)};
            word->hash = hash;
            if (++words->len * 2 > words->cap) {
                grow(arena, words);
            }
        }
    }
}

static Vocabulary *vocabulary_of(Job *job) {
    Arena *arena = job->doc->arena;
    if (!job->amender->vocabulary) {
        Vocabulary *words = NEW(arena, Vocabulary);
        grow(arena, words);
        for (const Block *block = job->doc->first; block; block = block_walk(block)) {
            bool broken = false;
            for (const Span *span = block->spans; span; span = span->next) {
                broken = broken || span->flags & SPAN_BROKEN;
            }
            if (broken && !block->born) {
                add_words(arena, words, block_text(arena, block, STAGE_PRINTED));
            }
            for (const Span *span = block->spans; span && !broken && !block_top(block)->born; span = span->next) {
                add_words(arena, words, span->born && span->born->layer->kind != LAYER_FIXES ? S("") : span->text);
            }
        }
        job->amender->vocabulary = words;
    }
    return job->amender->vocabulary;
}

static const Word *lookup(const Vocabulary *words, Str text) {
    const Word *word = slot_for(words, text, hash_of(text));
    return word->count && str_ieq(word->text, text) ? word : NULL;
}

bool vocabulary_is_name(Job *job, Str word) {
    const Word *found = lookup(vocabulary_of(job), word);
    return found && !found->has_lower && !is_common_word(word);
}

// Short everyday words are all a letter from one another, and a small book lacks many of them.
static bool is_everyday(Str word) {
    return is_common_word(word) ||
           str_in(word,
                  "able add after also apply back base been best both case come cost count deep did dice die does "
                  "done down draw else end even ever far fast few fire five foot form four free full gain get give "
                  "goes gone good had half hand have held her here hex him hit hold how into just keep last late "
                  "later least left less let lie like line list long lose loss lost low made make many mean more "
                  "most move much near need never new next nine none nor note now off old once only open other our "
                  "out over own part pass past pay per place play put rate read real rear rest roll rule run same "
                  "non pre say see set she shot show side since six slow some soon stay step still stop such take ten "
                  "test "
                  "their them there these those three too top turn two under unit upon use used very way well went "
                  "were what where which while who whole whose why wide will win work would yet you your");
}

// Whether two words differ only as forms of one word do: "horse", "horses", "horsed".
static bool are_forms(Str a, Str b) {
    const size_t stem = MAX(a.len, b.len) - 1;
    const bool endings = is_one_of(to_lower(str_at(a, stem)), "sdrny") || a.len == stem;
    return stem > 2 && str_ieq(str_slice(a, 0, stem), str_slice(b, 0, stem)) && endings &&
           (is_one_of(to_lower(str_at(b, stem)), "sdrny") || b.len == stem);
}

typedef VEC(const Word *) Words;

static int by_use(const void *a, const void *b) {
    const Word *left = *(const Word *const *)a;
    const Word *right = *(const Word *const *)b;
    return left->count != right->count ? (left->count < right->count ? 1 : -1) : str_compare(left->text, right->text);
}

// Every word of the book that one changed, added or dropped letter gives.
static Words neighbours(Arena *arena, const Vocabulary *words, Str word) {
    Words found = {0};
    char trial[LONGEST + 2];
    for (size_t at = 0; at <= word.len; at++) {
        memcpy(trial, word.p, at);
        for (int way = 0; way <= 2 * 26; way++) {
            const size_t put = way < 2 * 26;
            const size_t skipped = way >= 26;
            if (at + skipped > word.len) {
                break;
            }
            trial[at] = (char)('a' + way % 26);
            memcpy(trial + at + put, word.p + at + skipped, word.len - at - skipped);
            const Word *near = lookup(words, (Str){trial, word.len + put - skipped});
            if (near && near->text.len > 2 && (found.len == 0 || LAST(&found) != near)) {
                PUSH(arena, &found, near);
            }
        }
    }
    sort_items(found.at, found.len, sizeof *found.at, by_use);
    return found;
}

static Str in_case_of(Arena *arena, Str word, Str model) {
    char *text = str_c(arena, word);
    const bool capitals = is_upper(str_last(model));
    for (size_t i = 0; i < word.len; i++) {
        text[i] = (char)(capitals || (i == 0 && is_upper(model.p[0])) ? to_upper(text[i]) : to_lower(text[i]));
    }
    return str_of(text);
}

static Strs likely_for(Job *job, Vocabulary *words, Str word) {
    Arena *arena = job->doc->arena;
    void **slot = map_slot(arena, &words->judged, word);
    if (*slot) {
        return *(Strs *)*slot;
    }
    Strs *likely = NEW(arena, Strs);
    *slot = likely;
    const Words near = !is_everyday(word) ? neighbours(job->arena, words, word) : (Words){0};
    for (size_t i = 0; i < near.len; i++) {
        if (are_forms(word, near.at[i]->text)) {
            likely->len = 0;
            break;
        }
        if (likely->len < MOST_LIKELY) {
            PUSH(arena, likely, in_case_of(arena, near.at[i]->text, word));
        }
    }
    return *likely;
}

// The next word, with any stop or figure that has crept in between its letters: "J.S", "un1t".
static Str next_word(Str text, size_t *at) {
    while (*at < text.len && !is_letter(text.p[*at]) && !is_digit(text.p[*at])) {
        ++*at;
    }
    const size_t start = *at;
    while (is_letter(str_at(text, *at)) || is_digit(str_at(text, *at)) ||
           (str_at(text, *at) == '.' && is_alpha(str_at(text, *at + 1)))) {
        ++*at;
    }
    return str_slice(text, start, *at);
}

static bool is_checked(Str word, const Edit *edit) {
    size_t others = 0;
    for (size_t i = 0; i < word.len; i++) {
        others += is_alpha(word.p[i]) ? 0 : (unsigned char)word.p[i] >= 0x80 ? 2 : 1;
    }
    return word.len >= 3 && word.len <= LONGEST && others <= 1 && is_alpha(word.p[0]) && is_alpha(str_last(word)) &&
           str_find(edit->old_text, word) == NOT_FOUND && !str_in(word, "e.g i.e");
}

void vocabulary_check(Job *job, Outcome *outcome) {
    const Edit *edit = outcome->edit;
    Arena *arena = job->doc->arena;
    Map seen = {0};
    size_t at = 0;
    for (Str word = next_word(edit->new_text, &at); word.len; word = next_word(edit->new_text, &at)) {
        if (!is_checked(word, edit) || lookup(vocabulary_of(job), word)) {
            continue;
        }
        const Strs likely = likely_for(job, vocabulary_of(job), word);
        // An edit that mends a misprint brings a word one letter from it.
        const bool mends = count_words(edit->old_text) == 1 && count_words(edit->new_text) == 1 &&
                           edit_distance(without_stop(edit->old_text), word, 1) <= 1;
        if (likely.len && !mends && !map_get(&seen, word)) {
            *map_slot(job->arena, &seen, word) = outcome;
            PUSH(arena, &outcome->suspects, word);
            PUSH(arena, &outcome->doubts, (Suspect){word, likely});
        }
    }
}
