pal_library(answer
    SOURCES
        answer_type.cpp choice.cpp date.cpp expression.cpp final_answer.cpp grade.cpp label.cpp literal.cpp match.cpp
        number.cpp number_words.cpp plain_text.cpp same_answer.cpp
    USES pal_base
    PRIVATE PkgConfig::gmp nlohmann_json::nlohmann_json)
