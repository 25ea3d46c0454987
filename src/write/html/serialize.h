// An element as HTML5.
//
// libxml2's own writer knows only HTML 4, leaves "<!--" in an attribute unescaped, differs from version to version,
// and takes a sixth of the time of a whole run.
#pragma once

#include "core/xml.h"

void html_serialize(const xmlNode *root, Buf *out);
