// What the lines of one unit mention, bind and import, found from their tokens alone.
#pragma once
#include "syntax/lexer.h"
#include "syntax/outline.h"

typedef struct {
  const char *text;
  Arena *arena;
  bool binds_here; // the line stands in the unit's own scope, not in a definition inside it
  uint8_t unit_flags;
  // Of the whole file, unit after unit.
  Array(Name) binds;
  Array(Mention) mentions;
  Array(Import) imports;
  uint32_t first_bind, first_mention; // of the current unit
  uint32_t recent[512];               // by hash, an index into `mentions` where a repeat would be
} NameCollector;

// Returns whether the line only imports.
bool names_collect(NameCollector *collector, const Line *line);
// Gives `unit` its flags and the counts of its binds and mentions, and starts the next one.
void names_finish_unit(NameCollector *collector, Unit *unit);
void names_free(NameCollector *collector);
