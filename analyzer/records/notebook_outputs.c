#include "records/notebook_outputs.h"

#include "records/utf16.h"

#include <stdio.h>

// {"cells": [{"outputs": [{"text": ..., "traceback": ..., "data": {"text/plain": ...}}]}]}
enum { DEPTH_NOTEBOOK = 1, DEPTH_CELL = 3, DEPTH_OUTPUT = 5, DEPTH_DATA = 6 };
enum { TEXT_HELD = 4096 };

static bool is_under(const NotebookOutputs *outputs, unsigned depth, const char *key) {
  return outputs->depth >= depth && !strcmp(outputs->keys[depth], key);
}

static bool is_in_output_text(const NotebookOutputs *outputs) {
  return is_under(outputs, DEPTH_NOTEBOOK, "cells") && is_under(outputs, DEPTH_CELL, "outputs") &&
         (is_under(outputs, DEPTH_OUTPUT, "text") || is_under(outputs, DEPTH_OUTPUT, "traceback") ||
          is_under(outputs, DEPTH_DATA, "text/plain"));
}

static void deliver(NotebookOutputs *outputs) {
  if (outputs->is_wanted)
    outputs->on_text(outputs->context, buffer_str(&outputs->text));
  buffer_clear(&outputs->text);
}

static void end_string(NotebookOutputs *outputs) {
  outputs->in_string = false;
  if (outputs->expects_key && outputs->depth < NOTEBOOK_DEPTH)
    snprintf(outputs->keys[outputs->depth], NOTEBOOK_KEY_SIZE, "%s", buffer_str(&outputs->text).data);
  // Unlike the lines of a stream, those of a traceback are saved without their ends.
  if (is_under(outputs, DEPTH_OUTPUT, "traceback"))
    buffer_add_byte(&outputs->text, '\n');
  deliver(outputs);
}

static void take_escaped(NotebookOutputs *outputs, char byte) {
  static const char letters[] = "nrtbf", meanings[] = "\n\r\t\b\f";
  const char *letter = byte ? strchr(letters, byte) : NULL;
  outputs->after_backslash = false;
  outputs->digits_left = byte == 'u' ? 4 : 0;
  outputs->unit = 0;
  if (byte != 'u')
    buffer_append(&outputs->text, (Str){letter ? meanings + (letter - letters) : &byte, 1});
}

static void take_in_string(NotebookOutputs *outputs, char byte) {
  if (outputs->digits_left) {
    outputs->unit = outputs->unit << 4 | (((uint32_t)byte + (byte > '9' ? 9 : 0)) & 0xf);
    if (!--outputs->digits_left)
      utf16_add_unit(&outputs->text, &outputs->high_surrogate, outputs->unit);
  } else if (outputs->after_backslash) {
    take_escaped(outputs, byte);
  } else if (byte == '\\') {
    outputs->after_backslash = true;
  } else if (byte == '"') {
    end_string(outputs);
  } else if (outputs->is_wanted || outputs->expects_key) {
    buffer_add_byte(&outputs->text, byte);
  }
  if (outputs->text.length >= TEXT_HELD)
    deliver(outputs);
}

static void open_value(NotebookOutputs *outputs, bool is_object) {
  outputs->expects_key = is_object;
  if (++outputs->depth >= NOTEBOOK_DEPTH)
    return;
  outputs->is_object[outputs->depth] = is_object;
  outputs->keys[outputs->depth][0] = '\0';
  outputs->cell += outputs->depth == DEPTH_CELL && is_under(outputs, DEPTH_NOTEBOOK, "cells");
}

static void take_outside_string(NotebookOutputs *outputs, char byte) {
  if (byte == '"') {
    outputs->in_string = true;
    outputs->is_wanted = !outputs->expects_key && is_in_output_text(outputs);
  } else if (byte == '{' || byte == '[') {
    open_value(outputs, byte == '{');
  } else if ((byte == '}' || byte == ']') && outputs->depth) {
    if (outputs->depth-- == DEPTH_OUTPUT)
      outputs->on_text(outputs->context, str_of("\n"));
  } else if (byte == ',' || byte == ':') {
    outputs->expects_key =
        byte == ',' && outputs->depth < NOTEBOOK_DEPTH && outputs->is_object[outputs->depth];
  } else if (byte == '\n') {
    outputs->line_feeds++;
  }
}

void notebook_outputs_feed(NotebookOutputs *outputs, Str json) {
  for (size_t i = 0; i < json.length; i++) {
    if (outputs->in_string)
      take_in_string(outputs, json.data[i]);
    else
      take_outside_string(outputs, json.data[i]);
  }
}

void notebook_outputs_finish(NotebookOutputs *outputs) {
  deliver(outputs);
  buffer_free(&outputs->text);
}
