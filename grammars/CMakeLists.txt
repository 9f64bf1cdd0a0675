# The target `grammars`: the tree-sitter runtime with the Python and TOML grammars.
include(obtain.cmake)
obtain_package(tree-sitter runtime)
obtain_package(tree-sitter-python python)
obtain_package(tree-sitter-toml toml)
set(core ${runtime}/tree_sitter/core/lib)

# The grammar's symbol numbers as a header, so that lowering can switch on them.
file(READ ${python}/src/parser.c parser_start LIMIT 20000)
string(REGEX MATCH "enum ts_symbol_identifiers {[^}]*}" symbols "${parser_start}")
file(CONFIGURE OUTPUT include/python_symbols.h CONTENT "#pragma once\n@symbols@;\n" @ONLY)

add_library(grammars STATIC
  ${core}/src/lib.c ${python}/src/parser.c python_scanner.c scratch.c
  ${toml}/src/parser.c ${toml}/src/scanner.c)
target_include_directories(grammars SYSTEM PUBLIC ${core}/include ${CMAKE_CURRENT_BINARY_DIR}/include)
target_include_directories(grammars PRIVATE ${core}/src ${python}/src)
target_compile_definitions(grammars PRIVATE
  NDEBUG TREE_SITTER_HIDE_SYMBOLS _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_compile_options(grammars PRIVATE -O2 -w)
set_source_files_properties(${core}/src/lib.c PROPERTIES
  COMPILE_DEFINITIONS "ts_malloc=scratch_malloc;ts_calloc=scratch_calloc;ts_realloc=scratch_realloc;ts_free=scratch_free"
  COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/scratch.h")
# The generated scanner hooks are declared without prototypes, which this check takes for a wrong type.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  target_compile_options(grammars PRIVATE -fno-sanitize=function)
endif()

# The TOML package has no headers. Its tables (ABI 14) fit the Python grammar's under their newer names, and the
# runtime reads `lex_modes` by the ABI number.
set_source_files_properties(${toml}/src/parser.c PROPERTIES
  COMPILE_DEFINITIONS "version=abi_version;TSFieldMapSlice=TSMapSlice"
  COMPILE_OPTIONS -Wno-incompatible-pointer-types)

# RETRACELINT_GRAMMAR_LICENSES lists the licence files that must ship with a binary.
set(licenses ${CMAKE_CURRENT_BINARY_DIR}/licenses)
configure_file(${runtime}/LICENSE ${licenses}/tree-sitter.txt COPYONLY)
configure_file(${core}/src/unicode/LICENSE ${licenses}/tree-sitter-unicode.txt COPYONLY)
configure_file(${python}/LICENSE ${licenses}/tree-sitter-python.txt COPYONLY)
configure_file(${toml}/LICENSE ${licenses}/tree-sitter-toml.txt COPYONLY)
file(GLOB license_files ${licenses}/*.txt)
set(RETRACELINT_GRAMMAR_LICENSES ${license_files} PARENT_SCOPE)
