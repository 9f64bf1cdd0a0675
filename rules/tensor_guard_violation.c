// RT105: the callee checks for a tensor, and raises on the Python value that it gets.
#include "rules/rule.h"

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_TENSOR_GUARD || !event->trace)
    return;
  const TracedCall *call = event->trace->call;
  array_each(argument, &call->arguments) {
    const Value *value = argument->argument.value;
    if (!value_is_scalar(value_as_python(value)) || !value_comes_from(event->value, value))
      continue;
    const char *predicted =
        text_format(context, "%.*s: %s", STR_ARG(event->name), event->detail ? event->detail : "");
    Finding *finding =
        rule_report_error(context, argument->argument.site, call->traced, event->region, predicted);
    if (!finding)
      return;
    finding->cause = CAUSE_VALUE;
    finding->parameter = argument->name.length ? text_format(context, "%.*s", STR_ARG(argument->name)) : NULL;
    finding->message =
        text_format(context, "`%s` %s a %s, and `%s` raises %.*s unless it gets a tensor",
                    describe_source(context, argument->argument.site),
                    value_is_scalar(value) ? "is" : "can be", describe_kind(context, value_as_python(value)),
                    describe_function(context, call->traced), STR_ARG(event->name));
    finding->advice = "pass a tensor";
    explain_value(context, finding, value_as_python(value), NULL);
    explain(context, finding, event->other, "this is raised when the check for a tensor fails");
    explain_tracer(context, finding, call->traced);
    finding_list_arguments(context, finding, call);
    suggest_tensor(context, finding, call, argument);
  }
}

const Rule rule_tensor_guard_violation = {
    {"RT105", "tensor-guard-violation",
     "A Python value passed to a traced function that checks for a tensor and raises."},
    .on_event = check_event,
};
