#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include "formats/output.hpp"
#include "teralife/geometry.hpp"

struct spng_ctx;

namespace teralife {

using Rgb = std::array<std::uint8_t, 3>;

struct FreePngContext {
    void operator()(spng_ctx* context) const;
};

/// Writes a paletted PNG a row at a time. It is complete after the last row.
class PngWriter {
public:
    /// Pixels take one bit if there are two colours, and otherwise a byte.
    PngWriter(Output& output, Size size, std::span<const Rgb> palette, std::string comment = {});

    void addRow(std::span<const std::byte> pixels);

private:
    void check(int status) const;

    CallbackWriter writer_;
    std::string comment_;
    std::unique_ptr<spng_ctx, FreePngContext> context_;
};

}  // namespace teralife
