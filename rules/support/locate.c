// From a node to the places that a finding names.
#include "rules/rule.h"

Span span_of(Site site) {
  return site.node ? (Span){site.module->source, site.node->start, site.node->end} : (Span){0};
}

Span header_span(Site site) {
  Span span = span_of(site);
  if (!site.node || !site.node->body || site.node->kind == NODE_TRY)
    return span;
  const Node *node = site.node;
  const char *text = span.source->text.data;
  // The header ends at the first colon after its last expression.
  uint32_t end = node->start;
  const Node *parts[] = {node->left, node->right,
                         node->items.count ? node->items.items[node->items.count - 1] : NULL};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    end = parts[i] ? MAX_OF(end, parts[i]->end) : end;
  while (end < node->end && text[end] != ':')
    end++;
  span.end = end;
  return span;
}

Span definition_span(const Traced *traced) {
  Span span = header_span(traced->definition);
  const Node *node = traced->definition.node;
  if (node && node->kind == NODE_FUNCTION && node->extra && node->extra->items.count)
    span.start = MIN_OF(span.start, node->extra->items.items[0]->start - 1);
  return span;
}

static const Unit *unit_at(const UnitList *units, uint32_t offset) {
  uint32_t low = 0, high = units->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (units->items[middle].end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == units->count || units->items[low].start > offset)
    return NULL;
  const Unit *member = unit_at(&units->items[low].members, offset);
  return member ? member : &units->items[low];
}

static uint32_t full_start(const Node *node) {
  bool is_decorated =
      (node->kind == NODE_FUNCTION || node->kind == NODE_CLASS) && node->extra && node->extra->items.count;
  return is_decorated ? node->extra->items.items[0]->start : node->start;
}

static bool holds(const Node *node, const Node *target) {
  if (!node)
    return false;
  bool is_group = node->kind == NODE_BLOCK && node->items.count;
  uint32_t start = is_group ? full_start(node->items.items[0]) : full_start(node);
  return start <= target->start &&
         target->end <= (is_group ? node->items.items[node->items.count - 1]->end : node->end);
}

static const Node *child_holding(const Node *node, const Node *target) {
  const Node *fields[] = {node->left, node->right, node->extra, node->body, node->otherwise};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    if (holds(fields[i], target))
      return fields[i];
  uint32_t low = 0, high = node->items.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (node->items.items[middle]->end < target->end)
      low = middle + 1;
    else
      high = middle;
  }
  return low < node->items.count && holds(node->items.items[low], target) ? node->items.items[low] : NULL;
}

NodeList ancestors_of(RuleContext *context, Site site) {
  Array(const Node *) path = {0};
  const Unit *unit = site.node ? unit_at(&site.module->outline->units, site.node->start) : NULL;
  for (const Node *node = unit ? outline_parse(site.module->outline, unit)->node : NULL; node;
       node = node == site.node ? NULL : child_holding(node, site.node))
    array_push_in(context->arena, &path, node);
  return (NodeList){path.items, path.count};
}

static const char *with_name(RuleContext *context, const char *outer, Str name) {
  return text_format(context, "%s%s%.*s", outer, *outer ? "." : "", STR_ARG(name));
}

static const char *class_path(RuleContext *context, const Unit *class) {
  return class ? with_name(context, class_path(context, class->parent), class->spelling) : "";
}

void finding_locate(RuleContext *context, Finding *finding, Site site) {
  finding->statement = finding->span;
  const Unit *unit = site.node ? unit_at(&site.module->outline->units, site.node->start) : NULL;
  finding->scope = class_path(context, unit ? unit->parent : NULL);
  NodeList path = ancestors_of(context, site);
  for (uint32_t i = 0; i < path.count; i++) {
    const Node *node = path.items[i];
    if (node->kind != NODE_BLOCK && (i == 0 || path.items[i - 1]->kind == NODE_BLOCK)) {
      finding->statement = header_span((Site){site.module, node});
      finding->statement.start = full_start(node);
    }
    if (node->kind == NODE_FUNCTION || node->kind == NODE_CLASS)
      finding->scope = with_name(context, finding->scope, node->text);
  }
}
