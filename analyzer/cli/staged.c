#include "cli/staged.h"

#include "cli/console.h"
#include "source/walk.h"

#include <unistd.h>

const char *staged_files(TextList *paths, Arena *arena) {
  // NOLINTNEXTLINE(cert-env33-c, bugprone-command-processor): the command is a constant
  FILE *git =
      popen("git diff-index --cached --name-only --relative -z "
            "\"$(git rev-parse -q --verify HEAD 2>/dev/null || git hash-object -t tree /dev/null)\" --",
            "r");
  if (!git)
    return "cannot start git";
  Buffer names = {0};
  bool is_read = console_read_all(git, SIZE_MAX, &names) == NULL;
  bool has_failed = pclose(git) != 0 || !is_read;
  for (size_t at = 0; at < names.length; at += strlen(names.data + at) + 1)
    if (is_python_path(names.data + at) && access(names.data + at, F_OK) == 0)
      array_push_in(arena, paths, arena_format(arena, "./%s", names.data + at));
  buffer_free(&names);
  return has_failed ? "git could not list the staged files" : NULL;
}
