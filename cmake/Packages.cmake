# What is installed beside the programs, and the packages: a .deb for each of two components, which share no
# file, and one tarball of both.
set(game_package brickyard)
set(server_package brickyard-server)

set(deps ${PROJECT_SOURCE_DIR}/.deps/conda)
set(server_carries libJolt librhash)
set(game_carries ${server_carries} libSDL3 libiconv)
foreach(component game server)
    set(package ${${component}_package})
    list(TRANSFORM ${component}_carries REPLACE "(.+)" "${deps}/lib/\\1.so*" OUTPUT_VARIABLE patterns)
    file(GLOB libraries ${patterns})
    install(FILES ${libraries} DESTINATION lib/${package} COMPONENT ${component})
    # Nine tenths of the packaged Jolt are debugging information.
    install(CODE "execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded
                  \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/${package}/libJolt.so\")" COMPONENT ${component})
    install(FILES LICENSE DESTINATION share/doc/${package} RENAME copyright COMPONENT ${component})
    install(FILES README.md LICENSE DESTINATION share/doc/${package} COMPONENT ${component})
    install(DIRECTORY docs DESTINATION share/doc/${package} COMPONENT ${component})
    install(DIRECTORY ${deps}/licenses DESTINATION share/doc/${package} COMPONENT ${component} OPTIONAL)
endforeach()
install(FILES packaging/brickyard.desktop DESTINATION share/applications COMPONENT game)
install(FILES packaging/brickyard.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT game)
install(FILES packaging/brickyard.xml DESTINATION share/mime/packages COMPONENT game)

set(CPACK_PACKAGE_NAME brickyard)
set(CPACK_PACKAGE_FILE_NAME brickyard-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "Brickyard" CACHE STRING "The maintainer that the .deb files name")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer building sandbox")
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_GAME_PACKAGE_NAME ${game_package})
set(CPACK_DEBIAN_GAME_DESCRIPTION "Build with millions of bricks, wire them into machines, drive them and make games.")
# These are loaded while it runs, so no tool finds them.
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "fonts-inter, libegl1, libgl1, libgl1-mesa-dri, libx11-6, libxext6, \
libxcursor1, libxi6, libxrandr2, libxfixes3, libxss1, libxtst6")
set(CPACK_DEBIAN_GAME_PACKAGE_SUGGESTS ${server_package})
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME ${server_package})
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, and the gallery for sharing builds. They need no display.")
set(CPACK_COMPONENTS_ALL game server)
include(CPack)
