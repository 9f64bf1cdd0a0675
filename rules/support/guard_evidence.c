// What a finding assumes about the undecided conditions on its way.
#include "rules/support/evidence.h"
#include "semantic/conditions.h"

// `step % 100 == 0` is known to hold now and then, and both sides of a test of a tensor are traced.
static bool is_understood(const Region *guard) {
  const Frequency *frequency = value_frequency(guard->condition);
  return value_has(guard->condition, VALUE_SYMBOLIC) ||
         (frequency && !frequency->counts_sizes &&
          (frequency->one_in[guard->holds] || frequency->at_most[guard->holds]));
}

// A test of something that changes gets many chances to hold. A test of a setting gets one.
static bool tests_setting(const Region *guard) {
  const Variation *tested = guard->condition->variation;
  for (uint32_t i = 0; tested && i < tested->count; i++)
    if (!tested->items[i].is_guess && region_round_of(guard, tested->items[i].loop))
      return false;
  return true;
}

static Truth is_taken_by_default(const Region *guard) {
  return truth_by_default(guard->condition, guard->holds);
}

static void assume_side(Doubt *doubt, int weight, const Region *guard) {
  assume(doubt, weight, guard->site, guard->holds ? "this condition holds" : "this condition does not hold");
}

// The last step of an episode comes once in each round of the loops around it, unless a flag ends them too.
static bool ends_episode(const Region *guard) {
  for (const Region *outer = guard; outer; outer = outer->parent)
    if (outer->loop && outer->loop->started <= guard->resumes_at && !outer->loop->is_estimate &&
        (outer->loop->has_break || !outer->loop->walked))
      return false;
  return guard->is_final;
}

static bool tests_share(const Region *guard) {
  const Frequency *frequency = value_frequency(guard->condition);
  return frequency && frequency->counts_sizes;
}

// An `if` singles out the special case, so the usual one is its `else`, a `!=`, or a count below its bound.
static bool is_usual(Test test) {
  const Value *condition = test.condition;
  const Frequency *frequency = value_frequency(test.condition);
  if (frequency && frequency->first_round[test.holds])
    return frequency_rounds_left(frequency, test.holds) >= WARNING_TRACES;
  if (condition->op == OP_NOT_EQUAL || condition->op == OP_NOT_IN)
    return test.holds;
  if (condition->op == OP_LESS && condition->from[0]->kind == KIND_INT)
    return test.holds;
  return !test.holds && condition->op >= OP_EQUAL && condition->op <= OP_GREATER_EQUAL;
}

// What follows `if batch is None: return`, or `if diverged(loss): return`.
static bool is_past_exception(const Region *guard) {
  Operator op = guard->condition->op;
  return !guard->holds && (op == OP_NONE || op == OP_IS);
}

static bool is_usually_taken(const Region *guard) {
  Tests tests = tests_enough_for(guard->condition, guard->holds);
  array_each(test, &tests)
    if (is_usual(*test))
      return true;
  return is_past_exception(guard);
}

// Projects are full of branches that none of their runs takes, so only a default vouches for a setting.
void assume_guard(Doubt *doubt, const Region *guard) {
  Truth by_default = is_taken_by_default(guard);
  if (by_default == NO)
    assume(doubt, TOO_MUCH_DOUBT, guard->site, "a setting here is not left at its default");
  else if (!is_understood(guard))
    assume_side(doubt,
                guard->follows_skip     ? DOUBT_OF_NO_SKIP
                : !tests_setting(guard) ? DOUBT_OF_BRANCH
                : by_default == YES     ? DOUBT_OF_DEFAULT
                                        : TOO_MUCH_DOUBT,
                guard);
}

static bool may_be_rare(const Region *guard) {
  return !is_understood(guard) && !guard->follows_skip && !tests_setting(guard) && !is_usually_taken(guard) &&
         !ends_episode(guard) && !tests_share(guard);
}

// Milestones, early stops and reports of failure run once or twice, in more forms than we can count.
void assume_recurrence(Doubt *doubt, const Region *region) {
  if (region->kind == REGION_GUARD && may_be_rare(region))
    assume(doubt, TOO_MUCH_DOUBT, region->site, "this branch is taken in many rounds");
}

// What stands around the loop is the user's choice of what to run, unless a default chooses otherwise.
void assume_defaults(Doubt *doubt, const Region *round) {
  for (const Region *guard = round; guard; guard = guard->parent)
    if (guard->kind == REGION_GUARD && is_taken_by_default(guard) == NO)
      assume_side(doubt, guard->follows_skip ? DOUBT_OF_NO_SKIP : DOUBT_OF_MODE, guard);
}
