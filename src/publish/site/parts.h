// What the files behind publish/site.h share.
#pragma once

#include "publish/site.h"
#include "query/history.h"
#include "write/xml/tree.h"

#define SITE_HOME "index.html"
#define SITE_HISTORY "history.html"

// The page with every rule's history.
typedef struct SiteHistory {
    xmlNode *root;
    Map *ids; // for each edition of the timeline: a rule's id in that edition's page, to the Str of its id here
} SiteHistory;

// `pages` has the name of the page of each of the timeline's editions, or nothing if it has none.
SiteHistory site_history(Ctx *ctx, const Timeline *timeline, const Str *pages, const WriteOptions *options);
