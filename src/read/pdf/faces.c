// Gives words their size, style and order of drawing from the output of `pdftohtml -xml`.
//
// That program drops some characters, so it only lends hints to the words that pdftotext found in the same place.
#include "core/pattern.h"
#include "read/pdf/markup.h"
#include "read/pdf/signs.h"

enum { AFTER_SPACE = 0x80 }; // beside a style
enum { MOST_FACES = 4096, MOST_TRIES = 200, MOST_SNIPPET_BYTES = 2000 };

typedef struct Face {
    float size;
    uint16_t style;
    bool small_capitals, dingbats;
    bool recognised; // the invisible font of an OCR layer
} Face;

// One <text> element, without its spaces.
typedef struct Snippet {
    PdfBox box;
    uint32_t order;
    uint16_t face;
    Buf text;
    Buf styles; // one for each byte of the text
    size_t used;
} Snippet;

typedef struct FaceReader {
    Arena scratch;
    Face *faces;
    VEC(Snippet) snippets;
    size_t recognised; // words
} FaceReader;

// Of a font's family, after the letters that mark a subset. pdftohtml knows only "Bold", "Italic" and "Oblique".
PATTERN(BOLD, "(?i)Bold|Black|Heavy|Demi|CMBX|SFBX|CMSSBX|-Bd|^(?!.*Medium).*-Medi");
PATTERN(ITALIC, "(?i:Ital|Slant|Obli|CMTI|CMSL|SFTI|CMBXTI)|-It$");

PATTERN(SMALL_CAPITALS, "(?i:Small ?Cap)|SC(?:\\d|$|-)|Caps$|CMCSC|SFCC");

PATTERN(DINGBATS, "(?i)Dingbat|Wingding|Webding");

static uint16_t face_of(const Markup *tag, Str key) {
    float id = tag_number(tag, key);
    return id >= 0 && id < MOST_FACES - 1 ? (uint16_t)(id + 1) : 0;
}

static void read_face(FaceReader *reader, const Markup *tag) {
    Str family = tag_value(tag, S("family=\""));
    family = str_at(family, 6) == '+' ? str_from(family, 7) : family;
    Face face = {tag_number(tag, S("size=\"")) / PDF_FACE_ZOOM,
                 .recognised = str_ifind(family, S("GlyphLess")) != NOT_FOUND};
    face.style |= pattern_find(&BOLD, family, 0, NULL) ? STYLE_BOLD : 0;
    face.style |= pattern_find(&ITALIC, family, 0, NULL) ? STYLE_ITALIC : 0;
    face.small_capitals = pattern_find(&SMALL_CAPITALS, family, 0, NULL);
    face.dingbats = pattern_find(&DINGBATS, family, 0, NULL);
    uint16_t id = face_of(tag, S("id=\""));
    if (id) {
        reader->faces[id] = face;
    }
}

static void add_text(FaceReader *reader, Snippet *snippet, Str written, uint16_t style) {
    Str text = tag_text(&reader->scratch, written);
    for (size_t i = 0; i < text.len && snippet->text.len < MOST_SNIPPET_BYTES; i++) {
        if (text.p[i] != ' ') {
            buf_char(&snippet->text, text.p[i]);
            const bool after_space = i > 0 && text.p[i - 1] == ' ';
            buf_char(&snippet->styles, (char)(style | (after_space ? AFTER_SPACE : 0)));
        }
    }
}

