// What the files that build fixes share.
#pragma once
#include "rules/rule.h"

// edit_fix.c
void fix_insert(RuleContext *context, Fix *fix, uint32_t offset, const char *text);
// Like module_prefix, but NULL too when a function around `site` uses that name for something else.
const char *prefix_at(RuleContext *context, Site site, const Traced *traced, const char *member);
// The first mention of `name` in or below `node`, or NULL.
const Node *find_mention(const Node *node, Name name);
// With an open axis, `x.shape[0]` is None inside the trace, and Python code that needs the number raises.
bool reads_static_shapes(const Trace *trace);
// Under a seed each new trace starts its draws again, so fewer traces give other numbers.
bool draws_random_numbers(const Trace *trace);
// What the expression yielded in the trace, or NULL.
const Value *traced_value(const Trace *trace, const Node *node);
// NULL when it is not known.
const char *known_dtype(const Value *value);

// graph_flow.c: whether an `if` or a `for` still runs once a tensor controls it, and so is part of the graph.
bool can_branch_in_graph(const Trace *trace, const Node *branch);
bool can_loop_in_graph(const Trace *trace, const Node *function, const Node *loop);

// parameter_uses.c
typedef struct {
  const char *refusal; // why no tensor can stand in for the value, or NULL
  const char *dtype;   // NULL when the one that the value gets by itself will do
  const char *reason;  // the use that demands the dtype, or NULL
  bool is_exact;       // the results stay the same to the last bit
} TensorChoice;

TensorChoice choose_tensor(RuleContext *context, const TracedCall *call, const KeyedArgument *argument);

// What the uses of a parameter have asked for so far.
typedef struct {
  RuleContext *context;
  const Trace *trace;
  const Value *value;
  TensorChoice choice;
  bool needs_float, needs_int;
  bool sets_size; // of some tensor, whose static shape then becomes unknown
  uint32_t followed;
} Uses;

// `operand` is the parameter, or arithmetic on it; `site` is the expression or statement that holds it.
typedef struct {
  Site site;
  const Node *operand;
  const Node *child; // of the site: the operand, or the keyword, slice or list around it
  bool is_listed;    // it is an item of a tuple or list
} Use;

void uses_follow(Uses *uses, const Object *function, Name name);
void uses_refuse(Uses *uses, Site site, const char *how);
void uses_demand(Uses *uses, Site site, const char *dtype);
void uses_meet_tensor(Uses *uses, Use use, const Value *tensor);
void uses_set_size(Uses *uses);
bool uses_is_float(const Uses *uses, const Node *operand);

// call_uses.c
void uses_check_call(Uses *uses, Use use);
