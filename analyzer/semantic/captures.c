// The values from outside that a trace reads, and whether they have changed when it is used again.
#include "semantic/run.h"

void note_weights(Run *run, const Object *module) {
  Trace *trace = run->at.trace;
  array_each(argument, &module->bound) {
    if (argument->value->kind != KIND_INT || !variation_is_live(argument->value->variation) ||
        !is_certain(run))
      continue;
    Cell *size = cell_new(run, module->birth.time);
    size->value = argument->value;
    size->written = argument->site;
    size->is_long_lived = true;
    array_push_in(run->arena, &trace->captures, (Capture){size, NULL, size->value, argument->site});
  }
}

// NULL unless each item of the list is known.
static const Value *item_at(const Items *items, const Value *index) {
  int64_t at;
  if (items->element || !value_is_int(index, &at))
    return NULL;
  at += at < 0 ? items->count : 0;
  return at >= 0 && at < items->count ? items->items[at] : NULL;
}

static const Value *captured_value(Run *run, const Cell *cell, const Value *key) {
  if (key && cell->value && !cell->value->items->keys)
    return item_at(cell->value->items, key);
  Truth found = YES;
  const Value *value = key && cell->value ? items_lookup(run, cell->value->items, key, &found) : cell->value;
  return found == YES ? value : NULL;
}

// State that a trace bakes in. A variable's contents and a callable's code are looked up when the graph runs.
static bool can_go_stale(const Value *value) {
  if (value->kind == KIND_INSTANCE)
    return (object_traits(value->object) & (TRAIT_MODEL | TRAIT_TRAINS)) != 0;
  return value_is_scalar(value) || (value_is_array(value) && !value_has(value, VALUE_SYMBOLIC));
}

static void note_other_read(const Run *run, uint64_t identity) {
  const uint32_t *index = map_get(&run->at.trace->capture_indexes, identity);
  Capture *capture = index ? &run->at.trace->captures.items[*index] : NULL;
  if (capture && (capture->site.node != run->at.site.node || capture->handed_to.cell))
    capture->reader = NULL;
}

void note_capture(Run *run, Cell *cell, const Value *key) {
  Trace *trace = run->at.trace;
  uint64_t identity = hash_mix((uintptr_t)cell + trace->reads_layout, key ? hash_mix(key->id, 1) : 0);
  if (cell->is_keyed || MAX_OF(cell->born, cell->passed_at) >= trace->call->time)
    return;
  if (map_get(&trace->captured, identity)) {
    note_other_read(run, identity);
    return;
  }
  map_put(&trace->captured, identity, cell);
  const Value *value = captured_value(run, cell, key);
  if (!value || !can_go_stale(value) || !is_certain(run))
    return;
  map_put(&trace->capture_indexes, identity,
          arena_copy(run->arena, &trace->captures.count, sizeof(uint32_t)));
  array_push_in(run->arena, &trace->captures,
                (Capture){cell, key, value, run->at.site, trace->reads_layout, cell->written,
                          cell->written_in, run->at.frame->function ? run->at.frame->function->node : NULL});
}

void note_handed_over(Run *run, const Node *function, const Node *parameter, const Cell *cell) {
  Trace *trace = run->at.trace;
  const Node *argument = cell->value->step == STEP_ARGUMENT ? cell->value->site.node : NULL;
  for (uint32_t back = 1; argument && back <= MIN_OF(trace->captures.count, function->items.count); back++) {
    Capture *capture = &trace->captures.items[trace->captures.count - back];
    if (capture->site.node != argument)
      continue;
    capture->reader = capture->handed_to.cell ? NULL : capture->reader;
    capture->handed_to = (Receiver){function, parameter, cell};
  }
}

bool has_new_key(const TracedCall *call, const Loop *loop) {
  array_each(argument, &call->arguments)
    array_each(part, &argument->parts)
      if (variation_on(part->value->variation, loop) && variation_is_shown(part->value->variation))
        return true;
  return false;
}

bool has_varying_key(const TracedCall *call) {
  array_each(keyed, &call->arguments)
    array_each(part, &keyed->parts)
      if (variation_is_live(part->value->variation))
        return true;
  return false;
}

// A pure framework's library objects have no state, so one that is made in the same way is the same.
static bool is_made_alike(const TracedCall *call, const Object *was, const Object *now) {
  return call->traced->tracer->is_pure && was->recipe && was->recipe == now->recipe;
}

