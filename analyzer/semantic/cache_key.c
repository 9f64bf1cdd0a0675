// What a traced call's arguments put into the cache key, by the columns of the tracer's table.
#include "semantic/run.h"

enum { DEEPEST_STRUCTURE = 6, DEEPEST_FIELD = 2 };

typedef struct {
  Run *run;
  const TracedCall *call;
  const Tracer *tracer;
  KeyedArgument *argument;
  uint64_t hash; // of what is known; two calls with one hash are taken to share a trace
  bool is_static;
  bool gets_tracers; // the call stands in a trace or a transform, and has an argument that is not static
  bool is_compared;  // a tree's static fields are never hashed, so what has no hash may stand there
} Keyer;

static void key_value(Keyer *keyer, const Value *value, int depth);

static void add_part(Keyer *keyer, Aspect aspect, Keying keying, const Value *value, const Value *holder) {
  if (keying == KEY_IGNORED)
    return;
  if (value_is_object(value))
    keyer->hash = hash_mix(keyer->hash, (uintptr_t)value->object);
  else if (value_has(value, VALUE_CONSTANT) || variation_is_shown(value->variation))
    keyer->hash = hash_mix(hash_mix(keyer->hash, value->id), (uint64_t)variation_count(value->variation));
  for (uint32_t i = 0; variation_is_live(value->variation) && i < value->variation->count; i++)
    keyer->hash = hash_mix(keyer->hash, (uintptr_t)value->variation->items[i].loop);
  bool is_of_interest =
      aspect == ASPECT_VALUE || aspect == ASPECT_IDENTITY || variation_is_live(value->variation);
  if (is_of_interest)
    array_push_in(keyer->run->arena, &keyer->argument->parts,
                  (KeyPart){aspect, value, holder, .needs_pin = keying == KEY_WHEN_PINNED});
}

static void reject(Keyer *keyer, const Value *value, const char *message) {
  // A call that may get a traced value does not hash its static arguments.
  bool is_inner = keyer->is_static && keyer->gets_tracers;
  if (message && !is_inner && !keyer->is_compared && !value_has(value, VALUE_OPTIONAL) &&
      !keyer->call->traced->is_uncertain)
    array_push_in(keyer->run->arena, &keyer->argument->parts,
                  (KeyPart){ASPECT_REJECTED, value, value, message});
}

static void key_scalar(Keyer *keyer, const Value *value) {
  Keying keying = keyer->is_static             ? KEY_ALWAYS
                  : value->kind == KIND_STRING ? keyer->tracer->string
                                               : keyer->tracer->number;
  if (keying == KEY_REJECTED)
    reject(keyer, value, keyer->tracer->messages->rejected);
  else if (!keyer->argument->spec)
    add_part(keyer, ASPECT_VALUE, keying, value, value);
}

static void key_array(Keyer *keyer, const Value *value) {
  const Traced *traced = keyer->call->traced;
  if (keyer->is_static && value_is_array(value)) {
    if (value->kind == KIND_TENSOR || value_has(value, VALUE_NDARRAY) ||
        (value->shape && value->shape->count))
      reject(keyer, value, keyer->tracer->messages->unhashable);
    else if (value->shape && !value->shape->rest)
      add_part(keyer, ASPECT_VALUE, KEY_ALWAYS, value, value); // a NumPy scalar is hashable
    return;
  }
  if (value_has(value, VALUE_PLACEHOLDER) && value->kind == KIND_TENSOR)
    reject(keyer, value, keyer->tracer->messages->symbolic_input);
  bool is_relaxed = traced->signature || traced->relaxes_shapes || keyer->call->cache->has_open_signature ||
                    traced->is_uncertain;
  Keying keying = is_relaxed && !traced->compiles_per_shape ? KEY_IGNORED : keyer->tracer->shape;
  uint32_t axes = !value->shape                    ? 0
                  : value_has(value, VALUE_RAGGED) ? MIN_OF(value->shape->count, 1)
                                                   : value->shape->count;
  for (uint32_t i = 0; i < axes; i++)
    add_part(keyer, ASPECT_SHAPE, keying, value->shape->items[i], value);
  if (value->shape && value->shape->rest && !value_has(value, VALUE_RAGGED))
    add_part(keyer, ASPECT_SHAPE, keying, value->shape->rest, value);
  if (value->dtype && !traced->signature)
    add_part(keyer, ASPECT_DTYPE, keyer->tracer->shape, value->dtype, value);
}

