#include "base/nearest.h"

#include "base/str.h"

#include <ctype.h>

enum { LONGEST = 96 }; // no more of a name than this is compared

static int folded(char letter) {
  return letter == '_' ? '-' : tolower((unsigned char)letter);
}

static size_t edit_distance(const char *a, const char *b) {
  size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST), row[LONGEST + 1];
  for (size_t j = 0; j <= b_length; j++)
    row[j] = j;
  for (size_t i = 1; i <= a_length; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b_length; j++) {
      size_t replaced = diagonal + (folded(a[i - 1]) != folded(b[j - 1]));
      diagonal = row[j];
      row[j] = MIN_OF(replaced, MIN_OF(row[j], row[j - 1]) + 1);
    }
  }
  return row[b_length];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
  size_t distance = edit_distance(nearest->word, candidate);
  if (!nearest->best || distance < nearest->distance) {
    nearest->best = candidate;
    nearest->distance = distance;
  }
}

const char *nearest_if_close(const Nearest *nearest) {
  return nearest->distance <= MAX_OF((size_t)2, strlen(nearest->word) / 3) ? nearest->best : NULL;
}
