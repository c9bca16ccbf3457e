find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/lapidary)
file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE ${bindings})
set(modules _core)

# nanobind has a stable ABI from Python 3.12 on. With those headers, a second module serves every later version.
set(LAPIDARY_ABI3_HEADERS "" CACHE PATH "The include directory of Python 3.12")
if(LAPIDARY_ABI3_HEADERS)
    add_library(_core_abi3 MODULE ${bindings} ${NB_DIR}/src/nb_combined.cpp)
    target_include_directories(_core_abi3 SYSTEM PRIVATE
        ${LAPIDARY_ABI3_HEADERS} ${NB_DIR}/include ${NB_DIR}/ext/robin_map/include)
    target_compile_definitions(_core_abi3 PRIVATE Py_LIMITED_API=0x030C0000 NB_COMPACT_ASSERTIONS)
    set_source_files_properties(${NB_DIR}/src/nb_combined.cpp
        PROPERTIES COMPILE_OPTIONS "-w;-fno-strict-aliasing" SKIP_UNITY_BUILD_INCLUSION ON)
    set_target_properties(_core_abi3 PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so CXX_VISIBILITY_PRESET hidden)
    list(APPEND modules _core_abi3)
endif()
foreach(module IN LISTS modules)
    target_link_libraries(${module} PRIVATE lapidary_edits lapidary_layout)
    # Python's headers use `slots` as a name.
    target_compile_definitions(${module} PRIVATE QT_NO_KEYWORDS)
    target_link_options(${module} PRIVATE LINKER:--exclude-libs,ALL)
    set_target_properties(${module} PROPERTIES AUTOMOC OFF UNITY_BUILD ON LIBRARY_OUTPUT_DIRECTORY ${package})
endforeach()

add_custom_command(OUTPUT ${package}/_edits.py ${package}/_edits.pyi ${package}/_core.pyi
    COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate_edits.py ${package}
    COMMAND Python::Interpreter -B -m nanobind.stubgen --quiet --import ${package} --module _core
        --output-file ${package}/_core.pyi
    DEPENDS _core generate_edits.py)
file(GLOB sources CONFIGURE_DEPENDS lapidary/*.py lapidary/py.typed)
add_custom_target(python_package ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${sources} ${package}
    DEPENDS ${package}/_edits.py ${modules} lapidary-cli lapidary-worker)

# The component is the wheel's content. Its `_native` directory has the layout of lib/lapidary in the other packages.
set(component COMPONENT python EXCLUDE_FROM_ALL)
set(jpeg_plugin ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/imageformats/libqjpeg.so)
install(TARGETS ${modules} DESTINATION lapidary ${component})
install(FILES ${sources} ${package}/_edits.py ${package}/_edits.pyi ${package}/_core.pyi DESTINATION lapidary ${component})
install(TARGETS lapidary-cli lapidary-worker lapidary-decoder DESTINATION lapidary/_native/bin ${component})
install(FILES ../packaging/qt.conf DESTINATION lapidary/_native/bin ${component})
install(FILES ${jpeg_plugin} DESTINATION lapidary/_native/qt6/plugins/imageformats ${component})
configure_file(bundle.cmake.in bundle.cmake.configured @ONLY)
file(GENERATE OUTPUT bundle.cmake INPUT ${CMAKE_CURRENT_BINARY_DIR}/bundle.cmake.configured)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/bundle.cmake ${component})
