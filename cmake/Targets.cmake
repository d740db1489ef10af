add_library(pal_options INTERFACE)
target_include_directories(pal_options INTERFACE ${PROJECT_SOURCE_DIR})
# Designated initialisers leave out the members whose defaults are right.
target_compile_options(pal_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)

# pal_library(NAME SOURCES ... [USES ...] [PRIVATE ...] [MOC]) makes the static library pal_NAME.
function(pal_library name)
    cmake_parse_arguments(ARG "MOC" "" "SOURCES;USES;PRIVATE" ${ARGN})
    add_library(pal_${name} STATIC ${ARG_SOURCES})
    target_link_libraries(pal_${name} PUBLIC pal_options ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    set_target_properties(pal_${name} PROPERTIES AUTOMOC ${ARG_MOC})
endfunction()

# pal_tests(NAME SOURCES ... USES ...) makes one test program. Each source NAME_test.cpp in it is a CTest test.
function(pal_tests name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name}_tests ${ARG_SOURCES})
    target_link_libraries(${name}_tests PRIVATE pal_test_support ${ARG_USES})
    # Tests wait for other things than their own code, which compiles much sooner unoptimised.
    target_compile_options(${name}_tests PRIVATE -O0)
    set_target_properties(${name}_tests PROPERTIES AUTOMOC ON)
    pal_use_precompiled(${name}_tests test)
    list(FILTER ARG_SOURCES INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS ARG_SOURCES)
        cmake_path(GET source STEM suite)
        add_test(NAME ${name}/${suite} COMMAND ${name}_tests ${suite})
    endforeach()
endfunction()
