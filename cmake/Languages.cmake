# Compiles each po/CODE.po into share/locale, beside bin/, and lists the formats that client/phrases.c matches.
find_program(MSGFMT msgfmt REQUIRED)
find_program(MSGGREP msggrep REQUIRED)

file(GLOB translations CONFIGURE_DEPENDS po/*.po)
foreach(translation ${translations})
    get_filename_component(code ${translation} NAME_WE)
    set(folder share/locale/${code}/LC_MESSAGES)
    add_custom_command(
        OUTPUT ${folder}/brickyard.mo
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${MSGFMT} --check-format --output-file=${folder}/brickyard.mo ${translation}
        DEPENDS ${translation})
    list(APPEND catalogs ${folder}/brickyard.mo)
    install(FILES ${CMAKE_BINARY_DIR}/${folder}/brickyard.mo DESTINATION ${folder} COMPONENT game)
endforeach()

set(told_formats ${CMAKE_BINARY_DIR}/generated/told_formats.inc)
add_custom_command(
    OUTPUT ${told_formats}
    COMMAND ${MSGGREP} --no-wrap --extracted-comment -e told ${PROJECT_SOURCE_DIR}/po/es.po
            | sed -nE "s/<(PRI[a-z0-9]+)>/\" \\1 \"/g; s/^msgid (\".*%.*\")$/\\1,/p" > ${told_formats}
    DEPENDS po/es.po
    VERBATIM)
add_custom_target(languages DEPENDS ${catalogs} ${told_formats})
add_dependencies(client languages)
