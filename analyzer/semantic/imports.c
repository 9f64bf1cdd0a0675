// Imports, and members of modules: the project's own, or a library's, which are rows in a table.
#include "semantic/run.h"

const Api *api_method(const Run *run, const char *type, Name name) {
  return api_find(&run->program->apis, api_path_member(api_path(type), name));
}

static bool covers_members(const Api *row) {
  return row && row->names[0] == '*';
}

const Value *api_member(Run *run, ApiPath owner, const Api *owner_row, Name name, bool known_only) {
  const ApiIndex *apis = &run->program->apis;
  ApiPath path = api_path_member(owner, name);
  const Api *row = api_find(apis, path);
  if (row && row->behaviour == DO_ALIAS) {
    path = api_path(row->type);
    row = api_find(apis, path);
    if (row && row->behaviour == DO_ALIAS)
      row = NULL;
  } else if (!row && known_only) {
    return NULL;
  } else if (!row) {
    row = api_find(apis, api_path_member(owner, name_of("*")));
    row = row ? row : covers_members(owner_row) ? owner_row : NULL;
  }
  Value *value = value_new(run, KIND_API);
  value->id = path;
  value->api = row;
  if (row && (row->traits & TRAIT_PROPERTY))
    return call_api(run, value, &(Arguments){.site = run->at.site});
  return value;
}

static const Value *module_value(Run *run, ImportTarget target) {
  Value *value = value_new(run, KIND_MODULE);
  value->module = arena_copy(run->arena, &target, sizeof target);
  value->id = target.module ? target.module->id : hash_text(target.path);
  return value;
}

static Str take_part(Str *dotted) {
  const char *dot = dotted->length ? memchr(dotted->data, '.', dotted->length) : NULL;
  Str part = {dotted->data, dot ? (size_t)(dot - dotted->data) : dotted->length};
  *dotted = dot ? str_slice(*dotted, part.length + 1, dotted->length) : (Str){0};
  return part;
}

static const Value *library_module(Run *run, Str dotted) {
  const Value *value = NULL;
  while (dotted.length && (!value || value->kind == KIND_API))
    value = api_member(run, value ? value->id : 0, value ? value->api : NULL, hash_text(take_part(&dotted)),
                       false);
  return value ? value : value_new(run, KIND_UNKNOWN);
}

// A framework's public names mean what the tables say, even inside that framework's own source, or beside a
// folder that is named after it.
static bool is_framework_api(Str dotted) {
  Str package = take_part(&dotted), second = take_part(&dotted);
  return api_has_word(framework_packages, package) && !api_has_word("src python _src", second);
}

static const Value *import_module(Run *run, const Module *from, Str dotted, uint32_t dots) {
  if (dots || !is_framework_api(dotted)) {
    ImportTarget target = program_import(run->program, run->arena, from, dotted, dots);
    Str rest = dotted;
    bool shadows_library = !dots && !target.module &&
                           api_find(&run->program->apis, api_path_member(0, hash_text(take_part(&rest))));
    if (target.path.length && !shadows_library)
      return module_value(run, target);
  }
  return dots ? value_new(run, KIND_UNKNOWN) : library_module(run, dotted);
}

static const Value *custom_tracer(Run *run, const ImportTarget *target, Name name) {
  if (!run->program->custom_tracers.count || !target->module)
    return NULL;
  const Api *row = map_get(&run->program->custom_tracers, hash_mix(target->module->id, name));
  if (!row)
    return NULL;
  Value *value = value_new(run, KIND_API);
  value->api = row;
  return value;
}

const Value *module_member(Run *run, const ImportTarget *target, Name name, Str spelling) {
  const Value *value = custom_tracer(run, target, name);
  if (!value && target->module)
    value = scope_read(run, scope_find(run, module_scope(run, target->module), name));
  if (value)
    return value;
  ImportTarget inner = program_submodule(run->program, run->arena, target->path, spelling);
  if (inner.path.length)
    return module_value(run, inner);
  return target->module ? star_imported(run, target->module, name, spelling) : NULL;
}

const Value *star_imported(Run *run, const Module *module, Name name, Str spelling) {
  // Each module is asked once per name at a time, so that a cycle of star imports ends.
  uint64_t question = hash_mix(hash_mix(module->id, name), name_of("*"));
  const Value *found = NULL;
  Cell *answer = NULL;
  for (uint32_t i = module->has_star_import ? module->outline->imports.count : 0; !found && i-- > 0;) {
    const Import *import = &module->outline->imports.items[i];
    if (import->local || run_is_too_deep(run) || !run_step(run))
      continue;
    if (!answer) {
      if ((answer = map_get(&run->summaries, question)))
        return answer->value;
      map_put(&run->summaries, question, answer = cell_new(run, 0));
    }
    const Value *source = import_module(run, module, import->module, import->dots);
    run->nesting++;
    if (source->kind == KIND_MODULE)
      found = module_member(run, source->module, name, spelling);
    else if (source->kind == KIND_API)
      found = api_member(run, source->id, source->api, name, true);
    run->nesting--;
  }
  return answer ? answer->value = found : NULL;
}

static bool precedes_star_import(const Module *module, Name name) {
  bool precedes = false;
  for (uint32_t i = 0; module->has_star_import && i < module->outline->imports.count; i++) {
    Name local = module->outline->imports.items[i].local;
    precedes = local != name && (precedes || !local);
  }
  return precedes;
}

// `import numpy as np` and then `from utils import *` may leave another `np`, unless `__all__` hides it.
static void bind(Run *run, Name name, const Value *value) {
  const Scope *scope = run->at.scope;
  if (value->kind == KIND_API && !scope->parent && precedes_star_import(scope->module, name)) {
    const Value *later = star_imported(run, scope->module, name, (Str){0});
    value =
        later && later->kind == KIND_API && later->id != value->id ? value_join(run, value, later) : value;
  }
  // Scripts and notebooks import the same library again, which changes nothing.
  Cell *cell = scope_cell(run, run->at.scope, name);
  if (value->kind != KIND_API || !cell->value || cell->value->kind != KIND_API ||
      cell->value->id != value->id)
    cell_write(run, cell, value);
}

static void import_plain(Run *run, const Node *alias) {
  const Module *module = run->at.scope->module;
  Str rest = alias->text, package = take_part(&rest);
  if (alias->left)
    bind(run, alias->left->name, import_module(run, module, alias->text, 0));
  else
    bind(run, hash_text(package), import_module(run, module, package, 0));
}

static const Value *import_member(Run *run, const Node *statement, Str name) {
  const Value *source =
      import_module(run, run->at.scope->module, statement->text, (uint32_t)statement->number);
  if (source->kind != KIND_MODULE)
    return attribute(run, source, hash_text(name), name);
  // A project's own module is read only when the name is.
  Object *lazy = object_new(run, KIND_LAZY);
  lazy->self = source;
  lazy->imported = name;
  return lazy->value;
}

void execute_import(Run *run, const Node *statement) {
  array_each(item, &statement->items) {
    const Node *alias = *item;
    run->at.site.node = alias;
    if (statement->kind == NODE_IMPORT)
      import_plain(run, alias);
    else if (!str_is(alias->text, "*"))
      bind(run, alias->left ? alias->left->name : hash_text(alias->text),
           import_member(run, statement, alias->text));
  }
}
