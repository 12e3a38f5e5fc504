include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Parseval)

# Two components, and so two packages: the programs need nothing that only a compiler does.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set_target_properties(parseval_cli parseval_verify PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS parseval_cli parseval_verify EXPORT ParsevalPrograms)
install(EXPORT ParsevalPrograms NAMESPACE Parseval:: DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/ParsevalConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES checks/cmake/ParsevalConfig.cmake checks/cmake/ParsevalCases.cmake ${PROJECT_BINARY_DIR}/ParsevalConfigVersion.cmake
  DESTINATION ${package_folder})
install(DIRECTORY cases DESTINATION ${CMAKE_INSTALL_DATADIR}/parseval)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/parseval PATTERN *.1 EXCLUDE)
install(FILES docs/parseval.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES docs/parseval.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME parseval-verify.1)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS parseval_library EXPORT ParsevalLibrary)
install(EXPORT ParsevalLibrary NAMESPACE Parseval:: DESTINATION ${package_folder})
install(FILES lib/cmake/ParsevalDependencies.cmake DESTINATION ${package_folder})

# The headers that docs/in-your-project.md names, and those that they include.
set(wanted matrix/eigen matrix/matrix matrix/algebra matrix/generators solvers/cg solvers/condition solvers/gaussian solvers/infer
  solvers/matrix_solver formats/read formats/write numbers/outcome numbers/work)
set(installed)
while(wanted)
  list(POP_BACK wanted header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES lib/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/parseval/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lib/${header}.hpp)
    file(STRINGS lib/${header}.hpp included REGEX "^#include \"parseval/")
    list(TRANSFORM included REPLACE ".*\"parseval/(.*)\\.hpp\".*" "\\1")
    list(APPEND wanted ${included})
  endif()
endwhile()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME parseval)
set(CPACK_PACKAGE_CONTACT "The Parseval maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Parseval runs conjugate gradients and probabilistic linear solvers in exact arithmetic,\nand answers a claim with a verdict, a counterexample or a checkable proof.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME parseval)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libparseval-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
# The programs' own needs are found from their links.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
  "parseval (= ${PROJECT_VERSION}), libgmp-dev, libmpfr-dev, libflint-dev, libeigen3-dev, libboost-dev (>= 1.74), libfmt-dev")
include(CPack)
