// The one engine behind `check`, `triage` and `server`. It has no global state and does no I/O of its own:
// callers hand it sources, so an editor's unsaved buffer is a file like any other.
#pragma once
#include "engine/finding.h"

// The files that can import each other, with whatever is already known about them.
typedef struct Project Project;

// A team's own decorator that traces what it wraps.
typedef struct {
  const char *name;   // dotted, as imported: "mylib.graph.compiled"
  const char *tracer; // "tf.function", "jax.jit" or "torch.compile"
} CustomTracer;

typedef struct {
  const char *root;          // absolute
  TextList source_roots;     // absolute folders to import from, beside those that the layout shows
  int keras_version;         // 2, 3, or 0 for what the project shows
  const char *keras_backend; // "tensorflow", "jax", "torch", or NULL for what the project shows
  Array(CustomTracer) custom_tracers;
} ProjectOptions;

typedef struct {
  // Absolute paths. A finding is reported when its place, or a step of its `why`, is in one of these;
  // the project's other files are context. Ignored with `report_all`.
  TextList reported;
  bool report_all;
  bool strict;
  bool describe_calls;
  bool without_skipping; // parse and analyse everything; the findings must be the same
  unsigned threads;      // 0: one per processor
  // Optional; called from any thread. Returning false cancels the check, whose report is then incomplete.
  bool (*on_progress)(void *context, size_t done, size_t total);
  void *context;
} CheckOptions;

// Copies `options`.
Project *project_new(const ProjectOptions *options);
void project_delete(Project *project);
// Takes `source`, and deletes any earlier one with its path. That, like project_remove, ends earlier reports'
// spans.
void project_put(Project *project, Source *source);
void project_remove(Project *project, const char *path);
// Or NULL.
const Source *project_source(const Project *project, const char *path);

// Findings of every rule: selection, suppression and baselines are the caller's.
Report *engine_check(Project *project, const CheckOptions *options);
void report_delete(Report *report);
