# find_package(Parseval) gives Parseval::cli, Parseval::verify and parseval_add_cases(). A project with C++ of its
# own also gets Parseval::parseval, where the library is installed.
include(${CMAKE_CURRENT_LIST_DIR}/ParsevalPrograms.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ParsevalCases.cmake)
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/ParsevalLibrary.cmake)
  if(CMAKE_CXX_COMPILER_LOADED)
    include(${CMAKE_CURRENT_LIST_DIR}/ParsevalDependencies.cmake)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/ParsevalLibrary.cmake)
endif()
