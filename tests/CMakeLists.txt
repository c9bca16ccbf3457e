find_package(benchmark REQUIRED)
find_path(ONNX_TEST_DATA node/test_relu/model.onnx HINTS ${Python3_SITELIB}/onnx/backend/test/data REQUIRED)

add_library(lapidary_test_support STATIC)
lapidary_sources(lapidary_test_support support)
# Apart, so that the benchmarks can bring their own.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(lapidary_test_support PUBLIC lapidary_window lapidary_backend Qt6::Test)
set(test_definitions ONNX_TEST_DATA="${ONNX_TEST_DATA}" LAPIDARY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(lapidary_test_support PUBLIC ${test_definitions})
target_precompile_headers(lapidary_test_support PRIVATE ${LAPIDARY_WIDGET_HEADERS} <QSignalSpy> <QTest>)

# One program a layer, as linking is slow, and one CTest entry a file.
foreach(layer model views app)
    add_executable(${layer}_tests)
    lapidary_sources(${layer}_tests ${layer})
    target_link_libraries(${layer}_tests PRIVATE lapidary_test_support)
    target_precompile_headers(${layer}_tests REUSE_FROM lapidary_test_support)
    add_dependencies(${layer}_tests lapidary-worker)

    file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${layer}/*_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM suite)
        add_test(NAME ${layer}/${suite} COMMAND ${layer}_tests ${suite})
        # QtTest's stack dump forks, which can hang for good after a fault in the allocator.
        set_tests_properties(${layer}/${suite} PROPERTIES ENVIRONMENT QTEST_DISABLE_STACK_DUMP=1)
    endforeach()
endforeach()
add_dependencies(app_tests programs)


if(LAPIDARY_PYTHON)
    # The tests install the wheel's content, because its bundled libraries are part of what they check.
    add_test(NAME python COMMAND ${Python3_EXECUTABLE} -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(python PROPERTIES ENVIRONMENT LAPIDARY_BUILD_DIRECTORY=${PROJECT_BINARY_DIR})
endif()

add_library(faults MODULE faults/faults.cpp)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(app_tests faults)
add_library(crashing_operator MODULE crashing_operator/crashing_operator.cpp)
target_link_libraries(crashing_operator PRIVATE ONNX::onnx)
add_library(old_runtime MODULE old_runtime/old_runtime.cpp)
target_include_directories(old_runtime SYSTEM PRIVATE
    $<TARGET_PROPERTY:onnxruntime::onnxruntime,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(model_tests crashing_operator old_runtime)

# The fuzzer takes only the model layer, so that it builds sooner.
if(LAPIDARY_FUZZER)
    add_executable(fuzzer fuzz/main.cpp fuzz/targets.cpp support/models.cpp)
    target_link_libraries(fuzzer PRIVATE lapidary_edits ONNX::onnx)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    target_compile_definitions(fuzzer PRIVATE ${test_definitions})
    target_precompile_headers(fuzzer PRIVATE ${LAPIDARY_CORE_HEADERS})
endif()
target_sources(model_tests PRIVATE fuzz/main.cpp fuzz/targets.cpp)

add_executable(benchmarks)
lapidary_sources(benchmarks bench)
target_link_libraries(benchmarks PRIVATE lapidary_test_support benchmark::benchmark)
target_precompile_headers(benchmarks REUSE_FROM lapidary_test_support)
add_dependencies(benchmarks lapidary-worker)
