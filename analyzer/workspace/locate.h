// Which project, and which settings, a path belongs to. Each folder is looked at once. Paths are absolute.
#pragma once
#include "base/map.h"
#include "workspace/settings.h"

// `Locator locator = {.arena = arena}` is ready to use.
typedef struct {
  Arena *arena;
  Map folders;
} Locator;

typedef struct {
  const char *path;
  Settings settings;
  SettingsStatus status;
} SettingsFile;

typedef struct {
  const char *root;
  const char *repository;       // the nearest folder with a .git that governs the root, or NULL
  bool is_marked;               // by a settings file or a .git
  bool is_installed;            // in site-packages
  bool may_be_vast;             // nothing shows that the root is a project: it could be a home folder or /tmp
  const SettingsFile *settings; // the nearest, or NULL
} Location;

Location locate(Locator *locator, const char *path, bool is_folder);
// Whether `folder` itself holds a settings file.
bool locate_has_settings(Locator *locator, const char *folder);
