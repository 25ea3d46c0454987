// Dates. As text they are "1991", "1991-07" or "1991-07-23".
#pragma once

#include "core/str.h"

bool date_has_iso_form(Str text);

// The same, with a month that there is.
bool date_is_iso(Str text);

// Compares as far as both go, so that 1991 is the same as any day in it.
int date_compare(Str a, Str b);

// "2024-07-23" as "23 July 2024". Empty if it is no date.
Str date_in_words(Arena *arena, Str date);

// A date as a sheet gives it. A part that it leaves out is 0.
typedef struct Date {
    int year, month, day;
    bool doubtful; // day and month may be the other way round
} Date;

// Whether a sheet could be of that year.
bool date_is_year(int64_t year);

// The value of "23", "23rd" or "1991"; -1 for anything else.
int date_figure(Str text);

// 1991 for 91.
int date_full_year(int year);

// "1991-07-23", "23.7.1991", "7/23/91" or "7/1991". Its parts may be out of range.
Date date_of_figures(Str text);

Str date_text(Arena *arena, Date date);
