// One settings file: retracelint.toml, or the table `[tool.retracelint]` of pyproject.toml.
#pragma once
#include "engine/engine.h"
#include "report/selection.h"
#include "source/ignore.h"

typedef struct {
  PatternList files;
  bool is_negated; // it holds for every other file
  RuleSet rules;
} FileIgnore;

// `{0}` is the defaults. Paths are absolute; patterns start at `folder`.
typedef struct {
  const char *folder; // NULL without a file
  Selection selection;
  Array(FileIgnore) per_file_ignores;
  TextList exclude, extend_exclude;
  bool has_exclude; // `exclude` replaces the default exclusions
  bool without_gitignore;
  bool strict, report_unused_suppressions;
  TextList record_folders;
  const char *baseline;
  ProjectOptions project; // without its root
} Settings;

typedef struct {
  bool is_present;   // false for a pyproject.toml that has nothing for us
  const char *error; // or NULL
  uint32_t line;     // of the error; 0 when it has none
} SettingsStatus;

// `path` is absolute; its name decides where in the text the settings are. Everything lives in `arena`.
SettingsStatus settings_parse(Settings *settings, Str text, const char *path, Arena *arena);
SettingsStatus settings_load(Settings *settings, const char *path, Arena *arena);
