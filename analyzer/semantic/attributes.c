// Reading and writing attributes.
#include "semantic/run.h"

static Cell *attribute_cell(Run *run, Object *object, Name name) {
  Cell *cell = scope_cell(run, object->scope, name);
  cell->is_attribute = cell->is_shared = true;
  cell->is_keyed |= (object->flags & (OBJECT_TREE | OBJECT_BY_VALUE)) != 0;
  cell->is_long_lived = (object_traits(object) & TRAIT_STATIC_NUMBERS) != 0;
  return cell;
}

Cell *hidden_cell(Run *run, Object *object, const char *name) {
  Cell *cell = attribute_cell(run, object, hash_mix(name_of(name), 0));
  cell->is_keyed = true;
  return cell;
}

static const Value *method_new(Run *run, const Value *callable, const Value *self) {
  Object *method = object_new(run, KIND_METHOD);
  method->callable = callable;
  method->self = self;
  return method->value;
}

static const Value *read_property(Run *run, const Object *property, const Value *self, Name name) {
  uint32_t began = ++run->clock;
  const Value *value = call_with(run, property->callable, self, NULL);
  if (property->api->behaviour == DO_CACHE && self->kind == KIND_INSTANCE) {
    note_caching(run, began, NULL, self->object->birth.time);
    cell_replace(run, attribute_cell(run, self->object, name), value);
  }
  return value;
}

static bool is_descriptor(Run *run, const Value *member) {
  return member->kind == KIND_INSTANCE && member->object->class &&
         class_member(run, member->object->class, NULL, name_of("__get__"));
}

const Value *bind_member(Run *run, const Value *member, const Value *self, Name name) {
  if (member->kind == KIND_EITHER) {
    const Value *joined = NULL;
    array_each(alternative, member->items)
      joined = value_join(run, joined, bind_member(run, *alternative, self, name));
    return joined;
  }
  uint64_t traits = member->kind == KIND_WRAPPER ? object_traits(member->object) : 0;
  if (traits & TRAIT_STATIC_METHOD)
    return member->object->callable;
  if (traits & TRAIT_CLASS_METHOD)
    return method_new(run, member->object->callable,
                      self->kind == KIND_INSTANCE ? self->object->class->value : self);
  // A descriptor stands for whatever its `__get__` returns.
  if (is_descriptor(run, member))
    return value_opaque(run);
  if (self->kind == KIND_CLASS)
    return member;
  if (traits & TRAIT_GETTER)
    return read_property(run, member->object, self, name);
  bool binds = member->kind == KIND_FUNCTION || member->kind == KIND_TRACED ||
               (member->kind == KIND_WRAPPER && member->object->api->behaviour != DO_PARTIAL);
  return binds ? method_new(run, member, self) : member;
}

const Value *own_method(Run *run, const Value *instance, const char *name) {
  if (instance->kind != KIND_INSTANCE || !instance->object->class)
    return NULL;
  const Cell *replaced = map_get(&instance->object->scope->cells, name_of(name));
  if (replaced && replaced->value && name[0] != '_')
    return replaced->value;
  const Value *member = class_member(run, instance->object->class, NULL, name_of(name));
  return member ? bind_member(run, member, instance, name_of(name)) : NULL;
}

bool is_fixed_seed(const Value *seed) {
  return seed->kind != KIND_NONE && !value_has(seed, VALUE_CLOCK) && !variation_is_known(seed->variation);
}

// A random generator that is made from a fixed seed right where it is used draws the same numbers each time.
static bool is_freshly_seeded(const Run *run, const Object *generator) {
  const Region *region = run->at.trace ? run->at.trace->region : run->at.region;
  while (region && region->kind != REGION_TRACE && region->kind != REGION_ROUND)
    region = region->parent;
  if (!region || generator->birth.time <= region->started || !generator->bound.count)
    return false;
  const Value *seed = generator->bound.items[0].value;
  return is_fixed_seed(seed) && (run->at.trace || !seed->variation);
}

