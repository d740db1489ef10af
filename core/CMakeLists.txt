# The worker searches these, and the host tells the model what is in them.
execute_process(
    COMMAND ${Python_EXECUTABLE} -I -c "import site; print(':'.join(site.getsitepackages()), end='')"
    OUTPUT_VARIABLE python_site_folders
    COMMAND_ERROR_IS_FATAL ANY)

add_subdirectory(access)
add_subdirectory(answer)
add_subdirectory(author)
add_subdirectory(base)
add_subdirectory(contract)
add_subdirectory(dataset)
add_subdirectory(debug)
add_subdirectory(doctor)
add_subdirectory(eval)
add_subdirectory(exchange)
add_subdirectory(explain)
add_subdirectory(html)
add_subdirectory(model)
add_subdirectory(optimise)
add_subdirectory(prompt)
add_subdirectory(protocol)
add_subdirectory(runner)
add_subdirectory(sandbox)
add_subdirectory(solve)
add_subdirectory(store)
add_subdirectory(teach)
add_subdirectory(trace)
add_subdirectory(worker)

foreach(library access answer author contract dataset doctor eval exchange explain html model prompt solve store teach)
    pal_use_precompiled(pal_${library} core)
endforeach()
