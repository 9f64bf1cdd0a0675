#include "source/ignore.h"

#include "base/path.h"
#include "base/utf8.h"
#include "source/glob.h"

static void add_pattern(PatternList *list, Arena *arena, Pattern pattern, Str text) {
  pattern.only_folders = str_ends_with(text, "/");
  text.length -= pattern.only_folders;
  pattern.is_anchored |= str_find(text, "/") != NULL;
  text = str_slice(text, str_starts_with(text, "/"), text.length);
  pattern.glob = arena_text(arena, text.data, text.length);
  if (text.length)
    array_push_in(arena, list, pattern);
}

static Str without_trailing_spaces(Str line) {
  size_t kept = 0;
  for (size_t at = 0; at < line.length; at++) {
    if (line.data[at] == ' ')
      continue;
    at += line.data[at] == '\\' && at + 1 < line.length;
    kept = at + 1;
  }
  return str_slice(line, 0, kept);
}

void patterns_add_file(PatternList *list, Arena *arena, const char *folder, Str text) {
  if (str_starts_with(text, UTF8_BOM))
    text = str_slice(text, 3, text.length);
  while (text.length) {
    const char *newline = memchr(text.data, '\n', text.length);
    Str line = {text.data, newline ? (size_t)(newline - text.data) : text.length};
    text = str_slice(text, line.length + (newline != NULL), text.length);
    line.length -= str_ends_with(line, "\r");
    line = without_trailing_spaces(line);
    bool is_negated = str_starts_with(line, "!");
    if (!str_starts_with(line, "#"))
      add_pattern(list, arena, (Pattern){.folder = folder, .is_negated = is_negated},
                  str_slice(line, is_negated, line.length));
  }
}

void patterns_add(PatternList *list, Arena *arena, const char *folder, const char *text) {
  Pattern pattern = {.folder = folder, .is_negated = *text == '!'};
  text += pattern.is_negated;
  if (*text == '/' && path_within(folder, text)) {
    text = path_within(folder, text);
    pattern.is_anchored = true;
  }
  for (size_t dots; (dots = strspn(text, ".")) && dots <= 2 && text[dots] == '/'; text += dots + 1) {
    const char *parent = dots == 2 ? path_parent(arena, pattern.folder) : NULL;
    pattern.folder = parent ? parent : pattern.folder;
    pattern.is_anchored = true;
  }
  add_pattern(list, arena, pattern, str_of(text));
}

static bool pattern_matches(const Pattern *pattern, const char *path, const char *name) {
  if (!pattern->is_anchored) // it says nothing about the folders above the place where it was written
    return glob_match(pattern->glob, name) && !path_within(path, pattern->folder);
  const char *relative = path_within(pattern->folder, path);
  return relative && *relative && glob_match(pattern->glob, relative);
}

bool patterns_match(const PatternList *list, const char *path, bool is_folder) {
  const char *name = path_name(path);
  for (uint32_t i = list->count; i--;) {
    const Pattern *pattern = &list->items[i];
    if ((is_folder || !pattern->only_folders) && pattern_matches(pattern, path, name))
      return !pattern->is_negated;
  }
  return false;
}

bool patterns_cover(const PatternList *list, const char *top, const char *path, bool is_folder) {
  char *copy = memory_copy_text(path);
  const char *below = path_within(top, copy);
  bool covers = patterns_match(list, path, is_folder);
  for (char *slash = below ? strchr(below, '/') : NULL; slash && !covers; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    covers = patterns_match(list, copy, true);
    *slash = '/';
  }
  free(copy);
  return covers;
}
