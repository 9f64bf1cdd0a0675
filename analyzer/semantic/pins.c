// Where a part of the key counts only if the traced body needs its concrete value: which parts, and how
// often.
#include "semantic/run.h"

#include <limits.h>

static const Value *pin_on(const Trace *trace, const Value *value) {
  const Value *widest = NULL;
  array_each(pin, &trace->pins)
    if (value_involves(pin->value, value) && (!widest || !pin->value->limit))
      widest = pin->value;
  return widest;
}

static int count_guards(const Region *region, const Region *since) {
  int guards = 0;
  for (; region && region != since; region = region->parent)
    guards += region->kind == REGION_GUARD || region->kind == REGION_HANDLER;
  return guards;
}

static const Region *surest_pin(const Trace *trace, const Value *value) {
  const Region *surest = NULL;
  int fewest = INT_MAX;
  for (uint32_t i = 0; i < trace->pins.count && fewest; i++) {
    const Pin *pin = &trace->pins.items[i];
    int guards = count_guards(pin->region, trace->region);
    if (guards < fewest && value_involves(pin->value, value)) {
      surest = pin->region;
      fewest = guards;
    }
  }
  return surest;
}

// Under `if step % 100 == 0:`, only the values that get there are pinned. The others share one graph.
static int64_t count_pinned(const Trace *trace, const Value *value) {
  int64_t total = 1;
  const Region *counted = NULL;
  array_each(pin, &trace->pins) {
    if (!value_involves(pin->value, value))
      continue;
    const Region *rarest = NULL;
    int64_t fewest = UINT32_MAX;
    for (const Region *guard = pin->region; guard && guard != trace->region; guard = guard->parent)
      if (guard->kind == REGION_GUARD && count_passing(guard, value) < fewest) {
        rarest = guard;
        fewest = count_passing(guard, value);
      }
    if (!rarest)
      return UNBOUNDED;
    total += rarest == counted ? 0 : fewest;
    counted = rarest;
  }
  return total;
}

const Value *as_pinned(Run *run, const Trace *trace, const Value *read, const Value *now) {
  const Value *pin = pin_on(trace, read);
  int64_t count = pin ? count_pinned(trace, read) : UNBOUNDED;
  if (!pin || (!pin->limit && count == UNBOUNDED))
    return pin ? now : NULL;
  Value *limited = value_copy(run, now);
  limited->limit = pin->limit ? pin->limit : now->limit;
  return value_with_limit(limited, count);
}

void key_resolve_pins(Run *run, TracedCall *call, const Trace *trace) {
  array_each(keyed, &call->arguments) {
    uint32_t kept = 0;
    array_each(part, &keyed->parts) {
      const Value *pinned = part->needs_pin ? as_pinned(run, trace, part->value, part->value) : NULL;
      part->pinned_in = pinned ? surest_pin(trace, part->value) : NULL;
      part->value = pinned ? pinned : part->value;
      if (pinned || !part->needs_pin)
        keyed->parts.items[kept++] = *part;
    }
    keyed->parts.count = kept;
  }
}
