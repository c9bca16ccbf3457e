# The programs and their dependencies are installed in lib/lapidary, with the environment's layout, so that the
# libraries' relative search paths remain valid. bin/ contains symbolic links to the programs.
set(private lib/lapidary)
set(plugins_directory ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
set(plugins
    iconengines/libqsvgicon.so imageformats/libqjpeg.so imageformats/libqsvg.so
    platforms/libqoffscreen.so platforms/libqwayland.so platforms/libqxcb.so platformthemes/libqxdgdesktopportal.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so
    wayland-decoration-client/libbradient.so wayland-shell-integration/libxdg-shell.so)

install(TARGETS lapidary lapidary-cli lapidary-worker lapidary-decoder DESTINATION ${private}/bin)
install(FILES qt.conf DESTINATION ${private}/bin)
foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    install(FILES ${plugins_directory}/${plugin} DESTINATION ${private}/qt6/plugins/${kind})
endforeach()

list(TRANSFORM plugins PREPEND ${plugins_directory}/)
configure_file(bundle.cmake.in bundle.cmake.configured @ONLY)
file(GENERATE OUTPUT bundle.cmake INPUT ${CMAKE_CURRENT_BINARY_DIR}/bundle.cmake.configured)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/bundle.cmake)

install(FILES lapidary.desktop DESTINATION share/applications)
install(FILES lapidary.metainfo.xml DESTINATION share/metainfo RENAME org.lapidary.Lapidary.metainfo.xml)
install(FILES lapidary.mime.xml DESTINATION share/mime/packages RENAME lapidary.xml)
install(FILES ../resources/logo.svg DESTINATION share/icons/hicolor/scalable/apps RENAME lapidary.svg)
install(FILES ../resources/logo.svg DESTINATION share/icons/hicolor/scalable/mimetypes RENAME application-x-onnx.svg)
install(FILES ../LICENSE ../README.md ../CHANGELOG.md DESTINATION share/doc/lapidary)
install(DIRECTORY ../docs DESTINATION share/doc/lapidary)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME lapidary)
set(CPACK_PACKAGE_VENDOR "The Lapidary authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Inspector and editor for ONNX models")
set(CPACK_PACKAGE_DESCRIPTION "Read a model's graph, change its shapes and names, compare, run and save it.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build)
set(CPACK_PACKAGE_FILE_NAME lapidary-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    "libc6 (>= 2.34)" libdbus-1-3 libfontconfig1 libfreetype6 libx11-6 libx11-xcb1 libxkbcommon0 libxkbcommon-x11-0
    "fonts-dejavu-core | fonts-noto-core" desktop-file-utils hicolor-icon-theme shared-mime-info)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, xdg-desktop-portal")
include(CPack)
