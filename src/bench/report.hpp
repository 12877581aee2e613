#pragma once

#include <string>

#include "bench/benchmark.hpp"

namespace teralife::bench {

std::string toTable(const Results& results);
std::string toJson(const Results& results);
std::string toSvg(const Results& results);

}  // namespace teralife::bench
