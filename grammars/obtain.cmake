# obtain_package(NAME VARIABLE) unpacks the source package that pins.txt names, and sets VARIABLE to its folder.
set(RETRACELINT_GRAMMAR_ARCHIVES "" CACHE PATH
  "A folder with the source archives in grammars/pins.txt; nothing is downloaded when it is set")
set(pins_file ${CMAKE_CURRENT_LIST_DIR}/pins.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pins_file})

function(find_archive folder version hash variable)
  set(${variable} "" PARENT_SCOPE)
  file(GLOB candidates "${folder}/*-${version}.tar.gz")
  foreach(candidate IN LISTS candidates)
    file(SHA256 "${candidate}" actual)
    if(actual STREQUAL hash)
      set(${variable} "${candidate}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# An isolated wheel build hides pip through these variables. The user's index settings stay in force.
set(outside_isolation ${CMAKE_COMMAND} -E env --unset=PYTHONPATH --unset=PYTHONNOUSERSITE
  --unset=PIP_BUILD_TRACKER --unset=PIP_REQ_TRACKER --unset=PIP_ONLY_BINARY PIP_REQUIRE_VIRTUALENV=0)

function(find_python_with_pip variable)
  set(interpreters ${Python_EXECUTABLE} python3 python)
  foreach(python IN LISTS interpreters)
    execute_process(COMMAND ${outside_isolation} ${python} -m pip --version
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(NOT failed)
      set(${variable} ${python} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  # Environments made by uv have no pip, but their Python can make one that has.
  foreach(python IN LISTS interpreters)
    execute_process(COMMAND ${outside_isolation} ${python} -m venv ${CMAKE_CURRENT_BINARY_DIR}/pip
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(NOT failed)
      set(${variable} ${CMAKE_CURRENT_BINARY_DIR}/pip/bin/python PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "pip is missing: sudo apt-get install python3-pip")
endfunction()

function(download_archives folder)
  find_python_with_pip(python)
  message(STATUS "Downloading tree-sitter and its grammars with pip")
  # --no-binary names the packages, because :all: would also build setuptools from source.
  execute_process(
    COMMAND ${outside_isolation} ${python} -m pip download --quiet --disable-pip-version-check --no-deps
      --ignore-requires-python --no-binary tree-sitter,tree-sitter-python,tree-sitter-toml
      --requirement ${pins_file} --dest ${folder}
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "pip could not download the packages in grammars/pins.txt. "
      "To build offline, pass -DRETRACELINT_GRAMMAR_ARCHIVES=FOLDER")
  endif()
endfunction()

# The user's cache, or the build folder when there is no home to write to.
function(choose_cache variable)
  set(folder "$ENV{HOME}/.cache/retracelint/grammars")
  if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
    set(folder "$ENV{XDG_CACHE_HOME}/retracelint/grammars")
  elseif(NOT IS_DIRECTORY "$ENV{HOME}")
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/archives)
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}" ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_COMMAND} -E touch "${folder}/cmake.lock" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/archives)
  endif()
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

function(obtain_package name variable)
  file(STRINGS ${pins_file} pin REGEX "^${name}==")
  string(REGEX MATCH "==([^ ]+) --hash=sha256:([0-9a-f]+)" pin "${pin}")
  set(version ${CMAKE_MATCH_1})
  set(hash ${CMAKE_MATCH_2})
  set(unpacked ${CMAKE_CURRENT_BINARY_DIR}/${name}-${version})
  set(${variable} ${unpacked} PARENT_SCOPE)
  if(EXISTS ${unpacked})
    return()
  endif()

  set(folder "${RETRACELINT_GRAMMAR_ARCHIVES}")
  if(NOT folder)
    choose_cache(folder)
    file(LOCK "${folder}" DIRECTORY GUARD FUNCTION RESULT_VARIABLE ignored)
    find_archive("${folder}" ${version} ${hash} archive)
    if(NOT archive)
      download_archives("${folder}")
    endif()
  endif()
  find_archive("${folder}" ${version} ${hash} archive)
  if(NOT archive)
    message(FATAL_ERROR "${folder} has no source archive of ${name} ${version} with SHA-256 ${hash}")
  endif()

  file(REMOVE_RECURSE ${unpacked}.partial)
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION ${unpacked}.partial)
  file(GLOB top_folder ${unpacked}.partial/*)
  file(RENAME ${top_folder} ${unpacked})
  file(REMOVE_RECURSE ${unpacked}.partial)
endfunction()
