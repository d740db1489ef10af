pal_library(dataset
    SOURCES
        cell_style.cpp csv_lines.cpp dataset.cpp json_records.cpp json_values.cpp mapping.cpp public_sets.cpp
        python_check.cpp records.cpp row_maker.cpp table_records.cpp text_source.cpp usual_names.cpp xlsx_lines.cpp
        xlsx_values.cpp zipped_xml.cpp
    USES pal_answer pal_sandbox
    PRIVATE pal_model Csv PkgConfig::zip nlohmann_json::nlohmann_json)
