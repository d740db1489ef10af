pal_library(worker
    SOURCES
        answer.cpp artifacts.cpp child.cpp ending.cpp given.cpp huge_code.cpp
        interpreter.cpp prefault.cpp program.cpp python.cpp fresh_block.cpp server.cpp surroundings.cpp syntax_reader.cpp
        record/bindings.cpp record/effects.cpp record/heap.cpp record/leaf_text.cpp record/peek.cpp
        record/recorder.cpp record/shapes.cpp
    PRIVATE pal_confine pal_protocol pal_trace pybind11::headers)
file(READ documents.py documents_source)
configure_file(documents.h.in generated/documents.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS documents.py)
target_include_directories(pal_worker PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(pal_worker SYSTEM PRIVATE ${Python_INCLUDE_DIRS})

pal_library(confine SOURCES confine/confinement.cpp confine/landlock.cpp confine/syscall_filter.cpp)
target_include_directories(pal_confine SYSTEM PRIVATE ${seccomp_INCLUDE_DIRS})

file(READ artifacts.py artifacts_source)
file(CONFIGURE OUTPUT generated/artifacts.py.inc CONTENT "R\"python(@artifacts_source@)python\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS artifacts.py)

# Each shared library is five mappings for every fork to copy and every exit to undo, so small ones are linked in where
# they can be. Their names stay hidden from the libraries that Python loads.
function(pal_link_in target name otherwise)
    find_library(archive lib${name}.a NO_CACHE)
    if(archive)
        target_link_libraries(${target} PRIVATE ${archive})
        target_link_options(${target} INTERFACE LINKER:--exclude-libs,lib${name}.a)
    else()
        target_link_libraries(${target} PRIVATE ${otherwise})
    endif()
endfunction()
pal_link_in(pal_confine seccomp PkgConfig::seccomp)

# Where there is a static Python, it is the build that the python3 program uses: it runs a fifth faster than the shared
# one, and forks faster. Resolving every symbol in the parent spares each child from doing it again.
execute_process(
    COMMAND ${Python_EXECUTABLE} -I -c
        "from sysconfig import get_config_vars as v; print('/'.join(v('LIBPL', 'LIBRARY')), *v('MODLIBS'), end='')"
    OUTPUT_VARIABLE static_python
    COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(static_python UNIX_COMMAND "${static_python}")
list(GET static_python 0 static_python_archive)
if(static_python_archive MATCHES "\\.a$" AND EXISTS ${static_python_archive})
    foreach(library IN LISTS static_python)
        if(library MATCHES "^-l(z|expat)$")
            pal_link_in(pal_worker ${CMAKE_MATCH_1} ${library})
        else()
            target_link_libraries(pal_worker PRIVATE ${library})
        endif()
    endforeach()
    target_link_options(pal_worker INTERFACE -no-pie LINKER:--export-dynamic)
else()
    target_link_libraries(pal_worker PRIVATE Python::Python)
endif()
target_link_options(pal_worker INTERFACE LINKER:-z,now -static-libstdc++ -static-libgcc)
target_compile_options(pal_worker PRIVATE $<$<CONFIG:Release>:-O3>)
set_target_properties(pal_confine pal_worker PROPERTIES CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_DEFINITIONS
    "PAL_PYTHON_EXECUTABLE=\"${Python_EXECUTABLE}\";PAL_PYTHON_SITE_FOLDERS=\"${python_site_folders}\"")
