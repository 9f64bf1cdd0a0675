// Whether a fix is proven to leave results alone. The optimiser regroups floating-point arithmetic around
// what it knows to be constant, and both kinds of fix take constants away from it. So a proof needs a body
// that only builds a graph, a graph with nothing to regroup, and both again for each call that it reaches.
#include "rules/support/fix.h"

enum { MOST_CALLS = 16 };

static const char *const too_many_calls = "the function is called in too many ways to follow";
static const char *const regrouped =
    "may round differently, as the optimiser regroups arithmetic around constants";

// The innermost `with` statement around `site` in its own function, or NULL.
static const Node *context_around(RuleContext *context, Site site) {
  NodeList path = ancestors_of(context, site);
  for (uint32_t i = path.count; i-- && path.items[i]->kind != NODE_FUNCTION;)
    if (path.items[i]->kind == NODE_WITH)
      return path.items[i]->items.items[0]->left;
  return NULL;
}

// An outer trace, or a tape's gradient, adds arithmetic of its own to the graph.
static const char *doubt_about_surroundings(RuleContext *context, const TracedCall *call) {
  if (call->outer_trace || call->traced->compiles_per_shape)
    return say_of(context, call->site, regrouped);
  Site site = call->site;
  for (const Region *region = call->region;; region = region->parent) {
    const Node *manager = context_around(context, site);
    if (manager)
      return say_of(context, (Site){site.module, manager},
                    "may take a gradient, which could round differently");
    while (region && region->kind != REGION_CALL)
      region = region->parent;
    if (!region)
      return NULL;
    site = region->site;
  }
}

static bool is_script_of(const RuleContext *context, Site site) {
  return !context->entry.unit && site.module == context->entry.module;
}

// Whether the code at `site` runs only as this entry point has run it.
static bool has_all_callers_in_sight(const RuleContext *context, Site site) {
  const Unit *unit = context->entry.unit;
  return is_script_of(context, site) || (unit && site.module == context->entry.module &&
                                         site.node->start >= unit->start && site.node->end <= unit->end);
}

// As in `for run in (plain, traced): run(x, k)`, where the tensor would reach other code too.
static bool may_call_others(RuleContext *context, const TracedCall *call) {
  const Node *callee = call->site.node->left;
  if (call->site.node->kind != NODE_CALL || callee->kind != NODE_NAME)
    return call->site.node->kind != NODE_CALL || callee->kind != NODE_ATTRIBUTE;
  NodeList path = ancestors_of(context, call->site);
  array_each(node, &path)
    if (find_parameter(*node, callee->name) ||
        ((*node)->kind == NODE_FOR && find_mention((*node)->left, callee->name)))
      return true;
  return false;
}

static bool is_same_text(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

// Whether the body does the same with both, apart from the numbers in tensors and in the argument at `fixed`.
static bool takes_same_path(const TracedCall *call, const TracedCall *other, const Node *fixed) {
  if (other->traced != call->traced || other->self != call->self || other->is_open ||
      other->arguments.count != call->arguments.count)
    return false;
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const KeyedArgument *mine = &call->arguments.items[i], *theirs = &other->arguments.items[i];
    const Value *a = mine->argument.value, *b = theirs->argument.value;
    bool may_differ = value_is_array(a) || mine->argument.site.node == fixed;
    if (mine->parameter != theirs->parameter || a->kind != b->kind ||
        !is_same_text(known_dtype(a), known_dtype(b)) || (!may_differ && a->id != b->id))
      return false;
  }
  return true;
}

// A trace notes its values only when its key varies. A loop's first round can go by those of the later ones.
static const TracedCall *with_values(const TracedCall *other, const TracedCall *call, const Node *fixed) {
  return other->trace && !other->trace->notes_values && takes_same_path(call, other, fixed) ? call : other;
}

static const KeyedArgument *argument_at(const TracedCall *call, const Node *node) {
  array_each(argument, &call->arguments)
    if (argument->argument.site.node == node)
      return argument;
  return NULL;
}

static const char *doubt_about_graph(RuleContext *context, const TracedCall *call,
                                     const TensorChoice *choice) {
  Survey survey = survey_body(context, call);
  if (survey.doubt || !choice->is_computed_with)
    return survey.doubt;
  if (survey.roundings > 1 || survey.is_delicate)
    return say_of(context, survey.last_rounding, regrouped);
  return reads_static_shapes(call->trace) ? "the body reads a static shape, which may hang on the value"
                                          : NULL;
}

// `noted` is `call`, or one that stands for it.
static const char *doubt_about_call(RuleContext *context, const TracedCall *call, const TracedCall *noted,
                                    Site site, const char *dtype) {
  const KeyedArgument *argument = argument_at(noted, site.node);
  if (objection_to_argument(noted, argument))
    return say_of(context, site, "could not be followed in every call");
  TensorChoice choice = choose_tensor(context, noted, argument);
  if (choice.refusal || choice.doubt)
    return choice.refusal ? choice.refusal : choice.doubt;
  if (!is_same_text(choice.dtype, dtype))
    return say_of(context, site, "needs another dtype in another call");
  if (may_call_others(context, call))
    return say_of(context, call->site, "may call other functions too");
  const char *doubt = doubt_about_graph(context, noted, &choice);
  return doubt || !choice.is_computed_with ? doubt : doubt_about_surroundings(context, call);
}

const char *doubt_about_tensor(RuleContext *context, const TracedCall *call, const KeyedArgument *argument,
                               const TensorChoice *choice) {
  Site site = argument->argument.site;
  const char *doubt = doubt_about_call(context, call, call, site, choice->dtype);
  uint32_t calls = 0;
  array_each(other, &context->facts->calls) {
    if (doubt || *other == call || !argument_at(*other, site.node))
      continue;
    doubt = ++calls > MOST_CALLS ? too_many_calls
                                 : doubt_about_call(context, *other, with_values(*other, call, site.node),
                                                    site, choice->dtype);
  }
  return doubt || has_all_callers_in_sight(context, site)
             ? doubt
             : say_of(context, site, "may be something else for another caller");
}

static const char *doubt_about_opened_graph(RuleContext *context, const TracedCall *call) {
  Survey survey = survey_body(context, call);
  return survey.doubt || survey.roundings < 2 ? survey.doubt
                                              : say_of(context, survey.last_rounding, regrouped);
}

const char *doubt_about_shapes(RuleContext *context, const TracedCall *call) {
  const char *doubt = NULL;
  uint32_t calls = 0;
  array_each(other, &context->facts->calls) {
    if (doubt || (*other)->traced->site.node != call->traced->site.node)
      continue;
    doubt = ++calls > MOST_CALLS ? too_many_calls
                                 : doubt_about_opened_graph(context, with_values(*other, call, NULL));
    doubt = doubt ? doubt : doubt_about_surroundings(context, *other);
  }
  return doubt || is_script_of(context, call->traced->site)
             ? doubt
             : "the function may have callers that are not in sight";
}
