pal_tests(answer
    SOURCES final_answer_test.cpp grade_test.cpp
    USES pal_answer)
