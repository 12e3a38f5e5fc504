# Most of the time that a source takes, in the compiler and in clang-tidy, goes to the headers that all of
# them share. So the sources of a folder are compiled as one, and must not give two things one name.
option(PARSEVAL_UNITY "Compile the sources of each folder as one; OFF is quicker after a change to one file" ON)

function(parseval_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PARSEVAL_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    cmake_path(GET folder PARENT_PATH above)
    cmake_path(GET above FILENAME above)
    string(MAKE_C_IDENTIFIER "${above}_${group}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
