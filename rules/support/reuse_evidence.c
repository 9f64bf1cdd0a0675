// What a stale capture assumes: that the value changes, and that a later call still finds the old trace.
#include "rules/support/evidence.h"

static bool has_known_shape(const Value *value) {
  for (uint32_t i = 0; value->shape && i < value->shape->count; i++)
    if (!value_has(value->shape->items[i], VALUE_CONSTANT))
      return false;
  return value->shape && !value->shape->rest;
}

static bool has_same_key(const Value *value, const Value *earlier) {
  if (value_is_scalar(value))
    return value->kind == earlier->kind;
  return value->id == earlier->id || (has_known_shape(value) && has_known_shape(earlier));
}

typedef struct {
  const Node *place;
  bool is_found;
} SizeSearch;

static bool find_size(void *context, const Node *node) {
  SizeSearch *search = context;
  bool is_size = node->kind == NODE_ATTRIBUTE && api_has_word("shape size ndim", node->text);
  const Node *measured = is_size ? node->left : node_len_operand(node);
  search->is_found |= measured && node_is_alike(measured, search->place);
  return !search->is_found;
}

// `if len(table) != n: table = ...` mends a size once, most likely before anything is traced.
static void assume_write(Doubt *doubt, const Region *region, Site written) {
  assume_region(doubt, region);
  SizeSearch search = {written.node};
  if (region->kind == REGION_GUARD)
    node_walk(region->site.node, find_size, &search);
  if (search.is_found)
    assume(doubt, TOO_MUCH_DOUBT, region->site, "the size is still wrong after the first trace");
}

// The size along which `array` was cut or made to something that `loop` gives; or NULL.
static const Value *size_set_by(const Value *array, const Loop *loop) {
  for (uint32_t i = 0; array->shape && i < array->shape->count; i++) {
    const Value *size = array->shape->items[i];
    const Dependency *dependency = variation_on(size->variation, loop);
    if (size->step == STEP_SHAPED && dependency && !dependency->is_guess)
      return size;
  }
  return NULL;
}

// A stage of a schedule that replaces a captured value may also cut the data to a length of its own.
static void assume_stage(Doubt *doubt, const TracedCall *call, const Region *stage) {
  while (stage && stage->kind != REGION_ROUND)
    stage = stage->parent;
  if (!stage || !stage->loop->is_over_things)
    return;
  array_each(argument, &call->arguments) {
    const Value *size = argument->spec ? NULL : size_set_by(argument->argument.value, stage->loop);
    if (size)
      assume(doubt, TOO_MUCH_DOUBT, size->site, "this has the same size in each round");
  }
}

// The branch in which a loop applies the tracer again; or NULL.
static const Region *remaking_branch(const Traced *traced, const Region *use) {
  const Region *branch = NULL;
  for (const Region *region = traced->region; region; region = region->parent) {
    if (region->kind == REGION_ROUND && region_round_of(use, region->loop))
      return branch;
    branch = region->kind == REGION_GUARD ? region : branch;
  }
  return NULL;
}

// `if epoch == 10: rate /= 2; step = make_step()` is the cure, though the old function may seem to live on.
static void assume_not_remade(Doubt *doubt, const Facts *facts, const TracedCall *call) {
  for (uint32_t i = 0; i < MIN_OF(facts->calls.count, MOST_CALLS_SEARCHED); i++) {
    const Traced *traced = facts->calls.items[i]->traced;
    bool is_twin = facts->calls.items[i]->cache != call->cache &&
                   traced->definition.node == call->traced->definition.node;
    const Region *branch = is_twin ? remaking_branch(traced, call->region) : NULL;
    if (branch) {
      assume(doubt, TOO_MUCH_DOUBT, branch->site, "this branch does not make the function anew in time");
      return;
    }
  }
}

// A loop gives a call the same kind of argument each time. Elsewhere, one that we cannot size may retrace.
Doubt doubt_of_reuse(const Facts *facts, const Event *event) {
  Doubt doubt = {0};
  const TracedCall *call = event->call, *first = call->trace->call;
  assume_survival(&doubt, call->region, call->time);
  for (const Region *use = call->region; use && use->started > first->time; use = use->parent)
    if (!region_like(first->region, use) && !region_like(event->other_region, use))
      assume_region(&doubt, use);
  for (const Region *write = event->other_region; write && write->ended < call->time; write = write->parent)
    assume_write(&doubt, write, event->other);
  assume_stage(&doubt, call, event->other_region);
  assume_not_remade(&doubt, facts, call);
  for (uint32_t i = 0;
       first->site.node != call->site.node && i < MIN_OF(call->arguments.count, first->arguments.count);
       i++) {
    const KeyedArgument *argument = &call->arguments.items[i];
    if (!argument->spec && !has_same_key(argument->argument.value, first->arguments.items[i].argument.value))
      assume(&doubt, TOO_MUCH_DOUBT, argument->argument.site,
             "this argument has the shape of the earlier one");
  }
  return doubt;
}
