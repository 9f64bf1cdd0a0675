#include "source/glob.h"

#include "base/str.h"

#include <ctype.h>

// Reads `[:name:]` at `*at`. Returns false when there is none.
static bool read_class(const char **at, unsigned char byte, bool *matched) {
  static const struct {
    const char *spelling;
    int (*holds)(int);
  } classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
                 {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
                 {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
                 {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};
  for (size_t i = 0; **at == '[' && i < COUNT_OF(classes); i++) {
    size_t length = strlen(classes[i].spelling);
    if (strncmp(*at, classes[i].spelling, length) == 0) {
      *matched |= classes[i].holds(byte) != 0;
      *at += length;
      return true;
    }
  }
  return false;
}

static unsigned char read_literal(const char **at) {
  *at += (*at)[0] == '\\' && (*at)[1];
  return (unsigned char)*(*at)++;
}

// `at` follows the opening bracket. A set that is never closed matches nothing.
static const char *match_set(const char *at, unsigned char byte) {
  bool negated = *at == '!' || *at == '^', matched = false;
  at += negated;
  for (const char *first = at; *at && (*at != ']' || at == first);) {
    if (read_class(&at, byte, &matched))
      continue;
    unsigned char low = read_literal(&at), high = low;
    if (at[0] == '-' && at[1] && at[1] != ']') {
      at++;
      high = read_literal(&at);
    }
    matched |= byte == low || (byte > low && byte <= high);
  }
  return *at && matched != negated && byte != '/' ? at + 1 : NULL;
}

// The rest of the pattern when its first element matches `byte`, else NULL.
static const char *match_one(const char *pattern, char byte) {
  if (!byte)
    return NULL;
  if (*pattern == '?')
    return byte == '/' ? NULL : pattern + 1;
  if (*pattern == '[')
    return match_set(pattern + 1, (unsigned char)byte);
  pattern += *pattern == '\\';
  return *pattern == byte ? pattern + 1 : NULL;
}

typedef struct {
  const char *pattern, *path; // `pattern` is NULL when there is no way back
} Place;

// On a mismatch only the latest `*` takes one more byte, and failing that the latest `**` one more segment:
// whatever an earlier one could take, these can too.
bool glob_match(const char *pattern, const char *path) {
  Place at = {pattern, path}, star = {0}, globstar = {0};
  while (*at.pattern || *at.path) {
    const char *next;
    if (*at.pattern == '*') {
      next = at.pattern + strspn(at.pattern, "*");
      bool starts_segment = next - at.pattern > 1 && (at.pattern == pattern || at.pattern[-1] == '/');
      if (starts_segment && !*next)
        return true;
      if (starts_segment && *next == '/') {
        globstar = at = (Place){next + 1, at.path};
        star.pattern = NULL;
      } else {
        star = at = (Place){next, at.path};
      }
    } else if ((next = match_one(at.pattern, *at.path))) {
      at = (Place){next, at.path + 1};
    } else if (star.pattern && *star.path && *star.path != '/') {
      star.path++;
      at = star;
    } else if (globstar.pattern && (next = strchr(globstar.path, '/'))) {
      globstar.path = next + 1;
      at = globstar;
      star.pattern = NULL;
    } else {
      return false;
    }
  }
  return true;
}
