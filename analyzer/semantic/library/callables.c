// Library functions that wrap, trace or call the project's functions.
#include "semantic/conditions.h"
#include "semantic/library/library.h"

static Object *wrapper_new(Run *run, const Use *use, const Value *callable) {
  Object *wrapper = object_new(run, KIND_WRAPPER);
  wrapper->api = use->api;
  wrapper->callable = callable;
  object_note_rebirth(run, wrapper);
  return wrapper;
}

const Value *await_function(Run *run, const Use *use) {
  Object *waiting = wrapper_new(run, use, use->callee);
  waiting->bound = *use->arguments;
  waiting->flags = OBJECT_DEFINING;
  return waiting->value;
}

static const Value *tracer(Run *run, const Use *use) {
  return use->from ? traced_new(run, use->api, use->from, use->arguments) : await_function(run, use);
}

static const Value *partial(Run *run, const Use *use) {
  if (!use->from)
    return use_unknown(run, use);
  Object *wrapper = wrapper_new(run, use, use->from);
  wrapper->bound = use_rest(run, use, 1);
  return wrapper->value;
}

// wraps(inner)(outer) and update_wrapper(outer, inner)
static const Value *wraps(Run *run, const Use *use) {
  if (!use->with)
    return await_function(run, use);
  if (use->from && use->from->kind == KIND_FUNCTION && !use->from->object->unit) {
    use->from->object->flags |= OBJECT_WRAPS;
    use->from->object->callable = use->with;
  }
  return use->from ? use->from : use_unknown(run, use);
}

static const Value *wrap(Run *run, const Use *use) {
  if (use->from && use->from->kind == KIND_WRAPPER && use->with &&
      (object_traits(use->from->object) & TRAIT_GETTER) && !use->api->traits) {
    Object *property = wrapper_new(run, use, use->from->object->callable); // `@x.setter`
    property->api = use->from->object->api;
    property->self = use->with;
    return property->value;
  }
  const Value *function = use->from ? use->from : use_argument(use, 0, "f fn fun func function");
  if (!function || value_is_scalar(function))
    return use->api->behaviour == DO_CACHE ? use->callee : await_function(run, use);
  Object *wrapper = wrapper_new(run, use, function);
  wrapper->bound = use_rest(run, use, 1);
  wrapper->self = use->api->traits & TRAIT_GETTER ? use->with : NULL;
  return wrapper->value;
}

// A cache whose key is a new number in every round is never hit.
static bool has_new_number(const Run *run, const Arguments *arguments) {
  array_each(argument, arguments)
    if (value_is_number(argument->value) &&
        repeats_of_value(argument->value, run->at.region, NULL).count >=
            repeats_of_region(run->at.region, NULL).count &&
        variation_is_live(argument->value->variation))
      return true;
  return false;
}

static const Value *call_cached(Run *run, Object *cache, Arguments *arguments) {
  uint32_t began = ++run->clock;
  uint64_t key = (uintptr_t)cache;
  array_each(argument, arguments)
    key = hash_mix(hash_mix(key, argument->value->id), (uintptr_t)argument->value->variation);
  const Value *result = map_get(&run->caches, key);
  if (!result) {
    map_put(&run->caches, key, result = call(run, cache->callable, arguments));
    if (!has_new_number(run, arguments))
      note_caching(run, began, NULL, cache->birth.time);
  }
  return result;
}

static const Value *mapped_leaf(Run *run, const Value *leaf, void *context) {
  (void)context;
  return value_is_array(leaf) ? array_new(run, KIND_TENSOR, leaf, NULL, leaf->dtype) : leaf;
}

static const Value *unknown_leaf(Run *run, const Value *leaf, void *context) {
  (void)context;
  return value_is_array(leaf) ? value_weaken(run, value_derive(run, KIND_UNKNOWN, 0, leaf, NULL)) : leaf;
}