static void read_snippet(FaceReader *reader, Markup tag, Str *rest) {
    Snippet snippet = {.face = face_of(&tag, S("font=\"")), .text = {&reader->scratch}, .styles = {&reader->scratch}};
    float x = tag_number(&tag, S("left=\"")) / PDF_FACE_ZOOM;
    float y = tag_number(&tag, S("top=\"")) / PDF_FACE_ZOOM;
    float x2 = x + tag_number(&tag, S("width=\"")) / PDF_FACE_ZOOM;
    float y2 = y + tag_number(&tag, S("height=\"")) / PDF_FACE_ZOOM;
    snippet.box = (PdfBox){fminf(x, x2), fminf(y, y2), fmaxf(x, x2), fmaxf(y, y2)};
    snippet.order = (uint32_t)reader->snippets.len + 1;
    uint16_t style = 0;
    do {
        bool closes = str_at(tag.name, 0) == '/';
        Str name = str_from(tag.name, closes);
        uint16_t bit = (str_eq(name, S("b")) ? STYLE_BOLD : 0) | (str_eq(name, S("i")) ? STYLE_ITALIC : 0);
        style = closes ? style & ~bit : style | bit;
        add_text(reader, &snippet, tag.text, style);
    } while (tag_next(rest, &tag) && !str_eq(tag.name, S("/text")));
    PUSH(&reader->scratch, &reader->snippets, snippet);
}

static int by_middle(const void *a, const void *b) {
    const Snippet *x = a, *y = b;
    int order = compare_floats(box_middle(x->box), box_middle(y->box));
    order = order ? order : compare_floats(x->box.left, y->box.left);
    return order ? order : (x->order > y->order) - (x->order < y->order);
}

static size_t first_from(const FaceReader *reader, float y) {
    size_t low = 0, high = reader->snippets.len;
    while (low < high) {
        size_t mid = low + (high - low) / 2;
        if (box_middle(reader->snippets.at[mid].box) < y) {
            low = mid + 1;
        } else {
            high = mid;
        }
    }
    return low;
}

// How far the word stands from where the snippet would have it; infinite if that does not have it at all.
static float misfit(const Snippet *snippet, PdfBox box, Str word) {
    const Str text = {snippet->text.p, snippet->text.len};
    float least = INFINITY;
    for (size_t at = 0, found; (found = str_find(str_from(text, at), word)) != NOT_FOUND; at += found + 1) {
        const float left = snippet->box.left + box_width(snippet->box) * (float)(at + found) / (float)text.len;
        least = MIN(least, fabsf(left - box.left));
    }
    return least;
}

// Whether `rival` is the better for a word that both cover. Lines may lie over each other, so the words decide first.
static bool fits_better(const Snippet *rival, const Snippet *best, PdfBox box, Str word, bool covers_more) {
    const float own = misfit(rival, box, word), other = misfit(best, box, word);
    const bool are_level =
        fabsf(box_middle(rival->box) - box_middle(best->box)) < 1 && box_shared(rival->box, best->box) > box_area(box);
    return isinf(own) != isinf(other) || (are_level && own != other) ? own < other : covers_more;
}

// The snippet that covers most of the box.
static Snippet *snippet_at(const FaceReader *reader, PdfBox box, Str word) {
    float reach = (box.bottom - box.top) * 0.6F;
    Snippet *best = NULL;
    float most = 0;
    size_t from = first_from(reader, box_middle(box) - reach);
    for (size_t i = from; i < MIN(reader->snippets.len, from + MOST_TRIES); i++) {
        Snippet *snippet = &reader->snippets.at[i];
        float off = box_middle(snippet->box) - box_middle(box);
        if (off > reach) {
            break;
        }
        float shared = fminf(box.right, snippet->box.right) - fmaxf(box.left, snippet->box.left);
        float score = shared * (reach - fabsf(off) + 0.1F);
        if (score > 0 && (!best || fits_better(snippet, best, box, word, score > most))) {
            most = score;
            best = snippet;
        }
    }
    return best;
}

// The style of the word's first letter or digit. A word that is not there takes that of the place reached.
static uint16_t take_style(Snippet *snippet, Word *word) {
    Str text = {snippet->text.p, snippet->text.len};
    if (!text.len) {
        return 0;
    }
    const uint8_t *styles = (const uint8_t *)snippet->styles.p;
    size_t found = str_find(str_from(text, snippet->used), word->text);
    size_t at = found == NOT_FOUND ? str_find(text, word->text) : snippet->used + found;
    if (at == NOT_FOUND) {
        return styles[MIN(snippet->used, text.len - 1)] & ~AFTER_SPACE;
    }
    // Some makers put a space into a ligature.
    const bool after_ligature =
        at >= 2 && str_in(str_slice(text, at - 2, at), "fi fl ff ft th") && is_lower(word->text.p[0]);
    word->is_spaced = found == 0 && styles[at] & AFTER_SPACE && is_alnum(word->text.p[0]) && !after_ligature;
    snippet->used = at + word->text.len;
    while (at + 1 < snippet->used && !is_alnum(text.p[at])) {
        at++;
    }
    return styles[at] & ~AFTER_SPACE;
}

