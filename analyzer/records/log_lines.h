// From the bytes of a log to clean lines, in constant memory: decodes UTF-16, takes the outputs out of a
// notebook, and drops terminal escapes. A carriage return ends a line, but only a line feed counts as one.
#pragma once
#include "records/notebook_outputs.h"
#include "records/pattern.h"
#include "records/utf16.h"

// A longer line comes in pieces that overlap, so a message of up to LOG_OVERLAP bytes is whole in one of
// them.
enum { LOG_PIECE = PATTERN_TEXT_LIMIT, LOG_OVERLAP = 1024 };

typedef struct {
  Str text;        // never empty
  uint64_t number; // from 1, in the file
  uint32_t cell;   // from 1; 0 outside notebooks
  bool continues;  // the next piece starts with the last LOG_OVERLAP bytes of this one
} LogLine;

// Set the first three fields and zero the rest.
typedef struct {
  // Returns true when it has used a piece that continues, whose end is then not repeated.
  bool (*on_line)(void *context, const LogLine *line);
  void *context;
  bool is_notebook; // set it when the file's name says so; the content can say so too

  bool has_started, is_utf16;
  Buffer head, decoded; // the first bytes, held back until they show the format
  Utf16Decoder utf16;
  NotebookOutputs notebook;
  uint8_t escape; // how far into a terminal escape it is
  uint64_t line_feeds;
  uint64_t number; // of the line where `text` starts
  size_t length;
  char text[LOG_PIECE];
} LogLines;

// The bytes may be cut anywhere.
void log_lines_feed(LogLines *lines, Str bytes);
// Delivers the last line, and releases the buffers.
void log_lines_finish(LogLines *lines);
