set_source_files_properties(harness/water/wave_step.cpp PROPERTIES COMPILE_OPTIONS -O3)
