// The files of one project under one profile: which were named, which are context, and their sources.
#pragma once
#include "workspace/profile.h"

typedef struct {
  Location location;
  Profile *profile;
  Project *project;
  TextList named_files, named_folders; // on the heap; the texts are the workspace's
  bool is_scanned;

  // What the last scan found, in its arena.
  Arena arena;
  TextList reported; // sorted
  TextList loaded;   // those and their context
  Map is_reported;   // by the hash of the path
  TextList inner_projects;
  Array(Problem) problems;
} Area;

Area *area_new(Location location, Profile *profile);
void area_delete(Area *area);
void area_name(Area *area, const char *path, bool is_folder);
void area_unname_file(Area *area, const char *path);
// Walks the project, reads the files that it does not hold yet, and drops those that have gone.
// With `locator`, a folder that has settings of its own is only context, and is listed in `inner_projects`.
void area_scan(Area *area, const WorkspaceOptions *options, Locator *locator);
