// The findings that the editor shows: those of the last check, and those that outlive half-typed code.
//
// A definition that does not parse is invisible to the engine, so whatever rested on it would blink off with
// each open bracket. A finding therefore stays, without its fix, for as long as its place, its traced
// function or a step of its `why` lies in a broken definition, and its own text is untouched.
#pragma once
#include "lsp/documents.h"
#include "workspace/workspace.h"

// `Shown shown = {0}` is empty.
typedef struct {
  // These two may be read only from shown_replace until the workspace next changes.
  Results *results;
  Array(Finding) findings; // those in open documents
  // Copies that outlast the workspace's sources: the source of each span is a stand-in with only a path.
  Array(Finding) remembered;
  Arena arena;
} Shown;

// Moves what is remembered of a file from its `old` text to its `edited` one.
void shown_follow(Shown *shown, const Source *old, const Source *edited);
// Drops whatever names the file.
void shown_forget(Shown *shown, const char *path);
// Takes `results`.
void shown_replace(Shown *shown, Results *results, const Workspace *workspace, const DocumentList *documents);
void shown_free(Shown *shown);
