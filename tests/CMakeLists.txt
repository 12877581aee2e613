file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(teralife_tests ${sources})
target_include_directories(teralife_tests PRIVATE .)
target_link_libraries(teralife_tests PRIVATE
    teralife_bench nlohmann_json::nlohmann_json GTest::gtest_main GTest::gmock)
# The time goes in the engines, and unoptimised tests build in half as long.
target_compile_options(teralife_tests PRIVATE -O0)

find_path(GOLLY_FOLDER Patterns/Life PATHS /usr/share/golly /usr/local/share/golly REQUIRED)
find_program(NUMPY_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(NUMPY_PYTHON python3 REQUIRED)
target_compile_definitions(teralife_tests PRIVATE
    TERALIFE_PROGRAM="$<TARGET_FILE:teralife>" GOLLY_FOLDER="${GOLLY_FOLDER}" NUMPY_PYTHON="${NUMPY_PYTHON}")
add_dependencies(teralife_tests teralife)

# A few processes rather than one a test, so that each compiles its shaders once.
function(teralife_test name filter)
    add_test(NAME ${name} COMMAND ${ARGN} $<TARGET_FILE:teralife_tests> --gtest_filter=${filter} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

teralife_test(gpu-conformance "Gpu/*")
teralife_test(cpu-conformance "Cpu/*")
teralife_test(plane "Plane*:HashLife.*")
teralife_test(golly-collection "GollyCollection.*")
teralife_test(command-line "CommandLine.*:Record.*:Checkpoint.*")
teralife_test(units "-Gpu/*:Cpu/*:Plane*:HashLife.*:GollyCollection.*:CommandLine.*:Record.*:Checkpoint.*:Mpi.*:Window*")
add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed/check ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
if(TERALIFE_MPI)
    add_dependencies(teralife_tests teralife-mpi)
    teralife_test(mpi "Mpi.*")
endif()
teralife_test(opengl-3.3 "Gpu/*"
    ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
if(TERALIFE_WINDOW)
    teralife_test(window "Window*" xvfb-run --auto-servernum "--server-args=-screen 0 2560x1600x24 -noreset")
    set_tests_properties(window PROPERTIES RUN_SERIAL ON)
endif()

add_executable(teralife_benchmarks benchmarks/library.cpp)
target_link_libraries(teralife_benchmarks PRIVATE teralife_api)

option(TERALIFE_FUZZ "Build the libFuzzer target, which needs clang" OFF)
if(TERALIFE_FUZZ)
    add_executable(teralife_fuzz fuzz/fuzz_reader.cpp)
    target_link_options(teralife_fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Still compiled, so that it cannot rot.
    add_library(teralife_fuzz OBJECT fuzz/fuzz_reader.cpp)
endif()
target_include_directories(teralife_fuzz PRIVATE .)
target_link_libraries(teralife_fuzz PRIVATE teralife_formats)