// The row's `with` says which arguments are mapped. The others arrive as they are.
static const Value *transformed_argument(Run *run, const Object *transform, const Argument *argument,
                                         uint32_t position) {
  if (transform->api->shape == SHAPE_SAME)
    return argument->value;
  Parameter axes = {transform->api->with.position - 1, transform->api->with.keyword};
  const Argument *given =
      axes.keyword && !argument->keyword.length ? argument_find(&transform->bound, axes) : NULL;
  const Value *axis = !given                        ? NULL
                      : items_of(run, given->value) ? element_at(run, given->value, value_int(run, position))
                                                    : given->value;
  if (axis && axis->kind == KIND_NONE)
    return argument->value;
  bool is_mapped = !axis || (axis->kind == KIND_INT && !value_has(axis, VALUE_OPTIONAL));
  return map_leaves(run, argument->value, is_mapped ? mapped_leaf : unknown_leaf, NULL);
}

static bool is_made_once(const Value *callable) {
  const Region *birth = value_is_object(callable) ? callable->object->birth.region : NULL;
  return !birth || !birth->running;
}

// grad, vmap and their like call the function, with other shapes, and return something else.
static const Value *call_transformed(Run *run, const Object *transform, const Arguments *arguments) {
  Arguments inner = {.site = arguments->site, .is_open = arguments->is_open};
  array_each(argument, arguments) {
    const Value *value =
        transformed_argument(run, transform, argument, (uint32_t)(argument - arguments->items));
    arguments_add(run, &inner, value, argument->keyword, argument->site);
  }
  Context saved = run->at;
  run->at.is_transformed = true;
  run->at.may_be_traced |= (object_traits(transform) & TRAIT_STAGES) && is_made_once(transform->callable);
  run->at.is_vectorized |= (object_traits(transform) & TRAIT_VECTORIZES) != 0;
  if (object_traits(transform) & TRAIT_LEAVES_TRACE) {
    note_escape(run, ESCAPE_SKIPPED, NULL);
    run->at.trace = NULL;
  }
  const Value *result = call(run, transform->callable, &inner);
  run->at.trace = saved.trace;
  run->at.is_transformed = saved.is_transformed;
  run->at.may_be_traced = saved.may_be_traced;
  run->at.is_vectorized = saved.is_vectorized;
  if (transform->api->returns == KIND_TUPLE)
    return pair_new(run, result, value_opaque(run));
  return transform->api->returns == KIND_TENSOR ? map_leaves(run, result, mapped_leaf, NULL)
                                                : value_opaque(run);
}

// A keyword of `second` overrides that of `first`.
static Arguments join_arguments(Run *run, const Arguments *first, const Arguments *second, Site site) {
  Arguments all = {.site = site, .is_open = first->is_open || second->is_open};
  Map overriding = {.arena = run->arena};
  array_each(argument, second)
    if (argument->keyword.length)
      map_put(&overriding, hash_text(argument->keyword), argument);
  array_each(argument, first)
    if (!argument->keyword.length || !map_get(&overriding, hash_text(argument->keyword)))
      array_push_in(run->arena, &all, *argument);
  array_each(argument, second)
    array_push_in(run->arena, &all, *argument);
  return all;
}

const Value *call_wrapper(Run *run, Object *wrapper, Arguments *arguments) {
  bool is_waiting = wrapper->flags & OBJECT_DEFINING;
  // Anything but one function shows that the function was there already, in a form that we did not see.
  if (is_waiting && (arguments->count != 1 || value_is_array(arguments->items[0].value)))
    return call_unknown(run, NULL, arguments);
  if (is_waiting || wrapper->api->behaviour == DO_PARTIAL) {
    Arguments all = is_waiting ? join_arguments(run, arguments, &wrapper->bound, arguments->site)
                               : join_arguments(run, &wrapper->bound, arguments, arguments->site);
    return call(run, wrapper->callable, &all);
  }
  if (wrapper->api->behaviour == DO_CACHE)
    return call_cached(run, wrapper, arguments);
  return wrapper->api->behaviour == DO_TRANSFORM ? call_transformed(run, wrapper, arguments)
                                                 : call(run, wrapper->callable, arguments);
}

