# fuzz/fuzz_NAME.c becomes the libFuzzer program fuzz_NAME. scripts/fuzz builds and runs them.
add_library(fuzz_support STATIC support.c seed_message.c seed_world.c
    ${PROJECT_SOURCE_DIR}/tests/formats/brs_sample.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_support PUBLIC server)

add_executable(make_seeds make_seeds.c)
target_link_libraries(make_seeds PRIVATE fuzz_support)
target_compile_definitions(make_seeds PRIVATE SAMPLE_PACK="${PROJECT_SOURCE_DIR}/tests/support/garden")
add_custom_target(fuzzers DEPENDS make_seeds)

file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c)
foreach(program ${programs})
    cmake_path(GET program STEM name)
    add_executable(${name} ${program})
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
endforeach()
target_sources(fuzz_transport PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/simnet.c)
