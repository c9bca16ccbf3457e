lapidary_layer(base base LIBRARIES Qt6::Core protobuf::libprotobuf ONNX::onnx_proto)
lapidary_layer(tensor tensor DEPENDS base LIBRARIES hwy::hwy)
lapidary_layer(ir ir DEPENDS tensor)
lapidary_layer(io io DEPENDS ir LIBRARIES PNG::PNG ZLIB::ZLIB)
lapidary_layer(analysis analysis DEPENDS ir)
lapidary_layer(runtime runtime DEPENDS io analysis)
lapidary_layer(passes passes DEPENDS runtime)
lapidary_layer(edits edits DEPENDS passes)
lapidary_layer(session session DEPENDS edits LIBRARIES Qt6::Gui)
lapidary_layer(layout layout DEPENDS analysis)
lapidary_layer(backend backend DEPENDS passes LIBRARIES ONNX::onnx)

target_include_directories(lapidary_base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(lapidary_base PUBLIC LAPIDARY_VERSION="${PROJECT_VERSION}")
# Highway includes these files once for each instruction set.
set_source_files_properties(tensor/statistics/kernels.cpp tensor/quantization/kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The worker loads ONNX Runtime on first use, so only its headers are needed.
target_include_directories(lapidary_backend SYSTEM PUBLIC
    $<TARGET_PROPERTY:onnxruntime::onnxruntime,INTERFACE_INCLUDE_DIRECTORIES>)

file(GLOB targets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/targets/*.json)
qt_add_resources(lapidary_edits targets PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${targets})
