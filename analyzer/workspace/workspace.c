// Each named path goes to the area of its project and settings. Areas are scanned only when a check needs
// them.
#include "workspace/workspace.h"

#include "base/hash.h"
#include "base/path.h"
#include "workspace/results.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  const char *path;
  Area *area; // NULL when the path is excluded, or its settings are bad
  bool is_named;
  bool is_overlaid; // its source was put, and is not the file on disk
  const char *error;
} Path;

struct Workspace {
  WorkspaceOptions options;
  Arena arena;
  const char *folder;
  Locator locator;
  const SettingsFile *config;
  Array(Profile *) profiles;
  Array(Area *) areas;
  Array(Path *) paths;
  Map paths_by_name;
  const char *error;
  bool is_misconfigured;
};

Workspace *workspace_new(const WorkspaceOptions *options) {
  Workspace *workspace = memory_zeroed(sizeof *workspace);
  Arena *arena = &workspace->arena;
  workspace->options = *options;
  workspace->locator.arena = workspace->paths_by_name.arena = arena;
  char *folder = getcwd(NULL, 0); // it fails when the folder was deleted; absolute paths still work
  workspace->folder = path_absolute(arena, "/", folder ? folder : "/deleted working directory");
  free(folder);
  if (options->config) {
    SettingsFile *config = arena_new(arena, SettingsFile);
    config->path = path_absolute(arena, workspace->folder, options->config);
    config->status = settings_load(&config->settings, config->path, arena);
    workspace->config = config;
  }
  return workspace;
}

void workspace_delete(Workspace *workspace) {
  if (!workspace)
    return;
  array_each(area, &workspace->areas)
    area_delete(*area);
  array_each(profile, &workspace->profiles)
    profile_close(*profile);
  arena_free(&workspace->arena);
  free(workspace);
}

const char *workspace_folder(const Workspace *workspace) {
  return workspace->folder;
}

const char *workspace_repository(Workspace *workspace) {
  const char *repository = locate(&workspace->locator, workspace->folder, true).repository;
  return repository || !workspace->areas.count ? repository : workspace->areas.items[0]->location.repository;
}

const char *workspace_error(const Workspace *workspace) {
  return workspace->error;
}

bool workspace_is_misconfigured(const Workspace *workspace) {
  return workspace->is_misconfigured;
}

static bool finds_settings(const Workspace *workspace) {
  return !workspace->config && !workspace->options.isolated;
}

static Profile *profile_for(Workspace *workspace, const Location *location) {
  const SettingsFile *file = finds_settings(workspace) ? location->settings : workspace->config;
  array_each(profile, &workspace->profiles)
    if ((*profile)->file == file)
      return *profile;
  Profile *profile = profile_new(file, &workspace->options, workspace->folder, &workspace->arena);
  array_push_in(&workspace->arena, &workspace->profiles, profile);
  return profile;
}

static Area *area_for(Workspace *workspace, Location location, Profile *profile) {
  array_each(area, &workspace->areas)
    if ((*area)->profile == profile && strcmp((*area)->location.root, location.root) == 0)
      return *area;
  Area *area = area_new(location, profile);
  array_push_in(&workspace->arena, &workspace->areas, area);
  return area;
}

// A path that a named folder has brought in stays with it, so that naming it too does not shrink its context.
static const Area *area_around(const Workspace *workspace, const char *path, const Location *location,
                               const Profile *profile) {
  bool has_own_root = location->is_marked || location->is_installed;
  array_each(area, &workspace->areas) {
    if ((*area)->profile != profile)
      continue;
    if (map_get(&(*area)->is_reported, name_of(path)))
      return *area;
    array_each(folder, &(*area)->named_folders)
      if (!has_own_root && path_within(*folder, location->root))
        return *area;
  }
  return NULL;
}

static void place(Workspace *workspace, Path *path, bool is_folder) {
  Location location = locate(&workspace->locator, path->path, is_folder);
  Profile *profile = profile_for(workspace, &location);
  const Area *around = area_around(workspace, path->path, &location, profile);
  location = around ? around->location : location;
  path->error = profile->error;
  const char *top = !location.is_marked && path_within(workspace->folder, location.root) ? workspace->folder
                                                                                         : location.root;
  bool is_excluded =
      workspace->options.force_exclude && patterns_cover(&profile->exclude, top, path->path, is_folder);
  if (!path->error && !is_excluded)
    path->area = area_for(workspace, location, profile);
}

// Naming a path again takes no memory, which keeps a long-lived workspace flat.
static Path *name_path(Workspace *workspace, const char *absolute, bool is_folder) {
  Path *path = map_get(&workspace->paths_by_name, name_of(absolute));
  if (!path) {
    path = arena_new(&workspace->arena, Path);
    path->path = arena_text(&workspace->arena, absolute, strlen(absolute));
    map_put(&workspace->paths_by_name, name_of(absolute), path);
    array_push_in(&workspace->arena, &workspace->paths, path);
    place(workspace, path, is_folder);
  }
  if (path->area && !path->is_named)
    area_name(path->area, path->path, is_folder);
  path->is_named = true;
  if (path->error) {
    workspace->error = path->error;
    workspace->is_misconfigured = true;
  }
  return path;
}

