# The package as it stands in a wheel, by links: PYTHONPATH=build/python gives it, and its plugin for pytest.
set(package ${PROJECT_BINARY_DIR}/python/parseval)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/python)
file(MAKE_DIRECTORY ${package}/bin)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/parseval parseval/*.py parseval/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/parseval/${module} ${package}/${module} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../parseval ${package}/bin/parseval SYMBOLIC)
file(WRITE ${package}.dist-info/METADATA "Metadata-Version: 2.1\nName: parseval\nVersion: ${PROJECT_VERSION}\n")
file(WRITE ${package}.dist-info/entry_points.txt "[pytest11]\nparseval = parseval.pytest_plugin\n")

# What pyproject.toml asks for.
install(TARGETS parseval_cli parseval_verify DESTINATION parseval/bin COMPONENT wheel EXCLUDE_FROM_ALL)
