// Of git's configuration only `core.excludesFile` matters to us, and the `include.path` that may lead to it.
#include "source/git.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

#include <ctype.h>
#include <strings.h>

enum { LARGEST_FILE = 1 << 20, MOST_FILES = 32 };

typedef struct {
  Arena *arena;
  const char *excludes_file; // as written; the last one wins
  int files;                 // read so far, which ends a circle of includes
} Configuration;

// Empty when the file cannot be read.
static const char *text_of(Arena *arena, const char *path) {
  Buffer bytes = {0};
  if (file_read(path, LARGEST_FILE, &bytes))
    buffer_clear(&bytes);
  size_t start = str_starts_with(buffer_str(&bytes), UTF8_BOM) ? strlen(UTF8_BOM) : 0;
  const char *text = arena_text(arena, buffer_str(&bytes).data + start, bytes.length - start);
  buffer_free(&bytes);
  return text;
}

// Where the file `name` of `folder` points, if it holds `prefix` and a path; else `otherwise`.
static const char *follow(Arena *arena, const char *folder, const char *name, const char *prefix,
                          const char *otherwise) {
  Str text = str_trim(str_of(text_of(arena, path_join(arena, folder, name))));
  if (!text.length || !str_starts_with(text, prefix))
    return otherwise;
  return path_absolute(arena, folder, arena_text(arena, text.data, text.length) + strlen(prefix));
}

const char *git_folder(Arena *arena, const char *root) {
  return follow(arena, root, ".git", "gitdir: ", path_join(arena, root, ".git"));
}

static const char *shared_file(Arena *arena, const char *root, const char *name) {
  const char *own = git_folder(arena, root);
  return path_join(arena, follow(arena, own, "commondir", "", own), name);
}

const char *git_exclude_file(Arena *arena, const char *root) {
  return shared_file(arena, root, "info/exclude");
}

// NULL when the variable is empty or not set.
static const char *under_variable(Arena *arena, const char *variable, const char *name) {
  const char *folder = getenv(variable);
  return folder && *folder ? path_join(arena, folder, name) : NULL;
}

static const char *in_user_folder(Arena *arena, const char *name) {
  const char *path = under_variable(arena, "XDG_CONFIG_HOME", name);
  return path ? path : under_variable(arena, "HOME", path_join(arena, ".config", name));
}

static const char *expanded(Arena *arena, const char *folder, const char *path) {
  if (strncmp(path, "~/", 2) == 0)
    return under_variable(arena, "HOME", path + 2);
  return *path ? path_absolute(arena, folder, path) : NULL;
}

// Reads up to a comment or the end of the line. Quotes keep blanks, and a backslash escapes or continues.
static const char *read_value(Arena *arena, const char **cursor) {
  Buffer value = {0};
  size_t kept = 0;
  const char *at = *cursor + strspn(*cursor, " \t");
  for (bool is_quoted = false; *at && *at != '\n' && (is_quoted || !strchr("#;", *at)); at++) {
    bool is_escaped = *at == '\\' && at[1];
    at += is_escaped + (is_escaped && at[1] == '\r' && at[2] == '\n');
    if (*at == '"' && !is_escaped)
      is_quoted = !is_quoted;
    else if (*at != '\n')
      buffer_add_byte(&value, is_escaped && *at == 't' ? '\t' : *at);
    if (is_quoted || !isspace((unsigned char)*at))
      kept = value.length;
  }
  *cursor = at;
  const char *text = arena_text(arena, buffer_str(&value).data, kept);
  buffer_free(&value);
  return text;
}

static bool is_word(Str text, const char *word) {
  return text.length == strlen(word) && strncasecmp(text.data, word, text.length) == 0;
}

static void read_configuration(Configuration *configuration, const char *path) {
  if (!path || ++configuration->files > MOST_FILES)
    return;
  Arena *arena = configuration->arena;
  Str section = {0};
  for (const char *at = text_of(arena, path); *(at += strspn(at, " \t\r\n")); at += strcspn(at, "\n")) {
    if (*at == '[') {
      section = (Str){at + 1, strcspn(at + 1, "]\n")};
      at = section.data + section.length;
      at += strspn(at, "] \t");
    }
    Str key = {at, strcspn(at, " \t=#;\n")};
    at += key.length + strspn(at + key.length, " \t");
    if (*at != '=')
      continue;
    at++;
    const char *value = read_value(arena, &at);
    if (is_word(section, "core") && is_word(key, "excludesFile"))
      configuration->excludes_file = value;
    else if (is_word(section, "include") && is_word(key, "path"))
      read_configuration(configuration, expanded(arena, path_parent(arena, path), value));
  }
}

const char *git_personal_ignore_file(Arena *arena, const char *root) {
  const char *system = getenv("GIT_CONFIG_SYSTEM"), *global = getenv("GIT_CONFIG_GLOBAL");
  // In rising precedence.
  const char *paths[] = {
      getenv("GIT_CONFIG_NOSYSTEM") ? NULL
      : system                      ? system
                                    : "/etc/gitconfig",
      global ? NULL : in_user_folder(arena, "git/config"),
      global ? global : under_variable(arena, "HOME", ".gitconfig"),
      shared_file(arena, root, "config"),
  };
  Configuration configuration = {arena};
  for (size_t i = 0; i < COUNT_OF(paths); i++)
    read_configuration(&configuration, paths[i] ? expanded(arena, root, paths[i]) : NULL);
  return configuration.excludes_file ? expanded(arena, root, configuration.excludes_file)
                                     : in_user_folder(arena, "git/ignore");
}
