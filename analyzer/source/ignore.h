// Lists of path patterns with the meaning of .gitignore, which settings and `--exclude` share.
// All paths and folders are absolute; `folder` is borrowed.
#pragma once
#include "base/array.h"
#include "base/str.h"

typedef struct {
  const char *glob;
  const char *folder; // where it was written
  bool is_anchored;   // matches the path from `folder`, and not just the last segment
  bool is_negated, only_folders;
} Pattern;
typedef Array(Pattern) PatternList;

// The lines of an ignore file.
void patterns_add_file(PatternList *list, Arena *arena, const char *folder, Str text);
// One pattern, which may also be written as a path: with `./`, with `../`, or absolute.
void patterns_add(PatternList *list, Arena *arena, const char *folder, const char *text);
// Whether the last pattern that matches `path` itself excludes it.
bool patterns_match(const PatternList *list, const char *path, bool is_folder);
// Whether they exclude `path`, or a folder that holds it below `top`.
bool patterns_cover(const PatternList *list, const char *top, const char *path, bool is_folder);
