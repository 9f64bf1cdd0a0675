// Where imports carry a module's top-level name: into which modules, and under which other names. It is
// worked out from the outlines, and may list more than running the imports would show, but never less.
#pragma once
#include "semantic/program.h"

typedef struct {
  const Module *module;
  const Import *import;
} Importer;
typedef Array(Importer) Importers;

typedef struct Exports Exports;

// Everything lives in `arena`. Names are the low half of a Name, as in a Mention.
Exports *exports_new(const Program *program, Arena *arena);
// The project's module that it imports, or imports from; or NULL.
const Module *exports_source(const Exports *exports, Importer importer);
// Every `from ... import member`, whatever it imports from.
Importers exports_importers(const Exports *exports, uint32_t member);

// Finds the modules that hold `name` of `module`: itself, and those that import it from a holder. Returns the
// imports that rename it. Those, and the answers below, are valid until the next call.
Importers exports_follow(Exports *exports, const Module *module, uint32_t name);
bool exports_is_holder(const Exports *exports, const Module *module);
// Whether `owner` in the code of `user` may be a holder, so that `owner.name` reads the name.
bool exports_may_name_holder(Exports *exports, const Module *user, uint32_t owner);
