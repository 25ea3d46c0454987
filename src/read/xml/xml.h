// emend's own XML, with its printed positions and its history.
#pragma once

#include "doc/doc.h"

Doc *read_xml(Ctx *ctx, const SourceFile *file);
