// From an address to the stretch of the book that it names. Counts are of the printed text, so they never shift.
#pragma once

#include "amend/locate/site.h"

// Every place that the address may mean. If there is none, `why` says why, unless it is NULL.
Sites place_resolve(Job *job, const Address *address, Str *why);
