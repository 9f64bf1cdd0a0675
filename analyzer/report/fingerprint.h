// What makes a finding the same finding after lines have moved and a formatter has run. Baselines, SARIF and
// GitLab all rest on it, so it must not change between releases.
#pragma once
#include "engine/finding.h"

typedef struct {
  const char *path;                                // relative
  const char *code, *scope, *function, *parameter; // "" for none
  const char *text;    // the marked code, without layout and comments, and with `'` for every quote
  uint32_t occurrence; // from 0, among findings that agree in all of the above
} Fingerprint;

// One for each finding of `report`, with paths from the folder `base`.
Fingerprint *fingerprints_of(const Report *report, const char *base, Arena *arena);
uint64_t fingerprint_hash(const Fingerprint *fingerprint);
// The hash as 16 hexadecimal digits.
const char *fingerprint_text(const Fingerprint *fingerprint, Arena *arena);
