// The output formats of `check`. Each appends a whole document to a buffer and does no I/O.
#pragma once
#include "engine/finding.h"

typedef struct {
  const Report *report;
  const TextList *files;  // those that were checked: absolute and sorted
  const char *folder;     // the working directory, where paths start for people and in JSON
  const char *repository; // where paths start in the formats for CI
  bool color;
  // Appends what a file holds, for a format that gives places in a notebook's JSON. False when it cannot.
  bool (*read_saved)(void *context, const char *path, Buffer *bytes);
  void *context;
} Output;

// What the summary tells beyond the report itself.
typedef struct {
  uint32_t suppressed, baselined, fixed;
  uint32_t repeated;       // left out, as an earlier batch has printed them
  uint32_t fixable;        // by `--fix`
  uint32_t unsafe_fixable; // only with `--unsafe-fixes`
  uint32_t out_of_reach;   // the fix lies in a file that was not checked
} SummaryCounts;

typedef struct {
  int errors, warnings, notes;
} Tally;

Tally tally_findings(const Report *report);

void format_full(Buffer *out, const Output *output);
void format_concise(Buffer *out, const Output *output);
void format_json(Buffer *out, const Output *output);
void format_json_lines(Buffer *out, const Output *output);
void format_sarif(Buffer *out, const Output *output);
void format_github(Buffer *out, const Output *output);
void format_gitlab(Buffer *out, const Output *output);
void format_junit(Buffer *out, const Output *output);

// The closing lines of the formats for people.
void format_summary(Buffer *out, const Output *output, const SummaryCounts *counts);
void format_diff_summary(Buffer *out, const SummaryCounts *counts);
// The number of findings of each rule, most frequent first.
void format_statistics(Buffer *out, const Output *output);
void format_statistics_json(Buffer *out, const Output *output);