// NULL for a readable file or folder. It opens nothing, so a FIFO cannot block it.
static const char *why_unreadable(const char *path, bool *is_folder) {
  struct stat status;
  if (stat(path, &status) != 0)
    return strerror(errno);
  *is_folder = S_ISDIR(status.st_mode);
  if (!*is_folder && !S_ISREG(status.st_mode))
    return "not a regular file; to check a stream, pipe it to `retracelint check -`";
  return access(path, *is_folder ? R_OK | X_OK : R_OK) == 0 ? NULL : strerror(errno);
}

bool workspace_add(Workspace *workspace, const char *path) {
  Arena scratch = {0};
  const char *absolute = path_absolute(&scratch, workspace->folder, path);
  bool is_folder = false;
  const char *reason = why_unreadable(*path ? absolute : path, &is_folder);
  if (reason)
    workspace->error = arena_format(&workspace->arena, "cannot read %s: %s", *path ? path : "\"\"", reason);
  bool is_added = !reason && !name_path(workspace, absolute, is_folder)->error;
  arena_free(&scratch);
  return is_added;
}

// A file of an inner project is context to the outer one too.
static void share_overlay(Workspace *workspace, const Path *path) {
  const Source *source = project_source(path->area->project, path->path);
  array_each(other, &workspace->areas) {
    const Source *held = project_source((*other)->project, path->path);
    if (held && !source->is_notebook && !str_equal(held->text, source->text))
      project_put((*other)->project, source_from_text(path->path, source->text));
  }
}

bool workspace_put(Workspace *workspace, Source *source) {
  Path *path = name_path(workspace, source->path, false);
  if (!path->area) {
    source_delete(source);
    return !path->error;
  }
  project_put(path->area->project, source);
  path->is_overlaid = true;
  share_overlay(workspace, path);
  return true;
}

void workspace_reload(Workspace *workspace, const char *absolute) {
  Path *path = map_get(&workspace->paths_by_name, name_of(absolute));
  bool exists = access(absolute, F_OK) == 0;
  if (path)
    path->is_overlaid = false;
  if (path && path->area && !exists) {
    area_unname_file(path->area, absolute);
    path->is_named = false;
  }
  array_each(item, &workspace->areas) {
    Area *area = *item;
    bool is_held = project_source(area->project, absolute);
    if (is_held && exists)
      project_put(area->project, source_read(absolute));
    else if (is_held)
      project_remove(area->project, absolute);
    if (is_held ? !exists : path_within(area->location.root, absolute) != NULL)
      area->is_scanned = false;
  }
}

const Source *workspace_source(const Workspace *workspace, const char *absolute) {
  const Path *path = map_get(&workspace->paths_by_name, name_of(absolute));
  if (path && path->area)
    return project_source(path->area->project, absolute);
  const Source *context = NULL;
  array_each(area, &workspace->areas) {
    const Source *source = project_source((*area)->project, absolute);
    if (source && map_get(&(*area)->is_reported, name_of(absolute)))
      return source;
    context = context ? context : source;
  }
  return context;
}

static bool is_wanted(const Area *area, const TextList *only) {
  if (only)
    array_each(path, only)
      if (path_within(area->location.root, *path))
        return true;
  return !only;
}

// A scan can find inner projects, which adds areas or paths to them.
static void scan_areas(Workspace *workspace, const TextList *only) {
  for (uint32_t index = 0; index < workspace->areas.count;) {
    Area *area = workspace->areas.items[index++];
    if (area->is_scanned || !is_wanted(area, only))
      continue;
    area_scan(area, &workspace->options, finds_settings(workspace) ? &workspace->locator : NULL);
    array_each(folder, &area->inner_projects)
      name_path(workspace, *folder, true);
    array_each(path, &workspace->paths)
      if ((*path)->is_overlaid)
        share_overlay(workspace, *path);
    index = area->inner_projects.count ? 0 : index;
  }
}

// Only its own area is sure to hold a source that was put.
static bool reports_on(const Workspace *workspace, const Area *area, const char *absolute) {
  const Path *path = map_get(&workspace->paths_by_name, name_of(absolute));
  return map_get(&area->is_reported, name_of(absolute)) && !(path && path->is_overlaid && path->area != area);
}

static void check_area(Workspace *workspace, Area *area, const TextList *only, Results *results) {
  Arena *arena = &results->report.arena;
  const TextList *candidates = only ? only : &area->reported;
  TextList reported = {0};
  array_each(path, candidates)
    if (reports_on(workspace, area, *path))
      array_push_in(arena, &reported, *path);
  if (!only)
    array_each(problem, &area->problems)
      array_push_in(arena, &results->report.problems,
                    (Problem){.path = arena_format(arena, "%s", problem->path),
                              .message = arena_format(arena, "%s", problem->message)});
  results_add_area(results, area, &reported, &workspace->options);
}

Results *workspace_check(Workspace *workspace, const TextList *only) {
  Results *results = memory_zeroed(sizeof *results);
  scan_areas(workspace, only);
  array_each(area, &workspace->areas)
    if ((*area)->is_scanned)
      check_area(workspace, *area, only, results);
  results_finish(results);
  return results;
}
