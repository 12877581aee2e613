cmake_minimum_required(VERSION 3.24)
project(Teralife VERSION 0.1.0 DESCRIPTION "Conway's Game of Life on the GPU" LANGUAGES C CXX)

option(TERALIFE_TESTS "Build the tests" OFF)
option(TERALIFE_PROGRAM "Build the teralife program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(TERALIFE_WINDOW "Build the window, which needs GLFW and Dear ImGui" ${TERALIFE_PROGRAM})
option(TERALIFE_MPI "Build teralife-mpi, which needs MPI" OFF)
option(TERALIFE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    if(PROJECT_IS_TOP_LEVEL)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    else()
        # The choice is the parent's, but unoptimised kernels are of no use to it.
        add_compile_options(-O3 -DNDEBUG)
    endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(GNUInstallDirs)

add_subdirectory(third_party)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers
                    $<$<BOOL:${TERALIFE_WERROR}>:-Werror>)

# GCC 12 sees overlapping copies in std::string where there are none.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Position-independent code would otherwise cost the inlining of every public function.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

add_subdirectory(shaders)
add_subdirectory(src)
add_subdirectory(src/packaging)

if(TERALIFE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
