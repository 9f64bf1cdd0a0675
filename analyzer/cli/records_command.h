// How `records`, `explain` and `triage` choose their records.
#pragma once
#include "cli/options.h"
#include "records/records.h"
#include "workspace/workspace.h"

// Rows of an Option table, for a WorkspaceOptions.
#define RECORD_OPTIONS(target)                                                                               \
  {"records", OPTION_TEXTS, &(target).record_folders, "DIR", "Also load the records in this folder"},        \
      {"config", OPTION_TEXT, &(target).config, "FILE", "Use this settings file"}, {                         \
    "isolated", OPTION_FLAG, &(target).isolated, NULL, "Ignore all settings files"                           \
  }

// The built-in records, those of the settings that govern `path`, and those of the options, with a warning
// for each that is left out. NULL after printing an error.
RecordSet *records_for_command(WorkspaceOptions options, const char *path);
// Warns of the errors from index `first` on.
void records_warn(const RecordSet *set, uint32_t first);
