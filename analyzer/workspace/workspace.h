// Everything between a path that a user names and the findings that the user should see: settings, project
// roots, walking, reading, the engine, selection, suppression, the baseline and records. `check` and `triage`
// use a workspace once; the server keeps one, replaces single sources and checks again. After a change of
// settings, ignore files, records or baseline, make a new one. Use it from one thread at a time.
#pragma once
#include "engine/engine.h"

typedef struct Workspace Workspace;

// What the command line adds to the settings files. `{0}` adds nothing. Relative paths start at the working
// directory. The texts are borrowed for the life of the workspace.
typedef struct {
  const char *config; // the one settings file to use
  bool isolated;      // use none
  TextList select, extend_select, ignore;
  TextList exclude;
  bool force_exclude; // exclusions hold for named paths too
  TextList record_folders;
  const char *baseline;
  bool without_baseline;    // not even the one in the settings
  bool without_suppression; // comments silence nothing
  bool report_unused_suppressions;
  bool strict, describe_calls, without_skipping;
  unsigned threads;
  // As in CheckOptions.
  bool (*on_progress)(void *context, size_t done, size_t total);
  void *context;
} WorkspaceOptions;

typedef struct {
  Report report;       // of all projects, sorted, with records linked
  TextList files;      // those that were reported on, absolute and sorted
  TextList warnings;   // for standard error or the editor's log
  uint32_t baselined;  // findings that the baseline holds
  uint32_t suppressed; // findings that a comment silences
  // What `report` points into.
  Array(Report *) parts;
  Array(Arena) arenas;
} Results;

Workspace *workspace_new(const WorkspaceOptions *options);
void workspace_delete(Workspace *workspace);
// The working directory.
const char *workspace_folder(const Workspace *workspace);

// The root of the repository that holds the working directory, or else the first named path; or NULL.
const char *workspace_repository(Workspace *workspace);

// Names a file or a folder to report on; naming it again costs nothing. Its project is read by the next
// check. Returns false when the path cannot be read or the configuration is bad; workspace_error then says
// why.
bool workspace_add(Workspace *workspace, const char *path);
// Names `source` (absolute path; the file need not exist), takes it, and uses it in place of the file on
// disk. It ends earlier results. Fails like workspace_add.
bool workspace_put(Workspace *workspace, Source *source);
// Goes back to the disk for one file: after it was changed, created or deleted, or its buffer was closed.
// It ends earlier results.
void workspace_reload(Workspace *workspace, const char *path);
// The last failure, as one line; valid for the life of the workspace.
const char *workspace_error(const Workspace *workspace);
// Whether any failure was one of configuration (options, settings, records, baseline) and not of a path.
bool workspace_is_misconfigured(const Workspace *workspace);

// By absolute path, once it was put or a check has read it; else NULL.
const Source *workspace_source(const Workspace *workspace, const char *path);

// Reports on everything that was named, or, unless `only` is NULL, on those of its absolute file paths.
// A finding counts as a file's when its place or a step of its `why` is there. Never returns NULL.
Results *workspace_check(Workspace *workspace, const TextList *only);
void results_delete(Results *results);
