# PCRE2, jansson and the C library's parts, as the target `system_libraries`.
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
# Besides making a wheel self-contained, static libraries spare each run the dynamic loader's work.
if(RETRACELINT_STATIC_LIBRARIES)
  set(static_pcre2 libpcre2-8.a)
  set(static_jansson libjansson.a)
endif()
find_path(PCRE2_INCLUDE_DIR pcre2.h)
find_library(PCRE2_LIBRARY NAMES ${static_pcre2} pcre2-8)
find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY NAMES ${static_jansson} jansson)
if(NOT (PCRE2_INCLUDE_DIR AND PCRE2_LIBRARY AND JANSSON_INCLUDE_DIR AND JANSSON_LIBRARY))
  message(FATAL_ERROR "PCRE2 or jansson is missing. Run one of these:\n"
    "  sudo apt-get install libpcre2-dev libjansson-dev\n"
    "  sudo dnf install pcre2-devel jansson-devel\n"
    "  brew install pcre2 jansson")
endif()

add_library(system_libraries INTERFACE)
target_include_directories(system_libraries SYSTEM INTERFACE ${PCRE2_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_compile_definitions(system_libraries INTERFACE PCRE2_CODE_UNIT_WIDTH=8)
target_link_libraries(system_libraries INTERFACE ${PCRE2_LIBRARY} ${JANSSON_LIBRARY} Iconv::Iconv Threads::Threads m)
