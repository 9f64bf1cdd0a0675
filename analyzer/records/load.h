// From files to records. What cannot be read becomes an error, and loading goes on.
#pragma once
#include "records/records.h"

#include <jansson.h>

// A record with what only the set needs to know.
typedef struct {
  Record record;
  const char *pattern_field; // as the file spells it
  uint32_t line;             // of its JSON value
} LoadedRecord;

typedef struct {
  Arena *arena;
  RecordErrors *errors;
  Array(LoadedRecord) loaded; // on the heap, in the order of reading
} Loader;

// One record, an array of them or JSON Lines. `path` must outlive the records.
void load_text(Loader *loader, const char *path, Str text);
// A file, or every record file below a folder in the order of their names.
void load_path(Loader *loader, const char *path);
// Reads any of the three layouts. Returns NULL, or which field is wrong and how.
const char *load_record(Arena *arena, const json_t *value, LoadedRecord *loaded);
