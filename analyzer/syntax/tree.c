#include "syntax/tree.h"

void node_walk(const Node *node, bool (*visit)(void *context, const Node *node), void *context) {
  if (!node || !visit(context, node))
    return;
  node_walk(node->left, visit, context);
  node_walk(node->right, visit, context);
  node_walk(node->extra, visit, context);
  for (uint32_t i = 0; i < node->items.count; i++) {
    const Node *item = node->items.items[i];
    // Comparisons share operands. Visiting those twice would double the work at each level of nesting.
    if (node->kind != NODE_COMPARISONS || i == 0)
      node_walk(item, visit, context);
    else if (visit(context, item))
      node_walk(item->right, visit, context);
  }
  node_walk(node->body, visit, context);
  node_walk(node->otherwise, visit, context);
}
