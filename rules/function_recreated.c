// RT201: a cache dies with its owner, so making the owner again on a repeated path traces again.
#include "rules/rule.h"

static bool is_reset(const Object *owner) {
  return owner->kind == KIND_INSTANCE && !owner->class && owner->api;
}

static const char *cause_of(RuleContext *context, const TracedCall *call) {
  const Object *owner = call->cache->owner;
  const Traced *traced = call->traced;
  if (traced->is_hidden && !traced->code)
    return text_format(context, "outside a traced function, `%s` makes a new one on each call",
                       traced->name ? traced->name : describe_source(context, traced->site));
  if (owner->kind == KIND_TRACED && !traced->is_hidden)
    return text_format(context, "a new %s is made each time", traced->label);
  if (is_reset(owner))
    return "the compiler's caches are cleared each time";
  return text_format(context, "a new %s is made each time", describe_kind(context, owner->value));
}

static const char *advice_for(const TracedCall *call) {
  if (call->traced->is_hidden)
    return "move this call inside a traced function that is made once";
  const Object *owner = call->cache->owner;
  return owner->kind == KIND_INSTANCE && owner->class ? "make the object once and reuse it: each instance "
                                                        "has a cache of its own"
                                                      : call->traced->tracer->advice->recreated;
}

// Made and used within one call of an entry point: whether that repeats is up to a caller that we cannot see.
static bool needs_a_caller(const RuleContext *context, const TracedCall *call) {
  const Unit *entry = context->entry.unit;
  return entry && entry->kind == UNIT_FUNCTION && call->cache->owner->birth.time && call->cache->calls == 1 &&
         repeats_of_region(call->region, NULL).count == 1 && !str_is(entry->spelling, "main") &&
         !str_is(entry->spelling, "__init__");
}

// A loop over a model's layers sets each of them up in turn.
static bool is_over_layers(const Region *use, const Loop *loop) {
  const Region *region = region_round_of(use, loop);
  while (region && region->kind != REGION_CALL)
    region = region->parent;
  return region && region->function && region->function->class && region->function->class->api &&
         api_has_word(layer_methods, region->function->node->text);
}

// Caches are cleared on purpose when something changes, and between trials that would compile anyway.
static bool is_meant_reset(const TracedCall *call, const Loop *loop) {
  const Birth *reset = &call->cache->owner->birth;
  return is_reset(call->cache->owner) &&
         (region_is_conditional(reset->region, region_round_of(reset->region, loop)) ||
          call->traced->callable_born > loop->started || loop->is_over_things || has_new_key(call, loop));
}

// One use shows a trial or a constructor's own work, and a warm-up or a last report does not change that.
static bool is_set_up_once(const Cache *cache, const Loop *loop) {
  array_each(use, &cache->uses)
    if (region_round_of(*use, loop) &&
        (is_experiment(loop, *use, cache->owner) || is_in_constructor(*use, loop)))
      return true;
  return false;
}

static bool is_by_design(const TracedCall *call, Repeats repeats) {
  const Object *owner = call->cache->owner;
  if (!repeats.loop)
    return false;
  bool starts_cold = !is_reset(owner) && repeats.loop->cleared == call->traced->tracer->framework;
  return repeats.loop->varies_code || starts_cold || is_meant_reset(call, repeats.loop) ||
         (owner->flags & OBJECT_KEPT) || is_occasional(repeats, owner->birth.region) ||
         is_over_layers(call->region, repeats.loop) || is_set_up_once(call->cache, repeats.loop);
}

// A wrapper that is made once goes on calling its first function, however many more are defined.
static bool is_wrapper_kept(const RuleContext *context, const TracedCall *call) {
  const Object *wrapper = call->wrapper;
  return wrapper && wrapper->birth.time > call->cache->owner->birth.time &&
         object_repeats(context->facts, wrapper, call->region, NULL).count == 1;
}

static const Object *method_called_by(const TracedCall *call) {
  const Value *callable = call->wrapper ? call->wrapper->callable : NULL;
  return callable && callable->kind == KIND_METHOD && value_is_object(callable->object->self)
             ? callable->object
             : NULL;
}

// Equal bound methods share a cache, for as long as the wrapper of one of them lives.
static bool is_method_kept(const Facts *facts, const TracedCall *call, const Loop *loop) {
  const Object *method = method_called_by(call);
  if (!loop || !method || call->cache->owner != method)
    return false;
  for (uint32_t i = 0; i < MIN_OF(facts->calls.count, MOST_CALLS_SEARCHED); i++) {
    const TracedCall *other = facts->calls.items[i];
    const Object *kept = method_called_by(other);
    if (kept && kept->self->object == method->self->object && kept->callable->id == method->callable->id &&
        other->traced->tracer == call->traced->tracer && other->wrapper->birth.time < loop->started &&
        other->time > loop->started)
      return true;
  }
  return false;
}

static void check_call(RuleContext *context, const TracedCall *call) {
  const Object *owner = call->cache->owner;
  // One that is made inside a trace is made once per trace.
  if (!owner || call->outer_trace)
    return;
  // Exporting is meant to trace. And a library's `scan` or `cond` is nearly always under a caller's `jit`.
  if (call->is_export ||
      (call->traced->is_hidden && call->traced->code && context->entry.unit && !context->strict))
    return;
  Repeats repeats = object_repeats(context->facts, owner, call->region, NULL);
  if (is_wrapper_kept(context, call))
    return;
  bool is_possible = context->strict && repeats.count == 1 && needs_a_caller(context, call);
  if ((repeats.count < WARNING_TRACES && !is_possible) || is_method_kept(context->facts, call, repeats.loop))
    return;
  if (call->traced->is_hidden && call->traced->code && repeats.loop &&
      repeats.loop->site.module != context->entry.module && !context->strict)
    return;

  bool is_note = is_possible || is_by_design(call, repeats);
  bool blames_instance = owner->kind == KIND_INSTANCE && owner->class && call->self;
  Finding *finding = rule_report(context, is_note ? SEVERITY_NOTE : SEVERITY_WARNING,
                                 blames_instance ? owner->birth.site : call->traced->site, call->traced);
  int64_t traces = is_possible ? UNBOUNDED : repeats.count;
  finding->cause = CAUSE_RECREATED;
  finding->message = text_format(context, "%s, so %s", cause_of(context, call),
                                 call->traced->is_hidden && !call->traced->code
                                     ? "nothing is ever reused"
                                     : describe_fresh_traces(context, call->traced, traces));
  finding->advice = advice_for(call);
  finding_count(context, finding, call->traced, traces);
  if (call->traced->tracer->recompile_limit) {
    // Each new cache counts toward the limit from zero.
    finding->predicted = NULL;
    finding->traces = traces == UNBOUNDED ? 0 : traces;
  }
  explain_loop(context, finding, repeats.loop);
  explain_calls(context, finding, owner->birth.region, region_round_of(owner->birth.region, repeats.loop));
  explain(context, finding, owner->birth.site, "the cache starts empty here");
  explain(context, finding, call->site, "this call finds it empty");
  if (repeats.loop)
    finding_weigh(context, finding, doubt_of_birth(context, call, call->region, owner, repeats.loop));
  if (repeats.loop && owner->kind == KIND_TRACED && !call->traced->is_hidden)
    suggest_hoisting(context, finding, call->traced, repeats.loop);
}

const Rule rule_function_recreated = {
    {"RT201", "function-recreated", "A tracer applied anew on a repeated path, also a hidden one."},
    .on_call = check_call,
};