// strategy.run(fn, args, kwargs), app.run(main), Thread(target, args)
static const Value *call_once(Run *run, const Use *use) {
  if (!use->from || !(value_is_callable(use->from) || use->from->kind == KIND_INSTANCE))
    return use_unknown(run, use);
  Arguments arguments = {.site = use->arguments->site, .is_open = !use->api->with.keyword};
  const Parameter lists[] = {use->api->with, use->api->also};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    const Argument *list = argument_find(use->arguments, lists[i]);
    if (list && list->value->kind != KIND_NONE)
      arguments_spread(run, &arguments, list->value, list->site);
  }
  const Value *result = call(run, use->from, &arguments);
  return use->api->returns == KIND_TENSOR ? result : value_opaque(run);
}

static const Value *call_often(Run *run, const Use *use) {
  if (use->from && (value_is_callable(use->from) || use->from->kind == KIND_INSTANCE))
    call_repeatedly(run, use->from, use->api->type, UNBOUNDED, NULL, NULL);
  return use_unknown(run, use);
}

static const Value *model_body(Run *run, const Use *use) {
  if (use->from && use->from->kind == KIND_FUNCTION)
    use->from->object->flags |= OBJECT_MAY_BE_TRACED;
  return use_unknown(run, use);
}

static const Value *handler(Run *run, const Use *use) {
  array_each(argument, use->arguments) {
    if (value_is_callable(argument->value) && value_is_object(argument->value) && !argument->keyword.length) {
      argument->value->object->driver = use->api->type;
      return argument->value;
    }
  }
  (void)run;
  return use->callee;
}

static const Value *tensor_of_type(Run *run, const Value *dtype) {
  return array_new(run, KIND_TENSOR, value_changing(run, KIND_UNKNOWN), NULL,
                   dtype && dtype->kind == KIND_DTYPE ? dtype : NULL);
}

// py_function(fn, inputs, types): the body runs as ordinary Python, every time.
static const Value *call_eagerly(Run *run, const Use *use) {
  Context saved = run->at;
  run->at.trace = NULL;
  if (use->from && value_is_callable(use->from))
    call(run, use->from, &(Arguments){.site = use->arguments->site, .is_open = true});
  run->at = saved;
  const Items *types = use->also ? items_of(run, use->also) : NULL;
  if (!types || types->element)
    return use->also && use->also->kind == KIND_DTYPE ? tensor_of_type(run, use->also) : value_opaque(run);
  const Value **results = arena_array(run->arena, const Value *, types->count);
  for (uint32_t i = 0; i < types->count; i++)
    results[i] = tensor_of_type(run, types->items[i]);
  return sequence_new(run, KIND_TUPLE, items_listed(run, results, NULL, types->count));
}

static const Value *operand_leaf(Run *run, const Value *leaf, void *is_sliced) {
  if (!value_is_array(leaf) && !value_is_number(leaf) && leaf->kind != KIND_BOOL)
    return leaf->kind == KIND_NONE ? leaf : value_opaque(run);
  const Value *tensor = as_tensor(run, leaf);
  return as_symbolic(run, is_sliced ? element_at(run, tensor, value_new(run, KIND_INT)) : tensor);
}

// A loop's body gets its index, if it has one, then the state `with`, then one row of `also`.
static Arguments body_arguments(Run *run, const Use *use) {
  Arguments arguments = {.site = use->arguments->site, .is_open = true};
  if (use->with && (use->api->traits & TRAIT_INDEX))
    arguments_add(run, &arguments, operand_leaf(run, value_new(run, KIND_INT), NULL), (Str){0},
                  arguments.site);
  if (use->with)
    arguments_add(run, &arguments, map_leaves(run, use->with, operand_leaf, NULL), (Str){0}, arguments.site);
  if (use->with && use->also)
    arguments_add(run, &arguments, map_leaves(run, use->also, operand_leaf, &arguments), (Str){0},
                  arguments.site);
  return arguments;
}

