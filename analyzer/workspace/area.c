#include "workspace/area.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/texts.h"
#include "source/walk.h"
#include "syntax/outline.h"

#include <stdatomic.h>
#include <unistd.h>

// How much of a folder that may not be a project at all is taken as context.
enum { MOST_ENTRIES = 5000, MOST_FILES = 500, MOST_SIBLINGS = 200 };

typedef struct {
  Area *area;
  const WorkspaceOptions *options;
  Map is_loaded;
  uint32_t read; // how many of `loaded` have their source
} Scan;

Area *area_new(Location location, Profile *profile) {
  ProjectOptions options = profile->settings->project;
  options.root = location.root;
  Area *area = memory_zeroed(sizeof *area);
  *area = (Area){location, profile, project_new(&options)};
  return area;
}

void area_delete(Area *area) {
  project_delete(area->project);
  array_free(&area->named_files);
  array_free(&area->named_folders);
  arena_free(&area->arena);
  free(area);
}

void area_name(Area *area, const char *path, bool is_folder) {
  TextList *names = is_folder ? &area->named_folders : &area->named_files;
  array_push(names, path);
  area->is_scanned = false;
}

void area_unname_file(Area *area, const char *path) {
  for (uint32_t i = area->named_files.count; i--;)
    if (strcmp(area->named_files.items[i], path) == 0)
      area->named_files.items[i] = area->named_files.items[--area->named_files.count];
  area->is_scanned = false;
}

static void want(Scan *scan, const char *path) {
  if (map_get(&scan->is_loaded, name_of(path)))
    return;
  map_put(&scan->is_loaded, name_of(path), path);
  array_push_in(&scan->area->arena, &scan->area->loaded, path);
}

static void want_all(Scan *scan, const TextList *paths) {
  array_each(path, paths)
    want(scan, *path);
}

static void report_on(Scan *scan, const TextList *paths) {
  Area *area = scan->area;
  array_each(path, paths)
    if (!map_get(&area->is_reported, name_of(*path))) {
      map_put(&area->is_reported, name_of(*path), *path);
      array_push_in(&area->arena, &area->reported, *path);
    }
  want_all(scan, paths);
}

typedef struct {
  const WorkspaceOptions *options;
  TextList paths;
  Source **sources;
  atomic_size_t done;
} Reading;

static void read_one(void *context, size_t index) {
  Reading *reading = context;
  reading->sources[index] = source_read(reading->paths.items[index]);
  if (reading->options->on_progress)
    reading->options->on_progress(reading->options->context, ++reading->done, reading->paths.count);
}

static void read_wanted(Scan *scan) {
  Area *area = scan->area;
  Reading reading = {scan->options};
  for (; scan->read < area->loaded.count; scan->read++)
    if (!project_source(area->project, area->loaded.items[scan->read]))
      array_push(&reading.paths, area->loaded.items[scan->read]);
  array_sort(&reading.paths, compare_texts);
  reading.sources = arena_array(&area->arena, Source *, reading.paths.count + 1);
  parallel_for(reading.paths.count, scan->options->threads, read_one, &reading);
  for (uint32_t i = 0; i < reading.paths.count; i++)
    project_put(area->project, reading.sources[i]);
  array_free(&reading.paths);
}

static Walk walk_in(Area *area, size_t entry_limit) {
  const char *top = area->location.repository ? area->location.repository : area->location.root;
  return (Walk){&area->arena, &area->profile->exclude,
                area->profile->settings->without_gitignore ? NULL : top, entry_limit};
}

static bool has_settings(void *locator, const char *folder) {
  return locate_has_settings(locator, folder);
}

