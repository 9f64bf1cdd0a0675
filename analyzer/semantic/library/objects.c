// Library functions that make or inspect objects: reflection and records.
#include "semantic/library/library.h"

static uint64_t recipe_of(const Use *use) {
  uint64_t recipe = use->callee->id;
  array_each(argument, use->arguments) {
    if (variation_is_shown(argument->value->variation))
      return 0;
    recipe = hash_mix(hash_mix(recipe, hash_text(argument->keyword)), argument->value->id);
  }
  return recipe;
}

static const Value *construct(Run *run, const Use *use) {
  Object *instance = instance_new(run, NULL, use->api);
  instance->bound = *use->arguments;
  instance->recipe = recipe_of(use);
  object_note_rebirth(run, instance);
  construct_library_part(run, instance, use->arguments);
  return instance->value;
}

static const Value *find_named(Run *run, const Use *use, bool *missing) {
  *missing = false;
  if (!use->from || !use->with || use->with->kind != KIND_STRING || !value_has(use->with, VALUE_CONSTANT))
    return NULL;
  return attribute_find(run, use->from, hash_text(*use->with->text), *use->with->text, missing);
}

static const Value *get_attribute(Run *run, const Use *use) {
  bool missing;
  const Value *found = find_named(run, use, &missing);
  const Argument *fallback = argument_find(use->arguments, (Parameter){3});
  if (found)
    return found;
  if (!fallback)
    return value_opaque(run);
  if (missing)
    return fallback->value;
  const Value *otherwise = fallback->value->kind == KIND_NONE ? fallback->value : value_opaque(run);
  return with_fallback(run, value_join(run, value_opaque(run), otherwise), fallback->value);
}

// The instance that it is on every path, compiled or not; or NULL.
static const Value *instance_behind(const Value *value) {
  if (value->kind != KIND_EITHER) {
    value = value->kind == KIND_TRACED ? value->object->callable : value;
    return value->kind == KIND_INSTANCE ? value : NULL;
  }
  const Value *first = instance_behind(value->items->items[0]);
  array_each(alternative, value->items) {
    const Value *other = first ? instance_behind(*alternative) : NULL;
    if (!other || other->object != first->object)
      return NULL;
  }
  return first;
}

static const Value *has_attribute(Run *run, const Use *use) {
  const Value *instance = use->from ? instance_behind(use->from) : NULL;
  Use asked = *use;
  asked.from = instance ? instance : use->from;
  bool missing;
  const Value *found = find_named(run, &asked, &missing);
  if (use->from && value_is_scalar(use->from) && use->from->kind != KIND_STRING && use->with &&
      use->with->kind == KIND_STRING && value_has(use->with, VALUE_CONSTANT) &&
      api_has_word("shape numpy dtype __len__ __iter__", *use->with->text))
    return value_bool(run, NO);
  // A tracer's wrapper has attributes of its own.
  bool is_missing = missing && asked.from == use->from;
  return value_bool(run, instance && found && !value_has(found, VALUE_OPTIONAL) ? YES
                         : is_missing                                           ? NO
                                                                                : MAYBE);
}

static const Value *set_attribute(Run *run, const Use *use) {
  const Argument *value = argument_find(use->arguments, (Parameter){3});
  if (!use->from || !use->with || !value)
    return value_none(run);
  if (use->with->kind == KIND_STRING && value_has(use->with, VALUE_CONSTANT)) {
    attribute_store(run, use->from, hash_text(*use->with->text), use_registered(run, use, value->value));
  } else {
    note_unknown_store(run, value->value);
    if (use->from->kind == KIND_INSTANCE)
      use->from->object->flags |= OBJECT_UNKNOWN_BASE;
    else if (use->from->kind == KIND_CLASS)
      use->from->object->flags |= OBJECT_MAY_BE_TRACED;
  }
  return value_none(run);
}

static const Value *super(Run *run, const Use *use) {
  const Value *self = use->with ? use->with : run->at.scope->self;
  const Object *class = use->from && use->from->kind == KIND_CLASS ? use->from->object : run->at.scope->owner;
  if (!self || !class)
    return value_opaque(run);
  Value *proxy = value_new(run, KIND_SUPER);
  proxy->subject = self;
  proxy->record_class = class;
  return proxy;
}

static void add_field_names(Run *run, Object *class, Str names) {
  for (size_t start = 0, end = 0; start < names.length; start = ++end) {
    while (end < names.length && names.data[end] != ' ' && names.data[end] != ',')
      end++;
    if (end > start)
      array_push_in(run->arena, &class->fields, str_slice(names, start, end));
  }
}

static const Value *record_class(Run *run, const Use *use) {
  const Items *listed = use->with ? items_of(run, use->with) : NULL;
  if (!use->with || use->also || (listed && listed->element))
    return value_opaque(run);
  Object *class = object_new(run, KIND_CLASS);
  class->flags = OBJECT_RECORD;
  class->scope = scope_new(run, run->at.scope, run->at.scope->module);
  array_push_in(run->arena, &class->ancestors, class);
  for (uint32_t i = 0; i < (listed ? listed->count : 1); i++) {
    const Value *names = listed ? listed->items[i] : use->with;
    if (names->kind != KIND_STRING || !value_has(names, VALUE_CONSTANT))
      return value_opaque(run);
    add_field_names(run, class, *names->text);
  }
  return class->value;
}

static bool option_is(Run *run, const Use *use, const char *keyword, Truth truth) {
  const Value *option = use_argument(use, 0, keyword);
  return option && truth_of(run, option) == truth;
}