static void lend_hints(FaceReader *reader, PdfPage *scan) {
    sort_items(reader->snippets.at, reader->snippets.len, sizeof(Snippet), by_middle);
    for (size_t i = 0; i < scan->words.len; i++) {
        Word *word = &scan->words.at[i];
        PdfBox box = {word->shown.left + scan->shift_x, word->shown.top + scan->shift_y,
                      word->shown.right + scan->shift_x, word->shown.bottom + scan->shift_y};
        Snippet *snippet = snippet_at(reader, box, word->text);
        if (snippet) {
            const Face *face = &reader->faces[snippet->face];
            word->face = snippet->face;
            word->order = snippet->order;
            word->size = face->size;
            word->in_small_capitals = face->small_capitals;
            // Such a font codes its shapes as letters.
            const bool starts_line = i == 0 || word[-1].strand != word->strand;
            word->text =
                face->dingbats && starts_line && word->text.len == 1 && is_alpha(word->text.p[0]) ? S("•") : word->text;
            word->style = take_style(snippet, word) | face->style;
            reader->recognised += face->recognised;
        }
    }
}

// A style that most of the book has is no emphasis.
static void drop_common_styles(Layout *layout, size_t total) {
    for (unsigned style = STYLE_BOLD; style <= STYLE_ITALIC; style <<= 1) {
        size_t count = 0;
        for (size_t s = 0; s < layout->scans.len; s++) {
            for (size_t i = 0; i < layout->scans.at[s].words.len; i++) {
                count += (layout->scans.at[s].words.at[i].style & style) != 0;
            }
        }
        for (size_t s = 0; count * 10 > total * 8 && s < layout->scans.len; s++) {
            for (size_t i = 0; i < layout->scans.at[s].words.len; i++) {
                layout->scans.at[s].words.at[i].style &= (uint16_t)~style;
            }
        }
    }
}

// Other makers of OCR use ordinary fonts, but guess the size anew from line to line.
static bool sizes_waver(const Layout *layout) {
    size_t pairs = 0, changes = 0;
    for (size_t s = 0; s < layout->scans.len; s++) {
        const Words *words = &layout->scans.at[s].words;
        for (size_t i = 3; i + 2 < words->len; i++) {
            const Word *word = &words->at[i];
            bool opens_line = word[-1].strand != word->strand && word[-1].block == word->block;
            bool both_long = word[-3].strand == word[-1].strand && word[2].strand == word->strand;
            if (opens_line && both_long && rune_is_lower(rune_at(word->text, 0))) {
                pairs++;
                changes += fabsf(word[1].size - word[-2].size) > word[1].size * 0.02F;
            }
        }
    }
    return pairs >= 20 && changes * 10 > pairs * 3;
}

void pdf_read_faces(Layout *layout, Str xml) {
    FaceReader reader = {.faces = NEW_ARRAY(layout->arena, Face, MOST_FACES)};
    size_t page = 0, total = 0;
    for (Markup tag; page < layout->scans.len && tag_next(&xml, &tag);) {
        if (str_eq(tag.name, S("text"))) {
            read_snippet(&reader, tag, &xml);
        } else if (str_eq(tag.name, S("fontspec"))) {
            read_face(&reader, &tag);
        } else if (str_eq(tag.name, S("/page"))) {
            total += layout->scans.at[page].words.len;
            lend_hints(&reader, &layout->scans.at[page++]);
            memset(&reader.snippets, 0, sizeof reader.snippets);
            arena_reset(&reader.scratch);
        }
    }
    arena_free(&reader.scratch);
    drop_common_styles(layout, total);
    layout->rough = reader.recognised * 2 > total || sizes_waver(layout);
}
