execute_process(
    COMMAND ${Python_EXECUTABLE} -I -c "import site; print(':'.join(site.getsitepackages()), end='')"
    OUTPUT_VARIABLE python_site_folders
    COMMAND_ERROR_IS_FATAL ANY)

pal_library(worker
    SOURCES
        answer.cpp child.cpp interpreter.cpp program.cpp python.cpp server.cpp surroundings.cpp syntax_reader.cpp
        confine/confinement.cpp confine/landlock.cpp confine/syscall_filter.cpp
        record/bindings.cpp record/effects.cpp record/heap.cpp record/leaf_text.cpp record/peek.cpp
        record/recorder.cpp record/shapes.cpp
    PRIVATE pal_protocol pal_trace pybind11::headers Python::Python PkgConfig::seccomp)
set_target_properties(pal_worker PROPERTIES CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_DEFINITIONS
    "PAL_PYTHON_EXECUTABLE=\"${Python_EXECUTABLE}\";PAL_PYTHON_SITE_FOLDERS=\"${python_site_folders}\"")