static bool has_changed(const TracedCall *call, const Capture *capture, const Value *now) {
  const Value *was = capture->value;
  if (!can_go_stale(now) || value_has(now, VALUE_OPTIONAL) || value_has(was, VALUE_OPTIONAL))
    return false;
  if (value_is_object(now) || value_is_object(was))
    return !value_is_object(now) || !value_is_object(was) ||
           (was->object != now->object && !is_made_alike(call, was->object, now->object));
  if (value_has(now, VALUE_VARIABLE))
    return was->id != now->id;
  // A variable that a step returns comes back as a tensor, and the trace is meant to go on with the variable.
  if (value_has(was, VALUE_VARIABLE) && !value_has(now, VALUE_STEPPED))
    return false;
  // A join that still includes the old value is a change only on some path.
  bool is_other = was->id != now->id && (value_has(now, VALUE_CONSTANT | VALUE_STEPPED) ||
                                         (value_is_array(now) && !value_comes_from(now, was)));
  // What a new object is made with has not changed.
  const Object *owner = call->cache->owner;
  const Region *life = region_since(call->region, MAX_OF(capture->cell->born, owner ? owner->birth.time : 0));
  return is_other || repeats_of_value(now, call->region, life).count > 1;
}

static bool is_stale(Run *run, const TracedCall *call, const Capture *capture, const Value *now) {
  if (!capture->cell->written.node || (capture->is_layout && value_is_number(now)))
    return false;
  if (!capture->is_layout || !value_is_array(now))
    return has_changed(call, capture, now);
  Capture size = {capture->cell, .value = shape_total(run, shape_of(run, capture->value))};
  return has_changed(call, &size, shape_total(run, shape_of(run, now)));
}

static const Value *guarded_value(Run *run, const Trace *trace, const Capture *capture, const Value *now) {
  if (!value_is_scalar(now) || now->kind == KIND_BOOL || !variation_is_live(now->variation))
    return NULL;
  bool is_guarded_anyway =
      now->kind == KIND_STRING || trace->traced->pins_everything ||
      (now->kind == KIND_INT && capture->cell->is_long_lived && !is_lifted(run, trace->traced, ESCAPE_NONE));
  return is_guarded_anyway ? now : as_pinned(run, trace, capture->value, now);
}

// The value, or the size of a captured array, whose change recompiles; or NULL.
static const Value *guarded_part(Run *run, const Trace *trace, const Capture *capture, const Value *now) {
  // A module's parameters and buffers never turn dynamic.
  bool is_weight = now->kind == KIND_TENSOR && capture->cell->is_registered && capture->cell->is_long_lived &&
                   !is_lifted(run, trace->traced, ESCAPE_NONE);
  for (uint32_t i = 0; now->shape && i < now->shape->count; i++) {
    const Value *size = now->shape->items[i];
    const Value *guarded = !variation_is_live(size->variation) ? NULL
                           : is_weight                         ? size
                                                               : as_pinned(run, trace, size, size);
    if (guarded)
      return guarded;
  }
  return guarded_value(run, trace, capture, now);
}

static bool is_made_in_its_loop(const Cell *cell, const Value *value) {
  array_each(dependency, value->variation)
    if (dependency->count && dependency->loop->is_running && dependency->loop->started > cell->born)
      return false;
  return true;
}

// The settings of a new model or closure are many signs of one cause. Two of them may multiply.
static void add_to_variant(Event *variant, const Value *part, Site site) {
  const Value *best = variant->second_part ? variant->second_part : variant->part;
  if (repeats_of_pair(variant->part, part, variant->region, NULL) >
      repeats_of_pair(variant->part, best, variant->region, NULL)) {
    variant->second_part = part;
    variant->second_site = site;
  }
}

void check_captures(Run *run, const TracedCall *call, const Trace *trace) {
  bool is_guarded = trace->traced->tracer->guards_captures;
  if (!is_guarded && (has_varying_key(call) || call->outer_trace))
    return;
  Event *variant = NULL;
  array_each(capture, &trace->captures) {
    capture->cell->read_at = ++run->clock;
    const Value *now = captured_value(run, capture->cell, capture->key);
    if (!now || capture->cell->was_written_in_trace)
      continue;
    const Value *part = is_guarded ? guarded_part(run, trace, capture, now) : NULL;
    if (is_guarded ? !part : !is_stale(run, call, capture, now))
      continue;
    if (variant) {
      if (is_made_in_its_loop(capture->cell, part))
        add_to_variant(variant, part, capture->site);
      continue;
    }
    Event *event = run_event(run, is_guarded ? EVENT_GUARDED : EVENT_STALE, capture->site);
    event->other = capture->cell->written.node ? capture->cell->written : capture->site;
    event->value = now;
    event->other_region = capture->cell->written_in;
    event->part = part;
    event->capture = arena_copy(run->arena, capture, sizeof *capture);
    event->call = call;
    event->traced = call->traced;
    event->is_variant = is_guarded && is_made_in_its_loop(capture->cell, part);
    variant = event->is_variant ? event : NULL;
  }
}
