# Makes a library of each folder of src/, and one of the files in content/.

function(product_warnings target)
    target_compile_options(${target} PRIVATE -Wconversion -Wshadow -Wformat=2 -Wvla
                           $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
    if(BRICKYARD_STRICT)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

function(layer name)
    cmake_parse_arguments(LAYER "" "" "USES;LINKS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.c src/${name}/*.cpp)
    if(NOT sources)
        add_library(${name} INTERFACE)
        target_link_libraries(${name} INTERFACE ${LAYER_USES})
        return()
    endif()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti -fno-exceptions>)
    # Jolt's flags (AVX2, NDEBUG) must not spread beyond its adapter.
    if(name STREQUAL physics)
        target_link_libraries(${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LINKS})
    else()
        target_link_libraries(${name} PUBLIC ${LAYER_USES} ${LAYER_LINKS})
    endif()
    product_warnings(${name})
endfunction()

# content/shaders/sky.frag becomes `const char content_shaders_sky_frag[]`, declared in "content.h".
file(GLOB_RECURSE content_files CONFIGURE_DEPENDS content/*)
set(content_folder ${CMAKE_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${content_folder}/content.c ${content_folder}/content.h
    COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/content -DTO=${content_folder}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${content_files} cmake/Embed.cmake)
add_library(content STATIC ${content_folder}/content.c)
target_include_directories(content PUBLIC ${content_folder})
