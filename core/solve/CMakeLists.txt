pal_library(solve
    SOURCES
        answer.cpp artifacts.cpp attempt.cpp diff.cpp extract.cpp fences.cpp json.cpp lead_in.cpp
        chain.cpp values.cpp part.cpp react.cpp react_text.cpp recording.cpp repair.cpp
        solve.cpp spending.cpp vote.cpp
        grounding.cpp
        sql_and_bash.cpp sql_tables.cpp
    USES pal_contract pal_explain pal_model pal_prompt pal_sandbox
    PRIVATE pal_csv_table PkgConfig::cmark nlohmann_json::nlohmann_json)
