cmake_minimum_required(VERSION 3.29)
project(Lapidary VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_AUTOMOC ON)

find_package(Qt6 6.9 REQUIRED COMPONENTS Core Gui Widgets Svg Test LinguistTools)
find_package(ONNX REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# Position-independent code, which the Python module needs, would otherwise keep exported functions from inlining.
add_compile_options(-fno-semantic-interposition)
# Each program loads only the libraries it calls, which is most of its start-up time.
add_link_options(LINKER:--as-needed)

include(cmake/Targets.cmake)
add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(translations)
add_subdirectory(packaging)
option(LAPIDARY_PYTHON "Build the Python package" ON)
if(LAPIDARY_PYTHON)
    add_subdirectory(python)
endif()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
