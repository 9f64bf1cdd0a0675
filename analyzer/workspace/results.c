#include "workspace/results.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/texts.h"
#include "report/suppression.h"

typedef struct {
  Results *results;
  Area *area;
  const WorkspaceOptions *options;
  Report kept; // the findings that are left so far
  Suppressions suppressions;
} Sieve;

static int compare_numbers(uint32_t a, uint32_t b) {
  return (a > b) - (a < b);
}

static int compare_spans(Span a, Span b) {
  int order = a.source == b.source ? 0 : strcmp(a.source->path, b.source->path);
  return order ? order : compare_numbers(a.start, b.start);
}

static int compare_findings(const void *left, const void *right) {
  const Finding *a = left, *b = right;
  int order = compare_spans(a->span, b->span);
  order = order ? order : strcmp(a->code, b->code);
  return order ? order : strcmp(a->message, b->message);
}

static int compare_problems(const void *left, const void *right) {
  const Problem *a = left, *b = right;
  int order = strcmp(a->path, b->path);
  order = order ? order : compare_numbers(a->cell, b->cell);
  order = order ? order : compare_numbers(a->line, b->line);
  return order ? order : strcmp(a->message, b->message);
}

static int compare_calls(const void *left, const void *right) {
  const CallNote *a = left, *b = right;
  int order = compare_spans(a->span, b->span);
  return order ? order : compare_numbers(a->span.end, b->span.end);
}

// Returns how many items are left.
static uint32_t sort_unique(void *items, uint32_t count, size_t size,
                            int (*compare)(const void *, const void *)) {
  if (count < 2)
    return count;
  qsort(items, count, size, compare);
  char *bytes = items;
  size_t last = 0;
  for (size_t i = 1; i < count; i++)
    if (compare(bytes + last * size, bytes + i * size) != 0)
      memmove(bytes + ++last * size, bytes + i * size, size);
  return (uint32_t)last + 1;
}
#define array_sort_unique(array, compare)                                                                    \
  ((array)->count = sort_unique((void *)(array)->items, (array)->count, sizeof *(array)->items, compare))

static void sift(Sieve *sieve, const Finding *finding) {
  const Area *area = sieve->area;
  // Comments come first, so that one in a file with a per-file ignore is not called unused.
  bool is_suppressed =
      !sieve->options->without_suppression && suppressions_cover(&sieve->suppressions, finding);
  RuleSet rules = profile_rules_for(area->profile, area->location.root, finding->span.source->path);
  if (!(rules & rules_selected_by(finding->code)))
    return;
  if (is_suppressed)
    sieve->results->suppressed++;
  else
    array_push_in(&sieve->kept.arena, &sieve->kept.findings, *finding);
}

// Runs the engine, and takes from it the findings of `rules`.
static void run_engine(Sieve *sieve, const TextList *reported, RuleSet rules, bool strict) {
  const WorkspaceOptions *options = sieve->options;
  Report *all = &sieve->results->report;
  Report *part =
      engine_check(sieve->area->project, &(CheckOptions){
                                             .reported = *reported,
                                             .report_all = reported->count == sieve->area->loaded.count,
                                             .strict = strict,
                                             .describe_calls = options->describe_calls,
                                             .without_skipping = options->without_skipping,
                                             .threads = options->threads,
                                             .on_progress = options->on_progress,
                                             .context = options->context,
                                         });
  array_push(&sieve->results->parts, part);
  array_each(finding, &part->findings)
    if (rules & rules_selected_by(finding->code))
      sift(sieve, finding);
  array_each(problem, &part->problems)
    array_push_in(&all->arena, &all->problems, *problem);
  array_each(call, &part->calls)
    array_push_in(&all->arena, &all->calls, *call);
  if (rules & strict_only_rules())
    all->strict_only += part->strict_only;
}

// A file that was not fully analysed may have findings that we did not see.
static void report_unused(Sieve *sieve, const TextList *reported) {
  const Profile *profile = sieve->area->profile;
  Map has_problem = {.arena = sieve->suppressions.arena};
  array_each(problem, &sieve->results->report.problems)
    map_put(&has_problem, name_of(problem->path), problem->path);
  RuleSet enabled = (profile->rules & ~strict_only_rules()) | profile->strict_rules;
  array_each(path, reported)
    if (!map_get(&has_problem, name_of(*path)))
      suppressions_report_unused(&sieve->suppressions, project_source(sieve->area->project, *path), enabled,
                                 &sieve->kept);
}

static void add_record_warnings(Results *results, const Profile *profile) {
  Arena *arena = &results->report.arena;
  array_each(error, records_errors(profile->records)) {
    const char *path =
        path_relative(arena, profile->folder, path_absolute(arena, profile->folder, error->path));
    const char *line = error->line ? arena_format(arena, ":%u", error->line) : "";
    array_push_in(arena, &results->warnings, arena_format(arena, "%s%s: %s", path, line, error->message));
  }
}

// The engine is strict for all rules or for none, so selecting just RT106 for it takes a second run.
static void find(Sieve *sieve, const TextList *reported) {
  const Profile *profile = sieve->area->profile;
  RuleSet lenient_rules = profile->rules & ~profile->strict_rules;
  if (profile->strict_rules)
    run_engine(sieve, reported, profile->strict_rules, true);
  if (lenient_rules || !profile->strict_rules)
    run_engine(sieve, reported, lenient_rules, false);
  records_link(profile->records, &sieve->kept);
  add_record_warnings(sieve->results, profile);
  if (profile->report_unused_suppressions && !sieve->options->without_suppression)
    report_unused(sieve, reported);
  array_sort(&sieve->kept.findings, compare_findings);
  if (profile->baseline)
    sieve->results->baselined += baseline_filter(profile->baseline, &sieve->kept);
}

void results_add_area(Results *results, Area *area, const TextList *reported,
                      const WorkspaceOptions *options) {
  if (!reported->count)
    return;
  Report *all = &results->report;
  Arena scratch = {0};
  Sieve sieve = {results, area, options, .suppressions = {.arena = &scratch}};
  find(&sieve, reported);
  array_each(finding, &sieve.kept.findings)
    array_push_in(&all->arena, &all->findings, *finding);
  array_each(path, reported)
    array_push_in(&all->arena, &results->files, project_source(area->project, *path)->path);
  array_push(&results->arenas, sieve.kept.arena);
  arena_free(&scratch);
}

void results_finish(Results *results) {
  array_sort_unique(&results->report.findings, compare_findings);
  array_sort_unique(&results->report.problems, compare_problems);
  array_sort_unique(&results->report.calls, compare_calls);
  array_sort_unique(&results->files, compare_texts);
  array_sort_unique(&results->warnings, compare_texts);
}

void results_delete(Results *results) {
  if (!results)
    return;
  array_each(part, &results->parts)
    report_delete(*part);
  array_each(arena, &results->arenas)
    arena_free(arena);
  array_free(&results->parts);
  array_free(&results->arenas);
  arena_free(&results->report.arena);
  free(results);
}
