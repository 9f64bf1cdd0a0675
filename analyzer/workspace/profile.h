// One settings file with the command line laid over it: what is excluded, which rules run, and the records
// and the baseline that go with them.
#pragma once
#include "records/records.h"
#include "report/baseline.h"
#include "workspace/locate.h"
#include "workspace/workspace.h"

typedef struct {
  const SettingsFile *file; // NULL for the defaults
  const Settings *settings;
  const char *folder; // the working directory
  const char *error;  // why it cannot be used, or NULL
  PatternList exclude;
  RuleSet rules;        // those that run
  RuleSet strict_rules; // those of them that run as with `--strict`
  bool report_unused_suppressions;
  RecordSet *records;
  Baseline *baseline; // or NULL
} Profile;

// Lives in `arena`, but for its records.
Profile *profile_new(const SettingsFile *file, const WorkspaceOptions *options, const char *folder,
                     Arena *arena);
void profile_close(Profile *profile);
// Those of its rules that per-file ignores leave for a file of the project at `root`.
RuleSet profile_rules_for(const Profile *profile, const char *root, const char *path);
// The rule that runs only when it is strict.
RuleSet strict_only_rules(void);
