// The names under which a traced function appears in a log.
#pragma once
#include <stdbool.h>

// Whether the function that a finding or a call names, under `framework`, would be logged as `logged`.
// `function` is NULL when the project does not define it.
bool logged_name_fits(const char *logged, const char *function, const char *framework);
// For a name from a framework's own code, what it stands for; else NULL.
const char *logged_name_meaning(const char *logged);
