// What `emend check` prints.
#pragma once

#include "book/finding.h"

void write_findings_text(const Findings *findings, bool colour, Buf *out);
void write_findings_json(const Findings *findings, Buf *out);
