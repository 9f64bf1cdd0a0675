// RT202: a Keras model traces its steps on first use, and again after every `compile`.
#include "rules/rule.h"

// The loops that both make the model's functions anew and run them. A model that the loop also makes is
// blamed before a `compile` of it.
static const Object *remade(const RuleContext *context, const Event *event, Repeats *repeats) {
  *repeats = object_repeats(context->facts, event->model, event->region, NULL);
  if (repeats->count >= WARNING_TRACES)
    return event->model;
  *repeats = object_repeats(context->facts, event->object, event->region, NULL);
  return event->object;
}

static void check_event(RuleContext *context, const Event *event) {
  if (event->kind != EVENT_MODEL_RUN)
    return;
  Repeats repeats;
  const Object *object = remade(context, event, &repeats);
  if (repeats.count < WARNING_TRACES)
    return;

  // A fresh model that is then trained is a fold or a trial.
  bool is_new = object == event->model,
       is_by_design = repeats.loop->trains || (is_new && (event->model->flags & OBJECT_KEPT));
  Finding *finding = rule_report(context, is_by_design ? SEVERITY_NOTE : SEVERITY_WARNING, object->birth.site,
                                 event->traced);
  finding->cause = CAUSE_RECREATED;
  finding->message =
      text_format(context, "the model is %s each time, so %s", is_new ? "made anew" : "compiled again",
                  describe_traces(context, event->traced, repeats.count));
  finding->advice =
      !is_new ? "compile once, before the loop, and assign to `optimizer.learning_rate` to change the rate"
      : is_by_design ? "nothing, if each round is meant to train its own model; else build it once and reset "
                       "it with `set_weights`"
                     : "build or load the model once, and swap weights with `load_weights` or `set_weights`";
  finding_count(context, finding, event->traced, repeats.count);
  explain_loop(context, finding, repeats.loop);
  explain_calls(context, finding, object->birth.region, region_round_of(object->birth.region, repeats.loop));
  explain(context, finding, event->object->birth.site, "the model has no traced functions after this");
  explain(context, finding, event->site, "this call makes them again");
  finding_weigh(context, finding, doubt_of_birth(context, NULL, event->region, object, repeats.loop));
}

const Rule rule_model_recreated = {
    {"RT202", "model-recreated",
     "A Keras model built, loaded or compiled anew on a repeated path, then run."},
    .on_event = check_event,
};
