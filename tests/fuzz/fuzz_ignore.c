// The input is an ignore file. Its first line also serves as a path, and as a pattern of the settings.
#include "base/path.h"
#include "report/comments.h"
#include "source/ignore.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Arena arena = {0};
  PatternList patterns = {0};
  const char *first_line = arena_text(&arena, text.data, line_end_from(text, 0));
  patterns_add(&patterns, &arena, "/project", first_line);
  patterns_add_file(&patterns, &arena, "/project", text);
  const char *path = path_absolute(&arena, "/project", arena_format(&arena, "%.200s", first_line));
  if (patterns_match(&patterns, path, false) && !patterns_cover(&patterns, "/project", path, false))
    abort();
  patterns_cover(&patterns, "/", "/project/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/a/a/a/a/a/a/a/a/b.py", true);
  arena_free(&arena);
  return 0;
}
