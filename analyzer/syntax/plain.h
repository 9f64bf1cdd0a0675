// Plain code has no operator, so reading it takes no grammar: `y = self.f(x[0], [1, 2], k=None)`. Most code
// is plain, and tree-sitter's cost is by the token, so each plain run is one word of the skeleton.
// lower_plain.c reads back exactly what these accept.
#pragma once
#include "syntax/token.h"

// The token after the longest plain operand that starts with a name or a constant at `first`.
Token *plain_operand_end(Token *first);
// Whether the tokens up to `end` are an operand, its assignment or return, `pass`, an import or a type alias.
bool plain_is_statement(const char *text, Token *first, const Token *end);
