// Classes and their instances.
#include "semantic/run.h"

enum {
  INHERITED = OBJECT_UNHASHABLE | OBJECT_BY_VALUE | OBJECT_TREE | OBJECT_RECORD | OBJECT_UNKNOWN_BASE |
              OBJECT_DATACLASS | OBJECT_SINGLETON
};

uint64_t object_traits(const Object *object) {
  return object->api ? object->api->traits : 0;
}

static uint32_t flags_from_traits(uint64_t traits) {
  return (traits & TRAIT_UNHASHABLE ? OBJECT_UNHASHABLE : 0) |
         (traits & TRAIT_BY_VALUE ? OBJECT_BY_VALUE : 0) | (traits & TRAIT_TREE ? OBJECT_TREE : 0) |
         (traits & TRAIT_FIELDS ? OBJECT_DATACLASS : 0);
}

// A class that comes again moves to the end, which gives Python's order for all but contrived hierarchies.
static void add_ancestor(Run *run, Object *class, Object *ancestor) {
  uint32_t kept = 0;
  array_each(known, &class->ancestors)
    if (*known != ancestor)
      class->ancestors.items[kept++] = *known;
  class->ancestors.count = kept;
  array_push_in(run->arena, &class->ancestors, ancestor);
}

static void inherit(Run *run, Object *class, const Value *base) {
  if (base->kind == KIND_CLASS) {
    array_each(ancestor, &base->object->ancestors)
      add_ancestor(run, class, *ancestor);
    run->steps += class->ancestors.count;
    // The first base with a hash gives it.
    uint32_t inherited =
        class->flags & OBJECT_BY_VALUE ? INHERITED & ~(uint32_t)OBJECT_UNHASHABLE : INHERITED;
    class->flags |= base->object->flags & inherited;
    class->api = class->api ? class->api : base->object->api;
    if (base->object->fields.count)
      class->fields = base->object->fields;
  } else if (base->kind == KIND_API && base->api && base->api->behaviour == DO_CONSTRUCT) {
    class->api = class->api && (class->api->traits & TRAIT_MODEL) ? class->api : base->api;
    class->flags |= flags_from_traits(base->api->traits);
  } else if (base->kind == KIND_API && base->api && base->api->behaviour == DO_RECORD_CLASS) {
    class->flags |= OBJECT_RECORD;
  } else if (!(base->kind == KIND_API && base->api && base->api->behaviour == DO_NOTHING)) {
    class->flags |= OBJECT_UNKNOWN_BASE;
  }
}

static bool defines(const Object *class, const char *name) {
  if (!class->unit)
    return map_get(&class->scope->cells, name_of(name));
  array_each(member, &class->unit->members)
    if (unit_binds(member, name_of(name)))
      return true;
  return false;
}

// A hook that sees each subclass, and leads to a tracer or sets attributes, may well trace its methods.
static bool has_tracing_hook(const Object *class) {
  for (uint32_t i = 0; class->unit && i < class->unit->members.count; i++) {
    const Unit *member = &class->unit->members.items[i];
    if (unit_binds(member, name_of("__init_subclass__")))
      return (class->scope->module->relevance[member->index] & REACHES_TRACER) ||
             unit_mentions(member, name_of("setattr"), MENTION_CALLED);
  }
  return false;
}

void class_give_hash(Object *class) {
  class->flags = (class->flags & ~(uint32_t)OBJECT_UNHASHABLE) | OBJECT_BY_VALUE;
}

