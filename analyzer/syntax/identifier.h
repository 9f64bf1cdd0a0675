// Python compares identifiers after NFKC normalisation. This covers the letters that have a second form on
// keyboards and in mathematics; it does not compose accents.
#pragma once
#include "base/hash.h"

void identifier_normalize(Str spelled, Buffer *normal);
Name identifier_name(Str spelled);
