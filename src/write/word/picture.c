// Pictures, at their printed size or else at that of their pixels, and never larger than the page.
#include "doc/figure.h"
#include "doc/flat.h"
#include "write/word/writer.h"

#define DRAWING_SCHEMAS "http://schemas.openxmlformats.org/drawingml/2006/"

typedef struct Size {
    double width, height;
} Size;

static size_t big_endian(Str bytes, size_t at, size_t count) {
    size_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | (unsigned char)str_at(bytes, at + i);
    }
    return value;
}

static Size jpeg_pixels(Str bytes) {
    for (size_t at = 2; big_endian(bytes, at, 1) == 0xFF;) {
        const size_t marker = big_endian(bytes, at + 1, 1);
        const bool starts_frame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (starts_frame) {
            return (Size){(double)big_endian(bytes, at + 7, 2), (double)big_endian(bytes, at + 5, 2)};
        }
        at += marker == 0xFF ? 1 : 2 + big_endian(bytes, at + 2, 2);
    }
    return (Size){0};
}

// None for a kind that not every Word can show.
static Size pixels_of(const Picture *picture) {
    const Str bytes = picture->bytes;
    if (str_eq(picture->type, S("image/png"))) {
        return (Size){(double)big_endian(bytes, 16, 4), (double)big_endian(bytes, 20, 4)};
    }
    if (str_eq(picture->type, S("image/gif"))) {
        return (Size){(double)(big_endian(bytes, 7, 1) << 8 | big_endian(bytes, 6, 1)),
                      (double)(big_endian(bytes, 9, 1) << 8 | big_endian(bytes, 8, 1))};
    }
    return str_eq(picture->type, S("image/jpeg")) ? jpeg_pixels(bytes) : (Size){0};
}

bool picture_fits_word(const Block *block) {
    const Size pixels = block->picture ? pixels_of(block->picture) : (Size){0};
    return pixels.width > 0 && pixels.height > 0;
}

static bool has_printed_size(const Picture *picture) {
    return whole_points(picture->width) && whole_points(picture->height);
}

// In points.
static Size size_of(const WordWriter *writer, const Picture *picture) {
    const double pixel_points = 0.75;
    const double point_twips = 20;
    const bool is_printed = has_printed_size(picture);
    const Size size = is_printed ? (Size){picture->width, picture->height} : pixels_of(picture);
    double scale = is_printed ? (double)USUAL_TYPE_SIZE / writer->copy.doc->type_size : pixel_points;
    scale = MIN(scale, (double)writer->width / point_twips / size.width);
    scale = MIN(scale, (double)writer->height / point_twips / size.height);
    return (Size){size.width * scale, size.height * scale};
}

static void add_extent(xmlNode *parent, const char *name, Size size) {
    xmlNode *node = xml_add(parent, name);
    xml_set_int(node, "cx", (int64_t)(size.width * OWN_POINT_EMUS) + 1);
    xml_set_int(node, "cy", (int64_t)(size.height * OWN_POINT_EMUS) + 1);
}

static xmlNode *add_name(const WordWriter *writer, xmlNode *parent, const char *element, const Picture *picture) {
    xmlNode *node = xml_add(parent, element);
    xml_set_int(node, "id", (int64_t)writer->drawings);
    xml_set(
        node, "name",
        str_format(writer->arena, "%s%zu", has_printed_size(picture) ? OWN_FIGURE_NAME : "Picture ", writer->drawings));
    return node;
}

static Str relationship_of(WordWriter *writer, const Picture *picture) {
    Str **id = (Str **)map_slot(writer->arena, &writer->pictures, picture->bytes);
    if (!*id) {
        *id = NEW(writer->arena, Str);
        **id = archive_add_picture(&writer->archive, picture->type, picture->bytes);
    }
    return **id;
}

static void add_graphic(WordWriter *writer, xmlNode *frame, const Picture *picture, Size size) {
    xmlNode *graphic = xml_add(frame, "a:graphic");
    xml_set(graphic, "xmlns:a", S(DRAWING_SCHEMAS "main"));
    xmlNode *data = xml_add(graphic, "a:graphicData");
    xml_set(data, "uri", S(DRAWING_SCHEMAS "picture"));
    xmlNode *node = xml_add(data, "pic:pic");
    xml_set(node, "xmlns:pic", S(DRAWING_SCHEMAS "picture"));
    xmlNode *names = xml_add(node, "pic:nvPicPr");
    add_name(writer, names, "pic:cNvPr", picture);
    xml_add(names, "pic:cNvPicPr");
    xmlNode *fill = xml_add(node, "pic:blipFill");
    xml_set(xml_add(fill, "a:blip"), "r:embed", relationship_of(writer, picture));
    xml_add(xml_add(fill, "a:stretch"), "a:fillRect");
    xmlNode *shape = xml_add(node, "pic:spPr");
    xmlNode *transform = xml_add(shape, "a:xfrm");
    xmlNode *offset = xml_add(transform, "a:off");
    xml_set_int(offset, "x", 0);
    xml_set_int(offset, "y", 0);
    add_extent(transform, "a:ext", size);
    xml_set(xml_add(shape, "a:prstGeom"), "prst", S("rect"));
}

void add_picture(WordWriter *writer, xmlNode *run, const Block *block) {
    const Size size = size_of(writer, block->picture);
    writer->drawings++;
    xmlNode *frame = xml_add(xml_add(run, "w:drawing"), "wp:inline");
    add_extent(frame, "wp:extent", size);
    xml_set(add_name(writer, frame, "wp:docPr", block->picture), "descr", block_text(writer->arena, block, STAGE_NOW));
    add_graphic(writer, frame, block->picture, size);
}
