// RT203: building a `functools.wraps` closure costs more than many of the calls that it wraps.
#include "rules/rule.h"

static const Region *call_around(const Region *region) {
  while (region->kind != REGION_CALL)
    region = region->parent;
  return region;
}

static bool is_layer_method(const Object *function) {
  return function && function->class && api_has_word(layer_methods, function->node->text);
}

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_WRAPPER_USED || event->trace)
    return;
  const Birth *birth = &event->object->birth;
  const Region *user = call_around(event->region), *maker = call_around(birth->region);
  // It is made in the function that uses it, or in one that this calls directly.
  if (maker != user && (!maker->parent || call_around(maker->parent) != user))
    return;
  if (birth_is_cached(&context->facts->cachings, birth, user->started) ||
      repeats_of_region(event->region, birth->region).count > 1)
    return;
  Repeats repeats = repeats_of_birth(&context->facts->cachings, birth, event->region, user);
  if (!is_layer_method(user->function) && repeats.count < WARNING_TRACES)
    return;

  Finding *finding = rule_report(context, SEVERITY_NOTE, maker == user ? birth->site : maker->site, NULL);
  finding->message = "a `functools.wraps` closure is built here on every call, and used once";
  finding->advice = "build the wrapper once, or do its work in place, such as in a `try` around the call";
  explain_loop(context, finding, repeats.loop);
  explain(context, finding, birth->site, "the closure is defined here");
  explain(context, finding, event->site, "this is its only use");
}

const Rule rule_wrapper_per_call = {
    {"RT203", "wrapper-per-call",
     "A functools.wraps closure built and used once on each call of a layer or operation."},
    .on_event = check_event,
};
