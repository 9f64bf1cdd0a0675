#include "workspace/profile.h"

#include "base/path.h"

#include <sys/stat.h>

// Not `build`, which is also a common name for a package.
static const char *const default_exclusions[] = {
    ".bzr/",         ".direnv/",        ".eggs/",  ".hg/",    ".ipynb_checkpoints/",
    ".mypy_cache/",  ".nox/",           ".pixi/",  ".pyenv/", ".pytest_cache/",
    ".ruff_cache/",  ".svn/",           ".tox/",   ".venv/",  "__MACOSX/",
    "__pycache__/",  "__pypackages__/", "_build/", "dist/",   "dist-packages/",
    "node_modules/", "site-packages/",  "venv/",   "._*"};

typedef struct {
  Profile *profile;
  const WorkspaceOptions *options;
  Arena *arena;
} Builder;

RuleSet strict_only_rules(void) {
  return rules_selected_by("RT106");
}

static const char *shown(const Builder *builder, const char *path) {
  return path_relative(builder->arena, builder->profile->folder, path);
}

// Each step returns NULL, or why the profile cannot be used.

static const char *check_file(const Builder *builder) {
  const SettingsFile *file = builder->profile->file;
  if (!file)
    return NULL;
  const char *path = shown(builder, file->path);
  if (!file->status.is_present)
    return arena_format(builder->arena, "%s: there is no `[tool.retracelint]` table", path);
  if (file->status.error && file->status.line)
    return arena_format(builder->arena, "%s:%u: %s", path, file->status.line, file->status.error);
  if (file->status.error)
    return arena_format(builder->arena, "%s: %s", path, file->status.error);
  struct stat status;
  array_each(root, &file->settings.project.source_roots)
    if (stat(*root, &status) != 0 || !S_ISDIR(status.st_mode))
      return arena_format(builder->arena, "%s: the source root %s is not a folder", path,
                          shown(builder, *root));
  return NULL;
}

static const char *choose_rules(const Builder *builder) {
  const WorkspaceOptions *options = builder->options;
  const TextList *lists[] = {&options->select, &options->extend_select, &options->ignore};
  const char *error;
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    array_each(selector, lists[i])
      if ((error = selector_error(*selector, builder->arena)))
        return error;
  Profile *profile = builder->profile;
  const Settings *settings = profile->settings;
  Selection given = {options->select, options->extend_select, options->ignore, options->select.count > 0};
  RuleSet chosen = selection_apply(&given, selection_apply(&settings->selection, rules_selected_by("ALL")));
  RuleSet exact = selection_exact(&given) | (given.has_select ? 0 : selection_exact(&settings->selection));
  profile->rules = chosen;
  profile->strict_rules = options->strict || settings->strict ? chosen : chosen & exact & strict_only_rules();
  profile->report_unused_suppressions =
      options->report_unused_suppressions || settings->report_unused_suppressions;
  return NULL;
}

static const char *choose_files(const Builder *builder) {
  const Settings *settings = builder->profile->settings;
  PatternList *exclude = &builder->profile->exclude;
  const char *folder = settings->folder ? settings->folder : builder->profile->folder;
  for (size_t i = 0; !settings->has_exclude && i < COUNT_OF(default_exclusions); i++)
    patterns_add(exclude, builder->arena, folder, default_exclusions[i]);
  array_each(pattern, &settings->exclude)
    patterns_add(exclude, builder->arena, folder, *pattern);
  array_each(pattern, &settings->extend_exclude)
    patterns_add(exclude, builder->arena, folder, *pattern);
  array_each(pattern, &builder->options->exclude)
    patterns_add(exclude, builder->arena, builder->profile->folder, *pattern);
  return NULL;
}

static const char *open_records(const Builder *builder) {
  const TextList *lists[] = {&builder->profile->settings->record_folders, &builder->options->record_folders};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    array_each(folder, lists[i]) {
      const char *path = path_absolute(builder->arena, builder->profile->folder, *folder);
      const char *error = records_add_path(builder->profile->records, path);
      if (error)
        return arena_format(builder->arena, "cannot read the records in %s: %s", shown(builder, path), error);
    }
  return NULL;
}

static const char *open_baseline(const Builder *builder) {
  const char *path =
      builder->options->baseline ? builder->options->baseline : builder->profile->settings->baseline;
  if (!path || builder->options->without_baseline)
    return NULL;
  path = path_absolute(builder->arena, builder->profile->folder, path);
  builder->profile->baseline = arena_new(builder->arena, Baseline);
  const char *error = baseline_load(builder->profile->baseline, path, builder->arena);
  return error ? arena_format(builder->arena, "cannot use the baseline %s: %s", shown(builder, path), error)
               : NULL;
}

Profile *profile_new(const SettingsFile *file, const WorkspaceOptions *options, const char *folder,
                     Arena *arena) {
  static const Settings defaults;
  static const char *(*const steps[])(const Builder *) = {check_file, choose_rules, choose_files,
                                                          open_records, open_baseline};
  Profile *profile = arena_new(arena, Profile);
  *profile = (Profile){file, file ? &file->settings : &defaults, folder, .records = records_new()};
  for (size_t i = 0; i < COUNT_OF(steps) && !profile->error; i++)
    profile->error = steps[i](&(Builder){profile, options, arena});
  return profile;
}

void profile_close(Profile *profile) {
  records_delete(profile->records);
}

RuleSet profile_rules_for(const Profile *profile, const char *root, const char *path) {
  const Settings *settings = profile->settings;
  RuleSet rules = profile->rules;
  array_each(ignore, &settings->per_file_ignores) {
    const char *top = path_within(settings->folder, path) ? settings->folder : root;
    if (patterns_cover(&ignore->files, top, path, false) != ignore->is_negated)
      rules &= ~ignore->rules;
  }
  return rules;
}
