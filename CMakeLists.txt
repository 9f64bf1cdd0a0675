cmake_minimum_required(VERSION 3.20)
file(STRINGS pyproject.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pyproject.toml)
project(retracelint VERSION ${version} LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Debug is_debug)
string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release is_release)
option(RETRACELINT_TESTS "Build the unit tests, fuzz targets and helper programs" ${is_debug})
option(RETRACELINT_WERROR "Treat compiler warnings as errors" ON)
option(RETRACELINT_LTO "Optimise across files, where the compiler can" ${is_release})
option(RETRACELINT_STATIC_LIBRARIES "Link PCRE2 and jansson in, where their static libraries exist" ${is_release})
set(RETRACELINT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(analyzer/cmake/code_generation.cmake)
include(analyzer/cmake/dependencies.cmake)
include(analyzer/cmake/embed.cmake)
add_subdirectory(grammars)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS analyzer/*.c rules/*.c)
list(FILTER library_sources EXCLUDE REGEX "/analyzer/cli/main\\.c$")
embed_files(library_sources embedded_rule_docs rules/*.md)
embed_files(library_sources embedded_records corpus/records/*.json)

add_library(retracelint_core STATIC ${library_sources})
target_include_directories(retracelint_core PUBLIC analyzer .)
target_compile_definitions(retracelint_core PUBLIC
  _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE RETRACELINT_VERSION="${PROJECT_VERSION}")
# Table rows name only the columns that they need.
target_compile_options(retracelint_core PUBLIC
  -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
  $<$<BOOL:${RETRACELINT_WERROR}>:-Werror>)
target_link_libraries(retracelint_core PUBLIC grammars system_libraries)

add_executable(retracelint analyzer/cli/main.c)
target_link_libraries(retracelint PRIVATE retracelint_core)
include(analyzer/cmake/install.cmake)

if(RETRACELINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
