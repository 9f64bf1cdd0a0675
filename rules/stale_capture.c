// RT302: a trace holds the Python values that it read; a later change is ignored, or costs a recompile.
#include "rules/support/evidence.h"
#include "rules/support/harmless_change.h"

static void report_stale(RuleContext *context, const Event *event) {
  if (is_set_up_once(event) || is_changed_in_another_phase(event) || is_never_used(event->capture))
    return;
  Finding *finding = rule_report(context, SEVERITY_WARNING, event->site, event->traced);
  finding->message = text_format(context, "`%s` changes after `%s` is %s, which goes on using the old value",
                                 describe_source(context, event->site),
                                 describe_function(context, event->traced), event->traced->tracer->traced);
  finding->advice = event->value->kind == KIND_INSTANCE
                        ? "make a new traced function for each new object, or pass the object as an argument"
                        : event->traced->tracer->advice->stale;
  explain_tracer(context, finding, event->traced);
  explain(context, finding, event->other, "it changes here");
  explain(context, finding, event->call->site, "this call reuses the earlier trace");
  finding_weigh(context, finding, doubt_of_reuse(context->facts, event));
}

// Where a second setting takes the variants of a model past the limit, the two count together.
static int64_t count_variants(const RuleContext *context, const Event *event, int64_t own, int limit) {
  int64_t pairs = event->second_part && own <= limit
                      ? count_pairs(context->facts, event->call, event->part, event->second_part)
                      : 0;
  return pairs > limit && pairs != UNBOUNDED ? pairs : own;
}

static void report_guarded(RuleContext *context, const Event *event) {
  const Object *owner = event->call->cache->owner;
  Repeats repeats = repeats_of_value(event->part, event->region, owner ? owner->birth.region : NULL);
  if (repeats.count < 2 || is_never_used(event->capture))
    return;
  int limit = recompile_limit_of(context, event->traced);
  int64_t traces = count_variants(context, event, repeats.count, limit);
  Severity severity = severity_for_traces(traces);
  // Each variant of a model needs a graph of its own, which does harm only past the limit.
  if (event->is_variant && (!limit || traces <= limit))
    severity = SEVERITY_NOTE;
  bool is_size = !value_is_scalar(event->value);
  Finding *finding = rule_report(context, severity, event->other, event->traced);
  const char *besides = traces == repeats.count ? ""
                                                : text_format(context, "with `%s`, ",
                                                              describe_source(context, event->second_site));
  finding->message = text_format(context, "`%s` is a %s %s, so %s%s", describe_source(context, event->site),
                                 describe_kind(context, event->value),
                                 describe_values(context, repeats.count, is_size ? "shapes" : "values"),
                                 besides, describe_traces(context, event->traced, traces));
  const TracerAdvice *advice = event->traced->tracer->advice;
  finding->advice = event->is_variant ? advice->variant : is_size ? advice->shape : advice->stale;
  finding_count(context, finding, event->traced, traces);
  explain_loop(context, finding, repeats.loop);
  explain(context, finding, event->site,
          is_size ? "the compiled code reads it here, and is guarded on its shape"
                  : "the compiled code reads it here, and is guarded on its value");
  explain_tracer(context, finding, event->traced);
  KeyPart guard = {is_size ? ASPECT_SHAPE : ASPECT_VALUE, event->part};
  Doubt doubt = doubt_of_value(context, event->call, (Culprit){NULL, &guard, repeats});
  if (event->is_variant && repeats.count == UNBOUNDED)
    assume(&doubt, TOO_MUCH_DOUBT, event->other, "the models of this sweep differ here");
  finding_weigh(context, finding, doubt);
}

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind == EVENT_STALE)
    report_stale(context, event);
  else if (event->kind == EVENT_GUARDED)
    report_guarded(context, event);
}

const Rule rule_stale_capture = {
    {"RT302", "stale-capture", "A Python value captured by a trace and changed afterwards."},
    .on_event = check_event,
};
