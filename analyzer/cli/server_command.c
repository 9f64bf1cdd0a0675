// `retracelint server`
#include "cli/command.h"
#include "cli/console.h"
#include "cli/options.h"
#include "lsp/server.h"

#include <unistd.h>

int server_command(int count, char **arguments) {
  // Many clients add --stdio to every server's command.
  bool uses_stdio = true;
  const Option options[] = {{"stdio", OPTION_FLAG, &uses_stdio}};
  const Usage usage = {"server", NULL, "Speak the Language Server Protocol on standard input and output.",
                       options, COUNT_OF(options)};
  Arena arena = {0};
  int exit_code = EXIT_CLEAN;
  bool should_run = options_parse(&usage, count, arguments, &arena, NULL, &exit_code);
  arena_free(&arena);
  if (!should_run)
    return exit_code;
  if (isatty(STDIN_FILENO))
    console_warning("`server` is for an editor to start, and now waits for one; Ctrl-D ends it");
  return lsp_serve(STDIN_FILENO, STDOUT_FILENO);
}
