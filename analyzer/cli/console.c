#include "cli/console.h"

#include "base/arena.h"
#include "cli/command.h"
#include "report/style.h"

#include <errno.h>
#include <unistd.h>

static bool is_set(const char *variable) {
  const char *value = getenv(variable);
  return value && *value;
}

bool console_has_color(FILE *stream, int choice) {
  if (choice != COLOR_AUTO || !stream)
    return choice == COLOR_ALWAYS;
  if (is_set("FORCE_COLOR"))
    return true;
  return !is_set("NO_COLOR") && console_is_terminal(stream);
}

bool console_is_terminal(FILE *stream) {
  const char *terminal = getenv("TERM");
  return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_message(Style style, const char *label, const char *format, va_list arguments) {
  Arena arena = {0};
  Buffer line = {0};
  style_add(&line, console_has_color(stderr, COLOR_AUTO), style, label);
  buffer_add(&line, ": ");
  style_add_safe(&line, str_of(arena_vformat(&arena, format, arguments)));
  fprintf(stderr, "%s\n", line.data);
  buffer_free(&line);
  arena_free(&arena);
}

int console_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(STYLE_ERROR, "error", format, arguments);
  va_end(arguments);
  return EXIT_ERROR;
}

void console_warning(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(STYLE_WARNING, "warning", format, arguments);
  va_end(arguments);
}

int console_print(Str text, int exit_code) {
  if (!text.length || (fwrite(text.data, 1, text.length, stdout) == text.length && fflush(stdout) == 0))
    return exit_code;
  return errno == EPIPE ? exit_code : console_error("cannot write to standard output: %s", strerror(errno));
}
