// `--batched`. pre-commit and xargs split a long list of files over several runs, and a finding that spans
// two files belongs to the run of each. The runs share a note of what has been printed.
#pragma once
#include "engine/finding.h"

typedef struct {
  const char *repository; // or NULL, which leaves nowhere to keep the note
  char *const *arguments;
  int argument_count;
  const TextList *paths; // those of the arguments that are paths
} Batch;

// Takes out of `report` the findings and problems that an earlier batch has printed, and notes the others.
// Returns how many findings it took out. When the note cannot be kept, it takes out nothing.
uint32_t batch_drop_repeats(const Batch *batch, Report *report);
