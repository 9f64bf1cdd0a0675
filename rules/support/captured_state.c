// A trace keeps what it found when it was made: the Python values that it read, and the default summary
// writer. Each new trace used to look again, so calls may share one only if all would have found the same.
#include "rules/support/fix.h"

static const TracedCall *first_call_of(const RuleContext *context, const TracedCall *call) {
  array_each(other, &context->facts->calls)
    if ((*other)->cache == call->cache)
      return *other;
  return call;
}

// A cell remembers its last write.
static bool is_final_before(const Cell *cell, const TracedCall *call) {
  if (!cell->written.node) // a definition or an import, unless it replaces another
    return !cell->value || cell->value->kind != KIND_LAZY || !cell->value->object->unit ||
           !cell->value->object->self;
  for (const Region *region = cell->written_in; region; region = region->parent)
    if (region->kind == REGION_ROUND)
      return false;
  Site site = call->site;
  const Region *region = call->region;
  for (; region && region != cell->written_in; region = region->parent)
    site = region->site.node ? region->site : site;
  if (region != cell->written_in)
    return cell->written_in->started < call->time;
  return cell->written.module != site.module || cell->written.node->start < site.node->start;
}

static const Cell *changed_capture(const Trace *trace, const TracedCall *first) {
  const Cell *changed = NULL;
  for (uint32_t i = 0; i < trace->captured.capacity; i++) {
    const Cell *cell = trace->captured.slots[i].value;
    // The map's order differs from run to run, and the report must not.
    if (cell && !is_final_before(cell, first) && (!changed || cell->read_at < changed->read_at))
      changed = cell;
  }
  return changed;
}

const char *doubt_about_captures(RuleContext *context, const TracedCall *call) {
  const Cell *changed = changed_capture(call->trace, first_call_of(context, call));
  if (changed && changed->written.node)
    return say_of(context, statement_around(context, changed->written),
                  "changes what the function reads, and a trace would keep the old value");
  if (changed)
    return "the function calls something that is defined twice";
  array_each(capture, &call->trace->captures)
    if (context->entry.unit && !value_has(capture->value, VALUE_VARIABLE))
      return say_of(context, capture->site,
                    "may be changed by a caller, and a trace would keep the old value");
  return NULL;
}

typedef struct {
  const Unit *unit; // the last one found
  uint32_t count;
} Choosers;

static void note_chooser(Choosers *choosers, const Unit *unit) {
  const char *names = "as_default set_as_default record_if";
  for (Str name; api_next_word(&names, &name);)
    if (unit_mentions(unit, hash_text(name), MENTION_ATTRIBUTE))
      *choosers = (Choosers){unit, choosers->count + 1};
}

// The code that ran, and may have chosen a writer.
static Choosers find_choosers(const RuleContext *context) {
  Choosers choosers = {0};
  array_each(unit, &context->entry.module->outline->units)
    if (unit->kind == UNIT_STATEMENT)
      note_chooser(&choosers, unit);
  const Map *followed = &context->facts->followed;
  for (uint32_t i = 0; i < followed->capacity; i++)
    if (followed->slots[i].value)
      note_chooser(&choosers, followed->slots[i].value);
  return choosers;
}

// Whether the script has run the simple statement `unit` before it makes the call.
static bool comes_after(const RuleContext *context, const TracedCall *call, const Unit *unit) {
  Site outermost = call->site;
  for (const Region *region = call->region; region; region = region->parent)
    outermost = region->site.node ? region->site : outermost;
  return unit->kind == UNIT_STATEMENT && !(unit->flags & UNIT_COMPOUND) &&
         outermost.module == context->entry.module && outermost.node->start >= unit->end;
}

typedef struct {
  const Node *with;
  const Region *region; // in which it was entered
} Choice;

// The `with writer.as_default():` that holds the call and all the loops around it, if there is one.
static Choice choice_around(RuleContext *context, const TracedCall *call) {
  NodeList path = ancestors_of(context, call->site);
  Choice choice = {.region = call->region};
  array_each(node, &path)
    choice.with = chosen_writer(*node) ? *node : choice.with;
  for (const Region *region = call->region; region && choice.with; region = region->parent) {
    if (region->kind != REGION_ROUND)
      continue;
    Site loop = region->loop->site;
    if (loop.module != call->site.module || loop.node->start < choice.with->start ||
        loop.node->end > choice.with->end)
      choice.with = NULL;
    choice.region = region->parent;
  }
  return choice;
}

const Node *chosen_writer(const Node *statement) {
  const Node *call =
      statement->kind == NODE_WITH && statement->items.count == 1 ? statement->items.items[0]->left : NULL;
  bool chooses = call && call->kind == NODE_CALL && !call->items.count &&
                 call->left->kind == NODE_ATTRIBUTE && str_is(call->left->text, "as_default");
  return chooses ? call->left->left : NULL;
}

bool has_one_default_writer(RuleContext *context, const TracedCall *call) {
  Choosers choosers = find_choosers(context);
  if (context->entry.unit || choosers.count != 1)
    return !context->entry.unit && !choosers.count;
  Choice choice = choice_around(context, call);
  array_each(other, &context->facts->calls) {
    if ((*other)->cache != call->cache || comes_after(context, *other, choosers.unit))
      continue;
    Choice theirs = choice_around(context, *other);
    if (!choice.with || theirs.with != choice.with || theirs.region != choice.region)
      return false;
  }
  return true;
}