static const Value *library_member(Run *run, const char *types, const Value *receiver, Name name) {
  for (Str type; api_next_word(&types, &type);) {
    ApiPath path = api_path_member(api_path_member(0, hash_text(type)), name);
    const Api *row = api_find(&run->program->apis, path);
    if (!row)
      continue;
    Value *member = value_new(run, KIND_API);
    member->id = path;
    member->api = row;
    member->subject = receiver;
    if (row->traits & TRAIT_PROPERTY)
      return call_api(run, member, &(Arguments){.site = run->at.site});
    if (receiver->kind != KIND_INSTANCE)
      return member;
    if ((row->traits & TRAIT_IGNORES_RECEIVER) && is_freshly_seeded(run, receiver->object))
      return NULL;
    member->subject = NULL;
    return (row->traits & TRAIT_IGNORES_RECEIVER) ? member : method_new(run, member, receiver);
  }
  return NULL;
}

static void run_writer(Run *run, Object *instance, const Object *class, const Unit *writer) {
  uint64_t done = hash_mix(writer->name, name_of("writer"));
  if (map_get(&instance->scope->cells, done) || run_is_too_deep(run))
    return;
  map_put(&instance->scope->cells, done, cell_new(run, 0));
  Frame frame;
  Context saved = context_out_of_turn(run, class->scope, &frame);
  Merge merge = merge_begin(run);
  merge_add(run, &merge);
  const Value *member = scope_read(run, scope_find(run, class->scope, writer->name));
  if (member && member->kind == KIND_FUNCTION)
    call(run, method_new(run, member, instance->value), &(Arguments){.is_open = true});
  merge_finish(run, &merge, true);
  context_return(run, saved, &frame);
}

static bool is_running(const Run *run, const Unit *unit) {
  for (const Frame *frame = run->at.frame; frame; frame = frame->caller)
    if (frame->function && frame->function->unit == unit)
      return true;
  return unit == run->entry.unit;
}

// The `self` of an entry point has had a life that we did not see: whatever `__init__` left empty, another of
// its methods may have filled since.
static void assume_writers(Run *run, Object *instance, Name name) {
  Cell *cell = attribute_cell(run, instance, name);
  if (cell->is_bound_on_demand || run->at.is_timeless)
    return;
  cell->is_bound_on_demand = true;
  bool was_missing = !cell->value;
  if (cell->value && cell->value->kind != KIND_NONE)
    return;
  array_each(ancestor, &instance->class->ancestors) {
    for (uint32_t i = 0; (*ancestor)->unit && i < (*ancestor)->unit->members.count; i++) {
      const Unit *member = &(*ancestor)->unit->members.items[i];
      if (member->kind == UNIT_FUNCTION && !str_is(member->spelling, "__init__") &&
          !is_running(run, member) && unit_mentions(member, name, MENTION_STORED))
        run_writer(run, instance, *ancestor, member);
    }
  }
  if (was_missing && cell->value && cell->value->kind == KIND_NONE)
    cell->value = NULL;
}

static const Value *attributes_view(Run *run, const Value *instance) {
  static const Api view = {.type = "Attributes"};
  Object *attributes = instance_new(run, NULL, &view);
  attributes->self = instance;
  return attributes->value;
}

static const Value *as_seen_by_method(Run *run, const Object *instance, const Value *field) {
  const Value *self = run->at.scope->self;
  bool is_frozen = field->kind == KIND_LIST && (object_traits(instance) & TRAIT_FREEZES) && self &&
                   self->object == instance;
  return is_frozen ? sequence_new(run, KIND_TUPLE, items_of(run, field)) : field;
}

