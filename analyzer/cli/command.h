// The commands. Each takes the arguments that follow its name, and returns the process's exit code.
// A new command is a function here and a row in main.c.
#pragma once

enum { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_ERROR = 2 };

int check_command(int count, char **arguments);
int explain_command(int count, char **arguments);
int triage_command(int count, char **arguments);
int server_command(int count, char **arguments);
int rules_command(int count, char **arguments);
int records_command(int count, char **arguments);