static void key_identity(Keyer *keyer, const Value *value) {
  Keying keying = keyer->is_static ? KEY_ALWAYS : keyer->tracer->object;
  if (keying == KEY_REJECTED)
    reject(keyer, value, keyer->tracer->messages->rejected);
  else
    add_part(keyer, ASPECT_IDENTITY, keying, value, value);
}

static void key_container(Keyer *keyer, const Value *value, int depth) {
  const Items *items = items_of(keyer->run, value);
  if (value->kind == KIND_SET || (keyer->is_static && value_is_container(value))) {
    bool is_tolerated = keyer->tracer->unhashable != KEY_REJECTED && !keyer->is_static &&
                        keyer->tracer->object != KEY_REJECTED;
    if (!is_tolerated)
      reject(keyer, value,
             keyer->is_static ? keyer->tracer->messages->unhashable : keyer->tracer->messages->rejected);
    return;
  }
  if (value_is_container(value) && keyer->tracer->guards_captures)
    value->object->contents->passed_at = keyer->call->time;
  if (value->record_class && keyer->tracer->keys_class)
    add_part(keyer, ASPECT_IDENTITY, KEY_ALWAYS, value->record_class->value, value);
  if (value->kind == KIND_DICT && items->is_capped)
    return; // any of its items may be gone
  // A signature turns a list into one tensor.
  if (keyer->call->traced->signature && !keyer->call->traced->compiles_per_shape)
    return;
  add_part(keyer, ASPECT_STRUCTURE, keyer->is_static ? KEY_ALWAYS : keyer->tracer->structure, items->length,
           value);
  if (value->kind == KIND_DICT && items->key && items->key->kind != KIND_UNKNOWN && !items->count &&
      !variation_is_live(items->length->variation) && !items->is_capped)
    add_part(keyer, ASPECT_STRUCTURE, keyer->tracer->structure, items->key, value);
  for (uint32_t i = 0; i < items->count; i++) {
    if (value->kind == KIND_DICT && value_is_scalar(items->keys[i]) && items->keys[i]->variation)
      add_part(keyer, ASPECT_STRUCTURE, keyer->tracer->structure, items->keys[i], value);
    key_value(keyer, items->items[i], depth + 1);
  }
  if (items->element)
    key_value(keyer, items->element, depth + 1);
}

static bool is_static_field(Run *run, const Object *instance, Name name) {
  const Value *declared = instance->class ? class_member(run, instance->class, NULL, name) : NULL;
  const char *names = instance->api ? instance->api->method : NULL;
  for (Str word; api_next_word(&names, &word);)
    if (hash_text(word) == name)
      return true;
  return declared && value_has(declared, VALUE_STATIC_FIELD);
}

static void key_fields(Keyer *keyer, const Object *instance, int depth) {
  bool was_static = keyer->is_static, was_compared = keyer->is_compared;
  const Map cells = instance->scope->cells;
  for (uint32_t i = 0; i < cells.capacity; i++) {
    Cell *cell = cells.slots[i].value;
    const Value *field = cell && cell->value ? cell_read(keyer->run, cell) : NULL;
    if (!field)
      continue;
    bool is_declared = is_static_field(keyer->run, instance, cells.slots[i].key);
    keyer->is_static = was_static || is_declared ||
                       (value_is_scalar(field) && (object_traits(instance) & TRAIT_STATIC_NUMBERS));
    // Anything else may be static by a declaration that we do not read.
    bool is_child =
        value_is_array(field) || (field->kind == KIND_INSTANCE && (field->object->flags & OBJECT_TREE));
    keyer->is_compared = was_compared || is_declared;
    if (keyer->is_static ? value_is_scalar(field) || is_declared : is_child || value_is_number(field))
      key_value(keyer, field, depth + 1);
    keyer->is_static = was_static;
    keyer->is_compared = was_compared;
  }
}

