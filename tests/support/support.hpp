#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/pattern.hpp"
#include "core/system.hpp"
#include "engines/registry.hpp"

namespace teralife {

// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& stream, const Rect& rect);
std::ostream& operator<<(std::ostream& stream, const Board& board);

}  // namespace teralife

namespace teralife::test {

using ::testing::HasSubstr;

/// The one factory, and so the one OpenGL context, of this process. With no OpenGL it throws, and
/// the test fails.
EngineFactory& factory();

inline const std::vector<std::string> boundedEngines{"gpu", "gpu-fragment", "cpu", "reference"};

class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    std::uint64_t bits() { return bits_(); }
    Coord between(Coord low, Coord high) {
        return low + static_cast<Coord>(bits() % (high - low + 1));
    }
    bool chance() { return bits() % 2 == 0; }
    Edges edges() { return chance() ? Edges::dead : Edges::wrap; }
    Board board(Size size, double density = 0.4) {
        return Soup{bits(), density}.cells(Rect::at({}, size));
    }
    /// A spelling from each family in turn: Life-like, Hensel, von Neumann, hexagonal and MAP.
    std::string rule(int family);

private:
    std::mt19937_64 bits_;
};
inline constexpr int ruleFamilies = 5;

Pattern parse(const std::string& text);
/// The live cells alone, as RLE data from their bounding box's corner.
std::string shapeOf(const CellSource& cells);
std::uint64_t hashOf(const CellSource& cells);

/// The message of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

std::string readFile(const std::string& path);
void writeFile(const std::string& path, const std::string& bytes);

struct Outcome {
    int status;
    std::string out;
    std::string err;
};
/// Runs a line of bash in `folder`, where `teralife` is the program under test.
Outcome shell(const TemporaryFolder& folder, const std::string& line);

/// What bgolly makes of a file at an absolute generation. If `algorithm` is QuickLife, the result
/// has lost its position.
Pattern runBgolly(const std::string& path, std::uint64_t generation, const std::string& algorithm);

}  // namespace teralife::test
