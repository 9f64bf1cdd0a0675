// Finds the Python files and notebooks under a folder. It never follows a link to a folder, and never enters
// a virtual environment. All paths are absolute.
#pragma once
#include "source/ignore.h"

typedef struct {
  const char *path, *message;
} WalkFailure;

typedef struct {
  Arena *arena; // for the results, which each call adds to
  const PatternList *exclude;
  const char *ignore_top; // ignore files count from this folder down; NULL: not at all
  size_t entry_limit;     // give up after this many directory entries; 0: never
  // Optional. Asked about each subfolder that holds a .toml file: whether it is a project of its own.
  bool (*is_project)(void *context, const char *folder);
  void *context;

  TextList files;
  TextList inner_projects, inner_files; // the outermost projects below, and their files
  Array(WalkFailure) failures;
  size_t entries; // seen so far
} Walk;

// Walks `folder` even when it is itself excluded or ignored. Returns false when it gave up.
bool walk_folder(Walk *walk, const char *folder);
// By its extension, in any letter case.
bool is_python_path(const char *path);
