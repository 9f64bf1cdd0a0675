#pragma once
#include "base/array.h"

// Asks git for the Python files and notebooks of the commit being made, under the working directory.
// Returns NULL, or why it could not.
const char *staged_files(TextList *paths, Arena *arena);
