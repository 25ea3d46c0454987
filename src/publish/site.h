// Every edition of a book, as the files of a site that works offline.
#pragma once

#include "write/write.h"

typedef enum SitePdfs {
    SITE_PDFS_MAIN, // of each version, each module that requires no other, and all the modules together
    SITE_PDFS_ALL,
    SITE_PDFS_NONE,
} SitePdfs;

typedef struct SiteOptions {
    WriteOptions look; // its templates, paper and columns
    SitePdfs pdfs;
} SiteOptions;

typedef struct SiteFile {
    Str name; // bare: a site is one folder
    Str bytes;
} SiteFile;

typedef struct Website {
    VEC(SiteFile) files;
    const Edition *fullest; // the latest version, with as many modules as go together
    bool unsettled;         // some edition has edits that need a person
} Website;

// Makes the files in memory. False after reporting why.
bool site_make(Ctx *ctx, Book *book, const SiteOptions *options, Website *site);
