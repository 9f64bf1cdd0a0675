# Sanitizers and optimisation, for our code and the grammars alike.
if(RETRACELINT_SANITIZE)
  add_compile_options(-fsanitize=${RETRACELINT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(RETRACELINT_SANITIZED)
  add_link_options(-fsanitize=${RETRACELINT_SANITIZE})
endif()

if(RETRACELINT_LTO)
  if(NOT DEFINED lto_is_supported)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT supported OUTPUT reason)
    set(lto_is_supported ${supported} CACHE INTERNAL "")
  endif()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${lto_is_supported})
endif()

# Optimising the whole program again for each test executable would take minutes. gcc can keep ordinary code
# in the same objects, for those to link instead.
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND RETRACELINT_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(objects_have_plain_code ON)
  add_compile_options(-ffat-lto-objects)
endif()