static const Value *dataclass(Run *run, const Use *use) {
  if (!use->from || use->from->kind != KIND_CLASS) {
    Object *waiting = object_new(run, KIND_WRAPPER);
    waiting->api = use->api;
    waiting->callable = use->callee;
    waiting->bound = *use->arguments;
    waiting->flags = OBJECT_DEFINING;
    return waiting->value;
  }
  Object *class = use->from->object;
  uint64_t traits = use->api->traits;
  class->flags |= traits & TRAIT_FIELDS ? OBJECT_DATACLASS : 0;
  if (traits & TRAIT_TREE)
    class->flags |=
        OBJECT_TREE | ((traits & TRAIT_BY_VALUE) && !option_is(run, use, "eq", NO) ? OBJECT_BY_VALUE : 0);
  else if (option_is(run, use, "frozen", YES) || option_is(run, use, "unsafe_hash", YES))
    class->flags =
        (class->flags & ~(uint32_t)OBJECT_UNHASHABLE) | (option_is(run, use, "eq", NO) ? 0 : OBJECT_BY_VALUE);
  else if (!use_argument(use, 0, "eq frozen unsafe_hash") || option_is(run, use, "frozen", NO) ||
           option_is(run, use, "eq", YES))
    class->flags |= class->flags & OBJECT_BY_VALUE ? 0 : OBJECT_UNHASHABLE;
  return use->from;
}

static const Value *field(Run *run, const Use *use) {
  Value *fallback = use->from ? value_copy(run, use->from) : value_new(run, KIND_UNKNOWN);
  bool is_static = option_is(run, use, "pytree_node", NO) || option_is(run, use, "static", YES);
  fallback->subject = use->with ? use->with : fallback->subject;
  fallback->flags |= use->with ? VALUE_FACTORY : 0;
  bool is_hidden = use_argument(use, 0, "converter") || option_is(run, use, "compare", NO);
  fallback->flags |= is_hidden ? VALUE_HIDDEN_FIELD : 0;
  fallback->flags |= is_static ? VALUE_STATIC_FIELD : 0;
  return fallback;
}

static void store_keywords(Run *run, const Value *object, const Arguments *arguments) {
  array_each(argument, arguments)
    if (argument->keyword.length)
      attribute_store(run, object, hash_text(argument->keyword), argument->value);
}

// x.__dict__.update(...)
static const Value *set_attributes(Run *run, const Use *use) {
  const Value *object = use->from->object->self;
  Arguments all = use_rest(run, use, 2);
  if (use->with && use->with->kind == KIND_DICT)
    arguments_spread(run, &all, use->with, run->at.site);
  store_keywords(run, object, &all);
  object->object->flags |= OBJECT_UNKNOWN_BASE;
  return value_none(run);
}

static const Value *replace_fields(Run *run, const Value *record, const Arguments *arguments) {
  const Items *old = record->items;
  const Value **values = arena_copy(run->arena, old->items, old->count * sizeof(const Value *));
  for (uint32_t i = 0; i < old->count; i++)
    array_each(argument, arguments)
      if (value_has(old->keys[i], VALUE_CONSTANT) && old->keys[i]->kind == KIND_STRING &&
          str_equal(argument->keyword, *old->keys[i]->text))
        values[i] = argument->value;
  Value *copy =
      value_copy(run, sequence_new(run, KIND_TUPLE, items_listed(run, values, old->keys, old->count)));
  copy->record_class = record->record_class;
  return arguments->is_open ? value_opaque(run) : copy;
}

// copy.copy(x), dataclasses.replace(x, ...)
static const Value *copy(Run *run, const Use *use) {
  const Value *from = use->from;
  if (from && value_is_container(from))
    return sequence_new(run, from->kind, items_of(run, from));
  if (from && from->kind == KIND_TUPLE && from->items->keys)
    return replace_fields(run, from, use->arguments);
  if (!from || from->kind != KIND_INSTANCE)
    return from ? from : use_unknown(run, use);
  if (!(from->object->flags & OBJECT_TREE) && (!from->object->class || from->object->api))
    return use_unknown(run, use);
  Object *twin = instance_new(run, from->object->class, from->object->api);
  const Map *cells = &from->object->scope->cells;
  for (uint32_t i = 0; i < cells->capacity; i++) {
    const Cell *cell = cells->slots[i].value;
    if (cell && cell->value)
      attribute_store(run, twin->value, cells->slots[i].key, cell->value);
  }
  store_keywords(run, twin->value, use->arguments);
  return twin->value;
}

static const Value *namespace(Run *run, const Use *use) {
  const Value *object = instance_new(run, NULL, use->api)->value;
  Arguments all = use_rest(run, use, 0);
  if (use->api->from.position && use->from && use->from->kind == KIND_DICT)
    arguments_spread(run, &all, use->from, run->at.site);
  store_keywords(run, object, &all);
  return object;
}

// vars(x), dataclasses.asdict(x)
static const Value *fields(Run *run, const Use *use) {
  return use->from ? with_fields_of(run, use_unknown(run, use), use->from) : use_unknown(run, use);
}

Behave *const object_behaviours[BEHAVIOUR_COUNT] = {
    [DO_CONSTRUCT] = construct,
    [DO_GET_ATTRIBUTE] = get_attribute,
    [DO_HAS_ATTRIBUTE] = has_attribute,
    [DO_SET_ATTRIBUTE] = set_attribute,
    [DO_SET_ATTRIBUTES] = set_attributes,
    [DO_SUPER] = super,
    [DO_RECORD_CLASS] = record_class,
    [DO_DATACLASS] = dataclass,
    [DO_FIELD] = field,
    [DO_FIELDS] = fields,
    [DO_COPY] = copy,
    [DO_NAMESPACE] = namespace,
};
