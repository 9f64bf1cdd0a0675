// A magic starts only where a logical line does, so this follows strings and brackets. Every scan stops at a
// newline, and the cell ends in one.
#include "source/magics.h"

#include "base/str.h"

#include <ctype.h>

// The rest of the line, or of the cell, is Python.
static const char line_runners[] = " time timeit prun ";
static const char cell_runners[] = " time timeit prun capture debug memit ";
// IPython runs these without their `%`.
static const char bare_magics[] = " pip conda mamba cd ls cat mkdir rm cp mv run env matplotlib load_ext ";

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

static char *skip_word(char *text) {
  while (is_word_byte(*text))
    text++;
  return text;
}

static char *skip_blanks(char *text) {
  return text + strspn(text, " \t\f");
}

static char *line_end(char *text) {
  return text + strcspn(text, "\n");
}

static bool starts_with_one_of(char *text, const char *words) {
  size_t length = (size_t)(skip_word(text) - text);
  for (const char *word = words + 1; *word; word = strchr(word, ' ') + 1)
    if (strncmp(word, text, length) == 0 && word[length] == ' ')
      return true;
  return false;
}

static void blank(char *start, const char *end, char filler) {
  for (; start < end; start++)
    *start = *start == '\n' ? '\n' : filler;
}

// Leaves `stand_in` in place of a command and its continuation lines, and returns its final newline.
static char *mask_command(char *start, const char *cell_end, const char *stand_in) {
  char *end = line_end(start);
  size_t room = (size_t)(end - start);
  while (end[-1] == '\\' && end + 1 < cell_end)
    end = line_end(end + 1);
  blank(start, end, ' ');
  memcpy(start, stand_in, MIN_OF(strlen(stand_in), room));
  return end;
}

// Past options such as `-o`, `-n 10` and `-r3`.
static char *skip_options(char *text) {
  for (text = skip_blanks(text); text[0] == '-' && (isalpha((unsigned char)text[1]) || text[1] == '-');) {
    char *end = text + strcspn(text, " \t\n");
    bool takes_value = end - text == 2 && strchr("nrplsTD", text[1]);
    text = skip_blanks(end);
    if (takes_value)
      text = skip_blanks(text + strcspn(text, " \t\n"));
  }
  return text;
}

// `name?` and `name??`.
static bool asks_for_help(char *text) {
  while (is_word_byte(*text) || *text == '.' || *text == '*')
    text++;
  return *text == '?';
}

static bool is_bare_magic(char *text) {
  char *word_end = skip_word(text), *argument = skip_blanks(word_end);
  bool is_operand = is_word_byte(*argument) && !starts_with_one_of(argument, " if in is not and or ");
  bool is_path_or_option = *argument && strchr("-/.~\"'", argument[0]) && argument[1] != '=';
  return argument > word_end && starts_with_one_of(text, bare_magics) && (is_operand || is_path_or_option);
}

// Masks the magic at `text`, and returns where Python goes on.
static char *mask_magic(char *text, const char *cell_end, const char *stand_in) {
  if (*text == '%' && starts_with_one_of(text + 1, line_runners)) {
    char *code = skip_options(skip_word(text + 1));
    if (!strchr("\n#%!", *code)) {
      blank(text, code, '\v');
      return code;
    }
  }
  return mask_command(text, cell_end, stand_in);
}

static char *skip_string(char *text, const char *cell_end) {
  char quote = *text;
  bool is_triple = text[1] == quote && text[2] == quote;
  const char *last = cell_end - 1;
  for (text += is_triple ? 3 : 1; text < last && (is_triple || *text != '\n'); text++) {
    if (*text == '\\' && text + 1 < last)
      text++;
    else if (*text == quote && (!is_triple || (text[1] == quote && text[2] == quote)))
      return text + (is_triple ? 3 : 1);
  }
  return text;
}

// Returns the start of the next logical line.
static char *mask_logical_line(char *text, const char *cell_end) {
  text = skip_blanks(text);
  if (*text == '%' || *text == '!' || asks_for_help(text) || is_bare_magic(text))
    text = mask_magic(text, cell_end, "0");
  for (size_t depth = 0; text + 1 < cell_end && (depth || *text != '\n');) {
    if (*text == '"' || *text == '\'') {
      text = skip_string(text, cell_end);
    } else if (*text == '#') {
      text = line_end(text);
    } else if (*text == '=' && !depth) {
      // The result of a command is unknown, like IPython's own variable `__`. Only a timer returns its
      // code's.
      text = skip_blanks(text + 1);
      if (*text == '%' && starts_with_one_of(text + 1, " time "))
        text = mask_magic(text, cell_end, "__");
      else if (*text == '%' || (*text == '!' && text[1] != '='))
        text = mask_command(text, cell_end, "__");
    } else {
      depth += *text == '(' || *text == '[' || *text == '{';
      depth -= depth && (*text == ')' || *text == ']' || *text == '}');
      text += *text == '\\' && text + 2 < cell_end ? 2 : 1;
    }
  }
  return text + 1;
}

// A session pasted with its prompts becomes evenly indented code, without the lines that were its output.
static void mask_prompts(char *text, const char *cell_end) {
  for (; text < cell_end; text = line_end(text) + 1) {
    text = skip_blanks(text);
    bool has_prompt = strncmp(text, ">>>", 3) == 0 || strncmp(text, "...", 3) == 0;
    blank(text, has_prompt ? text + 3 : line_end(text), ' ');
  }
}

void magics_mask(char *cell, size_t length) {
  char *text = cell, *end = cell + length;
  // Colab puts comments such as `#@title` above a cell magic.
  while (text < end && (*(text = skip_blanks(text)) == '\n' || *text == '#' || strncmp(text, "%%", 2) == 0)) {
    if (*text == '%')
      blank(text, starts_with_one_of(text + 2, cell_runners) ? line_end(text) : end, ' ');
    text = line_end(text) + 1;
  }
  if (text < end && strncmp(text, ">>>", 3) == 0)
    mask_prompts(text, end);
  while (text < end)
    text = mask_logical_line(text, end);
}
