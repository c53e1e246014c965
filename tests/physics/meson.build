test_sources += []
