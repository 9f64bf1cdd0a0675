// What git keeps about a repository, read from its files: git itself need not be installed.
#pragma once
#include "base/arena.h"

// Git's own folder for the working tree at `root`: `.git`, or where a worktree's or submodule's `.git` leads.
const char *git_folder(Arena *arena, const char *root);
// The path of `info/exclude`, which all the worktrees of a repository share.
const char *git_exclude_file(Arena *arena, const char *root);
// The path of the user's own ignore file: `core.excludesFile`, or its default. NULL when there is none.
const char *git_personal_ignore_file(Arena *arena, const char *root);
