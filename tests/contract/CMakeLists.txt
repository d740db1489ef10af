pal_tests(contract SOURCES contract_test.cpp document_test.cpp shaping_test.cpp USES pal_author pal_store)
add_dependencies(contract_tests palwb pal-worker)
