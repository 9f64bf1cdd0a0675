// From the engine's findings to those that the user sees.
#pragma once
#include "workspace/area.h"

// Checks `reported`, which are files of the area, and adds what is left after selection, suppression and the
// baseline, with records linked.
void results_add_area(Results *results, Area *area, const TextList *reported,
                      const WorkspaceOptions *options);
// Sorts, and keeps one of whatever several areas have found.
void results_finish(Results *results);
