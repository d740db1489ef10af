execute_process(
    COMMAND ${Python_EXECUTABLE} -I -c "import sys; print(*sorted(sys.stdlib_module_names), sep=':', end='')"
    OUTPUT_VARIABLE python_standard_modules
    COMMAND_ERROR_IS_FATAL ANY)

pal_library(access
    SOURCES
        access.cpp advice.cpp columns.cpp fetch_service.cpp fetching.cpp file_identity.cpp giving.cpp libraries.cpp
        working_folder.cpp
    USES pal_base pal_protocol
    PRIVATE pal_model Csv Qt6::Sql)
set(python_facts
    PAL_PYTHON_VERSION="${Python_VERSION}"
    PAL_PYTHON_SITE_FOLDERS="${python_site_folders}"
    PAL_PYTHON_STANDARD_MODULES="${python_standard_modules}")
set_source_files_properties(libraries.cpp PROPERTIES COMPILE_DEFINITIONS "${python_facts}")
