// A call of a library's function: find the row's arguments, note what the call means to a trace, and behave.
#include "semantic/library/library.h"

const Value *use_argument(const Use *use, int position, const char *keyword) {
  const Argument *argument = argument_find(use->arguments, (Parameter){position, keyword});
  return argument && argument->value->kind != KIND_NONE ? argument->value : NULL;
}

uint32_t use_positional_count(const Use *use) {
  uint32_t count = 0;
  array_each(argument, use->arguments)
    count += !argument->keyword.length;
  return count;
}

const Value *use_data(Run *run, const Use *use) {
  const Value *data = (use->api->traits & TRAIT_CHANGES) ? value_changing(run, KIND_UNKNOWN) : NULL;
  array_each(argument, use->arguments) {
    const Value *more = data_of(run, argument->value);
    data = value_derive(run, KIND_UNKNOWN, use->callee->id, data ? data : more, data ? more : NULL);
  }
  return data ? data : value_new(run, KIND_UNKNOWN);
}

Arguments use_rest(Run *run, const Use *use, uint32_t skipped) {
  Arguments rest = {.site = use->arguments->site, .is_open = use->arguments->is_open};
  array_each(argument, use->arguments)
    if (argument->keyword.length || !skipped)
      array_push_in(run->arena, &rest, *argument);
    else
      skipped--;
  return rest;
}

const Value *use_unknown(Run *run, const Use *use) {
  return call_unknown(run, NULL, use->arguments);
}

const Value *use_registered(Run *run, const Use *use, const Value *tensor) {
  if (!(use->api->traits & TRAIT_REGISTERS))
    return tensor;
  Value *registered = value_copy(run, tensor);
  registered->is_registered = true;
  return registered;
}

bool value_is_callable(const Value *value) {
  return value->kind >= KIND_CLASS ||
         (value->kind == KIND_EITHER && value_is_callable(value->items->items[0]));
}

static const Value *symbolic_operand(Run *run, const Use *use) {
  array_each(argument, use->arguments) {
    const Value *value = argument->value;
    // Only one argument is a size, or is filtered.
    if ((use->api->escape == ESCAPE_SHAPE || use->api->escape == ESCAPE_DYNAMIC_SHAPE) &&
        value != (use->from ? use->from : use->arguments->items[0].value))
      continue;
    const Items *items = value->kind == KIND_TUPLE || value->kind == KIND_LIST ? items_of(run, value) : NULL;
    bool is_host_call = use->api->escape == ESCAPE_NUMPY_CALL || use->api->escape == ESCAPE_SHAPE;
    for (uint32_t i = 0; items && is_host_call && i < items->count; i++)
      value = is_symbolic(run, items->items[i]) ? items->items[i] : value;
    if (is_symbolic(run, value) || value_has(value, VALUE_VARIABLE))
      return value;
  }
  return NULL;
}

static Effect host_effect(const Api *api) {
  return (api->traits & TRAIT_CLOCK)     ? EFFECT_CLOCK
         : (api->traits & TRAIT_CHANGES) ? EFFECT_DRAW
                                         : EFFECT_PRINT;
}

static bool only_reports(const Api *api) {
  return api->behaviour == DO_NUMBER || api->behaviour == DO_TEXT || (api->traits & TRAIT_HOST) ||
         api->escape == ESCAPE_LOGGING;
}

static void note_in_trace(Run *run, const Use *use) {
  const Api *api = use->api;
  bool has_fixed_size =
      api->escape == ESCAPE_DYNAMIC_SHAPE && (use_argument(use, 0, "size") || use->arguments->is_open ||
                                              (api->shape == SHAPE_WHERE && use->arguments->count > 1));
  if (api->escape && !has_fixed_size)
    note_escape(run, api->escape, symbolic_operand(run, use));
  if ((api->traits & TRAIT_STOPS_COMPILER) && run->at.trace->traced->tracer->breaks_graph)
    run->at.trace->given_up_at = run->at.site;
  array_each(argument, use->arguments) {
    if (!only_reports(api))
      note_clock(run, argument->value);
    if (api->traits & TRAIT_PINS)
      note_pin(run, argument->value);
    else if (api->behaviour == DO_COMPUTE)
      note_use(run, argument->value);
  }
}

// A draw of no numbers leaves nothing to go stale.
static bool is_empty_array(const Value *value) {
  int64_t size;
  for (uint32_t i = 0; value->shape && i < value->shape->count; i++)
    if (value_is_int(value->shape->items[i], &size) && size == 0)
      return true;
  return false;
}

static Behave *behaviour_of(const Api *api) {
  Behave *const *families[] = {value_behaviours,    object_behaviours,   option_behaviours,
                               sequence_behaviours, callable_behaviours, array_behaviours,
                               dataset_behaviours,  model_behaviours,    benchmark_behaviours};
  for (size_t i = 0; i < COUNT_OF(families); i++)
    if (families[i][api->behaviour])
      return families[i][api->behaviour];
  return use_unknown;
}

const Value *call_api(Run *run, const Value *callee, Arguments *arguments) {
  const Api *api = callee->api;
  if (!api)
    return call_unknown(run, NULL, arguments);
  Arguments all = callee->subject ? arguments_with_first(run, callee->subject, arguments) : *arguments;
  Use use = {api, callee, &all};
  bool names_from = api->from.position || api->from.keyword;
  use.from = names_from ? use_argument(&use, api->from.position, api->from.keyword)
                        : use_argument(&use, 1, "x input tensor a value");
  use.with = use_argument(&use, api->with.position, api->with.keyword);
  use.also = use_argument(&use, api->also.position, api->also.keyword);
  if (run->at.trace)
    note_in_trace(run, &use);
  const Value *result = behaviour_of(api)(run, &use);
  if (run->at.trace && (api->traits & TRAIT_HOST) && !is_empty_array(result))
    note_effect(run, host_effect(api), NULL, NULL);
  return result;
}
