pal_library(answer
    SOURCES
        answer_type.cpp choice.cpp date.cpp expression.cpp final_answer.cpp grade.cpp label.cpp literal.cpp match.cpp
        number.cpp number_words.cpp plain_text.cpp same_answer.cpp
        document/builder.cpp document/csv_reader.cpp document/datum.cpp document/document.cpp document/json_reader.cpp
        document/same_content.cpp document/xml_reader.cpp document/yaml_reader.cpp
    USES pal_base pal_protocol
    PRIVATE Csv PkgConfig::gmp PkgConfig::yaml nlohmann_json::nlohmann_json)
