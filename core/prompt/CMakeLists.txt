pal_library(prompt
    SOURCES
        chain.cpp code_lines.cpp examples.cpp header.cpp header_edit.cpp header_values.cpp
        contract_settings.cpp contract_terms.cpp schema_files.cpp schema_refs.cpp signature.cpp
        language.cpp library.cpp line_edit.cpp needs.cpp notes.cpp outline.cpp
        placeholders.cpp python_tokens.cpp template.cpp
    USES pal_answer pal_base pal_protocol
    PRIVATE yaml-cpp)

file(GLOB shipped_templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/prompts/*.pal)
qt_add_resources(pal_prompt prompts PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${shipped_templates} ${PROJECT_SOURCE_DIR}/prompts/starter.txt)
