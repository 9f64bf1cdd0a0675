// Which units can lead to a finding, worked out from names alone, before anything is parsed.
#pragma once
#include "semantic/facts.h"

typedef Array(Entry) Entries;

typedef struct {
  Entries first;  // code that nothing relevant seems to call
  Entries second; // the rest, which is needed only where the first did not reach it
  Entries idle;   // code that cannot matter; listed only when asked for
} Plan;

// Fills in each module's `relevance`, and lists the entry points. The arrays are the caller's to free.
Plan plan_entries(Program *program, bool with_idle);
