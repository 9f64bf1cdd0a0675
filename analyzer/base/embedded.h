// Data files compiled into the binary. Each array ends with a row whose name is NULL.
#pragma once
#include <stddef.h>

typedef struct {
  const char *name; // without its folder
  const char *text; // NUL-terminated
  size_t size;
} EmbeddedFile;

extern const EmbeddedFile embedded_rule_docs[]; // rules/*.md
extern const EmbeddedFile embedded_records[];   // corpus/records/*.json
