// Runs an XSLT stylesheet of templates/, with a user's changes laid over it. docs/templates.md tells users how.
//
// A stylesheet imports others by bare name, and gets CSS and JavaScript from emend:asset('base.css screen.css').
// It can read nothing else, write nothing and reach no network. Import page.xsl for the frame of a page and the
// rendering of blocks.
#pragma once

#include "core/xml.h"

// Appends what the stylesheet `name` ("html.xsl") makes of the tree that holds `root`, and frees the tree.
// `folder` holds the user's templates, and may be empty. False after reporting why.
bool template_run(Ctx *ctx, Str folder, const char *name, xmlNode *root, Buf *out);
