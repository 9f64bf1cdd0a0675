// RT306: the call, or the function, does not fit what the tracer was told.
#include "rules/rule.h"

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_MISMATCH)
    return;
  const char *predicted =
      text_fill(context, event->message, text_format(context, "%.*s", STR_ARG(event->name)));
  Finding *finding = rule_report_error(context, event->site, event->traced, event->region, predicted);
  if (!finding)
    return;
  const char *name = describe_function(context, event->traced);
  if (!event->call) {
    finding->message = text_format(context, "%s `%s`", event->detail, name);
    finding->advice = "make the tracer's options match the function's parameters";
    return;
  }
  finding->message =
      text_format(context, "`%s` %s `%s`", describe_source(context, event->site), event->detail, name);
  finding->advice = "reshape or cast the argument, or change the signature";
  explain_value(context, finding, event->value, NULL);
  explain_tracer(context, finding, event->traced);
  finding_list_arguments(context, finding, event->call);
}

const Rule rule_signature_mismatch = {
    {"RT306", "signature-mismatch",
     "A call that contradicts input_signature, or a static-argument list that does not fit the function."},
    .on_event = check_event,
};
