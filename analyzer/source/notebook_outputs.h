// The text that a notebook's saved outputs hold, read in one pass without building a JSON tree.
#pragma once
#include "base/str.h"

#include <stdint.h>

typedef struct {
  uint32_t cell;      // among all cells, from 1
  uint32_t file_line; // where this text starts in the file as saved, from 1
  Str text;           // decoded, with any terminal escapes; valid during the call
} NotebookOutput;

// Calls `visit` in file order for each item of a stream's text and of an error's traceback. Jupyter saves an
// item per line of a stream and per frame of a traceback. Every piece ends in a newline. Images and other
// results are skipped. Returns NULL, or a static text that says why `bytes` is not a notebook.
const char *notebook_read_outputs(Str bytes, void (*visit)(void *context, const NotebookOutput *output),
                                  void *context);
