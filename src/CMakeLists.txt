# One library a folder. Each may use only those above it in this file.
function(teralife_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    string(REPLACE "/" "_" name teralife_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC . include)
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

teralife_library(core PUBLIC fmt::fmt PRIVATE teralife_shaders OpenMP::OpenMP_CXX)
teralife_library(formats PUBLIC teralife_core PRIVATE ZLIB::ZLIB Iconv::Iconv PkgConfig::spng)
teralife_library(gl PUBLIC teralife_core glad glm::glm PRIVATE teralife_shaders)
teralife_library(engines/reference PUBLIC teralife_core)
teralife_library(engines/cpu PUBLIC teralife_core PRIVATE teralife_shaders)
set_source_files_properties(engines/cpu/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Only Highway's headers are used.
target_include_directories(teralife_engines_cpu SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
teralife_library(engines/hashlife PUBLIC teralife_engines_cpu)
teralife_library(engines/gpu PUBLIC teralife_gl PRIVATE teralife_shaders teralife_engines_reference)
teralife_library(engines PUBLIC teralife_engines_gpu teralife_engines_hashlife teralife_engines_reference)
teralife_library(session PUBLIC teralife_engines teralife_formats Threads::Threads)
teralife_library(api PUBLIC teralife_session)

# The library that others link. All that it depends on is inside it or private to it.
add_library(teralife_shared SHARED $<TARGET_OBJECTS:teralife_api>)
add_library(Teralife::teralife ALIAS teralife_shared)
target_link_libraries(teralife_shared PRIVATE teralife_session)
target_include_directories(teralife_shared INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(teralife_shared INTERFACE cxx_std_20)
set_target_properties(teralife_shared PROPERTIES
    OUTPUT_NAME teralife EXPORT_NAME teralife LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(NOT TERALIFE_PROGRAM)
    return()
endif()

teralife_library(render PUBLIC teralife_engines PRIVATE teralife_shaders)
teralife_library(media PUBLIC teralife_render teralife_session PRIVATE PkgConfig::cgif)
teralife_library(bench PUBLIC teralife_media teralife_api PRIVATE nlohmann_json::nlohmann_json)
teralife_library(cli PUBLIC teralife_bench PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(cli/options.cpp PROPERTIES COMPILE_DEFINITIONS TERALIFE_VERSION="${PROJECT_VERSION}")

function(teralife_program name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE teralife_cli ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    install(TARGETS ${name})
endfunction()

teralife_program(teralife main)
if(TERALIFE_WINDOW)
    teralife_library(ui PUBLIC teralife_bench PRIVATE imgui interface_font nlohmann_json::nlohmann_json)
    target_link_libraries(teralife PRIVATE teralife_ui)
    target_compile_definitions(teralife PRIVATE TERALIFE_WINDOW)
endif()
if(TERALIFE_MPI)
    teralife_program(teralife-mpi mpi MPI::MPI_CXX)
endif()
