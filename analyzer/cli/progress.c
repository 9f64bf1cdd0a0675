#include "cli/progress.h"

#include <stdio.h>
#include <time.h>

enum { FIRST_DELAY = 500, INTERVAL = 100, BAR_WIDTH = 24 };

static long long milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

void progress_start(Progress *progress) {
  progress->due = milliseconds() + FIRST_DELAY;
}

bool progress_update(void *context, size_t done, size_t total) {
  Progress *progress = context;
  long long now = milliseconds(), due = progress->due;
  // Of the threads that find it due, one draws.
  if (now < due || !total || !atomic_compare_exchange_strong(&progress->due, &due, now + INTERVAL))
    return true;
  char bar[BAR_WIDTH + 1] = {0};
  for (size_t i = 0; i < BAR_WIDTH; i++)
    bar[i] = i * total < done * BAR_WIDTH ? '=' : ' ';
  fprintf(stderr, "\rChecking [%s] %zu/%zu\033[K", bar, done, total);
  progress->is_shown = true;
  return true;
}

void progress_clear(Progress *progress) {
  if (atomic_exchange(&progress->is_shown, false))
    fputs("\r\033[K", stderr);
}
