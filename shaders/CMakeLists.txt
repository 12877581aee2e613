# Embeds every shader as an entry {"path", "text"} of embedded_shaders.inc. The files in shared/
# are also C++, and are included as such.
file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})

set(entries "")
foreach(path IN LISTS shader_files)
    file(READ ${path} text)
    string(APPEND entries "{\"${path}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded_shaders.inc CONTENT "@entries@" @ONLY)

add_library(teralife_shaders INTERFACE)
target_include_directories(teralife_shaders INTERFACE . ${CMAKE_CURRENT_BINARY_DIR})
