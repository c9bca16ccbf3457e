# What clang-tidy needs of a build: the files that moc writes.
add_custom_target(generated)

# Gives a target every source file under the named directories. A directory compiles as one unit, which halves a
# cold build, so names in anonymous namespaces must be unique within a directory.
function(lapidary_sources target)
    foreach(directory IN LISTS ARGN)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${directory}/*.cpp ${directory}/*.h)
        target_sources(${target} PRIVATE ${files})
        foreach(file IN LISTS files)
            cmake_path(GET file PARENT_PATH parent)
            cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(REPLACE / _ group ${parent})
            set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
    # moc does not notice a new file by itself, so it depends on their list.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.txt)
    get_target_property(sources ${target} SOURCES)
    file(CONFIGURE OUTPUT ${list} CONTENT "${sources}")
    set_target_properties(${target} PROPERTIES
        AUTOGEN_ORIGIN_DEPENDS OFF AUTOGEN_TARGET_DEPENDS ${list} OPTIMIZE_DEPENDENCIES ON
        UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    add_dependencies(generated ${target}_autogen)
endfunction()

# Declares a directory as one layer: a static library lapidary_NAME, or a program lapidary-NAME. It may use the layers
# that it DEPENDS on, and theirs. tools/layers.py reads these calls to check every #include.
function(lapidary_layer name directory)
    cmake_parse_arguments(PARSE_ARGV 2 layer EXECUTABLE "" "DEPENDS;LIBRARIES")
    if(layer_EXECUTABLE)
        set(target lapidary-${name})
        add_executable(${target})
    else()
        set(target lapidary_${name})
        add_library(${target} STATIC)
    endif()
    cmake_path(ABSOLUTE_PATH directory NORMALIZE)
    lapidary_sources(${target} ${directory})
    list(TRANSFORM layer_DEPENDS PREPEND lapidary_)
    target_link_libraries(${target} PUBLIC ${layer_DEPENDS} ${layer_LIBRARIES})
    # Each precompiled header is built once.
    if(name STREQUAL "base")
        target_precompile_headers(${target} PRIVATE ${LAPIDARY_CORE_HEADERS})
    elseif(name STREQUAL "views")
        target_precompile_headers(${target} PRIVATE ${LAPIDARY_WIDGET_HEADERS})
    elseif(name STREQUAL "cli")
        target_precompile_headers(${target} PRIVATE ${LAPIDARY_CORE_HEADERS} <CLI/CLI.hpp>)
    elseif(name STREQUAL "window")
        target_precompile_headers(${target} REUSE_FROM lapidary_views)
    else()
        target_precompile_headers(${target} REUSE_FROM lapidary_base)
    endif()
endfunction()

set(LAPIDARY_CORE_HEADERS
    <algorithm> <expected> <format> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span> <stop_token>
    <unordered_map> <unordered_set> <variant> <vector> <onnx/onnx_pb.h>
    <QCoreApplication> <QDataStream> <QDir> <QJsonArray> <QJsonDocument> <QJsonObject> <QLocale>)
set(LAPIDARY_WIDGET_HEADERS
    ${LAPIDARY_CORE_HEADERS} <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QHeaderView> <QKeyEvent> <QLabel>
    <QLineEdit> <QMainWindow> <QMenu> <QPainter> <QPushButton> <QStyledItemDelegate> <QTableView> <QToolBar> <QTreeView>)
