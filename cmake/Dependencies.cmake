# Finds the libraries: the system's through pkg-config, and those that scripts/setup.sh puts in .deps/.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps/conda)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(formats REQUIRED IMPORTED_TARGET sqlite3 libzstd libdeflate zlib jansson)
pkg_check_modules(network REQUIRED IMPORTED_TARGET libenet libsodium libzstd libcurl jansson)
pkg_check_modules(gallery REQUIRED IMPORTED_TARGET libmicrohttpd libpq)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)
pkg_check_modules(console REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(graphics REQUIRED IMPORTED_TARGET epoxy libpng stb)
pkg_check_modules(sound REQUIRED IMPORTED_TARGET openal opus speexdsp)
pkg_check_modules(text REQUIRED IMPORTED_TARGET freetype2 harfbuzz fontconfig)

find_package(SDL3 3.4 REQUIRED CONFIG)
find_package(embree 3 REQUIRED CONFIG)

find_package(Jolt REQUIRED CONFIG)
# The packaged target turns on profiler and debug-renderer macros that the library was built without.
# Its flags are for the adapter alone: the C beside it keeps its assertions, and checks for AVX2 without it.
get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
set(jolt_definitions JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM NDEBUG)
set_target_properties(Jolt::Jolt PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${jolt_options}>"
    INTERFACE_COMPILE_DEFINITIONS "$<$<COMPILE_LANGUAGE:CXX>:${jolt_definitions}>")

find_library(RHASH_LIBRARY rhash REQUIRED)
find_path(RHASH_INCLUDE_DIR rhash.h REQUIRED)
add_library(rhash SHARED IMPORTED)
set_target_properties(rhash PROPERTIES IMPORTED_LOCATION ${RHASH_LIBRARY}
                                       INTERFACE_INCLUDE_DIRECTORIES ${RHASH_INCLUDE_DIR})
