pal_library(contract SOURCES contract.cpp types.cpp validator.cpp USES pal_prompt pal_sandbox)

qt_add_resources(pal_contract contract PREFIX /contract FILES validate.py)
