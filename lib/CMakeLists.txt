find_package(nlohmann_json 3.10 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/[^/]*$")
add_library(parseval_library STATIC ${sources})
add_library(Parseval::parseval ALIAS parseval_library)
set_target_properties(parseval_library PROPERTIES OUTPUT_NAME parseval EXPORT_NAME parseval POSITION_INDEPENDENT_CODE ON)
target_compile_features(parseval_library PUBLIC cxx_std_20)
target_compile_options(parseval_library PRIVATE -fno-semantic-interposition -ftls-model=initial-exec)
set_source_files_properties(arithmetics/floating/floating.cpp arithmetics/modular.cpp kernels/integer/definiteness.cpp
  kernels/integer/short_primes.cpp kernels/dense_float.cpp audit/noise.cpp audit/projection.cpp audit/vector.cpp
  PROPERTIES COMPILE_OPTIONS -O3)
# Its results are whole numbers, however it rounds. Its vectors never cross a call, so their ABI does not matter.
set_source_files_properties(kernels/simd/spectrum.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-Wno-psabi")
parseval_compile_by_folder(parseval_library)  # A source with options of its own stays apart.

# The headers are included as parseval/…, here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/parseval SYMBOLIC)
target_include_directories(parseval_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(parseval_library
  PUBLIC Parseval::calcium Parseval::flint Parseval::mpfr Parseval::gmp Boost::headers Eigen3::Eigen
  PRIVATE fmt::fmt Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(OpenMP_CXX_FOUND)
  target_link_libraries(parseval_library PRIVATE OpenMP::OpenMP_CXX)
endif()

# formats/late_library.hpp loads these when they are needed, by the names under which a linker would.
foreach(library matio zip)
  parseval_import(${library} ${library}.h)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${PARSEVAL_${library}_LIBRARY} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" headers "${headers}")
  cmake_path(REPLACE_FILENAME PARSEVAL_${library}_LIBRARY ${CMAKE_MATCH_1} OUTPUT_VARIABLE path)
  list(APPEND PARSEVAL_LATE_LIBRARIES ${path})
  set_property(SOURCE formats/mat.cpp formats/npz.cpp APPEND PROPERTY COMPILE_DEFINITIONS PARSEVAL_LATE_${library}="${path}")
  target_include_directories(parseval_library SYSTEM PRIVATE ${PARSEVAL_${library}_INCLUDE})
endforeach()
set(PARSEVAL_LATE_LIBRARIES ${PARSEVAL_LATE_LIBRARIES} PARENT_SCOPE)
