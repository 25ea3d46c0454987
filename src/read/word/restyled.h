// LibreOffice saves the paragraph after a tracked deletion in the style of the deleted one, which makes and unmakes
// headings. In a file of emend's, the bookmarks still say which they are.
#pragma once

#include <libxml/tree.h>

// Call it before the tracked changes are settled.
void restore_headings(xmlNode *body);
