pal_tests(exchange
    SOURCES exchange_test.cpp
    USES pal_exchange pal_prompt pal_sandbox)
add_dependencies(exchange_tests palwb)
