# Makes and installs a program, with its manual page and its shell completions. An installed copy carries the
# libraries of .deps/ in lib/PACKAGE, and finds them from its own place, so the whole prefix can be moved.

add_custom_target(programs ALL)

function(describe name package form path)
    get_filename_component(folder ${path} DIRECTORY)
    add_custom_command(
        OUTPUT ${path}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${name} --describe ${form} > ${path}
        DEPENDS ${name})
    target_sources(programs PRIVATE ${CMAKE_BINARY_DIR}/${path})
    install(FILES ${CMAKE_BINARY_DIR}/${path} DESTINATION ${folder} COMPONENT ${package})
endfunction()

function(program name)
    cmake_parse_arguments(PROGRAM "" "IN" "FROM;LINKS" ${ARGN})
    list(TRANSFORM PROGRAM_FROM APPEND /*.c)
    file(GLOB sources CONFIGURE_DEPENDS ${PROGRAM_FROM})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE app_common ${PROGRAM_LINKS})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/${${PROGRAM_IN}_package})
    product_warnings(${name})
    install(TARGETS ${name} RUNTIME DESTINATION bin COMPONENT ${PROGRAM_IN})
    describe(${name} ${PROGRAM_IN} man share/man/man6/${name}.6)
    describe(${name} ${PROGRAM_IN} bash share/bash-completion/completions/${name})
    describe(${name} ${PROGRAM_IN} zsh share/zsh/vendor-completions/_${name})
    describe(${name} ${PROGRAM_IN} fish share/fish/vendor_completions.d/${name}.fish)
endfunction()
