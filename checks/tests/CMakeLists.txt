parseval_add_test_program(runner_tests ${CMAKE_CURRENT_SOURCE_DIR} parseval_runner)

add_library(fuzz_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC parseval_runner)
if(PARSEVAL_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()

# The example project is built by the package test; here it is only compiled, for the warnings and for clang-tidy.
add_library(example_sources OBJECT ${PROJECT_SOURCE_DIR}/docs/examples/audit/solver_test.cpp ${PROJECT_SOURCE_DIR}/docs/examples/audit/write_iterates.cpp)
target_link_libraries(example_sources PRIVATE Parseval::parseval Boost::unit_test_framework)
target_compile_options(example_sources PRIVATE -O0)

add_executable(library_bench ../bench/library_bench.cpp)
target_link_libraries(library_bench PRIVATE Parseval::parseval)
set_target_properties(library_bench PROPERTIES EXCLUDE_FROM_ALL ON)

find_package(Python3 3.10 REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS program/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME program/${name} COMMAND Python3::Interpreter -B -m unittest -v ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  # A script that has left out any of its tests shows as skipped. It prints OK only if none failed.
  set_tests_properties(program/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\nOK \\(skipped"
    ENVIRONMENT "PARSEVAL_BUILD=${PROJECT_BINARY_DIR};PARSEVAL_SANITIZED=${PARSEVAL_SANITIZE};PYTHONUTF8=1;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