static bool imports_class(const Module *module, const Object *class) {
  Str home = class->scope->module->name;
  array_each(import, &module->outline->imports)
    if (str_equal(import->member, class->node->text) || import->local == hash_text(home))
      return true;
  return false;
}

static bool is_registered_elsewhere(const Program *program, const Object *class) {
  array_each(module, &program->modules)
    if ((*module)->imports_framework && (*module)->family == class->scope->module->family &&
        imports_class(*module, class) &&
        (str_find((*module)->source->text, "register_pytree") ||
         str_find((*module)->source->text, "register_dataclass") ||
         str_find((*module)->source->text, "register_static")))
      return true;
  return false;
}

// A class may be made a container to JAX by a call in its file, in its user's, or in one that imports it.
static bool may_be_registered(const Keyer *keyer, const Object *instance) {
  for (uint32_t i = 0; instance->class && i < instance->class->ancestors.count; i++)
    if (str_find(instance->class->ancestors.items[i]->scope->module->source->text, "register_"))
      return true;
  return is_setting_named(&keyer->run->entry, keyer->call->traced, "register_pytree") ||
         (instance->class && instance->class->node &&
          is_registered_elsewhere(keyer->run->program, instance->class));
}

static void key_instance(Keyer *keyer, const Value *value, int depth) {
  const Object *instance = value->object;
  const Tracer *tracer = keyer->tracer;
  bool needs_hash = keyer->is_static || tracer->unhashable == KEY_REJECTED;
  if (tracer->keys_class) {
    if (instance->class)
      add_part(keyer, ASPECT_IDENTITY, KEY_ALWAYS, instance->class->value, value);
    keyer->hash = hash_mix(keyer->hash, (uintptr_t)instance);
  } else if ((instance->flags & OBJECT_UNKNOWN_BASE) ||
             (!instance->class &&
              !(object_traits(instance) &
                (TRAIT_UNHASHABLE | TRAIT_TREE | TRAIT_IDENTITY | TRAIT_WEIGHTS | TRAIT_TRAINS)))) {
    keyer->hash = hash_mix(keyer->hash, (uintptr_t)instance);
  } else if ((instance->flags & OBJECT_TREE) && !keyer->is_static) {
    key_fields(keyer, instance, depth);
  } else if ((instance->flags & OBJECT_UNHASHABLE) && needs_hash) {
    reject(keyer, value, keyer->is_static ? tracer->messages->unhashable : tracer->messages->rejected);
  } else if ((instance->flags & OBJECT_BY_VALUE) && tracer->compares_by_equality) {
    if (keyer->is_static && (instance->flags & OBJECT_DATACLASS))
      key_fields(keyer, instance, depth);
  } else if (keyer->is_static || tracer->object != KEY_REJECTED ||
             !(may_be_registered(keyer, instance) || instance->api)) {
    key_identity(keyer, value);
  }
}

// The methods of such an object are trees too.
static bool is_tree_by_value(const Value *value) {
  return value->kind == KIND_INSTANCE && (value->object->flags & OBJECT_TREE) &&
         (value->object->flags & OBJECT_BY_VALUE);
}

// Whether a static part of `holder` is new with it: a number that a loop changes, or a function made
// meanwhile.
static bool is_new_part(const Object *holder, const Value *part) {
  if (part && part->kind == KIND_FUNCTION)
    return part->object->birth.time && part->object->birth.region && part->object->birth.region->running &&
           part->object->birth.region->running == holder->birth.region->running;
  return part && value_is_scalar(part) && variation_is_live(part->variation);
}

static bool holds_new_part(const Object *holder) {
  array_each(argument, &holder->bound)
    if (is_new_part(holder, argument->value))
      return true;
  const Map *cells = holder->kind == KIND_INSTANCE ? &holder->scope->cells : NULL;
  for (uint32_t i = 0; cells && i < cells->capacity; i++)
    if (cells->slots[i].value && is_new_part(holder, ((const Cell *)cells->slots[i].value)->value))
      return true;
  return false;
}