static void call_branch(Run *run, const Use *use, const Value *branch) {
  Arguments arguments = body_arguments(run, use);
  bool selects = run->at.is_vectorized && (use->api->traits & TRAIT_SELECTS);
  if (use->api->tracer && !run->at.trace && !selects && !run->at.may_be_traced) {
    bool always_fresh = use->api->traits & TRAIT_ALWAYS_FRESH;
    const Value *traced = traced_new(
        run, use->api, always_fresh ? wrapper_new(run, use, branch)->value : branch, &(Arguments){0});
    if (traced->kind == KIND_TRACED) {
      traced->object->traced->is_hidden = true;
      traced->object->traced->logged_name = use->api->method;
    }
    call(run, traced, &arguments);
    return;
  }
  Region *outer = run->at.region;
  Merge merge = merge_begin(run);
  merge_add(run, &merge);
  Value *condition = value_new(run, KIND_TENSOR);
  condition->flags = run->at.trace ? VALUE_SYMBOLIC : 0;
  guard_enter(run, condition, true, run->at.site.node)->test_raises = false;
  const Value *result = call(run, branch, &arguments);
  region_leave(run, outer);
  if (use->api->tracer)
    check_result(run, use->api->tracer, result, arguments.site);
  merge_finish(run, &merge, true);
}

// cond, scan, while_loop: each function among the arguments becomes part of the graph.
static const Value *control_flow(Run *run, const Use *use) {
  array_each(argument, use->arguments) {
    const Items *several = argument->value->kind == KIND_LIST ? items_of(run, argument->value) : NULL;
    if (value_is_callable(argument->value) && argument->value->kind != KIND_CLASS && run->at.site.node)
      call_branch(run, use, argument->value);
    for (uint32_t i = 0; several && i < several->count && run->at.site.node; i++)
      if (value_is_callable(several->items[i]))
        call_branch(run, use, several->items[i]);
  }
  run->tensor_operations++;
  return value_opaque(run);
}

// Outside a trace, `jacobian` and `vectorized_map` wrap a function of their own on every call.
static const Value *hidden_trace(Run *run, const Use *use) {
  bool is_switched_off = use->with && truth_of(run, use->with) != YES;
  if (!run->at.trace && !is_switched_off) {
    const Value *traced = traced_new(run, use->api, value_new(run, KIND_UNKNOWN), &(Arguments){0});
    traced->object->traced->is_hidden = true;
    traced->object->traced->name = use->api->type;
    call(run, traced, &(Arguments){.site = use->arguments->site});
  }
  return use_unknown(run, use);
}

static bool has_open_size(const Value *spec) {
  for (uint32_t i = 0; spec->shape && i < spec->shape->count; i++)
    if (value_has(spec->shape->items[i], VALUE_OPTIONAL))
      return true;
  return spec->kind == KIND_UNKNOWN || value_is_container(spec) || spec->kind == KIND_TUPLE ||
         (value_has(spec, VALUE_SPEC) && (!spec->shape || spec->shape->rest));
}

static const Value *concrete_function(Run *run, const Use *use) {
  const Value *traced = use->from->kind == KIND_METHOD ? use->from->object->callable : use->from;
  Arguments arguments = use_rest(run, use, 1);
  arguments.is_open |= !arguments.count;
  uint32_t first = run->facts->calls.count;
  call(run, use->from, &arguments);
  if (first < run->facts->calls.count)
    run->facts->calls.items[first]->is_export = true;
  Cache *cache =
      cache_of(run, traced->object, use->from->kind == KIND_METHOD ? use->from->object->self : NULL);
  array_each(argument, &arguments)
    cache->has_open_signature |= has_open_size(argument->value);
  return value_opaque(run);
}

