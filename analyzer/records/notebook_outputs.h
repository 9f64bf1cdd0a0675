// The text that a notebook's cells printed, taken from its JSON as that streams by. A JSON library would hold
// the whole file, images and all; this keeps only the path to the current value, and accepts a file cut
// short.
#pragma once
#include "base/str.h"

#include <stdint.h>

enum { NOTEBOOK_DEPTH = 8, NOTEBOOK_KEY_SIZE = 16 };

// Set the first two fields and zero the rest.
typedef struct {
  void (*on_text)(void *context, Str text);
  void *context;

  uint64_t line_feeds; // of the file, so far
  uint32_t cell;       // from 1
  uint64_t depth;
  char keys[NOTEBOOK_DEPTH][NOTEBOOK_KEY_SIZE]; // of the current value at each depth; "" in an array
  bool is_object[NOTEBOOK_DEPTH];
  bool expects_key, in_string, is_wanted, after_backslash;
  unsigned digits_left; // of a \u escape
  uint32_t unit, high_surrogate;
  Buffer text; // of the current string, not yet delivered
} NotebookOutputs;

void notebook_outputs_feed(NotebookOutputs *outputs, Str json);
void notebook_outputs_finish(NotebookOutputs *outputs);
