// What the two halves of the XML reader share: xml.c reads the print and the history, xml_text.c the blocks.
#pragma once

#include "core/xml.h"
#include "doc/doc.h"
#include "read/xml/names.h"

typedef struct XmlReader {
    Ctx *ctx;
    Str path;
    Doc *doc;
    Map changes, blocks; // by id
    bool failed;
} XmlReader;

// Reports the first fault only; reading goes on harmlessly until someone looks at `failed`.
PRINTF_LIKE(5)
void xml_fault(XmlReader *reader, const xmlNode *node, const char *name, emend_severity severity, const char *format,
               ...);

// An attribute, copied. An absent one gives an empty text, 0 or no flags.
Str xml_read_text(const XmlReader *reader, const xmlNode *node, const char *attribute);
uint32_t xml_read_count(XmlReader *reader, const xmlNode *node, const char *attribute, uint32_t most);
uint8_t xml_read_name(XmlReader *reader, const xmlNode *node, const char *attribute, XmlVocabulary vocabulary);
uint8_t xml_read_flags(const xmlNode *node, XmlVocabulary vocabulary);

void xml_read_blocks(XmlReader *reader, const xmlNode *text);
