// Standard output and standard error: colour, messages, and writes that can fail.
#pragma once
#include "base/str.h"

#include <stdio.h>

// The values of an OPTION_CHOICE with COLOR_CHOICES.
enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };
#define COLOR_CHOICES "auto|always|never"

// Whether it is a terminal that understands escape codes.
bool console_is_terminal(FILE *stream);
// `stream` is NULL for a file. Honours NO_COLOR and FORCE_COLOR.
bool console_has_color(FILE *stream, int choice);
// Prints "error: " and the message, made safe for a terminal, on standard error. Returns EXIT_ERROR.
int console_error(const char *format, ...) PRINTF_LIKE(1);
void console_warning(const char *format, ...) PRINTF_LIKE(1);
// Writes to standard output and returns `exit_code`, or says why it could not and returns EXIT_ERROR.
// A reader that has gone, as `| head` does, is no error.
int console_print(Str text, int exit_code);
// Appends the rest of `stream`. Returns NULL, or why it could not: it may hold more than `limit` bytes.
const char *console_read_all(FILE *stream, size_t limit, Buffer *contents);
// Writes a report: atomically to a file, and plainly to a device or a pipe. Returns as console_print does.
int console_print_to(const char *path, Str text, int exit_code);