const Value *identity_within(const Value *callable) {
  while (callable->kind == KIND_METHOD ||
         (callable->kind == KIND_WRAPPER && (object_traits(callable->object) & TRAIT_TREE) &&
          !holds_new_part(callable->object)))
    callable = callable->kind == KIND_METHOD ? callable->object->self : callable->object->callable;
  bool is_by_value = callable->kind == KIND_INSTANCE &&
                     (callable->object->flags & (OBJECT_TREE | OBJECT_BY_VALUE | OBJECT_UNKNOWN_BASE));
  return value_is_object(callable) && (!is_by_value || holds_new_part(callable->object)) ? callable : NULL;
}

static void key_callable(Keyer *keyer, const Value *value) {
  const Object *object = value->object;
  if (keyer->tracer->keys_class)
    return;
  if (keyer->tracer->flattens_callables) {
    if (identity_within(value))
      key_identity(keyer, identity_within(value));
    return;
  }
  if (object_traits(object) & TRAIT_TREE) {
    // Its arguments are leaves, and its function is static.
    if (object->callable->kind == KIND_FUNCTION)
      add_part(keyer, ASPECT_IDENTITY, KEY_ALWAYS, object->callable, value);
    return;
  }
  bool is_stable_method =
      value->kind == KIND_METHOD &&
      (is_tree_by_value(object->self) || (keyer->is_static && keyer->tracer->compares_by_equality) ||
       (object->callable->kind == KIND_TRACED && keyer->tracer->cache_per_instance));
  if (!is_stable_method)
    key_identity(keyer, value);
  else if (value_is_object(object->self) &&
           !(object->self->object->flags & (OBJECT_BY_VALUE | OBJECT_UNKNOWN_BASE)))
    key_identity(keyer, object->self);
}

static void key_value(Keyer *keyer, const Value *value, int depth) {
  if (depth > DEEPEST_STRUCTURE || !run_step(keyer->run))
    return;
  keyer->hash = hash_mix(keyer->hash, value->kind == KIND_NONE);
  if (value_is_scalar(value_as_python(value)) &&
      (value_is_scalar(value) || variation_is_live(value->subject->variation)))
    key_scalar(keyer, value_as_python(value));
  else if (value_is_array(value) || value->kind == KIND_UNKNOWN)
    key_array(keyer, value);
  else if (value->kind == KIND_TUPLE || value_is_container(value) ||
           (value->kind == KIND_RANGE && keyer->tracer->object != KEY_REJECTED &&
            (!keyer->tracer->breaks_graph || keyer->call->traced->pins_everything)))
    key_container(keyer, value, depth);
  else if (value->kind == KIND_INSTANCE)
    key_instance(keyer, value, depth);
  else if (value->kind >= KIND_FUNCTION)
    key_callable(keyer, value);
  else if (value->kind == KIND_ITERATOR && value->variation && !keyer->tracer->keys_class)
    key_identity(keyer, value);
  else if (value->kind == KIND_DTYPE && (keyer->is_static || keyer->tracer->number == KEY_ALWAYS))
    add_part(keyer, ASPECT_DTYPE, KEY_ALWAYS, value, value);
  else if (value->kind == KIND_SLICE && value->items && keyer->tracer->unhashable == KEY_REJECTED)
    reject(keyer, value, keyer->tracer->messages->rejected);
  else if (value->kind == KIND_EITHER && items_of(keyer->run, value) && !keyer->is_static &&
           value->items->items[0]->kind != KIND_SET)
    key_container(keyer, value, depth);
}

// Whether a static-argument option, which is one item or several, names `wanted`.
static Truth option_names(Run *run, const Value *option, const Value *wanted, const Value *alias) {
  if (!option)
    return NO;
  const Items *items = items_of(run, option);
  if (items && items->element)
    return MAYBE;
  Truth found = NO;
  for (uint32_t i = 0; i < (items ? items->count : 1) && found != YES; i++) {
    const Value *item = items ? items->items[i] : option;
    if (!value_has(item, VALUE_CONSTANT))
      found = MAYBE;
    else if ((wanted && item->id == wanted->id) || (alias && item->id == alias->id))
      found = YES;
  }
  return found;
}

