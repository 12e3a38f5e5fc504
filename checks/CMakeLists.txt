find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
parseval_import(utf8proc utf8proc.h)

# The checker of certificates links to nothing of the engine's.
add_library(parseval_checker STATIC verify/verify.cpp verify/proof.cpp verify/induction.cpp verify/definiteness.cpp
  verify/shown.cpp verify/latex.cpp)
target_link_libraries(parseval_checker PRIVATE Boost::headers nlohmann_json::nlohmann_json)
add_executable(parseval_verify verify/main.cpp)
target_link_libraries(parseval_verify PRIVATE parseval_checker)
set_target_properties(parseval_verify PROPERTIES OUTPUT_NAME parseval-verify EXPORT_NAME verify)

foreach(asset page.css figure.css filters.js frames.js view.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${asset})
  file(READ report/page/${asset} ${asset})
endforeach()
configure_file(report/page_assets.hpp.in generated/page_assets.hpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS language/*.cpp evaluate/*.cpp builtins/*.cpp decide/*.cpp report/*.cpp run/*.cpp)
add_library(parseval_runner STATIC ${sources})
target_include_directories(parseval_runner PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(parseval_runner
  PUBLIC Parseval::parseval fmt::fmt pugixml::pugixml nlohmann_json::nlohmann_json parseval_checker
  PRIVATE Parseval::utf8proc Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(parseval_cli ${sources})
add_executable(Parseval::cli ALIAS parseval_cli)
target_link_libraries(parseval_cli PRIVATE parseval_runner CLI11::CLI11)
set_target_properties(parseval_cli PROPERTIES OUTPUT_NAME parseval EXPORT_NAME cli)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS PARSEVAL_VERSION="${PROJECT_VERSION}")

foreach(target parseval_checker parseval_runner parseval_cli)
  parseval_compile_by_folder(${target})
endforeach()
