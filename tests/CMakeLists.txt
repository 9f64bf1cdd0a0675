# Every file is one executable in <build>/tests, named after the file:
#   unit/test_*.c   a cmocka suite, run by ctest
#   fuzz/fuzz_X.c   a libFuzzer entry; ctest replays fuzz/seeds/X through it
#   tools/*.c       a helper program for the pytest suite
option(RETRACELINT_LIBFUZZER "Link the fuzz targets with libFuzzer instead of the replay driver (clang)" OFF)

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT (CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY))
  message(FATAL_ERROR "cmocka is missing: run scripts/test, or configure with -DRETRACELINT_TESTS=OFF")
endif()

if(objects_have_plain_code)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  add_link_options(-fno-lto)
endif()

function(add_test_program source name_variable)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE retracelint_core)
  target_compile_definitions(${name} PRIVATE RETRACELINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set(${name_variable} ${name} PARENT_SCOPE)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_sources)
  add_test_program("${source}" name)
  target_include_directories(${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(${name} PRIVATE ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_library(fuzz_replay OBJECT support/fuzz_replay.c)
target_link_libraries(fuzz_replay PRIVATE retracelint_core)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
  add_test_program("${source}" name)
  if(RETRACELINT_LIBFUZZER)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name} PRIVATE fuzz_replay)
    string(REGEX REPLACE "^fuzz_" "" subject ${name})
    add_test(NAME ${name} COMMAND ${name} "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/${subject}")
  endif()
endforeach()

file(GLOB tool_sources CONFIGURE_DEPENDS tools/*.c)
foreach(source IN LISTS tool_sources)
  add_test_program("${source}" name)
endforeach()
