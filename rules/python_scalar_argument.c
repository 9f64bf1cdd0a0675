// RT106: a Python number that is not known to vary, but would retrace if some caller varied it.
#include "rules/rule.h"

static void check_argument(RuleContext *context, const TracedCall *call, const KeyedArgument *argument) {
  const Value *value = argument->argument.value;
  if (!value_is_number(value) || !argument->parts.count || argument->is_static)
    return;
  if (severity_for_traces(worst_part(context->facts, call, argument, ASPECT_VALUE).repeats.count) !=
      SEVERITY_SILENT)
    return;

  // The engine drops these without --strict, and counts them for the summary.
  Finding *finding = rule_report(context, SEVERITY_WARNING, argument->argument.site, call->traced);
  finding->needs_strict = true;
  if (!context->strict)
    return;
  finding->cause = CAUSE_VALUE;
  finding->parameter = argument->name.length ? text_format(context, "%.*s", STR_ARG(argument->name)) : NULL;
  finding->message =
      text_format(context, "`%s` is a %s, so `%s` is %s again for each value that it takes",
                  describe_source(context, argument->argument.site), describe_kind(context, value),
                  describe_function(context, call->traced), call->traced->tracer->traced);
  finding->advice = call->traced->tracer->advice->value;
  finding_count(context, finding, call->traced, UNBOUNDED);
  explain_value(context, finding, value, NULL);
  explain_tracer(context, finding, call->traced);
  finding_list_arguments(context, finding, call);
}

static void check_call(RuleContext *context, const TracedCall *call) {
  if (call->traced->tracer->number != KEY_ALWAYS || call->outer_trace)
    return;
  array_each(argument, &call->arguments)
    check_argument(context, call, argument);
}

const Rule rule_python_scalar_argument = {
    {"RT106", "python-scalar-argument",
     "Any other Python number passed to a tf.function (only with --strict)."},
    .on_call = check_call,
};
