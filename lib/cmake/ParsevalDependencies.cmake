# What the library needs, for its own build and for find_package(Parseval).
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenMP COMPONENTS CXX)

# These come with no CMake package, or not everywhere.
function(parseval_import library header)
  if(NOT TARGET Parseval::${library})
    find_path(PARSEVAL_${library}_INCLUDE ${header} REQUIRED)
    find_library(PARSEVAL_${library}_LIBRARY NAMES ${library} ${ARGN} REQUIRED)
    add_library(Parseval::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(Parseval::${library} PROPERTIES
      IMPORTED_LOCATION ${PARSEVAL_${library}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${PARSEVAL_${library}_INCLUDE})
  endif()
endfunction()
parseval_import(flint flint/fmpz.h)
parseval_import(mpfr mpfr.h)
parseval_import(gmp gmp.h)

# FLINT 3 holds Arb and Calcium. Before it they were libraries of their own.
if(NOT TARGET Parseval::calcium)
  if(EXISTS ${PARSEVAL_flint_INCLUDE}/flint/ca.h)
    add_library(Parseval::calcium INTERFACE IMPORTED GLOBAL)
  else()
    parseval_import(arb arb.h flint-arb)
    parseval_import(antic antic/nf.h)
    parseval_import(calcium calcium/ca.h)
    target_link_libraries(Parseval::calcium INTERFACE Parseval::antic Parseval::arb)
  endif()
  target_link_libraries(Parseval::calcium INTERFACE Parseval::flint)
endif()
