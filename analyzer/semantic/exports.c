// Resolving an import costs several path lookups, so it is done only for the names that are asked about.
#include "semantic/exports.h"

typedef struct {
  Importers all;
  bool is_filed; // under their sources, in `by_source`
} MemberImports;

// What the name that an import binds stands for.
typedef struct {
  const Module *module; // or NULL: a library, or a folder
  bool is_uncertain;    // a module's member, which can be anything
} Binding;

struct Exports {
  const Program *program;
  Arena *arena;
  Map by_member;               // to MemberImports
  Map by_source;               // a module and a member, or STAR, to the Importers
  Map bindings;                // an Import, to its Binding
  Map module_names;            // the last part of each module's path
  uint32_t question, *held_in; // by module: the latest question in which it was a holder
  Array(const Module *) holders;
  Importers renamers;
};

enum { STAR = 0 };

static uint64_t source_key(const Module *module, uint32_t member) {
  return (uint64_t)module->index << 32 | member;
}

static ImportTarget source_of(const Exports *exports, Importer importer) {
  return program_import(exports->program, exports->arena, importer.module, importer.import->module,
                        importer.import->dots);
}

const Module *exports_source(const Exports *exports, Importer importer) {
  return source_of(exports, importer).module;
}

static void file_under_source(Exports *exports, Importer importer, uint32_t member) {
  const Module *source = exports_source(exports, importer);
  if (!source)
    return;
  Importers *importers = map_get(&exports->by_source, source_key(source, member));
  if (!importers)
    map_put(&exports->by_source, source_key(source, member),
            importers = arena_new(exports->arena, Importers));
  array_push_in(exports->arena, importers, importer);
}

static void file_under_member(Exports *exports, Importer importer) {
  uint32_t member = (uint32_t)hash_text(importer.import->member);
  MemberImports *imports = map_get(&exports->by_member, member);
  if (!imports)
    map_put(&exports->by_member, member, imports = arena_new(exports->arena, MemberImports));
  array_push_in(exports->arena, &imports->all, importer);
}

Exports *exports_new(const Program *program, Arena *arena) {
  Exports *exports = arena_new(arena, Exports);
  *exports = (Exports){program, arena, .held_in = arena_array(arena, uint32_t, program->modules.count)};
  exports->by_member.arena = exports->by_source.arena = exports->bindings.arena =
      exports->module_names.arena = arena;
  array_each(module, &program->modules) {
    map_put(&exports->module_names, (uint32_t)hash_text((*module)->name), *module);
    array_each(import, &(*module)->outline->imports) {
      if (!import->local)
        file_under_source(exports, (Importer){*module, import}, STAR);
      else if (import->member.length)
        file_under_member(exports, (Importer){*module, import});
    }
  }
  return exports;
}

Importers exports_importers(const Exports *exports, uint32_t member) {
  const MemberImports *imports = map_get(&exports->by_member, member);
  return imports ? imports->all : (Importers){0};
}

bool exports_is_holder(const Exports *exports, const Module *module) {
  return exports->held_in[module->index] == exports->question;
}

static void add_holder(Exports *exports, const Module *module) {
  if (exports_is_holder(exports, module))
    return;
  exports->held_in[module->index] = exports->question;
  array_push_in(exports->arena, &exports->holders, module);
}

static void add_importers(Exports *exports, const Module *holder, uint32_t member) {
  const Importers *importers = map_get(&exports->by_source, source_key(holder, member));
  for (uint32_t i = 0; importers && i < importers->count; i++) {
    if ((uint32_t)importers->items[i].import->local == member)
      add_holder(exports, importers->items[i].module);
    else
      array_push_in(exports->arena, &exports->renamers, importers->items[i]);
  }
}

Importers exports_follow(Exports *exports, const Module *module, uint32_t name) {
  MemberImports *imports = map_get(&exports->by_member, name);
  if (imports && !imports->is_filed) {
    imports->is_filed = true;
    array_each(importer, &imports->all)
      file_under_source(exports, *importer, name);
  }
  exports->question++;
  exports->holders.count = exports->renamers.count = 0;
  add_holder(exports, module);
  for (uint32_t i = 0; i < exports->holders.count; i++) {
    add_importers(exports, exports->holders.items[i], name);
    add_importers(exports, exports->holders.items[i], STAR);
  }
  return exports->renamers;
}

static Binding resolve(const Exports *exports, Importer importer) {
  const Import *import = importer.import;
  Str package = dotted_first(import->module);
  if (!import->member.length && import->local == hash_text(package)) // `import a.b` binds `a`
    return (Binding){program_import(exports->program, exports->arena, importer.module, package, 0).module};
  ImportTarget source = source_of(exports, importer);
  if (!import->member.length || !source.path.length)
    return (Binding){source.module};
  ImportTarget inner = program_submodule(exports->program, exports->arena, source.path, import->member);
  return (Binding){inner.module, .is_uncertain = !inner.path.length};
}

static bool may_bind_holder(Exports *exports, Importer importer) {
  Binding *binding = map_get(&exports->bindings, (uintptr_t)importer.import);
  if (!binding) {
    map_put(&exports->bindings, (uintptr_t)importer.import, binding = arena_new(exports->arena, Binding));
    *binding = resolve(exports, importer);
  }
  return binding->is_uncertain || (binding->module && exports_is_holder(exports, binding->module));
}

bool exports_may_name_holder(Exports *exports, const Module *user, uint32_t owner) {
  bool is_imported = false;
  array_each(import, &user->outline->imports) {
    if (!import->local || (uint32_t)import->local != owner)
      continue;
    if (may_bind_holder(exports, (Importer){user, import}))
      return true;
    is_imported = true;
  }
  // It can be a module further down a dotted name.
  return !is_imported && map_get(&exports->module_names, owner);
}
