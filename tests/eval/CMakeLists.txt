pal_tests(eval SOURCES ../store/database_test.cpp USES pal_store)
