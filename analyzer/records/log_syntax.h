// The forms that a line of a log can have: Python's tracebacks, loggers' prefixes, and the ways in which each
// framework names a function or a place.
#pragma once
#include "records/pattern.h"

#include <stdint.h>

typedef enum {
  FORM_PREFIX,       // `text` is everything up to the end of the last logger's prefix
  FORM_FRAME,        // `text` starts at "File"
  FORM_IPYTHON_FILE, // starts a frame
  FORM_IPYTHON_LINE, // the marked line of that frame; `text` is its code
  FORM_EXCEPTION,    // `text` runs from the class to the end
  FORM_BARE_NAME,    // the same, for a class whose name does not say that it is one
  FORM_WRAPPER,      // the real message is on a later line
  FORM_RECEIVER,     // opens Keras's list of arguments
  FORM_ARGUMENT,     // `name` = `text`
  FORM_SUBJECT,      // the traced function, a place, or both
  FORM_REASON,       // `text` says which guard or argument is at fault
} LineForm;

// What the form does not have is empty.
typedef struct {
  Str text, name, path;
  uint32_t line;
} LineParts;

typedef struct LogSyntax LogSyntax;

LogSyntax *log_syntax_new(void);
void log_syntax_delete(LogSyntax *syntax);
// The parts point into `line`.
bool log_syntax_read(LogSyntax *syntax, LineForm form, Str line, LineParts *parts);
