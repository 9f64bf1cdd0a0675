// RT305: a Python loop in a traced body puts a copy of its body in the graph for each round.
#include "rules/rule.h"

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_UNROLLED)
    return;
  Finding *finding = rule_report(context, SEVERITY_NOTE, event->site, event->traced);
  finding->message = text_format(context, "this Python loop is unrolled %lld times into the graph of `%s`",
                                 (long long)event->count, describe_function(context, event->traced));
  finding->advice = event->traced->tracer->advice->unrolled;
  explain_trace(context, finding, event);
}

const Rule rule_unrolled_loop = {
    {"RT305", "unrolled-loop", "A long Python loop unrolled into the graph."},
    .on_event = check_event,
};
