#include "base/nearest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "report/style.h"

#include <unistd.h>

typedef struct {
  const char *name;
  int (*run)(int count, char **arguments);
  const char *summary;
} Command;

static const Command commands[] = {
    {"check", check_command, "Find retracing in Python files and notebooks"},
    {"triage", triage_command, "Find the code behind the warnings and errors of a run's log"},
    {"explain", explain_command, "Explain a rule or an error record"},
    {"server", server_command, "Run the language server, for editors"},
    {"rules", rules_command, "List the rules"},
    {"records", records_command, "List the error records"},
};

static int print_help(FILE *stream) {
  bool color = console_has_color(stream, COLOR_AUTO);
  const char *bold = style_code(color, STYLE_BOLD), *name = style_code(color, STYLE_NOTE);
  const char *plain = style_code(color, STYLE_PLAIN);
  Buffer out = {0};
  buffer_add(&out,
             "retracelint finds tf.function, jax.jit and torch.compile retracing before the code runs.\n\n");
  buffer_format(&out, "%sUsage:%s retracelint COMMAND [OPTIONS]\n\n%sCommands:%s\n", bold, plain, bold,
                plain);
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    buffer_format(&out, "  %s%-15s%s%s\n", name, commands[i].name, plain, commands[i].summary);
  buffer_format(&out, "\n%sOptions:%s\n", bold, plain);
  buffer_format(&out, "  %s-h, --help%s     Print this help; after a command, that command's\n", name, plain);
  buffer_format(&out, "  %s-V, --version%s  Print the version\n", name, plain);
  int exit_code = EXIT_ERROR;
  if (stream == stdout)
    exit_code = console_print(buffer_str(&out), EXIT_CLEAN);
  else
    fputs(out.data, stream);
  buffer_free(&out);
  return exit_code;
}

static int run_command(const char *name, int count, char **arguments) {
  Nearest nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (strcmp(commands[i].name, name) == 0)
      return commands[i].run(count, arguments);
    nearest_offer(&nearest, commands[i].name);
  }
  if (access(name, F_OK) == 0)
    return console_error("unknown command `%s`; did you mean `retracelint check %s`?", name, name);
  if (nearest_if_close(&nearest))
    return console_error("unknown command `%s`; did you mean `%s`?", name, nearest.best);
  return console_error("unknown command `%s`; see `retracelint --help`", name);
}

int main(int count, char **arguments) {
  signals_install();
  if (count < 2)
    return print_help(stderr);
  Str first = str_of(arguments[1]);
  if (str_is(first, "help") && count > 2)
    return run_command(arguments[2], 1, (char *[]){"--help"});
  if (str_is(first, "--help") || str_is(first, "-h") || str_is(first, "help"))
    return print_help(stdout);
  if (str_is(first, "--version") || str_is(first, "-V") || str_is(first, "version"))
    return console_print(str_of("retracelint " RETRACELINT_VERSION "\n"), EXIT_CLEAN);
  return run_command(arguments[1], count - 2, arguments + 2);
}
