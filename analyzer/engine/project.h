// A project's sources, and the Program that the analysis reads.
#pragma once
#include "engine/engine.h"
#include "semantic/program.h"

struct Project {
  ProjectOptions options;
  Arena arena; // the options' copies
  Map by_path; // to a Held
  Program program;
  bool is_indexed; // no file has come or gone since
};

// Brings the Program up to date. False when no file imports a framework, so that there is nothing to find.
bool project_prepare(Project *project, const CheckOptions *options);
