// The findings that a team has accepted for now: a JSON file with one sorted entry a line, whose paths start
// at the file's own folder.
#pragma once
#include "base/map.h"
#include "report/fingerprint.h"

typedef struct {
  const char *folder; // absolute
  Array(Fingerprint) entries;
  Map by_hash;
} Baseline;

// Everything lives in `arena`. These two return NULL, or why the baseline cannot be used.
const char *baseline_parse(Baseline *baseline, Str text, const char *folder, Arena *arena);
const char *baseline_load(Baseline *baseline, const char *path, Arena *arena);
// Drops from `report` the findings that the baseline holds, and returns their number.
uint32_t baseline_filter(const Baseline *baseline, Report *report);
// Makes the file at `path` (absolute) hold the findings of `report`. Entries of files that still exist but
// are not among `checked` are kept. Returns NULL, or why the file was left as it was.
const char *baseline_write(const char *path, const Report *report, const TextList *checked, Arena *arena);
