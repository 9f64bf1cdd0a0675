#include "records/log_syntax.h"

#define LEVEL "(?:DEBUG|INFO|WARNING|ERROR|CRITICAL)"
#define PLACE "(?<path>.+?):(?<line>\\d{1,9})"
#define GRAPH_BREAK "Graph break (?:\\(.*\\) )?in user code at "
// After a graph break, Dynamo compiles the rest of `f` as `torch_dynamo_resume_in_f_at_12`.
#define DYNAMO_NAME "(?:torch_dynamo_resume_in_)*(?<name>[^\\s']+?)(?:_at_\\d+)*"

// The first row of a form that matches wins.
static const struct {
  LineForm form;
  const char *pattern;
} rows[] = {
    {FORM_PREFIX,
     "^(?<text>.*(?:" LEVEL "(?::[A-Za-z_][\\w.]*:|[\\]:| -]+)|\\d\\d:\\d\\d:\\d\\d\\S*|\\[rank\\d+\\]:"
     "|:\\d+\\](?: \\[[\\d/_]+\\])?(?: \\[__\\w+\\])?))"},
    {FORM_FRAME, "(?<text>File) \"(?<path>[^\"]+)\", line (?<line>\\d{1,9})(?:, in (?<name>\\S+))?"},
    {FORM_IPYTHON_FILE, "^(?<path>Cell In ?\\[\\d+\\]), line \\d+(?:, in (?<name>[\\w.<>]+))?"},
    {FORM_IPYTHON_FILE, "^File " PLACE "(?:, in (?<name>[\\w.<>]+)|$)"},
    {FORM_IPYTHON_FILE, "^(?<path><ipython-input-\\S+>|\\S.*\\.py) in (?<name>[\\w.<>]+)"},
    {FORM_IPYTHON_LINE, "^-*> *(?<line>\\d{1,9}) (?<text>.*)"},
    {FORM_EXCEPTION, "(?<![\\w.])(?<text>[\\w.]*(?:Error|Exception)(?::.*)?)$"},
    {FORM_BARE_NAME, "^(?<text>(?:\\w+\\.)*[A-Z][a-z]\\w*(?::|: .*)?)$"},
    {FORM_WRAPPER, "in user code:$|Exception encountered when calling .*\\)\\.$|" GRAPH_BREAK},
    {FORM_RECEIVER, "Arguments received by (?<name>\\S+)\\(\\):"},
    {FORM_RECEIVER, "Call arguments received(?: by layer .* \\(type (?<name>\\w+)\\))?:"},
    // The bullet is whatever the console's encoding made of it.
    {FORM_ARGUMENT, "(?<!\\w)(?<name>\\w+)=(?<text>.*)"},
    {FORM_SUBJECT, "calls to (?:functools\\.partial\\()*<(?:function|bound method) (?<name>\\S+?)"
                   "(?: at 0x| of <|>\\)* triggered)"},
    {FORM_SUBJECT, "calls to <(?<name>\\S+) (?:object at |name=)"},
    {FORM_SUBJECT, "Compiling (?:jit\\()?(?<name>\\S+?)\\)? (?:for \\S+ )?with global shapes"},
    {FORM_SUBJECT, "TRACING CACHE MISS at " PLACE "\\b"},
    {FORM_SUBJECT, "(?<!\\S)(?<name>\\S+)(?: id=\\d+)? defined at " PLACE "$"},
    {FORM_SUBJECT, "(?:while tracing the function|value leaked was) (?<name>\\S+) at " PLACE " "},
    {FORM_SUBJECT, "leaked intermediate value was created on line " PLACE "\\b"},
    {FORM_SUBJECT, "Error interpreting argument to <function (?<name>\\S+) at "},
    {FORM_SUBJECT, "function: '" DYNAMO_NAME "' \\(" PLACE "\\)"},
    {FORM_SUBJECT, "Recompiling function " DYNAMO_NAME " in " PLACE "$"},
    {FORM_SUBJECT, GRAPH_BREAK PLACE "$"},
    {FORM_REASON, "(?:last reason: |- (?=\\d+/\\d+: ))(?:\\d+/\\d+: )?(?<text>.+?)(?: +#|$)"},
    {FORM_REASON, "(?<text>depends on the values? of the arguments? .+)\\."},
    {FORM_REASON, "(?<text>seen another function defined on the same line)"},
};

struct LogSyntax {
  Matcher matcher;
  Pattern patterns[COUNT_OF(rows)];
};

LogSyntax *log_syntax_new(void) {
  LogSyntax *syntax = memory_zeroed(sizeof *syntax);
  matcher_init(&syntax->matcher);
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    syntax->patterns[i].source = rows[i].pattern;
  return syntax;
}

void log_syntax_delete(LogSyntax *syntax) {
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    pattern_free(&syntax->patterns[i]);
  matcher_free(&syntax->matcher);
  free(syntax);
}

static Str named_group(const LogSyntax *syntax, const Pattern *pattern, const char *name) {
  int number = pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name);
  return number > 0 ? matcher_group(&syntax->matcher, (uint32_t)number) : (Str){0};
}

bool log_syntax_read(LogSyntax *syntax, LineForm form, Str line, LineParts *parts) {
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    Pattern *pattern = &syntax->patterns[i];
    if (rows[i].form != form || pattern_search(pattern, &syntax->matcher, line) != MATCH_FOUND)
      continue;
    *parts = (LineParts){named_group(syntax, pattern, "text"), named_group(syntax, pattern, "name"),
                         named_group(syntax, pattern, "path")};
    Str digits = named_group(syntax, pattern, "line");
    for (size_t j = 0; j < digits.length; j++)
      parts->line = parts->line * 10 + ((uint32_t)digits.data[j] & 0xf);
    return true;
  }
  return false;
}