const Value *define_class(Run *run, const Node *node, const Unit *unit) {
  Arguments bases = evaluate_arguments(run, node);
  run->at.site = run_site(run, node);
  Object *class = object_new(run, KIND_CLASS);
  Scope *outer = run->at.scope, *scope = scope_new(run, outer, outer->module);
  class->node = node;
  class->unit = scope->class_unit = unit;
  class->scope = scope;
  scope->definition = scope->owner = class;
  scope->is_class = true;
  scope->is_lazy = unit != NULL;
  array_push_in(run->arena, &class->ancestors, class);
  array_each(base, &bases) {
    if (!base->keyword.length)
      inherit(run, class, base->value);
    else if (base->value->kind != KIND_API || !base->value->api)
      class->flags |= OBJECT_SINGLETON | OBJECT_UNKNOWN_BASE; // a metaclass can do anything
  }
  run->at.scope = scope;
  if (!unit)
    execute(run, node->body);
  run->at.scope = outer;
  if (defines(class, "__hash__"))
    class_give_hash(class);
  else if (defines(class, "__eq__"))
    class->flags |= OBJECT_UNHASHABLE;
  array_each(ancestor, &class->ancestors)
    if (*ancestor != class && has_tracing_hook(*ancestor))
      class->flags |= OBJECT_MAY_BE_TRACED;
  if (defines(class, "__new__"))
    class->flags |= OBJECT_SINGLETON;
  if (defines(class, "__tf_tracing_type__") || defines(class, "__tf_flatten__") ||
      defines(class, "tree_flatten") || defines(class, "__init_subclass__") || defines(class, "__array__"))
    class->flags |= OBJECT_UNKNOWN_BASE;
  return class->value;
}

const Value *class_member(Run *run, const Object *class, const Object *after, Name name) {
  array_each(ancestor, &class->ancestors) {
    const Value *member = after ? NULL : scope_read(run, scope_find(run, (*ancestor)->scope, name));
    if (member)
      return member;
    after = after == *ancestor ? NULL : after;
  }
  return NULL;
}

Object *instance_new(Run *run, Object *class, const Api *api) {
  Object *instance = object_new(run, KIND_INSTANCE);
  instance->class = class;
  instance->api = api;
  instance->flags = class ? class->flags & INHERITED : flags_from_traits(api ? api->traits : 0);
  instance->scope = scope_new(run, NULL, run->at.scope->module);
  instance->scope->owner = instance;
  return instance;
}

bool is_settings_record(const Value *value) {
  return value->kind == KIND_INSTANCE &&
         (value->object->flags & (OBJECT_DATACLASS | OBJECT_TREE)) == OBJECT_DATACLASS && !value->object->api;
}

const Value *record_map(Run *run, const Value *record, FieldMap *map, const void *context) {
  Object *twin = instance_new(run, record->object->class, NULL);
  twin->flags = record->object->flags;
  twin->birth = record->object->birth;
  bool is_changed = false;
  const Map cells = record->object->scope->cells;
  for (uint32_t i = 0; i < cells.capacity; i++) {
    const Cell *field = cells.slots[i].value;
    if (!field || !field->value)
      continue;
    Cell *copy = scope_cell(run, twin->scope, cells.slots[i].key);
    *copy = *field;
    copy->value = map(run, cells.slots[i].key, field->value, context);
    is_changed |= copy->value != field->value;
  }
  return is_changed ? twin->value : record;
}

typedef struct {
  Str name;
  const Node *annotation;
} Field;
typedef Array(Field) Fields;

static void add_fields(Run *run, Fields *fields, const Node *block) {
  array_each(item, &block->items) {
    const Node *statement = *item;
    if (statement->kind != NODE_ASSIGN || !statement->extra || statement->items.items[0]->kind != NODE_NAME)
      continue;
    Field field = {statement->items.items[0]->text, statement->extra};
    bool is_known =
        str_is((field.annotation->left ? field.annotation->left : field.annotation)->text, "ClassVar");
    array_each(known, fields)
      is_known |= str_equal(known->name, field.name);
    if (!is_known)
      array_push_in(run->arena, fields, field);
  }
}

static Fields fields_of(Run *run, const Object *class) {
  Fields fields = {0};
  array_each(name, &class->fields)
    array_push_in(run->arena, &fields, (Field){*name});
  for (uint32_t i = class->fields.count ? 0 : class->ancestors.count; i-- > 0;) {
    const Object *ancestor = class->ancestors.items[i];
    if (!ancestor->unit && ancestor->node)
      add_fields(run, &fields, ancestor->node->body);
    for (uint32_t k = 0; ancestor->unit && k < ancestor->unit->members.count; k++) {
      const Unit *member = &ancestor->unit->members.items[k];
      const Node *block =
          member->kind == UNIT_STATEMENT ? unit_parse(run, ancestor->scope->module, member) : NULL;
      if (block)
        add_fields(run, &fields, block);
    }
  }
  return fields;
}

