#include "syntax/imports.h"

static bool take(ImportReader *reader, TokenKind kind) {
  bool found = reader->next->kind == kind;
  reader->next += found;
  return found;
}

ImportReader import_reader_start(Token *keyword) {
  ImportReader reader = {keyword + 1, .is_from = keyword->kind == TOKEN_FROM};
  if (!reader.is_from)
    return reader;
  for (; token_in(reader.next, TOKENS(DOT) | TOKENS(ELLIPSIS)); reader.next++)
    reader.dots += reader.next->end - reader.next->start;
  if (reader.next->kind == TOKEN_NAME) {
    reader.module_first = reader.next;
    reader.next = token_dotted_end(reader.next);
    reader.module_last = reader.next++;
  }
  reader.failed = !(reader.dots || reader.module_first) || !take(&reader, TOKEN_IMPORT);
  reader.in_parentheses = !reader.failed && take(&reader, TOKEN_OPEN_PAREN);
  return reader;
}

bool import_reader_next(ImportReader *reader, ImportedName *name) {
  if (reader->failed)
    return false;
  bool wants_name = reader->count == 0 || take(reader, TOKEN_COMMA);
  if (!wants_name || (reader->count && reader->in_parentheses && reader->next->kind == TOKEN_CLOSE_PAREN)) {
    reader->failed = (reader->in_parentheses && !take(reader, TOKEN_CLOSE_PAREN)) ||
                     !token_in(reader->next, TOKENS(NEWLINE) | TOKENS(SEMICOLON));
    return false;
  }
  Token *first = reader->next;
  reader->failed = first->kind != TOKEN_NAME && !(reader->is_from && token_is_operator(first, OP_MULTIPLY));
  if (reader->failed)
    return false;
  reader->next = reader->is_from ? first : token_dotted_end(first);
  *name = (ImportedName){first, reader->next++};
  if (reader->next->kind == TOKEN_AS && reader->next[1].kind == TOKEN_NAME) {
    name->alias = reader->next + 1;
    reader->next += 2;
  }
  reader->count++;
  return true;
}
