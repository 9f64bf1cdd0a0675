// `retracelint server`: the Language Server Protocol 3.17, on the same workspace and engine as `check`.
#pragma once

// Serves one client until it says `exit`, closes `input` or dies. Returns 0 if it said `shutdown` first, else
// 1. The caller must have SIGPIPE ignored.
int lsp_serve(int input, int output);
