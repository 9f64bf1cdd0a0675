// A line on standard error that shows how far a long run is. Only on a terminal, and only after a delay.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  atomic_llong due; // when to draw next, in milliseconds
  atomic_bool is_shown;
} Progress;

void progress_start(Progress *progress);
// For CheckOptions.on_progress, with a Progress as the context.
bool progress_update(void *context, size_t done, size_t total);
void progress_clear(Progress *progress);
