#include "workspace/locate.h"

#include "base/hash.h"
#include "base/path.h"

#include <sys/stat.h>
#include <unistd.h>

// The first that is there wins.
static const char *const settings_names[] = {".retracelint.toml", "retracelint.toml", "pyproject.toml"};

typedef struct Folder {
  const char *path;
  const struct Folder *parent;
  const SettingsFile *settings; // its own
  bool has_git;
} Folder;

static bool holds(Arena *arena, const char *folder, const char *name) {
  return access(path_join(arena, folder, name), F_OK) == 0;
}

static const SettingsFile *settings_in(Arena *arena, const char *folder) {
  for (size_t i = 0; i < COUNT_OF(settings_names); i++) {
    if (!holds(arena, folder, settings_names[i]))
      continue;
    SettingsFile *file = arena_new(arena, SettingsFile);
    file->path = path_join(arena, folder, settings_names[i]);
    file->status = settings_load(&file->settings, file->path, arena);
    if (file->status.is_present)
      return file;
  }
  return NULL;
}

static const Folder *folder_at(Locator *locator, const char *path) {
  Arena *arena = locator->folders.arena = locator->arena;
  Folder *folder = path ? map_get(&locator->folders, name_of(path)) : NULL;
  if (folder || !path)
    return folder;
  folder = arena_new(arena, Folder);
  *folder = (Folder){arena_text(arena, path, strlen(path)), folder_at(locator, path_parent(arena, path)),
                     settings_in(arena, path), holds(arena, path, ".git")};
  map_put(&locator->folders, name_of(path), folder);
  return folder;
}

bool locate_has_settings(Locator *locator, const char *folder) {
  return folder_at(locator, folder)->settings;
}

static bool is_site_packages(const Folder *folder) {
  const char *name = path_name(folder->path);
  return strcmp(name, "site-packages") == 0 || strcmp(name, "dist-packages") == 0;
}

// The installed package that holds `start`, site-packages itself when that is `start`, or NULL.
static const Folder *installed_root(const Folder *start) {
  for (const Folder *folder = start, *below = start; folder; below = folder, folder = folder->parent)
    if (is_site_packages(folder))
      return below;
  return NULL;
}

static const char *top_package(Arena *arena, const Folder *folder) {
  const char *top = NULL;
  for (; folder && holds(arena, folder->path, "__init__.py"); folder = folder->parent)
    top = folder->path;
  return top;
}

// A .git or an __init__.py in the home folder, or in one that everybody writes to, does not make a project.
static bool is_common_ground(const Folder *folder) {
  const char *home = getenv("HOME");
  struct stat status;
  return !folder->parent || (home && path_within(folder->path, home)) ||
         (stat(folder->path, &status) == 0 && status.st_mode & S_ISVTX);
}

Location locate(Locator *locator, const char *path, bool is_folder) {
  const Folder *start = folder_at(locator, is_folder ? path : path_parent(locator->arena, path));
  Location location = {0};
  for (const Folder *folder = start; folder; folder = folder->parent) {
    if (!location.root && (folder->settings || folder->has_git))
      location.root = folder->path;
    if (!location.settings)
      location.settings = folder->settings;
    if (!location.repository && folder->has_git)
      location.repository = folder->path;
  }
  const Folder *installed = installed_root(start);
  if (installed)
    return (Location){.root = installed->path,
                      .is_installed = true,
                      .may_be_vast = is_site_packages(installed),
                      .settings = location.settings};
  location.is_marked = location.root;
  if (!location.root && !is_folder)
    location.root = top_package(locator->arena, start);
  location.may_be_vast = !location.root || is_common_ground(folder_at(locator, location.root));
  location.root = location.root ? location.root : start->path;
  return location;
}