static const Value *run_eagerly(Run *run, const Use *use) {
  bool is_wanted = !use->api->type || (use->with && value_is_text(use->with, use->api->type));
  if (is_wanted && use->from) {
    bool is_on = truth_of(run, use->from) == YES;
    cell_replace(run, run->runs_eagerly, value_string(run, str_of(is_on ? use->api->tracer->framework : "")));
  }
  return value_none(run);
}

static const Value *use_graph_mode(Run *run, const Use *use) {
  run->uses_graph_mode = true;
  return use_unknown(run, use);
}

static const Value *clear_own_cache(Run *run, const Use *use) {
  const Value *traced = use->from && use->from->kind == KIND_METHOD ? use->from->object->callable : use->from;
  if (traced && traced->kind == KIND_TRACED)
    cache_of(run, traced->object, NULL)->entries.count = 0;
  return value_none(run);
}

// A reset under a changing test is rare in a long loop. In a sweep, it marks where one of the settings
// changes.
static void note_clearing(const Region *region, const char *framework) {
  bool is_conditional = false;
  for (; region && region->kind != REGION_HANDLER; region = region->parent) {
    if (region->kind == REGION_GUARD && truth_by_default(region->condition, region->holds) == NO)
      return;
    is_conditional |= region->kind == REGION_GUARD && variation_is_known(region->condition->variation);
    if (region->kind == REGION_ROUND && (!is_conditional || region->loop->count <= LONGEST_SWEEP))
      region->loop->cleared = framework;
  }
}

static const Value *clear_caches(Run *run, const Use *use) {
  Object *reset = instance_new(run, NULL, use->api);
  object_note_rebirth(run, reset);
  run->cache_reset = reset;
  note_clearing(run->at.region, use->api->tracer->framework);
  return value_none(run);
}

// Only a call of the module itself is compiled, and not one of `forward`.
static const Value *compile_in_place(Run *run, const Use *use) {
  const Value *forward = own_method(run, use->from, "forward");
  if (forward)
    cell_write(run, hidden_cell(run, use->from->object, "compiled"),
               traced_new(run, use->api, forward, use->arguments));
  return value_none(run);
}

static const Value *save(Run *run, const Use *use) {
  if (use->from && use->with && use->from->kind == KIND_INSTANCE && use->from->object->class)
    map_put(&run->caches, hash_mix(use->with->id, name_of("saved")), use->from->object);
  return value_none(run);
}

// A restored function has a cache of its own, which knows nothing of the saved one's concrete functions.
static const Value *restore(Run *run, const Use *use) {
  const Object *saved = use->from ? map_get(&run->caches, hash_mix(use->from->id, name_of("saved"))) : NULL;
  if (!saved)
    return use_unknown(run, use);
  Object *restored = instance_new(run, saved->class, saved->api);
  restored->scope = saved->scope;
  restored->flags |= OBJECT_RESTORED;
  return restored->value;
}

Behave *const callable_behaviours[BEHAVIOUR_COUNT] = {
    [DO_TRACER] = tracer,
    [DO_PARTIAL] = partial,
    [DO_WRAPS] = wraps,
    [DO_CACHE] = wrap,
    [DO_DESCRIPTOR] = wrap,
    [DO_TRANSFORM] = wrap,
    [DO_CALL] = call_once,
    [DO_CALL_REPEATEDLY] = call_often,
    [DO_HANDLER] = handler,
    [DO_MODEL_BODY] = model_body,
    [DO_CALL_EAGERLY] = call_eagerly,
    [DO_CONTROL_FLOW] = control_flow,
    [DO_HIDDEN_TRACE] = hidden_trace,
    [DO_CONCRETE_FUNCTION] = concrete_function,
    [DO_RUN_EAGERLY] = run_eagerly,
    [DO_USE_GRAPH_MODE] = use_graph_mode,
    [DO_CLEAR_OWN_CACHE] = clear_own_cache,
    [DO_CLEAR_CACHES] = clear_caches,
    [DO_COMPILE_IN_PLACE] = compile_in_place,
    [DO_SAVE] = save,
    [DO_RESTORE] = restore,
};