static Truth is_static(Run *run, const TracedCall *call, const KeyedArgument *keyed, uint32_t position,
                       uint32_t positional_count) {
  const Traced *traced = call->traced;
  if (!traced->static_positions && !traced->static_names)
    return NO;
  bool is_keyword = keyed->argument.keyword.length > 0,
       has_both = traced->static_positions && traced->static_names;
  Truth by_position = NO, by_name = NO;
  if (!is_keyword || !has_both)
    by_position =
        position == UINT32_MAX
            ? (traced->static_positions && !keyed->parameter ? MAYBE : NO)
            : option_names(run, traced->static_positions, value_int(run, position),
                           position < positional_count ? value_int(run, (double)position - positional_count)
                                                       : NULL);
  if (is_keyword || !has_both)
    by_name = keyed->name.length
                  ? option_names(run, traced->static_names, value_string(run, keyed->name), NULL)
              : traced->static_names ? MAYBE
                                     : NO;
  return by_position == YES || by_name == YES ? YES : by_position == MAYBE || by_name == MAYBE ? MAYBE : NO;
}

// Where plain objects are rejected, one that gets through is taken apart, so neither its attributes nor what
// they hold can go stale.
static void note_taken_apart(const Value *value, int depth) {
  if (value->kind == KIND_EITHER)
    array_each(alternative, value->items)
      note_taken_apart(*alternative, depth);
  if (depth && value_is_container(value))
    value->object->contents->is_keyed = true;
  const Map *cells =
      value->kind == KIND_INSTANCE && depth < DEEPEST_FIELD ? &value->object->scope->cells : NULL;
  for (uint32_t i = 0; cells && i < cells->capacity; i++) {
    Cell *field = cells->slots[i].value;
    if (field)
      field->is_keyed = true;
    if (field && field->value)
      note_taken_apart(field->value, depth + 1);
  }
}

// An argument, matched with its parameter.
typedef struct {
  KeyedArgument keyed;
  uint32_t position;
  Truth is_static;
} Placed;

static Placed *place_arguments(Run *run, const TracedCall *call, const Arguments *arguments) {
  Placed *placed = arena_array(run->arena, Placed, arguments->count);
  uint32_t positional_count = 0, next_position = 0;
  array_each(argument, arguments)
    positional_count += !argument->keyword.length;
  array_each(argument, arguments) {
    uint32_t position = argument->keyword.length ? UINT32_MAX : next_position++;
    KeyedArgument keyed = {*argument, argument->keyword,
                           parameter_filled(call->traced, call->bound, argument->keyword, &position)};
    keyed.name = keyed.parameter ? keyed.parameter->text : keyed.name;
    keyed.spec = signature_item(run, call->traced, position);
    Truth truth = is_static(run, call, &keyed, position, positional_count);
    // When we cannot tell, it stays a Python value in the body and adds nothing to the key.
    keyed.is_static = truth != NO;
    placed[argument - arguments->items] = (Placed){keyed, position, truth};
  }
  return placed;
}

uint64_t key_arguments(Run *run, TracedCall *call, const Arguments *arguments) {
  const Placed *placed = place_arguments(run, call, arguments);
  bool has_dynamic = arguments->is_open;
  for (uint32_t i = 0; i < arguments->count; i++)
    has_dynamic |= placed[i].is_static != YES;
  bool gets_tracers = has_dynamic && (run->at.trace || run->at.is_transformed);
  uint64_t key = 0;
  for (uint32_t i = 0; i < arguments->count; i++) {
    const Argument *argument = &arguments->items[i];
    KeyedArgument keyed = placed[i].keyed;
    Truth truth = placed[i].is_static;
    Keyer keyer = {run,          call,        call->traced->tracer, &keyed, hash_mix(placed[i].position, 0),
                   truth == YES, gets_tracers};
    if (truth != MAYBE && (!call->traced->signature || call->traced->compiles_per_shape))
      key_value(&keyer, argument->value, 0);
    if (truth != YES && keyer.tracer->object == KEY_REJECTED)
      note_taken_apart(argument->value, 0);
    if (truth == MAYBE)
      keyer.hash = hash_mix(keyer.hash, argument->value->id);
    key += keyer.hash;
    array_push_in(run->arena, &call->arguments, keyed);
  }
  return key;
}
