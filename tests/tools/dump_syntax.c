// Prints each named file's text, outline and trees as one line of JSON. Strings are bytes, escaped as
// Latin-1. Paths come from standard input, one a line.
#include "syntax/outline.h"

#include <math.h>
#include <stdio.h>

static void print_bytes(Str text) {
  putchar('"');
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.data[i];
    byte<' ' || byte> '~' || byte == '"' || byte == '\\' ? printf("\\u%04x", byte) : putchar(byte);
  }
  putchar('"');
}

static void print_node(const Node *node) {
  if (!node) {
    fputs("null", stdout);
    return;
  }
  printf("[%d,%d,%d,%u,%u,", node->kind, node->op, node->flags, node->start, node->end);
  if (node->kind == NODE_INT || node->kind == NODE_FLOAT || node->kind == NODE_BOOL ||
      node->kind == NODE_IMPORT_FROM)
    isinf(node->number) ? printf("Infinity,") : printf("%.17e,", node->number);
  else
    printf("%llu,", (unsigned long long)node->name);
  print_bytes(node->text);
  const Node *children[] = {node->left, node->right, node->extra, node->body, node->otherwise};
  for (size_t i = 0; i < COUNT_OF(children); i++) {
    putchar(',');
    print_node(children[i]);
  }
  fputs(",[", stdout);
  for (uint32_t i = 0; i < node->items.count; i++) {
    fputs(i ? "," : "", stdout);
    print_node(node->items.items[i]);
  }
  fputs("]]", stdout);
}

static void print_error(const Source *source, const ParsedUnit *parsed) {
  Position position = source_position(source, parsed->error_offset);
  printf("\"place\":[%u,%u,%u,%u],\"error\":", position.cell, position.line, position.column,
         position.file_line);
  print_bytes(str_of(parsed->error));
}

static void print_units(const Outline *outline, const UnitList *units) {
  putchar('[');
  array_each(unit, units) {
    printf("%s{\"kind\":%d,\"flags\":%d,\"start\":%u,\"end\":%u,\"name\":%llu,\"binds\":[",
           unit > units->items ? "," : "", unit->kind, unit->flags, unit->start, unit->end,
           (unsigned long long)unit->name);
    array_each(name, &unit->binds)
      printf("%s%llu", name > unit->binds.items ? "," : "", (unsigned long long)*name);
    fputs("],\"mentions\":[", stdout);
    array_each(mention, &unit->mentions)
      printf("%s[%u,%u,%d]", mention > unit->mentions.items ? "," : "", mention->name, mention->owner,
             mention->flags);
    fputs("],\"members\":", stdout);
    print_units(outline, &unit->members);
    const ParsedUnit *parsed = outline_parse(outline, unit);
    fputs(parsed->error ? "," : ",\"tree\":", stdout);
    parsed->error ? print_error(outline->source, parsed) : print_node(parsed->node);
    putchar('}');
  }
  putchar(']');
}

static void print_imports(const Outline *outline) {
  putchar('[');
  array_each(import, &outline->imports) {
    printf("%s[%u,%llu,", import > outline->imports.items ? "," : "", import->dots,
           (unsigned long long)import->local);
    print_bytes(import->module);
    putchar(',');
    print_bytes(import->member);
    putchar(']');
  }
  putchar(']');
}

static void print_file(const char *path) {
  Source *source = source_read(path);
  Outline *outline = outline_new(source);
  printf("{\"error_line\":%u,\"error\":", source->error_line);
  print_bytes(str_of(source->error ? source->error : ""));
  fputs(",\"text\":", stdout);
  print_bytes(source->text);
  fputs(",\"imports\":", stdout);
  print_imports(outline);
  fputs(",\"units\":", stdout);
  print_units(outline, &outline->units);
  puts("}");
  fflush(stdout);
  outline_delete(outline);
  source_delete(source);
}

int main(void) {
  for (char path[4096]; fgets(path, sizeof path, stdin);) {
    path[strcspn(path, "\n")] = '\0';
    print_file(path);
  }
  return 0;
}
