lapidary_layer(views . DEPENDS session layout LIBRARIES Qt6::Widgets Qt6::Svg)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER resources EXCLUDE REGEX "/resources/targets/")
qt_add_resources(lapidary_views resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
