cmake_minimum_required(VERSION 3.25)
project(Brickyard VERSION 0.1.0 LANGUAGES C CXX)

option(BRICKYARD_STRICT "Treat warnings in the product's source as errors" OFF)
option(BRICKYARD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BRICKYARD_RACES "Build with ThreadSanitizer" OFF)
option(BRICKYARD_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(BRICKYARD_TESTS "Build the tests" ON)

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# Assertions stay on in every build: they guard users' worlds against our own bugs.
if(NOT CMAKE_BUILD_TYPE)
    add_compile_options(-O2 -g1)
endif()
# Fused multiply-adds would make the simulation differ between processors.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra
                    $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>)
add_compile_definitions(_GNU_SOURCE BRICKYARD_VERSION="${PROJECT_VERSION}")
if(BRICKYARD_SANITIZE OR BRICKYARD_FUZZ)
    add_compile_options(-O1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
                        -fno-sanitize=vptr -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(BRICKYARD_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(BRICKYARD_RACES)
    add_compile_options(-O1 -fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()
# With over a hundred test programs, linking is a large part of a build.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=mold has_mold)
if(has_mold)
    add_link_options(-fuse-ld=mold -Wl,--as-needed,--no-threads,--no-fork)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

#     folder    layers that it may include                        libraries
layer(base      USES                                              LINKS m PkgConfig::xxhash)
layer(platform  USES base                                         LINKS Threads::Threads)
layer(world     USES platform)
layer(formats   USES world                                        LINKS PkgConfig::formats rhash content)
layer(wires     USES world)
layer(physics   USES world                                        LINKS Jolt::Jolt)
layer(game      USES wires physics formats)
layer(net       USES world                                        LINKS PkgConfig::network)
layer(script    USES game                                         LINKS PkgConfig::lua content)
layer(server    USES script net)
layer(render    USES world                                        LINKS PkgConfig::graphics embree content)
layer(audio     USES world                                        LINKS PkgConfig::sound ${CMAKE_DL_LIBS})
layer(ui        USES platform                                     LINKS PkgConfig::text)
layer(tools     USES world)
layer(gallery   USES formats net                                  LINKS PkgConfig::gallery)
layer(client    USES server render audio ui tools                 LINKS SDL3::SDL3)

include(cmake/Languages.cmake)

file(GLOB common_sources CONFIGURE_DEPENDS apps/common/*.c)
add_library(app_common STATIC ${common_sources})
target_include_directories(app_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(app_common PUBLIC platform PkgConfig::formats)
product_warnings(app_common)

include(cmake/Packages.cmake)
include(cmake/Programs.cmake)

#       name              package   folders                     libraries
program(brickyard         IN game   FROM apps/brickyard bench   LINKS client gallery)
program(brickyard-server  IN server FROM apps/brickyard-server  LINKS server PkgConfig::console)
program(brickyard-gallery IN server FROM apps/brickyard-gallery LINKS gallery)

if(BRICKYARD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(BRICKYARD_FUZZ)
    add_subdirectory(fuzz)
endif()
