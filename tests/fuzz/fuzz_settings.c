#include "workspace/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *paths[] = {"/project/retracelint.toml", "/project/pyproject.toml"};
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    Arena arena = {0};
    Settings settings;
    SettingsStatus status = settings_parse(&settings, (Str){(const char *)data, size}, paths[i], &arena);
    if (status.error && (!status.is_present || !*status.error))
      abort();
    selection_apply(&settings.selection, 0);
    array_each(ignore, &settings.per_file_ignores)
      patterns_cover(&ignore->files, "/project", "/project/tests/a.py", false);
    arena_free(&arena);
  }
  return 0;
}
