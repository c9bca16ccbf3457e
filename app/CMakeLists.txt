lapidary_layer(decoder decoder EXECUTABLE DEPENDS backend LIBRARIES Qt6::Gui)
lapidary_layer(worker worker EXECUTABLE DEPENDS backend)
add_dependencies(lapidary-worker lapidary-decoder)

lapidary_layer(cli cli EXECUTABLE DEPENDS edits LIBRARIES CLI11::CLI11)
# CLI11's functions are compiled once, in cli11.cpp, not in every subcommand.
target_compile_definitions(lapidary-cli PRIVATE CLI11_COMPILE)
set_source_files_properties(cli/cli11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(lapidary-cli lapidary-worker)

lapidary_layer(window window DEPENDS views)
add_executable(lapidary main.cpp)
target_link_libraries(lapidary PRIVATE lapidary_window)
add_dependencies(lapidary lapidary-worker)

add_custom_target(programs DEPENDS lapidary lapidary-cli lapidary-worker)
