#include "base/path.h"

char *path_absolute(Arena *arena, const char *folder, const char *path) {
  char *joined = path_join(arena, path[0] == '/' ? "" : folder, path);
  char *end = joined;
  for (const char *segment = joined; *(segment += strspn(segment, "/"));) {
    Str name = {segment, strcspn(segment, "/")};
    segment += name.length;
    if (str_is(name, "..")) {
      while (end > joined && *--end != '/')
        continue;
    } else if (!str_is(name, ".")) {
      *end++ = '/';
      memmove(end, name.data, name.length);
      end += name.length;
    }
  }
  end += end == joined; // the root keeps its slash
  *end = '\0';
  return joined;
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
  const char *up = "", *rest;
  for (; !(rest = path_within(folder, path)); folder = path_parent(arena, folder))
    up = arena_format(arena, "%s../", up);
  if (*rest)
    return arena_format(arena, "%s%s", up, rest);
  return *up ? arena_text(arena, up, strlen(up) - 1) : arena_text(arena, ".", 1);
}

char *path_join(Arena *arena, const char *folder, const char *name) {
  size_t folder_length = strcmp(folder, "/") == 0 ? 0 : strlen(folder), name_length = strlen(name);
  char *path = arena_alloc(arena, folder_length + name_length + 2);
  memcpy(path, folder, folder_length);
  path[folder_length] = '/';
  memcpy(path + folder_length + 1, name, name_length + 1);
  return path;
}

char *path_parent(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash || strcmp(path, "/") == 0)
    return NULL;
  return arena_text(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_within(const char *folder, const char *path) {
  if (strcmp(folder, "/") == 0)
    return path + (path[0] == '/');
  size_t length = strlen(folder);
  if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
    return NULL;
  return path + length + (path[length] == '/');
}
