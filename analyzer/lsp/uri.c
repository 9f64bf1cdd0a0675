#include "lsp/uri.h"

#include "base/path.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static bool skip_prefix(const char **text, const char *prefix) {
  bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
  *text += found ? strlen(prefix) : 0;
  return found;
}

char *uri_to_path(Arena *arena, const char *uri) {
  if (!uri || !skip_prefix(&uri, "file:"))
    return NULL;
  if (skip_prefix(&uri, "//"))
    skip_prefix(&uri, "localhost");
  if (*uri != '/')
    return NULL;
  // A raw `#` or `?` stays in the name: no editor sends a fragment, and some forget to encode.
  char *path = arena_alloc(arena, strlen(uri) + 1);
  for (char *out = path; *uri; out++) {
    bool is_escape = uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
    *out = (char)(is_escape ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
    if (*out == '\0')
      return NULL;
    uri += is_escape ? 3 : 1;
  }
  return path_absolute(arena, "/", path);
}

char *uri_from_path(Arena *arena, const char *path) {
  char *encoded = arena_alloc(arena, 3 * strlen(path) + 1);
  for (char *out = encoded; *path; path++) {
    unsigned char byte = (unsigned char)*path;
    if (byte < 0x80 && (isalnum(byte) || strchr("/-._~", byte)))
      *out++ = *path;
    else
      out += snprintf(out, 4, "%%%02X", byte);
  }
  return arena_format(arena, "file://%s", encoded);
}
