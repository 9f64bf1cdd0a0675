#include "cli/console.h"

#include "base/arena.h"
#include "base/file.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "report/style.h"

#include <errno.h>
#include <sys/stat.h>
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

const char *console_read_all(FILE *stream, size_t limit, Buffer *contents) {
  char chunk[1 << 16];
  for (size_t count; !feof(stream) && (count = fread(chunk, 1, sizeof chunk, stream));) {
    buffer_append(contents, (Str){chunk, count});
    if (contents->length > limit)
      return "it is larger than the size limit";
  }
  return ferror(stream) ? strerror(errno) : NULL;
}

static const char *write_stream(const char *path, Str text) {
  FILE *stream = fopen(path, "a");
  if (!stream)
    return strerror(errno);
  bool is_written = fwrite(text.data, 1, text.length, stream) == text.length;
  is_written &= fclose(stream) == 0;
  return is_written || errno == EPIPE ? NULL : strerror(errno);
}

static const char *write_file(const char *path, Str text) {
  sigset_t before = signals_hold();
  const char *error = file_write_atomically(path, text);
  signals_release(&before);
  return error;
}

// /dev/stdout may lead to a regular file, which must not be replaced under the shell that opened it.
static bool is_stream(const char *path) {
  struct stat status;
  return str_starts_with(str_of(path), "/dev/std") || str_starts_with(str_of(path), "/dev/fd/") ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

int console_print_to(const char *path, Str text, int exit_code) {
  const char *error = is_stream(path) ? write_stream(path, text) : write_file(path, text);
  return error ? console_error("cannot write %s: %s", path, error) : exit_code;
}
