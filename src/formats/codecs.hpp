// One reader and writer for each format. pattern_file.hpp is the way in for other code.
//
// Readers throw an Error that gives the cause; the caller adds the file's name and the line.
#pragma once

#include "core/pattern.hpp"
#include "formats/input.hpp"
#include "formats/output.hpp"

namespace teralife {

Pattern readRle(Input& input);
Pattern readPlaintext(Input& input);
Pattern readLife105(Input& input);
Pattern readLife106(Input& input);
Pattern readMacrocell(Input& input);
Pattern readMcell(Input& input);
Pattern readApgcode(Input& input);
Pattern readPbm(Input& input);
Pattern readPng(Input& input);

void writeRle(const Pattern& pattern, Output& output);
void writePlaintext(const Pattern& pattern, Output& output);
void writeLife106(const Pattern& pattern, Output& output);
void writeMacrocell(const Pattern& pattern, Output& output);
void writePbm(const Pattern& pattern, Output& output);
void writePng(const Pattern& pattern, Output& output);

bool isRleHeader(std::string_view line);
bool isApgcode(std::string_view line);
/// Two integers with spaces or a comma between them.
std::optional<Point> parsePoint(std::string_view text);

}  // namespace teralife
