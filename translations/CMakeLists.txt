# Ours, merged with Qt's own for its buttons and dialogs. The worker has them too, as it words the problems it finds.
foreach(language ja zh_CN)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${language}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS lapidary_${language}.ts
        COMMAND Qt6::lconvert -no-untranslated -o ${compiled}
            ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}/qtbase_${language}.qm
            ${CMAKE_CURRENT_SOURCE_DIR}/lapidary_${language}.ts)
    list(APPEND translations ${compiled})
endforeach()
add_library(lapidary_translations STATIC)
qt_add_resources(lapidary_translations translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations} OPTIONS --no-compress)
target_link_libraries(lapidary_translations PRIVATE Qt6::Core)
target_link_libraries(lapidary_base PUBLIC lapidary_translations)