static const Value *field_value(Run *run, const Object *class, Field field, uint32_t position,
                                const Arguments *arguments) {
  array_each(argument, arguments)
    if (argument->keyword.length ? str_equal(argument->keyword, field.name)
                                 : argument == arguments->items + position)
      return apply_annotation(run, value_step(run, argument->value, STEP_ARGUMENT, argument->site),
                              field.annotation);
  const Value *fallback = class_member(run, class, NULL, hash_text(field.name));
  if (fallback && !arguments->is_open)
    return value_has(fallback, VALUE_FACTORY) ? call_with(run, fallback->subject, NULL, NULL) : fallback;
  const Value *unseen = value_derive(run, KIND_UNKNOWN, hash_text(field.name), value_opaque(run), NULL);
  unseen = with_field_default(run, unseen, arguments->unnamed, hash_text(field.name));
  return apply_annotation(run, with_default(run, unseen, fallback), field.annotation);
}

static const Value *record_new(Run *run, const Object *class, const Arguments *arguments) {
  Fields fields = fields_of(run, class);
  if (!fields.count || fields.count > MOST_LISTED_ITEMS)
    return value_opaque(run);
  const Value **values = arena_array(run->arena, const Value *, fields.count),
              **keys = arena_array(run->arena, const Value *, fields.count);
  for (uint32_t i = 0; i < fields.count; i++) {
    values[i] = field_value(run, class, fields.items[i], i, arguments);
    keys[i] = value_string(run, fields.items[i].name);
  }
  Value *record =
      value_copy(run, sequence_new(run, KIND_TUPLE, items_listed(run, values, keys, fields.count)));
  record->record_class = class;
  return record;
}

static void fill_fields(Run *run, Object *instance, const Arguments *arguments) {
  Fields fields = fields_of(run, instance->class);
  for (uint32_t i = 0; i < fields.count; i++) {
    Name name = hash_text(fields.items[i].name);
    const Value *value = field_value(run, instance->class, fields.items[i], i, arguments),
                *declared = class_member(run, instance->class, NULL, name);
    if (declared && value_has(declared, VALUE_HIDDEN_FIELD) && !value_is_array(value))
      value = value_weaken(run, value_derive(run, KIND_UNKNOWN, name, value, NULL));
    attribute_store(run, instance->value, name, value);
  }
  const Value *finish = own_method(run, instance->value, "__post_init__");
  if (finish)
    call_with(run, finish, NULL, NULL);
}

// A base that we cannot see, such as a settings library's, takes keywords for the class's plain attributes.
static void override_members(Run *run, Object *instance, const Arguments *arguments) {
  instance->bound = *arguments;
  array_each(argument, arguments) {
    const Value *member = argument->keyword.length
                              ? class_member(run, instance->class, NULL, hash_text(argument->keyword))
                              : NULL;
    if (member && !value_is_object(member))
      attribute_store(run, instance->value, hash_text(argument->keyword), argument->value);
  }
}

const Value *instantiate(Run *run, Object *class, Arguments *arguments) {
  // A named tuple that is registered as a tree is taken apart in a way of its own.
  if (class->flags & OBJECT_RECORD)
    return class->flags & OBJECT_TREE ? value_opaque(run) : record_new(run, class, arguments);
  uint32_t began = ++run->clock;
  Object *instance = instance_new(run, class, class->api);
  object_note_rebirth(run, instance);
  if (class->api)
    construct_library_part(run, instance, &(Arguments){0});
  const Value *initialize = own_method(run, instance->value, "__init__");
  if (initialize)
    call(run, initialize, arguments);
  else if (class->flags & OBJECT_DATACLASS)
    fill_fields(run, instance, arguments);
  else
    override_members(run, instance, arguments);
  if (class->flags & OBJECT_SINGLETON) {
    note_caching(run, began, NULL, 0);
    array_last(&run->facts->cachings).is_guess = true;
  }
  return instance->value;
}
