// `--fix`: applies fixes in memory and checks again until nothing changes. Only then is anything written, so
// a file goes from its first state to its last in one step.
#pragma once
#include "base/map.h"
#include "workspace/workspace.h"

enum { LARGEST_INPUT = 512 << 20 };

typedef struct {
  const char *path; // absolute
  Buffer original, current;
  uint32_t fixes;
  const char *error; // why no further fix was applied, or NULL
} FixedFile;

// `{.workspace = workspace, .with_unsafe = ...}` is ready to use.
typedef struct {
  Workspace *workspace;
  bool with_unsafe;
  Array(FixedFile *) files; // sorted by path once it has run
  Map by_path;
  Arena arena;
} Fixer;

// Gives the bytes of a source that is not on the disk.
void fixer_supply(Fixer *fixer, const char *path, Str bytes);
// Whether `fix` changes a file that was checked: context is never changed.
bool fix_is_in_reach(const Fix *fix, const Results *results);
// Takes `results`, and returns those of the fixed sources.
Results *fixer_run(Fixer *fixer, Results *results);
// Replaces the file, unless it has changed since it was read. Returns NULL, or why it was left alone.
const char *fixed_file_write(const FixedFile *file);
void fixer_free(Fixer *fixer);