static void walk_named(Scan *scan, Locator *locator) {
  Area *area = scan->area;
  Walk walk = walk_in(area, 0);
  walk.is_project = locator ? has_settings : NULL;
  walk.context = locator;
  array_each(folder, &area->named_folders)
    walk_folder(&walk, *folder);
  report_on(scan, &area->named_files);
  report_on(scan, &walk.files);
  array_sort(&area->reported, compare_texts);
  if (area->reported.count)
    want_all(scan, &walk.inner_files);
  area->inner_projects = walk.inner_projects;
  array_each(failure, &walk.failures)
    array_push_in(&area->arena, &area->problems,
                  (Problem){.path = failure->path, .message = failure->message});
}

// Wants the module or the package `name` of `folder`, if there is one.
static void want_import(Scan *scan, const char *folder, Str name) {
  Area *area = scan->area;
  const char *package = path_join(&area->arena, folder, arena_text(&area->arena, name.data, name.length));
  if (!name.length || map_get(&scan->is_loaded, name_of(package)))
    return;
  map_put(&scan->is_loaded, name_of(package), package);
  const char *module = arena_format(&area->arena, "%s.py", package);
  if (access(module, F_OK) == 0 && !patterns_match(&area->profile->exclude, module, false))
    want(scan, module);
  Walk walk = walk_in(area, MOST_ENTRIES);
  if (!patterns_match(&area->profile->exclude, package, true) && walk_folder(&walk, package))
    want_all(scan, &walk.files);
}

static void want_imports_of(Scan *scan, const char *path) {
  Outline *outline = outline_new(project_source(scan->area->project, path));
  const char *folder = path_parent(&scan->area->arena, path);
  array_each(import, &outline->imports) {
    Str name = import->module.length ? import->module : import->member;
    const char *dot = str_find(name, ".");
    name.length = dot ? (size_t)(dot - name.data) : name.length;
    want_import(scan, folder, name);
    want_import(scan, scan->area->location.root, name);
  }
  outline_delete(outline);
}

// In a home folder or /tmp, the context is what the named files import, and their siblings if those are few.
static void want_neighbours(Scan *scan, const TextList *found) {
  Area *area = scan->area;
  for (uint32_t next = 0; next < area->loaded.count; next++) {
    if (next == scan->read)
      read_wanted(scan);
    want_imports_of(scan, area->loaded.items[next]);
  }
  TextList siblings = {0};
  array_each(path, found)
    if (!strchr(path_within(area->location.root, *path), '/'))
      array_push_in(&area->arena, &siblings, *path);
  if (siblings.count <= MOST_SIBLINGS)
    want_all(scan, &siblings);
}

static bool is_named(const Area *area, const char *folder) {
  array_each(named, &area->named_folders)
    if (strcmp(*named, folder) == 0)
      return true;
  return false;
}

static void walk_context(Scan *scan) {
  Area *area = scan->area;
  const Location *location = &area->location;
  Walk walk = walk_in(area, location->may_be_vast ? MOST_ENTRIES : 0);
  bool is_whole = is_named(area, location->root) || walk_folder(&walk, location->root);
  if (location->may_be_vast && (!is_whole || walk.files.count > MOST_FILES))
    want_neighbours(scan, &walk.files);
  else
    want_all(scan, &walk.files);
  walk = walk_in(area, 0);
  array_each(root, &area->profile->settings->project.source_roots)
    if (!path_within(location->root, *root) || location->may_be_vast)
      walk_folder(&walk, *root);
  want_all(scan, &walk.files);
}

void area_scan(Area *area, const WorkspaceOptions *options, Locator *locator) {
  Area before = *area;
  *area = (Area){before.location,
                 before.profile,
                 before.project,
                 before.named_files,
                 before.named_folders,
                 .is_scanned = true,
                 .is_reported = {.arena = &area->arena}};
  Scan scan = {area, options, {.arena = &area->arena}};
  walk_named(&scan, locator);
  if (area->reported.count)
    walk_context(&scan);
  read_wanted(&scan);
  array_each(path, &before.loaded)
    if (!map_get(&scan.is_loaded, name_of(*path)))
      project_remove(area->project, *path);
  arena_free(&before.arena);
}
