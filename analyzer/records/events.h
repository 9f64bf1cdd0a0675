// What a log says happened. Repeats are one event with a count, and there is a limit to the distinct ones, so
// memory does not grow with the log.
#pragma once
#include "base/map.h"
#include "records/records.h"

// A place on the machine that ran the program.
typedef struct {
  const char *path;
  uint32_t line;
  const char *function, *code; // or NULL
} LogFrame;

typedef struct {
  uint64_t log_line; // of the first occurrence
  uint32_t log_cell; // 0 outside notebooks
  uint64_t count;
  const char *message;     // without the logger's prefix
  const char *function;    // as the log names it, or NULL
  const char *reason;      // the guard or argument that the framework blames, or NULL
  RecordList records;      // most specific first
  Array(LogFrame) frames;  // innermost last
  ArgumentNotes arguments; // from Keras's "Arguments received by"
  bool is_exception;
  bool was_tracing; // AutoGraph or Keras wrapped the exception
} LogEvent;

// `Events events = {0}` is empty.
typedef struct {
  Array(LogEvent *) list; // in the order of the log
  uint64_t left_out;      // occurrences of further events, past the limits
  Map by_key, by_record;
  Arena arena;
} Events;

// Copies `event`, or counts it as a repeat. `wording` is the part of its message that identifies it.
void events_add(Events *events, const LogEvent *event, Str wording);
void events_free(Events *events);
// False for what is normal or unrelated unless a finding explains it: a few compiles, or any exception.
bool event_stands_alone(const LogEvent *event);
bool frame_is_in_library(const LogFrame *frame);
// Of those outside installed packages, or NULL.
const LogFrame *event_innermost_frame(const LogEvent *event);
// The same for texts that differ only in numbers and addresses.
uint64_t hash_wording(Str text);
