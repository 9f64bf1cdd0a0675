#include "report/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  Baseline baseline;
  if (!baseline_parse(&baseline, (Str){(const char *)data, size}, "/project", &arena))
    array_each(entry, &baseline.entries)
      if (!map_get(&baseline.by_hash, fingerprint_hash(entry)))
        abort();
  arena_free(&arena);
  return 0;
}
