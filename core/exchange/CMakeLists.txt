pal_library(exchange
    SOURCES
        draft.cpp dspy_import.cpp exchange.cpp helper.cpp prompty_export.cpp prompty_import.cpp prompty_syntax.cpp
        python_import.cpp yaml_text.cpp
    USES pal_base
    PRIVATE pal_prompt pal_sandbox yaml-cpp)

qt_add_resources(pal_exchange exchange PREFIX /exchange FILES prompty_body.py python_constants.py)
