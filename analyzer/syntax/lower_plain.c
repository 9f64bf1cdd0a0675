// The words of the skeleton that stand for plain code (plain.h). Their tokens are known to be well formed.
#include "syntax/imports.h"
#include "syntax/lower.h"

typedef struct {
  Lowering *lowering;
  const Token *next, *last;
} Reader;

static Node *read_operand(Reader *reader);

static Node *read_item(Reader *reader) {
  const Token *first = reader->next;
  bool is_keyword = first[1].kind == TOKEN_EQUALS;
  if (!is_keyword && first->kind != TOKEN_OPERATOR)
    return read_operand(reader);
  NodeKind kind = is_keyword ? NODE_KEYWORD : first->detail == OP_POWER ? NODE_DOUBLE_STAR : NODE_STAR;
  reader->next += is_keyword ? 2 : 1;
  const Node *value = read_operand(reader);
  Node *node = lower_node(reader->lowering, kind, first, reader->next - 1);
  node->left = value;
  return is_keyword ? lower_set_name(reader->lowering, node, first) : node;
}

// The reader is at the opening bracket; the node starts at `first`.
static Node *read_items(Reader *reader, NodeKind kind, const Token *first) {
  uint32_t mark = reader->lowering->pending.count;
  for (reader->next++; !token_in(reader->next, TOKENS_CLOSING);
       reader->next += reader->next->kind == TOKEN_COMMA)
    lower_push(reader->lowering, read_item(reader));
  Node *node = lower_node(reader->lowering, kind, first, reader->next++);
  node->items = lower_items_since(reader->lowering, mark);
  return node;
}

static Node *read_atom(Reader *reader) {
  const Token *first = reader->next;
  if (token_in(first, TOKENS_OPENING))
    return read_items(reader, first->kind == TOKEN_OPEN_PAREN ? NODE_TUPLE : NODE_LIST, first);
  while (reader->next->kind == TOKEN_STRING && reader->next[1].kind == TOKEN_STRING)
    reader->next++;
  return lower_atom(reader->lowering, first, reader->next++);
}

static Node *read_trailer(Reader *reader, const Token *first) {
  if (reader->next->kind == TOKEN_OPEN_PAREN)
    return read_items(reader, NODE_CALL, first);
  if (reader->next++->kind == TOKEN_DOT) {
    const Token *name = reader->next++;
    return lower_set_name(reader->lowering, lower_node(reader->lowering, NODE_ATTRIBUTE, first, name), name);
  }
  const Node *index = read_operand(reader);
  Node *node = lower_node(reader->lowering, NODE_SUBSCRIPT, first, reader->next++);
  node->right = index;
  return node;
}

static Node *read_operand(Reader *reader) {
  const Token *first = reader->next;
  Node *node = read_atom(reader);
  while (reader->next < reader->last && token_in(reader->next, TOKENS(DOT) | TOKENS_OPENING)) {
    Node *outer = read_trailer(reader, first);
    outer->left = node;
    node = outer;
  }
  return node;
}

Node *lower_plain_operand(Lowering *lowering, const Token *first, const Token *last) {
  return read_operand(&(Reader){lowering, first, last});
}

static Node *lower_import(Lowering *lowering, Token *first, const Token *last) {
  ImportReader reader = import_reader_start(first);
  Node *node = lower_node(lowering, reader.is_from ? NODE_IMPORT_FROM : NODE_IMPORT, first, last);
  node->number = reader.dots;
  if (reader.module_first)
    node->text = token_dotted_text(lowering->arena, lowering->text, reader.module_first, reader.module_last);
  uint32_t mark = lowering->pending.count;
  for (ImportedName name; import_reader_next(&reader, &name);) {
    Node *alias = lower_node(lowering, NODE_ALIAS, name.first, name.alias ? name.alias : name.last);
    alias->text = token_dotted_text(lowering->arena, lowering->text, name.first, name.last);
    alias->left = name.alias ? lower_atom(lowering, name.alias, name.alias) : NULL;
    lower_push(lowering, alias);
  }
  node->items = lower_items_since(lowering, mark);
  return reader.failed ? lower_fail(lowering, reader.next) : node;
}

static Node *lower_plain_statement(Lowering *lowering, Token *first, const Token *last) {
  if (token_in(first, TOKENS(IMPORT) | TOKENS(FROM)))
    return lower_import(lowering, first, last);
  if (first->kind == TOKEN_PASS || token_starts_type_alias(lowering->text, first))
    return lower_node(lowering, NODE_PASS, first, last);
  if (first->kind == TOKEN_RETURN) {
    Node *node = lower_node(lowering, NODE_RETURN, first, last);
    node->left = first < last ? lower_plain_operand(lowering, first + 1, last) : NULL;
    return node;
  }
  Reader reader = {lowering, first, last};
  Node *operand = read_operand(&reader);
  if (reader.next > last)
    return operand;
  Node *node = lower_node(lowering, NODE_ASSIGN, first, last);
  lower_push(lowering, operand);
  node->items = lower_items_since(lowering, lowering->pending.count - 1);
  node->right = lower_plain_operand(lowering, reader.next + 1, last);
  return node;
}

void lower_push_plain_statements(Lowering *lowering, Token *first, const Token *last) {
  for (Token *end; first <= last; first = end + 1) {
    end = token_find(first, TOKENS(SEMICOLON), 0);
    lower_push(lowering, lower_plain_statement(lowering, first, end - 1));
  }
}
