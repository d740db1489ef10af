execute_process(
    COMMAND ${Python_EXECUTABLE} -I -c "import site; print(':'.join(site.getsitepackages()), end='')"
    OUTPUT_VARIABLE python_site_folders
    COMMAND_ERROR_IS_FATAL ANY)

pal_library(worker
    SOURCES
        answer.cpp child.cpp ending.cpp
        interpreter.cpp program.cpp python.cpp fresh_block.cpp server.cpp surroundings.cpp syntax_reader.cpp
        confine/confinement.cpp confine/landlock.cpp confine/syscall_filter.cpp
        record/bindings.cpp record/effects.cpp record/heap.cpp record/leaf_text.cpp record/peek.cpp
        record/recorder.cpp record/shapes.cpp
    PRIVATE pal_protocol pal_trace pybind11::headers PkgConfig::seccomp)
target_include_directories(pal_worker SYSTEM PRIVATE ${Python_INCLUDE_DIRS})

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
    target_link_libraries(pal_worker PRIVATE ${static_python})
    target_link_options(pal_worker INTERFACE -no-pie LINKER:--export-dynamic)
else()
    target_link_libraries(pal_worker PRIVATE Python::Python)
endif()
target_link_options(pal_worker INTERFACE LINKER:-z,now -static-libstdc++ -static-libgcc)
target_compile_options(pal_worker PRIVATE $<$<CONFIG:Release>:-O3>)
set_target_properties(pal_worker PROPERTIES CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_DEFINITIONS
    "PAL_PYTHON_EXECUTABLE=\"${Python_EXECUTABLE}\";PAL_PYTHON_SITE_FOLDERS=\"${python_site_folders}\"")
