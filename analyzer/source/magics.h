// Overwrites IPython's own syntax in a cell with Python of the same length, so that offsets stay true.
#pragma once
#include <stddef.h>

// `cell` ends in a newline. The code after `%time` and the like stays, behind vertical tabs: the lexer skips
// those without counting them as indentation.
void magics_mask(char *cell, size_t length);
