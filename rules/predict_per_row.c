// RT204: `predict` sets up an input pipeline on each call, which dwarfs the work for one row.
#include "rules/rule.h"

static bool is_one_row(const Value *input) {
  int64_t rows;
  return input && input->shape && input->shape->count && value_is_int(input->shape->items[0], &rows) &&
         rows == 1;
}

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_MODEL_RUN || !(event->api->traits & TRAIT_SLOW_START) || !is_one_row(event->value))
    return;
  // Where the model is remade too, that is the larger cost, and RT202's.
  Repeats repeats = repeats_of_region(event->region, event->object->birth.region);
  if (repeats.count < WARNING_TRACES)
    return;

  Finding *finding = rule_report(context, SEVERITY_NOTE, event->site, event->traced);
  finding->message =
      "`predict` is called on one row at a time, which is about 100 times slower than calling the model";
  finding->advice =
      "call `model(x, training=False)` or `predict_on_batch`, or collect the rows and predict once";
  explain_loop(context, finding, repeats.loop);
  explain_calls(context, finding, event->region, region_round_of(event->region, repeats.loop));
}

const Rule rule_predict_per_row = {
    {"RT204", "predict-per-row", "Model.predict on a single row in a loop."},
    .on_event = check_event,
};
