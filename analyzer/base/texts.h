#pragma once
#include <string.h>

// For sorting and searching a TextList.
static inline int compare_texts(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}
