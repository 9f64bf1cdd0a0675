// What a growing counter or list assumes: that nothing which we could not follow sets it back or stops it.
#include "rules/support/evidence.h"

typedef struct {
  Site counter;
  const Region *known; // where the analysis saw it set back; or NULL
  const Node *call;    // the first other one of a method that sets it back
  bool is_set_back;
  bool takes_namesakes;
} ResetSearch;

// The place that `node` sets to a number or empties; or NULL.
static const Node *place_set_back(const Node *node) {
  if (node->kind == NODE_ASSIGN && node->right &&
      (node->right->kind == NODE_INT || (node->right->kind == NODE_LIST && !node->right->items.count)))
    return node->items.items[0];
  bool clears =
      node->kind == NODE_CALL && node->left->kind == NODE_ATTRIBUTE && str_is(node->left->text, "clear");
  return clears ? node->left->left : NULL;
}

static bool find_assignment(void *context, const Node *node) {
  ResetSearch *search = context;
  const Node *place = place_set_back(node);
  if (place && node->kind == NODE_CALL)
    search->is_set_back |= node_is_alike(place, search->counter.node);
  else if (place)
    array_each(target, &node->items)
      search->is_set_back |= node_is_alike(*target, search->counter.node);
  return !search->is_set_back;
}

// As `m.total = 0` does for each `m` of `model.modules()`.
static bool sets_back_namesake(const Node *node, const Node *place) {
  const Node *other = place_set_back(node);
  while (place->kind == NODE_SUBSCRIPT)
    place = place->left;
  return other && other->kind == NODE_ATTRIBUTE && place->kind == NODE_ATTRIBUTE &&
         other->name == place->name;
}

static void search_method(ResetSearch *search, const Unit *member) {
  const Node *method = outline_parse(search->counter.module->outline, member)->node;
  if (method)
    node_walk(method, find_assignment, search);
}

static bool has_resetting_method(ResetSearch *search, Name name) {
  array_each(class, &search->counter.module->outline->units)
    array_each(member, &class->members)
      if (member->name == name)
        search_method(search, member);
  return search->is_set_back;
}

static bool leads_to(const Node *call, const Region *region) {
  while (region && !(region->kind == REGION_CALL && region->site.node == call))
    region = region->parent;
  return region;
}

static bool find_call(void *context, const Node *node) {
  ResetSearch *search = context;
  if (!search->call && node->kind == NODE_CALL && node->left->kind == NODE_ATTRIBUTE &&
      !leads_to(node, search->known) && has_resetting_method(search, node->left->name))
    search->call = node;
  if (!search->call && search->takes_namesakes && sets_back_namesake(node, search->counter.node))
    search->call = node;
  return !search->call;
}

// `self.total` of `self.total += 1`, and `self.rows` of `self.rows.append(x)`; or NULL.
static const Node *changed_place(const Event *event) {
  const Node *node = event->site.node;
  if (!node || event->effect != EFFECT_APPEND)
    return node;
  return node->kind == NODE_CALL && node->left->kind == NODE_ATTRIBUTE ? node->left->left : node->left;
}

bool can_be_set_back(const Event *event) {
  const Node *place = changed_place(event);
  if (event->state->reset_in || !place)
    return event->state->reset_in;
  ResetSearch search = {{event->site.module, place}};
  array_each(class, &event->site.module->outline->units)
    if (class->start <= place->start && place->start < class->end)
      array_each(member, &class->members)
        if (member->kind == UNIT_FUNCTION && !str_is(member->spelling, "__init__"))
          search_method(&search, member);
  return search.is_set_back;
}

// `step % period == 0`, where the period is unknown or too short for many values.
static bool is_frequent(const Region *guard) {
  if (!guard || guard->kind != REGION_GUARD || !guard->holds || !value_has(guard->condition, VALUE_CYCLIC))
    return false;
  const Frequency *frequency = value_frequency(guard->condition);
  return !frequency || (!frequency->at_most[true] && frequency->one_in[true] < WARNING_TRACES);
}

Doubt doubt_of_reset(const Event *event) {
  Doubt doubt = {0};
  const Region *reset = event->state->reset_in;
  while (reset && reset->kind == REGION_CALL)
    reset = reset->parent;
  if (is_frequent(reset))
    assume(&doubt, TOO_MUCH_DOUBT, reset->site, "this seldom holds");
  Site place = {event->site.module, changed_place(event)};
  if (!place.node)
    return doubt;
  for (const Region *round = event->trace->call->region; round && !doubt.weight; round = round->parent) {
    ResetSearch search = {place, event->state->reset_in};
    // Further out, a reset may well leave many values in between.
    search.takes_namesakes = !search.known && round->running == event->trace->call->region->running;
    if (round->kind == REGION_ROUND && round->loop->site.node)
      node_walk(round->loop->site.node, find_call, &search);
    if (search.call)
      assume(&doubt, TOO_MUCH_DOUBT, (Site){round->loop->site.module, search.call},
             "this does not set it back");
  }
  return doubt;
}

typedef struct {
  const Event *event;
  const Node *place;
  const Node *test; // that the effect stands under
  bool is_bound;
} BoundSearch;

static bool is_switched(const Trace *trace, const Node *read) {
  array_each(capture, &trace->captures)
    if (capture->site.node == read && capture->value->kind == KIND_BOOL && !capture->key) {
      const Cell *flag = capture->cell;
      return flag->written.node != capture->written.node && flag->written_in->running &&
             !flag->has_several_writers;
    }
  return false;
}

// `place < bound` or `len(place) < bound`, unless the bound is seen to be far.
static bool is_near_bound(const Node *test, const Node *place) {
  if (test->kind != NODE_BINARY || (test->op != OP_LESS && test->op != OP_LESS_EQUAL))
    return false;
  const Node *measured = node_len_operand(test->left);
  return node_is_alike(measured ? measured : test->left, place) &&
         (test->right->kind != NODE_INT || test->right->number < WARNING_TRACES);
}

static bool find_state(void *context, const Node *node) {
  BoundSearch *search = context;
  search->is_bound |= is_near_bound(node, search->place) || is_switched(search->event->trace, node);
  return !search->is_bound;
}

static bool find_test(void *context, const Node *node) {
  BoundSearch *search = context;
  const Node *effect = search->event->site.node;
  if (search->is_bound || effect->start < node->start || effect->end > node->end)
    return false;
  if (node->kind == NODE_IF || node->kind == NODE_WHILE) {
    search->test = node->left;
    node_walk(search->test, find_state, search);
    // A loop that fills one list up to a length fills those beside it as far.
    const Node *filled = node->kind == NODE_WHILE && search->test->kind == NODE_BINARY
                             ? node_len_operand(search->test->left)
                             : NULL;
    search->is_bound |= filled && is_near_bound(search->test, filled);
  }
  return true;
}

// A test that held while tracing may stop holding: one of the state itself, or of a flag that is set later.
Doubt doubt_of_bound(const Event *event) {
  Doubt doubt = {0};
  const Region *call = event->region;
  while (call && call->kind != REGION_CALL)
    call = call->parent;
  BoundSearch search = {event, changed_place(event)};
  if (search.place && call && call->function)
    node_walk(call->function->node, find_test, &search);
  if (search.is_bound)
    assume(&doubt, TOO_MUCH_DOUBT, (Site){event->site.module, search.test},
           "this test goes on letting it happen");
  return doubt;
}
