// The command line of `check`.
#pragma once
#include "workspace/workspace.h"

// In the order of the choices of `--output-format`.
typedef enum {
  FORMAT_FULL,
  FORMAT_CONCISE,
  FORMAT_JSON,
  FORMAT_JSON_LINES,
  FORMAT_SARIF,
  FORMAT_GITHUB,
  FORMAT_GITLAB,
  FORMAT_JUNIT,
} OutputFormat;

typedef struct {
  TextList paths;
  WorkspaceOptions workspace;
  int format; // OutputFormat
  int color;
  const char *output_file, *stdin_filename, *write_baseline;
  bool reads_stdin, staged, batched;
  bool fix, unsafe_fixes, diff;
  bool exit_zero, statistics, quiet;
} CheckRequest;

// As options_parse.
bool check_request_parse(CheckRequest *request, int count, char **arguments, Arena *arena, int *exit_code);