static const Value *instance_attribute(Run *run, const Value *base, Name name, bool *missing) {
  Object *instance = base->object;
  if (instance->flags & OBJECT_ASSUMED)
    assume_writers(run, instance, name);
  const Value *value = cell_read(run, attribute_cell(run, instance, name));
  if (value)
    return as_seen_by_method(run, instance, value);
  if (name == name_of("__dict__"))
    return attributes_view(run, base);
  if (instance->class && name == name_of("__class__"))
    return instance->class->value;
  if (instance->class && (value = class_member(run, instance->class, NULL, name)))
    return bind_member(run, value, base, name);
  if (instance->api && (value = library_member(run, instance->api->type, base, name)))
    return value;
  if ((instance->flags & OBJECT_TREE) && (value = library_member(run, "Tree", base, name)))
    return value;
  *missing = instance->class && !(instance->flags & (OBJECT_UNKNOWN_BASE | OBJECT_ASSUMED)) &&
             !instance->api && !class_member(run, instance->class, NULL, name_of("__getattr__"));
  return NULL;
}

static const Value *super_attribute(Run *run, const Value *base, Name name) {
  const Value *self = base->subject;
  const Object *class = self->kind == KIND_INSTANCE ? self->object->class
                        : self->kind == KIND_CLASS  ? self->object
                                                    : NULL;
  const Value *member = class ? class_member(run, class, base->record_class, name) : NULL;
  if (member)
    return bind_member(run, member, self, name);
  return self->kind == KIND_INSTANCE && self->object->api
             ? library_member(run, self->object->api->type, self, name)
             : NULL;
}

static const Value *record_attribute(Run *run, const Value *record, Name name, Str spelling) {
  Truth found = NO;
  const Value *field =
      record->items->keys ? items_lookup(run, record->items, value_string(run, spelling), &found) : NULL;
  if (found == YES)
    return field;
  const Value *member = record->record_class ? class_member(run, record->record_class, NULL, name) : NULL;
  return member                ? bind_member(run, member, record, name)
         : record->items->keys ? library_member(run, "Record", record, name)
                               : NULL;
}

static const Value *either_attribute(Run *run, const Value *base, Name name, Str spelling) {
  if (items_of(run, base))
    return library_member(run, base->items->items[0]->kind == KIND_DICT ? "dict" : "list", base, name);
  const Value *joined = NULL;
  array_each(alternative, base->items)
    joined = value_join(run, joined, attribute(run, *alternative, name, spelling));
  return joined;
}

static const Value *callable_attribute(Run *run, const Value *base, Name name, Str spelling) {
  const Object *object = base->object;
  const Value *traced = base->kind == KIND_METHOD ? object->callable : base;
  const Cell *cell = object->attributes ? map_get(&object->attributes->scope->cells, name) : NULL;
  if (cell && cell->value)
    return cell_read(run, (Cell *)cell);
  if (object_traits(object) & TRAIT_GETTER)
    return library_member(run, "property", base, name);
  if (traced->kind != KIND_TRACED)
    return NULL;
  if (str_is(spelling, "python_function"))
    return base == traced ? object->callable : method_new(run, traced->object->callable, object->self);
  const Value *member = library_member(run, "Traced", base, name);
  // A compiled module stands in for the module.
  return member || traced->object->callable->kind != KIND_INSTANCE
             ? member
             : attribute(run, traced->object->callable, name, spelling);
}

static const char *type_of(const Run *run, const Value *value) {
  static const char *const types[] = {[KIND_STRING] = "str",
                                      [KIND_NUMPY] = "ndarray Array",
                                      [KIND_TENSOR] = "Tensor Array",
                                      [KIND_DATASET] = "Dataset",
                                      [KIND_LIST] = "list",
                                      [KIND_DICT] = "dict",
                                      [KIND_SET] = "list",
                                      [KIND_LAZY] = NULL};
  if (value->kind != KIND_UNKNOWN)
    return types[value->kind];
  return run->at.scope->module->uses_tensorflow ? "Unknown UnknownDataset" : "Unknown";
}

