#include "cli/check_options.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/options.h"

// NULL when the options agree with each other.
static const char *find_conflict(const CheckRequest *request) {
  const WorkspaceOptions *workspace = &request->workspace;
  const struct {
    bool holds;
    const char *message;
  } conflicts[] = {
      {workspace->config && workspace->isolated, "`--config` and `--isolated` cannot be used together"},
      {request->reads_stdin && request->paths.count > 1,
       "standard input cannot be checked together with other paths"},
      {request->stdin_filename && !request->reads_stdin, "`--stdin-filename` needs `-` as the path"},
      {request->staged && request->paths.count, "`--staged` takes no paths"},
      {request->write_baseline && (request->fix || request->diff),
       "`--write-baseline` cannot be used with `--fix` or `--diff`"},
      {request->statistics && request->format > FORMAT_JSON,
       "`--statistics` needs the output format full, concise or json"},
      {request->diff && (request->statistics || request->format > FORMAT_CONCISE),
       "`--diff` prints a diff, so it takes no other output format and no `--statistics`"},
  };
  for (size_t i = 0; i < COUNT_OF(conflicts); i++)
    if (conflicts[i].holds)
      return conflicts[i].message;
  return NULL;
}

bool check_request_parse(CheckRequest *request, int count, char **arguments, Arena *arena, int *exit_code) {
  WorkspaceOptions *workspace = &request->workspace;
  const Option options[] = {
      {"select", OPTION_LIST, &workspace->select, "RULES", "Run only these: codes, prefixes (RT1) or names",
       .heading = "Rules"},
      {"extend-select", OPTION_LIST, &workspace->extend_select, "RULES", "Run these as well"},
      {"ignore", OPTION_LIST, &workspace->ignore, "RULES", "Do not run these"},
      {"strict", OPTION_FLAG, &workspace->strict, NULL,
       "Also report hazards that no caller shows, and RT106"},
      {"records", OPTION_TEXTS, &workspace->record_folders, "DIR",
       "Also link the error records in this folder"},

      {"exclude", OPTION_LIST, &workspace->exclude, "PATTERNS", "Also leave out these files and folders",
       .heading = "Files"},
      {"force-exclude", OPTION_FLAG, &workspace->force_exclude, NULL,
       "Leave out excluded paths even when named"},
      {"staged", OPTION_FLAG, &request->staged, NULL, "Check the Python files staged in git; all if none is"},
      {"batched", OPTION_FLAG, &request->batched, NULL,
       "Do not repeat what an earlier batch of paths printed"},
      {"stdin-filename", OPTION_TEXT, &request->stdin_filename, "PATH",
       "The file that standard input stands for"},

      {"fix", OPTION_FLAG, &request->fix, NULL, "Apply the fixes that cannot change results",
       .heading = "Fixes"},
      {"unsafe-fixes", OPTION_FLAG, &request->unsafe_fixes, NULL, "With --fix or --diff: the others too"},
      {"diff", OPTION_FLAG, &request->diff, NULL, "Print the fixes as a diff, and change nothing"},

      {"baseline", OPTION_TEXT, &workspace->baseline, "FILE", "Leave out the findings that this file holds",
       .heading = "Known findings"},
      {"write-baseline", OPTION_TEXT, &request->write_baseline, "FILE",
       "Accept today's findings into this file"},
      {"report-unused-suppressions", OPTION_FLAG, &workspace->report_unused_suppressions, NULL,
       "Report comments that silence nothing"},

      {"output-format", OPTION_CHOICE, &request->format,
       "full|concise|json|json-lines|sarif|github|gitlab|junit", "How to print findings (default: full)",
       .heading = "Output"},
      {"output-file", OPTION_TEXT, &request->output_file, "FILE", "Write them to this file", 'o'},
      {"statistics", OPTION_FLAG, &request->statistics, NULL, "Count the findings of each rule instead"},
      {"quiet", OPTION_FLAG, &request->quiet, NULL, "Print no summary and no progress", 'q'},
      {"color", OPTION_CHOICE, &request->color, COLOR_CHOICES, "When to use colour (default: auto)"},
      {"exit-zero", OPTION_FLAG, &request->exit_zero, NULL, "Exit with 0 even when there are findings", 'e'},

      {"config", OPTION_TEXT, &workspace->config, "FILE", "Use this settings file", .heading = "General"},
      {"isolated", OPTION_FLAG, &workspace->isolated, NULL, "Use no settings file"},
      {"threads", OPTION_NUMBER, &workspace->threads, "N", "How many to use (default: one per processor)"},
      {"without-skipping", OPTION_FLAG, &workspace->without_skipping},
  };
  Usage usage = {"check", "[PATH...]",
                 "Find retracing in Python files and notebooks. PATH defaults to `.`; `-` is standard input.",
                 options, COUNT_OF(options)};
  if (!options_parse(&usage, count, arguments, arena, &request->paths, exit_code))
    return false;
  request->reads_stdin = request->stdin_filename && !request->paths.count;
  if (request->reads_stdin)
    array_push_in(arena, &request->paths, "-");
  array_each(path, &request->paths)
    request->reads_stdin |= strcmp(*path, "-") == 0;
  workspace->without_baseline = request->write_baseline;
  workspace->force_exclude |= request->staged;
  const char *conflict = find_conflict(request);
  if (conflict)
    *exit_code = console_error("%s", conflict);
  return !conflict;
}
