# Makes and installs a program. An installed copy carries the libraries of .deps/ in lib/brickyard, and finds
# them from its own place, so the whole prefix can be moved.

function(program name)
    cmake_parse_arguments(PROGRAM "" "" "FROM;LINKS" ${ARGN})
    list(TRANSFORM PROGRAM_FROM APPEND /*.c)
    file(GLOB sources CONFIGURE_DEPENDS ${PROGRAM_FROM})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE app_common ${PROGRAM_LINKS})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/brickyard)
    product_warnings(${name})
    install(TARGETS ${name} RUNTIME DESTINATION bin)
endfunction()

set(carried ${PROJECT_SOURCE_DIR}/.deps/conda/lib)
file(GLOB carried_libraries ${carried}/libSDL3.so* ${carried}/libJolt.so* ${carried}/librhash.so*
     ${carried}/libiconv.so*)
install(FILES ${carried_libraries} DESTINATION lib/brickyard)
