# One library a folder. Each may use only those above it in this file.
function(teralife_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    string(REPLACE "/" "_" name teralife_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

teralife_library(core PUBLIC fmt::fmt PRIVATE teralife_shaders OpenMP::OpenMP_CXX)
teralife_library(formats PUBLIC teralife_core PRIVATE ZLIB::ZLIB Iconv::Iconv PkgConfig::spng)
teralife_library(gl PUBLIC teralife_core glad glm::glm PRIVATE teralife_shaders)
teralife_library(engines/reference PUBLIC teralife_core)
teralife_library(engines/cpu PUBLIC teralife_core PRIVATE teralife_shaders hwy::hwy)
# With these, GCC spends a fifth fewer register copies around vpternlog.
target_compile_options(teralife_engines_cpu PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter;-fno-tree-coalesce-vars;-fira-region=one>")
teralife_library(engines/gpu PUBLIC teralife_gl PRIVATE teralife_shaders teralife_engines_reference)
teralife_library(engines PUBLIC teralife_engines_gpu teralife_engines_cpu teralife_engines_reference)
