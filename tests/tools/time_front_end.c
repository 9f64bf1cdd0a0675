// Prints the CPU time of each stage of the front end over the files named on standard input, one a line.
#include "syntax/outline.h"

#include <stdio.h>
#include <time.h>

enum { READ, OUTLINE, PARSE, STAGES };

typedef struct {
  double seconds[STAGES];
  size_t bytes, outline_bytes, units, refused;
} Totals;

static double lap(double *since) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  double start = *since;
  *since = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
  return *since - start;
}

static void parse_all(const Outline *outline, const UnitList *units, Totals *totals) {
  array_each(unit, units) {
    totals->refused += outline_parse(outline, unit)->error != NULL;
    parse_all(outline, &unit->members, totals);
  }
}

int main(void) {
  Totals totals = {0};
  for (char path[4096]; fgets(path, sizeof path, stdin);) {
    path[strcspn(path, "\n")] = '\0';
    double since = 0;
    lap(&since);
    Source *source = source_read(path);
    totals.seconds[READ] += lap(&since);
    Outline *outline = outline_new(source);
    totals.seconds[OUTLINE] += lap(&since);
    parse_all(outline, &outline->units, &totals);
    totals.seconds[PARSE] += lap(&since);
    totals.bytes += source->text.length;
    totals.outline_bytes += outline->arena.reserved;
    totals.units += outline->unit_count;
    outline_delete(outline);
    source_delete(source);
  }
  double megabytes = (double)totals.bytes / 1e6;
  printf("%.1f MB of code, %.1f MB of outlines, %zu units, %zu refused\n", megabytes,
         (double)totals.outline_bytes / 1e6, totals.units, totals.refused);
  const char *names[STAGES] = {"read", "outline", "parse and lower"};
  for (int stage = 0; stage < STAGES; stage++)
    printf("%-16s %8.1f ms %6.0f MB/s\n", names[stage], totals.seconds[stage] * 1e3,
           megabytes / totals.seconds[stage]);
  return 0;
}
