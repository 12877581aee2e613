#include "engines/gpu/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace teralife::gpu {

std::string Variant::name() const {
    if (method == Method::fragment) return "fragment";
    return fmt::format("{}, depth {}, {}x{} tiles", method == Method::shuffle ? "shuffle" : "loads",
                       depth, groupSize, tileRows);
}

Variant Variant::suitedTo(const Rule& rule) const {
    Variant suited = *this;
    if (CompiledRule(rule, LineAxis::horizontal).kind == CircuitKind::table) suited.depth = 1;
    return suited;
}

std::vector<Variant> computeVariants(const gl::Driver& driver) {
    std::vector<Variant> variants;
    // A stage takes 20 to 25 registers, so cards do best with four to eight. A software renderer's
    // loads and stores cost more than its spills, so it does best with the most.
    const std::vector<Coord> depths =
        driver.software ? std::vector<Coord>{16, 8, 4} : std::vector<Coord>{8, 6, 4};
    for (const Method method : {Method::shuffle, Method::loads}) {
        if (method == Method::shuffle && driver.subgroupSize < 4) continue;
        for (const Coord depth : depths) {
            variants.push_back({method, depth, 256, std::max(64, driver.subgroupSize)});
        }
    }
    return variants;
}

std::string rulePreamble(const CompiledRule& rule, std::uint64_t firstGeneration) {
    const CompiledRule::Phase& first = rule.phases[firstGeneration % 2];
    const CompiledRule::Phase& second = rule.phases[1 - firstGeneration % 2];
    return fmt::format(
        "#define circuitKind {}\n#define RULE_TERMS {}u, {}u\n#define RULE_LEAVES {}, {}\n",
        static_cast<int>(rule.kind), first.terms, second.terms, fmt::join(first.leaves, ","),
        fmt::join(second.leaves, ","));
}

}  // namespace teralife::gpu