const Value *attribute_find(Run *run, const Value *base, Name name, Str spelling, bool *missing) {
  *missing = false;
  switch (base->kind) {
  case KIND_INSTANCE:
    return instance_attribute(run, base, name, missing);
  case KIND_MODULE:
    return module_member(run, base->module, name, spelling);
  case KIND_API:
    return base->subject ? NULL : api_member(run, base->id, base->api, name, false);
  case KIND_SUPER:
    return super_attribute(run, base, name);
  case KIND_TUPLE:
    return record_attribute(run, base, name, spelling);
  case KIND_EITHER:
    return either_attribute(run, base, name, spelling);
  case KIND_FUNCTION:
  case KIND_METHOD:
  case KIND_WRAPPER:
  case KIND_TRACED:
    return callable_attribute(run, base, name, spelling);
  case KIND_CLASS: {
    const Value *member = class_member(run, base->object, NULL, name);
    // A base or metaclass that we cannot see, such as an enumeration's, may have replaced a plain value.
    bool is_replaced = member && value_is_scalar(member) && (base->object->flags & OBJECT_UNKNOWN_BASE);
    return member && !is_replaced ? bind_member(run, member, base, name) : NULL;
  }
  default:
    return library_member(run, type_of(run, base), base, name);
  }
}

const Value *attribute(Run *run, const Value *base, Name name, Str spelling) {
  bool missing;
  const Value *value = attribute_find(run, base, name, spelling, &missing);
  if (!value && base->kind == KIND_INSTANCE && str_starts_with(spelling, "assertRaises"))
    value = library_member(run, "Unknown", value_new(run, KIND_UNKNOWN), name);
  if (value || value_has(base, VALUE_ROW))
    return value ? value : value_derive(run, KIND_FLOAT, name, base, NULL);
  Value *unknown = value_derive(run, KIND_UNKNOWN, name, base, NULL);
  unknown->variation = variation_with_count(run->arena, unknown->variation, 0);
  unknown->flags &= VALUE_OUTCOME;
  unknown->limit = 0;
  return with_field_default(run, unknown, base, name);
}

static bool call_setter(Run *run, const Value *base, Name name, const Value *value) {
  const Value *member = base->object->class ? class_member(run, base->object->class, NULL, name) : NULL;
  if (!member || member->kind != KIND_WRAPPER || member->object->api->behaviour != DO_DESCRIPTOR ||
      !(object_traits(member->object) & TRAIT_GETTER))
    return false;
  if (member->object->self)
    call_with(run, member->object->self, base, value);
  return true;
}

static void instance_store(Run *run, Object *instance, Name name, const Value *value) {
  Cell *cell = attribute_cell(run, instance, name);
  const Value *member =
      instance->class && !cell->value ? class_member(run, instance->class, NULL, name) : NULL;
  if (member && member->kind < KIND_API)
    cell->inherited = member;
  cell_write(run, cell, value);
}

void attribute_store(Run *run, const Value *base, Name name, const Value *value) {
  if (base->kind == KIND_EITHER) {
    array_each(alternative, base->items)
      attribute_store(run, *alternative, name, value);
  } else if (base->kind == KIND_INSTANCE) {
    if (!call_setter(run, base, name, value))
      instance_store(run, base->object, name, value);
  } else if (base->kind == KIND_CLASS) {
    Cell *cell = scope_cell(run, base->object->scope, name);
    cell->is_shared = true;
    cell_write(run, cell, value);
    if (name == name_of("__hash__") && value->kind != KIND_NONE)
      class_give_hash(base->object);
  } else if (base->kind == KIND_MODULE && base->module->module) {
    cell_write(run, scope_cell(run, module_scope(run, base->module->module), name), value);
  } else if (base->kind == KIND_TRACED && base->object->callable->kind == KIND_INSTANCE) {
    attribute_store(run, base->object->callable, name, value);
  } else if (base->kind == KIND_FUNCTION) {
    if (!base->object->attributes) {
      base->object->attributes = instance_new(run, NULL, NULL);
      base->object->attributes->scope->born = base->object->birth.time;
    }
    cell_write(run, attribute_cell(run, base->object->attributes, name), value);
    note_unknown_store(run, value);
  } else {
    note_unknown_store(run, value);
  }
}
