// RT304: a traced function that calls itself is traced at every level.
#include "rules/rule.h"

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_RECURSION)
    return;
  const char *name = describe_function(context, event->traced);
  Finding *finding;
  if (event->count == UNBOUNDED) {
    if (!(finding = rule_report_error(context, event->site, event->traced, event->region,
                                      event->traced->tracer->messages->recursion)))
      return;
    finding->message =
        text_format(context, "`%s` calls itself under a condition on a tensor, so tracing never ends", name);
  } else {
    finding = rule_report(context, severity_for_traces(event->count), event->site, event->traced);
    finding->message = text_format(context, "`%s` calls itself, and is %s again at each level", name,
                                   event->traced->tracer->traced);
    finding->traces = event->count;
  }
  finding->advice = event->traced->tracer->advice->recursion;
  explain_tracer(context, finding, event->traced);
}

const Rule rule_recursive_trace = {
    {"RT304", "recursive-trace", "A traced function that calls itself."},
    .on_event = check_event,
};
