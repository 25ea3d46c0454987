// Finds which pages have pictures, from the output of `pdfimages -list`.
#include "read/pdf/layout.h"
#include "read/pdf/markup.h"

// page num type width height color comp bpc enc interp object ID x-ppi y-ppi size ratio
enum { PAGE, TYPE = 2, WIDTH, HEIGHT, OBJECT = 10, FIELDS = 16 };

typedef struct Image {
    size_t page;
    Str object;
    float width, height; // in points
} Image;

typedef struct Uses {
    size_t pages, last_page;
} Uses;

static bool read_image(Str line, size_t pages, Image *image) {
    Str fields[FIELDS] = {0};
    size_t count = 0;
    while (count < FIELDS && (fields[count] = str_next_word(&line)).len) {
        count++;
    }
    // An inline image has one field where others have an object and its generation.
    if (count < FIELDS - 1 || !str_in(fields[TYPE], "image stencil")) {
        return false;
    }
    float page = pdf_number(fields[PAGE]);
    if (page < 1 || page > (float)pages) {
        return false;
    }
    *image = (Image){.page = (size_t)page - 1,
                     .object = count == FIELDS ? fields[OBJECT] : line,
                     .width = 72 * pdf_number(fields[WIDTH]) / fmaxf(pdf_number(fields[count - 4]), 1),
                     .height = 72 * pdf_number(fields[HEIGHT]) / fmaxf(pdf_number(fields[count - 3]), 1)};
    return true;
}

void pdf_read_pictures(Layout *layout, Str list) {
    VEC(Image) images = {0};
    Map uses = {0};
    while (list.len) {
        Image image;
        if (read_image(str_cut(&list, '\n'), layout->scans.len, &image)) {
            PUSH(layout->arena, &images, image);
            void **slot = map_slot(layout->arena, &uses, image.object);
            Uses *use = *slot = *slot ? *slot : NEW(layout->arena, Uses);
            use->pages += use->last_page != image.page + 1;
            use->last_page = image.page + 1;
        }
    }
    size_t covered = 0;
    for (size_t i = 0; i < images.len; i++) {
        const Image *image = &images.at[i];
        PdfPage *scan = &layout->scans.at[image->page];
        const Uses *use = map_get(&uses, image->object);
        bool is_ornament = image->object.len && use->pages >= 3 && use->pages * 3 >= layout->scans.len;
        if (is_ornament || fmaxf(image->width, image->height) < 20) {
            continue;
        }
        bool covers = image->width * image->height > scan->width * scan->height * 0.85F;
        covered += covers && !scan->is_picture;
        scan->is_picture |= covers;
        scan->has_pictures |= !covers;
    }
    // In a scanned book every page is a picture, which says nothing unless the page has few words.
    for (size_t i = 0; i < layout->scans.len; i++) {
        PdfPage *scan = &layout->scans.at[i];
        scan->has_pictures |= scan->is_picture && (covered * 2 <= layout->scans.len || scan->words.len < 20);
    }
}
