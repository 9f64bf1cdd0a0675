// A TOML document as a flat list of its keys, so that `[a]` with `b = 1`, `a.b = 1` and `a = {b = 1}` read
// alike.
#pragma once
#include "base/array.h"
#include "base/str.h"

typedef enum { TOML_OTHER, TOML_STRING, TOML_INTEGER, TOML_BOOLEAN, TOML_LIST, TOML_TABLE } TomlKind;

typedef struct TomlValue {
  TomlKind kind;
  uint32_t line;
  const char *text;              // a string's decoded text; an integer or boolean as written
  Array(struct TomlValue) items; // of a list; a list or table within it has only its kind
} TomlValue;

typedef struct {
  TextList key; // from the document's root
  TomlValue value;
} TomlEntry;

typedef struct {
  Array(TomlEntry) entries; // in order; a table comes before its keys, unless it is only implied
  uint32_t error_line;      // of the first syntax error, or 0
} TomlDocument;

TomlDocument toml_parse(Str text, Arena *arena);
